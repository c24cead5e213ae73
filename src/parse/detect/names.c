#include "parse/detect/steps.h"

#include <stddef.h>
#include <stdio.h>

#include "base/encoding.h"
#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/detect/members.h"
#include "parse/roles.h"
#include "parse/shares.h"
#include "parse/syntax/members.h"

enum { HEADER_WITHIN = 64, LISTED_NAMES = 12, NO_FIELD = 0 };

typedef enum likeness { UNLIKE, IN_OTHER_CASE, EXACT } likeness;

/* A `wanted` of NULL stands for any name that the content has. */
static likeness likeness_of(const gm_sample *sample, gm_span heading, const char *wanted) {
    const gm_dialect *dialect = &sample->dialect;
    if (!wanted)
        return gm_kind_sampled(sample)->is_name(gm_unquoted(heading)) ? EXACT : UNLIKE;
    gm_buffer value = {0}, store = {0};
    dialect->syntax->put_value(&value, dialect, heading);
    gm_span name = gm_trim(gm_as_utf8(gm_contents(&value), &store));
    likeness found = gm_is_same(name, gm_span_of(wanted)) ? EXACT
                     : gm_is_word(name, wanted) || gm_is_word(gm_unquoted(heading), wanted)
                         ? IN_OTHER_CASE
                         : UNLIKE;
    gm_buffer_free(&value);
    gm_buffer_free(&store);
    return found;
}

/* The field after `after` whose name is most like the one wanted. Fields count from 1 here. */
static unsigned find_heading(const gm_sample *sample, gm_span header, const char *wanted,
                             unsigned after) {
    gm_fields fields = gm_fields_of(&sample->dialect, header);
    gm_field field;
    unsigned found = NO_FIELD;
    for (unsigned i = 1; gm_next_field(&fields, &field); i++) {
        likeness like = i > after ? likeness_of(sample, field.text, wanted) : UNLIKE;
        if (like == EXACT)
            return i;
        found = like && !found ? i : found;
    }
    return found;
}

gm_place gm_locate_field(const gm_sample *sample, gm_span header, const char *name) {
    uint64_t field;
    if (!gm_read_count(gm_span_of(name), &field)) {
        if (gm_has_members(&sample->dialect))
            return gm_locate_member(sample, name);
        field = find_heading(sample, header, name, 0);
    }
    return (gm_place){.field = (unsigned)field - 1, .width = field != NO_FIELD};
}

bool gm_fail_to_find(const gm_sample *sample, gm_span header, const char *name) {
    bool has_members = gm_has_members(&sample->dialect);
    gm_span names = has_members ? sample->record[0].text : header;
    gm_fields fields = gm_fields_of(&sample->dialect, names);
    gm_field field;
    gm_buffer list = {0};
    for (size_t i = 0; gm_length(names) && i < LISTED_NAMES && gm_next_field(&fields, &field);
         i++) {
        gm_span one = gm_unquoted(has_members ? field.name : field.text);
        gm_put_format(&list, "%s%.*s", i ? ", " : "its fields are ",
                      (int)(gm_length(one) < GM_MAX_NAME ? gm_length(one) : GM_MAX_NAME), one.at);
    }
    gm_fail(sample->prefix->failure, "%s has no field '%s': %s", sample->prefix->name, name,
            list.length ? gm_buffer_string(&list) : "it has no header, so give a number from 1");
    gm_buffer_free(&list);
    return false;
}

/* The best place among the fields that `line` names. Its score is 0 if none holds a grid, and its
 * width is 0 if it names none. */
static gm_choice best_named(const gm_sample *sample, gm_span line, const char *wanted) {
    gm_choice best = {0};
    for (unsigned field = 0; (field = find_heading(sample, line, wanted, field)) != 0;) {
        gm_choice choice = gm_choose_place(sample, field);
        if (!best.place.width || choice.score > best.score)
            best = choice;
    }
    return best;
}

/* Whether a line of free text is a header, and no grid, number or sentence. Below the first line,
 * or with spaces between the names as in a sentence, each name must be known and have its field. */
static bool has_only_names(const gm_dialect *dialect, gm_span line, bool is_first) {
    bool is_strict = !is_first || dialect->separator == ' ';
    gm_fields fields = gm_fields_of(dialect, line);
    for (gm_field field; gm_next_field(&fields, &field);) {
        gm_span name = gm_unquoted(field.text);
        if (gm_length(name) >= GM_MAX_NAME || (is_strict && !gm_is_known_name(name)) ||
            gm_mentions_a_grid(name) || gm_find_any(name, '!', '?', '<') < name.end ||
            gm_find_any(name, '{', '\\', '\n') < name.end ||
            (gm_length(name) && name.end[-1] == '.') || gm_read_count(name, &(uint64_t){0}))
            return false;
    }
    return !gm_starts_with(line, "[") &&
           (!is_strict ||
            (dialect->fields > 1 && gm_count_fields(dialect, line) == dialect->fields));
}

/* Looks for the header among the lines before the first grid. */
static gm_choice named_by_header(const gm_sample *sample, const gm_choice *scored,
                                 const char *wanted, gm_span *header) {
    const gm_dialect *dialect = &sample->dialect;
    bool by_space = dialect->separator == ' ' || dialect->separator == GM_ANY_SEPARATOR;
    gm_choice best = {0};
    if (wanted)
        best = best_named(sample, gm_find_forum_header(sample, &scored->place), wanted);
    for (size_t i = 0; i < sample->count && i < HEADER_WITHIN; i++) {
        gm_span line = sample->record[i].text;
        if (gm_weight_at(sample, &scored->place, line) != GM_NO_GRID)
            break;
        if (gm_kind_sampled(sample)->is_free_text && !has_only_names(dialect, line, i == 0))
            continue;
        gm_choice choice = best_named(sample, line, wanted);
        /* A title may mention a puzzle too, but is unlikely to have as many words as a record. */
        bool is_title =
            by_space && choice.score && gm_count_fields(dialect, line) != dialect->fields;
        if (choice.place.width && !is_title &&
            (!best.place.width || (choice.score && choice.score >= best.score))) {
            best = choice;
            *header = line;
            if (gm_kind_sampled(sample)->is_free_text)
                break;
        }
    }
    return best;
}

static gm_choice named_by_any_header(gm_sample *sample, const gm_choice *scored, const char *wanted,
                                     gm_span *header) {
    gm_dialect original = sample->dialect, tried = original;
    bool is_free_text = gm_kind_sampled(sample)->is_free_text;
    /* The last is also for a single column. */
    for (const char *separator = is_free_text ? ",;\t| \t" : ",;\t"; *separator; separator++) {
        tried.separator = *separator;
        tried.fields = 0;
        gm_take_sample(sample, tried);
        sample->dialect.fields = gm_typical_fields(sample);
        gm_choice choice = named_by_header(sample, scored, wanted, header);
        if (choice.place.width && (!choice.score || is_free_text))
            sample->dialect.fields = (unsigned)gm_count_fields(&sample->dialect, *header);
        if (choice.place.width && (sample->dialect.fields > 1 || !separator[1]))
            return choice;
    }
    gm_take_sample(sample, original);
    return (gm_choice){0};
}

/* A grid with a field for each cell has no one name, so its table is not searched unless a column
 * is surely the model's. */
static bool is_wide_table(const gm_sample *sample, const gm_choice *scored, gm_span header) {
    gm_fields names = gm_fields_of(&sample->dialect, header);
    const char *wanted = sample->prefix->hints->field;
    for (gm_field name; gm_next_field(&names, &name);)
        if (wanted ? gm_is_word(gm_unquoted(name.text), wanted)
                   : gm_is_the_models(gm_role_of(gm_unquoted(name.text))))
            return false;
    return scored->grids && scored->place.width > 1;
}

void gm_propose_header(gm_sample *sample, gm_reading *best) {
    const char *wanted[] = {NULL, sample->prefix->hints->field, sample->prefix->hints->key};
    const gm_choice any = {.place = {.width = 1, .is_searched = true}};
    gm_span header = {0};

    for (size_t i = 0; i < GM_COUNT(wanted) && !header.at; i++) {
        sample->dialect =
            (gm_dialect){.syntax = &gm_delimited_syntax, .is_literal = true, .trusts_quotes = true};
        gm_span line;
        if ((!i || wanted[i]) && named_by_any_header(sample, &any, wanted[i], &line).place.width)
            header = line;
    }
    if (!header.at || is_wide_table(sample, &best->choice, header))
        return;
    *best = (gm_reading){sample->dialect, any, .header = header};
    best->choice.grids = (unsigned)sample->count;
    best->dialect.hash_is_data = header.at == sample->prefix->text.at;
    if (best->dialect.fields == 1)
        best->dialect.separator = GM_NO_SEPARATOR;
}

static gm_choice choose_by_name(gm_sample *sample, const gm_choice *scored, const char *wanted,
                                gm_span *header) {
    const gm_dialect *dialect = &sample->dialect;
    if (gm_has_members(dialect) && wanted) {
        gm_place place = gm_locate_member(sample, wanted);
        return place.width ? gm_try_place(sample, &place) : (gm_choice){0};
    }
    if (gm_has_members(dialect))
        return gm_choose_named_member(sample);
    if (dialect->syntax->find_named) /* JSON that is read whole has no header either */
        return (gm_choice){0};
    return scored->score && (dialect->separator || !wanted)
               ? named_by_header(sample, scored, wanted, header)
               : named_by_any_header(sample, scored, wanted, header);
}

static bool refuse_rivals(const gm_sample *sample, const gm_choice *choice) {
    const gm_prefix *prefix = sample->prefix;
    if (*choice->place.path)
        return gm_fail(
            prefix->failure,
            "%s: \"%s\" and another member could each be the puzzle; choose with --field",
            prefix->name, choice->place.path);
    return gm_fail(prefix->failure, "%s: fields %u and %u could each be the %s; choose with %s",
                   prefix->name, choice->place.field + 1, choice->rival,
                   gm_kind_sampled(sample)->noun, gm_kind_sampled(sample)->option);
}

static gm_span name_of(const gm_sample *sample, gm_span header, const gm_place *place) {
    gm_span name = gm_span_of(gm_last_name(place));
    if (gm_length(header))
        gm_field_at(&sample->dialect, header, place->field, &name);
    return gm_unquoted(name);
}

/* To read the answers in place of puzzles that cannot be read would make every row `unique`. */
static bool check_fallback(const gm_sample *sample, gm_span header, const gm_choice *named,
                           const gm_choice *scored) {
    const gm_prefix *prefix = sample->prefix;
    gm_span puzzle = name_of(sample, header, &named->place);
    gm_span other = name_of(sample, header, &scored->place);
    if (!gm_names_an_answer(other))
        return true;
    return gm_fail(prefix->failure,
                   "%s: no grid can be read in '%.*s'; to read the answers in its place, give "
                   "--field %.*s",
                   prefix->name, (int)gm_length(puzzle), puzzle.at, (int)gm_length(other),
                   other.at);
}

bool gm_apply_names(gm_sample *sample, gm_choice *choice, gm_span *header) {
    unsigned number;
    const char *wanted = gm_wanted_field(sample, &number);
    gm_choice named = choose_by_name(sample, choice, wanted, header);
    gm_span names = *header;
    if (number || !sample->count)
        return true;
    if (wanted && !named.place.width) {
        gm_span first = sample->record[0].text;
        bool is_grid = gm_weight_at(sample, &choice->place, first);
        return gm_fail_to_find(sample, is_grid ? gm_span_of("") : first, wanted);
    }
    /* A field called "puzzle" holds the puzzle, whatever the others hold. But R writes no name
     * above the names of the rows, so all its others stand one too far left. */
    bool is_aligned = sample->prefix->hints->content == GM_PUZZLES &&
                      (!gm_length(*header) ||
                       gm_count_fields(&sample->dialect, *header) + 1 != sample->dialect.fields ||
                       gm_holds_puzzles(&named));
    if (named.place.width &&
        (wanted || named.score >= choice->score || (named.score && is_aligned)))
        *choice = named;
    else if (named.place.width && is_aligned && !check_fallback(sample, *header, &named, choice))
        return false;
    else
        *header = gm_span_of("");
    if (!wanted && gm_prefer_damaged_grid(sample, names, choice))
        *header = names;
    return !choice->rival || refuse_rivals(sample, choice);
}

/* Of the fields that are named as ids: the likely one, else "id", else the first in the table. */
static void choose_id(const gm_sample *sample, gm_span header, char name[GM_MAX_NAME]) {
    const char *likely = sample->prefix->hints->likely_key;
    bool has_members = gm_has_members(&sample->dialect);
    ptrdiff_t best = PTRDIFF_MAX;
    gm_fields fields =
        gm_fields_of(&sample->dialect, has_members ? gm_typical_record(sample) : header);
    for (gm_field field; gm_next_field(&fields, &field);) {
        gm_span one = gm_unquoted(has_members ? field.name : field.text);
        const gm_field_name *row = gm_look_up_name(one);
        ptrdiff_t rank = likely && row == gm_look_up_name(gm_span_of(likely)) ? -2
                         : gm_is_word(one, "id")                              ? -1
                                                 : row - gm_field_names;
        if (row->role == GM_ROLE_ID && rank < best) {
            best = rank;
            snprintf(name, GM_MAX_NAME, "%.*s", (int)gm_length(one), one.at);
        }
    }
}

static void find_key(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const char *given = sample->prefix->hints->key;
    if (given)
        snprintf(layout->key_name, GM_MAX_NAME, "%s", given);
    else
        choose_id(sample, header, layout->key_name);
    if (*layout->key_name)
        layout->key = gm_locate_field(sample, header, given ? given : layout->key_name);
    if (!layout->key.width && sample->dialect.is_keyed) { /* a map's keys are its ids */
        layout->key = (gm_place){.field = 1, .width = 1, .path = GM_ENTRY_KEY};
        snprintf(layout->key_name, GM_MAX_NAME, "id");
    }
}

bool gm_find_carried(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_hints *hints = sample->prefix->hints;
    const gm_dialect *dialect = &sample->dialect;
    if ((hints->key || hints->likely_key) && sample->count && dialect->syntax->next_field)
        find_key(sample, header, layout);
    for (size_t i = 0; i < hints->carried_count && sample->count; i++) {
        gm_place place = gm_locate_field(sample, header, hints->carried[i]);
        bool is_past_the_end = gm_length(header) && place.field >= dialect->fields &&
                               place.field >= gm_count_fields(dialect, header);
        if (!place.width || is_past_the_end)
            return gm_fail_to_find(sample, header, hints->carried[i]);
        layout->carried[i] = (gm_carried){place.field, place.levels};
    }
    return true;
}
