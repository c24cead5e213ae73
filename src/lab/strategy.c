#include "lab/strategy.h"

#include <stdio.h>
#include <string.h>

#include "lab/rules.h"

/* A preset's `meaning` spells it out as a strategy. Those without one name an engine. */
static const gm_lab_rule presets[] = {
    [GM_LANES] = {.name = "lanes"},
    [GM_GENERAL] = {.name = "general"},
    [GM_DLX] = {.name = "dlx"},
    {"naive", .meaning = "propagate=none,branch=first,order=ascending"},
    {"norvig", .meaning = "propagate=hidden,branch=mrv,order=ascending"},
    {0},
};

static bool look_up(const gm_lab_rule *rules, const char *what, const char *word, size_t length,
                    unsigned *index, char *fault) {
    for (*index = 0; rules[*index].name; ++*index)
        if (strlen(rules[*index].name) == length && strncmp(rules[*index].name, word, length) == 0)
            return true;
    int used = snprintf(fault, GM_STRATEGY_FAULT_SIZE, "'%.*s' is no %s; choose from",
                        length < 40 ? (int)length : 40, word, what);
    for (unsigned i = 0; rules[i].name; i++)
        used += snprintf(fault + used, GM_STRATEGY_FAULT_SIZE - (size_t)used, "%s %s", i ? "," : "",
                         rules[i].name);
    if (rules == presets)
        snprintf(fault + used, GM_STRATEGY_FAULT_SIZE - (size_t)used,
                 ", or propagate=...,branch=...,order=...");
    return false;
}

static bool parse_words(const char *text, gm_strategy *strategy, char *fault);

static bool parse_word(const char *word, size_t length, gm_strategy *strategy, char *fault) {
    const struct {
        const char *key, *what;
        const gm_lab_rule *rules;
        unsigned *index;
    } parts[] = {{"propagate=", "propagation", gm_propagations, &strategy->propagate},
                 {"branch=", "branching", gm_branchings, &strategy->branch},
                 {"order=", "order", gm_orderings, &strategy->order}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        size_t key = strlen(parts[i].key);
        if (strncmp(word, parts[i].key, key) == 0)
            return look_up(parts[i].rules, parts[i].what, word + key, length - key, parts[i].index,
                           fault);
    }
    unsigned preset;
    if (!look_up(presets, "strategy", word, length, &preset, fault))
        return false;
    const char *meaning = presets[preset].meaning;
    strategy->engine = meaning ? GM_LAB : (gm_engine)preset;
    return !meaning || parse_words(meaning, strategy, fault);
}

static bool parse_words(const char *text, gm_strategy *strategy, char *fault) {
    for (const char *word = text, *end;; word = end + 1) {
        end = strchrnul(word, ',');
        if (!parse_word(word, (size_t)(end - word), strategy, fault))
            return false;
        if (strategy->engine != GM_LAB && strchr(text, ',')) {
            snprintf(fault, GM_STRATEGY_FAULT_SIZE, "lanes, general and dlx take no other words");
            return false;
        }
        if (!*end)
            return true;
    }
}

bool gm_parse_strategy(const char *text, gm_strategy *strategy,
                       char fault[GM_STRATEGY_FAULT_SIZE]) {
    *strategy = (gm_strategy){.engine = GM_LANES};
    return !text || (parse_words("norvig", strategy, fault) && parse_words(text, strategy, fault));
}

static void find_arithmetic(void *first, const gm_condition *condition) {
    const gm_rule **rule = first;
    if (!*rule && condition->demand != GM_DISTINCT && condition->demand != GM_ALLOWED)
        *rule = condition->rule;
}

bool gm_strategy_takes(const gm_strategy *strategy, const gm_rules *rules,
                       char fault[GM_STRATEGY_FAULT_SIZE]) {
    const gm_rule *rule = NULL;
    if (strategy->engine == GM_DLX)
        gm_each_condition(rules, find_arithmetic, (void *)&rule);
    if (rule)
        snprintf(fault, GM_STRATEGY_FAULT_SIZE,
                 "dlx cannot honour the rule %s: its exact cover says only that cells differ",
                 gm_rule_kinds[rule->kind].name);
    return !rule;
}

bool gm_strategy_needs_plugin(const gm_strategy *strategy) {
    return strategy->engine == GM_LAB &&
           strcmp(gm_branchings[strategy->branch].name, "plugin") == 0;
}

bool gm_strategy_is_random(const gm_strategy *strategy) {
    return strategy->engine == GM_LAB &&
           (strcmp(gm_branchings[strategy->branch].name, "random") == 0 ||
            strcmp(gm_orderings[strategy->order].name, "random") == 0 ||
            gm_strategy_needs_plugin(strategy));
}
