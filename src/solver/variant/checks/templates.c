/* A `template` is a set of cells that one digit could fill: it has a cell of each house, and no two
 * peers. A solution divides the board into templates, whatever digits it writes on them. Where the
 * houses allow few such divisions, a search would find that out again for each way of naming the
 * digits. So the divisions are listed once, and only their templates are kept. */
#include "solver/variant/checks/checks.h"

/* Plain Sudoku has 46,656 templates, and scattered regions leave a few hundred. */
enum { MOST_LISTED = 4096 };

typedef struct listing {
    const gm_model *model;
    gm_cell_set item[MOST_LISTED];
    bool is_used[MOST_LISTED];
    size_t count, used_count, steps, most_steps;
} listing;

static bool is_too_long(const listing *in) {
    return in->count == MOST_LISTED || in->used_count > GM_MOST_TEMPLATES ||
           in->steps > in->most_steps;
}

/* Row by row. With a cell in each row and no two peers, it may still miss a further house. */
static void extend(listing *in, unsigned row, gm_cell_set chosen, gm_cell_set free) {
    const gm_model *model = in->model;
    in->steps += model->side;
    if (row == model->side) {
        bool meets_all = true;
        for (size_t i = 0; i < model->house_count; i++)
            meets_all &= (model->houses[i] & chosen) != 0;
        in->item[in->count] = chosen;
        in->count += meets_all;
        return;
    }
    FOR_EACH_CELL (cell, free & (gm_only(model->side) - 1) << row * model->side)
        if (!is_too_long(in))
            extend(in, row + 1, chosen | gm_only(cell), free & ~model->peers[cell]);
}

/* Whether these templates can cover the cells left. Marks those that do. */
static bool divide(listing *in, gm_cell_set left, const uint16_t *fitting, size_t count) {
    gm_cell_set once = 0, twice = 0, thrice = 0;
    for (size_t i = 0; i < count; i++) {
        thrice |= twice & in->item[fitting[i]];
        twice |= once & in->item[fitting[i]];
        once |= in->item[fitting[i]];
    }
    if (!left || once != left)
        return !left;
    unsigned cell = gm_first_cell(left != twice    ? left ^ twice
                                  : left != thrice ? left ^ thrice
                                                   : left);
    uint16_t rest[count];
    bool is_divided = false;
    for (size_t i = 0; i < count && !is_too_long(in); i++) {
        gm_cell_set taken = in->item[fitting[i]];
        if (!(taken >> cell & 1))
            continue;
        size_t rest_count = 0;
        for (size_t k = 0; k < count; k++) {
            rest[rest_count] = fitting[k];
            rest_count += !(in->item[fitting[k]] & taken);
        }
        in->steps += count + rest_count;
        if (divide(in, left ^ taken, rest, rest_count)) {
            in->used_count += !in->is_used[fitting[i]];
            is_divided = in->is_used[fitting[i]] = true;
        }
    }
    return is_divided;
}

void gm_list_templates(gm_model *model, size_t most_steps) {
    gm_cell_set board = gm_only(model->cells) - 1;
    listing in = {.model = model, .most_steps = most_steps};
    uint16_t all[MOST_LISTED] = {0};
    extend(&in, 0, 0, board);
    for (size_t i = 0; i < in.count; i++)
        all[i] = (uint16_t)i;
    if (!is_too_long(&in))
        divide(&in, board, all, in.count);
    if (is_too_long(&in))
        return;
    model->template_stage = model->stages;
    model->template_count = 0;
    for (size_t i = 0; i < in.count; i++)
        if (in.is_used[i])
            model->templates[model->template_count++] = in.item[i];
}

bool gm_fit_templates(const gm_model *model, uint16_t *candidates) {
    for (unsigned digit = 0; digit < model->side; digit++) {
        gm_cell_set places = 0, kept = 0;
        for (unsigned cell = 0; cell < model->cells; cell++)
            places |= (gm_cell_set)(candidates[cell] >> digit & 1) << cell;
        for (size_t i = 0; i < model->template_count; i++)
            kept |= model->templates[i] & ~places ? 0 : model->templates[i];
        FOR_EACH_CELL (cell, places & ~kept)
            if (!(candidates[cell] &= (uint16_t) ~(1U << digit)))
                return false;
    }
    return true;
}
