#include "api/generate.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

#include "api/variants.h"
#include "generate/generate.h"
#include "generate/pattern.h"
#include "generate/variants/variants.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "solver/solve.h"
#include "threads/parallel.h"

/* The first release's struct ended here. */
#define SMALLEST_ORDER (offsetof(gm_order, reserved) + sizeof(uint32_t))

#define OUT_OF_REACH(call, ...)                                                                    \
    gm_reject(call, GM_ERROR_OUT_OF_REACH, "the target is out of reach: " __VA_ARGS__)

enum { OWN_STACK_BYTES = 64 << 10 };

static size_t plain_stack_bytes(const gm_options *options) {
    return gm_solving_stack_bytes(&(gm_batch){.options = options, .count = SIZE_MAX}) +
           OWN_STACK_BYTES;
}

static size_t plain_grain(gm_shape shape) {
    return gm_side(shape) > 9 ? 1 : 1024;
}

static bool check_symmetry(gm_call *call, unsigned symmetry) {
    return gm_require(call, symmetry <= GM_SYMMETRY_FULL, "the symmetry is no gm_symmetry");
}

static bool check_flaws(gm_call *call, const uint8_t *pattern) {
    gm_shape shape = gm_shape_of_call(call);
    const char *flaw = pattern ? gm_flaw_of_pattern(shape, pattern) : NULL;
    return !flaw || gm_reject(call, gm_side(shape) > 9 ? GM_ERROR_ARGUMENT : GM_ERROR_OUT_OF_REACH,
                              "no puzzle can be made to this pattern: %s", flaw);
}

static bool check_pattern_size(gm_call *call, const gm_pattern *pattern) {
    unsigned cells = gm_cells(gm_shape_of_call(call)), own = pattern->side * pattern->side;
    return !own || own == cells ||
           gm_reject(call, GM_ERROR_ARGUMENT, "the pattern has %u cells, but the board has %u", own,
                     cells);
}

bool gm_check_pattern(gm_call *call, const gm_pattern *pattern) {
    return check_pattern_size(call, pattern) &&
           check_flaws(call, pattern->side ? pattern->cells : NULL);
}

static bool check_order(gm_call *call, const gm_order *order, bool is_rated) {
    gm_shape shape = gm_shape_of_call(call);
    if (order->max_clues > gm_cells(shape) || order->min_clues > gm_cells(shape))
        return gm_reject(call, GM_ERROR_ARGUMENT, "too many clues: this board has only %u cells",
                         gm_cells(shape));
    return check_symmetry(call, order->symmetry) &&
           gm_require(call, !order->max_clues || order->min_clues <= order->max_clues,
                      "the range of clues ends before it starts") &&
           gm_require(call, order->min_rating <= order->max_rating,
                      "the range of ratings ends before it starts") &&
           gm_require(
               call, !order->pattern || !(order->symmetry || order->min_clues || order->max_clues),
               "a pattern fixes the clues, so it takes no number of clues and no symmetry") &&
           gm_require(call, !is_rated || gm_side(shape) == 9, "only 9x9 puzzles can be rated");
}

static bool plan_plain(gm_call *call, const gm_plan *plan) {
    if (gm_lacks_boxes(plan->shape))
        return gm_reject(call, GM_ERROR_RULES, GM_NEEDS_NO_BOXES, gm_side(plan->shape),
                         gm_side(plan->shape));
    if (gm_side(plan->shape) == 9 && plan->order.max_clues && plan->order.max_clues < 17)
        return OUT_OF_REACH(call, "no 9x9 with fewer than 17 clues is unique; `gridmill mine "
                                  "--goal few-clues` searches for the fewest");
    return check_flaws(call, plan->order.pattern);
}

static bool plan_rules(gm_call *call, gm_plan *plan, bool is_rated, bool takes_random_kinds) {
    const gm_order *order = &plan->order;
    gm_rule_reader reader = {.rules = gm_clear_rules(&plan->store, plan->shape),
                             .takes_random_kinds = takes_random_kinds};
    if (!gm_require(call, !call->options.each_rules, "generating takes no each_rules") ||
        !gm_require(call, !is_rated && !order->pattern,
                    "a pattern and ratings cannot honour rules"))
        return false;
    if (!gm_read_rules(&reader, gm_span_of(call->options.rules)))
        return gm_reject(call, GM_ERROR_RULES, "rules: %s", reader.fault);
    plan->rules = reader.rules;
    plan->random_kinds = reader.random_kinds;
    unsigned side = gm_side(plan->shape);
    bool is_jigsaw = plan->random_kinds & GM_RANDOM_REGIONS;
    if (gm_lacks_boxes(plan->shape) && !is_jigsaw && !gm_has_rule(plan->rules, GM_NO_BOXES))
        return gm_reject(call, GM_ERROR_RULES, GM_NEEDS_NO_BOXES, side, side);
    if (gm_lacks_boxes(plan->shape) && is_jigsaw && side > 9)
        return gm_reject(call, GM_ERROR_RULES,
                         "above 9x9, a jigsaw's regions are made from boxes, and %ux%u has none",
                         side, side);
    if (!(plan->random_kinds & GM_RANDOM_CAGES))
        return true;
    return gm_side(plan->shape) > 9
               ? gm_reject(call, GM_ERROR_RULES, "a killer is at most 9x9")
               : gm_require(
                     call, !order->min_clues && !order->max_clues && !order->symmetry,
                     "a killer has no givens, so it takes no number of clues and no symmetry");
}

static bool make_plan(gm_call *call, const gm_request *request, bool takes_random_kinds,
                      gm_plan *plan) {
    bool is_rated = request->is_rated || request->order.max_rating;
    plan->shape = gm_shape_of_call(call);
    plan->order = request->order;
    plan->count = request->count;
    plan->rules = NULL;
    plan->random_kinds = 0;
    if (request->pattern && request->pattern->side)
        plan->order.pattern = request->pattern->cells;
    return (!request->pattern || check_pattern_size(call, request->pattern)) &&
           check_order(call, &plan->order, is_rated) &&
           (gm_has_rules(&call->options) ? plan_rules(call, plan, is_rated, takes_random_kinds)
                                         : plan_plain(call, plan));
}

static bool refer_to_mining(gm_call *call, const gm_plan *plan) {
    return OUT_OF_REACH(call,
                        "such puzzles are too rare to be drawn; search for them with `gridmill "
                        "mine --goal %s -n %" PRIu64 "%s --seconds 60`",
                        plan->order.min_rating >= GM_RARE_RATING ? "hard" : "few-clues",
                        plan->count < GM_MOST_MINED ? plan->count : GM_MOST_MINED,
                        plan->order.pattern ? " --pattern MASK" : "");
}

bool gm_plan_request(gm_call *call, const gm_request *request, gm_plan *plan) {
    if (!make_plan(call, request, true, plan))
        return false;
    if (plan->rules)
        return gm_require(call,
                          !plan->random_kinds ||
                              plan->shape.box_rows ==
                                  gm_any_shape_of_side(gm_side(plan->shape)).box_rows,
                          "a jigsaw or a killer is a constraint string, which has the usual boxes: "
                          "no taller than wide");
    return request->has_seed || !gm_is_rare(plan->shape, &plan->order) ||
           refer_to_mining(call, plan);
}

static void explain_miss(gm_call *call, const gm_plan *plan, uint64_t id) {
    const gm_order *order = &plan->order;
    const char *advice = !order->pattern     ? "allow more clues, a wider rating or less symmetry"
                         : order->max_rating ? "allow a wider rating, or try another pattern"
                                             : "the pattern may have no unique puzzle";
    if (plan->rules)
        OUT_OF_REACH(call, "no grid obeys these rules%s",
                     order->max_clues ? ", or no attempt left so few clues" : "");
    else if (gm_is_rare(plan->shape, order))
        refer_to_mining(call, plan);
    else
        OUT_OF_REACH(call, "no attempt at puzzle %" PRIu64 " met it; %s%s", id, advice,
                     gm_side(plan->shape) == 9 ? "; `gridmill mine` searches for rare ones" : "");
}

typedef struct generation {
    const gm_options *options;
    const gm_plan *plan;
    const uint64_t *ids;
    gm_generated *made;
    pthread_mutex_t arena_lock;
} generation;

static gm_error make_plain(void *context, size_t first, size_t count) {
    const generation *all = context;
    gm_generated *made = all->made;
    size_t offset = first * gm_cells(all->plan->shape), done;
    gm_error error = gm_generate_puzzles(all->options, &all->plan->order, all->ids + first, count,
                                         made->puzzles + offset, made->solutions + offset,
                                         made->ratings ? made->ratings + first : NULL, &done);
    if (error)
        gm_lower_to(&made->count, first + done);
    return error;
}

static const gm_rules *keep_rules(generation *all, const gm_rules *rules) {
    pthread_mutex_lock(&all->arena_lock);
    const gm_rules *kept = gm_copy_rules(all->made->arena, rules, &(gm_failure){0});
    pthread_mutex_unlock(&all->arena_lock);
    return kept;
}

static gm_error make_variants(void *context, size_t first, size_t count) {
    generation *all = context;
    const gm_plan *plan = all->plan;
    gm_generated *made = all->made;
    gm_rule_store store;
    for (size_t i = first, cells = gm_cells(plan->shape); i < first + count; i++) {
        gm_error error = gm_make_variant_puzzle(
            all->options, &plan->order, plan->rules, plan->random_kinds, all->ids[i],
            made->puzzles + i * cells, made->solutions + i * cells, &store);
        if (error == GM_ERROR_GAVE_UP) {
            memset(made->solutions + i * cells, 0, cells);
            continue;
        }
        if (!error && made->rules) {
            made->rules[i] = plan->random_kinds ? keep_rules(all, &store.rules) : plan->rules;
            error = made->rules[i] ? GM_SUCCESS : GM_ERROR_MEMORY;
        }
        if (error) {
            gm_lower_to(&made->count, i);
            return error;
        }
    }
    return GM_SUCCESS;
}

gm_error gm_generate_planned(gm_call *call, const gm_plan *plan, const uint64_t *ids, size_t count,
                             gm_generated *made) {
    const gm_options *options = &call->options;
    generation all = {options, plan, ids, made, PTHREAD_MUTEX_INITIALIZER};
    made->count = 0;
    if (!gm_check_pointer(call, ids, count, "ids") ||
        !gm_check_pointer(call, made->puzzles, count, "puzzles") ||
        !gm_check_pointer(call, made->solutions, count, "solutions") ||
        !gm_check_stack(call, plan->rules ? gm_variant_stack_bytes(plan->shape)
                                          : plain_stack_bytes(options)))
        return call->error;
    made->count = count;
    size_t grain = plan->rules || plan->order.pattern ? 1 : plain_grain(plan->shape);
    gm_error error =
        gm_in_parallel(options, count, grain, plan->rules ? make_variants : make_plain, &all);
    if (error == GM_ERROR_OUT_OF_REACH)
        explain_miss(call, plan, ids[made->count]);
    return gm_end_call(call, error);
}

static bool begin_generating(gm_call *call, const gm_options *options, const gm_order *order,
                             size_t count, bool takes_random_kinds, gm_plan *plan) {
    gm_request request = {GM_ORDER_INIT, .count = count};
    if (!gm_begin_call(call, options))
        return false;
    if (!plan) /* it is too large for a stack that has not been checked */
        return gm_end_call(call, GM_ERROR_MEMORY), false;
    call->options.max_guesses = GM_UNLIMITED;
    return gm_adopt_struct(call, "gm_order", order, SMALLEST_ORDER, &request.order,
                           sizeof request.order) &&
           make_plan(call, &request, takes_random_kinds, plan);
}

gm_error gm_generate(const gm_options *options, const gm_order *order, const uint64_t *ids,
                     size_t count, uint8_t *puzzles, uint8_t *solutions, size_t *made) {
    gm_call call;
    gm_plan *plan = malloc(sizeof *plan);
    gm_generated room = {0};
    room.puzzles = puzzles;
    room.solutions = solutions;
    if (begin_generating(&call, options, order, count, false, plan))
        gm_generate_planned(&call, plan, ids, count, &room);
    if (made)
        *made = room.count;
    free(plan);
    return call.error;
}

/* Returns how many of the first fit. */
static __attribute__((noinline)) size_t spell_rules(gm_call *call, const gm_generated *made,
                                                    char *texts) {
    char text[GM_MAX_RULES_TEXT];
    for (size_t i = 0; i < made->count; i++) {
        size_t length = gm_spell_rules(made->rules[i], text);
        if (!gm_require(call, length < GM_MADE_RULES_SIZE, "the rules outgrow GM_MADE_RULES_SIZE"))
            return i;
        memcpy(texts + i * GM_MADE_RULES_SIZE, text, length + 1);
    }
    return made->count;
}

gm_error gm_generate_variants(const gm_options *options, const gm_order *order, const uint64_t *ids,
                              size_t count, uint8_t *puzzles, uint8_t *solutions, char *rules,
                              size_t *made) {
    gm_call call;
    gm_plan *plan = malloc(sizeof *plan);
    gm_arena arena = {0};
    gm_generated room = {.arena = &arena};
    room.puzzles = puzzles;
    room.solutions = solutions;
    if (begin_generating(&call, options, order, count, true, plan) &&
        gm_check_pointer(&call, rules, 1, "rules") &&
        gm_require(&call, plan->rules, "the options have no rules")) {
        room.rules = gm_allocate(&arena, count, sizeof(gm_rules *), &(gm_failure){0});
        gm_end_call(&call, room.rules ? gm_generate_planned(&call, plan, ids, count, &room)
                                      : GM_ERROR_MEMORY);
        room.count = room.rules ? spell_rules(&call, &room, rules) : 0;
    }
    if (made)
        *made = room.count;
    gm_arena_free(&arena);
    free(plan);
    return call.error;
}

typedef struct thinning {
    const gm_options *options;
    gm_symmetry symmetry;
    uint8_t *puzzles;
    bool *gave_up;
} thinning;

static gm_error minimize_slice(void *context, size_t first, size_t count) {
    const thinning *all = context;
    return gm_thin_puzzles(all->options, all->symmetry, count,
                           all->puzzles + first * gm_cells(gm_shape_in(all->options)),
                           all->gave_up + first);
}

gm_error gm_check_and_minimize(gm_call *call, gm_batch batch, gm_symmetry symmetry,
                               uint8_t *puzzles, bool *gave_up) {
    const gm_options *options = &call->options;
    if (!check_symmetry(call, symmetry) || !gm_check_grids(call, puzzles, batch.count, "puzzles"))
        return call->error;
    if (batch.rules || gm_has_rules(options))
        return gm_minimize_variants(call, &batch, symmetry, puzzles, gave_up);
    if (!gm_check_stack(call, plain_stack_bytes(options)))
        return call->error;
    return gm_end_call(call, gm_in_parallel(options, batch.count, plain_grain(gm_shape_in(options)),
                                            minimize_slice,
                                            &(thinning){options, symmetry, puzzles, gave_up}));
}

gm_error gm_minimize(const gm_options *options, gm_symmetry symmetry, size_t count,
                     uint8_t *puzzles) {
    gm_call call;
    if (!gm_begin_call(&call, options))
        return call.error;
    bool *gave_up = calloc(count ? count : 1, sizeof *gave_up);
    if (!gave_up)
        return gm_end_call(&call, GM_ERROR_MEMORY);
    gm_check_and_minimize(&call, (gm_batch){.count = count}, symmetry, puzzles, gave_up);
    for (size_t i = 0; i < count && !call.error; i++)
        if (gave_up[i])
            gm_reject(&call, GM_ERROR_GAVE_UP, "puzzles[%zu]: the guesses ran out", i);
    free(gave_up);
    return call.error;
}
