/* A strategy: `propagate=...,branch=...,order=...`, or a preset, which later words may amend. */
#pragma once

#include "grid/rules/rules.h"

typedef enum gm_engine { GM_LANES, GM_GENERAL, GM_DLX, GM_LAB } gm_engine;

typedef struct gm_strategy {
    gm_engine engine;
    unsigned propagate, branch, order; /* for GM_LAB: rows of the tables in lab/rules.h */
} gm_strategy;

enum { GM_STRATEGY_FAULT_SIZE = 256 };

/* NULL is `lanes`. If the text is none, returns false and lists in `fault` the words that would do.
 */
bool gm_parse_strategy(const char *text, gm_strategy *strategy, char fault[GM_STRATEGY_FAULT_SIZE]);

/* Whether it is there for comparison, and is neither of the production engines. */
static inline bool gm_strategy_is_textbook(const gm_strategy *strategy) {
    return strategy->engine == GM_DLX || strategy->engine == GM_LAB;
}

/* Whether it can solve under these rules. If not, the fault names the first that it cannot take,
 * and says why. */
bool gm_strategy_takes(const gm_strategy *strategy, const gm_rules *rules,
                       char fault[GM_STRATEGY_FAULT_SIZE]);

/* Whether the variant engine would solve in its place, as it does for `lanes`. */
static inline bool gm_is_general_replaced(const gm_strategy *strategy, const gm_rules *rules) {
    return strategy->engine == GM_GENERAL && rules && gm_side(rules->shape) <= 9;
}

bool gm_strategy_is_random(const gm_strategy *strategy);
bool gm_strategy_needs_plugin(const gm_strategy *strategy);
