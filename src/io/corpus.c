#include "io/corpus.h"

#include <inttypes.h>

enum {
    FEW_GRIDS = 4,
    MAX_RUN_BYTES = 1 << 19,
    LOOKAHEAD = 1 << 20 /* a framer may need this much beyond a record to find its end */
};

static gm_failure *failure_of(const gm_corpus *corpus) {
    return corpus->text.stream.source.failure;
}

static const char *name_of(const gm_corpus *corpus) {
    return corpus->text.stream.source.name;
}

/* Detection sees just `length` bytes, so that it cannot depend on how a pipe delivers them. */
static bool detect_in(gm_corpus *corpus, size_t length, gm_detection *found, gm_failure *failure) {
    gm_text_fill(&corpus->text, length + 1, true);
    gm_span window = gm_text_window(&corpus->text);
    bool is_longer = gm_length(window) > length;
    /* A matrix may outgrow any sample, so it is judged by its beginning. */
    bool is_whole =
        corpus->hints->content == GM_MATRICES || (!is_longer && gm_text_is_whole(&corpus->text));
    gm_prefix prefix = {{window.at, is_longer ? window.at + length : window.end},
                        is_whole,
                        name_of(corpus),
                        corpus->hints,
                        failure};
    *failure = (gm_failure){0};
    return gm_detect(&prefix, found);
}

bool gm_corpus_open(gm_corpus *corpus, const gm_input *input, const gm_hints *hints,
                    const volatile int *cancel, gm_failure *failure) {
    *corpus = (gm_corpus){.hints = hints, .usual_length = 1};
    if (!gm_text_open(&corpus->text, input, cancel, failure))
        return false;
    gm_detection found;
    gm_failure doubt;
    bool detected = detect_in(corpus, GM_PREFIX, &found, &doubt);
    if (found.grids < FEW_GRIDS && gm_length(gm_text_window(&corpus->text)) > GM_PREFIX)
        detected = detect_in(corpus, GM_LONG_PREFIX, &found, &doubt);
    if (!detected)
        return gm_fail(failure, "%s", doubt.message);

    gm_preamble *preamble = &found.preamble;
    gm_put_span(&corpus->header, preamble->header);
    preamble->header = gm_contents(&corpus->header);
    corpus->layout = found.layout;
    corpus->framer = gm_framer_for(&corpus->layout, preamble);
    corpus->has_count = preamble->has_count;
    corpus->announced = preamble->count;
    gm_text_drop(&corpus->text, preamble->end);
    return !corpus->header.failed || gm_fail_memory(failure);
}

void gm_corpus_close(gm_corpus *corpus) {
    gm_text_close(&corpus->text);
    gm_buffer_free(&corpus->header);
}

static void look_for_readable(gm_corpus *corpus, const gm_record *records, size_t count) {
    for (size_t i = 0; i < count && !corpus->has_readable; i++) {
        char later[GM_DETAIL_SIZE];
        char *detail = corpus->first_line ? later : corpus->first_detail;
        corpus->has_readable =
            gm_kind_of(corpus->hints)->is_readable(&corpus->layout, records[i].text, detail);
        corpus->first_line = corpus->first_line ? corpus->first_line : records[i].line;
    }
}

static size_t longest_record(const gm_corpus *corpus) {
    return gm_kind_of(corpus->hints)->longest_record;
}

static void refuse_long_record(gm_corpus *corpus, uint64_t line) {
    corpus->framer.line = line;
    corpus->framer.error = gm_kind_of(corpus->hints)->too_long;
}

/* Frames what the window holds. `*rest` is what remains of it. */
static size_t frame_window(gm_corpus *corpus, gm_record *records, size_t wanted, gm_span *rest) {
    bool is_whole = gm_text_is_whole(&corpus->text);
    size_t count = 0;
    *rest = gm_text_window(&corpus->text);
    while (count < wanted && gm_next_record(&corpus->framer, rest, is_whole, &records[count])) {
        if (gm_length(records[count].text) > longest_record(corpus))
            refuse_long_record(corpus, records[count].line);
        else
            count++;
    }
    return count;
}

static size_t finish(gm_corpus *corpus) {
    const gm_framer *framer = &corpus->framer;
    if (framer->error)
        gm_fail(failure_of(corpus), "%s, line %" PRIu64 ": %s", name_of(corpus), framer->line,
                framer->error);
    if (!corpus->records && corpus->text.stream.source.pending.at)
        gm_fail(failure_of(corpus), "%s holds no puzzle", name_of(corpus));
    if (corpus->records && !corpus->has_readable)
        gm_fail(failure_of(corpus), "%s has no readable record; line %" PRIu64 ": %s",
                name_of(corpus), corpus->first_line, corpus->first_detail);
    return 0;
}

static size_t read_window(gm_corpus *corpus, gm_record *records, size_t wanted, gm_buffer *store) {
    gm_text *text = &corpus->text;
    size_t ahead = wanted * corpus->usual_length, count;
    gm_span rest;
    /* Where whole pieces would do, the window is left to run out, so that they get their turn. */
    if (!text->stream.piece_framer.dialect)
        gm_text_fill(text, ahead < MAX_RUN_BYTES ? ahead : MAX_RUN_BYTES, false);
    while ((count = frame_window(corpus, records, wanted, &rest)) == 0) {
        gm_text_drop(text, rest.at);
        if (!corpus->framer.error && gm_length(rest) > longest_record(corpus) + LOOKAHEAD)
            refuse_long_record(corpus, corpus->framer.line);
        if (corpus->framer.error || text->ended)
            return finish(corpus);
        /* A record is scanned afresh each time, so a long one must grow by a factor. */
        size_t length = gm_length(rest), enough = longest_record(corpus) + LOOKAHEAD + 1;
        length = length < GM_PREFIX ? length + 1 : length + length / 2;
        gm_text_fill(text, length < enough ? length : enough, true);
    }

    const char *start = gm_text_window(text).at;
    corpus->usual_length = (size_t)(rest.at - start) / count + 1;
    const char *moved = gm_text_take(text, rest.at, store);
    if (!moved)
        return gm_fail_memory(failure_of(corpus));
    for (size_t i = 0; i < count && moved != start; i++) {
        gm_span old = records[i].text;
        records[i].text = (gm_span){moved + (old.at - start), moved + (old.end - start)};
    }
    return count;
}

/* Helpers cut the coming pieces only while a piece is about the run that the caller wants. Slow
 * records come in shorter runs, and then the time to cut them does not matter. */
static gm_framer framer_for_pieces(const gm_corpus *corpus, size_t wanted) {
    const gm_text *text = &corpus->text;
    gm_framer framer = corpus->framer;
    if (!framer.dialect->syntax->frames_from_any_record || text->encoding.unit > 1 ||
        !text->stream.ahead || text->stream.source.may_block || wanted > GM_PIECE_RECORDS ||
        wanted * corpus->usual_length < GM_PIECE)
        return (gm_framer){0};
    framer.line = 0;
    framer.skipped = (gm_skipped){0};
    framer.has_framed = true;
    return framer;
}

size_t gm_corpus_read(gm_corpus *corpus, gm_record *records, size_t wanted, gm_buffer *store) {
    corpus->text.stream.piece_framer = framer_for_pieces(corpus, wanted);
    size_t count = gm_text_take_piece(&corpus->text, &corpus->framer, records, wanted, store);
    count = count ? count : read_window(corpus, records, wanted, store);
    corpus->records += count;
    look_for_readable(corpus, records, count);
    return count;
}

void gm_describe_corpus(const gm_corpus *corpus, gm_buffer *to) {
    const gm_text *text = &corpus->text;
    if (text->stream.inflater)
        gm_put_string(to, text->stream.is_bgzf ? "BGZF; " : "gzip; ");
    if (text->encoding.name)
        gm_put_format(to, "%s; ", text->encoding.name);
    if (text->has_lone_cr)
        gm_put_string(to, "CR line ends; ");
    if (corpus->records)
        gm_describe_layout(&corpus->layout, to);
    else
        gm_put_string(to, "no records");
    if (corpus->has_count)
        gm_put_format(to, "; a count line%s", corpus->announced == corpus->records ? "" : " that ");
    if (corpus->has_count && corpus->announced != corpus->records)
        gm_put_format(to, "announces %" PRIu64 " records, but there are %" PRIu64,
                      corpus->announced, corpus->records);
}
