#include "io/corpus.h"

#include <inttypes.h>

enum {
    FEW_GRIDS = 4,
    FEWEST_CELLS = 16,
    DESCRIBED_PARTS = 4,
    BYTES_A_DIGIT = 5, /* prose has fewer digits and dots than one in this many; data has more */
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
                        failure,
                        GM_CELLS};
    *failure = (gm_failure){0};
    return gm_detect(&prefix, found);
}

/* Whether this is a short member of an archive, with words and no grid. */
static bool is_note(const gm_corpus *corpus, const gm_detection *found) {
    gm_span text = gm_text_window(&corpus->text);
    if (found->grids || !gm_member_path(&corpus->text.members) || !gm_text_is_whole(&corpus->text))
        return false;
    size_t digits = 0;
    for (const char *at = text.at; at < text.end; at++)
        digits += gm_is_digit(*at) || *at == '.';
    return digits < FEWEST_CELLS || BYTES_A_DIGIT * digits < gm_length(text);
}

static bool adopt_layout(gm_corpus *corpus, gm_detection *found) {
    gm_preamble *preamble = &found->preamble;
    gm_skipped before = corpus->framer.skipped;
    corpus->header.length = 0;
    gm_put_span(&corpus->header, preamble->header);
    preamble->header = gm_contents(&corpus->header);
    corpus->layout = found->layout;
    corpus->layout.fingerprint = gm_layout_fingerprint(&corpus->layout);
    memset(corpus->lengths_met, 0, sizeof corpus->lengths_met);
    corpus->framer = gm_framer_for(&corpus->layout, preamble);
    corpus->framer.skipped.titles += before.titles;
    corpus->framer.skipped.headers += before.headers;
    corpus->framer.skipped.comments += before.comments;
    corpus->part = (gm_part){.is_open = true,
                             .has_readable = !gm_kind_of(corpus->hints)->is_readable,
                             .has_count = preamble->has_count,
                             .announced = preamble->count};
    gm_text_drop(&corpus->text, preamble->end);
    return !corpus->header.failed || gm_fail_memory(failure_of(corpus));
}

/* Detects the layout of the text, or of the first member from here on that is no note. Returns
 * false on failure and if there is none. */
static bool open_part(gm_corpus *corpus) {
    gm_text *text = &corpus->text;
    do {
        gm_detection found;
        gm_failure doubt;
        /* A list within one long response must not pass for that of a document's records. */
        bool has_long_records = gm_kind_of(corpus->hints)->is_free_text;
        bool detected =
            detect_in(corpus, has_long_records ? GM_LONG_PREFIX : GM_PREFIX, &found, &doubt);
        if (!has_long_records && found.grids < FEW_GRIDS &&
            gm_length(gm_text_window(text)) > GM_PREFIX)
            detected = detect_in(corpus, GM_LONG_PREFIX, &found, &doubt);
        if (!is_note(corpus, &found))
            return detected ? adopt_layout(corpus, &found)
                            : gm_fail(failure_of(corpus), "%s", doubt.message);
        gm_skip_member(&text->members);
    } while (gm_text_next_member(text));
    return false;
}

static bool fail_for_no_member(gm_corpus *corpus) {
    gm_buffer skipped = {0};
    gm_describe_skipped(&corpus->text.members, &skipped);
    gm_fail(failure_of(corpus), "%s holds no file of puzzles%s", name_of(corpus),
            gm_buffer_string(&skipped));
    gm_buffer_free(&skipped);
    return false;
}

bool gm_corpus_open(gm_corpus *corpus, const gm_input *input, const gm_hints *hints,
                    const volatile int *cancel, gm_failure *failure) {
    *corpus = (gm_corpus){.hints = hints, .usual_length = 1};
    if (!gm_text_open(&corpus->text, input, hints, cancel, failure))
        return false;
    const gm_members *members = &corpus->text.members;
    bool is_used_up = members->has_met_archive && !members->innermost;
    return (!is_used_up && open_part(corpus)) || fail_for_no_member(corpus);
}

void gm_corpus_close(gm_corpus *corpus) {
    gm_text_close(&corpus->text);
    gm_buffer_free(&corpus->header);
    gm_buffer_free(&corpus->description);
}

static void look_for_readable(gm_corpus *corpus, const gm_record *records, size_t count) {
    gm_part *part = &corpus->part;
    for (size_t i = 0; i < count && !part->has_readable; i++) {
        char later[GM_DETAIL_SIZE];
        char *detail = part->first_line ? later : part->first_detail;
        part->has_readable =
            gm_kind_of(corpus->hints)->is_readable(&corpus->layout, records[i].text, detail);
        part->first_line = part->first_line ? part->first_line : records[i].line;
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
        gm_fail(failure_of(corpus), "%s, line %" PRIu64 ": %s%s%s", name_of(corpus), framer->line,
                framer->has_met_rules ? framer->name : "", framer->has_met_rules ? ": " : "",
                framer->error);
    if (!corpus->records && corpus->text.stream.source.pending.at)
        gm_fail(failure_of(corpus), "%s holds no puzzle", name_of(corpus));
    if (corpus->part.records && !corpus->part.has_readable)
        gm_fail(failure_of(corpus), "%s has no readable record; line %" PRIu64 ": %s",
                name_of(corpus), corpus->part.first_line, corpus->part.first_detail);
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

/* The sample starts with `count` records that have been read, and goes on into the window. It is
 * cut by its own size, so that it does not depend on how many were asked for. */
static __attribute__((noinline)) void detect_late_board(gm_corpus *corpus, const gm_record *records,
                                                        size_t count, unsigned side) {
    gm_text_fill(&corpus->text, (size_t)2 * GM_PREFIX, true);
    gm_span rest = gm_text_window(&corpus->text);
    gm_framer framer = corpus->framer;
    gm_sample sample = {.dialect = corpus->layout.dialect};
    for (size_t bytes = 0; sample.count < GM_SAMPLE_RECORDS && bytes < GM_PREFIX;) {
        gm_record *next = &sample.record[sample.count];
        if (sample.count < count)
            *next = records[sample.count];
        else if (!gm_next_record(&framer, &rest, gm_text_is_whole(&corpus->text), next))
            break;
        bytes += gm_length(sample.record[sample.count++].text);
    }
    gm_detect_late_board(&sample, side, &corpus->layout);
}

/* A size that first comes late is detected then. It shows in the length of its record, so most
 * records need no closer look. One that is overlooked is read by what it shows itself. */
static void watch_for_sizes(gm_corpus *corpus, const gm_record *records, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = gm_length(records[i].text) % GM_LENGTHS;
        uint64_t *word = &corpus->lengths_met[length / 64], bit = (uint64_t)1 << length % 64;
        if (*word & bit)
            continue;
        *word |= bit;
        unsigned side = gm_new_side_in(&corpus->layout, records[i].text);
        if (side)
            detect_late_board(corpus, records + i, count - i, side);
    }
}

static size_t read_part(gm_corpus *corpus, gm_record *records, size_t wanted, gm_buffer *store) {
    corpus->text.stream.piece_framer = framer_for_pieces(corpus, wanted);
    size_t count = gm_text_take_piece(&corpus->text, &corpus->framer, records, wanted, store);
    count = count ? count : read_window(corpus, records, wanted, store);
    corpus->records += count;
    corpus->part.records += count;
    watch_for_sizes(corpus, records, count);
    look_for_readable(corpus, records, count);
    return count;
}

static void describe_part(const gm_corpus *corpus, gm_buffer *to) {
    const gm_text *text = &corpus->text;
    const gm_part *part = &corpus->part;
    gm_put_string(to, corpus->closed_parts ? "; then " : "");
    gm_describe_packing(&text->members, &text->stream, to);
    if (text->encoding.name)
        gm_put_format(to, "%s; ", text->encoding.name);
    if (text->has_lone_cr)
        gm_put_string(to, "CR line ends; ");
    if (part->records)
        gm_describe_layout(&corpus->layout, to);
    else
        gm_put_string(to, "no records");
    if (part->has_count)
        gm_put_format(to, "; a count line%s", part->announced == part->records ? "" : " that ");
    if (part->has_count && part->announced != part->records)
        gm_put_format(to, "announces %" PRIu64 " records, but there are %" PRIu64, part->announced,
                      part->records);
}

static void close_part(gm_corpus *corpus) {
    if (corpus->closed_parts < DESCRIBED_PARTS)
        describe_part(corpus, &corpus->description);
    corpus->closed_parts++;
    corpus->part.is_open = false;
}

size_t gm_corpus_read(gm_corpus *corpus, gm_record *records, size_t wanted, gm_buffer *store) {
    while (corpus->part.is_open) {
        size_t count = read_part(corpus, records, wanted, store);
        if (count)
            return count;
        close_part(corpus);
        if (gm_text_next_member(&corpus->text))
            open_part(corpus);
    }
    return 0;
}

void gm_describe_corpus(const gm_corpus *corpus, gm_buffer *to) {
    size_t parts = corpus->closed_parts + corpus->part.is_open;
    gm_put_span(to, gm_contents(&corpus->description));
    if (parts > DESCRIBED_PARTS)
        gm_put_format(to, "; then %zu more", parts - DESCRIBED_PARTS);
    else if (corpus->part.is_open || !parts)
        describe_part(corpus, to);
    gm_describe_skipped(&corpus->text.members, to);
}
