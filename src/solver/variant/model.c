#include "solver/variant/model.h"

#include "base/octet.h"
#include "grid/units.h"

static gm_cell_set set_of(const gm_condition *condition) {
    gm_cell_set cells = 0;
    for (size_t i = 0; i < condition->count; i++)
        cells |= gm_only(condition->cells[i]);
    return cells;
}

static void make_impossible(gm_model *model) {
    model->allowed[0] = 0;
}

gm_constraint *gm_add_constraint(gm_model *model, unsigned tier, gm_propagator propagator,
                                 gm_cell_set cells) {
    struct gm_tier *to = &model->tier[tier];
    unsigned count = gm_count_cells(cells);
    if (to->count == GM_MOST_CONSTRAINTS || model->term_count + count > GM_MOST_TERMS)
        return NULL;
    to->item[to->count] = (gm_constraint){.cells = cells,
                                          .propagator = propagator,
                                          .first_term = (uint16_t)model->term_count,
                                          .count = (uint16_t)count};
    uint64_t *at_cell = to->at_cell[to->count / 64];
    if (to->count % 64 == 0)
        memset(at_cell, 0, sizeof *to->at_cell);
    FOR_EACH_CELL (cell, cells) {
        model->terms[model->term_count++] = (gm_term){1, (uint8_t)cell, 1};
        at_cell[cell] |= (uint64_t)1 << to->count % 64;
    }
    return &to->item[to->count++];
}

static void list_sets(gm_model *model) {
    uint16_t next[10][GM_LARGEST_SUM + 2] = {{0}};
    uint8_t size_of[GM_DIGIT_SETS];
    model->has_sets = true;
    model->sets_end = GM_DIGIT_SETS;
    model->sum_of[0] = size_of[0] = 0;
    for (unsigned digit = 0; digit < 9; digit++) {
        for (unsigned set = 0; set < 1U << digit; set++) {
            model->sum_of[set | 1U << digit] = (uint8_t)(model->sum_of[set] + digit + 1);
            size_of[set | 1U << digit] = size_of[set] + 1;
        }
    }
    for (unsigned set = 0; set < 1U << model->side; set++)
        next[size_of[set]][model->sum_of[set]]++;
    uint16_t listed = 0;
    for (size_t size = 0; size < 10; size++) {
        for (size_t sum = 0; sum < GM_LARGEST_SUM + 2; sum++) {
            model->sets_from[size][sum] = listed;
            listed += next[size][sum];
            next[size][sum] = model->sets_from[size][sum];
        }
    }
    memset(model->sets, 0, sizeof model->sets);
    for (unsigned set = 0; set < 1U << model->side; set++)
        model->sets[next[size_of[set]][model->sum_of[set]]++] = (uint16_t)set;
}

static void add_distinct(gm_model *model, const gm_condition *condition) {
    gm_cell_set cells = set_of(condition);
    for (size_t i = 0; i < condition->count; i++)
        model->peers[condition->cells[i]] |= cells ^ gm_only(condition->cells[i]);
    if (condition->count > model->side)
        make_impossible(model);
    if (condition->count != model->side || model->house_count == GM_MOST_HOUSES)
        return;
    for (size_t i = 0; i < condition->count; i++)
        model->lies_in[condition->cells[i]][model->house_count] = UINT16_MAX;
    model->houses[model->house_count++] = cells;
}

/* The table gives, for the candidates at an arc's start, all that the relation allows at its end.
 */
static void make_table(uint16_t *supports, const gm_relation *relation, bool is_backward) {
    supports[0] = 0;
    for (int digit = 1; digit <= 9; digit++) {
        unsigned own = 0, bit = 1U << (digit - 1);
        for (int other = 1; other <= 9; other++)
            own |= (unsigned)(is_backward ? gm_relates(relation, other, digit)
                                          : gm_relates(relation, digit, other))
                   << (other - 1);
        for (unsigned set = 0; set < bit; set++)
            supports[set | bit] = (uint16_t)(supports[set] | own);
    }
}

static void add_pair(gm_model *model, const gm_condition *pair) {
    size_t known = model->relations.count,
           index = gm_list_relation(&model->relations, pair->relation);
    bool may_be_equal = false;
    for (int digit = 1; digit <= 9; digit++)
        may_be_equal |= gm_relates(pair->relation, digit, digit);
    for (size_t end = 0; end < 2; end++) {
        unsigned from = pair->cells[end], to = pair->cells[1 - end];
        if (index == known)
            make_table(model->supports[2 * index + end], pair->relation, end);
        model->arcs[++model->arc_count] =
            (gm_arc){model->first_arc[from], (uint8_t)to, (uint8_t)(2 * index + end)};
        model->first_arc[from] = (uint16_t)model->arc_count;
        model->peers[from] |= may_be_equal ? 0 : gm_only(to);
    }
}

/* It follows from the pairs, so it is left out if its sets might have no room. */
static void add_related_group(gm_model *model, const gm_condition *group) {
    const uint16_t *from = model->sets_from[group->count];
    uint16_t first = model->sets_end;
    if (first + from[GM_LARGEST_SUM + 1] - from[0] > GM_DIGIT_SETS + GM_MOST_GROUP_SETS)
        return;
    for (size_t i = from[0]; i < from[GM_LARGEST_SUM + 1]; i++)
        if (gm_are_all_related(group->relation, model->sets[i]))
            model->sets[model->sets_end++] = model->sets[i];
    gm_constraint *it = gm_add_constraint(model, GM_STATED, GM_FAMILY, set_of(group));
    it->first_set = first;
    it->set_count = model->sets_end - first;
}

/* Groups the terms, greedily. */
static void form_cliques(gm_model *model, const gm_constraint *equation,
                         const int32_t weights[81]) {
    gm_term *next = model->terms + equation->first_term;
    for (gm_cell_set left = equation->cells; left;) {
        gm_term *first = next;
        int32_t weight = weights[gm_first_cell(left)];
        for (gm_cell_set fitting = left; fitting; fitting &= fitting - 1) {
            unsigned cell = gm_first_cell(fitting);
            if (weights[cell] != weight || next - first == model->side)
                continue;
            *next++ = (gm_term){weight, (uint8_t)cell, 0};
            left ^= gm_only(cell);
            fitting &= model->peers[cell] | gm_only(cell);
        }
        first->clique_size = (uint8_t)(next - first);
    }
}

void gm_add_equation(gm_model *model, unsigned tier, gm_cell_set cells, const int32_t weights[81],
                     int32_t total) {
    gm_constraint *it = cells ? gm_add_constraint(model, tier, GM_EQUATION, cells) : NULL;
    if (!cells && total)
        make_impossible(model);
    if (!it)
        return;
    form_cliques(model, it, weights);
    const gm_term *first = &model->terms[it->first_term];
    it->total = total;
    if (first->clique_size != it->count || (first->weight != 1 && first->weight != -1))
        return;
    it->propagator = GM_FAMILY;
    it->total *= first->weight;
    for (size_t i = 0; i < it->count; i++)
        model->terms[it->first_term + i].weight = 1;
    if (it->total > 0 && it->total <= GM_LARGEST_SUM) {
        it->first_set = model->sets_from[it->count][it->total];
        it->set_count = model->sets_from[it->count][it->total + 1] - it->first_set;
    }
}

static void add_total(gm_model *model, const gm_condition *condition) {
    int32_t weights[81];
    gm_cell_set cells = 0;
    for (size_t i = 0; i < condition->count; i++)
        weights[condition->cells[i]] = 0;
    for (size_t i = 0; i < condition->count; i++)
        weights[condition->cells[i]] += condition->weights ? condition->weights[i] : 1;
    for (size_t i = 0; i < condition->count; i++)
        cells |= weights[condition->cells[i]] ? gm_only(condition->cells[i]) : 0;
    gm_add_equation(model, GM_STATED, cells, weights, condition->number);
}

static void add_if_simple(void *context, const gm_condition *condition) {
    gm_model *model = context;
    if (condition->demand == GM_DISTINCT && !condition->relation)
        add_distinct(model, condition);
    else if (condition->demand == GM_RELATED)
        add_pair(model, condition);
    else if (condition->demand == GM_ALLOWED)
        model->allowed[condition->cells[0]] &= (uint16_t)condition->number;
    else if (!model->has_sets)
        list_sets(model);
}

/* These come second, since they make use of all the peers. */
static void add_if_summed(void *context, const gm_condition *condition) {
    gm_model *model = context;
    if (condition->demand == GM_TOTAL)
        add_total(model, condition);
    else if (condition->demand == GM_DISTINCT && condition->relation)
        add_related_group(model, condition);
    else if (condition->demand == GM_SANDWICHED)
        gm_add_constraint(model, GM_STATED, GM_FILLING, set_of(condition))->total =
            condition->number;
    else if (condition->demand == GM_ACCEPTED || condition->demand == GM_CHOSEN)
        gm_add_constraint(model, GM_GATES, GM_GATE, set_of(condition))->gate =
            (uint16_t)gm_add_diagrams(&model->diagrams, condition);
}

static void spread_peers(gm_model *model) {
    const octet bits = {1, 2, 4, 8, 16, 32, 64, 128};
    for (unsigned cell = 0; cell < model->cells; cell++)
        for (size_t i = 0; i < GM_PADDED_CELLS / 8; i++)
            ((octet *)model->sees[cell])[i] =
                (bits & (int16_t)(uint8_t)(model->peers[cell] >> 8 * i)) != 0;
}

void gm_make_model(gm_model *model, const gm_rules *rules) {
    model->side = gm_side(rules->shape);
    model->cells = gm_cells(rules->shape);
    for (unsigned cell = 0; cell < 81; cell++) {
        model->peers[cell] = model->first_arc[cell] = 0;
        model->allowed[cell] = (uint16_t)((1U << model->side) - 1);
    }
    for (size_t i = 0; i < GM_TIERS; i++)
        model->tier[i].count = 0;
    model->term_count = model->arc_count = model->relations.count = model->stages = 0;
    model->template_stage = GM_STAGES;
    model->has_sets = false;
    gm_clear_diagrams(&model->diagrams);
    model->house_count = 0;
    memset(model->lies_in, 0, sizeof model->lies_in);
    gm_each_condition(rules, add_if_simple, model);
    if (model->has_sets)
        gm_each_condition(rules, add_if_summed, model);
    spread_peers(model);
}
