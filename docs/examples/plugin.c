/* A branching rule: among the cells with the fewest candidates, the one nearest the centre.
 *
 *     cc -O2 -shared -fPIC -Iinclude docs/examples/plugin.c -o centre.so */
#include <gridmill/gridmill.h>
#include <stdlib.h>

gm_branch gm_plugin_branch(const gm_position *position) {
    int side = (int)position->side, lowest = INT32_MAX;
    gm_branch best = {0, 0}; /* digit 0 leaves the order of the digits to the strategy */
    for (int cell = 0; cell < side * side; cell++) {
        int distance = abs(2 * (cell / side) + 1 - side) + abs(2 * (cell % side) + 1 - side);
        int cost = 100 * __builtin_popcount(position->candidates[cell]) + distance;
        if (!position->digits[cell] && cost < lowest) {
            lowest = cost;
            best.cell = (uint32_t)cell;
        }
    }
    return best;
}
