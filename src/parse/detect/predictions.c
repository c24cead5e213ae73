/* A model's predictions may be free text, and there may be no grid among them. So their file is
 * known by its structure, where other files are known by their grids. If its records have fields,
 * parse/prediction.h chooses among those for each record. */
#include "parse/detect/steps.h"

#include <stdio.h>

#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/prediction.h"
#include "parse/syntax/lines.h"

enum {
    LONGEST_WORD = 16, /* a longer one may be a grid in letters */
    DEEPEST_LIST = 8   /* of records in a document; each level is another pass over the text */
};

/* Tables. */

static bool is_number(const char *name) {
    return name && gm_read_count(gm_span_of(name), &(uint64_t){0});
}

/* Whether a name marks its line as a header. A model may well answer "error". */
static bool is_telling(const gm_hints *hints, gm_span name) {
    static const char *const stems[] = {"pred",    "answer",  "solution", "output", "response",
                                        "complet", "generat", "guess",    "result", "text"};
    char copy[GM_MAX_NAME];
    snprintf(copy, sizeof copy, "%.*s", (int)gm_length(name), name.at);
    const gm_field_name *row = gm_look_up_name(name);
    bool tells = row->name && row->role != GM_ROLE_REMARK && !(row->is_stem && strchr(copy, ' '));
    for (size_t i = 0; i < GM_COUNT(stems) && !strchr(copy, ' '); i++)
        tells |= strcasestr(copy, stems[i]) != NULL;
    const char *given[] = {hints->field, hints->key};
    for (size_t i = 0; i < GM_COUNT(given); i++)
        tells |= given[i] && !is_number(given[i]) && gm_is_word(name, given[i]);
    return tells;
}

static bool is_header(const gm_sample *sample, gm_span line) {
    gm_fields fields = gm_fields_of(&sample->dialect, line);
    size_t count = 0, telling = 0;
    for (gm_field field; gm_next_field(&fields, &field); count++) {
        gm_span name = gm_unquoted(field.text);
        if (gm_length(name) >= GM_MAX_NAME || gm_mentions_a_grid(name) ||
            gm_find_any(name, '!', '?', '<') < name.end ||
            (gm_length(name) && name.end[-1] == '.') || gm_read_count(name, &(uint64_t){0}))
            return false;
        telling += is_telling(sample->prefix->hints, name);
    }
    /* A sentence has spaces too. */
    return sample->dialect.separator == ' ' ? telling == count : telling > 0;
}

/* Samples a table with a header, or one whose fields the hints give by number. */
static bool sample_table(gm_sample *sample, gm_span *header) {
    const gm_hints *hints = sample->prefix->hints;
    if (gm_starts_with(gm_trim(sample->prefix->text), "["))
        return false;
    gm_dialect dialect = {.syntax = &gm_delimited_syntax, .is_literal = true, .holds_prose = true};
    /* The last comma is for a single column. */
    for (const char *separator = "\t,;| ,"; *separator; separator++) {
        dialect.separator = *separator;
        gm_take_sample(sample, dialect);
        if (!sample->count)
            return false;
        gm_span first = sample->record[0].text;
        unsigned fields = sample->dialect.fields = (unsigned)gm_count_fields(&dialect, first);
        bool is_regular = gm_typical_fields(sample) == fields;
        if (separator[1] && (fields == 1 || (*separator == ' ' && !is_regular)))
            continue;
        if (is_header(sample, first)) {
            *header = first;
            sample->dialect.separator = (char)(separator[1] ? *separator : GM_NO_SEPARATOR);
            return true;
        }
        if ((is_number(hints->field) || is_number(hints->key)) && separator[1] && is_regular)
            return true;
    }
    return false;
}

/* JSON. */

static gm_span first_item(gm_span value) {
    gm_span inside = gm_json_inside(value);
    gm_json_member item;
    return gm_json_next_member(&inside, &item) ? item.value : gm_span_of("");
}

/* Whether an object's members are named by ids, such as "17" or "puzzle-17". */
static bool is_map(gm_span object) {
    size_t count = 0, numbered = 0;
    gm_json_member entry;
    for (gm_span inside = gm_json_inside(object); gm_json_next_member(&inside, &entry); count++) {
        if (gm_role_of(gm_unquoted(entry.name)))
            return false;
        while (entry.name.at < entry.name.end && !gm_is_digit(*entry.name.at))
            entry.name.at++;
        numbered += entry.name.at < entry.name.end;
    }
    return 2 * numbered > count;
}

static bool holds_a_prediction(gm_span record, const char *field) {
    gm_prediction_search search = {.field = field};
    gm_buffer samples = {0};
    bool holds = !gm_find_predictions(&search, record, GM_MAX_SIDE, &samples) || samples.length;
    gm_buffer_free(&samples);
    return holds;
}

/* Whether a member of a lone object has the records, and is not a part of that one record. */
static bool lists_records(const gm_hints *hints, gm_span name, gm_span list, bool parent_has_id) {
    gm_role role = gm_role_of(name);
    bool is_named = hints->field && gm_is_word(name, hints->field);
    bool is_the_models = is_named || role == GM_ROLE_PREDICTION || role == GM_ROLE_RESPONSE ||
                         role == GM_ROLE_OUTPUT;
    gm_span first = first_item(list);
    if (gm_is_chat(list) || gm_is_word(name, "choices") || gm_is_word(name, "candidates") ||
        gm_is_word(name, "content") || gm_is_word(name, "parts") ||
        (is_the_models && parent_has_id))
        return false;
    if (!gm_starts_with(first, "{"))
        return (is_named || (is_the_models && !hints->field)) && gm_length(first) &&
               !gm_is_list_of_rows(list, hints->box.box_rows ? gm_side(hints->box) : 4) &&
               (gm_mentions_a_grid(first) || !gm_is_list_of_rows(list, GM_MAX_SIDE));
    bool may_hold = is_the_models || role == GM_ROLE_UNKNOWN || role == GM_ROLE_TEXT ||
                    role == GM_ROLE_ANSWER || role == GM_ROLE_CHAT || role == GM_ROLE_PUZZLE;
    gm_json_member item;
    for (gm_span inside = gm_json_inside(list); may_hold && gm_json_next_member(&inside, &item);)
        if (holds_a_prediction(item.value, is_named ? NULL : hints->field))
            return true;
    return is_named;
}

typedef struct document {
    gm_dialect dialect;
    char rival[GM_MAX_NAME]; /* another list that could have the records */
} document;

/* Looks for the shallowest list or map of records in an object. */
static void find_records(const gm_hints *hints, gm_span object, unsigned depth, document *found) {
    gm_document *best = &found->dialect.document;
    char unused[GM_MAX_NAME];
    bool has_id = gm_find_record_id(object, hints->key, &(gm_span){0}, unused);
    gm_json_member member;
    for (gm_span inside = gm_json_inside(object); gm_json_next_member(&inside, &member);) {
        gm_span name = gm_unquoted(member.name), value = member.value;
        bool is_object = gm_starts_with(value, "{"), is_keyed = is_object && is_map(value);
        if (is_object && !is_keyed && !gm_role_of(name) && depth < DEEPEST_LIST)
            find_records(hints, value, depth + 1, found);
        if ((!is_keyed && !gm_starts_with(value, "[")) || (best->depth && best->depth < depth) ||
            !lists_records(hints, name, value, has_id))
            continue;
        bool is_rival = best->depth == depth;
        snprintf(is_rival ? found->rival : best->list, GM_MAX_NAME, "%.*s", (int)gm_length(name),
                 name.at);
        if (!is_rival) {
            *found->rival = '\0';
            best->depth = depth;
            best->is_only_list = true;
            found->dialect.is_keyed = is_keyed;
        }
    }
}

static bool is_one_object(gm_span line) {
    line = gm_trim(line);
    return gm_starts_with(line, "{") && gm_json_end_of_brackets(line) == line.end;
}

/* Whether a list's items are objects or texts, where others are a grid's rows or grids of numbers.
 */
static bool has_objects(gm_span list) {
    for (unsigned depth = 0; gm_starts_with(list, "[") && depth < GM_MAX_NESTING; depth++)
        list = first_item(list);
    return gm_starts_with(list, "{");
}

/* Leaves the dialect without a syntax if the text is no JSON with objects, or with texts. */
static document find_json(const gm_prefix *prefix) {
    gm_span text = prefix->text;
    gm_json_skip_space(&text);
    gm_span rest = text, line = gm_trim(gm_take_line(&rest));
    const char *end = gm_json_end_of_brackets(text);
    gm_span after = gm_trim((gm_span){end ? end : text.end, text.end});
    bool is_object = gm_starts_with(text, "{"), is_lone = !gm_length(after);
    bool is_a_text_a_line =
        gm_starts_with(text, "\"") && gm_json_is_string(line) && gm_contains(text, "\\");
    /* In a document, a comma or a closing bracket would follow the second line's object. */
    bool is_first_line_cut =
        is_object && !end && is_one_object(gm_take_line(&rest)) &&
        (gm_starts_with(gm_trim(rest), "{") || (prefix->is_whole && !gm_length(gm_trim(rest))));
    document found = {.dialect = {.syntax = &gm_json_document_syntax, .separator = ','}};
    gm_dialect *dialect = &found.dialect;
    if (gm_json_opens(gm_length(text) ? *text.at : 0) &&
        !gm_check_nesting(&(gm_framer){0}, (gm_span){text.at, end ? end : text.end})) {
        dialect->syntax = &gm_json_values_syntax; /* which will report it */
    } else if (is_a_text_a_line || is_first_line_cut) {
        dialect->syntax = &gm_json_lines_syntax;
    } else if (gm_starts_with(text, "[") && !gm_is_chat(text) && is_lone &&
               (has_objects(text) || gm_json_is_string(first_item(text)))) {
        dialect->document.depth = 1;
        /* The strings may be the rows of one grid. */
        if (!has_objects(text) && gm_is_list_of_rows(text, 4))
            dialect->syntax = NULL;
    } else if (!is_object && !has_objects(text)) {
        dialect->syntax = NULL;
    } else if (!is_object && !gm_is_chat(text) && !gm_starts_with(after, "[")) {
        dialect->document.depth = 1;
    } else {
        dialect->is_keyed = is_object && is_map(text);
        if (is_lone && is_object && !dialect->is_keyed)
            find_records(prefix->hints, text, 2, &found);
        if (is_lone && dialect->is_keyed && !dialect->document.depth)
            dialect->document.depth = 1;
        if (!dialect->document.depth)
            dialect->syntax =
                end && end <= line.end ? &gm_json_lines_syntax : &gm_json_values_syntax;
    }
    return found;
}

/* The reading by grids. */

static bool is_table(const gm_detection *by_grids) {
    const gm_dialect *dialect = &by_grids->layout.dialect;
    return dialect->syntax == &gm_delimited_syntax && dialect->fields > 1 &&
           by_grids->layout.place.width == 1 && gm_is_mostly_grids(&by_grids->choice) &&
           gm_is_one_of(dialect->separator, ",;\t|");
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

/* Whether a separator is followed by a space somewhere, as punctuation is. */
static bool is_punctuation(const gm_sample *sample, char separator) {
    return separator != '\t' && gm_contains(sample->prefix->text, (char[]){separator, ' ', '\0'});
}

/* A grid with a column for each cell has no one name, but its first column may rule it out. */
static bool check_columns(const gm_prefix *prefix, const gm_detection *by_grids) {
    const gm_layout *layout = &by_grids->layout;
    gm_span name = gm_span_of("");
    if (prefix->hints->field || !gm_length(by_grids->preamble.header))
        return true;
    gm_field_at(&layout->dialect, by_grids->preamble.header,
                (layout->answer.width ? layout->answer : layout->place).field, &name);
    name = gm_unquoted(name);
    gm_span stem = name;
    while (stem.at < stem.end && gm_is_digit(stem.end[-1]))
        stem.end--;
    gm_role role = gm_role_of(stem);
    return (role != GM_ROLE_REFERENCE && (role != GM_ROLE_SOLUTION || !layout->answer.width)) ||
           gm_fail(prefix->failure,
                   "%s: the columns from '%.*s' on may be the reference; give the number of the "
                   "prediction's first column with --answer-field",
                   prefix->name, (int)gm_length(name), name.at);
}

static bool has_prediction_column(const gm_sample *sample, gm_span header) {
    gm_fields fields = gm_fields_of(&sample->dialect, header);
    for (gm_field field; gm_next_field(&fields, &field);) {
        gm_span name = gm_unquoted(field.text);
        const char *wanted = sample->prefix->hints->field;
        gm_role role = gm_role_of(name);
        if (wanted ? gm_is_word(name, wanted)
                   : role == GM_ROLE_PREDICTION || role == GM_ROLE_RESPONSE)
            return true;
    }
    return false;
}

/* Starts a new detection from the sample. */
static bool adopt(gm_sample *sample, gm_span header, bool has_fields, gm_detection *found) {
    const gm_prefix *prefix = sample->prefix;
    *found = (gm_detection){.layout = {.hints = prefix->hints,
                                       .dialect = sample->dialect,
                                       .place.width = 1,
                                       .is_read_by_names = has_fields},
                            .preamble = {.end = prefix->text.at, .header = header},
                            .grids = sample->count};
    gm_layout *layout = &found->layout;
    layout->dialect.hash_is_data = gm_length(header) && header.at == prefix->text.at;
    gm_detect_boards(sample, layout);

    return true;
}

static bool refuse(const gm_prefix *prefix, const gm_failure *refusal, const gm_choice *choice) {
    if (!choice->rival || prefix->hints->field)
        return gm_pass_on(prefix->failure, refusal);
    return gm_fail(prefix->failure,
                   "%s: the prediction could be in field %u or %u; choose with --answer-field",
                   prefix->name, choice->place.field + 1, choice->rival);
}

/* Records without names: a table that has no header, a text a line, or grids as in any file. */
static bool detect_nameless(gm_sample *sample, const gm_failure *refusal, gm_detection *found) {
    const gm_prefix *prefix = sample->prefix;
    const gm_hints *hints = prefix->hints;
    gm_layout *by_grids = &found->layout;
    bool is_refused = gm_has_failed(refusal);
    gm_take_sample(sample,
                   (gm_dialect){.syntax = &gm_delimited_syntax, .fields = 1, .holds_prose = true});
    bool is_prose = has_sentences(sample);
    if (is_table(found) && !(is_prose && is_punctuation(sample, by_grids->dialect.separator))) {
        by_grids->is_read_by_names = true;
        gm_take_sample(sample, by_grids->dialect);
        return !is_refused || adopt(sample, gm_span_of(""), true, found);
    }
    by_grids->is_read_by_names = found->grids && *by_grids->place.path;
    bool is_by_lines = by_grids->dialect.syntax == &gm_delimited_syntax &&
                       by_grids->place.width == 1 && !*by_grids->dialect.title;
    bool has_columns = gm_is_mostly_grids(&found->choice) && !is_prose;
    if (!hints->field && !hints->key &&
        (!found->grids || (is_by_lines && !(has_columns && (is_refused || !hints->holds_prose)))))
        return adopt(sample, gm_span_of(""), false, found);
    return is_refused ? refuse(prefix, refusal, &found->choice) : check_columns(prefix, found);
}

bool gm_detect_predictions(const gm_prefix *prefix, const gm_failure *refusal,
                           gm_detection *found) {
    gm_sample sample;
    sample.prefix = prefix;
    gm_span header = gm_span_of("");
    if (gm_find_char(prefix->text, '\0') && gm_has_failed(refusal))
        return gm_pass_on(prefix->failure, refusal);

    document json = find_json(prefix);
    if (*json.rival)
        return gm_fail(prefix->failure,
                       "%s: the predictions could be in '%s' or '%s'; choose with --answer-field",
                       prefix->name, json.dialect.document.list, json.rival);
    if (json.dialect.syntax) {
        gm_take_sample(&sample, json.dialect);
        adopt(&sample, header, true, found);
        /* What looks like a document's list may lie in a first record that is longer than this. */
        if (json.dialect.document.is_only_list && !prefix->is_whole)
            found->grids = gm_length(prefix->text) > GM_PREFIX;
        return true;
    }

    bool is_wide = found->grids && found->layout.place.width > 1;
    if (sample_table(&sample, &header) && (!is_wide || has_prediction_column(&sample, header)))
        return adopt(&sample, header, true, found);

    return detect_nameless(&sample, refusal, found);
}
