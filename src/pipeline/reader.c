#include "pipeline/reader.h"

#include <stdlib.h>

enum { PIECES_A_THREAD = 3 }; /* a reader takes two at once, which should be loaded by then */

bool gm_reader_open(gm_reader *reader, const gm_pipeline *pipeline, gm_outcome *outcome) {
    *reader = (gm_reader){.pipeline = pipeline, .outcome = outcome};
    bool all_known = true;
    for (size_t i = 0; i < pipeline->input_count; i++) {
        uint64_t size;
        if (!gm_input_probe(&pipeline->inputs[i], &size, &outcome->failure))
            return false;
        all_known &= size != 0;
        reader->total_bytes = all_known ? reader->total_bytes + size : 0;
    }
    outcome->inputs = calloc(pipeline->input_count + 1, sizeof *outcome->inputs);
    /* Without it, the reader does all the reading itself. */
    reader->ahead =
        pipeline->threads > 1 ? gm_lookahead_new(PIECES_A_THREAD * pipeline->threads) : NULL;
    return outcome->inputs || gm_fail_memory(&outcome->failure);
}

static void close_input(gm_reader *reader) {
    if (!reader->is_open)
        return;
    gm_input_report *report = &reader->outcome->inputs[reader->outcome->input_count - 1];
    gm_describe_corpus(&reader->corpus, &report->layout);
    report->records = reader->corpus.records;
    report->skipped = reader->corpus.framer.skipped;
    reader->closed_bytes += reader->corpus.text.stream.source.consumed;
    gm_corpus_close(&reader->corpus);
    reader->is_open = false;
}

void gm_reader_close(gm_reader *reader) {
    close_input(reader);
    gm_line_reader_close(&reader->line_reader, reader->outcome);
    gm_lookahead_free(reader->ahead);
}

static bool open_next(gm_reader *reader) {
    const gm_pipeline *pipeline = reader->pipeline;
    if (gm_has_failed(&reader->failure) || reader->outcome->input_count == pipeline->input_count)
        return false;
    reader->is_open = true;
    if (!gm_corpus_open(&reader->corpus, &pipeline->inputs[reader->outcome->input_count++],
                        pipeline->hints, pipeline->cancel, &reader->failure))
        return false;
    gm_corpus_share(&reader->corpus, reader->ahead);
    return true;
}

static void fill_from_inputs(gm_reader *reader, gm_chunk *chunk, size_t wanted) {
    gm_corpus *corpus = &reader->corpus;
    while (reader->is_open || open_next(reader)) {
        chunk->count = gm_corpus_read(corpus, chunk->records, wanted, &chunk->text);
        if (chunk->count) {
            uint64_t bytes = reader->closed_bytes + corpus->text.stream.source.consumed;
            chunk->progress =
                reader->total_bytes ? (double)bytes / (double)reader->total_bytes : -1;
            chunk->input = &reader->pipeline->inputs[reader->outcome->input_count - 1];
            const char *member = gm_member_path(&corpus->text.members);
            chunk->member = member ? gm_keep(chunk, member, strlen(member)) : NULL;
            chunk->layout = corpus->layout;
            gm_span header = gm_contents(&corpus->header);
            const char *copy = gm_keep(chunk, header.at, gm_length(header));
            chunk->header = copy ? (gm_span){copy, copy + gm_length(header)} : gm_span_of("");
            return;
        }
        close_input(reader);
    }
}

static void fill_from_range(const gm_reader *reader, gm_chunk *chunk, size_t wanted) {
    uint64_t range = reader->pipeline->range, left = range - reader->records;
    chunk->count = left < wanted ? (size_t)left : wanted;
    chunk->progress =
        range && range < UINT64_MAX ? (double)(reader->records + chunk->count) / (double)range : -1;
    for (size_t i = 0; i < chunk->count; i++)
        chunk->records[i] = (gm_record){.text = gm_span_of("")};
}

void gm_reader_fill(gm_reader *reader, gm_chunk *chunk, size_t wanted) {
    chunk->records = gm_allocate(&chunk->arena, wanted, sizeof(gm_record), &reader->failure);
    if (!chunk->records) {
        reader->has_ended = true;
        return;
    }
    if (reader->pipeline->is_interactive)
        gm_line_reader_read(&reader->line_reader, reader->pipeline, chunk, &reader->failure);
    else if (reader->pipeline->input_count)
        fill_from_inputs(reader, chunk, wanted);
    else
        fill_from_range(reader, chunk, wanted);
    bool is_numbered = !reader->pipeline->unnumbered_inputs ||
                       reader->outcome->input_count > reader->pipeline->unnumbered_inputs;
    chunk->first_id = is_numbered ? reader->last_id + 1 : 0;
    reader->last_id += is_numbered ? chunk->count : 0;
    reader->records += chunk->count;
    reader->has_ended = !chunk->count;
}

bool gm_reader_is_drained(const gm_reader *reader) {
    const gm_text *text = &reader->corpus.text;
    if (reader->has_ended || !reader->pipeline->input_count)
        return reader->has_ended || reader->records == reader->pipeline->range;
    return reader->outcome->input_count == reader->pipeline->input_count && text->ended &&
           !gm_length(gm_text_window(text));
}

bool gm_reader_is_ready(const gm_reader *reader) {
    return reader->is_open && !reader->corpus.text.stream.source.may_block;
}
