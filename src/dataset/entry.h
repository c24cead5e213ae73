/* One record of a data set, and the keys by which it is compared with others. Any thread may call
 * these. */
#pragma once

#include "canon/classes.h"
#include "gridmill/text.h"

/* It owns nothing. */
typedef struct gm_dataset_entry {
    gm_puzzle puzzle;        /* without cells if the record is malformed */
    gm_status status;        /* the solver's verdict, or GM_VALID where it was not solved */
    const uint8_t *solution; /* the first that was found, or NULL */
    const uint8_t *answer;   /* the one that is stored beside the puzzle, or NULL */
    const char *unreadable;  /* why the record, or else its stored answer, is no grid; or NULL */
} gm_dataset_entry;

/* A key of zeros is none. */
typedef struct gm_entry_keys {
    gm_key puzzle, solution;
} gm_entry_keys;

/* Equal for puzzles that stand alike. `by_class` makes it equal for equivalent ones too, unless
 * their givens break a rule. */
gm_key gm_key_of_puzzle(const gm_dataset_entry *entry, bool by_class);

/* The key of a solved entry's one solution. Of several, the solver's first is arbitrary, so there,
 * and where it gave up, only a right stored answer counts. Zeros if there is neither. */
gm_key gm_key_of_solution(const gm_dataset_entry *entry);

/* Returns false, and says why, if the answer is no solution of the puzzle. */
bool gm_is_right_answer(const gm_puzzle *puzzle, const uint8_t *answer, char why[GM_REASON_SIZE]);
