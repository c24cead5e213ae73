#include "solver/general/general.h"

#include <string.h>

#include "solver/general/cover.h"
#include "solver/general/matching.h"

enum { FRAME_BYTES = 48 << 10, SPARE_NOGOODS = 16, RESTART_CONFLICTS = 64 };

/* A regular grid is tried at this restart, and whenever their number has doubled. */
enum { FIRST_PATTERN = 8 };

typedef struct search {
    const gm_batch *batch;
    gm_result *result;
    uint8_t *first_solution, *second_solution;
    gm_cover cover;
    /* Once solutions are being counted, levels up to this one are searched in order and are never
     * jumped over, so that none is met twice (Gebser, Kaufmann, Neumann and Schaub). */
    unsigned floor;
    uint64_t restart_at, restarts;
    unsigned matched_at; /* how many moves were made at the last check of the matchings */
} search;

/* Returns whether the search should go on. */
static bool record(search *in, const gm_units *units, const uint32_t *candidates) {
    const gm_batch *batch = in->batch;
    uint8_t spare[GM_MAX_CELLS], *later = in->second_solution ? in->second_solution : spare;
    uint8_t *digits = in->result->solutions++ ? later : in->first_solution;
    for (unsigned cell = 0; cell < units->cells; cell++)
        digits[cell] = gm_lowest_digit(candidates[cell]);
    return !(batch->receive && batch->receive(batch->context, digits)) &&
           in->result->solutions != batch->options->limit;
}

static bool record_assignment(search *in) {
    uint32_t candidates[GM_MAX_CELLS];
    if (in->result->solutions && !in->batch->receive && !in->second_solution)
        return ++in->result->solutions != in->batch->options->limit;
    gm_cover_candidates(&in->cover, candidates);
    return record(in, in->cover.units, candidates);
}

/* Takes the other branch of the latest decision. Returns false if there is none. */
static bool flip(search *in) {
    gm_cover *cover = &in->cover;
    if (!cover->level)
        return false;
    in->floor = cover->level - 1;
    gm_backtrack(cover, in->floor);
    gm_rule_out(cover, cover->decision[in->floor], gm_because(GM_BY_DECISIONS, in->floor));
    return true;
}

/* Luby's sequence: 1 1 2 1 1 2 4 1 1 2 ... */
static uint64_t restart_interval(uint64_t restarts) {
    while (restarts & (restarts + 1))
        restarts -= ((uint64_t)1 << (63 - __builtin_clzll(restarts))) - 1;
    return (restarts + 1) / 2;
}

/* Returns false if no matching is left at the floor. */
static bool restart(search *in) {
    gm_cover *cover = &in->cover;
    gm_backtrack(cover, in->floor);
    in->restart_at = in->result->backtracks + RESTART_CONFLICTS * restart_interval(++in->restarts);
    if (!gm_arena_has_room(cover, SPARE_NOGOODS))
        gm_forget(cover);
    if (cover->rivalry && !in->result->solutions && in->restarts >= FIRST_PATTERN &&
        !(in->restarts & (in->restarts - 1)))
        gm_suggest_pattern(cover, in->restarts);
    if (cover->made_count == in->matched_at)
        return true;
    uint32_t candidates[GM_MAX_CELLS];
    in->matched_at = cover->made_count;
    gm_cover_candidates(cover, candidates);
    return gm_apply_matching(cover->units, candidates) >= 0;
}

static int16_t best_rank_in(const gm_cover *cover, unsigned first) {
    const int16_t *state = cover->state + first, *rank = cover->rank + first;
    int16_t best = 0;
    for (size_t i = 0; i < GM_MOVE_BLOCK; i++) {
        int16_t open_rank = (int16_t)(rank[i] & -(state[i] == GM_OPEN));
        best = (int16_t)(open_rank > best ? open_rank : best);
    }
    return best;
}

/* The most active open move. A vectorised scan costs less than keeping a heap. */
static unsigned choose(const gm_cover *cover) {
    unsigned move = 0;
    int16_t best = 0;
    for (unsigned first = 0; first < cover->moves; first += GM_MOVE_BLOCK) {
        int16_t rank = best_rank_in(cover, first);
        move = rank > best ? first : move;
        best = (int16_t)(rank > best ? rank : best);
    }
    while (cover->rank[move] != best || cover->state[move] != GM_OPEN)
        move++;
    return move;
}

/* Returns whether the search was exhausted. */
static bool explore(search *in) {
    gm_cover *cover = &in->cover;
    const gm_options *options = in->batch->options;
    gm_told told = {0, 0};
    while (!gm_is_cancelled(options)) {
        unsigned made = cover->made_count;
        bool is_sound = gm_propagate(cover);
        in->result->propagations += cover->made_count - made;
        if (!is_sound) {
            in->result->backtracks++;
            if (cover->level > in->floor && gm_arena_has_room(cover, 2))
                gm_learn(cover, in->floor);
            else if (!flip(in))
                return true;
        } else if (cover->made_count == cover->open_cells) {
            if (!record_assignment(in))
                return false;
            /* After the first solution, forbid it and search on with backjumps and restarts. That
             * proves uniqueness sooner than counting in order. */
            if (in->result->solutions == 1 && cover->level && !in->floor)
                gm_forbid_decisions(cover);
            else if (!flip(in))
                return true;
        } else if (in->result->backtracks >= in->restart_at ||
                   !gm_arena_has_room(cover, SPARE_NOGOODS)) {
            if (!restart(in) && !flip(in))
                return true;
        } else if (in->result->guesses == options->max_guesses) {
            return false;
        } else {
            in->result->guesses++;
            gm_tell_search(options, in->result, &told);
            gm_decide(cover, choose(cover));
            in->result->depth += cover->level > in->result->depth;
        }
    }
    return false;
}

static __attribute__((noinline)) bool build_and_explore(search *in, const gm_units *units,
                                                        gm_rivalry *rivalry,
                                                        const uint32_t *candidates) {
    max_align_t block[gm_cover_bytes(units->shape) / sizeof(max_align_t) + 1];
    gm_cover_build(&in->cover, units, rivalry, candidates, block);
    in->restart_at = in->result->backtracks + RESTART_CONFLICTS;
    return explore(in);
}

size_t gm_general_stack_bytes(gm_shape shape) {
    return gm_cover_bytes(shape) + FRAME_BYTES;
}

void gm_general_search(const gm_batch *batch, size_t puzzle, const gm_units *units,
                       gm_rivalry *rivalry, uint32_t *candidates) {
    uint64_t start = gm_now_ns();
    search in = {.batch = batch,
                 .result = &batch->results[puzzle],
                 .first_solution = batch->solutions + puzzle * units->cells,
                 .second_solution = batch->second_solutions
                                        ? batch->second_solutions + puzzle * units->cells
                                        : NULL};
    memset(in.first_solution, 0, units->cells);
    int open =
        rivalry ? gm_simplify_with(rivalry, units, candidates) : gm_simplify(units, candidates);
    bool exhausted = open < 0 || (open ? build_and_explore(&in, units, rivalry, candidates)
                                       : record(&in, units, candidates));
    gm_conclude(in.result, batch->options, exhausted);
    in.result->time_ns += gm_now_ns() - start;
}

void gm_general_solve(const gm_batch *batch, size_t puzzle, const gm_units *units) {
    uint32_t candidates[GM_MAX_CELLS];
    gm_candidates_in(batch, puzzle, candidates);
    gm_general_search(batch, puzzle, units, NULL, candidates);
}
