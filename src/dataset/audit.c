#include "dataset/audit.h"

#include <inttypes.h>

#include "grid/rules/breaches.h"

const char *const gm_audit_finding_names[GM_AUDIT_FINDINGS] = {
    "malformed", "invalid", "unsolvable",      "multiple", "wrong_answer",
    "duplicate", "leak",    "shared_solution", "gave_up"};

/* A place is one word: the index of a file, and a line in the bits below it. */
enum { LINE_BITS = 36 };

gm_examination gm_examine_entry(const gm_dataset_entry *entry, bool compares_solutions,
                                char words[GM_REASON_SIZE]) {
    const gm_puzzle *puzzle = &entry->puzzle;
    if (!puzzle->cells)
        return (gm_examination){.status = GM_MALFORMED, .detail = entry->unreadable};
    gm_examination it = {.keys.puzzle = gm_key_of_puzzle(entry, true),
                         .status = entry->status,
                         .clues = gm_count_clues(puzzle->board->shape, puzzle->cells),
                         .has_answer = (entry->solution || entry->status == GM_GAVE_UP) &&
                                       (entry->answer || entry->unreadable)};
    if (compares_solutions)
        it.keys.solution = gm_key_of_solution(entry);
    if (entry->status == GM_INVALID) {
        gm_describe_first_breach(puzzle, words);
        it.detail = words;
    } else if (it.has_answer && !entry->answer) {
        it.detail = entry->unreadable;
    } else if (it.has_answer && !gm_is_right_answer(puzzle, entry->answer, words)) {
        it.detail = words;
    }
    return it;
}

bool gm_audit_file(gm_auditor *auditor, const char *name, bool is_last, gm_failure *failure) {
    const char *copy = gm_copy(&auditor->arena, name, strlen(name), failure);
    gm_put(&auditor->names, &copy, sizeof copy);
    auditor->puzzles.has_values = auditor->solutions.has_values = true;
    auditor->is_in_last_file = is_last;
    return (copy && !auditor->names.failed) || gm_fail_memory(failure);
}

/* Where the findings of one record go. */
typedef struct reporter {
    gm_auditor *auditor;
    uint64_t line;
    gm_audit_fn *report;
    void *context;
} reporter;

static void report_finding(const reporter *to, gm_audit_finding finding, const char *detail) {
    to->auditor->found[finding]++;
    to->report(to->context, to->line, finding, detail);
}

static void report_own_faults(const reporter *to, const gm_examination *record) {
    if (record->status == GM_MALFORMED)
        report_finding(to, GM_FOUND_MALFORMED, record->detail);
    else if (record->status == GM_INVALID)
        report_finding(to, GM_FOUND_INVALID, record->detail);
    else if (record->status == GM_UNSOLVABLE)
        report_finding(to, GM_FOUND_UNSOLVABLE, "no solution");
    else if (record->status == GM_MULTIPLE)
        report_finding(to, GM_FOUND_MULTIPLE, "two solutions or more");
    else if (record->status == GM_GAVE_UP)
        report_finding(to, GM_FOUND_GAVE_UP, "the guesses ran out before a verdict");
    if (record->has_answer && record->detail)
        report_finding(to, GM_FOUND_WRONG_ANSWER, record->detail);
}

/* A finding that cites the place `first`. */
static void report_repeat(const reporter *to, gm_audit_finding finding, uint64_t first) {
    const char *const *names = (const char *const *)to->auditor->names.data;
    gm_buffer *detail = &to->auditor->detail;
    detail->length = 0;
    gm_put_format(detail, "the same %s as line %" PRIu64,
                  finding == GM_FOUND_SHARED_SOLUTION ? "solution" : "puzzle",
                  first % ((uint64_t)1 << LINE_BITS));
    if (finding != GM_FOUND_DUPLICATE)
        gm_put_format(detail, " of %s", names[first >> LINE_BITS]);
    report_finding(to, finding, gm_buffer_string(detail));
}

/* Returns false if memory ran out. */
static bool report_repeats(const reporter *to, gm_entry_keys keys) {
    gm_auditor *auditor = to->auditor;
    uint64_t file_start = (uint64_t)(auditor->names.length / sizeof(char *) - 1) << LINE_BITS;
    uint64_t puzzle_at = file_start + to->line, solution_at = puzzle_at;
    gm_addition addition = gm_key_set_add(&auditor->puzzles, keys.puzzle, &puzzle_at);
    bool is_leak = puzzle_at < file_start;
    if (addition == GM_KNOWN)
        report_repeat(to, is_leak ? GM_FOUND_LEAK : GM_FOUND_DUPLICATE, puzzle_at);

    if (keys.solution.low && auditor->is_in_last_file)
        gm_key_set_has(&auditor->solutions, keys.solution, &solution_at);
    else if (keys.solution.low &&
             gm_key_set_add(&auditor->solutions, keys.solution, &solution_at) == GM_NO_ROOM)
        return false;
    if (solution_at < file_start && !is_leak)
        report_repeat(to, GM_FOUND_SHARED_SOLUTION, solution_at);
    return addition != GM_NO_ROOM && !auditor->detail.failed;
}

bool gm_audit_record(gm_auditor *auditor, const gm_examination *record, uint64_t line,
                     gm_audit_fn *report, void *context, gm_failure *failure) {
    reporter to = {auditor, line, report, context};
    report_own_faults(&to, record);
    if (record->status == GM_MALFORMED)
        return true;
    auditor->with_clues[record->clues]++;
    return report_repeats(&to, record->keys) || gm_fail_memory(failure);
}

void gm_auditor_free(gm_auditor *auditor) {
    gm_key_set_free(&auditor->puzzles);
    gm_key_set_free(&auditor->solutions);
    gm_buffer_free(&auditor->names);
    gm_buffer_free(&auditor->detail);
    gm_arena_free(&auditor->arena);
}
