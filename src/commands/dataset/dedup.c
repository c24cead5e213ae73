#include "dataset/dedup.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "commands/dataset/entries.h"
#include "commands/options/against.h"
#include "commands/rows/batch.h"

enum { KEPT = GM_OWN_COUNTERS, DROPPED };

typedef struct dedup_run {
    gm_texts against;
    uint64_t by;
    gm_deduplicator dedup;

    /* Of the first input, which the output takes after. */
    gm_layout layout;
    gm_span header; /* NULL until it has begun */
} dedup_run;

static const gm_option options[] = {
    {"against", "FILE", "also drop what this file holds; may repeat", gm_parse_texts,
     offsetof(dedup_run, against), .effect = GM_BY_PRESENCE},
    {"by", GM_DEDUP_BASES,
     "what repeats: an equivalent puzzle (default), the very same, or an equivalent solution",
     gm_parse_choice, offsetof(dedup_run, by), .effect = GM_BY_VALUE},
    {0},
};

static bool prepare(gm_run *run, gm_failure *failure) {
    dedup_run *own = run->own;
    own->dedup.by = (gm_dedup_basis)own->by;
    run->hints.wants_answers = gm_dedup_solves(&own->dedup);
    return gm_read_first(run, &own->against, failure);
}

static void release(gm_run *run) {
    gm_deduplicator_free(&((dedup_run *)run->own)->dedup);
}

/* Without its solution, any record that is kept might be a leak. */
static void refuse_unsolved(gm_chunk *chunk, const gm_row *row) {
    gm_fail(&chunk->failure,
            "%s, line %" PRIu64 " gave up, but --against needs its solution; raise --max-guesses",
            gm_input_name(chunk->input), row->record->line);
}

static void make_keys(gm_worker *worker) {
    const gm_deduplicator *dedup = &((const dedup_run *)worker->run->own)->dedup;
    gm_entry_keys *kept = worker->chunk->kept;
    gm_answer_reader answers;
    answers.layout = gm_layout_of_answers(&worker->chunk->layout);
    for (gm_row_batch batch = {.worker = worker};
         gm_dedup_solves(dedup) ? gm_next_solved_puzzles(&batch) : gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            /* A stored answer matters only where the solver has not named the one solution. */
            gm_dataset_entry entry = row.status == GM_MULTIPLE || row.status == GM_GAVE_UP
                                         ? gm_entry_with_answer(&row, &answers)
                                         : gm_entry_of(&row);
            gm_entry_keys keys = kept[worker->chunk->kept_count++] = gm_dedup_keys(dedup, &entry);
            if (row.status == GM_GAVE_UP && !keys.solution.low && gm_is_from_against(row.record)) {
                refuse_unsolved(worker->chunk, &row);
                return;
            }
            row.status = entry.status;
            if (!gm_is_from_against(row.record))
                gm_count_row(worker, &row);
        }
    }
}

/* Whether the chunk's records would read the same among those of the first input. */
static bool fits_in(const dedup_run *own, const gm_chunk *chunk) {
    return gm_layouts_mix(&own->layout, &chunk->layout) &&
           (!gm_length(chunk->header) || !gm_length(own->header) ||
            gm_is_same(chunk->header, own->header));
}

/* The format that the records have when they are copied. */
static const gm_sink *format_of(const gm_dialect *dialect) {
    if (dialect->syntax->find_named)
        return &gm_sinks[GM_JSONL];
    if (dialect->syntax->needs_a_gap && dialect->separator != ',')
        return &gm_sinks[GM_GRID];
    return &gm_sinks[dialect->fields <= 1 ? GM_LINE : dialect->separator == '\t' ? GM_TSV : GM_CSV];
}

static bool check_name(const gm_run *run, gm_chunk *chunk) {
    const gm_sink *format = format_of(&chunk->layout.dialect);
    return run->began_with ||
           (format == &gm_sinks[GM_JSONL] && run->format == &gm_sinks[GM_JSON]) ||
           gm_check_name_suits(run->pipeline.output[GM_RESULTS], format, &chunk->failure);
}

/* Under a name that promises JSON, a record that Python printed or that spans lines is rewritten.
 */
static void copy_record(gm_worker *worker, gm_span record) {
    const gm_sink *format = worker->run->format;
    gm_buffer *to = &worker->chunk->rows[GM_RESULTS], *copy = &worker->field;
    bool is_array = format == &gm_sinks[GM_JSON];
    if (!is_array && format != &gm_sinks[GM_JSONL]) {
        gm_put_record(to, &worker->chunk->layout, record);
        return;
    }
    copy->length = 0;
    gm_put_record(copy, &worker->chunk->layout, record);
    gm_span value = gm_trim(gm_contents(copy));
    bool is_one_json_line = gm_find_any(value, '\n', '\'', '\r') == value.end;
    gm_put_string(to, is_array ? GM_BEFORE_ITEM : "");
    (is_one_json_line ? gm_put_span : gm_json_put_strictly)(to, value);
    gm_put_string(to, is_array ? "" : "\n");
    to->failed |= copy->failed;
}

static bool begin_rows(gm_run *run, gm_chunk *chunk) {
    dedup_run *own = run->own;
    if (own->header.at)
        return fits_in(own, chunk) ||
               gm_fail(
                   &chunk->failure,
                   "%s is laid out unlike the first input, so their records cannot share a file; "
                   "pipe them in through `gridmill validate --columns puzzle`",
                   gm_input_name(chunk->input));
    if (!check_name(run, chunk))
        return false;
    own->layout = chunk->layout;
    size_t length = gm_length(chunk->header);
    const char *copy = gm_copy(&run->arena, chunk->header.at, length, &chunk->failure);
    own->header = (gm_span){copy, copy ? copy + length : NULL};
    gm_put_span(&chunk->rows[GM_RESULTS], chunk->header);
    gm_put_string(&chunk->rows[GM_RESULTS], length ? "\n" : "");
    return copy;
}

static void drop_repeats(gm_worker *worker) {
    gm_deduplicator *dedup = &((dedup_run *)worker->run->own)->dedup;
    gm_chunk *chunk = worker->chunk;
    const gm_entry_keys *keys = chunk->kept;
    bool is_input = !gm_is_from_against(chunk->records);
    if (is_input && !begin_rows(worker->run, chunk))
        return;
    for (size_t i = 0; i < chunk->kept_count; i++) {
        if (is_input && gm_is_repeat(dedup, keys[i])) {
            chunk->tally.counter[DROPPED]++;
        } else if (!gm_dedup_remember(dedup, keys[i], &chunk->failure)) {
            return;
        } else if (is_input) {
            chunk->tally.counter[KEPT]++;
            copy_record(worker, chunk->records[i].text);
        }
    }
}

static void summarise(const gm_run *run, gm_facts *facts) {
    gm_tell_count(facts, "kept", "kept ", run->outcome.tally.counter[KEPT]);
    gm_tell_count(facts, "dropped", ", dropped ", run->outcome.tally.counter[DROPPED]);
    gm_put_char(&facts->text, '\n');
}

const gm_command gm_dedup_command = {
    .name = "dataset dedup",
    .purpose = "keep the first puzzle of each equivalence class",
    .about = "Writes the input's own header and records. Malformed records are kept.\n",
    .examples = "gridmill dataset dedup train.csv --against test.csv -o clean.csv\n"
                "gridmill dataset dedup test.csv --by solution --against train.csv -o unseen.csv\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_RULES | GM_TAKES_OUTPUT | GM_TAKES_BUDGET,
    .own_size = sizeof(dedup_run),
    .on_giving_up = "may be kept though its solution repeats",
    .prepare = prepare,
    .steps = {.parallel = make_keys, .ordered = drop_repeats, .kept_size = sizeof(gm_entry_keys)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
    .release = release,
};
