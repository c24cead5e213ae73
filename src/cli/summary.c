#include "cli/cli.h"

#include <inttypes.h>

#include "base/escape.h"
#include "commands/columns/question.h"
#include "commands/run/digest.h"
#include "solver/isa.h"

enum { LISTED_INPUTS = 8 };

static void note_skipped(gm_facts *facts, const char *noun, const char *key, uint64_t count,
                         bool is_listed) {
    gm_note_count(facts, key, count);
    if (count && is_listed)
        gm_put_format(&facts->text, "; %" PRIu64 " %s%s skipped", count, noun,
                      count == 1 ? "" : "s");
}

static void note_inputs(gm_facts *facts, const gm_input *inputs, const gm_outcome *outcome) {
    gm_note_open(facts, "inputs", '[');
    for (size_t i = 0; i < outcome->input_count; i++) {
        const gm_input_report *input = &outcome->inputs[i];
        gm_span name = gm_span_of(gm_input_name(&inputs[i]));
        bool is_listed = i < LISTED_INPUTS && !inputs[i].text;
        gm_note_open(facts, NULL, '{');
        gm_note_text(facts, "file", name);
        gm_note_text(facts, "layout", gm_contents(&input->layout));
        gm_note_count(facts, "records", input->records);
        if (inputs[i].tap.add) {
            gm_digest digest = gm_digest_of(&inputs[i]);
            gm_note_text(facts, digest.key, gm_span_of(digest.hex));
        }
        if (is_listed) {
            gm_put_printable(&facts->text, name);
            gm_put_string(&facts->text, ": ");
            gm_put_printable(&facts->text, gm_contents(&input->layout));
        }
        note_skipped(facts, "title", "titles", input->skipped.titles, is_listed);
        note_skipped(facts, "header", "headers", input->skipped.headers, is_listed);
        note_skipped(facts, "comment", "comments", input->skipped.comments, is_listed);
        note_skipped(facts, "note", "notes", input->skipped.notes, is_listed);
        gm_put_string(&facts->text, is_listed ? "\n" : "");
        gm_note_close(facts, '}');
    }
    gm_note_close(facts, ']');
    if (outcome->input_count > LISTED_INPUTS)
        gm_put_format(&facts->text, "and %zu more files, which --summary lists\n",
                      outcome->input_count - LISTED_INPUTS);
}

/* Returns how many records there are. */
static uint64_t note_statuses(gm_facts *facts, const gm_tally *tally) {
    uint64_t records = tally->counter[GM_SKIPPED_RECORDS];

    for (size_t i = 0; i < GM_STATUSES; i++)
        records += tally->counter[i];
    gm_tell_count(facts, "records", "", records);
    gm_put_string(&facts->text, records == 1 ? " record" : " records");
    gm_note_open(facts, "statuses", '{');
    const char *separator = ": ";
    for (gm_status status = 0; status <= GM_OK; status++) {
        if (!tally->counter[status]) {
            gm_note_count(facts, gm_status_name(status), 0);
            continue;
        }
        gm_tell_count(facts, gm_status_name(status), separator, tally->counter[status]);
        gm_put_format(&facts->text, " %s", gm_status_name(status));
        separator = ", ";
    }
    gm_note_close(facts, '}');
    if (tally->counter[GM_SKIPPED_RECORDS]) {
        gm_tell_count(facts, "skipped", separator, tally->counter[GM_SKIPPED_RECORDS]);
        gm_put_string(&facts->text, " dropped before solving");
    }
    gm_put_char(&facts->text, '\n');
    return records;
}

/* Solutions that are read in place of their puzzles all come out unique, and look like success. */
static void note_full_grids(gm_facts *facts, const gm_run *run, uint64_t records) {
    const uint64_t *counter = run->outcome.tally.counter;
    if (run->command->takes_full_grids || !counter[GM_FULL_GRIDS] ||
        counter[GM_FULL_GRIDS] + counter[GM_MALFORMED] < records)
        return;
    const char *warning = "every puzzle is a full grid; if these are the solutions, choose the "
                          "puzzles with --field";
    gm_note_text(facts, "warning", gm_span_of(warning));
    gm_put_format(&facts->text, "warning: %s\n", warning);
}

static void warn_of_giving_up(gm_facts *facts, const gm_run *run) {
    uint64_t count = run->outcome.tally.counter[GM_GAVE_UP];
    if (count && run->command->on_giving_up)
        gm_warn(facts, "--max-guesses ran out for %" PRIu64 " puzzle%s; such a one %s", count,
                count == 1 ? "" : "s", run->command->on_giving_up);
}

static void note_speed(gm_facts *facts, const gm_run *run, uint64_t records) {
    const gm_outcome *outcome = &run->outcome;
    const gm_isa_entry *isa = gm_isa_find((gm_isa)run->solver.isa);
    uint64_t all = outcome->tally.records, resumed = outcome->resumed_records;
    double seconds = (double)outcome->elapsed_ns / 1e9;
    double rate = all ? (double)records * (double)(all - resumed) / (double)all / seconds : 0;
    gm_note_count(facts, "resumed", resumed);
    gm_note_real(facts, "seconds", seconds);
    gm_note_real(facts, "per_second", rate);
    gm_note_open(facts, "serial_seconds", '{');
    gm_note_real(facts, "reading", (double)outcome->reading_ns / 1e9);
    gm_note_real(facts, "writing", (double)outcome->writing_ns / 1e9);
    gm_note_close(facts, '}');
    gm_note_real(facts, "storing_seconds", (double)outcome->storing_ns / 1e9);
    gm_note_count(facts, "threads", outcome->threads);
    gm_note_text(facts, "isa", gm_span_of(isa->name));
    gm_put_duration(&facts->text, (double)outcome->elapsed_ns);
    gm_put_format(&facts->text, " on %u thread%s (%s)", outcome->threads,
                  outcome->threads == 1 ? "" : "s", isa->name);
    if (!run->command->steps.after_input) {
        gm_put_string(&facts->text, ": ");
        gm_put_grouped(&facts->text, (uint64_t)rate);
        gm_put_string(&facts->text, " a second");
    }
    if (resumed)
        gm_put_format(&facts->text, ", resumed after record %" PRIu64, resumed);
    gm_put_char(&facts->text, '\n');
}

static void note_time(gm_facts *facts, const char *key, const char *label, uint64_t ns) {
    gm_note_count(facts, key, ns);
    gm_put_string(&facts->text, label);
    gm_put_duration(&facts->text, (double)ns);
}

static void note_times(gm_facts *facts, const gm_tally *tally) {
    gm_note_open(facts, "time_ns", '{');
    gm_note_count(facts, "total", tally->time_ns.sum);
    note_time(facts, "median", "each puzzle: median ", gm_quantile(&tally->time_ns, 0.5));
    note_time(facts, "p99", ", p99 ", gm_quantile(&tally->time_ns, 0.99));
    note_time(facts, "max", ", slowest ", tally->time_ns.max);
    gm_note_count(facts, "slowest_id", tally->slowest_id);
    gm_put_format(&facts->text, " (id %" PRIu64 ")\n", tally->slowest_id);
    gm_note_close(facts, '}');
}

void gm_summarise(gm_facts *facts, const gm_run *run) {
    const gm_outcome *outcome = &run->outcome;
    gm_note_open(facts, NULL, '{');
    gm_note_text(facts, "command", gm_span_of(run->command->name));
    gm_note_text(facts, "version", gm_span_of(gm_version()));
    note_inputs(facts, run->pipeline.inputs, outcome);
    size_t before = facts->text.length;
    uint64_t records = note_statuses(facts, &outcome->tally);
    if (run->command->steps.after_input && !records) /* such a command may run without input */
        facts->text.length = before;
    gm_tell_kept(facts, run);
    note_full_grids(facts, run, records);
    warn_of_giving_up(facts, run);
    note_speed(facts, run, records);
    if (outcome->tally.time_ns.count)
        note_times(facts, &outcome->tally);
    if (run->uses_chance) {
        gm_note_count(facts, "seed", run->solver.seed);
        gm_put_format(&facts->text, "seed %" PRIu64 "\n", run->solver.seed);
    }
}
