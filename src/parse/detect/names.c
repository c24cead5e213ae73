#include <stdio.h>

#include "parse/detect/steps.h"

enum { HEADER_WITHIN = 64, LISTED_NAMES = 12, NO_FIELD = 0 };

static bool names_a_puzzle(gm_span name) {
    static const char *const words[] = {"puzzle",  "quiz",  "quizze", "question", "sudoku",
                                        "grid",    "board", "input",  "problem",  "given",
                                        "mission", "task",  "clue",   "unsolved"};
    for (size_t i = 0; i < GM_COUNT(words); i++) {
        gm_span singular = {name.at,
                            name.end - (name.at < name.end && (name.end[-1] | 0x20) == 's')};
        if (gm_is_word(singular, words[i]))
            return true;
    }
    return false;
}

/* The name of a field: its key in JSON, or its text in a header. */
static gm_span name_of(const gm_field *field, char separator) {
    return separator == GM_JSON_MEMBERS ? field->key : gm_unquoted(field->text);
}

unsigned gm_find_name(gm_span line, char separator, const char *wanted, unsigned after) {
    gm_fields fields = gm_fields_of(line, separator);
    gm_field field;
    for (unsigned i = 1; gm_next_field(&fields, &field); i++) {
        gm_span name = name_of(&field, separator);
        if (i > after && (wanted ? gm_is_word(name, wanted) : names_a_puzzle(name)))
            return i;
    }
    return NO_FIELD;
}

bool gm_fail_to_find(const gm_prefix *prefix, const char *wanted, gm_span names, char separator) {
    gm_buffer list = {0};
    gm_fields fields = gm_fields_of(names, separator);
    gm_field field;
    for (size_t i = 0; gm_length(names) && i < LISTED_NAMES && gm_next_field(&fields, &field);
         i++) {
        gm_span name = name_of(&field, separator);
        gm_put_format(&list, "%s%.*s", i ? ", " : "its fields are ",
                      (int)(gm_length(name) < GM_MAX_KEY ? gm_length(name) : GM_MAX_KEY), name.at);
    }
    gm_fail(prefix->failure, "%s has no field '%s': %s", prefix->name, wanted,
            list.length ? gm_buffer_string(&list) : "it has no header, so give a number from 1");
    gm_buffer_free(&list);
    return false;
}

/* The best place among the fields that `line` names. Its score is 0 if none holds a grid, and its
 * width is 0 if it names none. */
static gm_choice best_named(const gm_sample *sample, gm_span line, char separator,
                            const char *wanted) {
    gm_choice best = {0};
    for (unsigned field = 0; (field = gm_find_name(line, separator, wanted, field)) != NO_FIELD;) {
        gm_choice choice = gm_choose_place(sample, separator, field);
        gm_span name;
        if (separator == GM_JSON_MEMBERS && wanted) {
            snprintf(choice.place.key, GM_MAX_KEY, "%s", wanted);
            choice = gm_try_place(sample, &choice.place);
        } else if (separator != GM_JSON_MEMBERS && !choice.score &&
                   gm_field_at(line, separator, 0, &name)) {
            choice.place.fields = (unsigned)gm_count_fields(line, separator);
        }
        if (!best.place.width || choice.score > best.score)
            best = choice;
    }
    return best;
}

/* Looks for the header among the lines before the first grid. */
static gm_choice named_by_header(const gm_sample *sample, const gm_choice *scored, char separator,
                                 const char *wanted, gm_span *header) {
    gm_choice best = {0};
    for (size_t i = 0; i < sample->count && i < HEADER_WITHIN; i++) {
        gm_span line = sample->record[i].text;
        if (gm_merit_at(sample->prefix->hints, &scored->place, line) != GM_NO_GRID)
            break;
        gm_choice choice = best_named(sample, line, separator, wanted);
        /* A title may mention a puzzle too, but is unlikely to have as many words as a record. */
        size_t fields = gm_count_fields(line, separator);
        bool by_space = separator == ' ' || separator == GM_ANY_SEPARATOR;
        if (choice.place.width && (!by_space || fields == choice.place.fields) &&
            (!best.place.width || (choice.score && choice.score >= best.score))) {
            best = choice;
            *header = line;
        }
    }
    return best;
}

static gm_choice named_choice(const gm_sample *sample, const gm_choice *scored, const char *wanted,
                              gm_span *header) {
    char separator = scored->place.separator;
    if (separator == GM_JSON_MEMBERS) {
        gm_choice choice = {0};
        for (size_t i = 0; i < sample->count && !choice.place.width; i++)
            choice = best_named(sample, sample->record[i].text, separator, wanted);
        return choice;
    }
    if (scored->score && (separator != GM_WHOLE_RECORD || !wanted))
        return named_by_header(sample, scored, separator, wanted, header);
    for (const char *each = ",;\t"; *each; each++) {
        gm_choice choice = named_by_header(sample, scored, *each, wanted, header);
        if (choice.place.width && (choice.place.fields > 1 || !each[1]))
            return choice;
    }
    return (gm_choice){0};
}

bool gm_apply_names(const gm_sample *sample, gm_choice *choice, gm_span *header) {
    const gm_prefix *prefix = sample->prefix;
    const char *wanted = prefix->hints->field;
    uint64_t number;
    bool by_number = wanted && gm_read_count(gm_span_of(wanted), &number);
    gm_choice named = named_choice(sample, choice, by_number ? NULL : wanted, header);
    if (by_number || !sample->count)
        return true;
    if (wanted && !named.place.width) {
        gm_span first = sample->record[0].text;
        bool has_names = choice->place.key[0] || !gm_merit_at(prefix->hints, &choice->place, first);
        return gm_fail_to_find(prefix, wanted, has_names ? first : gm_span_of(""),
                               choice->place.separator);
    }
    /* Among numbers, the field called "puzzle" must not displace its solution. */
    bool is_good_enough =
        named.score >= (prefix->hints->content == GM_MATRICES ? choice->score : 1);
    if (named.place.width && (wanted || is_good_enough || !choice->score))
        *choice = named;
    else
        *header = gm_span_of("");
    return !choice->rival ||
           gm_fail(prefix->failure,
                   "%s: fields %u and %u could each be the puzzle; choose with --field",
                   prefix->name, choice->place.field + 1, choice->rival);
}

bool gm_find_carried(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_prefix *prefix = sample->prefix;
    char separator = layout->place.separator;
    for (size_t i = 0; i < prefix->hints->carried_count && sample->count; i++) {
        const char *wanted = prefix->hints->carried[i];
        gm_span names = separator == GM_JSON_MEMBERS ? sample->record[0].text : header;
        uint64_t field;
        if (!gm_read_count(gm_span_of(wanted), &field)) {
            field = gm_find_name(names, separator, wanted, 0);
            /* A JSON member may be absent from some records. */
            for (size_t k = 1; separator == GM_JSON_MEMBERS && !field && k < sample->count; k++)
                field = gm_find_name(sample->record[k].text, separator, wanted, 0);
        } else if (gm_length(header) && field > gm_count_fields(header, separator) &&
                   field > layout->place.fields) {
            field = NO_FIELD;
        }
        if (field == NO_FIELD)
            return gm_fail_to_find(prefix, wanted, names, separator);
        layout->carried[i] = (unsigned)field - 1;
    }
    return true;
}
