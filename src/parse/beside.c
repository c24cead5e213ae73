#include "parse/beside.h"

#include <stdio.h>

#include "base/hash.h"
#include "base/unicode.h"
#include "grid/units.h"
#include "parse/chat.h"
#include "parse/fpuzzles/document.h"
#include "parse/fpuzzles/opening.h"
#include "parse/prompts.h"
#include "parse/puzzle.h"
#include "parse/rule_forms.h"
#include "parse/rule_lists.h"
#include "parse/syntax/members.h"
#include "words/reading.h"

enum {
    SHORTEST_LISTING =
        16,            /* nothing shorter can be a board's regions, or list the cells of rules */
    MOST_MENTIONS = 64 /* more than there are words */
};

typedef struct field {
    gm_span name, value; /* without quotes and escapes; the name is empty if it has none */
    gm_bearing bearing;
    bool is_inside_rules; /* of an object that states rules */
} field;

typedef struct search {
    const gm_layout *layout;
    gm_rule_reader *reader;
    gm_layout *learner; /* optional: the same layout, which gets the plain values */
    bool has_prompts;
    gm_puzzle_store *puzzle; /* set for a second search, which reads the prompts and nothing else */
    gm_span grid;
    bool
        grid_has_rules; /* its own notation has stated them, so words about them are only a title */

    /* Words that speak of a variant. The rules that are read in the end must account for each. */
    size_t mention_count;
    struct {
        const gm_mention *mention;
        char name[GM_MAX_NAME];
    } mentions[MOST_MENTIONS];
} search;

static bool refuse(search *it, gm_span name, const char *why) {
    char cause[GM_DETAIL_SIZE];
    snprintf(cause, sizeof cause, "%s", why); /* which may be the fault itself */
    name = gm_length(name) ? name : gm_span_of("a field");
    return gm_refuse(it->reader->fault, "%.*s: %.110s; --rules none ignores the field",
                     (int)(gm_length(name) < 40 ? gm_length(name) : 40), name.at, cause);
}

static void note_mentions(search *it, gm_span name, gm_span text) {
    gm_span prompt;
    for (gm_prompts prompts = gm_prompts_in(text); gm_next_prompt(&prompts, &prompt);) {
        for (const gm_mention *found; (found = gm_next_mention(&prompt)) != NULL;) {
            size_t i = 0;
            while (i < it->mention_count && it->mentions[i].mention != found)
                i++;
            if (i < it->mention_count || i == MOST_MENTIONS)
                continue;
            it->mentions[it->mention_count++].mention = found;
            snprintf(it->mentions[i].name, GM_MAX_NAME, "%.*s", (int)gm_length(name), name.at);
        }
    }
}

static bool check_mentions(search *it, uint64_t kinds) {
    for (size_t i = 0; i < it->mention_count; i++) {
        const char *word = it->mentions[i].mention->word;
        char why[GM_DETAIL_SIZE];
        snprintf(why, sizeof why,
                 "it speaks of '%.*s', but no such rule can be read; give that with --rules",
                 (int)strcspn(word, "."), word);
        if (!(it->mentions[i].mention->kinds & kinds))
            return refuse(it, gm_span_of(it->mentions[i].name), why);
    }
    return true;
}

/* Regions. */

/* Solutions are the commonest long fields, and have no two equal digits side by side. */
static bool is_row_after_row_of_different_digits(gm_span text) {
    if (gm_length(text) != 81)
        return false;
    uint8_t equal = 0, others = 0;
    for (size_t i = 0; i < 80; i++) {
        equal = (uint8_t)(equal + (text.at[i] == text.at[i + 1]));
        others |= !gm_is_digit(text.at[i]);
    }
    return !others && equal < 9;
}

static unsigned scan_labels(gm_span text, gm_symbols *labels) {
    labels->count = 0;
    if (gm_length(text) < SHORTEST_LISTING || is_row_after_row_of_different_digits(text))
        return 0;
    gm_scan_symbols(text, labels);
    return gm_settle_side_among(labels, GM_BOXLESS_SIDES & ~(1U << GM_MIN_SIDE));
}

bool gm_has_form_of_rules(gm_span value) {
    gm_symbols labels;
    gm_variant_form form = gm_form_of_variant(value);
    unsigned side = form ? 0 : scan_labels(value, &labels);
    return form ? form != GM_JIGSAW_LINE && form != GM_UNREAD_LINK && form != GM_PROMPT
                : side && gm_are_regions(labels.symbol, side);
}

/* One word, or single cells, in which a few labels come again and again. */
static bool are_damaged_regions(const gm_symbols *labels) {
    bool is_used[256] = {false};
    size_t kinds = 0;
    for (size_t i = 0; i < labels->count && i < GM_MAX_SYMBOLS; i++) {
        kinds += !is_used[labels->symbol[i]];
        is_used[labels->symbol[i]] = true;
    }
    return labels->count >= SHORTEST_LISTING && (labels->words == 1 || labels->per_word == 1) &&
           3 * kinds <= labels->count && !is_used['.'];
}

/* Values. */

static bool has_digit(gm_span text) {
    while (text.at < text.end && !gm_is_digit(*text.at))
        text.at++;
    return text.at < text.end;
}

static bool is_yes(gm_span text) {
    return gm_is_word(text, "true") || gm_is_word(text, "yes") || gm_is_word(text, "1");
}

/* Takes the next of the words in `a,b`, `a + b` or `["a", "b"]`. */
static gm_span take_entry(gm_span *list) {
    gm_span entry = {list->at, list->at};
    while (entry.end < list->end && !gm_is_one_of(*entry.end, ",;+|[]"))
        entry.end++;
    list->at = entry.end + (entry.end < list->end);
    return gm_unquoted(entry);
}

/* "Pair" beside a constraint string that has such a rule says nothing new. */
static bool names_own_rule(const gm_rules *rules, gm_span word) {
    FOR_EACH_BIT (kind, rules->kinds)
        if (gm_is_same(word, gm_span_of(gm_rule_kinds[kind].name)))
            return true;
    return false;
}

static bool read_words(search *it, const field *one) {
    bool is_sure = one->bearing == GM_STATES_RULES, is_unknown = false, has_short_name = false;
    for (gm_span rest = one->value; gm_length(rest) && !is_unknown;) {
        gm_span entry = take_entry(&rest);
        has_short_name |= !!gm_short_name_in(entry);
        is_unknown = !gm_short_name_in(entry) && !gm_has_only_known_words(entry) &&
                     !names_own_rule(it->reader->rules, entry);
    }
    if (is_unknown && is_sure)
        return refuse(
            it, one->name,
            "these rules cannot be read; write them as short names or a constraint string");
    /* In a sentence, a word between commas is no short name. */
    bool is_list = has_short_name && !is_unknown && !gm_find_char(one->value, '.');
    for (gm_span rest = one->value; is_list && gm_length(rest);) {
        const char *name = gm_short_name_in(take_entry(&rest));
        if (name && !gm_read_rules(it->reader, gm_span_of(name)))
            return refuse(it, one->name, it->reader->fault);
    }
    note_mentions(it, one->name, one->value);
    return true;
}

/* `"antiknight": true`, or `"killer": true`, which needs cages. */
static bool read_switch(search *it, const field *one) {
    const char *name = gm_short_name_in(one->name);
    if (name)
        return gm_read_rules(it->reader, gm_span_of(name)) ||
               refuse(it, one->name, it->reader->fault);
    note_mentions(it, one->name, one->name);
    return gm_has_only_known_words(one->name) || !one->is_inside_rules ||
           refuse(it, one->name, "there is no rule of this name");
}

static bool read_list(search *it, const field *one) {
    uint8_t labels[GM_MAX_CELLS];
    gm_listing kind = gm_kind_of_list(one->value, gm_side(it->reader->rules->shape));
    /* A sum and cells could be other things than a cage, such as an arrow. */
    const gm_mention *named = gm_next_mention(&(gm_span){one->name.at, one->name.end});
    bool may_be_cages = !named || named->kinds >> GM_CAGE & 1,
         is_little = gm_contains(one->name, "ittle");
    bool are_regions = named ? named->kinds >> GM_JIGSAW & 1 : one->bearing == GM_MAY_STATE_RULES;
    if (kind == GM_CAGE_LIST && named && may_be_cages && !is_little)
        return gm_read_cage_list(it->reader, one->value) ||
               refuse(it, one->name, it->reader->fault);
    if (kind == GM_REGION_LIST && are_regions)
        return (gm_read_region_list(it->reader, one->value, labels) &&
                gm_add_regions(it->reader, labels, gm_cells(it->reader->rules->shape))) ||
               refuse(it, one->name, it->reader->fault);
    bool is_long = gm_length(one->value) >= SHORTEST_LISTING;
    bool counts = one->bearing == GM_STATES_RULES ||
                  (kind == GM_CAGE_LIST && gm_contains(one->value, "sum")) ||
                  (is_long && one->bearing == GM_MAY_STATE_RULES);
    return !counts ||
           refuse(it, one->name, "this list cannot be read as rules; give a constraint string");
}

static bool read_fpuzzles(search *it, gm_span text) {
    gm_buffer room = {0};
    bool is_read =
        gm_open_fpuzzles(&text, &room, it->reader->fault) && gm_read_fpuzzles(it->reader, text);
    gm_buffer_free(&room);
    return is_read;
}

static bool read_members(search *it, gm_span inside, bool is_inside_rules, unsigned depth);

static bool read_value(search *it, const field *one, unsigned depth) {
    gm_span value = one->value;
    gm_variant_form form = gm_form_of_variant(value);
    if (form == GM_UNREAD_LINK && one->bearing != GM_STATES_RULES)
        return true; /* it only says where the puzzle is from */
    if (form == GM_FPUZZLES || form == GM_UNREAD_LINK)
        return read_fpuzzles(it, value);
    if (form && form != GM_JIGSAW_LINE &&
        (form != GM_UNREAD_VARIANT || one->bearing > GM_RULES_BY_FORM))
        return gm_read_rules_in_form(it->reader, form, value);
    if (*value.at == '{')
        return read_members(it, gm_json_inside(value), one->bearing == GM_STATES_RULES, depth + 1);

    gm_symbols labels;
    unsigned side = scan_labels(value, &labels);

    if (side == gm_side(it->reader->rules->shape) && gm_are_regions(labels.symbol, side))
        return gm_add_regions(it->reader, labels.symbol, labels.count);
    if (*value.at == '[' && has_digit(value) && !gm_prompts_in(value).is_chat)
        return read_list(it, one);
    if (one->bearing >= GM_MAY_STATE_RULES && are_damaged_regions(&labels))
        return refuse(it, one->name, "Jigsaw: its labels do not mark out the board's regions");

    if (one->bearing == GM_RULES_BY_FORM)
        return gm_length(one->name) || !gm_short_name_in(value) ||
               refuse(it, value,
                      "this may be a rule; name its column `rules`, or give it with --rules");
    if (one->bearing == GM_STATES_RULES && is_yes(value))
        return read_switch(it, one);
    if (gm_read_count(value, &(uint64_t){0}))
        return !one->is_inside_rules || gm_is_word(value, "0") ||
               refuse(it, one->name, "there is no rule of this name");
    return (it->grid_has_rules && one->bearing != GM_STATES_RULES) || read_words(it, one);
}

static uint64_t hash_of(const field *one) {
    return gm_hash(gm_hash(one->is_inside_rules, one->name.at, gm_length(one->name)), one->value.at,
                   gm_length(one->value));
}

/* `one` has its value as it is written. Python prints tuples where JSON has lists. */
static bool read_field(search *it, field one, const gm_syntax *syntax, unsigned depth) {
    if (one.bearing == GM_RULES_BY_FORM && gm_length(one.value) < strlen("windoku"))
        return true;
    uint64_t hash = one.bearing > GM_RULES_BY_FORM ? hash_of(&one) : 0;
    for (size_t i = 0; hash && i < it->layout->plain_count; i++)
        if (it->layout->plain_values[i] == hash)
            return true;
    gm_span written = gm_trim(one.value);
    gm_buffer text = {0};
    one.value = gm_unquoted(written);
    if (!gm_length(one.value) || (!one.bearing && *one.value.at != '{'))
        return true;
    if (gm_is_prompt(written)) {
        it->has_prompts = true;
        return !it->puzzle ||
               gm_adopt_prompt_field(it->layout, syntax, written, it->puzzle, it->reader->fault) ||
               refuse(it, one.name, it->reader->fault);
    }
    if (it->puzzle && (*one.value.at != '{' || !gm_has_marks_of_prompt(written)))
        return true;
    if (gm_is_one_of(*one.value.at, "[({") && *written.at != '{') {
        syntax->put_value(&text, &it->layout->dialect, written);
        for (size_t i = 0; i < text.length; i++)
            text.data[i] = (char)(text.data[i] == '('   ? '['
                                  : text.data[i] == ')' ? ']'
                                                        : text.data[i]);
        one.value = gm_trim(gm_contents(&text));
    }
    bool is_read = text.failed ? gm_refuse(it->reader->fault, "out of memory")
                               : !gm_length(one.value) || read_value(it, &one, depth);
    gm_buffer_free(&text);
    if (it->learner && hash && is_read && !it->reader->rules->count && !it->mention_count &&
        !it->has_prompts && it->learner->plain_count < GM_MAX_PLAIN_VALUES)
        it->learner->plain_values[it->learner->plain_count++] = hash;
    return is_read;
}

static const gm_known_field *find_known(const gm_layout *layout, gm_span name) {
    for (const gm_known_field *it = layout->known; it < layout->known + layout->known_count; it++)
        if (it->name_length == gm_length(name) && memcmp(it->name, name.at, it->name_length) == 0)
            return it;
    return NULL;
}

static bool read_members(search *it, gm_span inside, bool is_inside_rules, unsigned depth) {
    for (gm_json_member member; depth <= GM_MAX_NESTING && gm_json_next_member(&inside, &member);) {
        char store[GM_MAX_NAME];
        field one = {gm_json_name(member.name, store), member.value, GM_STATES_RULES,
                     is_inside_rules};
        const gm_known_field *known = find_known(it->layout, one.name);
        if (!is_inside_rules)
            one.bearing = known ? known->bearing : gm_bearing_of(one.name);
        bool is_grid = member.value.at >= it->grid.at && member.value.end <= it->grid.end;
        if (!is_grid && !read_field(it, one, &gm_json_lines_syntax, depth))
            return false;
    }
    return true;
}

static bool read_columns(search *it, gm_span record) {
    const gm_layout *layout = it->layout;
    const gm_known_field *known = layout->known, *end = known + layout->known_count;
    gm_fields fields = gm_fields_of(&layout->dialect, record);
    gm_field column;
    for (unsigned i = 0; gm_next_field(&fields, &column); i++) {
        field one = {gm_span_of(layout->has_header ? "a column" : ""), column.text,
                     GM_RULES_BY_FORM, false};
        if (known < end && known->index == i) {
            one.name = (gm_span){known->name, known->name + known->name_length};
            one.bearing = known++->bearing;
        }
        if (i - layout->place.field >= layout->place.width &&
            !read_field(it, one, layout->dialect.syntax, 0))
            return false;
    }
    return true;
}

static void begin(search *it, const gm_layout *layout, gm_rule_reader *reader) {
    it->layout = layout;
    it->reader = reader;
    it->learner = NULL;
    it->has_prompts = false;
    it->puzzle = NULL;
    it->grid = gm_span_of("");
    it->grid_has_rules = reader->rules->count;
    it->mention_count = 0;
}

static bool read_fields(search *it, gm_span record) {
    const gm_layout *layout = it->layout;
    const gm_dialect *dialect = &layout->dialect;
    if (!gm_find_place(dialect, &layout->place, record, &it->grid))
        return true;
    if (layout->notation == GM_PROSE && !it->grid_has_rules)
        note_mentions(it, gm_span_of("the text"), it->grid);
    return gm_has_members(dialect)
               ? read_members(it, gm_json_inside(gm_entry_of(dialect, record).value), false, 0)
               : !dialect->separator || !dialect->syntax->next_field || read_columns(it, record);
}

bool gm_read_rules_beside(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                          gm_rule_reader *reader) {
    search it;
    begin(&it, layout, reader);
    if (!gm_may_have_rules_beside(layout, record, gm_cells(reader->rules->shape)))
        return true;
    if (!read_fields(&it, record))
        return false;
    it.puzzle = puzzle;
    return (!it.has_prompts || read_fields(&it, record)) &&
           check_mentions(&it, reader->rules->kinds | layout->given_kinds);
}

void gm_learn_plain_values(gm_layout *layout, gm_span record) {
    gm_rule_store store;
    search it;
    begin(&it, layout,
          &(gm_rule_reader){.rules = gm_clear_rules(&store, layout->board[layout->side].shape)});
    it.learner = layout;
    read_fields(&it, record);
}

bool gm_states_rules_of_all(const void *context, gm_span name, gm_span value) {
    const gm_layout *layout = context;
    gm_bearing bearing = gm_bearing_of(name);
    if (!layout->minds_rules || bearing < GM_MAY_MENTION_RULES)
        return false;
    gm_rule_store store;
    gm_rule_reader reader = {.rules = gm_clear_rules(&store, layout->board[layout->side].shape)};
    search it;
    begin(&it, layout, &reader);
    /* An object's own members come by in their turn, and a list under any other name may be the
     * records. */
    if (gm_json_opens(*value.at) && bearing != GM_STATES_RULES)
        return false;
    if (!read_field(&it, (field){name, value, bearing, false}, &gm_json_lines_syntax, 0) ||
        it.has_prompts)
        return true;
    /* Words such as "killer" are left to the records, if those have fields of rules. */
    return reader.rules->kinds & ~layout->given_kinds ||
           (!layout->has_variants && !check_mentions(&it, layout->given_kinds));
}

/* The quick look. */

static bool has_letter_or_bracket(gm_span text) {
    gm_bytes found = {0};
    if (gm_length(text) < sizeof found)
        return true;
    for (; gm_length(text) > sizeof found; text.at += sizeof found)
        found |= (gm_bytes)(gm_load_bytes(text.at) >= 'A');
    found |= (gm_bytes)(gm_load_bytes(text.end - sizeof found) >= 'A');
    return gm_first_byte(found) < sizeof found;
}

/* Whether what follows a colon is a number, or a string too short for rules. Of the forms of rules
 * that start with a letter and have a space, none is shorter than a label for each cell. */
static bool is_slight(gm_span value, size_t cells) {
    value.at += gm_starts_with(value, " ");
    if (gm_length(value) < 2 || *value.at != '"')
        return gm_length(value) && (gm_is_digit(*value.at) || gm_is_one_of(*value.at, "-tfn{"));
    gm_span text = {value.at + 1, gm_find_any((gm_span){value.at + 1, value.end}, '"', '"', '"')};
    if (text.end == value.end || text.end[-1] == '\\' || *text.at == '.')
        return false;
    return gm_length(text) + 1 < SHORTEST_LISTING ||
           (gm_length(text) < cells && gm_is_letter(*text.at) && gm_find_char(text, ' '));
}

/* Whether the name before this colon is a known one that cannot hold rules, or does not here. */
static bool is_cleared(const gm_layout *layout, gm_span record, const char *colon, size_t cells) {
    for (const gm_known_field *it = layout->known; it < layout->known + layout->known_count; it++) {
        const char *name = colon - 1 - it->name_length;
        if (name > record.at && name[-1] == colon[-1] && *name == *it->name &&
            memcmp(name, it->name, it->name_length) == 0)
            return !it->bearing || (it->bearing == GM_RULES_BY_FORM &&
                                    is_slight((gm_span){colon + 1, record.end}, cells));
    }
    return false;
}

bool gm_may_have_rules_beside(const gm_layout *layout, gm_span record, size_t cells) {
    if (!layout->minds_rules || layout->notation == GM_PROSE)
        return layout->minds_rules;
    if (*layout->place.path) {
        for (gm_span rest = record; (rest.at = gm_find_any(rest, ':', ':', ':')) < rest.end;
             rest.at++)
            if (!is_cleared(layout, record, rest.at, cells))
                return true;
        return false;
    }
    size_t least = cells + layout->place.width - 1,
           others = gm_length(record) > least ? gm_length(record) - least : 0;
    return layout->most_bearing > GM_RULES_BY_FORM ||
           (layout->most_bearing && others > strlen("\"\"") &&
            (others >= cells || has_letter_or_bracket(record)));
}
