#include "canon/key_set.h"
#include "canon/minlex.h"
#include "grid/validate.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"

enum { KEPT = GM_OWN_COUNTERS, DROPPED };

typedef struct sieve {
    gm_key_set seen;
    /* Of the first input, which the output takes after. */
    bool has_begun;
    gm_layout layout;
    gm_buffer header;
} sieve;

static void release(gm_task *task) {
    sieve *own = task->own;
    gm_key_set_free(&own->seen);
    gm_buffer_free(&own->header);
}

/* Notes a key for each record; for a malformed one it is zero. The records of --against have no id.
 */
static void work(const gm_desk *desk) {
    bool by_class = desk->settings->by == GM_BY_CLASS;
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            gm_key key = {0, 0};
            if (row.puzzle) {
                gm_shape shape = row.board->shape;
                if (by_class && !gm_has_minlex(shape)) {
                    gm_refuse_size(desk, &row,
                                   "only 4x4, 6x6 and 9x9 have classes; give --by text");
                    return;
                }
                row.status = gm_has_clash(shape, row.puzzle) ? GM_INVALID : GM_VALID;
                key = (by_class && row.status == GM_VALID ? gm_class_key : gm_text_key)(shape,
                                                                                        row.puzzle);
            }
            gm_put(&desk->chunk->notes, &key, sizeof key);
            if (row.record->id)
                gm_count_row(desk, &row);
        }
    }
}

/* Whether the chunk's records would read the same among those of the first input. */
static bool fits_in(const sieve *own, const gm_chunk *chunk) {
    const gm_buffer *header = &chunk->header;
    return gm_layouts_mix(&own->layout, &chunk->layout) &&
           (!header->length || !own->header.length ||
            (header->length == own->header.length &&
             memcmp(header->data, own->header.data, header->length) == 0));
}

static bool begin_rows(sieve *own, gm_chunk *chunk) {
    if (own->has_begun)
        return fits_in(own, chunk) ||
               gm_fail(
                   &chunk->failure,
                   "%s is laid out unlike the first input, so their records cannot share a file; "
                   "pipe them in through `gridmill validate --columns puzzle`",
                   gm_input_name(chunk->input));
    own->has_begun = true;
    own->layout = chunk->layout;
    gm_put_span(&own->header, gm_contents(&chunk->header));
    gm_put_span(&chunk->rows[GM_RESULTS], gm_contents(&chunk->header));
    gm_put_string(&chunk->rows[GM_RESULTS], chunk->header.length ? "\n" : "");
    return true;
}

static void sift(const gm_desk *desk) {
    sieve *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    const gm_record *record = chunk->records;
    if (record->id && !begin_rows(own, chunk))
        return;
    for (gm_span notes = gm_contents(&chunk->notes); notes.at < notes.end; record++) {
        gm_key key;
        gm_take_bytes(&notes, &key, sizeof key);
        gm_addition addition = key.low ? gm_key_set_add(&own->seen, key, NULL) : GM_ADDED;
        if (addition == GM_NO_ROOM) {
            gm_fail_memory(&chunk->failure);
            return;
        }
        chunk->tally.counter[addition == GM_ADDED ? KEPT : DROPPED] += record->id != 0;
        if (record->id && addition == GM_ADDED)
            gm_put_record(&chunk->rows[GM_RESULTS], &chunk->layout, record->text);
    }
}

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    (void)task;
    gm_tell_count(facts, "kept", "kept ", outcome->tally.counter[KEPT]);
    gm_tell_count(facts, "dropped", ", dropped ", outcome->tally.counter[DROPPED]);
    gm_put_char(&facts->text, '\n');
    return true;
}

const gm_recipe gm_dedup_recipe = {
    .own_size = sizeof(sieve),
    .work = work,
    .in_order = sift,
    .summarise = summarise,
    .release = release,
};
