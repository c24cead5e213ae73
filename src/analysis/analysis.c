#include "analysis/analysis.h"

#include <string.h>

#include "analysis/backdoors.h"
#include "analysis/candidates.h"
#include "analysis/depth.h"
#include "analysis/givens.h"
#include "canon/minlex.h"
#include "solver/general/singles.h"

enum { FRAME_BYTES = 256 << 10 };

/* The topics that need no solver, and so outlast its giving up. */
enum { UNSEARCHED_TOPICS = GM_AUTOMORPHISMS | GM_EXPANDED };

size_t gm_analysis_stack_bytes(const gm_options *options, bool has_rules) {
    if (has_rules)
        return FRAME_BYTES + gm_variant_stack_bytes(gm_shape_in(options));
    gm_options listing = *options;
    listing.limit = GM_MOST_LISTED;
    return FRAME_BYTES +
           gm_solving_stack_bytes(&(gm_batch){.options = &listing, .count = GM_MOST_QUESTIONS});
}

uint32_t gm_topics_for_status(gm_status status) {
    switch (status) {
    case GM_UNIQUE:
        return GM_ALL_TOPICS & ~GM_BROKEN_TOPICS;
    case GM_MULTIPLE:
        return UNSEARCHED_TOPICS | GM_TRUE_CANDIDATES;
    case GM_UNSOLVABLE:
        return UNSEARCHED_TOPICS | GM_BROKEN_TOPICS;
    case GM_INVALID:
        return GM_BROKEN_TOPICS;
    default:
        return UNSEARCHED_TOPICS;
    }
}

static uint32_t topics_for_puzzle(const gm_puzzle *puzzle) {
    gm_shape shape = puzzle->board->shape;
    if (puzzle->rules || puzzle->marks)
        return GM_ALL_TOPICS & ~GM_PLAIN_TOPICS;
    return GM_ALL_TOPICS & ~(gm_has_minlex(shape) ? 0U : GM_AUTOMORPHISMS) &
           ~(gm_side(shape) == 9 ? 0U : GM_TRIAL_DEPTH | GM_BACKDOORS);
}

static void clear_grids(const gm_analysis_grids *grids, uint32_t topics, size_t cells) {
    if (topics & GM_REDUNDANT)
        memset(grids->redundant, 0, cells);
    if (topics & GM_CONFLICT)
        memset(grids->conflict, 0, cells);
    if (topics & GM_SUSPECTS)
        memset(grids->suspects, 0, cells);
    if (topics & GM_EXPANDED)
        memset(grids->expanded, 0, cells);
    if (topics & GM_TRUE_CANDIDATES)
        memset(grids->candidates, 0, cells * sizeof *grids->candidates);
}

/* Returns false if the singles contradict each other: what they place then depends on their order.
 */
static bool expand(const gm_puzzle *puzzle, uint8_t *expanded) {
    gm_units units;
    uint32_t candidates[GM_MAX_CELLS];
    gm_make_units(&units, puzzle->board->shape);
    gm_candidates_of(units.shape, puzzle->cells, candidates);
    if (gm_apply_singles(&units, candidates) < 0)
        return false;
    for (size_t cell = 0; cell < units.cells; cell++)
        expanded[cell] = gm_is_single(candidates[cell]) ? gm_lowest_digit(candidates[cell]) : 0;
    return true;
}

static __attribute__((noinline)) gm_error search(const gm_options *options, const gm_puzzle *puzzle,
                                                 gm_variant *variant, const uint8_t *solution,
                                                 const gm_analysis_grids *grids,
                                                 gm_analysis *found) {
    uint32_t topics = found->known;
    gm_inquiry in;
    gm_start_inquiry(&in, options, puzzle, variant);
    if (topics & GM_BROKEN_TOPICS)
        gm_find_conflict(&in, topics & GM_CONFLICT ? grids->conflict : NULL,
                         topics & GM_SUSPECTS ? grids->suspects : NULL);
    else if (found->status == GM_MULTIPLE)
        gm_find_true_candidates(&in, solution, grids->candidates);
    else if (!gm_find_redundant(&in, topics & GM_REDUNDANT ? grids->redundant : NULL))
        found->is_minimal = !in.error && topics & GM_MINIMAL;
    return in.error;
}

/* Only puzzles with rules pay for a variant's room on the stack. */
static __attribute__((noinline)) gm_error
search_with_rules(const gm_options *options, const gm_puzzle *puzzle, const uint8_t *solution,
                  const gm_analysis_grids *grids, gm_analysis *found) {
    gm_variant *variant = GM_ROOM_FOR_VARIANT(gm_shape_in(options));
    return search(options, puzzle, variant, solution, grids, found);
}

static __attribute__((noinline)) gm_error probe(const gm_options *options, const uint8_t *puzzle,
                                                const uint8_t *solution, gm_analysis *found) {
    gm_candidate_grid grid;
    gm_start_candidates(&grid, puzzle);
    gm_place_singles(&grid);
    gm_error error = found->known & GM_TRIAL_DEPTH
                         ? gm_trial_depth(options, &grid, &found->trial_depth)
                         : GM_SUCCESS;
    return !error && found->known & GM_BACKDOORS
               ? gm_find_backdoors(options, &grid, solution, found)
               : error;
}

gm_error gm_analyze_solved(const gm_options *options, uint32_t wanted, const gm_puzzle *puzzle,
                           const uint8_t *solution, const gm_analysis_grids *grids,
                           gm_analysis *found) {
    gm_shape shape = puzzle->board->shape;
    gm_status status = (gm_status)found->status;
    uint32_t topics = wanted & gm_topics_for_status(status) & topics_for_puzzle(puzzle);
    *found = (gm_analysis){.status = status, .known = topics};
    clear_grids(grids, wanted, gm_cells(shape));

    if (topics & GM_AUTOMORPHISMS)
        found->automorphisms = gm_automorphisms(shape, puzzle->cells);
    if (topics & GM_EXPANDED && !expand(puzzle, grids->expanded))
        found->known &= ~(uint32_t)GM_EXPANDED;
    if (topics & GM_TRUE_CANDIDATES)
        gm_candidates_of(shape, solution, grids->candidates);
    bool must_search = status == GM_MULTIPLE
                           ? topics & GM_TRUE_CANDIDATES
                           : topics & (GM_BROKEN_TOPICS | GM_REDUNDANT | GM_MINIMAL);
    gm_error error = !must_search    ? GM_SUCCESS
                     : puzzle->rules ? search_with_rules(options, puzzle, solution, grids, found)
                                     : search(options, puzzle, NULL, solution, grids, found);
    if (error == GM_ERROR_GAVE_UP) {
        clear_grids(grids, topics & ~(uint32_t)UNSEARCHED_TOPICS, gm_cells(shape));
        found->status = GM_GAVE_UP;
        found->known &= UNSEARCHED_TOPICS;
        return GM_SUCCESS;
    }
    return !error && topics & (GM_TRIAL_DEPTH | GM_BACKDOORS)
               ? probe(options, puzzle->cells, solution, found)
               : error;
}
