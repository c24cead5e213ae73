#include "commands/options/engine.h"

#include <inttypes.h>

#include "api/hints.h"
#include "grid/rules/reading.h"

const gm_rules *gm_common_rules(const gm_run *run, gm_rule_store *store) {
    const gm_hints *hints = &run->hints;
    const gm_rules *rules =
        gm_parse_rules(store, gm_choose_board(hints, NULL).shape, hints->rules, NULL);
    return rules && rules->count ? rules : NULL;
}

bool gm_check_strategy(const gm_row_batch *batch, const gm_strategy *strategy) {
    gm_chunk *chunk = batch->worker->chunk;
    const gm_rules *const *rules = batch->puzzles.rules;
    char fault[GM_STRATEGY_FAULT_SIZE];
    for (size_t i = 0; rules && batch->next + i < batch->end; i++)
        if (!batch->reasons[i] && !gm_strategy_takes(strategy, *rules++, fault))
            return gm_fail(&chunk->failure, "%s, line %" PRIu64 ": %s", gm_input_name(chunk->input),
                           batch->next[i].line, fault);
    return true;
}
