#include "canon/key_set.h"
#include "canon/minlex.h"
#include "grid/validate.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"

enum { KEPT = GM_OWN_COUNTERS, DROPPED };

typedef struct sieve {
    gm_key_set seen;
    gm_buffer header; /* the last one written */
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

static void put_header(sieve *own, gm_chunk *chunk) {
    gm_span header = gm_contents(&chunk->header);
    if (!gm_length(header) || (own->header.length == gm_length(header) &&
                               memcmp(own->header.data, header.at, own->header.length) == 0))
        return;
    own->header.length = 0;
    gm_put_span(&own->header, header);
    gm_put_span(&chunk->rows[GM_RESULTS], header);
    gm_put_char(&chunk->rows[GM_RESULTS], '\n');
}

static void sift(const gm_desk *desk) {
    sieve *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    const gm_record *record = chunk->records;
    if (record->id)
        put_header(own, chunk);
    for (gm_span notes = gm_contents(&chunk->notes); notes.at < notes.end; record++) {
        gm_key key;
        gm_take_bytes(&notes, &key, sizeof key);
        gm_addition addition = key.low ? gm_key_set_add(&own->seen, key, NULL) : GM_ADDED;
        if (addition == GM_NO_ROOM) {
            gm_fail_memory(&chunk->failure);
            return;
        }
        chunk->tally.counter[addition == GM_ADDED ? KEPT : DROPPED] += record->id != 0;
        if (record->id && addition == GM_ADDED) {
            gm_put_span(&chunk->rows[GM_RESULTS], record->text);
            gm_put_string(&chunk->rows[GM_RESULTS],
                          chunk->layout.framing.kind == GM_BLOCKS ? "\n\n" : "\n");
        }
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
