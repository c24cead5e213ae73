#include "api/plan.h"

#include <inttypes.h>

#include "generate/generate.h"
#include "generate/pattern.h"
#include "generate/thin.h"
#include "generate/uniform.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "rating/strength/grader.h"

#define OUT_OF_REACH(call, ...)                                                                    \
    gm_reject(call, GM_ERROR_OUT_OF_REACH, "the target is out of reach: " __VA_ARGS__)

/* Without boxes to start from, a jigsaw takes many grids: a second's worth on this side. */
enum { LARGEST_JIGSAW_FROM_ROWS = 13 };

bool gm_check_symmetry(gm_call *call, unsigned symmetry) {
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

static bool check_order(gm_call *call, const gm_order *order) {
    gm_shape shape = gm_shape_of_call(call);
    if (order->max_clues > gm_cells(shape) || order->min_clues > gm_cells(shape))
        return gm_reject(call, GM_ERROR_ARGUMENT, "too many clues: this board has only %u cells",
                         gm_cells(shape));
    return gm_check_symmetry(call, order->symmetry) &&
           gm_require(call, !order->max_clues || order->min_clues <= order->max_clues,
                      "the range of clues ends before it starts") &&
           gm_require(call, order->min_rating <= order->max_rating,
                      "the range of ratings ends before it starts") &&
           gm_require(
               call, !order->pattern || !(order->symmetry || order->min_clues || order->max_clues),
               "a pattern fixes the clues, so it takes no number of clues and no symmetry") &&
           gm_require(call, !order->max_rating || !order->grade,
                      "give a rating or a grade, not both") &&
           gm_require(call, !order->max_rating || gm_side(shape) == 9,
                      "only 9x9 puzzles can be rated, though any can have a grade");
}

static bool plan_plain(gm_call *call, const gm_recipe *recipe) {
    if (gm_lacks_boxes(recipe->shape))
        return gm_reject(call, GM_ERROR_RULES, GM_NEEDS_NO_BOXES, gm_side(recipe->shape),
                         gm_side(recipe->shape));
    if (gm_side(recipe->shape) == 9 && recipe->order.max_clues && recipe->order.max_clues < 17)
        return OUT_OF_REACH(call, "no 9x9 with fewer than 17 clues is unique; `gridmill mine "
                                  "--goal few-clues` searches for the fewest");
    return check_flaws(call, recipe->order.pattern);
}

static bool plan_rules(gm_call *call, gm_recipe *recipe, gm_rule_store *store,
                       bool takes_random_kinds) {
    const gm_order *order = &recipe->order;
    gm_rule_reader reader = {.rules = gm_clear_rules(store, recipe->shape),
                             .takes_random_kinds = takes_random_kinds};
    if (!gm_require(call, !call->options.each_rules, "generating takes no each_rules"))
        return false;
    if (!gm_read_rules(&reader, gm_span_of(call->options.rules)))
        return gm_reject(call, GM_ERROR_RULES, "rules: %s", reader.fault);
    if (!gm_require(call, !order->max_rating && !order->pattern,
                    "a pattern and ratings cannot honour rules, though a grade can"))
        return false;
    recipe->rules = reader.rules;
    recipe->random_kinds = reader.random_kinds;
    unsigned side = gm_side(recipe->shape);
    bool is_jigsaw = recipe->random_kinds & GM_RANDOM_REGIONS;
    if (gm_lacks_boxes(recipe->shape) && !is_jigsaw && !gm_has_rule(recipe->rules, GM_NO_BOXES))
        return gm_reject(call, GM_ERROR_RULES, GM_NEEDS_NO_BOXES, side, side);
    if (gm_lacks_boxes(recipe->shape) && is_jigsaw && side > LARGEST_JIGSAW_FROM_ROWS)
        return gm_reject(call, GM_ERROR_RULES,
                         "above 13x13, a jigsaw's regions are made from boxes, and %ux%u has none",
                         side, side);
    if (side > 9 && recipe->random_kinds & ~(unsigned)GM_RANDOM_REGIONS)
        return gm_reject(call, GM_ERROR_RULES,
                         "a killer, thermo, arrow or kropki puzzle is at most 9x9");
    if (recipe->random_kinds & GM_RANDOM_DOTS && gm_has_rule(recipe->rules, GM_STRICT_KROPKI))
        return gm_reject(call, GM_ERROR_RULES, "StrictKropki forbids the dots that kropki draws");
    return gm_require(call,
                      !(recipe->random_kinds & GM_RANDOM_CAGES) ||
                          !(order->min_clues || order->max_clues || order->symmetry),
                      "a killer has no givens, so it takes no number of clues and no symmetry");
}

static bool check_uniform(gm_call *call, const gm_recipe *recipe) {
    return gm_check_size(call, gm_can_fill_uniformly(recipe->shape),
                         "uniform grids are for 4x4, 6x6 and 9x9") &&
           gm_require(call, !recipe->order.pattern,
                      "a pattern chooses its own grids, so they cannot be uniform") &&
           gm_require(call,
                      !recipe->rules ||
                          !(recipe->rules->count || recipe->random_kinds & GM_RANDOM_REGIONS),
                      "uniform grids are those of plain Sudoku, so the only rules that go with "
                      "them are killer, thermo, arrow and kropki");
}

/* A plain 9x9 has the grade of its rating, and any other puzzle that of its strength. */
static bool plan_grade(gm_call *call, gm_recipe *recipe) {
    gm_order *order = &recipe->order;
    gm_strength grade = GM_EASY_GRADE;
    while (gm_grade_at(grade) && strcmp(gm_grade_at(grade), order->grade) != 0)
        grade++;
    if (!gm_grade_at(grade))
        return gm_reject(call, GM_ERROR_ARGUMENT,
                         "the grade '%.30s' is none of easy, medium, hard, diabolical and extreme",
                         order->grade);
    if (gm_has_rating(recipe->shape, recipe->rules)) {
        order->min_rating = gm_grades[grade].least;
        order->max_rating = gm_grades[grade].most;
        return true;
    }
    recipe->is_graded = true;
    recipe->strength = grade;
    return grade < GM_EXTREME_GRADE || gm_side(recipe->shape) <= GM_LARGEST_MINIMAL ||
           OUT_OF_REACH(call, "above 16x16 a puzzle is proven unique by deduction alone, so the "
                              "grade can be easy, medium, hard or diabolical");
}

bool gm_make_plan(gm_call *call, const gm_request *request, bool takes_random_kinds,
                  gm_plan *plan) {
    gm_recipe *recipe = &plan->recipe;
    *recipe = (gm_recipe){gm_shape_of_call(call), .order = request->order};
    plan->count = request->count;
    plan->excluded = (gm_key_set){0};
    plan->excluded_count = plan->excluded_digest = 0;
    if (request->pattern && request->pattern->side)
        recipe->order.pattern = request->pattern->cells;
    return (!request->pattern || check_pattern_size(call, request->pattern)) &&
           check_order(call, &recipe->order) &&
           (!gm_has_rules(&call->options) ||
            plan_rules(call, recipe, &plan->store, takes_random_kinds)) &&
           (recipe->rules || plan_plain(call, recipe)) &&
           (!recipe->order.grade || plan_grade(call, recipe)) &&
           (!recipe->order.is_uniform || check_uniform(call, recipe));
}

static bool refer_to_mining(gm_call *call, const gm_plan *plan) {
    return OUT_OF_REACH(call,
                        "such puzzles are too rare to be drawn; search for them with `gridmill "
                        "mine --goal %s -n %" PRIu64 "%s --seconds 60`",
                        plan->recipe.order.min_rating >= GM_RARE_RATING ? "hard" : "few-clues",
                        plan->count < GM_MOST_MINED ? plan->count : GM_MOST_MINED,
                        plan->recipe.order.pattern ? " --pattern MASK" : "");
}

bool gm_plan_request(gm_call *call, const gm_request *request, gm_plan *plan) {
    if (!gm_make_plan(call, request, true, plan))
        return false;
    if (plan->recipe.rules)
        return gm_require(call,
                          !plan->recipe.random_kinds || gm_has_usual_boxes(plan->recipe.shape),
                          "a puzzle with rules of its own is a constraint string, which has the "
                          "usual boxes: no taller than wide");
    return request->has_seed || !gm_is_rare(plan->recipe.shape, &plan->recipe.order) ||
           refer_to_mining(call, plan);
}

/* Where nothing limits the clues, enough of them make any puzzle easy. */
static void explain_grade(gm_call *call, const gm_recipe *recipe, uint64_t id, unsigned met) {
    char names[64] = "", *to = names;
    met |= recipe->order.pattern || recipe->order.max_clues ? 0 : 1U << GM_EASY_GRADE;
    FOR_EACH_BIT (grade, met)
        to = stpcpy(stpcpy(to, to == names        ? ""
                               : met >> grade > 1 ? ", "
                                                  : " and "),
                    gm_grades[grade].name);
    OUT_OF_REACH(call,
                 "no attempt at puzzle %" PRIu64
                 " was %s; on %ux%u with these options%s, only %s %s within reach",
                 id, gm_grades[recipe->strength].name, gm_side(recipe->shape),
                 gm_side(recipe->shape), recipe->order.is_uniform ? " and its uniform grid" : "",
                 names, gm_is_single(met) ? "is" : "are");
}

static const char *advice_for(const gm_recipe *recipe) {
    const gm_order *order = &recipe->order;
    if (order->pattern)
        return recipe->excludes    ? "the pattern may have no unique puzzle that is not excluded"
               : order->max_rating ? "allow a wider rating, or try another pattern"
                                   : "the pattern may have no unique puzzle";
    if (order->is_uniform && !recipe->random_kinds)
        return "a uniform grid is never passed over, so allow more clues, a wider rating or less "
               "symmetry";
    if (!recipe->rules && !recipe->is_graded)
        return order->min_rating && order->min_clues
                   ? "allow a wider range of clues or of ratings, or less symmetry"
                   : "allow more clues, a wider rating or less symmetry";
    if (recipe->random_kinds & GM_RANDOM_MARKS || (recipe->random_kinds && recipe->is_graded))
        return order->max_clues
                   ? "none was unique with so many clues and needed each kind of rule; allow other "
                     "numbers of clues"
                   : "none needed each kind of rule; take fewer kinds, or a larger board";
    return order->max_clues ? "no attempt left so few clues" : "no cages could be drawn";
}

void gm_explain_miss(gm_call *call, const gm_plan *plan, uint64_t id, gm_miss miss) {
    const gm_recipe *recipe = &plan->recipe;
    bool is_rated = gm_has_rating(recipe->shape, recipe->rules);
    unsigned other_strengths = miss.strengths & ~(1U << recipe->strength);
    if (miss.has_no_grid)
        OUT_OF_REACH(call, "no grid obeys these rules");
    else if (miss.is_all_excluded)
        OUT_OF_REACH(call,
                     "the puzzles to avoid leave no class of solutions: all %u grids that were "
                     "drawn are among their %" PRIu64,
                     gm_most_excluded(recipe->shape), plan->excluded_count);
    else if (other_strengths)
        explain_grade(call, recipe, id, other_strengths);
    else if (is_rated && gm_is_rare(recipe->shape, &recipe->order))
        refer_to_mining(call, plan);
    else
        OUT_OF_REACH(call, "no attempt at puzzle %" PRIu64 " met it; %s%s", id, advice_for(recipe),
                     is_rated ? "; `gridmill mine` searches for rare ones" : "");
}
