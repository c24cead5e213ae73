#include "lab/strategy.h"

#include <stdio.h>
#include <string.h>

#include "lab/rules.h"

static const struct {
    const char *name, *meaning;
    gm_engine engine;
} presets[] = {
    {"naive", "propagate=none,branch=first,order=ascending", GM_LAB},
    {"norvig", "propagate=hidden,branch=mrv,order=ascending", GM_LAB},
    {"lanes", NULL, GM_LANES},
    {"general", NULL, GM_GENERAL},
    {NULL, NULL, GM_LAB},
};

typedef const char *name_fn(unsigned index);

static const char *preset_name(unsigned index) {
    return presets[index].name;
}

static const char *propagation_name(unsigned index) {
    return gm_propagations[index].name;
}

static const char *branching_name(unsigned index) {
    return gm_branchings[index].name;
}

static const char *ordering_name(unsigned index) {
    return gm_orderings[index].name;
}

static bool look_up(name_fn *name, const char *what, const char *word, size_t length,
                    unsigned *index, char *fault) {
    for (*index = 0; name(*index); ++*index)
        if (strlen(name(*index)) == length && strncmp(name(*index), word, length) == 0)
            return true;
    int used = snprintf(fault, GM_STRATEGY_FAULT_SIZE, "'%.*s' is no %s; choose from",
                        length < 40 ? (int)length : 40, word, what);
    for (unsigned i = 0; name(i); i++)
        used += snprintf(fault + used, GM_STRATEGY_FAULT_SIZE - (size_t)used, "%s %s", i ? "," : "",
                         name(i));
    if (name == preset_name)
        snprintf(fault + used, GM_STRATEGY_FAULT_SIZE - (size_t)used,
                 ", or propagate=...,branch=...,order=...");
    return false;
}

static bool parse_words(const char *text, gm_strategy *strategy, char *fault);

static bool parse_word(const char *word, size_t length, gm_strategy *strategy, char *fault) {
    const struct {
        const char *key, *what;
        name_fn *name;
        unsigned *index;
    } parts[] = {{"propagate=", "propagation", propagation_name, &strategy->propagate},
                 {"branch=", "branching", branching_name, &strategy->branch},
                 {"order=", "order", ordering_name, &strategy->order}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        size_t key = strlen(parts[i].key);
        if (strncmp(word, parts[i].key, key) == 0)
            return look_up(parts[i].name, parts[i].what, word + key, length - key, parts[i].index,
                           fault);
    }
    unsigned preset;
    if (!look_up(preset_name, "strategy", word, length, &preset, fault))
        return false;
    strategy->engine = presets[preset].engine;
    return !presets[preset].meaning || parse_words(presets[preset].meaning, strategy, fault);
}

static bool parse_words(const char *text, gm_strategy *strategy, char *fault) {
    for (const char *word = text, *end;; word = end + 1) {
        end = strchrnul(word, ',');
        if (!parse_word(word, (size_t)(end - word), strategy, fault))
            return false;
        if (strategy->engine != GM_LAB && strchr(text, ',')) {
            snprintf(fault, GM_STRATEGY_FAULT_SIZE, "lanes and general take no other words");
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

bool gm_strategy_needs_plugin(const gm_strategy *strategy) {
    return strategy->engine == GM_LAB && strcmp(branching_name(strategy->branch), "plugin") == 0;
}

bool gm_strategy_is_random(const gm_strategy *strategy) {
    return strategy->engine == GM_LAB && (strcmp(branching_name(strategy->branch), "random") == 0 ||
                                          strcmp(ordering_name(strategy->order), "random") == 0 ||
                                          gm_strategy_needs_plugin(strategy));
}
