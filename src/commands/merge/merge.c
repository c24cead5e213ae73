/* The pipeline counts through the run's ids; the ordered step takes each one's rows from its shard.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "commands/merge/shards.h"
#include "commands/options/line.h"
#include "io/feed.h"
#include "parse/csv.h"

enum { READ_BYTES = 1 << 16 };

typedef struct source {
    gm_stream stream;
    gm_buffer text;
    size_t start, end; /* of the next row; they are equal at the end of the file */
    FILE *ids;         /* if the rows have theirs in a file apart */
    uint64_t next_id;  /* from there; 0 at its end */
} source;

typedef struct merger {
    gm_shards shards;
    source *sources;
    size_t open_count;
    const gm_sink *sink; /* that wrote the shards */
    bool has_ids; /* at the start of each row or in a file apart, so a record may have any number of
                     rows */
    bool has_ids_apart;
    gm_failure failure;
} merger;

static bool read_more(source *from) {
    memmove(from->text.data, from->text.data + from->start, from->text.length -= from->start);
    from->end -= from->start;
    from->start = 0;
    /* A row is scanned from its start after each read, so reads double, lest a long row take
     * quadratic time. */
    size_t wanted = READ_BYTES + from->text.length;
    char *to = gm_room(&from->text, wanted);
    size_t length = to ? gm_stream_read(&from->stream, to, wanted)
                       : gm_fail_memory(from->stream.source.failure);
    from->text.length += length;
    return length;
}

/* Past the first row of a text, or NULL if it is unfinished. A row is a line; but CSV may quote a
 * line end, and a drawn grid runs up to an empty line. */
static const char *end_of_row(const merger *own, gm_span text) {
    gm_span row = gm_take_line(&(gm_span){text.at, text.end});
    if (own->sink == &gm_sinks[GM_GRID]) {
        const char *gap = memmem(text.at, gm_length(text), "\n\n", 2);
        return gap ? gap + 2 : NULL;
    }
    if (own->sink->separator &&
        gm_csv_extend_row(&row, text.end, (char[]){own->sink->separator, '\0'}) != GM_CSV_WHOLE)
        return NULL;
    const char *end = gm_find_char((gm_span){row.end, text.end}, '\n');
    return end ? end + 1 : NULL;
}

static void next_row(const merger *own, source *from) {
    const char *end;
    from->start = from->end;
    while (!(end = end_of_row(own, (gm_span){from->text.data + from->start,
                                             from->text.data + from->text.length})))
        if (!read_more(from))
            return;
    from->end = (size_t)(end - from->text.data);
    if (own->sink == &gm_sinks[GM_JSON] && from->text.data[from->start] == ']')
        from->start = from->end;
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

static void read_id(source *from) {
    char line[GM_MAX_COUNT_TEXT + 2];
    from->next_id = fgets(line, sizeof line, from->ids) ? id_of(gm_span_of(line)) : 0;
}

static bool open_ids(source *from, const char *name, gm_failure *failure) {
    char *path = gm_ids_path(name);
    from->ids = path ? fopen(path, "re") : NULL;
    free(path);
    if (from->ids)
        read_id(from);
    return from->ids || gm_fail(failure, "cannot read %s" GM_IDS_SUFFIX, name);
}

static bool open_sources(gm_run *run) {
    merger *own = run->own;
    gm_buffer *header = &run->pipeline.header[GM_RESULTS];
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    own->sources =
        gm_allocate(&run->arena, own->shards.first.shard.count, sizeof(source), &own->failure);
    while (own->sources && own->open_count < own->shards.first.shard.count) {
        source *from = &own->sources[own->open_count];
        if (!gm_stream_open(&from->stream, own->shards.by_index[own->open_count++],
                            run->pipeline.cancel, &own->failure))
            return false;
        if (own->has_ids_apart &&
            !open_ids(from, own->shards.by_index[own->open_count - 1]->path, &own->failure))
            return false;
        if (!gm_room(&from->text, 1))
            return gm_fail_memory(&own->failure);
        next_row(own, from);
        if (own->sink == &gm_sinks[GM_JSON])
            next_row(own, from); /* past the opening bracket */
        if (own->sink->put_header) {
            header->length = 0;
            gm_put_span(header, row_of(from));
            next_row(own, from);
        }
    }
    return !gm_has_failed(&own->failure);
}

static bool is_of(const char *options, const char *command) {
    return gm_is_same((gm_span){options, strchrnul(options, ' ')}, gm_span_of(command));
}

static bool prepare(gm_run *run, gm_failure *failure) {
    merger *own = run->own;
    gm_pipeline *pipeline = &run->pipeline;
    if (!gm_gather_shards(&own->shards, pipeline->inputs, run->operand_count, &run->guard, failure))
        return false;
    const char *options = gm_buffer_string(&own->shards.first.options);
    if (is_of(options, "mine") || is_of(options, "neighbours"))
        return gm_fail(failure, "these shards have searched apart, and may have found the same "
                                "puzzles; join them with `gridmill dataset dedup`");
    own->sink = gm_stored_sink(options, own->shards.channel);
    own->has_ids = own->shards.channel != GM_RESULTS || strstr(options, " --all") ||
                   strstr(options, " --where=");
    own->has_ids_apart = own->shards.channel == GM_RESULTS && strstr(options, GM_WITH_IDS);
    /* Rows are copied, and never converted. */
    if (!gm_check_name_suits(pipeline->output[GM_RESULTS], own->sink, failure))
        return false;
    run->format = own->sink;
    pipeline->input_count = 0;
    pipeline->range = own->shards.first.tally.records;
    pipeline->threads = 1;
    return open_sources(run) || gm_fail(failure, "%s", own->failure.message);
}

static void release(gm_run *run) {
    merger *own = run->own;
    for (size_t i = 0; i < own->open_count; i++) {
        gm_stream_close(&own->sources[i].stream);
        gm_buffer_free(&own->sources[i].text);
        if (own->sources[i].ids)
            fclose(own->sources[i].ids);
    }
    gm_shards_free(&own->shards);
}

static void take_row(const merger *own, source *from, gm_chunk *chunk) {
    gm_span row = row_of(from);
    if (own->sink == &gm_sinks[GM_JSON]) {
        gm_put_string(&chunk->rows[GM_RESULTS], GM_BEFORE_ITEM);
        while (row.at < row.end && row.end[-1] != '}')
            row.end--;
    }
    gm_put_span(&chunk->rows[GM_RESULTS], row);
    if (from->ids)
        read_id(from);

    next_row(own, from);
}

static void take_rows(gm_worker *worker) {
    merger *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    for (const gm_record *record = chunk->records; record < chunk->records + chunk->count;
         record++) {
        source *from = &own->sources[gm_shard_of(record->id, own->shards.first.shard.count)];
        if (!own->has_ids && from->start == from->end)
            gm_fail(&own->failure, "%s has too few rows", from->stream.source.name);
        else if (!own->has_ids)
            take_row(own, from, chunk);
        while (own->has_ids && (from->ids ? from->next_id : id_of(row_of(from))) == record->id) {
            take_row(own, from, chunk);
            if (!gm_flush_if_large(worker))
                return;
        }
    }
    if (gm_has_failed(&own->failure))
        gm_fail(&chunk->failure, "%s", own->failure.message);
}

static void conclude(gm_worker *worker) {
    merger *own = worker->run->own;
    for (const source *from = own->sources; from < own->sources + own->open_count; from++)
        if (from->start < from->text.length)
            gm_fail(&worker->chunk->failure, "%s has rows that belong to no record",
                    from->stream.source.name);
    own->shards.first.tally.records = 0;
    gm_tally_move(&worker->chunk->tally, &own->shards.first.tally);
}

const gm_command gm_merge_command = {
    .name = "merge",
    .purpose = "rebuild one run's output from its shards",
    .operands = "SHARD...",
    .about =
        "Takes the shards' results, invalid reports, steps or traces, in any order. Each needs\n"
        "its NAME.state beside it. A missing, repeated, unfinished or foreign shard is refused.\n",
    .examples = "gridmill solve corpus.txt.gz --shard auto -o part-{shard}.csv.gz\n"
                "gridmill merge part-*.csv.gz -o results.csv.gz\n"
                "gridmill merge invalid-*.csv -o invalid.csv\n",
    .shared_options = GM_TAKES_OUTPUT | GM_TAKES_STRICT,
    .own_size = sizeof(merger),
    .prepare = prepare,
    .steps = {.ordered = take_rows, .conclude = conclude},
    .release = release,
};
