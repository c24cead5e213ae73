#include "base/unicode.h"
#include "canon/minlex.h"
#include "commands/dataset/answers.h"
#include "commands/options/against.h"
#include "commands/rows/batch.h"
#include "grid/validate.h"

enum { KEPT = GM_OWN_COUNTERS, DROPPED };
enum { BY_CLASS, BY_TEXT, BY_SOLUTION };

typedef struct sieve {
    gm_texts against;
    uint64_t by;

    /* Of the first input, which the output takes after. */
    gm_layout layout;
    gm_span header; /* NULL until it has begun */
} sieve;

/* A record repeats another if they share either key. Zeros are no key. */
typedef struct identity {
    gm_key puzzle, solution;
} identity;

static const gm_option options[] = {
    {"against", "FILE", "also drop what this file holds; may repeat", gm_parse_texts,
     offsetof(sieve, against), .effect = GM_BY_PRESENCE},
    {"by", "class|text|solution",
     "what repeats: an equivalent puzzle (default), the very same, or an equivalent solution",
     gm_parse_choice, offsetof(sieve, by), .effect = GM_BY_VALUE},
    {0},
};

static bool prepare(gm_run *run, gm_failure *failure) {
    const sieve *own = run->own;

    run->hints.wants_answers = own->by == BY_SOLUTION;
    return gm_read_first(run, &own->against, failure);
}

static identity identify(const gm_row *row, uint64_t by, const gm_layout *answers) {
    identity it = {{0, 0}, {0, 0}};
    if (by == BY_SOLUTION)
        it.solution = gm_key_of_solution(answers, row);
    /* Equivalent unique puzzles have equivalent solutions, so that one key does for both. */
    if (row->puzzle.cells && row->status != GM_UNIQUE) {
        gm_shape shape = row->puzzle.board->shape;
        bool has_class = by != BY_TEXT && gm_has_minlex(shape) && row->status != GM_INVALID;
        it.puzzle = (has_class ? gm_class_key : gm_text_key)(shape, row->puzzle.cells);
    }
    return it;
}

static void work(gm_worker *worker) {
    uint64_t by = ((const sieve *)worker->run->own)->by;
    identity *kept = worker->chunk->kept;
    gm_layout answers = gm_layout_of_answers(&worker->chunk->layout);
    for (gm_row_batch batch = {.worker = worker};
         by == BY_SOLUTION ? gm_next_solved_puzzles(&batch) : gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            if (row.puzzle.cells && by == BY_CLASS && !gm_has_minlex(row.puzzle.board->shape)) {
                gm_refuse_size(
                    worker, &row,
                    "only 4x4, 6x6 and 9x9 have classes; give --by text or --by solution");
                return;
            }
            if (row.status == GM_VALID && gm_has_clash(row.puzzle.board->shape, row.puzzle.cells))
                row.status = GM_INVALID;
            kept[worker->chunk->kept_count++] = identify(&row, by, &answers);
            if (!gm_is_from_against(row.record))
                gm_count_row(worker, &row);
        }
    }
}

/* Whether the chunk's records would read the same among those of the first input. */
static bool fits_in(const sieve *own, const gm_chunk *chunk) {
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
    bool is_as_it_should_be = gm_find_any(value, '\n', '\'', '\r') == value.end;
    gm_put_string(to, is_array ? GM_BEFORE_ITEM : "");
    (is_as_it_should_be ? gm_put_span : gm_json_put_strictly)(to, value);
    gm_put_string(to, is_array ? "" : "\n");
    to->failed |= copy->failed;
}

static bool begin_rows(gm_run *run, gm_chunk *chunk) {
    sieve *own = run->own;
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

static bool is_known(const gm_run *run, gm_key key) {
    return key.low && gm_key_set_has(&run->seen, key, NULL);
}

static bool remember(gm_worker *worker, gm_key key) {
    return !key.low || gm_remember(worker, key, NULL) != GM_NO_ROOM;
}

static void sift(gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    const gm_record *record = chunk->records;
    if (!gm_is_from_against(record) && !begin_rows(worker->run, chunk))
        return;
    const identity *kept = chunk->kept;
    for (const identity *it = kept; it < kept + chunk->kept_count; it++, record++) {
        if (!gm_is_from_against(record) &&
            (is_known(worker->run, it->puzzle) || is_known(worker->run, it->solution))) {
            chunk->tally.counter[DROPPED]++;
        } else if (!remember(worker, it->puzzle) || !remember(worker, it->solution)) {
            return;
        } else if (!gm_is_from_against(record)) {
            chunk->tally.counter[KEPT]++;
            copy_record(worker, record->text);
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
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_OUTPUT,
    .own_size = sizeof(sieve),
    .prepare = prepare,
    .steps = {.parallel = work, .ordered = sift, .kept_size = sizeof(identity)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
};
