#include "analysis/analysis.h"
#include "api/call.h"
#include "api/proving.h"
#include "api/puzzles.h"
#include "threads/parallel.h"

typedef struct whole {
    gm_options proving;
    uint32_t wanted;
    const gm_puzzles *puzzles;
    const gm_analysis_grids *grids;
    gm_analysis *analyses;
} whole;

/* At most GM_PROVEN_AT_ONCE puzzles. */
static gm_error analyze_some(const whole *all, size_t first, size_t count) {
    gm_puzzles some = gm_some_puzzles(all->puzzles, first, count);
    size_t cells = gm_cells(some.board->shape);
    uint8_t solutions[GM_PROVEN_AT_ONCE * GM_MAX_CELLS];
    gm_result results[GM_PROVEN_AT_ONCE];
    gm_error error = gm_solve_puzzles(&all->proving, &some, solutions, results);
    for (size_t i = 0; i < count && !error; i++) {
        gm_puzzle puzzle = gm_puzzle_at(&some, i);
        gm_analysis_grids grids = gm_grids_from(*all->grids, (first + i) * cells);
        gm_analysis *found = &all->analyses[first + i];
        found->status = results[i].status;
        error = gm_is_cancelled(&all->proving)
                    ? GM_ERROR_CANCELLED
                    : gm_analyze_solved(&all->proving, all->wanted, &puzzle, solutions + i * cells,
                                        &grids, found);
    }
    return error;
}

static gm_error analyze_slice(void *context, size_t first, size_t count) {
    gm_error error = GM_SUCCESS;
    for (size_t done = 0; done < count && !error; done += GM_PROVEN_AT_ONCE)
        error = analyze_some(context, first + done,
                             count - done < GM_PROVEN_AT_ONCE ? count - done : GM_PROVEN_AT_ONCE);
    return error;
}

static gm_error analyze(gm_call *call, whole all) {
    const gm_puzzles *puzzles = all.puzzles;
    bool is_quick = !puzzles->rules && gm_side(puzzles->board->shape) <= 9;
    gm_options plain = gm_options_on(&call->options, puzzles->board);
    all.proving = gm_proving_options(&plain);
    if (!gm_check_stack(call, gm_analysis_stack_bytes(&all.proving, puzzles->rules)))
        return call->error;
    return gm_end_call(call, gm_in_parallel(&plain, puzzles->count,
                                            is_quick ? GM_PROVEN_AT_ONCE : 1, analyze_slice, &all));
}

gm_error gm_analyze_puzzles(const gm_options *options, uint32_t wanted, const gm_puzzles *puzzles,
                            const gm_analysis_grids *grids, gm_analysis *analyses) {
    gm_options own = gm_options_on(options, puzzles->board);
    gm_call call;
    return gm_begin_call(&call, &own)
               ? analyze(&call, (whole){.wanted = wanted, puzzles, grids, analyses})
               : call.error;
}

static bool check_room(gm_call *call, uint32_t wanted, size_t count, const gm_analysis_grids *in) {
    return gm_check_pointer(call, in->redundant, wanted & GM_REDUNDANT ? count : 0, "redundant") &&
           gm_check_pointer(call, in->conflict, wanted & GM_CONFLICT ? count : 0, "conflict") &&
           gm_check_pointer(call, in->suspects, wanted & GM_SUSPECTS ? count : 0, "suspects") &&
           gm_check_pointer(call, in->expanded, wanted & GM_EXPANDED ? count : 0, "expanded") &&
           gm_check_pointer(call, in->candidates, wanted & GM_TRUE_CANDIDATES ? count : 0,
                            "candidates");
}

gm_error gm_analyze_into(const gm_options *options, uint32_t wanted, size_t count,
                         const uint8_t *puzzles, const gm_analysis_grids *grids,
                         gm_analysis *analyses) {
    gm_call call;
    gm_analysis_grids room = {.size = sizeof room};
    if (!gm_begin_call(&call, options) ||
        !gm_require(&call, wanted <= GM_ALL_TOPICS, "wanted is no sum of topics") ||
        !gm_check_pointer(&call, analyses, count, "analyses") ||
        (grids && !gm_adopt_struct(&call, "grids", grids, sizeof room, &room, sizeof room)) ||
        !check_room(&call, wanted, count, &room) ||
        !gm_check_grids(&call, puzzles, count, "puzzles"))
        return call.error;
    gm_arena arena = {0};
    gm_puzzles all = {&(gm_board){.shape = gm_shape_of_call(&call)}, count,
                      .cells = (uint8_t *)puzzles};
    if (count && gm_has_rules(&call.options) &&
        gm_check_stack(&call, gm_analysis_stack_bytes(&call.options, true)))
        all.rules = gm_parse_rules_of_call(&call, count, &arena);
    gm_error error =
        call.error ? call.error : analyze(&call, (whole){.wanted = wanted, &all, &room, analyses});
    gm_arena_free(&arena);
    return error;
}

gm_error gm_analyze(const gm_options *options, uint32_t wanted, size_t count,
                    const uint8_t *puzzles, uint8_t *redundant, gm_analysis *analyses) {
    gm_analysis_grids grids = {.size = sizeof grids};
    grids.redundant = redundant;
    return gm_analyze_into(options, wanted, count, puzzles, &grids, analyses);
}
