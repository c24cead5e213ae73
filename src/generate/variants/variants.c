/* An attempt draws a solution and the rules that go with it, and then takes information away for as
 * long as the puzzle stays sound: unique, and within the strength of any grade. */
#include "generate/variants/variants.h"

#include "generate/variants/draft.h"

/* A second or two, in the units of gm_variant_solver, which take longer on the largest boards.
 * Raising it changes no puzzle. */
static uint64_t patience_for(const gm_recipe *recipe) {
    uint64_t cells = gm_cells(recipe->shape);
    return UINT64_C(50000000) * 144 / (cells > 144 ? cells : 144);
}

/* So many times that goes to one puzzle, once another has shown that the order can be met. */
enum { LONGER_PATIENCE = 20 };

/* Filling a grid under rules can cost far more than the rest of an attempt. */
enum { ATTEMPTS_A_GRID = 8 };

/* Regions and cages alone were released with other draws and limits than all that came later. */
static bool is_steered(const gm_recipe *recipe) {
    return recipe->is_graded || recipe->random_kinds & GM_RANDOM_MARKS;
}

static bool has_plain_grids(const gm_recipe *recipe) {
    return recipe->order.is_uniform ||
           (is_steered(recipe) && !(recipe->rules && recipe->rules->count) &&
            !(recipe->random_kinds & GM_RANDOM_REGIONS));
}

static bool draw_solution(gm_draft *it) {
    const gm_recipe *recipe = it->recipe;
    if (has_plain_grids(recipe)) {
        gm_units units;
        gm_make_units(&units, recipe->shape);
        return gm_choose_grid(recipe, &units, &it->random, it->solution, it->miss);
    }
    for (unsigned drawn = 0; drawn < gm_most_excluded(recipe->shape); drawn++) {
        it->drawn = 0;
        gm_state_rules(it, 0);
        if (!gm_fill_variant(&it->solver, &it->random, it->solution)) {
            it->miss->has_no_grid = true;
            return false;
        }
        if (recipe->random_kinds & GM_RANDOM_REGIONS) {
            gm_draw_regions(it);
            gm_state_rules(it, 0);
        }
        if (!gm_excludes(recipe, &it->store->rules, it->solution))
            return true;
    }
    it->miss->is_all_excluded = true;
    return false;
}

static bool thin_givens(gm_draft *it) {
    const gm_order *order = &it->recipe->order;
    unsigned cells = it->side * it->side, most = order->max_clues ? order->max_clues : cells;
    uint32_t drawn = gm_random_below(&it->random, most - order->min_clues + 1);
    gm_thinning task = {.puzzle = memcpy(it->puzzle, it->solution, cells),
                        .random = it->random,
                        .target = order->min_clues + (order->max_clues ? drawn : 0),
                        .fewest = order->min_clues};
    gm_state_rules(it, 0);
    gm_thin_variant(&it->solver, (gm_symmetry)order->symmetry, &task);
    it->random = task.random;
    return task.clues <= most;
}

/* A lone cell is as good as a given, which only the two lowest grades cannot do without. */
static bool draw_cages(gm_draft *it) {
    memset(it->puzzle, 0, it->side * it->side);
    return !gm_draw_cages(it) || it->solver.strength <= GM_MEDIUM_GRADE;
}

/* Beside the random kinds that a puzzle does not need. */
enum { TOO_EASY = 1 << 16 };

static unsigned find_faults(gm_draft *it) {
    unsigned faults = gm_needless_kinds(it);
    if (!it->recipe->is_graded)
        return faults;
    gm_state_rules(it, 0);
    gm_strength needed = gm_grade_variant(&it->solver, it->puzzle);
    it->miss->strengths |= faults ? 0 : 1U << needed;
    return faults | (needed < it->recipe->strength ? TOO_EASY : 0);
}

/* The last mark of a kind stays. */
static bool erase_mark(gm_draft *it, gm_mark *mark) {
    unsigned kind = mark->random_kind, others = 0;
    mark->random_kind = 0;
    for (size_t i = 0; i < it->mark_count; i++)
        others |= it->marks[i].random_kind;
    if (others & kind && gm_is_still_sound(it))
        return true;
    mark->random_kind = kind;
    return false;
}

/* A kind becomes needed as the others say less, and the puzzle harder as any does. Cages join
 * before marks go, since that leaves the board no emptier. Returns whether no fault is left. */
static bool mend_faults(gm_draft *it) {
    uint16_t order[81];
    unsigned faults = find_faults(it);
    unsigned caged = it->drawn & GM_RANDOM_CAGES ? it->side * it->side : 0;
    gm_shuffle(&it->random, order, caged);
    for (unsigned i = 0; i < caged && faults; i++)
        if (gm_enlarge_cage(it, order[i]))
            faults = find_faults(it);
    gm_shuffle(&it->random, order, (unsigned)it->mark_count);
    for (size_t i = 0; i < it->mark_count; i++)
        if (faults & ~it->marks[order[i]].random_kind && erase_mark(it, &it->marks[order[i]]))
            faults = find_faults(it);
    return !faults;
}

static bool make_puzzle(gm_draft *it) {
    unsigned kinds = it->recipe->random_kinds;
    return (!(kinds & GM_RANDOM_MARKS) || gm_place_marks(it)) &&
           (kinds & GM_RANDOM_CAGES ? draw_cages(it) : thin_givens(it)) &&
           (!is_steered(it->recipe) || mend_faults(it));
}

/* Seconds of work. Raising these changes no puzzle. */
static uint64_t fewest_attempts(const gm_recipe *recipe) {
    return gm_side(recipe->shape) > 9 || is_steered(recipe) ? 10 : 5000;
}

/* All attempts have one uniform grid, or grids that meet the order easily would gain. */
static bool keeps_solution(const gm_recipe *recipe, uint64_t number) {
    if (recipe->order.is_uniform)
        return number;
    return is_steered(recipe) && !has_plain_grids(recipe) && number % ATTEMPTS_A_GRID;
}

static gm_error attempt(gm_draft *it, gm_random stream, uint64_t patience) {
    const gm_recipe *recipe = it->recipe;
    it->solver.work = 0;
    it->solver.strength = recipe->is_graded ? recipe->strength : GM_EXTREME_GRADE;
    for (uint64_t number = 0; number < fewest_attempts(recipe) || it->solver.work < patience;
         number++) {
        it->mark_count = 0;
        it->drawn &= GM_RANDOM_REGIONS;
        it->random = gm_stream_for(stream.state, number);
        if (!keeps_solution(recipe, number) && !draw_solution(it))
            break;
        bool is_made = make_puzzle(it);
        if (it->solver.error)
            break;
        if (is_made) {
            gm_state_rules(it, 0);
            return GM_SUCCESS;
        }
        gm_tell_progress(it->options, GM_ATTEMPTS, 1);
    }
    return it->solver.error ? it->solver.error : GM_ERROR_OUT_OF_REACH;
}

/* One seed gives each grade and each choice of marks other solutions, so that their puzzles can go
 * into one data set. */
static gm_random stream_of(const gm_recipe *recipe, uint64_t seed, uint64_t id) {
    uint64_t level = recipe->is_graded ? recipe->strength + 1U : 0;
    return gm_stream_for(
        seed ^ gm_mix(level << 32 | (is_steered(recipe) ? recipe->random_kinds : 0)), id);
}

/* After a puzzle's first attempts have failed. An order that is seldom met must not fail at one
 * unlucky id among many, so a puzzle that is the same for all decides whether to go on. */
static gm_error persist(gm_draft *it, gm_random stream) {
    const gm_recipe *recipe = it->recipe;
    gm_error error = attempt(it, stream_of(recipe, 0, 0), patience_for(recipe));
    if (!error)
        return attempt(it, stream, LONGER_PATIENCE * patience_for(recipe));
    if (error != GM_ERROR_OUT_OF_REACH || !recipe->is_graded ||
        recipe->strength == GM_EXTREME_GRADE || it->side > 9)
        return error;
    /* The refusal is to name the harder grades that can be had, too. */
    gm_recipe hardest = *recipe;
    hardest.strength = GM_EXTREME_GRADE;
    hardest.excludes = NULL;
    it->recipe = &hardest;
    attempt(it, stream, patience_for(recipe));
    it->recipe = recipe;
    return it->solver.error == GM_ERROR_CANCELLED ? GM_ERROR_CANCELLED : error;
}

gm_error gm_make_variant_puzzle(const gm_options *options, const gm_recipe *recipe, uint64_t id,
                                uint8_t *puzzle, uint8_t *solution, gm_rule_store *store,
                                gm_miss *miss) {
    gm_variant *variant = GM_ROOM_FOR_VARIANT(recipe->shape);
    gm_grader grader = {.options = options};
    gm_draft it = {gm_variant_solver_for(options, variant), options, recipe, store, miss,
                   .side = gm_side(recipe->shape)};
    it.puzzle = puzzle;
    it.solution = solution;
    it.solver.grader = &grader;
    gm_random stream = stream_of(recipe, options->seed, id);
    gm_error error = attempt(&it, stream, is_steered(recipe) ? patience_for(recipe) : 0);
    if (error == GM_ERROR_OUT_OF_REACH && is_steered(recipe) && !miss->has_no_grid &&
        !miss->is_all_excluded)
        error = persist(&it, stream);
    gm_free_grader(&grader);
    return error;
}
