#include "parse/detect/steps.h"

#include "base/unicode.h"
#include "parse/syntax/lines.h"
#include "parse/variant.h"

static bool is_count(gm_span line, uint64_t *count) {
    while (line.at < line.end && gm_is_one_of(line.end[-1], ",;\t "))
        line.end--;
    line = gm_unquoted(line);
    return gm_length(line) <= GM_MAX_COUNT_DIGITS && gm_read_count(line, count);
}

static bool is_underline(gm_span line) {
    while (line.at < line.end)
        if (!gm_is_one_of(gm_take_folded(&line), "-=_*~+|:,; \t"))
            return false;
    return true;
}

static bool is_number(gm_span text) {
    bool has_digit = false;
    for (text = gm_unquoted(text); text.at < text.end; text.at++) {
        has_digit |= gm_is_digit(*text.at);
        if (!gm_is_digit(*text.at) && !gm_is_one_of(*text.at, ".,+-"))
            return false;
    }
    return has_digit;
}

/* Whether a line that holds no grid is a bad record rather than a title. */
static bool is_bad_record(const gm_sample *sample, const gm_place *place, gm_span line) {
    const gm_dialect *dialect = &sample->dialect;
    gm_span text = line, first = gm_trim(line);
    if (is_underline(line))
        return false;
    if (gm_is_puzzle_by_itself(first))
        return true;
    if (gm_has_members(dialect) || dialect->separator == GM_NO_SEPARATOR)
        if (gm_starts_with(first, "[") || gm_starts_with(first, "{"))
            return true;
    if (gm_length(first) >= 2 && *first.at == '[' && !gm_is_letter(first.at[1]) &&
        first.end[-1] == ']')
        return true;
    bool has_place = gm_find_place(dialect, place, line, &text);
    if (gm_is_broken_grid(line) || gm_is_status_word(first) || gm_starts_with(first, "#") ||
        (has_place &&
         (gm_is_broken_grid(text) || gm_is_in_notation(sample->prefix->notation, text))))
        return true;
    /* In a table, a line with the table's shape and a number in it is one of its rows. */
    gm_fields fields = gm_fields_of(dialect, line);
    gm_field field;
    size_t count = 0, numbers = 0, filled = 0;
    for (; gm_next_field(&fields, &field); count++) {
        numbers += is_number(field.text);
        filled += gm_length(field.text) != 0;
    }
    return !gm_has_members(dialect) && gm_is_one_of(dialect->separator, ",;\t|") &&
           count == dialect->fields && numbers && filled > 1;
}

/* pandas names columns 0, 1, 2 and so on. */
static bool numbers_the_columns(const gm_dialect *dialect, const gm_place *place, gm_span line) {
    gm_dialect split = *dialect;
    split.separator = (char)(split.separator ? split.separator : GM_ANY_SEPARATOR);
    gm_fields fields = gm_fields_of(&split, line);
    gm_field field;
    uint64_t number, next = 0, count = 0;
    bool has_index = false; /* whose column has no name */
    while (gm_next_field(&fields, &field)) {
        if (!gm_length(gm_unquoted(field.text)) && !count) {
            has_index = true;
            continue;
        }
        if (!gm_read_count(gm_unquoted(field.text), &number) ||
            (count++ ? number != next : number > 1))
            return false;
        next = number + 1;
    }
    return count >= place->width && (count > 1 || (has_index && next == 1));
}

/* A header with names that mean nothing to us: words, one over each field. */
static bool is_header(const gm_sample *sample, const gm_place *place, gm_span line) {
    const gm_dialect *dialect = &sample->dialect;
    gm_span text;
    if (gm_has_members(dialect))
        return false;
    if (numbers_the_columns(dialect, place, line))
        return true;
    if (!gm_find_place(dialect, place, line, &text) || !gm_length(text))
        return false;
    size_t count = gm_count_fields(dialect, line);
    return count >= dialect->fields && (count == dialect->fields || dialect->separator != ' ') &&
           dialect->fields > 1 && !is_bad_record(sample, place, line) && !is_underline(line);
}

/* The sampled record that is the header, or `count` if there is none. */
static size_t find_header(const gm_sample *sample, const gm_place *place, gm_span named,
                          size_t count) {
    size_t header = count;
    for (size_t i = 0; i < count; i++) {
        gm_span line = sample->record[i].text;
        if (gm_length(named) ? line.at == named.at : is_header(sample, place, line))
            header = i;
        else if (!gm_length(named) && is_bad_record(sample, place, line))
            break;
    }
    return header;
}

gm_preamble gm_find_preamble(const gm_sample *sample, const gm_place *place, gm_span header) {
    const gm_prefix *prefix = sample->prefix;
    const gm_dialect *dialect = &sample->dialect;
    size_t first_grid = gm_first_grid(sample, place);
    /* With no grid in sight, nothing shows that a line is a title, so none is dropped as one. */
    bool has_grid = first_grid < sample->count;
    size_t header_at =
        has_grid || gm_length(header) ? find_header(sample, place, header, first_grid) : first_grid;
    bool has_header = header_at < first_grid;

    gm_preamble preamble = {.end = prefix->text.at, .header = gm_span_of("")};
    gm_framer framer = {.dialect = dialect, .line = 1};
    gm_span rest = prefix->text;
    gm_record record;
    for (size_t i = 0; i < first_grid && gm_next_record(&framer, &rest, prefix->is_whole, &record);
         i++) {
        uint64_t count;
        bool counts = !preamble.has_count && i + 1 == first_grid && (has_grid || i == 0) &&
                      is_count(record.text, &count) && (has_grid || count == 0) &&
                      (!has_header || dialect->fields > 1 || count > 0);
        /* Above a header anything may be a title, but for a grid. */
        bool is_title = has_header ? (i < header_at && !gm_is_broken_grid(record.text)) ||
                                         is_underline(record.text)
                                   : has_grid && !is_bad_record(sample, place, record.text);
        if (i == header_at) {
            preamble.header = record.text;
            framer.skipped.headers++;
        } else if ((counts || is_title) &&
                   (!gm_kind_sampled(sample)->is_free_text || (has_header && i < header_at))) {
            preamble.has_count |= counts;
            preamble.count = counts ? count : preamble.count;
            framer.skipped.titles++;
        } else {
            break;
        }
        preamble.end = rest.at;
        preamble.lines = framer.line - 1;
        preamble.skipped = framer.skipped;
    }
    return preamble;
}

gm_span gm_find_forum_header(const gm_sample *sample, const gm_place *place) {
    size_t first = gm_first_grid(sample, place);
    gm_span above = sample->prefix->text;
    above.end = first < sample->count ? sample->record[first].text.at : above.at;
    while (above.at < above.end && sample->dialect.separator == ',') {
        gm_span line = gm_take_line(&above);
        if (gm_starts_with(line, GM_FORUM_MARK) && gm_find_char(line, ','))
            return (gm_span){gm_find_char(line, ',') + 1, line.end};
    }
    return gm_span_of("");
}
