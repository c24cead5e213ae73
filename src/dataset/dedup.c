#include "dataset/dedup.h"

#include "grid/rules/breaches.h"

bool gm_dedup_by(gm_deduplicator *dedup, const char *name, gm_failure *failure) {
    static const char *const names[] = {"class", "text", "solution"};
    for (gm_dedup_basis by = 0; by < GM_COUNT(names); by++) {
        if (strcmp(name, names[by]) == 0) {
            dedup->by = by;
            return true;
        }
    }
    return gm_fail(failure, "dedup goes by class, text or solution, and not by '%s'", name);
}

gm_entry_keys gm_dedup_keys(const gm_deduplicator *dedup, gm_dataset_entry *entry) {
    gm_entry_keys keys = {{0, 0}, {0, 0}};
    if (!entry->puzzle.cells)
        return keys;
    if (entry->status == GM_VALID && gm_is_invalid(&entry->puzzle))
        entry->status = GM_INVALID;
    if (dedup->by == GM_BY_SOLUTION)
        keys.solution = gm_key_of_solution(entry);
    /* Equivalent unique puzzles have equivalent solutions, so that one key does for both. */
    if (dedup->by != GM_BY_SOLUTION || entry->status != GM_UNIQUE)
        keys.puzzle = gm_key_of_puzzle(entry, dedup->by != GM_BY_TEXT);
    return keys;
}

static bool is_known(const gm_deduplicator *dedup, gm_key key) {
    return key.low && gm_key_set_has(&dedup->seen, key, NULL);
}

bool gm_is_repeat(const gm_deduplicator *dedup, gm_entry_keys keys) {
    return is_known(dedup, keys.puzzle) || is_known(dedup, keys.solution);
}

static bool add(gm_deduplicator *dedup, gm_key key) {
    return !key.low || gm_key_set_add(&dedup->seen, key, NULL) != GM_NO_ROOM;
}

bool gm_dedup_remember(gm_deduplicator *dedup, gm_entry_keys keys, gm_failure *failure) {
    return (add(dedup, keys.puzzle) && add(dedup, keys.solution)) || gm_fail_memory(failure);
}
