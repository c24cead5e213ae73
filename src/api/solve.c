#include "api/solve.h"
#include "api/variants.h"
#include "base/wide.h"
#include "count/count.h"
#include "grid/rules/reading.h"
#include "lab/search.h"
#include "solver/lanes/kernel.h"
#include "solver/solve.h"
#include "threads/parallel.h"

typedef struct whole {
    gm_batch batch;
    gm_strategy strategy;
} whole;

static gm_error run_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_batch slice = gm_slice_of(&all->batch, first, count);
    if (gm_may_count_bands(&slice))
        return gm_count_batch(&slice);
    return gm_strategy_is_textbook(&all->strategy) ? gm_lab_run_batch(&slice, &all->strategy)
                                                   : gm_run_batch(&slice);
}

/* How many puzzles a thread takes at a time. Lanes want many, but one large board or one count may
 * take seconds, so a small batch of those is dealt out singly. */
static size_t grain_for(const gm_batch *batch) {
    unsigned side = gm_side(gm_shape_in(batch->options));
    if (batch->rules)
        return 1;
    if (side <= 9 && !gm_may_count_bands(batch))
        return batch->avoids_lanes ? 64 : 2048;
    if (side > GM_LARGEST_LANE_SIDE || batch->avoids_lanes)
        return 1;
    return batch->count < 8192 ? batch->count / 32 + 1 : 256;
}

bool gm_check_engine(gm_call *call, gm_strategy *strategy) {
    char fault[GM_STRATEGY_FAULT_SIZE];
    if (!gm_parse_strategy(call->options.engine, strategy, fault))
        return gm_reject(call, GM_ERROR_ARGUMENT, "engine: %s", fault);
    return gm_require(call, !gm_strategy_needs_plugin(strategy) || call->options.branch,
                      "branch=plugin needs a branching rule");
}

/* Whether the strategy takes the rules of every puzzle, be they parsed or texts. */
static __attribute__((noinline)) bool check_rules(gm_call *call, const gm_batch *batch,
                                                  const gm_strategy *strategy) {
    const char *const *texts = call->options.each_rules;
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_rule_store store;
    for (size_t i = 0; i < (batch->rules || texts ? batch->count : 1); i++) {
        const gm_rules *rules = batch->rules
                                    ? batch->rules[i]
                                    : gm_parse_rules(&store, gm_shape_of_call(call),
                                                     texts ? texts[i] : call->options.rules, NULL);
        /* Ill-formed ones get their message when they are read for the search. */
        if (rules && !gm_strategy_takes(strategy, rules, fault))
            return gm_reject(call, GM_ERROR_ARGUMENT, "engine: %s", fault);
    }
    return true;
}

gm_error gm_check_and_solve(gm_batch batch) {
    gm_call call;
    gm_strategy strategy;
    if (!gm_begin_call(&call, batch.options))
        return call.error;
    bool has_rules = batch.rules || gm_has_rules(&call.options);
    if (!gm_check_pointer(&call, batch.solutions, batch.count, "solutions") ||
        !gm_check_pointer(&call, batch.results, batch.count, "results") ||
        !(batch.marks ? gm_check_marks(&call, batch.marks, batch.count)
                      : gm_check_grids(&call, batch.puzzles, batch.count, "puzzles")) ||
        !gm_check_engine(&call, &strategy))
        return call.error;
    gm_count_team own_team = {PTHREAD_MUTEX_INITIALIZER, call.options.threads};
    batch.team = batch.team ? batch.team : &own_team;
    bool is_textbook = gm_strategy_is_textbook(&strategy);
    if (has_rules && is_textbook &&
        !(gm_check_stack(&call, GM_LAB_STACK_BYTES) && check_rules(&call, &batch, &strategy)))
        return call.error;
    /* Strategies take parsed rules as part of a batch. */
    if (has_rules && !(is_textbook && batch.rules))
        return gm_solve_variants(&call, &batch, &strategy);
    batch.options = &call.options;
    batch.avoids_lanes = strategy.engine != GM_LANES;
    bool lacks_stack = false;
    batch.lacks_stack = batch.count == 1 ? &lacks_stack : NULL;
    if (!gm_check_stack(&call, is_textbook ? GM_LAB_STACK_BYTES : gm_solving_stack_bytes(&batch)))
        return call.error;

    return gm_end_call(&call, gm_in_parallel(&call.options, batch.count, grain_for(&batch),
                                             run_slice, &(whole){batch, strategy}));
}

static gm_error enumerate(gm_batch batch, gm_solution_fn *receive, void *context,
                          gm_result *result) {
    uint8_t first[GM_MAX_CELLS];
    batch.count = 1;
    batch.solutions = first;
    batch.results = result;
    batch.receive = receive;
    batch.context = context;
    gm_call call;
    return gm_begin_call(&call, batch.options) && gm_require(&call, receive, "receive is NULL")
               ? gm_check_and_solve(batch)
               : call.error;
}

gm_error gm_solve_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                        uint8_t *solutions, gm_result *results) {
    return gm_check_and_solve((gm_batch){.options = options,
                                         .count = count,
                                         .puzzles = puzzles,
                                         .solutions = solutions,
                                         .results = results});
}

gm_error gm_solve(const gm_options *options, const uint8_t *puzzle, uint8_t *solution,
                  gm_result *result) {
    return gm_solve_batch(options, 1, puzzle, solution, result);
}

gm_error gm_count(const gm_options *options, const uint8_t *puzzle, uint64_t *count) {
    uint8_t solution[GM_MAX_CELLS];
    gm_call call;
    gm_result result = {.solutions = 0};
    if (!gm_begin_call(&call, options) || !gm_check_pointer(&call, count, 1, "count"))
        return call.error;
    gm_options unlimited = call.options;
    unlimited.message = call.message;
    unlimited.limit = 0;
    unlimited.max_guesses = GM_UNLIMITED;
    gm_error error = gm_solve(&unlimited, puzzle, solution, &result);
    *count = result.solutions;
    char text[GM_COUNT_SIZE];
    if (!error && gm_has_large_count(&result)) {
        gm_spell_solutions(&result, text);
        gm_reject(&call, GM_ERROR_OVERFLOW, "the count does not fit 64 bits: it is %s", text);
        return call.error;
    }
    return error;
}

gm_error gm_spell_solutions(const gm_result *result, char text[GM_COUNT_SIZE]) {
    if (!result || !text)
        return GM_ERROR_ARGUMENT;
    *gm_spell_wide(gm_count_in(result), text) = '\0';
    return GM_SUCCESS;
}

gm_error gm_enumerate(const gm_options *options, const uint8_t *puzzle, gm_solution_fn *receive,
                      void *context, gm_result *result) {
    return enumerate((gm_batch){.options = options, .puzzles = puzzle}, receive, context, result);
}

gm_error gm_solve_marks_batch(const gm_options *options, size_t count, const uint16_t *marks,
                              uint8_t *solutions, gm_result *results) {
    return gm_check_and_solve((gm_batch){.options = options,
                                         .count = count,
                                         .marks = marks,
                                         .solutions = solutions,
                                         .results = results});
}

gm_error gm_enumerate_marks(const gm_options *options, const uint16_t *marks,
                            gm_solution_fn *receive, void *context, gm_result *result) {
    return enumerate((gm_batch){.options = options, .marks = marks}, receive, context, result);
}
