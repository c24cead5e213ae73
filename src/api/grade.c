#include "api/call.h"
#include "api/proving.h"
#include "api/puzzles.h"
#include "rating/grading.h"
#include "rating/rate.h"
#include "threads/parallel.h"

typedef struct whole {
    gm_options proving;
    const gm_puzzles *puzzles;
    gm_graded *grades;
} whole;

/* At most GM_PROVEN_AT_ONCE puzzles. */
static gm_error grade_some(const whole *all, gm_grader *grader, size_t first, size_t count) {
    gm_puzzles some = gm_some_puzzles(all->puzzles, first, count);
    uint8_t solutions[GM_PROVEN_AT_ONCE * GM_MAX_CELLS];
    gm_result results[GM_PROVEN_AT_ONCE];
    gm_error error = gm_solve_puzzles(&all->proving, &some, solutions, results);
    for (size_t i = 0; i < count && !error; i++) {
        gm_puzzle puzzle = gm_puzzle_at(&some, i);
        const gm_grade *grade = NULL;
        if (results[i].status == GM_UNIQUE)
            error = gm_grade_unique(&all->proving, grader, &puzzle, GM_EXTREME_GRADE, &grade);
        all->grades[first + i] = (gm_graded){grade ? grade->name : NULL, results[i].status,
                                             grade ? (int32_t)grade->strength : -1};
    }
    return error;
}

static gm_error grade_slice(void *context, size_t first, size_t count) {
    gm_grader grader = {0};
    gm_error error = GM_SUCCESS;
    for (size_t done = 0; done < count && !error; done += GM_PROVEN_AT_ONCE)
        error = grade_some(context, &grader, first + done,
                           count - done < GM_PROVEN_AT_ONCE ? count - done : GM_PROVEN_AT_ONCE);
    gm_free_grader(&grader);
    return error;
}

static gm_error grade(gm_call *call, const gm_puzzles *puzzles, gm_graded *grades) {
    bool is_quick = !puzzles->rules && gm_side(puzzles->board->shape) <= 9;
    gm_options plain = gm_options_on(&call->options, puzzles->board);
    whole all = {gm_proving_options(&plain), puzzles, grades};
    if (!gm_check_stack(call, GM_RATING_STACK_BYTES))
        return call->error;
    return gm_end_call(call, gm_in_parallel(&plain, puzzles->count,
                                            is_quick ? GM_PROVEN_AT_ONCE : 1, grade_slice, &all));
}

gm_error gm_grade_puzzles(const gm_options *options, const gm_puzzles *puzzles, gm_graded *grades) {
    gm_options own = gm_options_on(options, puzzles->board);
    gm_call call;
    return gm_begin_call(&call, &own) ? grade(&call, puzzles, grades) : call.error;
}

gm_error gm_grade_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                        gm_graded *grades) {
    gm_call call;
    if (!gm_begin_call(&call, options) || !gm_check_pointer(&call, grades, count, "grades") ||
        !gm_check_grids(&call, puzzles, count, "puzzles"))
        return call.error;
    gm_arena arena = {0};
    gm_puzzles all = {&(gm_board){.shape = gm_shape_of_call(&call)}, count,
                      .cells = (uint8_t *)puzzles};
    if (count && gm_has_rules(&call.options) && gm_check_stack(&call, GM_RATING_STACK_BYTES))
        all.rules = gm_parse_rules_of_call(&call, count, &arena);
    gm_error error = call.error ? call.error : grade(&call, &all, grades);
    gm_arena_free(&arena);
    return error;
}
