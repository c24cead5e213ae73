#include "analysis/words.h"

static void put_cell(gm_buffer *to, bool is_first, size_t side, size_t cell) {
    gm_put_format(to, "%sr%zuc%zu", is_first ? "" : " ", cell / side + 1, cell % side + 1);
}

void gm_put_givens(gm_buffer *to, gm_shape shape, const uint8_t *givens) {
    for (size_t cell = 0, count = 0; cell < gm_cells(shape); cell++)
        if (givens[cell])
            put_cell(to, !count++, gm_side(shape), cell);
}

void gm_put_backdoor(gm_buffer *to, const gm_analysis *found) {
    for (size_t i = 0; i < found->backdoor_size; i++)
        put_cell(to, !i, 9, found->backdoor[i]);
}

const char *gm_analysis_detail(const gm_puzzle *puzzle, uint32_t wanted,
                               const gm_analysis_grids *grids, const gm_analysis *found) {
    if (found->known & GM_CONFLICT && !gm_count_clues(puzzle->board->shape, grids->conflict))
        return puzzle->marks ? "the pencilmarks have no solution even without givens"
                             : "the rules have no solution even without givens";
    uint32_t missing = wanted & gm_topics_for_status((gm_status)found->status) & ~found->known;
    if (!missing || found->status == GM_GAVE_UP)
        return NULL;
    if (puzzle->rules || puzzle->marks)
        return "automorphisms, depths, backdoors and expansions are not for rules or pencilmarks";
    return missing == GM_EXPANDED
               ? "the singles contradict each other"
               : "depths and backdoors are for 9x9; automorphisms also for 4x4 and 6x6";
}

void gm_put_diagnosis(gm_buffer *to, gm_shape shape, const gm_analysis_grids *grids) {
    unsigned suspects = gm_count_clues(shape, grids->suspects);
    gm_put_string(to, "No solution has ");
    gm_put_string(to,
                  gm_count_clues(shape, grids->conflict) > 1 ? "all the givens " : "the given ");
    gm_put_givens(to, shape, grids->conflict);
    if (!suspects) {
        gm_put_string(to, ", and more than one given of the puzzle is wrong.");
        return;
    }
    gm_put_string(to, suspects > 1 ? "; the puzzle has one without any one of "
                                   : "; the puzzle has one without ");
    gm_put_givens(to, shape, grids->suspects);
    gm_put_char(to, '.');
}
