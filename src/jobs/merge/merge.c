/* The pipeline counts through the run's ids; the ordered step takes each one's rows from its shard.
 */
#include <stdlib.h>
#include <sys/resource.h>

#include "io/stream.h"
#include "jobs/jobs.h"
#include "jobs/merge/shards.h"
#include "pipeline/shard.h"

enum { READ_BYTES = 1 << 16 };

typedef struct source {
    gm_stream stream;
    gm_buffer text;
    size_t start, end; /* of the next row; they are equal at the end of the file */
} source;

typedef struct merger {
    gm_shards shards;
    source *sources;
    size_t open_count;
    bool has_grids;      /* rows end in an empty line */
    bool starts_with_id; /* a record may have any number of rows */
    gm_buffer header;
    gm_failure failure;
} merger;

static bool read_more(source *from) {
    memmove(from->text.data, from->text.data + from->start, from->text.length -= from->start);
    from->end -= from->start;
    from->start = 0;
    char *to = gm_room(&from->text, READ_BYTES);
    size_t length = to ? gm_stream_read(&from->stream, to, READ_BYTES)
                       : gm_fail_memory(from->stream.source.failure);
    from->text.length += length;
    return length;
}

static void next_row(const merger *own, source *from) {
    from->start = from->end;
    for (bool is_quoted = false;;) {
        gm_span line = {from->text.data + from->end, from->text.data + from->text.length};
        line.end = gm_find(line, '\n');
        if (!line.end) {
            if (!read_more(from))
                return;
            continue;
        }
        from->end += gm_length(line) + 1;
        bool is_empty = line.at == line.end;
        for (; (line.at = gm_find(line, '"')) != NULL; line.at++)
            is_quoted = !is_quoted;
        if (own->has_grids ? is_empty : !is_quoted)
            return;
    }
}

static gm_span row_of(const source *from) {
    return (gm_span){from->text.data + from->start, from->text.data + from->end};
}

/* The first number in a row; 0 if there is none. */
static uint64_t id_of(gm_span row) {
    uint64_t id = 0;
    while (row.at < row.end && !gm_is_digit(*row.at))
        row.at++;
    while (row.at < row.end && gm_is_digit(*row.at))
        id = 10 * id + (uint64_t)(*row.at++ - '0');
    return id;
}

static bool open_sources(merger *own, bool has_header, const volatile int *cancel) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    own->sources = calloc(own->shards.first.shard.count, sizeof *own->sources);
    if (!own->sources)
        return gm_fail_memory(&own->failure);
    while (own->open_count < own->shards.first.shard.count) {
        source *from = &own->sources[own->open_count];
        if (!gm_stream_open(&from->stream, own->shards.by_index[own->open_count++], cancel,
                            &own->failure))
            return false;
        if (!gm_room(&from->text, 1))
            return gm_fail_memory(&own->failure);
        next_row(own, from);
        if (has_header) {
            own->header.length = 0;
            gm_put_span(&own->header, row_of(from));
            next_row(own, from);
        }
    }
    return !gm_has_failed(&own->failure);
}

static bool prepare(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure) {
    merger *own = task->own;
    if (!gm_gather_shards(&own->shards, plan->inputs, plan->input_count, failure))
        return false;
    const char *options = gm_buffer_string(&own->shards.first.options);
    bool are_results = own->shards.channel == GM_RESULTS;
    own->has_grids = are_results && strstr(options, " --format=grid");
    own->starts_with_id = !are_results || strstr(options, " --all");
    if (!open_sources(
            own, are_results ? !strstr(options, " --format=") : own->shards.channel == GM_REPORT,
            plan->cancel))
        return gm_fail(failure, "%s", own->failure.message);
    job->header[GM_RESULTS] = gm_contents(&own->header);
    plan->other_inputs = plan->inputs;
    plan->other_input_count = plan->input_count;
    plan->input_count = 0;
    plan->range = own->shards.first.tally.records;
    plan->threads = 1;
    return true;
}

static void release(gm_task *task) {
    merger *own = task->own;
    for (size_t i = 0; i < own->open_count; i++) {
        gm_stream_close(&own->sources[i].stream);
        gm_buffer_free(&own->sources[i].text);
    }
    free(own->sources);
    gm_buffer_free(&own->header);
    gm_shards_free(&own->shards);
}

static void take_rows(const gm_desk *desk) {
    merger *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    for (const gm_record *record = chunk->records; record < chunk->records + chunk->count;
         record++) {
        source *from = &own->sources[gm_shard_of(record->id, own->shards.first.shard.count)];
        if (!own->starts_with_id && from->start == from->end)
            gm_fail(&own->failure, "%s has too few rows", from->stream.source.name);
        for (bool is_due = !own->starts_with_id;
             is_due || (own->starts_with_id && id_of(row_of(from)) == record->id); is_due = false) {
            gm_put_span(&chunk->rows[GM_RESULTS], row_of(from));
            next_row(own, from);
            if (own->starts_with_id && !gm_flush_if_large(desk->worker))
                return;
        }
    }
    if (gm_has_failed(&own->failure))
        gm_fail(&chunk->failure, "%s", own->failure.message);
}

static void conclude(const gm_desk *desk) {
    merger *own = desk->task->own;
    for (const source *from = own->sources; from < own->sources + own->open_count; from++)
        if (from->start < from->text.length)
            gm_fail(&desk->chunk->failure, "%s has rows that belong to no record",
                    from->stream.source.name);
    own->shards.first.tally.records = 0;
    gm_tally_move(&desk->chunk->tally, &own->shards.first.tally);
}

const gm_recipe gm_merge_recipe = {
    .own_size = sizeof(merger),
    .prepare = prepare,
    .in_order = take_rows,
    .conclude = conclude,
    .release = release,
};
