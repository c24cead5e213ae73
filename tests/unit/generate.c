#include "gridmill/gridmill.h"
#include "support/reference.h"
#include "support/unit.h"

enum { COUNT = 12 };

/* Adds a cell and its images, by the definition of each symmetry. */
static void mark_orbit(gm_symmetry symmetry, unsigned side, unsigned r, unsigned c, bool *orbit) {
    unsigned last = side - 1;
    if (orbit[r * side + c])
        return;
    orbit[r * side + c] = true;
    if (symmetry == GM_SYMMETRY_ROTATE180)
        mark_orbit(symmetry, side, last - r, last - c, orbit);
    if (symmetry == GM_SYMMETRY_ROTATE90 || symmetry == GM_SYMMETRY_FULL)
        mark_orbit(symmetry, side, c, last - r, orbit);
    if (symmetry == GM_SYMMETRY_MIRROR || symmetry == GM_SYMMETRY_FULL)
        mark_orbit(symmetry, side, r, last - c, orbit);
    if (symmetry == GM_SYMMETRY_FLIP)
        mark_orbit(symmetry, side, last - r, c, orbit);
    if (symmetry == GM_SYMMETRY_DIAGONAL)
        mark_orbit(symmetry, side, c, r, orbit);
}

static void assert_minimal(gm_shape shape, gm_symmetry symmetry, const uint8_t *puzzle) {
    unsigned side = gm_side(shape);
    assert_int_equal(reference_count(shape, puzzle, 2), 1);
    for (unsigned cell = 0; cell < side * side; cell++) {
        bool orbit[GM_MAX_CELLS] = {false};
        uint8_t less[GM_MAX_CELLS];
        mark_orbit(symmetry, side, cell / side, cell % side, orbit);
        for (unsigned i = 0; i < side * side; i++) {
            assert_true(!orbit[i] || !puzzle[i] == !puzzle[cell]);
            less[i] = orbit[i] ? 0 : puzzle[i];
        }
        assert_true(!puzzle[cell] || reference_count(shape, less, 2) == 2);
    }
}

TEST(puzzles_are_unique_minimal_and_symmetric) {
    static const gm_shape shapes[] = {{2, 2}, {2, 3}, {4, 2}, {3, 3}, {2, 5}};
    static uint8_t puzzles[COUNT * GM_MAX_CELLS], solutions[COUNT * GM_MAX_CELLS];
    const uint64_t ids[COUNT] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, UINT64_MAX};
    for (size_t k = 0; k < 5 * (size_t)(GM_SYMMETRY_FULL + 1); k++) {
        gm_shape shape = shapes[k % 5];
        size_t cells = gm_cells(shape), count = cells > 81 ? 1 : COUNT;
        gm_options options = GM_OPTIONS_INIT;
        gm_order order = GM_ORDER_INIT;
        options.box_rows = shape.box_rows;
        options.box_cols = shape.box_cols;
        order.symmetry = (uint32_t)(k / 5);
        assert_int_equal(gm_generate(&options, &order, ids, count, puzzles, solutions, NULL),
                         GM_SUCCESS);
        for (size_t i = 0; i < count; i++) {
            assert_true(reference_is_solution(shape, puzzles + i * cells, solutions + i * cells));
            assert_minimal(shape, (gm_symmetry)order.symmetry, puzzles + i * cells);
        }
        assert_int_equal(gm_minimize(&options, (gm_symmetry)order.symmetry, 1, solutions),
                         GM_SUCCESS);
        assert_minimal(shape, (gm_symmetry)order.symmetry, solutions);
    }
}

RUN_TESTS(cmocka_unit_test(puzzles_are_unique_minimal_and_symmetric))
