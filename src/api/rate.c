#include "rating/rate.h"
#include "api/call.h"
#include "api/proving.h"
#include "rating/names.h"
#include "threads/parallel.h"

enum { SLICE = 64 };

#define SMALLEST_TASK (offsetof(gm_rating_task, techniques) + sizeof(uint64_t *))

static bool check_board(gm_call *call) {
    return gm_check_size(call, gm_side(gm_shape_of_call(call)) == 9,
                         "only 9x9 puzzles can be rated") &&
           gm_check_stack(call, GM_RATING_STACK_BYTES);
}

static bool check_task(gm_call *call, const gm_rating_task *task, size_t count) {
    return gm_require(call, !task->puzzles || !task->marks, "give puzzles or marks, not both") &&
           (task->marks ? gm_check_marks(call, task->marks, count)
                        : gm_check_grids(call, task->puzzles, count, "puzzles")) &&
           check_board(call) &&
           gm_require(call, task->goal <= GM_TO_DIAMOND, "the goal is no gm_rating_goal");
}

typedef struct whole {
    gm_rating_task task;
    gm_rating *ratings;
    gm_options proving; /* for pencilmarks */
} whole;

static gm_error rate_one(void *context, const gm_options *options, size_t index,
                         const uint8_t *puzzle, gm_status status, const uint8_t *solution) {
    (void)solution;
    const whole *all = context;
    const gm_rating_task *task = &all->task;
    gm_rating *rating = &all->ratings[index];
    uint64_t *used = task->techniques ? &task->techniques[index] : NULL;
    *rating = (gm_rating){.status = status};
    if (used)
        *used = 0;
    if (status != GM_UNIQUE)
        return GM_SUCCESS;
    gm_rating_limits limits = {UINT8_MAX, task->is_nested, (gm_rating_goal)task->goal};
    gm_step_receiver receiver = {task->receive, task->context, NULL};
    return gm_rate_path(options, puzzle, task->marks ? task->marks + 81 * index : NULL, limits,
                        task->receive ? &receiver : NULL, rating, used);
}

static gm_error rate_marks(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_error error = GM_SUCCESS;
    for (size_t i = first; i < first + count && !error; i++) {
        uint8_t solution[81];
        gm_result result;
        error = gm_solve_marks_batch(&all->proving, 1, all->task.marks + 81 * i, solution, &result);
        if (error || gm_is_cancelled(&all->proving))
            return error ? error : GM_ERROR_CANCELLED;
        error = rate_one(context, &all->proving, i, NULL, (gm_status)result.status, solution);
    }
    return error;
}

gm_error gm_rate_task(const gm_options *options, const gm_rating_task *task, size_t count,
                      gm_rating *ratings) {
    gm_call call;
    whole all = {.task = GM_RATING_TASK_INIT, .ratings = ratings};
    if (!gm_begin_plain_call(&call, options) || !gm_check_pointer(&call, task, 1, "task") ||
        !gm_adopt_struct(&call, "gm_rating_task", task, SMALLEST_TASK, &all.task,
                         sizeof all.task) ||
        !check_task(&call, &all.task, count) || !gm_check_pointer(&call, ratings, count, "ratings"))
        return call.error;
    all.proving = gm_proving_options(&call.options);
    size_t slice = all.task.receive ? count : all.task.is_nested ? 1 : SLICE;
    return gm_end_call(
        &call, all.task.marks
                   ? gm_in_parallel(&call.options, count, slice, rate_marks, &all)
                   : gm_each_proven(&call.options, count, all.task.puzzles, slice, rate_one, &all));
}

gm_error gm_rate(const gm_options *options, size_t count, const uint8_t *puzzles,
                 gm_step_fn *receive, void *context, gm_rating *ratings) {
    gm_rating_task task = {sizeof task, puzzles, .receive = receive, .context = context};
    return gm_rate_task(options, &task, count, ratings);
}

gm_error gm_rate_nested(const gm_options *options, gm_rating_goal goal, size_t count,
                        const uint8_t *puzzles, gm_step_fn *receive, void *context,
                        gm_rating *ratings) {
    gm_rating_task task = {sizeof task,        puzzles,           .goal = goal, .is_nested = true,
                           .receive = receive, .context = context};
    return gm_rate_task(options, &task, count, ratings);
}

const char *gm_technique_name(size_t index) {
    return gm_step_name(index);
}

gm_error gm_effort(const gm_options *options, const uint8_t *puzzle, double *effort) {
    gm_call call;
    if (!gm_begin_plain_call(&call, options) || !gm_check_grids(&call, puzzle, 1, "puzzles") ||
        !check_board(&call) || !gm_check_pointer(&call, effort, 1, "effort") ||
        !gm_check_no_clash(&call, puzzle))
        return call.error;
    return gm_end_call(&call, gm_effort_of(&call.options, puzzle, effort));
}
