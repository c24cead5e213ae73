/* What a puzzle demands, in a normal form: the order of its rules, their names, and what they
 * repeat of each other or of the board leave no trace in it. It is made from the conditions alone,
 * so a new rule needs nothing here. */
#pragma once

#include "canon/key.h"
#include "grid/puzzle.h"
#include "grid/rules/diagrams.h"

enum { GM_CELL_WORDS = (GM_MAX_CELLS + 63) / 64 };

/* All that is demanded of two cells, where that is more than to differ. */
typedef struct gm_related_pair {
    uint8_t cell[2];
    gm_relation relation;
    uint64_t hash[2]; /* of the relation, as each of the cells sees it */
} gm_related_pair;

/* Any other condition. */
typedef struct gm_term {
    gm_demand demand;
    int64_t number; /* of an automaton or a choice: its gate */
    size_t first, count;
    uint64_t hash; /* by which a repeat is known */
} gm_term;

/* It is large: over half a mebibyte. */
typedef struct gm_normal_form {
    unsigned side, cells;
    gm_shape boxes; /* those that are houses, by whatever rule; {1, side} if there are none */
    uint32_t candidates[GM_MAX_CELLS];
    bool has_narrowed; /* a rule has taken candidates away */

    /* For each cell, `words` of bits: the cells that differ from it, outside its lines and box. */
    bool has_rivals;
    unsigned words;
    uint64_t rivals[GM_MAX_CELLS * GM_CELL_WORDS];

    size_t pair_count, term_count, term_cell_count;
    gm_related_pair pairs[81 * 80 / 2];
    gm_term terms[GM_MOST_GENERAL];
    struct gm_term_cell {
        uint16_t cell;
        int32_t weight;
    } term_cells[GM_MOST_GENERAL_CELLS];
    gm_diagrams diagrams;
} gm_normal_form;

/* `digit` is optional: the form is then that of the puzzle with each digit d renamed digit[d]. A
 * puzzle without cells has no givens. */
void gm_normalise(gm_normal_form *form, const gm_puzzle *puzzle, const uint8_t *digit);

/* Whether it demands more than lines, boxes and candidates do. */
static inline bool gm_demands_more(const gm_normal_form *form) {
    return form->has_rivals || form->pair_count || form->term_count;
}

/* Whether every renaming of the digits keeps the conditions, candidates aside. `form` must be that
 * of the puzzle, and is so again afterwards. */
bool gm_has_free_digits(gm_normal_form *form, const gm_puzzle *puzzle);

/* Given a colour for each cell, sets for each a hash of its rivals, pairs and terms, in which cells
 * show only by their colours. */
void gm_hash_conditions(const gm_normal_form *form, const uint64_t *colour, uint64_t *hash);

/* A hash of the rivals, pairs and terms. `place` is optional: where each cell is moved to first. */
uint64_t gm_digest_conditions(const gm_normal_form *form, const uint16_t *place);

/* For normal.c: a term's hash under these colours, or under the cells' own numbers with NULL. */
uint64_t gm_hash_term(const gm_normal_form *form, const gm_term *term, const uint64_t *colour);
