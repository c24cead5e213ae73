/* From --strategy, --plugin and --external to a list. `branch=mrv+wdeg` stands for two. */
#include "commands/bench/study.h"
#include "commands/options/engine.h"
#include "commands/options/plugin.h"

#include <stdio.h>

enum { LONGEST = 512 };

static bool enter(gm_study *study, gm_bench_strategy it, gm_failure *failure) {
    if (study->strategy_count == GM_MAX_STRATEGIES)
        return gm_fail(failure, "more than %d strategies and programs", GM_MAX_STRATEGIES);
    study->has_lanes |= it.has_lanes;
    study->strategy[study->strategy_count++] = it;
    return !gm_has_failed(failure);
}

/* One that needs a plug-in comes once for each, and if there are several, with its name. The
 * default list does without `general` where --rules would make that a repeat of `lanes`. */
static bool add(gm_run *run, const char *text, gm_failure *failure) {
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_strategy strategy;
    if (!gm_parse_strategy(text, &strategy, fault))
        return gm_fail(failure, "--strategy: %s", fault);
    gm_rule_store store;
    const gm_rules *rules = gm_common_rules(run, &store);
    if (rules && !gm_strategy_takes(&strategy, rules, fault))
        return gm_fail(failure, "--strategy: %s", fault);
    if (gm_is_general_replaced(&strategy, rules) && !((gm_study *)run->own)->sweeps.count)
        return true;
    const char *engine = gm_copy(&run->arena, text, strlen(text), failure);
    gm_bench_strategy it = {engine, engine, .has_lanes = strategy.engine == GM_LANES,
                            .parsed = strategy};
    if (!gm_strategy_needs_plugin(&strategy))
        return enter(run->own, it, failure);
    for (size_t i = 0; i < run->plugins.count; i++) {
        gm_buffer name = {0};
        gm_put_format(&name, "%s (%s)", text, run->plugins.text[i]);
        const char *own_name = gm_move_text(&run->arena, &name, failure);
        it.name = run->plugins.count > 1 ? own_name : engine;
        if (!gm_load_plugin(run->plugins.text[i], &it.branch, failure) ||
            !enter(run->own, it, failure))
            return false;
    }
    return run->plugins.count || gm_fail(failure, "branch=plugin needs --plugin FILE.so");
}

static bool add_external(gm_run *run, const char *text, gm_failure *failure) {
    const gm_study *study = run->own;
    const char *end = text;
    while (gm_is_letter(*end) || gm_is_digit(*end) || (end > text && gm_is_one_of(*end, "_.+- ")))
        end++;
    if (end == text || *end != '=' || !end[1])
        return gm_fail(
            failure,
            "--external takes NAME=COMMAND, with a name of letters, digits and _.+-, not '%s'",
            text);
    const char *name = gm_copy(&run->arena, text, (size_t)(end - text), failure);
    for (size_t i = 0; i < study->strategy_count && name; i++)
        if (strcmp(study->strategy[i].name, name) == 0)
            return gm_fail(failure, "--external: the name %s is taken", name);
    return enter(run->own, (gm_bench_strategy){name, .command = end + 1}, failure);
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
    gm_study *study = run->own;
    const char *usual = run->plugins.count       ? "norvig"
                        : study->externals.count ? "lanes"
                                                 : "naive+norvig+lanes+general";
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (!expand(run, study->sweeps.text[i], failure))
            return false;
    if (!study->sweeps.count && !expand(run, usual, failure))
        return false;
    /* A plug-in that no strategy names gets a strategy of its own. */
    bool has_plugin = false;
    for (size_t i = 0; i < study->strategy_count; i++)
        has_plugin |= study->strategy[i].branch != NULL;
    if (run->plugins.count && !has_plugin && !add(run, "branch=plugin", failure))
        return false;
    study->own_count = study->strategy_count;
    for (size_t i = 0; i < study->externals.count; i++)
        if (!add_external(run, study->externals.text[i], failure))
            return false;
    return true;
}
