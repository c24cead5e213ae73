#include "solver/general/cover.h"

/* Two bits in the mask of a group whose move is made, so that it never looks urgent. */
#define COVERED 0xc0000000U

/* No branch here depends on the grid: most of the engine's time passes in this function. */
static inline void rule_out(gm_cover *cover, unsigned index, gm_cause cause) {
    gm_move *move = &cover->move[index];
    uint32_t *remaining = cover->remaining;
    uint16_t *urgent = cover->urgent + cover->urgent_count;
    cover->ruled_out[cover->ruled_out_count++] = (uint16_t)index;
    cover->state[index] = GM_RULED_OUT;
    move->cause = cause;
    for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot++) {
        *urgent = move->group[slot];
        urgent += gm_is_single(remaining[*urgent] &= ~(1U << move->position[slot]));
    }
    cover->urgent_count = (unsigned)(urgent - cover->urgent);
}

void gm_rule_out(gm_cover *cover, unsigned move, gm_cause cause) {
    rule_out(cover, move, cause);
}

static inline uint64_t rivals_in(const gm_cover *cover, const gm_move *move, size_t slot) {
    return cover->remaining[move->group[slot]] & ~COVERED & ~(1U << move->position[slot]);
}

static __attribute__((noinline)) void rule_out_further_rivals(gm_cover *cover, unsigned index) {
    const gm_rivalry *rivalry = cover->rivalry;
    unsigned cell = rivalry->cell_of[index], digit = rivalry->digit_of[index];
    for (size_t word = 0; word < GM_CELL_WORDS; word++) {
        FOR_EACH_BIT (bit, rivalry->rivals[cell][word]) {
            unsigned rival = rivalry->move_at[64 * word + bit][digit];
            if (rival != GM_NO_MOVE && cover->state[rival] == GM_OPEN)
                rule_out(cover, rival, gm_because(GM_BY_RIVAL, index));
        }
    }
}

static inline void make(gm_cover *cover, unsigned index, gm_cause cause) {
    gm_move *move = &cover->move[index];
    cover->made[cover->made_count++] = (uint16_t)index;
    cover->state[index] = GM_MADE;
    cover->level_of[index] = (uint16_t)cover->level;
    move->cause = cause;
    for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot++)
        cover->remaining[move->group[slot]] |= COVERED;
    /* Two groups to a loop, since the end of each loop is mispredicted. */
    for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot += 2)
        FOR_EACH_BIT (i, rivals_in(cover, move, slot) | rivals_in(cover, move, slot + 1) << 32)
            rule_out(cover, cover->members[cover->start[move->group[slot + i / 32]] + i % 32],
                     gm_because(GM_BY_RIVAL, index));
    if (cover->rivalry)
        rule_out_further_rivals(cover, index);
}

void gm_decide(gm_cover *cover, unsigned move) {
    cover->decision[cover->level] = (uint16_t)move;
    cover->made_before[cover->level] = (uint16_t)cover->made_count;
    cover->ruled_out_before[cover->level++] = (uint16_t)cover->ruled_out_count;
    make(cover, move, gm_because(GM_BY_DECISIONS, 0));
}

/* Visits the nogoods that watch a move which has just been made. */
static inline bool propagate_nogoods(gm_cover *cover, unsigned move) {
    const int16_t *state = cover->state;
    for (uint16_t *link = &cover->watchers[move]; *link;) {
        uint16_t offset = *link;
        gm_nogood *nogood = gm_nogood_at(cover, offset);
        unsigned own = nogood->move[1] == move, other = nogood->move[own ^ 1], i = 2;
        if (state[other] == GM_RULED_OUT) {
            link = &nogood->next[own];
            continue;
        }
        while (i < nogood->size && state[nogood->move[i]] == GM_MADE)
            i++;
        if (i < nogood->size) {
            uint16_t successor = nogood->move[own] = nogood->move[i];
            nogood->move[i] = (uint16_t)move;
            *link = nogood->next[own];
            nogood->next[own] = cover->watchers[successor];
            cover->watchers[successor] = offset;
        } else if (state[other] == GM_OPEN) {
            rule_out(cover, other, gm_because(GM_BY_NOGOOD, offset));
            link = &nogood->next[own];
        } else {
            cover->conflict = gm_because(GM_BY_NOGOOD, offset);
            return false;
        }
    }
    return true;
}

static inline bool propagate_groups(gm_cover *cover) {
    for (unsigned next = 0;;) {
        if (cover->watched_count < cover->made_count) {
            if (!propagate_nogoods(cover, cover->made[cover->watched_count++]))
                return false;
            continue;
        }
        while (next < cover->urgent_count && cover->remaining[cover->urgent[next]] & COVERED)
            next++;
        if (next == cover->urgent_count) {
            cover->urgent_count = 0;
            return true;
        }
        unsigned group = cover->urgent[next++];
        uint32_t remaining = cover->remaining[group];
        cover->conflict = gm_because(GM_BY_GROUP, group);
        if (!remaining)
            return false;
        make(cover, cover->members[cover->start[group] + (unsigned)__builtin_ctz(remaining)],
             cover->conflict);
    }
}

/* A rivalry's groups have no mask in `remaining`, so each of them is scanned. Returns how many
 * moves it made, or -1 on a conflict. */
static int propagate_further_groups(gm_cover *cover) {
    for (unsigned index = 0; index < cover->rivalry->group_count; index++) {
        const struct gm_further_group *group = &cover->rivalry->groups[index];
        unsigned left = 0, last = 0;
        for (size_t i = 0; i < group->count && left < 2; i++) {
            left += (unsigned)(cover->state[group->move[i]] - GM_RULED_OUT); /* 2 if it is made */
            last = cover->state[group->move[i]] == GM_OPEN ? group->move[i] : last;
        }
        cover->conflict = gm_because(GM_BY_GROUP, GM_FURTHER_GROUPS + index);
        if (left == 1)
            make(cover, last, cover->conflict);
        if (left < 2)
            return left ? 1 : -1;
    }
    return 0;
}

bool gm_propagate(gm_cover *cover) {
    int made = 0;
    do {
        if (!propagate_groups(cover))
            return false;
    } while (cover->rivalry && (made = propagate_further_groups(cover)) > 0);
    return made == 0;
}

void gm_backtrack(gm_cover *cover, unsigned level) {
    if (level >= cover->level)
        return;
    uint32_t *remaining = cover->remaining;
    for (unsigned i = cover->made_before[level], end = cover->made_count; i < end; i++) {
        cover->state[cover->made[i]] = GM_OPEN;
        for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot++)
            remaining[cover->move[cover->made[i]].group[slot]] &= ~COVERED;
    }
    for (unsigned i = cover->ruled_out_before[level], end = cover->ruled_out_count; i < end; i++) {
        const gm_move *move = &cover->move[cover->ruled_out[i]];
        cover->state[cover->ruled_out[i]] = GM_OPEN;
        for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot++)
            remaining[move->group[slot]] |= 1U << move->position[slot];
    }
    cover->made_count = cover->watched_count = cover->made_before[level];
    cover->ruled_out_count = cover->ruled_out_before[level];
    cover->urgent_count = 0;
    cover->level = level;
}
