#include "api/variants.h"

#include "generate/variants/variants.h"
#include "grid/answer.h"
#include "grid/rules/breaches.h"
#include "grid/rules/reading.h"
#include "threads/parallel.h"
#include "threads/stack.h"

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
    /* What only some have. */
    int32_t *statuses;
    const uint8_t *answers;
    gm_score *scores;
    uint8_t *thinned;
    gm_symmetry symmetry;
};

static gm_error work_on_slice(void *context, size_t first, size_t count) {
    const task *all = context;
    const gm_options *options = all->batch.options;
    gm_shape shape = gm_shape_in(options);
    gm_rule_store store;
    gm_variant variant;
    const gm_rules *rules = NULL, *const *parsed = all->batch.rules;
    gm_error error = GM_SUCCESS;
    for (size_t i = first; i < first + count && !error; i++) {
        uint64_t start_ns = gm_now_ns();
        if (i == first || (parsed ? parsed[i] != rules : !!options->each_rules)) {
            const char *text = options->each_rules ? options->each_rules[i] : options->rules;
            rules = parsed ? parsed[i] : gm_parse_rules(&store, shape, text, NULL);
            if (!rules)
                return GM_ERROR_RULES;
            if (all->solves)
                gm_make_variant(&variant, rules);
        }
        item one = {i, i * gm_cells(shape), rules, &variant, start_ns};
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

static gm_error run(task all) {
    const gm_options *options = all.batch.options;
    return gm_stack_left() < gm_variant_stack_bytes(gm_shape_in(options))
               ? GM_ERROR_STACK
               : gm_in_parallel(options, all.batch.count, grain_for(&all.batch), work_on_slice,
                                &all);
}

static gm_error solve(const task *all, const item *one) {
    const gm_batch *batch = &all->batch;
    gm_result *result = &batch->results[one->index];
    uint32_t candidates[GM_MAX_CELLS];
    uint8_t givens[81];
    gm_candidates_in(batch, one->index, candidates);
    gm_error error = gm_solve_variant(one->variant, batch, one->index, candidates);
    if (batch->marks)
        gm_givens_of_marks(batch->marks + one->offset, givens);
    if (!error && result->status == GM_UNSOLVABLE &&
        gm_breaks(one->rules, batch->marks ? givens : batch->puzzles + one->offset))
        result->status = GM_INVALID;
    result->time_ns = gm_now_ns() - one->start_ns;
    return error;
}

gm_error gm_solve_variants(const gm_batch *batch) {
    return run((task){*batch, solve, .solves = true});
}

static gm_error validate(const task *all, const item *one) {
    bool is_broken = gm_breaks(one->rules, all->batch.puzzles + one->offset);
    all->statuses[one->index] = is_broken ? GM_INVALID : GM_VALID;
    return GM_SUCCESS;
}

gm_error gm_validate_variants(const gm_batch *batch, int32_t *statuses) {
    task all = {*batch, validate, .solves = false};
    all.statuses = statuses;
    return run(all);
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
    return solver.error;
}

gm_error gm_score_variants(const gm_batch *batch, const uint8_t *answers, gm_score *scores) {
    return run((task){*batch, score, true, .answers = answers, .scores = scores});
}

static gm_error minimize(const task *all, const item *one) {
    gm_variant_solver solver = gm_variant_solver_for(all->batch.options, one->variant);
    gm_thin_variant(&solver, all->symmetry,
                    &(gm_thinning){.puzzle = all->thinned + one->offset,
                                   .random = gm_stream_for(all->batch.options->seed, 0)});
    return solver.error;
}

gm_error gm_minimize_variants(const gm_batch *batch, gm_symmetry symmetry, uint8_t *puzzles) {
    task all = {*batch, minimize, true, .symmetry = symmetry};
    all.thinned = puzzles;
    return run(all);
}

typedef struct order_slices {
    const gm_options *options;
    const gm_order *order;
    const uint64_t *ids;
    uint8_t *puzzles, *solutions;
    char *rules;
    size_t made; /* up to the first that failed */
} order_slices;

static gm_error make_slice(void *context, size_t first, size_t count) {
    order_slices *all = context;
    size_t cells = gm_cells(gm_shape_in(all->options));
    for (size_t i = first; i < first + count; i++) {
        gm_error error = gm_make_variant_puzzle(
            all->options, all->order, all->ids[i], all->puzzles + i * cells,
            all->solutions + i * cells, all->rules ? all->rules + i * GM_MADE_RULES_SIZE : NULL);
        if (error) {
            gm_lower_to(&all->made, i);
            return error;
        }
    }
    return GM_SUCCESS;
}

gm_error gm_make_variants(const gm_options *options, const gm_order *order, const uint64_t *ids,
                          size_t count, uint8_t *puzzles, uint8_t *solutions, char *rules,
                          size_t *made) {
    if (options->each_rules || order->max_rating || order->pattern)
        return GM_ERROR_ARGUMENT;
    if (gm_stack_left() < gm_variant_stack_bytes(gm_shape_in(options)))
        return GM_ERROR_STACK;
    order_slices all = {.options = options, .order = order, .ids = ids, .made = count};
    all.puzzles = puzzles;
    all.solutions = solutions;
    all.rules = rules;
    gm_error error = gm_in_parallel(options, count, 1, make_slice, &all);
    if (made)
        *made = all.made;
    return error;
}
