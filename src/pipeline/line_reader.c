#include "pipeline/line_reader.h"

#include <limits.h>

#include "io/corpus.h"

enum { LONGEST_LINE = 1 << 20 }; /* the rest of a longer one is not kept */

static const gm_carried absent = {.field = UINT_MAX};

/* Returns false at the end, and on failure. */
static bool take_line(gm_line_reader *it) {
    it->line.length = 0;
    while (!it->has_ended) {
        const char *end = gm_length(it->unread) ? gm_find_char(it->unread, '\n') : NULL;
        if (it->line.length <= LONGEST_LINE)
            gm_put_span(&it->line, (gm_span){it->unread.at, end ? end : it->unread.end});
        if (end) {
            it->unread.at = end + 1;
            return true;
        }
        size_t length = gm_source_read(&it->source, it->block, sizeof it->block);
        it->unread = (gm_span){it->block, it->block + length};
        it->has_ended = !length;
    }
    return it->line.length && !gm_has_failed(it->source.failure);
}

/* Gives the chunk the layout and the record of a file with this text, which must have just one. */
static bool read_alone(const char *text, const gm_hints *hints, gm_chunk *chunk, gm_failure *why) {
    gm_corpus corpus;
    gm_record found[2];
    size_t count = gm_corpus_open(&corpus, &(gm_input){"the line", .text = text}, hints, NULL, why)
                       ? gm_corpus_read(&corpus, found, GM_COUNT(found), &chunk->text)
                       : 0;
    if (count == 1) {
        chunk->layout = corpus.layout;
        chunk->records[0] = found[0];
    }
    gm_corpus_close(&corpus);
    return count == 1 || gm_fail(why, "the line holds %s puzzle", count ? "more than one" : "no");
}

/* A file must have every field that the output carries, but a line may lack some. */
static bool read_record(const char *text, const gm_hints *hints, gm_chunk *chunk, gm_failure *why) {
    gm_carried carried[GM_MAX_CARRIED];
    gm_hints fewer = *hints;
    fewer.carried_count = 1;
    for (size_t i = 0; i < hints->carried_count; i++) {
        fewer.carried[0] = hints->carried[i];
        bool is_there = read_alone(text, &fewer, chunk, &(gm_failure){0});
        carried[i] = is_there ? chunk->layout.carried[0] : absent;
    }
    fewer.carried_count = 0;
    if (!read_alone(text, &fewer, chunk, why))
        return false;
    memcpy(chunk->layout.carried, carried, hints->carried_count * sizeof *carried);
    return true;
}

/* Makes the whole line a record that has no grid and no fields. */
static void refuse(gm_span line, const gm_failure *why, gm_chunk *chunk) {
    const char *copy = gm_keep(chunk, line.at, gm_length(line));
    chunk->records[0].text = copy ? (gm_span){copy, copy + gm_length(line)} : gm_span_of("");
    chunk->refusal = gm_keep(chunk, why->message, strlen(why->message) + 1);
    chunk->layout = (gm_layout){.dialect.syntax = &gm_delimited_syntax, .board[9].shape = {3, 3}};
    for (size_t i = 0; i < GM_MAX_CARRIED; i++)
        chunk->layout.carried[i] = absent;
}

void gm_line_reader_read(gm_line_reader *reader, const gm_pipeline *pipeline, gm_chunk *chunk,
                         gm_failure *failure) {
    if (!reader->is_open) {
        reader->is_open = true;
        reader->unread = gm_span_of("");
        if (!gm_source_open(&reader->source, pipeline->inputs, pipeline->cancel, failure))
            return;
    }
    if (!take_line(reader))
        return;
    const char *text = gm_buffer_string(&reader->line);
    gm_span line = gm_contents(&reader->line);
    gm_failure why = {0};
    if (reader->line.failed)
        gm_fail_memory(&chunk->failure);
    else if (gm_length(line) > LONGEST_LINE)
        gm_fail(&why, "the line is longer than 1 MiB");
    else if (strlen(text) < gm_length(line))
        gm_fail(&why, "the line is binary data, not text");
    chunk->refusal = NULL;
    if (gm_has_failed(&why) || !read_record(text, pipeline->hints, chunk, &why))
        refuse(line, &why, chunk);
    chunk->layout.hints = pipeline->hints;
    chunk->records[0].line = ++reader->lines;
    chunk->count = 1;
    chunk->input = pipeline->inputs;
    chunk->header = gm_span_of("");
}

void gm_line_reader_close(gm_line_reader *reader, gm_outcome *outcome) {
    if (!reader->is_open)
        return;
    gm_input_report *report = &outcome->inputs[outcome->input_count++];
    gm_put_string(&report->layout, "one grid a line, each detected alone");
    report->records = reader->lines;
    gm_source_close(&reader->source);
    gm_buffer_free(&reader->line);
}
