/* Each region has one cell with each digit. So a digit's cells can pass round a ring of regions,
 * each to the next, and the grid stays solved. */
#include "generate/variants/draft.h"

enum { TRIES_A_CELL = 60, ROUNDS_FROM_ROWS = 24 };

typedef struct map {
    unsigned side;
    uint16_t *regions;
    uint16_t place[GM_MAX_SIDE][GM_MAX_SIDE]; /* by digit and region */
} map;

static bool is_connected(const map *it, unsigned start) {
    uint16_t reached[GM_MAX_SIDE] = {(uint16_t)start};
    unsigned count = 1;
    for (unsigned next = 0; next < count; next++) {
        for (unsigned way = 0; way < 4; way++) {
            unsigned cell = gm_cell_beside(it->side, reached[next], way), known = 0;
            if (it->regions[cell] != it->regions[start])
                continue;
            while (known < count && reached[known] != cell)
                known++;
            if (known == count)
                reached[count++] = (uint16_t)cell;
        }
    }
    return count == it->side;
}

/* Follows a digit from region to region. Returns the ring's length, or 0 if it came to an end. */
static unsigned find_ring(const map *it, const uint16_t *place, gm_random *random, uint16_t *ring) {
    unsigned length = 0;
    for (unsigned region = gm_random_below(random, it->side);;) {
        for (unsigned i = 0; i < length; i++) {
            if (ring[i] == region) {
                memmove(ring, ring + i, (length - i) * sizeof *ring);
                return length - i;
            }
        }
        ring[length++] = (uint16_t)region;
        unsigned next = region, first_way = gm_random_below(random, 4);
        for (unsigned i = 0; i < 4 && next == region; i++)
            next = it->regions[gm_cell_beside(it->side, place[region], (first_way + i) % 4)];
        if (next == region)
            return 0;
        region = next;
    }
}

static void try_a_ring(map *it, gm_random *random) {
    uint16_t *place = it->place[gm_random_below(random, it->side)], ring[GM_MAX_SIDE],
             cells[GM_MAX_SIDE];
    unsigned length = find_ring(it, place, random, ring);
    for (unsigned i = 0; i < length; i++) {
        cells[i] = place[ring[i]];
        it->regions[cells[i]] = ring[(i + 1) % length];
    }
    bool holds = true;
    for (unsigned i = 0; i < length && holds; i++)
        holds = is_connected(it, cells[i]);
    for (unsigned i = 0; i < length; i++) {
        it->regions[cells[i]] = ring[(i + holds) % length];
        place[it->regions[cells[i]]] = cells[i];
    }
}

static void reshape(gm_draft *draft) {
    map it = {.side = draft->side, .regions = draft->regions};
    for (unsigned cell = 0; cell < it.side * it.side; cell++)
        it.place[draft->solution[cell] - 1][it.regions[cell]] = (uint16_t)cell;
    for (unsigned i = 0; i < TRIES_A_CELL * it.side * it.side; i++)
        try_a_ring(&it, &draft->random);
    draft->solver.work += TRIES_A_CELL * it.side * it.side;
}

/* Without boxes the regions start as the rows, which can trade only their ends. Few grids allow
 * that, so the grid is filled anew each time that the regions have had their turn. */
void gm_draw_regions(gm_draft *it) {
    gm_shape shape = it->recipe->shape;
    for (unsigned cell = 0; cell < gm_cells(shape); cell++)
        it->regions[cell] = (uint16_t)gm_box_of(shape, cell / it->side, cell % it->side);
    it->drawn |= GM_RANDOM_REGIONS;
    reshape(it);
    for (unsigned round = 1; gm_lacks_boxes(shape) && round < ROUNDS_FROM_ROWS; round++) {
        gm_state_rules(it, 0);
        if (!gm_fill_variant(&it->solver, &it->random, it->solution))
            return;
        reshape(it);
    }
}
