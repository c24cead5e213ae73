/* XY-wing and XYZ-wing: whichever digit the pivot takes, one of its wings, or itself, is z. */
#include "rating/technique.h"

bool gm_find_wing(gm_technique_search *search) {
    const uint16_t *marks = search->grid->marks;
    gm_cell_set pairs = gm_narrow_cells(search->grid, 2);
    bool holds_z = search->technique->form == 3;
    FOR_EACH_CELL (pivot, holds_z ? gm_narrow_cells(search->grid, 3) & ~pairs : pairs) {
        FOR_EACH_CELL (left, pairs & gm_peers[pivot]) {
            if (gm_count_nine(marks[left] & marks[pivot]) != 1U + holds_z)
                continue;
            FOR_EACH_CELL (right, pairs & gm_peers[pivot] & (gm_only(left) - 1)) {
                unsigned z = marks[left] & marks[right], both = marks[left] | marks[right];
                if (!z || !gm_is_single(z) || marks[pivot] != (holds_z ? both : both ^ z))
                    continue;
                gm_cell_set wings = gm_only(left) | gm_only(right);
                gm_find find = gm_pattern(search, wings | gm_only(pivot));
                find.digits = z;
                gm_removing(&find, gm_common_peers(holds_z ? find.cells : wings), z);
                if (gm_offer(search, &find))
                    return true;
            }
        }
    }
    return false;
}
