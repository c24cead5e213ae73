#include "parse/detect/detect.h"

#include "parse/detect/steps.h"
#include "parse/matrix.h"

enum { DEEPEST_DOCUMENT = 4, TITLES_TRIED = 16 };

/* One way to read the file. */
typedef struct reading {
    gm_framing framing;
    gm_choice choice;
    size_t records;
} reading;

static void take_sample(gm_sample *sample, gm_framing framing, const char *from) {
    gm_framer framer = {.framing = framing, .line = 1};
    gm_span rest = {from, sample->prefix->text.end};
    sample->count = 0;
    while (sample->count < GM_SAMPLE_RECORDS &&
           gm_next_record(&framer, &rest, sample->prefix->is_whole, &sample->record[sample->count]))
        sample->count++;
}

static reading try_framing(gm_sample *sample, gm_framing framing) {
    const char *field = sample->prefix->hints->field;
    uint64_t number;
    if (!field || !gm_read_count(gm_span_of(field), &number))
        number = 0;
    take_sample(sample, framing, sample->prefix->text.at);
    return (reading){framing, gm_choose_place(sample, 0, (unsigned)number), sample->count};
}

/* In percent. */
static unsigned share_of_grids(const reading *way) {
    return way->choice.tried ? 100 * way->choice.grids / way->choice.tried : 0;
}

/* Whether a bracket opens on one of the first lines and does not close there, or is all there is.
 */
static bool may_span_lines(const gm_sample *lines) {
    gm_span text = lines->prefix->text;
    if (lines->count <= 1)
        return gm_find(text, '[') || gm_find(text, '{');
    for (size_t i = 0; i < lines->count && i < 4; i++) {
        int open = 0;
        for (gm_span line = lines->record[i].text; line.at < line.end; line.at++)
            open += (*line.at == '[' || *line.at == '{') - (*line.at == ']' || *line.at == '}');
        if (open > 0)
            return true;
    }
    return false;
}

/* Values over several lines; or one value, which may be a grid or a document that lists them. */
static reading try_brackets(gm_sample *sample) {
    reading best = try_framing(sample, (gm_framing){.kind = GM_BRACKETS});
    size_t values = 0;
    for (size_t i = 0; i < sample->count; i++)
        values += gm_find(sample->record[i].text, '[') || gm_find(sample->record[i].text, '{');
    bool is_one_grid = best.choice.grids && !best.choice.rival && best.choice.place.width == 1 &&
                       (best.choice.place.separator != GM_JSON_MEMBERS ||
                        (best.choice.place.key[0] && !gm_starts_with(sample->record[0].text, "[")));
    if (is_one_grid || (values > 1 && share_of_grids(&best) >= 50))
        return best;
    for (unsigned depth = 1; depth <= DEEPEST_DOCUMENT; depth++) {
        reading deeper = try_framing(sample, (gm_framing){.kind = GM_BRACKETS, .depth = depth});
        if (share_of_grids(&deeper) >= 50)
            return deeper;
    }
    return best;
}

/* Finds the word that starts a title above every record. */
static bool find_title_word(const gm_sample *sample, const gm_place *place, char *word) {
    size_t length = 0, titles = 0;
    gm_span first = sample->record[0].text;
    while (length + 1 < GM_TITLE_SIZE && length < gm_length(first) &&
           gm_is_letter(first.at[length]))
        length++;
    memcpy(word, first.at, length);
    for (size_t i = 0; i < sample->count && i < TITLES_TRIED; i += 2, titles++)
        if (!gm_starts_with(sample->record[i].text, word) ||
            gm_merit_at(sample->prefix->hints, place, sample->record[i].text))
            return false;
    return length > 0 && titles > 1;
}

/* Ids like #17 look like comments, but for their digits or for the header above them. */
static bool has_hash_ids(const gm_sample *sample, const reading *way) {
    gm_span last = sample->count ? sample->record[sample->count - 1].text : gm_span_of("");
    return way->choice.grids && way->choice.place.field > 0 &&
           (way->choice.place.separator != ' ' || (gm_length(last) > 1 && gm_is_digit(last.at[1])));
}

static reading choose_reading(gm_sample *sample) {
    reading best = try_framing(sample, (gm_framing){.kind = GM_LINES});
    gm_framing titled = {.kind = GM_LINES};
    if (best.choice.grids && find_title_word(sample, &best.choice.place, titled.title))
        best = try_framing(sample, titled);
    if (may_span_lines(sample)) {
        reading brackets = try_brackets(sample);
        if (share_of_grids(&brackets) >= 50 &&
            (brackets.framing.depth || share_of_grids(&brackets) > share_of_grids(&best)))
            return brackets;
    }
    if (sample->prefix->hints->content == GM_MATRICES) {
        gm_place whole = {.separator = GM_WHOLE_RECORD, .width = 1};
        bool has_lists = memmem(sample->prefix->text.at, gm_length(sample->prefix->text), "[[", 2);
        return share_of_grids(&best) >= 20 || has_lists || sample->prefix->hints->field
                   ? best
                   : (reading){{.kind = GM_PARAGRAPHS}, {.place = whole}, 0};
    }
    /* Sparse rows of a 16x16 pass for 4x4 grids, so only a clear majority settles it. */
    if (share_of_grids(&best) < 90) {
        reading blocks = {.choice = {.place = {.separator = GM_WHOLE_RECORD, .width = 1}}};
        unsigned rows = gm_detect_blocks(sample->prefix, &blocks.framing);
        if (rows >= 30 && rows > 2 * share_of_grids(&best))
            return blocks;
    }
    if (best.records <= 1 && !best.choice.grids) {
        reading hashes = try_framing(sample, (gm_framing){.kind = GM_LINES, .hash_is_data = true});
        if (has_hash_ids(sample, &hashes))
            return hashes;
    }
    return best;
}

/* Lists of numbers say nothing about boards or alphabets. */
static void keep_sudoku_lines(gm_sample *sample, const gm_layout *layout) {
    size_t kept = 0;
    for (size_t i = 0; i < sample->count && layout->framing.kind != GM_PARAGRAPHS; i++) {
        gm_span text;
        if (gm_find_place(&layout->place, sample->record[i].text, &text) &&
            !gm_starts_nested_list(text))
            sample->record[kept++] = sample->record[i];
    }
    sample->count = kept;
}

bool gm_detect(const gm_prefix *prefix, gm_detection *found) {
    gm_sample sample;
    sample.prefix = prefix;
    reading way = choose_reading(&sample);
    *found = (gm_detection){.layout = {.framing = way.framing, .place = way.choice.place},
                            .preamble = {.end = prefix->text.at, .header = gm_span_of("")},
                            .grids = way.choice.grids};
    take_sample(&sample, way.framing, prefix->text.at);
    if (!way.choice.grids && way.framing.kind != GM_BLOCKS && gm_find(prefix->text, '\0'))
        return gm_fail(prefix->failure, "%s is binary data, not text", prefix->name);
    if (way.framing.kind == GM_BLOCKS || way.framing.kind == GM_PARAGRAPHS) {
        found->grids = sample.count;
    } else {
        gm_span header = gm_span_of("");
        if (!gm_apply_names(&sample, &way.choice, &header))
            return false;
        found->layout.place = way.choice.place;
        if (!way.framing.depth)
            found->preamble = gm_find_preamble(&sample, &found->layout, header);
        if (found->preamble.lines)
            take_sample(&sample, way.framing, found->preamble.end);
    }
    if (!gm_find_carried(&sample, found->preamble.header, &found->layout) ||
        !gm_find_answers(&sample, found->preamble.header, &found->layout))
        return false;
    if (prefix->hints->content == GM_MATRICES)
        keep_sudoku_lines(&sample, &found->layout);
    gm_detect_boards(&sample, &found->layout);
    return true;
}
