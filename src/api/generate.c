#include "api/generate.h"

#include <pthread.h>
#include <stdlib.h>

#include "api/variants.h"
#include "generate/generate.h"
#include "generate/variants/variants.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "solver/solve.h"
#include "solver/variant/variant.h"
#include "threads/parallel.h"

/* The first release's struct ended here. */
#define SMALLEST_ORDER (offsetof(gm_order, reserved) + sizeof(uint32_t))

enum { OWN_STACK_BYTES = 64 << 10 };

static size_t plain_stack_bytes(const gm_options *options) {
    return gm_solving_stack_bytes(&(gm_batch){.options = options, .count = SIZE_MAX}) +
           OWN_STACK_BYTES;
}

static size_t plain_grain(gm_shape shape) {
    return gm_side(shape) > 9 ? 1 : 1024;
}

typedef struct generation {
    const gm_options *options;
    const gm_recipe *recipe;
    const uint64_t *ids;
    gm_generated *made;
    pthread_mutex_t lock; /* of the arena, the count and what follows */
    gm_miss miss;         /* of the first puzzle that was not made */
} generation;

static gm_error stop_at(generation *all, size_t index, gm_miss miss, gm_error error) {
    pthread_mutex_lock(&all->lock);
    if (index < all->made->count) {
        all->made->count = index;
        all->miss = miss;
    }
    pthread_mutex_unlock(&all->lock);
    return error;
}

static gm_error make_plain(void *context, size_t first, size_t count) {
    generation *all = context;
    gm_generated *made = all->made;
    size_t offset = first * gm_cells(all->recipe->shape), done;
    gm_miss miss = {0};
    gm_error error = gm_generate_puzzles(
        all->options, all->recipe, all->ids + first, count, made->puzzles + offset,
        made->solutions + offset, made->ratings ? made->ratings + first : NULL, &done, &miss);
    return error ? stop_at(all, first + done, miss, error) : GM_SUCCESS;
}

static const gm_rules *keep_rules(generation *all, const gm_rules *rules) {
    pthread_mutex_lock(&all->lock);
    const gm_rules *kept = gm_copy_rules(all->made->arena, rules, &(gm_failure){0});
    pthread_mutex_unlock(&all->lock);
    return kept;
}

static gm_error make_variants(void *context, size_t first, size_t count) {
    generation *all = context;
    const gm_recipe *recipe = all->recipe;
    gm_generated *made = all->made;
    gm_rule_store store;
    for (size_t i = first, cells = gm_cells(recipe->shape); i < first + count; i++) {
        gm_miss miss = {0};
        gm_error error =
            gm_make_variant_puzzle(all->options, recipe, all->ids[i], made->puzzles + i * cells,
                                   made->solutions + i * cells, &store, &miss);
        if (error == GM_ERROR_GAVE_UP) {
            memset(made->solutions + i * cells, 0, cells);
            continue;
        }
        if (!error && made->rules && recipe->rules) {
            made->rules[i] = recipe->random_kinds ? keep_rules(all, &store.rules) : recipe->rules;
            error = made->rules[i] ? GM_SUCCESS : GM_ERROR_MEMORY;
        }
        if (error)
            return stop_at(all, i, miss, error);
    }
    return GM_SUCCESS;
}

gm_error gm_generate_planned(gm_call *call, const gm_plan *plan, const uint64_t *ids, size_t count,
                             gm_generated *made) {
    const gm_options *options = &call->options;
    const gm_recipe *recipe = &plan->recipe;
    generation all = {options, recipe, ids, made, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool is_variant = recipe->rules || (recipe->is_graded && !recipe->order.pattern);
    made->count = 0;
    if (!gm_check_pointer(call, ids, count, "ids") ||
        !gm_check_pointer(call, made->puzzles, count, "puzzles") ||
        !gm_check_pointer(call, made->solutions, count, "solutions") ||
        !gm_check_stack(call, is_variant ? gm_variant_stack_bytes(recipe->shape)
                                         : plain_stack_bytes(options)))
        return call->error;
    made->count = count;
    size_t grain = is_variant || recipe->order.pattern ? 1 : plain_grain(recipe->shape);
    gm_error error =
        gm_in_parallel(options, count, grain, is_variant ? make_variants : make_plain, &all);
    if (error == GM_ERROR_OUT_OF_REACH)
        gm_explain_miss(call, plan, ids[made->count], all.miss);
    return gm_end_call(call, error);
}

/* Puzzles with rules of their own go one at a time, so that one store does for all. */
static bool exclude_ordered(gm_call *call, gm_plan *plan, gm_rule_store *store) {
    const gm_order *order = &plan->recipe.order;
    gm_board board = {.shape = plan->recipe.shape};
    size_t step = order->against_rules || gm_lacks_boxes(board.shape) ? 1 : order->against_count;
    if (!gm_check_grids(call, order->against, order->against_count, "against"))
        return false;
    for (size_t first = 0; first < order->against_count && !call->error; first += step) {
        char fault[GM_REASON_SIZE];
        const char *text = order->against_rules ? order->against_rules[first] : NULL, *why = NULL;
        const gm_rules *rules = gm_parse_rules(store, board.shape, text, fault);
        if (!rules)
            return gm_reject(call, GM_ERROR_RULES, "against_rules[%zu]: %s", first, fault);
        if (gm_lacks_boxes(board.shape))
            gm_add_rule(&store->rules, (gm_rule){.kind = GM_NO_BOXES});
        gm_puzzles known = {&board, step, (uint8_t *)order->against + first * gm_cells(board.shape),
                            .rules = rules->count ? &rules : NULL, .has_own_rules = text && *text};
        size_t excluded = gm_exclude_solutions(call, plan, &known, &why);
        if (excluded < step)
            gm_reject(call, GM_ERROR_ARGUMENT, "against[%zu]: %s", first + excluded, why);
    }
    return !call->error;
}

/* Too large for a stack that has not been checked. */
typedef struct workspace {
    gm_plan plan;
    gm_rule_store against;
} workspace;

/* Call end_generating afterwards, whether or not this succeeds. */
static bool begin_generating(gm_call *call, const gm_options *options, const gm_order *order,
                             size_t count, bool takes_random_kinds, workspace **room) {
    gm_request request = {GM_ORDER_INIT, .count = count};
    if (!gm_begin_call(call, options))
        return false;
    if (!(*room = calloc(1, sizeof **room)))
        return gm_end_call(call, GM_ERROR_MEMORY), false;
    call->options.max_guesses = GM_UNLIMITED;
    return gm_adopt_struct(call, "gm_order", order, SMALLEST_ORDER, &request.order,
                           sizeof request.order) &&
           gm_make_plan(call, &request, takes_random_kinds, &(*room)->plan) &&
           exclude_ordered(call, &(*room)->plan, &(*room)->against);
}

static void end_generating(workspace *room) {
    if (room)
        gm_free_plan(&room->plan);
    free(room);
}

gm_error gm_generate(const gm_options *options, const gm_order *order, const uint64_t *ids,
                     size_t count, uint8_t *puzzles, uint8_t *solutions, size_t *made) {
    gm_call call;
    workspace *own = NULL;
    gm_generated room = {0};
    room.puzzles = puzzles;
    room.solutions = solutions;
    if (begin_generating(&call, options, order, count, false, &own))
        gm_generate_planned(&call, &own->plan, ids, count, &room);
    if (made)
        *made = room.count;
    end_generating(own);
    return call.error;
}

/* Returns how many of the first fit. */
static __attribute__((noinline)) size_t spell_rules(gm_call *call, const gm_generated *made,
                                                    size_t size, char *texts) {
    char text[GM_MAX_RULES_TEXT];
    for (size_t i = 0; i < made->count; i++) {
        size_t length = gm_spell_rules(made->rules[i], text);
        if (length >= size) {
            gm_reject(call, GM_ERROR_ARGUMENT,
                      "the rules outgrow %zu bytes; raise the order's rules_size", size);
            return i;
        }
        memcpy(texts + i * size, text, length + 1);
    }
    return made->count;
}

gm_error gm_generate_variants(const gm_options *options, const gm_order *order, const uint64_t *ids,
                              size_t count, uint8_t *puzzles, uint8_t *solutions, char *rules,
                              size_t *made) {
    gm_call call;
    workspace *own = NULL;
    gm_arena arena = {0};
    gm_generated room = {.arena = &arena};
    room.puzzles = puzzles;
    room.solutions = solutions;
    if (begin_generating(&call, options, order, count, true, &own) &&
        gm_check_pointer(&call, rules, 1, "rules") &&
        gm_require(&call, own->plan.recipe.rules, "the options have no rules")) {
        const gm_plan *plan = &own->plan;
        room.rules = gm_allocate(&arena, count, sizeof(gm_rules *), &(gm_failure){0});
        gm_end_call(&call, room.rules ? gm_generate_planned(&call, plan, ids, count, &room)
                                      : GM_ERROR_MEMORY);
        size_t size =
            plan->recipe.order.rules_size ? plan->recipe.order.rules_size : GM_MADE_RULES_SIZE;
        room.count = room.rules ? spell_rules(&call, &room, size, rules) : 0;
    }
    if (made)
        *made = room.count;
    gm_arena_free(&arena);
    end_generating(own);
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
    if (!gm_check_symmetry(call, symmetry) ||
        !gm_check_grids(call, puzzles, batch.count, "puzzles"))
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
