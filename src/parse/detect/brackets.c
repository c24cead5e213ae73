#include "parse/detect/steps.h"

#include <stdio.h>

#include "parse/detect/members.h"
#include "parse/syntax/members.h"

enum {
    OPENING_WITHIN = 4, /* titles may stand above the first bracket, but not more lines than this */
    LISTS_TRIED = 16    /* at each depth */
};

static bool has_bracket(gm_span text) {
    return gm_find_any(text, '[', '{', '{') < text.end;
}

static bool leaves_bracket_open(gm_span line) {
    int open = 0;
    for (; line.at < line.end; line.at++)
        open += gm_json_opens(*line.at) - gm_json_closes(*line.at);
    return open > 0;
}

/* In a table a bracket is just text. A line of JSON that has the table's fields ends in a comma. */
static bool is_table_row(const gm_reading *lines, gm_span line) {
    const gm_dialect *dialect = &lines->dialect;
    return !gm_has_members(dialect) && gm_has_enough_grids(&lines->choice) && dialect->fields > 1 &&
           gm_is_one_of(dialect->separator, ",;\t|") &&
           gm_count_fields(dialect, line) == dialect->fields &&
           (line.end[-1] != ',' || (lines->is_table && gm_length(line) > 1));
}

/* Whether a bracket opens on one of the first lines and does not close there, or is all there is.
 */
static bool may_span_lines(const gm_sample *sample, const gm_reading *lines) {
    if (sample->count <= 1)
        return has_bracket(sample->prefix->text);
    if (!lines->choice.grids && gm_json_opens(*sample->record[0].text.at))
        return true; /* each line may be a document */
    for (size_t i = 0; i < sample->count && i < OPENING_WITHIN; i++)
        if (leaves_bracket_open(sample->record[i].text))
            return !is_table_row(lines, sample->record[i].text);
    return false;
}

static gm_item item_of(const gm_choice *choice) {
    return !choice->grids             ? GM_OTHER_ITEM
           : gm_holds_puzzles(choice) ? GM_PUZZLE_ITEM
                                      : GM_SOLVED_ITEM;
}

gm_item gm_look_at_item(const void *context, gm_span item) {
    const gm_layout *layout = context;
    gm_span text;
    gm_weight weight = gm_find_place(&layout->dialect, &layout->place, item, &text)
                           ? gm_kind_of(layout->hints)->weigh(layout->hints, layout->notation, text)
                           : GM_NO_GRID;
    return item_of(&(gm_choice){.score = weight, .grids = weight != GM_NO_GRID});
}

/* An object's members are a map's entries only if each holds one puzzle, under a name that says
 * nothing of its role. */
static bool is_map(gm_sample *sample, const gm_reading *way) {
    if (way->choice.place.is_searched)
        return gm_is_mostly_grids(&way->choice);
    if (way->choice.grids < 2 || !gm_is_mostly_grids(&way->choice))
        return false;
    gm_take_sample(sample, way->dialect);
    for (size_t i = 0; i < gm_tried_count(sample); i++) {
        gm_json_member entry = gm_entry_of(&way->dialect, gm_tried_record(sample, i));
        gm_fields fields = gm_fields_of(&way->dialect, gm_tried_record(sample, i));
        size_t grids = 0, puzzles = 0;
        for (gm_field field; gm_next_field(&fields, &field);) {
            gm_weight weight = gm_weight_of(sample, field.text);
            grids += weight != GM_NO_GRID;
            puzzles += weight > GM_FULL_GRID;
        }
        bool is_named = gm_starts_with(entry.value, "{") &&
                        gm_names_a_puzzle(gm_span_of(way->choice.place.path));
        if (gm_names_a_puzzle(gm_unquoted(entry.name)) ||
            (!is_named && (puzzles > 1 || grids > puzzles + 1)))
            return false;
    }
    return true;
}

static gm_reading try_list(gm_sample *sample, gm_dialect dialect, const char *name) {
    const char *wanted = sample->prefix->hints->field;
    snprintf(dialect.document.list, GM_MAX_NAME, "%s", name);
    dialect.document.is_only_list = wanted && gm_is_word(gm_span_of(name), wanted);
    gm_reading way = gm_try_fields(sample, dialect, &gm_json_document_syntax);
    way.dialect.document.holds = item_of(&way.choice);
    way.dialect.document.has_objects =
        gm_starts_with(gm_entry_of(&way.dialect, gm_typical_record(sample)).value, "{");
    if (!gm_has_enough_grids(&way.choice) || (dialect.is_keyed && !is_map(sample, &way)))
        way.choice = (gm_choice){0};
    return way;
}

/* A --field that the items lack may name a list like theirs, further on than the sample goes. */
static void expect_named_list(gm_sample *sample, gm_dialect *dialect) {
    unsigned number;
    gm_take_sample(sample, *dialect);
    const char *wanted = gm_wanted_field(sample, &number);
    if (wanted && *dialect->document.list &&
        !(gm_has_members(dialect) && gm_locate_member(sample, wanted).width)) {
        snprintf(dialect->document.list, GM_MAX_NAME, "%s", wanted);
        dialect->document.is_only_list = true;
    }
}

/* Of the lists at one depth, takes the one that --field names, else the first that holds puzzles,
 * else the first that holds solved grids. */
static gm_reading try_lists(gm_sample *sample, gm_dialect dialect) {
    char names[LISTS_TRIED][GM_MAX_NAME];
    size_t count = 0;
    gm_dialect any = dialect;
    any.syntax = &gm_json_document_syntax;
    gm_framer framer = {.dialect = &any, .reads_all_lists = true};
    gm_span rest = sample->prefix->text;
    gm_reading best = {0};
    for (gm_record item;
         count < LISTS_TRIED && gm_next_record(&framer, &rest, sample->prefix->is_whole, &item);) {
        if (count && strcmp(names[count - 1], framer.name) == 0)
            continue;
        memcpy(names[count++], framer.name, GM_MAX_NAME);
        gm_reading way = try_list(sample, dialect, framer.name);
        const gm_document *found = &way.dialect.document;
        if (way.choice.grids && found->is_only_list)
            return way;
        if (way.choice.grids && found->holds > best.dialect.document.holds)
            best = way;
    }
    if (best.choice.grids && !sample->prefix->is_whole)
        expect_named_list(sample, &best.dialect);
    return best;
}

static unsigned deepest_nesting(gm_span text) {
    unsigned depth = 0, deepest = 0;
    for (char mark; deepest < GM_MAX_NESTING && (mark = gm_json_take_mark(&text)) != 0;) {
        depth += gm_json_opens(mark);
        depth -= gm_json_closes(mark) && depth;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/* The shallowest arrays or maps whose items are records. It has no grids if there are none. */
static gm_reading try_document(gm_sample *sample) {
    gm_reading way = try_list(sample, (gm_dialect){0}, "");
    if (way.records < 2 || !gm_is_mostly_grids(&way.choice))
        way = (gm_reading){0};
    unsigned deepest = deepest_nesting(sample->prefix->text);
    for (unsigned depth = 1; depth <= deepest && !way.choice.grids; depth++)
        for (int is_keyed = 0; is_keyed <= 1 && !way.choice.grids; is_keyed++)
            way = try_lists(sample, (gm_dialect){.is_keyed = is_keyed, .document.depth = depth});
    return way;
}

/* Whether a lone value is one record, though a document's lists or maps lie in it too. */
static bool is_one_record(gm_sample *sample, const gm_reading *value, const gm_reading *document) {
    const gm_choice *choice = &value->choice;
    if (document->choice.place.is_searched) {
        gm_take_sample(sample, value->dialect);
        return gm_kind_sampled(sample)->is_one_record(sample->prefix->hints, &document->dialect,
                                                      gm_typical_record(sample));
    }
    if (!choice->grids || choice->place.width > 1)
        return false;
    /* Any value reads as prose, but one record holds no more than a puzzle and its solution. */
    if (sample->prefix->notation == GM_PROSE &&
        document->choice.score > GM_OPEN_GRID + GM_FULL_GRID)
        return false;
    if (!gm_has_members(&value->dialect))
        return !choice->rival;
    gm_take_sample(sample, value->dialect);
    if (!*choice->place.path || gm_starts_with(sample->record[0].text, "["))
        return false;
    gm_members members;
    size_t puzzles = 0;
    unsigned number;
    const char *wanted = gm_wanted_field(sample, &number);
    gm_list_members(sample, &members);
    for (const gm_choice *one = members.choice; one < members.choice + members.count; one++) {
        gm_span path = gm_span_of(one->place.path);
        if (one->grids && (wanted ? gm_is_word(path, wanted) : gm_names_a_puzzle(path)))
            return true;
        puzzles += gm_holds_puzzles(one);
    }
    bool lists_puzzles = gm_names_a_puzzle(gm_span_of(document->dialect.document.list));
    return !choice->rival && puzzles <= 1 && !(lists_puzzles && document->records > 1);
}

void gm_propose_brackets(gm_sample *sample, gm_reading *best) {
    gm_take_sample(sample, best->dialect);
    if (!may_span_lines(sample, best))
        return;
    gm_reading values =
        gm_try_fields(sample, (gm_dialect){.syntax = &gm_lists_syntax}, &gm_json_values_syntax);
    gm_take_sample(sample, values.dialect);
    if (sample->error && !sample->count) {
        *best = values; /* which will report it */
        return;
    }
    size_t in_brackets = 0;
    for (size_t i = 0; i < sample->count; i++)
        in_brackets += has_bracket(sample->record[i].text);
    if (in_brackets < 2 || !gm_has_enough_grids(&values.choice)) {
        gm_reading document = try_document(sample);
        if (document.choice.grids && !is_one_record(sample, &values, &document)) {
            *best = document;
            return;
        }
    }
    if (gm_has_enough_grids(&values.choice) &&
        (gm_share_of_grids(&values) > gm_share_of_grids(best) ||
         values.choice.place.is_searched > best->choice.place.is_searched ||
         (in_brackets == 1 && gm_has_members(&values.dialect) && values.records < best->records)))
        *best = values;
}
