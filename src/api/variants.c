#include "api/variants.h"

#include "count/count.h"
#include "generate/variants/solving.h"
#include "grid/answer.h"
#include "grid/rules/breaches.h"
#include "grid/rules/reading.h"
#include "lab/search.h"
#include "solver/solve.h"
#include "threads/parallel.h"

/* One puzzle, with its rules. */
typedef struct item {
    size_t index, offset; /* in the batch, and of its cells */
    const gm_rules *rules;
    gm_variant *variant; /* if the task solves */
    uint64_t start_ns;
} item;

typedef struct task task;
struct task {
    gm_batch batch;
    gm_error (*work)(const task *all, const item *one);
    bool solves;
    const gm_rules *shared; /* the rules of all, unless each has its own */
    /* What only some have. */
    const gm_strategy *strategy;
    int32_t *statuses;
    const uint8_t *answers;
    gm_score *scores;
    uint8_t *thinned;
    bool *gave_up;
    gm_symmetry symmetry;
};

static gm_error work_on_slice(void *context, size_t first, size_t count) {
    const task *all = context;
    const gm_options *options = all->batch.options;
    gm_shape shape = gm_shape_in(options);
    gm_rule_store store;
    gm_variant *variant = GM_ROOM_FOR_VARIANT(shape);
    const gm_rules *rules = NULL, *const *parsed = all->batch.rules;
    gm_error error = GM_SUCCESS;
    for (size_t i = first; i < first + count && !error; i++) {
        uint64_t start_ns = gm_now_ns();
        if (i == first || (parsed ? parsed[i] != rules : !all->shared)) {
            rules = parsed        ? parsed[i]
                    : all->shared ? all->shared
                                  : gm_parse_rules(&store, shape, options->each_rules[i], NULL);
            if (!rules)
                return GM_ERROR_RULES;
            if (all->solves)
                gm_make_variant(variant, rules);
        }
        item one = {i, i * gm_cells(shape), rules, variant, start_ns};
        error = gm_is_cancelled(options) ? GM_ERROR_CANCELLED : all->work(all, &one);
    }
    return error;
}

static size_t grain_for(const gm_batch *batch) {
    const gm_options *options = batch->options;
    bool differ = batch->rules ? batch->count > 1 && batch->rules[0] != batch->rules[1]
                               : !!options->each_rules;
    return differ || gm_side(gm_shape_in(options)) > 9 ? 1 : 16;
}

/* Finds the rules that a worker could not read. */
static void explain_each_rules(gm_call *call, size_t count, gm_rule_store *store) {
    char fault[GM_REASON_SIZE];
    for (size_t i = 0; i < count && !call->error; i++)
        if (!gm_parse_rules(store, gm_shape_of_call(call), call->options.each_rules[i], fault))
            gm_reject(call, GM_ERROR_RULES, "each_rules[%zu]: %s", i, fault);
}

static __attribute__((noinline)) gm_error run_with_stack(gm_call *call, task all) {
    const gm_options *options = all.batch.options = &call->options;
    gm_rule_store store;
    char fault[GM_REASON_SIZE];
    if (!all.batch.rules && !options->each_rules &&
        !(all.shared = gm_parse_rules(&store, gm_shape_in(options), options->rules, fault)))
        return gm_reject(call, GM_ERROR_RULES, "rules: %s", fault), call->error;
    gm_error error =
        gm_in_parallel(options, all.batch.count, grain_for(&all.batch), work_on_slice, &all);
    if (error == GM_ERROR_RULES && options->each_rules)
        explain_each_rules(call, all.batch.count, &store);
    return gm_end_call(call, error);
}

static gm_error run(gm_call *call, task all) {
    return gm_check_stack(call,
                          gm_variant_stack_bytes(gm_shape_of_call(call)) + sizeof(gm_rule_store))
               ? run_with_stack(call, all)
               : call->error;
}

/* Rules that only restrict cells leave a plain 9x9, which the lanes solve and count far sooner. */
static gm_error solve_as_marks(const task *all, const item *one) {
    uint32_t candidates[81] = {0};
    uint16_t marks[81];
    bool lacks_stack = false;
    gm_candidates_in(&all->batch, one->index, candidates);
    for (size_t cell = 0; cell < 81; cell++)
        marks[cell] = (uint16_t)candidates[cell] & one->variant->model.allowed[cell];
    gm_batch plain = gm_slice_of(&all->batch, one->index, 1);
    plain.marks = marks;
    plain.has_no_clashes = true;
    plain.lacks_stack = &lacks_stack;
    return gm_may_count_bands(&plain) ? gm_count_batch(&plain) : gm_run_batch(&plain);
}

static gm_error solve(const task *all, const item *one) {
    const gm_batch *batch = &all->batch;
    gm_result *result = &batch->results[one->index];
    uint32_t candidates[GM_MAX_CELLS];
    uint8_t givens[81];
    gm_candidates_in(batch, one->index, candidates);
    gm_error error = gm_are_pencilmarks(one->rules)
                         ? solve_as_marks(all, one)
                         : gm_solve_variant(one->variant, batch, one->index, candidates);
    if (batch->marks)
        gm_givens_of_marks(batch->marks + one->offset, givens);
    if (!error && result->status == GM_UNSOLVABLE &&
        gm_breaks(one->rules, batch->marks ? givens : batch->puzzles + one->offset))
        result->status = GM_INVALID;
    result->time_ns = gm_now_ns() - one->start_ns;
    return error;
}

static gm_error solve_by_strategy(const task *all, const item *one) {
    gm_batch alone = gm_slice_of(&all->batch, one->index, 1);
    alone.rules = &one->rules;
    return gm_lab_run_batch(&alone, all->strategy);
}

gm_error gm_solve_variants(gm_call *call, const gm_batch *batch, const gm_strategy *strategy) {
    if (gm_strategy_is_textbook(strategy))
        return run(call, (task){*batch, solve_by_strategy, .strategy = strategy});
    return run(call, (task){*batch, solve, .solves = true});
}

static gm_error validate(const task *all, const item *one) {
    bool is_broken = gm_breaks(one->rules, all->batch.puzzles + one->offset);
    all->statuses[one->index] = is_broken ? GM_INVALID : GM_VALID;
    return GM_SUCCESS;
}

gm_error gm_validate_variants(gm_call *call, const gm_batch *batch, int32_t *statuses) {
    task all = {*batch, validate, .solves = false};
    all.statuses = statuses;
    return run(call, all);
}

/* Only a wrong answer needs the puzzle's solution. */
static gm_error score(const task *all, const item *one) {
    const uint8_t *puzzle = all->batch.puzzles + one->offset, *answer = all->answers + one->offset;
    gm_shape shape = one->rules->shape;
    gm_score *found = &all->scores[one->index];
    *found = gm_score_answer(shape, one->rules, puzzle, puzzle, answer);
    if (found->is_correct || !gm_count_clues(shape, answer))
        return GM_SUCCESS;
    gm_variant_solver solver = gm_variant_solver_for(all->batch.options, one->variant);
    gm_count_variant_solutions(&solver, puzzle, 1);
    *found = gm_score_answer(shape, one->rules, puzzle, solver.solution, answer);
    found->gave_up = solver.error == GM_ERROR_GAVE_UP;
    return found->gave_up ? GM_SUCCESS : solver.error;
}

gm_error gm_score_variants(gm_call *call, const gm_batch *batch, const uint8_t *answers,
                           gm_score *scores) {
    return run(call, (task){*batch, score, true, .answers = answers, .scores = scores});
}

static gm_error minimize(const task *all, const item *one) {
    gm_variant_solver solver = gm_variant_solver_for(all->batch.options, one->variant);
    gm_thin_variant(&solver, all->symmetry,
                    &(gm_thinning){.puzzle = all->thinned + one->offset,
                                   .random = gm_stream_for(all->batch.options->seed, 0)});
    all->gave_up[one->index] = solver.error == GM_ERROR_GAVE_UP;
    return all->gave_up[one->index] ? GM_SUCCESS : solver.error;
}

gm_error gm_minimize_variants(gm_call *call, const gm_batch *batch, gm_symmetry symmetry,
                              uint8_t *puzzles, bool *gave_up) {
    task all = {*batch, minimize, true, .symmetry = symmetry};
    all.thinned = puzzles;
    all.gave_up = gave_up;
    return run(call, all);
}
