/* The rules that a grid's digits break as they stand, whatever its blanks may become. */
#pragma once

#include "grid/clash_words.h"
#include "grid/puzzle.h"

typedef void gm_breach_fn(void *context, const gm_clash_words *breach);

/* Returns how many there are, with the clashes in rows, columns and boxes. Only `visit`, which is
 * optional, needs the alphabet. The `unit` of a rule's breach is the rule's name, and its `index`
 * counts the rules of that name, or the houses of one that has several. */
size_t gm_find_breaches(const gm_rules *rules, const gm_alphabet *alphabet, const uint8_t *grid,
                        gm_breach_fn *visit, void *context);

static inline bool gm_breaks(const gm_rules *rules, const uint8_t *grid) {
    return gm_find_breaches(rules, NULL, grid, NULL, NULL) != 0;
}

/* The same for a puzzle with or without rules. */
bool gm_is_invalid(const gm_puzzle *puzzle);
void gm_each_breach(const gm_puzzle *puzzle, gm_breach_fn *visit, void *context);

/* The words are empty if there is none. */
void gm_describe_first_breach(const gm_puzzle *puzzle, char words[GM_REASON_SIZE]);
