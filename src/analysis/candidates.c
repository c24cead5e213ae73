/* Each solution is a witness for all its cells. A cell is asked for all its digits without a
 * witness at once, so one search either refutes them all or finds a new solution. */
#include "analysis/candidates.h"

#include "solver/general/singles.h"

typedef struct witnesses {
    size_t cells;
    uint32_t *digits;
} witnesses;

static int add_witness(void *context, const uint8_t *solution) {
    const witnesses *so_far = context;
    for (size_t cell = 0; cell < so_far->cells; cell++)
        so_far->digits[cell] |= 1U << (solution[cell] - 1);
    return 0;
}

void gm_find_true_candidates(gm_inquiry *in, const uint8_t *solution, uint32_t *witnessed) {
    unsigned cells = in->units.cells;
    witnesses so_far = {cells, witnessed};
    uint32_t possible[GM_MAX_CELLS];
    gm_candidates_of(in->units.shape, solution, witnessed);
    gm_candidates_with(in, in->puzzle->cells, possible);
    /* On larger boards, each further solution may cost as much as a refutation. */
    if (in->units.side <= 9 && gm_search_within(in, possible, GM_MOST_LISTED,
                                                in->options.max_guesses, add_witness, &so_far)
                                   .complete)
        return;
    if (!in->variant)
        gm_apply_singles(&in->units, possible);
    unsigned cell = 0;
    for (size_t answers = 1; answers;) {
        for (unsigned i = 0; i < cells && gm_has_room_to_ask(in); i++, cell = (cell + 1) % cells)
            if (possible[cell] != witnessed[cell])
                gm_ask(in, possible, cell, possible[cell] & ~witnessed[cell]);
        answers = gm_answer(in);
        for (size_t i = 0; i < answers; i++) {
            if (gm_solution_to(in, i))
                add_witness(&so_far, gm_solution_to(in, i));
            else
                possible[in->cell[i]] = witnessed[in->cell[i]];
        }
    }
}
