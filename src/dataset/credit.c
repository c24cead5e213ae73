/* The credit is Peirce's skill score over the blanks. A digit earns 1 if it is right, less the
 * share of the blanks that have it in the solution. So one digit in all blanks earns exactly 0, and
 * so do random digits on average, however they are drawn. Unlike Cohen's kappa it is a sum over
 * cells, so putting one right never lowers it. */
#include "dataset/credit.h"

/* Ways to number the blanks, along which a pattern may run. */
enum { BY_CELL, BY_BLANK, BY_ROW, BY_BLANK_OF_ROW, NUMBERINGS };

/* The digits that an answer puts in the blanks. */
typedef struct filling {
    int side, count;
    struct entry {
        int digit, position[NUMBERINGS];
    } entry[GM_MAX_CELLS];
} filling;

static void list_entries(filling *it, const uint8_t *puzzle, const uint8_t *answer) {
    for (int row = 0, cell = 0, blank = 0; row < it->side; row++) {
        for (int first = blank; cell < (row + 1) * it->side; cell++) {
            if (!puzzle[cell] && answer[cell])
                it->entry[it->count++] =
                    (struct entry){answer[cell], {cell, blank, row, blank - first}};
            blank += !puzzle[cell];
        }
    }
}

/* The entries fall into groups, by their positions modulo the period or, if that is 0, by rows.
 * Within a group, the digit changes by `step` from each position to the next. */
typedef struct pattern {
    int numbering, period, step;
} pattern;

/* The first of a group fits any pattern, so at least half of the entries must be later ones. */
static bool follows(const filling *it, pattern form) {
    int start[GM_MAX_SIDE] = {0}, groups = 0;
    for (const struct entry *one = it->entry; one < it->entry + it->count; one++) {
        int position = one->position[form.numbering];
        int group = form.period ? position % form.period : one->position[BY_ROW];
        int own = 1 + (it->side + one->digit - form.step * (position % it->side)) % it->side;
        if (start[group] && start[group] != own)
            return false;
        groups += !start[group];
        start[group] = own;
    }
    return 2 * groups <= it->count;
}

/* As when each row gets the digits that it lacks, in order. The first of a row shows nothing. */
static bool is_sorted_in_rows(const filling *it, int direction) {
    int later = 0;
    for (const struct entry *one = it->entry + 1; one < it->entry + it->count; one++) {
        if (one->position[BY_ROW] != one[-1].position[BY_ROW])
            continue;
        if (direction * (one->digit - one[-1].digit) <= 0)
            return false;
        later++;
    }
    return 2 * later > it->count;
}

/* Whether the digits repeat, count or are sorted, as in 123123, 987654, or shifts of 123456789. */
static bool is_patterned(gm_shape shape, const uint8_t *puzzle, const uint8_t *answer) {
    filling it = {.side = (int)gm_side(shape)};
    list_entries(&it, puzzle, answer);
    for (int numbering = 0; numbering < NUMBERINGS; numbering++)
        for (int period = 0; period <= it.side; period++)
            for (int step = -1; step <= 1; step++)
                if (follows(&it, (pattern){numbering, period, step}))
                    return true;
    return is_sorted_in_rows(&it, 1) || is_sorted_in_rows(&it, -1);
}

double gm_partial_credit(gm_shape shape, const uint8_t *puzzle, const uint8_t *solution,
                         const uint8_t *answer) {
    int cells = (int)gm_cells(shape), givens = (int)gm_count_clues(shape, puzzle);
    int blanks = cells - givens, blanks_with[GM_MAX_SIDE + 1] = {0};
    for (int cell = 0; cell < cells; cell++)
        blanks_with[solution[cell]] += !puzzle[cell];

    int earned = 0, most = 0; /* times the number of blanks */
    int changed = 0, wrong = 0;
    for (int cell = 0; cell < cells; cell++) {
        bool is_right = answer[cell] == solution[cell];
        if (puzzle[cell]) {
            changed += !is_right;
        } else {
            wrong += answer[cell] && !is_right;
            earned += blanks * is_right - blanks_with[answer[cell]];
            most += blanks - blanks_with[solution[cell]];
        }
    }
    /* A grid that lacks half of the givens was not written for this puzzle. */
    double faithful = changed ? 1 - 2.0 * changed / givens : 1;
    if (!most || faithful <= 0 || (wrong && is_patterned(shape, puzzle, answer)))
        return 0;
    return faithful * earned / most;
}
