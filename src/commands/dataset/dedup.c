#include "canon/minlex.h"
#include "commands/common/puzzles.h"
#include "grid/validate.h"

enum { KEPT = GM_OWN_COUNTERS, DROPPED };
enum { BY_CLASS, BY_TEXT };

typedef struct sieve {
    gm_texts against;
    uint64_t by;

    /* Of the first input, which the output takes after. */
    gm_layout layout;
    gm_span header; /* NULL until it has begun */
} sieve;

static const gm_option options[] = {
    {"against", "FILE", "also drop what this file holds; may repeat", gm_parse_texts,
     offsetof(sieve, against), .effect = GM_BY_PRESENCE},
    {"by", "class|text", "what counts as the same puzzle (default class)", gm_parse_choice,
     offsetof(sieve, by), .effect = GM_BY_VALUE},
    {0},
};

/* The files of --against are read first, and their records get no id. */
static bool prepare(gm_run *run, gm_failure *failure) {
    const gm_texts *against = &((const sieve *)run->own)->against;
    gm_pipeline *pipeline = &run->pipeline;
    size_t count = against->count + pipeline->input_count;
    gm_input *inputs = gm_allocate(&run->arena, count, sizeof *inputs, failure);
    for (size_t i = 0; inputs && i < count; i++)
        inputs[i] = i < against->count ? (gm_input){.path = against->text[i]}
                                       : pipeline->inputs[i - against->count];
    pipeline->inputs = inputs;
    pipeline->input_count = count;
    pipeline->unnumbered_inputs = against->count;
    return inputs;
}

/* Keeps a key for each record; for a malformed one it is zero. */
static void work(gm_worker *worker) {
    bool by_class = ((const sieve *)worker->run->own)->by == BY_CLASS;
    gm_key *keys = worker->chunk->kept;
    for (gm_puzzles batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            gm_key key = {0, 0};
            if (row.puzzle) {
                gm_shape shape = row.board->shape;
                if (by_class && !gm_has_minlex(shape)) {
                    gm_refuse_size(worker, &row,
                                   "only 4x4, 6x6 and 9x9 have classes; give --by text");
                    return;
                }
                row.status = gm_has_clash(shape, row.puzzle) ? GM_INVALID : GM_VALID;
                bool has_class = by_class && row.status == GM_VALID;
                key = (has_class ? gm_class_key : gm_text_key)(shape, row.puzzle);
            }
            keys[worker->chunk->kept_count++] = key;
            if (row.record->id)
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

static bool begin_rows(gm_run *run, gm_chunk *chunk) {
    sieve *own = run->own;
    if (own->header.at)
        return fits_in(own, chunk) ||
               gm_fail(
                   &chunk->failure,
                   "%s is laid out unlike the first input, so their records cannot share a file; "
                   "pipe them in through `gridmill validate --columns puzzle`",
                   gm_input_name(chunk->input));
    own->layout = chunk->layout;
    size_t length = gm_length(chunk->header);
    const char *copy = gm_copy(&run->arena, chunk->header.at, length, &chunk->failure);
    own->header = (gm_span){copy, copy ? copy + length : NULL};
    gm_put_span(&chunk->rows[GM_RESULTS], chunk->header);
    gm_put_string(&chunk->rows[GM_RESULTS], length ? "\n" : "");
    return copy;
}

static void sift(gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    const gm_record *record = chunk->records;
    if (record->id && !begin_rows(worker->run, chunk))
        return;
    const gm_key *keys = chunk->kept;
    for (const gm_key *key = keys; key < keys + chunk->kept_count; key++, record++) {
        gm_addition addition = key->low ? gm_remember(worker, *key, NULL) : GM_ADDED;
        if (addition == GM_NO_ROOM)
            return;
        if (record->id)
            chunk->tally.counter[addition == GM_ADDED ? KEPT : DROPPED]++;
        if (record->id && addition == GM_ADDED)
            gm_put_record(&chunk->rows[GM_RESULTS], &chunk->layout, record->text);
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
    .examples = "gridmill dataset dedup train.csv --against test.csv -o clean.csv\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_OUTPUT,
    .own_size = sizeof(sieve),
    .prepare = prepare,
    .steps = {.parallel = work, .ordered = sift, .kept_size = sizeof(gm_key)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
};
