/* Learning at the first unique implication point, with recursive minimisation: the ideas of GRASP
 * and MiniSat. A move that is ruled out is always traced back to the moves made that caused it,
 * which halves the length of what is learned, and leaves only moves made to be watched. */
#include "solver/general/cover.h"

enum { UNMARKED, KEPT, IMPLIED, NOT_IMPLIED };
enum { MAX_PROOF_DEPTH = 32 };

typedef struct moves {
    const uint16_t *at, *end;
} moves;

/* The moves of a cause, which may include the one that it caused. */
static inline moves moves_of(const gm_cover *cover, gm_cause cause, uint16_t *spare) {
    unsigned number = cause >> GM_CAUSE_BITS;
    if (gm_kind_of(cause) == GM_BY_RIVAL) {
        *spare = (uint16_t)number;
        return (moves){spare, spare + 1};
    }
    if (gm_kind_of(cause) == GM_BY_GROUP && number >= GM_FURTHER_GROUPS) {
        const struct gm_further_group *group = &cover->rivalry->groups[number - GM_FURTHER_GROUPS];
        return (moves){group->move, group->move + group->count};
    }
    if (gm_kind_of(cause) == GM_BY_GROUP)
        return (moves){cover->members + cover->start[number],
                       cover->members + cover->start[number + 1]};
    if (gm_kind_of(cause) == GM_BY_DECISIONS)
        return (moves){cover->decision, cover->decision + number};
    const gm_nogood *nogood = gm_nogood_at(cover, number);
    return (moves){nogood->move, nogood->move + nogood->size};
}

typedef struct analysis {
    gm_cover *cover;
    unsigned marked;
    unsigned pending; /* kept moves of the present level, not yet traced back */
    uint64_t levels;  /* a bit for each lower level in the nogood, modulo 64 */
    unsigned size;    /* its first place is for the one move of the present level */
    uint16_t nogood[GM_MAX_CELLS];
} analysis;

static inline void set_mark(analysis *in, unsigned move, uint8_t mark) {
    in->cover->mark[move] = mark;
    in->cover->marked[in->marked++] = (uint16_t)move;
}

static inline void involve(analysis *in, unsigned move, uint8_t mark) {
    set_mark(in, move, mark);
    gm_set_activity(in->cover, move, in->cover->activity[move] + in->cover->bump);
}

static inline void take_made(analysis *in, unsigned move) {
    gm_cover *cover = in->cover;
    unsigned level = cover->level_of[move];
    if (cover->mark[move] || !level)
        return;
    involve(in, move, KEPT);
    bool is_lower = level < cover->level;
    in->nogood[in->size] = (uint16_t)move;
    in->size += is_lower;
    in->pending += !is_lower;
    in->levels |= (uint64_t)is_lower << level % 64;
}

static void take_cause(analysis *in, gm_cause cause) {
    gm_cover *cover = in->cover;
    uint16_t spare;
    if (gm_kind_of(cause) == GM_BY_NOGOOD)
        gm_nogood_at(cover, cause >> GM_CAUSE_BITS)->is_used = true;
    for (moves rest = moves_of(cover, cause, &spare); rest.at < rest.end; rest.at++) {
        gm_cause earlier = cover->move[*rest.at].cause;
        if (cover->mark[*rest.at])
            continue;
        if (cover->state[*rest.at] == GM_MADE) {
            take_made(in, *rest.at);
            continue;
        }
        involve(in, *rest.at, IMPLIED);
        if (gm_kind_of(earlier) == GM_BY_RIVAL)
            take_made(in, earlier >> GM_CAUSE_BITS);
        else
            take_cause(in, earlier);
    }
}

/* Whether what became of a move already follows from the nogood's other moves. */
static bool is_implied(analysis *in, unsigned move, unsigned depth) {
    const gm_cover *cover = in->cover;
    gm_cause cause = cover->move[move].cause;
    uint16_t spare;
    if (cover->state[move] == GM_MADE) {
        unsigned level = cover->level_of[move];
        if (!level || gm_kind_of(cause) != GM_BY_GROUP || !(in->levels >> level % 64 & 1) ||
            depth > MAX_PROOF_DEPTH)
            return !level;
    }
    for (moves rest = moves_of(cover, cause, &spare); rest.at < rest.end; rest.at++) {
        if (*rest.at == move)
            continue;
        if (!cover->mark[*rest.at])
            set_mark(in, *rest.at, is_implied(in, *rest.at, depth + 1) ? IMPLIED : NOT_IMPLIED);
        if (cover->mark[*rest.at] == NOT_IMPLIED)
            return false;
    }
    return true;
}

/* Stores a nogood, whose first move alone is of the present level, and rules that move out. */
static void apply(gm_cover *cover, uint16_t *nogood, unsigned size, unsigned levels,
                  unsigned floor) {
    for (unsigned i = 2; i < size; i++) {
        uint16_t latest = nogood[i];
        if (cover->level_of[latest] > cover->level_of[nogood[1]]) {
            nogood[i] = nogood[1];
            nogood[1] = latest;
        }
    }
    unsigned level = size > 1 ? cover->level_of[nogood[1]] : 0;
    gm_backtrack(cover, level > floor ? level : floor);
    gm_rule_out(cover, nogood[0],
                size > 1 ? gm_because(GM_BY_NOGOOD, gm_store_nogood(cover, nogood, size, levels))
                         : gm_because(GM_BY_DECISIONS, 0));
}

/* Raising the increment makes newer conflicts count for more, without a pass over all the
 * activities. */
static void decay_activity(gm_cover *cover) {
    const float growth = 1.06F, largest = 0x1p60F;
    cover->bump *= growth;
    if (cover->bump < largest)
        return;
    for (unsigned i = 0; i < cover->moves; i++)
        gm_set_activity(cover, i, cover->activity[i] < 1 ? 0 : cover->activity[i] / largest);
    cover->bump /= largest;
}

void gm_learn(gm_cover *cover, unsigned floor) {
    analysis in;
    in.cover = cover;
    in.levels = in.marked = in.pending = 0;
    in.size = 1;
    const uint16_t *latest = cover->made + cover->made_count;
    for (gm_cause cause = cover->conflict;; cause = cover->move[*latest].cause) {
        take_cause(&in, cause);
        while (!cover->mark[*--latest])
            continue;
        if (--in.pending == 0)
            break;
    }
    in.nogood[0] = *latest;
    unsigned size = 1;
    for (unsigned i = 1; i < in.size; i++)
        if (!is_implied(&in, in.nogood[i], 0))
            in.nogood[size++] = in.nogood[i];
    for (unsigned i = 0; i < in.marked; i++)
        cover->mark[cover->marked[i]] = UNMARKED;
    apply(cover, in.nogood, size, 1 + (unsigned)__builtin_popcountll(in.levels), floor);
    decay_activity(cover);
}

void gm_forbid_decisions(gm_cover *cover) {
    uint16_t nogood[GM_MAX_CELLS] = {0};
    for (unsigned i = 0; i < cover->level; i++)
        nogood[i] = cover->decision[cover->level - 1 - i];
    apply(cover, nogood, cover->level, 0, 0);
}
