#include "lab/shuffle.h"

#include "canon/copies.h"
#include "grid/units.h"

static void write_form(const gm_puzzle *puzzle, const gm_transform *transform,
                       const gm_puzzles *forms, size_t index) {
    size_t cells = gm_cells(puzzle->board->shape);
    gm_apply_transform(transform, puzzle->cells, forms->cells + index * cells);
    for (size_t cell = 0; puzzle->marks && cell < cells; cell++) {
        uint16_t *marks = &forms->marks[index * cells + cell];
        *marks = 0;
        FOR_EACH_BIT (bit, puzzle->marks[gm_source_of_cell(transform, cell)])
            *marks |= (uint16_t)(1U << (transform->digit[bit + 1] - 1));
    }
}

bool gm_shuffle_puzzle(const gm_puzzle *puzzle, uint64_t seed, uint64_t id, const gm_puzzles *forms,
                       size_t first, size_t count, gm_arena *arena, gm_failure *failure) {
    gm_random random = gm_stream_for(seed, id);
    gm_copier copier;
    if (!gm_begin_copies(&copier, puzzle, seed, id, count, arena, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        gm_transform transform = puzzle->rules
                                     ? gm_transform_of_copy(&copier, i, &forms->rules[first + i])
                                     : gm_random_transform(puzzle->board->shape, &random);
        write_form(puzzle, &transform, forms, first + i);
    }
    return true;
}
