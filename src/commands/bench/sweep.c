/* From --strategy to a list: `branch=mrv+wdeg` stands for two. */
#include "commands/bench/study.h"
#include "lab/strategy.h"

#include <stdio.h>

enum { LONGEST = 512 };

static bool add(gm_run *run, const char *text, gm_failure *failure) {
    gm_study *study = run->own;
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_strategy strategy;
    if (!gm_parse_strategy(text, &strategy, fault))
        return gm_fail(failure, "--strategy: %s", fault);
    if (gm_strategy_needs_plugin(&strategy) && !run->plugin)
        return gm_fail(failure, "branch=plugin needs --plugin FILE.so");
    if (study->strategy_count == GM_MAX_STRATEGIES)
        return gm_fail(failure, "--strategy: more than %d strategies", GM_MAX_STRATEGIES);
    study->has_lanes |= strategy.engine == GM_LANES;
    study->strategy[study->strategy_count++] = gm_copy(&run->arena, text, strlen(text), failure);
    return !gm_has_failed(failure);
}

/* Puts each word of the first list in the list's place, and expands the rest of that in turn. */
static bool expand(gm_run *run, const char *text, gm_failure *failure) {
    const char *list = strchr(text, '+');
    if (strlen(text) >= LONGEST)
        return gm_fail(failure, "--strategy: the text is too long");
    if (!list)
        return add(run, text, failure);
    const char *end = strchrnul(list, ',');
    while (list > text && !gm_is_one_of(list[-1], "=,"))
        list--;
    for (const char *word = list; word <= end; word += strcspn(word, "+,") + 1) {
        char one[LONGEST];
        snprintf(one, sizeof one, "%.*s%.*s%s", (int)(list - text), text, (int)strcspn(word, "+,"),
                 word, end);
        if (!expand(run, one, failure))
            return false;
    }
    return true;
}

bool gm_choose_strategies(gm_run *run, gm_failure *failure) {
    const gm_study *study = run->own;
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (!expand(run, study->sweeps.text[i], failure))
            return false;
    if (!study->sweeps.count &&
        !expand(run, run->plugin ? "norvig" : "naive+norvig+lanes+general", failure))
        return false;
    for (size_t i = 0; i < study->strategy_count; i++)
        if (strstr(study->strategy[i], "=plugin"))
            return true;
    /* A plug-in that no strategy names is still there to be tried. */
    return !run->plugin || add(run, "branch=plugin", failure);
}
