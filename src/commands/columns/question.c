#include "commands/columns/question.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "commands/columns/ratings.h"
#include "commands/columns/registry.h"
#include "rating/grade.h"

bool gm_read_conditions(gm_run *run, gm_failure *failure) {
    gm_question *it = &run->question;
    gm_column_list known = gm_columns_of(run->command);

    it->tested.hints = run->pipeline.input_count &&
                               (run->command->tested_columns || !run->command->concludes_with_table)
                           ? &run->hints
                           : NULL;
    for (size_t i = 0; i < it->where.count; i++)
        if (!gm_read_test(&it->tests[i], it->where.text[i], &it->tested, known.item, &run->arena,
                          failure))
            return false;
    it->shown = gm_needs_of(&run->table[GM_RESULTS]);
    return true;
}

static const gm_column *column_of(const gm_question *it, const gm_test *test) {
    return &it->tested.column[test->column];
}

static bool is_of_record(const gm_column *column) {
    static const gm_column *const plain[] = {&gm_id_column,     &gm_file_column, &gm_line_column,
                                             &gm_puzzle_column, &gm_side_column, &gm_clues_column,
                                             &gm_rules_column};
    for (size_t i = 0; i < GM_COUNT(plain); i++)
        if (column->get == plain[i]->get)
            return true;
    return column->type == GM_TYPE_CARRIED;
}

/* A status is final from the start, unless some search may yet give up. */
static uint32_t needs_of(const gm_run *run, const gm_test *test) {
    const gm_column *column = column_of(&run->question, test);
    bool is_late =
        column->get == gm_detail_column.get || column->get == gm_time_ns_column.get ||
        (column->get == gm_status_column.get && run->solver.max_guesses != GM_UNLIMITED) ||
        column->needs == GM_NEEDS_NESTING;
    return is_late && run->question.shown ? column->needs | run->question.shown | GM_NEEDS_ALL_SHOWN
                                          : column->needs;
}

/* The rating past which a test comes out the same, in tenths; or -1 if it is no test of that. */
static int last_rating_in_doubt(const gm_question *it, const gm_test *test) {
    bool is_at_start = test->comparison == GM_LESS || test->comparison == GM_AT_LEAST;
    if (column_of(it, test)->get == gm_grade_column.get && test->comparison != GM_HAS) {
        const gm_grade *grade = &gm_grades[test->rank];
        return (int)(is_at_start ? grade->least - !!grade->least : grade->most);
    }
    if (column_of(it, test)->get != gm_rating_column.get)
        return -1;
    double tenths = fmin(fmax(strtod(test->value.at, NULL) * 10, 1), UINT8_MAX);
    return (int)(is_at_start ? ceil(tenths - 1e-6) - 1 : floor(tenths + 1e-6));
}

/* A rating may stop past an upper bound, since the row is then dropped; and past all the bounds, if
 * nothing else looks at it. */
static unsigned highest_rating(const gm_question *it) {
    int ceiling = UINT8_MAX, highest = it->shown & GM_NEEDS_RATING ? UINT8_MAX : 0;
    for (const gm_test *test = it->tests; test < it->tests + it->where.count; test++) {
        int last = last_rating_in_doubt(it, test);
        bool is_upper = test->comparison == GM_LESS || test->comparison == GM_AT_MOST ||
                        test->comparison == GM_EXACTLY;
        if (last >= 0 && is_upper && last < ceiling)
            ceiling = last;
        if (last < 0 && test->needs & GM_NEEDS_RATING)
            last = UINT8_MAX;
        highest = last > highest ? last : highest;
    }
    return (unsigned)(!it->where.count || ceiling < highest ? ceiling : highest);
}

static int by_needs(const void *a, const void *b) {
    const gm_test *first = a, *second = b;
    if (first->needs != second->needs)
        return first->needs < second->needs ? -1 : 1;
    return first->column < second->column ? -1 : 1;
}

void gm_settle_question(gm_run *run) {
    gm_question *it = &run->question;
    it->needs = it->shown;
    for (gm_test *test = it->tests; test < it->tests + it->where.count; test++) {
        it->needs |= test->needs = needs_of(run, test);
        it->skips_records |= is_of_record(column_of(it, test));
    }
    /* The report and --strict are about every record's verdict. */
    it->skips_records &=
        run->command->may_skip_records && !run->strict && !run->pipeline.output[GM_REPORT];
    if (it->needs & GM_NEEDS_NESTING && run->pipeline.input_count)
        run->pipeline.largest_chunk = GM_RATED_CHUNK;
    qsort(it->tests, it->where.count, sizeof *it->tests, by_needs);
    it->highest_rating = highest_rating(it);
}

bool gm_is_wanted(gm_worker *worker, gm_row *row) {
    const gm_question *it = &worker->run->question;
    for (const gm_test *test = it->tests; test < it->tests + it->where.count; test++)
        if (!gm_find_out(worker, row, test->needs) ||
            !gm_passes(test, &it->tested, row, &worker->field))
            return false;
    return true;
}

bool gm_may_be_wanted(gm_worker *worker, const gm_row *row) {
    const gm_question *it = &worker->run->question;
    for (const gm_test *test = it->tests; test < it->tests + it->where.count; test++)
        if (is_of_record(column_of(it, test)) && !gm_passes(test, &it->tested, row, &worker->field))
            return false;
    return true;
}

void gm_tell_kept(gm_facts *facts, const gm_run *run) {
    const uint64_t *counter = run->outcome.tally.counter;
    uint64_t kept = counter[GM_WANTED_ROWS],
             dropped = counter[GM_DROPPED_ROWS] + counter[GM_SKIPPED_RECORDS];
    if (!run->question.where.count && !kept && !dropped) /* merge has only the counts */
        return;
    gm_tell_count(facts, "kept", "kept ", kept);
    gm_note_count(facts, "dropped", dropped);
    gm_put_string(&facts->text, " of ");
    gm_put_grouped(&facts->text, kept + dropped);
    gm_put_string(&facts->text, kept + dropped == 1 ? " row\n" : " rows\n");
}
