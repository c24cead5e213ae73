/* Seeded copies of a puzzle: equivalent puzzles that still look like their kind.
 *
 * Plain Sudoku and Latin squares get any change that keeps their units. Other puzzles are turned
 * and mirrored, so that lines and cages stay whole, and their digits are renamed or complemented.
 * Such a change is used only if the changed rules give just the changed conditions. The copies of a
 * seed must never change. */
#pragma once

#include "canon/transform.h"
#include "grid/puzzle.h"

enum { GM_MAX_COPIES = 100000 };

typedef struct gm_copier {
    gm_puzzle puzzle;
    uint64_t seed, id;
    gm_shape units; /* those whose lines may be reordered; no shape if none may */
    bool has_free_digits;
    size_t count;
    struct gm_kept_symmetry {
        unsigned symmetry;     /* for gm_square_symmetry */
        const gm_rules *rules; /* the puzzle's own, if they stay the same */
    } kept[GM_SQUARE_SYMMETRIES];
} gm_copier;

/* Prepares for so many copies of the record with this id; the first ones do not depend on how many.
 * Changed rules go to the arena. Rules that were given to all puzzles stay as they are, unless no
 * copy could then differ. It needs up to a mebibyte of stack. */
GM_MUST_CHECK bool gm_begin_copies(gm_copier *copier, const gm_puzzle *puzzle, uint64_t seed,
                                   uint64_t id, uint64_t copies, gm_arena *arena,
                                   gm_failure *failure);

/* The change that makes copy `index`, from 0, and the rules after it. A puzzle with few symmetries
 * goes through them all before one repeats, and the identity is the last. */
gm_transform gm_transform_of_copy(const gm_copier *copier, uint64_t index, const gm_rules **rules);

/* Returns that copy, and writes its cells and its solution. */
gm_puzzle gm_make_copy(const gm_copier *copier, uint64_t index, const uint8_t *solution,
                       uint8_t *cells, uint8_t *solution_of_copy);
