#include "analysis/givens.h"

#include "grid/rules/breaches.h"
#include "grid/validate.h"

/* Answers, for as many of `givens` from `*cell` on as the engine takes, whether the puzzle has a
 * solution with another digit there. Returns how many they were. */
static size_t try_other_digits(gm_inquiry *in, const uint8_t *givens, unsigned *cell) {
    uint32_t candidates[GM_MAX_CELLS];
    gm_candidates_with(in, in->puzzle->cells, candidates);
    for (; *cell < in->units.cells && gm_has_room_to_ask(in); ++*cell)
        if (givens[*cell])
            gm_ask(in, candidates, *cell, in->units.all_digits ^ candidates[*cell]);
    return gm_answer(in);
}

bool gm_find_redundant(gm_inquiry *in, uint8_t *redundant) {
    const uint8_t *clues = in->puzzle->cells;
    bool has_any = false;
    unsigned cell = 0;
    for (size_t count; (count = try_other_digits(in, clues, &cell)) != 0;) {
        for (size_t i = 0; i < count; i++) {
            if (gm_solution_to(in, i))
                continue;
            if (!redundant)
                return true;
            redundant[in->cell[i]] = clues[in->cell[i]];
            has_any = true;
        }
    }
    return has_any;
}

/* Ways to prove that some givens have no solution, from the plainest to the one that never fails.
 */
typedef bool proof(gm_inquiry *in, const uint8_t *givens);

static bool break_a_rule(gm_inquiry *in, const uint8_t *givens) {
    return in->variant ? gm_breaks(in->puzzle->rules, givens)
                       : gm_has_clash(in->units.shape, givens);
}

static bool fail_without_a_guess(gm_inquiry *in, const uint8_t *givens) {
    uint32_t candidates[GM_MAX_CELLS];
    gm_candidates_with(in, givens, candidates);
    gm_result result = gm_search_within(in, candidates, 1, 0, NULL, NULL);
    return result.complete && !result.solutions;
}

static bool fail_in_a_search(gm_inquiry *in, const uint8_t *givens) {
    uint32_t candidates[GM_MAX_CELLS];
    gm_candidates_with(in, givens, candidates);
    gm_ask(in, candidates, 0, candidates[0]);
    return gm_answer(in) && !gm_solution_to(in, 0);
}

/* Takes out each given without which the proof still holds. `needed` is optional. */
static void shrink(gm_inquiry *in, uint8_t *givens, const uint8_t *needed, proof *holds) {
    for (size_t cell = in->units.cells; cell-- && !in->error;) {
        uint8_t digit = givens[cell];
        if (!digit || (needed && needed[cell]))
            continue;
        givens[cell] = 0;
        if (!holds(in, givens))
            givens[cell] = digit;
    }
}

/* The plain proofs go first. They leave a conflict that a person can check, and few givens to
 * search on: a suspect is in every set of givens that has no solution. */
void gm_find_conflict(gm_inquiry *in, uint8_t *conflict, uint8_t *suspects) {
    uint8_t givens[GM_MAX_CELLS];
    memcpy(givens, in->puzzle->cells, in->units.cells);
    if (break_a_rule(in, givens))
        shrink(in, givens, NULL, break_a_rule);
    else if (fail_without_a_guess(in, givens))
        shrink(in, givens, NULL, fail_without_a_guess);
    unsigned cell = 0;
    for (size_t count; suspects && (count = try_other_digits(in, givens, &cell)) != 0;)
        for (size_t i = 0; i < count; i++)
            suspects[in->cell[i]] = gm_solution_to(in, i) ? givens[in->cell[i]] : 0;
    if (conflict) {
        shrink(in, givens, suspects, fail_in_a_search);
        memcpy(conflict, givens, in->units.cells);
    }
}
