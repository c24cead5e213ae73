/* Two rows of a full grid pair each digit with the one below it. That is a permutation, and no
 * transformation changes the lengths of its cycles. So each row gets a colour from its cycles with
 * the other rows, and likewise each column. In nearly every grid the colours differ, and sorting
 * the lines by them gives a canonical form without any search. */
#include "canon/solution_key.h"

#include "canon/minlex.h"
#include "canon/transform.h"

/* The rows of a grid, or its columns. */
typedef struct lines {
    unsigned count, in_a_band, bands;
    uint8_t digit[GM_MAX_SIDE][GM_MAX_SIDE];
    uint64_t colour[GM_MAX_SIDE], band_colour[GM_MAX_BOX], total;
} lines;

/* A sum over the cycles, in which only their lengths show. */
static uint64_t cycles_between(const uint8_t *line, const uint8_t *other, unsigned side) {
    uint8_t next[GM_MAX_SIDE + 1] = {0};
    uint64_t sum = 0;
    for (unsigned i = 0; i < side; i++)
        next[line[i]] = other[i];
    for (uint32_t unseen = (2U << side) - 2; unseen;) {
        uint64_t weight = 1;
        for (int digit = __builtin_ctz(unseen); unseen >> digit & 1; digit = next[digit]) {
            unseen ^= 1U << digit;
            weight *= 4;
        }
        sum += weight;
    }
    return sum;
}

/* Cycles alone leave many ties, so a line's colour takes in the cycles of the others too. */
static void colour_lines(lines *it) {
    uint64_t bond[GM_MAX_SIDE][GM_MAX_SIDE], bonds[GM_MAX_SIDE] = {0};
    for (unsigned a = 0; a < it->count; a++) {
        unsigned band_start = a - a % it->in_a_band;
        bond[a][a] = 0;
        for (unsigned b = 0; b < a; b++) {
            uint64_t cycles = cycles_between(it->digit[a], it->digit[b], it->count);
            bond[a][b] = bond[b][a] = gm_mix(cycles + (b >= band_start));
            bonds[a] += bond[a][b];
            bonds[b] += bond[a][b];
        }
    }
    for (unsigned a = 0; a < it->count; a++) {
        for (unsigned b = 0; b < it->count; b++)
            it->colour[a] += gm_mix(bond[a][b] ^ bonds[b]);
        it->band_colour[a / it->in_a_band] += gm_mix(it->colour[a]);
    }
    for (unsigned band = 0; band < it->bands; band++)
        it->total += gm_mix(it->band_colour[band]);
}

/* Lists the indices from the least colour up. Returns false if two colours are equal. */
static bool sort_colours(const uint64_t *colour, unsigned count, uint8_t *order) {
    unsigned filled = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned rank = 0;
        for (unsigned other = 0; other < count; other++)
            rank += colour[other] < colour[i];
        order[rank] = (uint8_t)i;
        filled |= 1U << rank;
    }
    return filled == (1U << count) - 1;
}

/* Sorts the bands, and the lines within each. Returns false if the colours leave a choice. */
static bool sort_lines(const lines *it, uint8_t *order) {
    unsigned size = it->in_a_band, bands = it->bands;
    uint8_t band[GM_MAX_BOX] = {0};
    if (!sort_colours(it->band_colour, bands, band))
        return false;
    for (unsigned i = 0; i < bands; i++, order += size) {
        if (!sort_colours(it->colour + band[i] * size, size, order))
            return false;
        for (unsigned k = 0; k < size; k++)
            order[k] = (uint8_t)(order[k] + band[i] * size);
    }
    return true;
}

/* The transformation to the canonical form. Returns false if the colours leave a choice. */
static bool find_form(const lines *rows, const lines *columns, gm_transform *it) {
    bool may_turn = it->shape.box_rows == it->shape.box_cols;
    it->is_transposed = may_turn && columns->total < rows->total;
    const lines *across = it->is_transposed ? columns : rows;
    if ((may_turn && columns->total == rows->total) || !sort_lines(across, it->row) ||
        !sort_lines(it->is_transposed ? rows : columns, it->column))
        return false;
    for (unsigned i = 0; i < across->count; i++)
        it->digit[across->digit[it->row[0]][it->column[i]]] = (uint8_t)(i + 1);
    return true;
}

static void colour_grid(gm_shape shape, const uint8_t *grid, lines *rows, lines *columns) {
    unsigned side = gm_side(shape);
    *rows = gm_lacks_boxes(shape) ? (lines){side, side, .bands = 1}
                                  : (lines){side, shape.box_rows, .bands = shape.box_cols};
    *columns = (lines){side, shape.box_cols, .bands = shape.box_rows};
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++)
            rows->digit[row][column] = columns->digit[column][row] = grid[row * side + column];
    colour_lines(rows);
    colour_lines(columns);
}

void gm_colour_by_cycles(gm_shape shape, const uint8_t *grid, uint64_t *colour) {
    lines rows, columns;
    colour_grid(shape, grid, &rows, &columns);
    for (unsigned i = 0; i < rows.count; i++) {
        colour[i] = rows.colour[i];
        colour[rows.count + i] = columns.colour[i];
    }
}

gm_key gm_solution_key(gm_shape shape, const uint8_t *solution) {
    lines rows, columns;
    colour_grid(shape, solution, &rows, &columns);

    gm_transform transform = {.shape = shape};
    if (find_form(&rows, &columns, &transform)) {
        uint8_t form[GM_MAX_CELLS];
        gm_apply_transform(&transform, solution, form);
        return gm_text_key(shape, form);
    }
    if (gm_has_minlex(shape))
        return gm_class_key(shape, solution);
    /* Both halves stay the same if rows and columns change places. */
    return (gm_key){(rows.total + columns.total) | 1, gm_mix(rows.total) + gm_mix(columns.total)};
}
