#include "parse/detect/detect.h"

#include "base/unicode.h"
#include "parse/beside.h"
#include "parse/detect/steps.h"
#include "parse/syntax/lines.h"
#include "parse/variant.h"
#include "words/reading.h"

enum {
    TITLES_TRIED = 16,
    LONGEST_WORD = 16 /* a longer one may be a grid in letters */
};

/* Each of these replaces the best reading so far if it knows a better one. */
typedef void proposal(gm_sample *sample, gm_reading *best);

static gm_reading try_lines(gm_sample *sample, gm_dialect details) {
    details.syntax = &gm_delimited_syntax;
    details.trusts_quotes = gm_kind_sampled(sample)->is_free_text;
    return gm_try_fields(sample, details, &gm_json_lines_syntax);
}

static bool has_digit(gm_span text) {
    while (text.at < text.end && !gm_is_digit(*text.at))
        text.at++;
    return text.at < text.end;
}

/* A title above each record, which always starts with the same word. */
static void propose_titled_lines(gm_sample *sample, gm_reading *best) {
    gm_dialect titled = {0};
    if (!best->choice.grids)
        return;
    gm_take_sample(sample, best->dialect);
    gm_span first = sample->record[0].text;
    for (size_t i = 0; i + 1 < GM_TITLE_SIZE && i < gm_length(first) && gm_is_letter(first.at[i]);
         i++)
        titled.title[i] = first.at[i];
    /* Free text may begin alike too, but is not numbered. */
    if (gm_kind_sampled(sample)->is_free_text && !has_digit(first))
        return;
    size_t titles = 0;
    for (size_t i = 0; i < sample->count && i < TITLES_TRIED; i += 2, titles++)
        if (!gm_starts_with(sample->record[i].text, titled.title) ||
            gm_weight_at(sample, &best->choice.place, sample->record[i].text))
            return;
    if (*titled.title && titles > 1)
        *best = try_lines(sample, titled);
}

static bool is_by_lines(const gm_reading *way) {
    return way->dialect.syntax == &gm_delimited_syntax ||
           way->dialect.syntax == &gm_json_lines_syntax;
}

static void propose_noted_lines(gm_sample *sample, gm_reading *best) {
    if (!is_by_lines(best) || *best->dialect.title || !gm_has_notes(sample))
        return;
    gm_reading way = try_lines(sample, (gm_dialect){.has_notes = true});
    if (gm_is_mostly_grids(&way.choice))
        *best = way;
}

static void propose_xml(gm_sample *sample, gm_reading *best) {
    gm_span text = sample->prefix->text;
    if (gm_starts_with(gm_trim(text), "<") &&
        (gm_contains(text, "<opensudoku") || gm_contains(text, "<game ")))
        *best = (gm_reading){.dialect.syntax = &gm_xml_syntax, .choice.place.width = 1};
}

/* In JSON or CSV, a quote comes before a prompt. */
static void propose_prompts(gm_sample *sample, gm_reading *best) {
    gm_span text = sample->prefix->text;
    if (!gm_has_marks_of_prompt(text))
        return;
    gm_span line = gm_take_line(&text);
    while (!gm_has_marks_of_prompt(line))
        line = gm_take_line(&text);
    if (gm_find_any(line, '"', '\'', '\\') == line.end)
        *best = (gm_reading){.dialect.syntax = &gm_prompts_syntax, .choice.place.width = 1};
}

/* Sparse rows of a 16x16 pass for 4x4 grids, so blocks are tried unless nearly all lines are grids.
 * They win if most of their rows are no grids by themselves. */
static void propose_blocks(gm_sample *sample, gm_reading *best) {
    gm_reading blocks = {.choice.place.width = 1};
    if (!is_by_lines(best) || gm_is_nearly_all(best->choice.grids, best->choice.tried))
        return;
    unsigned rows = gm_detect_blocks(sample->prefix, &blocks.dialect);
    unsigned grids = gm_share_of_grids(best);
    if (blocks.dialect.blocks.has_sections || (rows > grids && gm_is_most(rows - grids, rows)))
        *best = blocks;
}

/* Ids like #17 look like comments, but for their digits or for the separator after them. */
static void propose_hash_ids(gm_sample *sample, gm_reading *best) {
    if (!is_by_lines(best) || best->records > 1 || best->choice.grids)
        return;
    gm_reading way = try_lines(sample, (gm_dialect){.hash_is_data = true});
    if (!way.choice.grids || way.choice.place.field == 0)
        return;
    gm_take_sample(sample, way.dialect);
    gm_span last = sample->record[sample->count - 1].text;
    if (way.dialect.separator != ' ' || (gm_length(last) > 1 && gm_is_digit(last.at[1])))
        *best = way;
}

/* No row of numbers looks like a whole grid, so a few lines that do rule paragraphs out. */
static void propose_paragraphs(gm_sample *sample, gm_reading *best) {
    unsigned grids = best->choice.grids, tried = best->choice.tried;
    if (is_by_lines(best) && (!grids || gm_is_nearly_all(tried - grids, tried)) &&
        !gm_contains(sample->prefix->text, "[[") && !sample->prefix->hints->field)
        *best = (gm_reading){.dialect.syntax = &gm_paragraphs_syntax, .choice.place.width = 1};
}

/* Whether some line has several words. One alone may be an id. */
static bool has_sentences(const gm_sample *sample) {
    for (size_t i = 0; i < sample->count; i++) {
        size_t words = 0;
        for (gm_span line = sample->record[i].text; gm_length(line);) {
            gm_span word = gm_take_word(&line);
            words += gm_length(word) < LONGEST_WORD && gm_has_long_word(word);
        }
        if (words > 1)
            return true;
    }
    return false;
}

static bool is_punctuation(gm_span text, char separator) {
    return separator != '\t' &&
           (!gm_is_one_of(separator, ",;|") || gm_contains(text, (char[]){separator, ' ', '\0'}));
}

/* Free text without a header is read a whole line at a time, unless it is a table of grids. */
static void propose_whole_lines(gm_sample *sample, gm_reading *best) {
    const gm_dialect lines = {.syntax = &gm_delimited_syntax, .fields = 1, .trusts_quotes = true};
    const gm_dialect *dialect = &best->dialect;
    gm_choice *choice = &best->choice;
    bool is_json = gm_has_enough_grids(choice) &&
                   (choice->place.is_searched ||
                    (gm_has_members(dialect) && gm_starts_with(sample->prefix->text, "[")));
    if (*dialect->title || dialect->syntax == &gm_blocks_syntax || is_json)
        return;
    gm_take_sample(sample, lines);
    bool is_prose =
        has_sentences(sample) && is_punctuation(sample->prefix->text, dialect->separator);
    bool is_cut = dialect->fields > 1 && gm_is_mostly_grids(choice);
    if (is_prose || (is_by_lines(best) && !is_cut))
        *best = (gm_reading){
            lines, {.place.width = 1, .grids = choice->grids}, .records = sample->count};
    else if (dialect->syntax == &gm_delimited_syntax)
        choice->place.is_searched = choice->place.width == 1;
}

static bool is_number(const char *field) {
    return field && gm_read_count(gm_span_of(field), &(uint64_t){0});
}

/* The user's number for a field shows that such lines have fields after all. */
static void propose_numbered_fields(gm_sample *sample, gm_reading *best) {
    const gm_hints *hints = sample->prefix->hints;
    gm_dialect table = best->dialect;
    table.is_literal = true;
    if (table.syntax != &gm_delimited_syntax ||
        (!is_number(hints->field) && !is_number(hints->key)))
        return;
    for (const char *separator = "\t,;| "; *separator && best->dialect.fields == 1; separator++) {
        table.separator = *separator;
        gm_take_sample(sample, table);
        best->dialect = table;
        best->dialect.fields = sample->count ? gm_typical_fields(sample) : 1;
        best->choice.place.is_searched = true;
    }
}

/* In the order in which they are asked, after the reading by lines. A NULL ends each row. */
static proposal *const proposals[][8] = {
    [GM_PUZZLES] = {propose_titled_lines, gm_propose_brackets, propose_noted_lines, propose_xml,
                    propose_blocks, propose_hash_ids, propose_prompts},
    [GM_MATRICES] = {propose_titled_lines, gm_propose_brackets, propose_paragraphs},
    [GM_PREDICTIONS] = {gm_propose_header, propose_titled_lines, gm_propose_brackets,
                        propose_blocks, propose_whole_lines, propose_numbered_fields},
};

/* With no grid in sight, says if the file is no text or is past a limit. */
static bool check_gridless(gm_sample *sample) {
    const gm_prefix *prefix = sample->prefix;
    if (gm_find_char(prefix->text, '\0'))
        return gm_fail(prefix->failure, "%s is binary data, not text", prefix->name);
    gm_take_sample(sample, (gm_dialect){.syntax = &gm_json_values_syntax});
    return !sample->error || gm_fail(prefix->failure, "%s: %s", prefix->name, sample->error);
}

/* A header without spaces around its names shows that a program wrote the file, and that the
 * spaces around other fields are their own. */
static bool is_tight(const gm_dialect *dialect, gm_span header) {
    return gm_length(header) && gm_is_one_of(dialect->separator, ",;\t|") &&
           !gm_contains(header, (char[]){dialect->separator, ' ', '\0'}) &&
           !gm_contains(header, (char[]){' ', dialect->separator, '\0'});
}

/* Finds the field that holds the grid, and what stands above the first record. */
static bool settle_fields(gm_sample *sample, gm_reading *way, gm_detection *found) {
    gm_choice *choice = &way->choice;
    gm_span header = way->header.at ? way->header : gm_span_of("");
    bool is_whole_line = gm_kind_sampled(sample)->is_free_text && way->dialect.fields <= 1 &&
                         !sample->prefix->hints->field;
    gm_dialect *dialect = &found->layout.dialect;
    if (!choice->place.is_searched && !is_whole_line && !gm_apply_names(sample, choice, &header))
        return false;
    if (sample->dialect.syntax->has_preamble)
        found->preamble = gm_find_preamble(sample, &choice->place, header);
    found->layout.place = choice->place;
    *dialect = sample->dialect;
    dialect->keeps_spaces = is_tight(dialect, found->preamble.header);
    if (!gm_length(found->preamble.header)) {
        found->preamble.header = gm_find_forum_header(sample, &choice->place);
        found->preamble.is_forum_header = true;
    }
    dialect->holds_lists = dialect->fields <= 1 && sample->count &&
                           gm_starts_with(sample->record[sample->count - 1].text, "[[");
    return true;
}

gm_framer gm_framer_for(const gm_layout *layout, const gm_preamble *preamble) {
    return (gm_framer){.dialect = &layout->dialect,
                       .header = preamble->is_forum_header ? gm_span_of("") : preamble->header,
                       .grid_field = layout->place.field,
                       .line = preamble->lines + 1,
                       .skipped = preamble->skipped,
                       .look_at = gm_look_at_item,
                       .states_rules = gm_states_rules_of_all,
                       .context = layout,
                       .reads_all_lists = layout->place.is_searched};
}

static bool detect_in_notation(const gm_prefix *prefix, gm_detection *found) {
    gm_sample sample;
    sample.prefix = prefix;
    gm_reading way = try_lines(&sample, (gm_dialect){0});
    for (proposal *const *propose = proposals[prefix->hints->content]; *propose && !way.header.at;
         propose++)
        (*propose)(&sample, &way);
    *found = (gm_detection){.layout = {.hints = prefix->hints,
                                       .dialect = way.dialect,
                                       .notation = prefix->notation,
                                       .place = way.choice.place},
                            .preamble = {.end = prefix->text.at, .header = gm_span_of("")},
                            .grids = way.choice.grids};
    gm_layout *layout = &found->layout;
    bool has_fields = way.dialect.syntax->next_field;
    if (!way.choice.grids && way.dialect.syntax != &gm_blocks_syntax && !check_gridless(&sample))
        return false;
    gm_take_sample(&sample, way.dialect);
    found->choice = way.choice;
    if (has_fields && !settle_fields(&sample, &way, found))
        return false;
    found->choice = way.choice;
    gm_take_sample_with(&sample, gm_framer_for(layout, &found->preamble), found->preamble.end);
    found->grids = has_fields ? found->grids : sample.count;
    if (!layout->place.is_searched && (!gm_find_carried(&sample, found->preamble.header, layout) ||
                                       !gm_find_answers(&sample, found->preamble.header, layout)))
        return false;
    gm_detect_boards(&sample, layout);
    return gm_find_rules(&sample, found->preamble.header, layout);
}

/* Whether a reading leaves no room for this notation. Any line with a word in it is prose, even a
 * damaged record, so that is tried only where most records hold no puzzle. */
static bool rules_out(const gm_choice *choice, gm_notation notation) {
    return choice->score > GM_DAMAGED_GRID * choice->grids &&
           (notation == GM_PROSE ? gm_is_most : gm_is_nearly_all)(choice->grids, choice->tried);
}

static bool is_better(const gm_choice *other, const gm_choice *best) {
    return gm_has_enough_grids(other) &&
           (!best->score || other->score * best->tried > best->score * other->tried);
}

/* Whether most records are puzzles without boxes, which only their rules can make them. */
static bool holds_boxless(const gm_prefix *prefix, const gm_detection *found) {
    gm_sample sample;
    sample.prefix = prefix;
    gm_take_sample_with(&sample, gm_framer_for(&found->layout, &found->preamble),
                        found->preamble.end);
    size_t read = 0;
    for (size_t i = 0; i < gm_tried_count(&sample); i++) {
        gm_puzzle_store puzzle;
        char unused[GM_DETAIL_SIZE];
        read += gm_read_variant(&found->layout, gm_tried_record(&sample, i), &puzzle, unused) &&
                gm_lacks_boxes(puzzle.board.shape);
    }
    return read && gm_is_most(read, gm_tried_count(&sample));
}

/* A field of rules passes for a puzzle, and a constraint string may have a bare solution beside it.
 */
static bool may_be_boxless(const gm_prefix *prefix, const gm_detection *found) {
    return found->layout.dialect.syntax != &gm_blocks_syntax &&
           (!rules_out(&found->choice, GM_PROSE) || gm_contains(prefix->text, ".NoBoxes") ||
            gm_contains(prefix->text, ".Shape~"));
}

/* Grids without boxes need no word from the user if their rules stand beside them. */
static __attribute__((noinline)) bool detect_boxless(gm_prefix prefix, gm_detection *found) {
    const gm_hints *given = prefix.hints;
    gm_hints hints = *given;
    gm_failure ignored = {0};
    gm_detection other;
    hints.tries_boxless = true;
    prefix.hints = &hints;
    prefix.failure = &ignored;
    if (!detect_in_notation(&prefix, &other) || !holds_boxless(&prefix, &other))
        return false;
    *found = other;
    found->layout.hints = given;
    return true;
}

/* Plain cells come first, and another notation must do better. So a link or a prompt beside the
 * puzzle's own field is never its rival. */
bool gm_detect(const gm_prefix *prefix, gm_detection *found) {
    gm_failure refusal = {0};
    gm_prefix tried = *prefix;
    tried.failure = &refusal;
    bool is_read = detect_in_notation(&tried, found);

    bool may_vary = prefix->hints->content == GM_PUZZLES &&
                    found->layout.dialect.syntax != &gm_xml_syntax &&
                    found->layout.dialect.syntax != &gm_prompts_syntax;
    if (may_vary && may_be_boxless(prefix, found) && detect_boxless(*prefix, found))
        return true;

    while (may_vary && ++tried.notation < GM_NOTATIONS) {
        gm_detection other;
        gm_failure ignored = {0};
        tried.failure = &ignored;
        if (!rules_out(&found->choice, tried.notation) &&
            gm_may_hold_notation(tried.notation, prefix->text) &&
            detect_in_notation(&tried, &other) && is_better(&other.choice, &found->choice)) {
            *found = other;
            is_read = true;
        }
    }
    return is_read || gm_fail(prefix->failure, "%s", refusal.message);
}
