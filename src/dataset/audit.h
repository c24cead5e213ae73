/* Finds what is wrong with the files of a data set. Any thread examines an entry by itself, and one
 * thread then takes the examinations in order, and compares each with those before it. */
#pragma once

#include "base/arena.h"
#include "canon/key_set.h"
#include "dataset/entry.h"

/* State files count findings in this order, so it must never change. */
typedef enum gm_audit_finding {
    GM_FOUND_MALFORMED,
    GM_FOUND_INVALID,
    GM_FOUND_UNSOLVABLE,
    GM_FOUND_MULTIPLE,
    GM_FOUND_WRONG_ANSWER,
    GM_FOUND_DUPLICATE,
    GM_FOUND_LEAK,
    GM_FOUND_SHARED_SOLUTION,
    GM_FOUND_GAVE_UP,
    GM_AUDIT_FINDINGS
} gm_audit_finding;

extern const char *const gm_audit_finding_names[GM_AUDIT_FINDINGS];

/* What an entry shows by itself. */
typedef struct gm_examination {
    gm_entry_keys keys;
    gm_status status;
    unsigned clues;
    bool has_answer;    /* a stored one was checked */
    const char *detail; /* why it is malformed or invalid, or why its answer is wrong; else NULL */
} gm_examination;

/* The entry must have been solved. The detail lies in `words`, or is the entry's own. Solutions are
 * compared only between files, so an audit of one file can do without their keys. */
gm_examination gm_examine_entry(const gm_dataset_entry *entry, bool compares_solutions,
                                char words[GM_REASON_SIZE]);

/* The detail is valid during the call only. */
typedef void gm_audit_fn(void *context, uint64_t line, gm_audit_finding finding,
                         const char *detail);

/* Start from zeros. */
typedef struct gm_auditor {
    uint64_t found[GM_AUDIT_FINDINGS];
    uint64_t with_clues[GM_MAX_CELLS + 1]; /* how many puzzles have so many */

    /* Its own. */
    gm_key_set puzzles, solutions; /* with the file and line where each first stood */
    gm_buffer names;               /* an array, by file; their text is in the arena */
    gm_arena arena;
    gm_buffer detail;
    bool is_in_last_file;
} gm_auditor;

/* Comes before the records of each file. Details cite the name, which is copied. `is_last` saves
 * the memory for solutions that no later file will be compared with. */
GM_MUST_CHECK bool gm_audit_file(gm_auditor *auditor, const char *name, bool is_last,
                                 gm_failure *failure);

/* False in a file that is both the first and the last. */
static inline bool gm_audit_compares_solutions(const gm_auditor *auditor) {
    return !auditor->is_in_last_file || auditor->names.length > sizeof(char *);
}

/* Reports all the findings of the record that starts on this line. */
GM_MUST_CHECK bool gm_audit_record(gm_auditor *auditor, const gm_examination *record, uint64_t line,
                                   gm_audit_fn *report, void *context, gm_failure *failure);

void gm_auditor_free(gm_auditor *auditor);
