/* From --strategy to a list: `branch=mrv+wdeg` stands for two. */
#include "jobs/bench/study.h"
#include "lab/strategy.h"

#include <stdio.h>

enum { LONGEST = 512 };

static bool add(gm_study *study, const char *text, gm_failure *failure) {
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_strategy strategy;
    if (!gm_parse_strategy(text, &strategy, fault))
        return gm_fail(failure, "--strategy: %s", fault);
    if (gm_strategy_needs_plugin(&strategy) && !study->settings->solver.branch)
        return gm_fail(failure, "branch=plugin needs --plugin FILE.so");
    if (study->strategy_count++ == GM_MAX_STRATEGIES)
        return gm_fail(failure, "--strategy: more than %d strategies", GM_MAX_STRATEGIES);
    study->has_lanes |= strategy.engine == GM_LANES;
    gm_put(&study->names, text, strlen(text) + 1);
    return true;
}

static bool expand(gm_study *study, const char *text, gm_failure *failure) {
    const char *list = strchr(text, '+');
    if (strlen(text) >= LONGEST)
        return gm_fail(failure, "--strategy: the text is too long");
    if (!list)
        return add(study, text, failure);
    const char *end = strchrnul(list, ',');
    while (list > text && !gm_is_one_of(list[-1], "=,"))
        list--;
    for (const char *word = list; word <= end; word += strcspn(word, "+,") + 1) {
        char one[LONGEST];
        snprintf(one, sizeof one, "%.*s%.*s%s", (int)(list - text), text, (int)strcspn(word, "+,"),
                 word, end);
        if (!expand(study, one, failure))
            return false;
    }
    return true;
}

bool gm_choose_strategies(gm_study *study, gm_failure *failure) {
    const gm_settings *settings = study->settings;
    const gm_texts *given = &settings->strategies;
    for (size_t i = 0; i < given->count; i++)
        if (!expand(study, given->text[i], failure))
            return false;
    if (!given->count &&
        !expand(study, settings->plugin ? "norvig" : "naive+norvig+lanes+general", failure))
        return false;
    /* A plug-in that no strategy names is still there to be tried. */
    if (settings->plugin &&
        !memmem(study->names.data, study->names.length, "=plugin", strlen("=plugin")) &&
        !add(study, "branch=plugin", failure))
        return false;
    if (study->names.failed)
        return gm_fail_memory(failure);
    const char *name = study->names.data;
    for (size_t i = 0; i < study->strategy_count; i++, name += strlen(name) + 1)
        study->strategy[i] = name;
    return true;
}
