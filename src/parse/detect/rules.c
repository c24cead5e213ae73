/* Each record is searched for its own rules (parse/beside.h). This only spares it the looking up of
 * names, and gives columns the names that their records lack. */
#include "parse/detect/steps.h"

#include <inttypes.h>

#include "parse/beside.h"
#include "parse/variant.h"
#include "words/reading.h"

static bool is_in_grid(const gm_place *grid, unsigned field) {
    return field - grid->field < grid->width;
}

static bool add_known(gm_layout *layout, gm_span name, gm_bearing bearing, unsigned index) {
    if (layout->known_count == GM_MAX_KNOWN_FIELDS)
        return false;
    gm_known_field *known = &layout->known[layout->known_count++];
    size_t length = gm_length(name) < sizeof known->name ? gm_length(name) : sizeof known->name;
    *known = (gm_known_field){.name_length = (uint8_t)length, .bearing = bearing, .index = index};
    memcpy(known->name, name.at, length);
    return true;
}

static void list_members(const gm_sample *sample, gm_layout *layout) {
    gm_fields fields = gm_fields_of(&sample->dialect, gm_typical_record(sample));
    for (gm_field field; gm_next_field(&fields, &field);) {
        gm_span name = gm_unquoted(field.name);
        bool is_grid = gm_is_word(name, layout->place.path) && !layout->place.levels;
        if (gm_length(name) && gm_length(name) < sizeof layout->known->name)
            add_known(layout, name, is_grid ? GM_NO_BEARING : gm_bearing_of(name), 0);
    }
}

/* How many of the tried records have rules in each of their first fields. */
enum { COUNTED_FIELDS = 32 };

static void count_rules(const gm_sample *sample, gm_layout *layout, size_t counts[COUNTED_FIELDS]) {
    for (size_t i = 0; i < gm_tried_count(sample); i++) {
        gm_span record = gm_tried_record(sample, i), grid;
        if (!gm_find_place(&sample->dialect, &layout->place, record, &grid))
            continue;
        gm_variant_form form = gm_form_of_variant(grid);
        layout->has_variants |= form && form != GM_PROMPT;
        gm_fields fields = gm_fields_of(&sample->dialect, record);
        gm_field field;
        for (size_t k = 0; sample->dialect.syntax->next_field && k < COUNTED_FIELDS &&
                           gm_next_field(&fields, &field);
             k++)
            counts[k] += (field.text.end <= grid.at || field.text.at >= grid.end) &&
                         gm_has_form_of_rules(field.text);
    }
}

/* A column that mostly holds rules always counts, so that a damaged value is reported. */
static bool list_columns(const gm_sample *sample, gm_span header, const size_t *counts,
                         gm_layout *layout) {
    gm_fields names = gm_fields_of(&sample->dialect, header);
    gm_field name = {header, header};
    layout->has_header = gm_length(header);
    /* R writes no name above the names of the rows. */
    unsigned unnamed = layout->has_header &&
                       gm_count_fields(&sample->dialect, header) + 1 == sample->dialect.fields;
    layout->most_bearing = layout->has_header ? GM_NO_BEARING : GM_RULES_BY_FORM;
    for (unsigned i = 0; i < sample->dialect.fields || (layout->has_header && !names.has_ended);
         i++) {
        bool is_named = layout->has_header && i >= unnamed && gm_next_field(&names, &name);
        gm_span text = is_named ? gm_unquoted(name.text) : gm_span_of("");
        bool holds_rules = i < COUNTED_FIELDS && gm_is_most(counts[i], gm_tried_count(sample));
        gm_bearing bearing = holds_rules ? GM_STATES_RULES : gm_bearing_of(text);
        if (is_in_grid(&layout->place, i))
            continue;
        layout->most_bearing = bearing > layout->most_bearing ? bearing : layout->most_bearing;
        if (bearing > GM_RULES_BY_FORM && !add_known(layout, text, bearing, i))
            return gm_fail(sample->prefix->failure,
                           "%s: more than %d columns may hold rules; --rules none ignores them",
                           sample->prefix->name, GM_MAX_KNOWN_FIELDS);
    }
    return true;
}

/* A grid and its regions would be two records, of which the first looks plain. */
static bool check_blocks(const gm_sample *sample, const gm_layout *layout) {
    for (size_t i = 0; i < sample->count; i++) {
        gm_symbols symbols;
        char unused[GM_DETAIL_SIZE];
        unsigned side = gm_record_symbols(layout, sample->record[i].text, &symbols, unused)
                            ? gm_settle_side_among(&symbols, layout->boxless_sides)
                            : 0;
        if (side && gm_are_regions(symbols.symbol, side))
            return gm_fail(sample->prefix->failure, "%s, line %" PRIu64 ": " GM_REGIONS_APART,
                           sample->prefix->name, sample->record[i].line);
    }
    return true;
}

static void adopt_given_rules(gm_layout *layout) {
    gm_rule_store store;
    gm_rule_reader reader = {.rules = gm_clear_rules(&store, layout->board[layout->side].shape)};
    gm_read_rules(&reader, gm_span_of(layout->hints->rules ? layout->hints->rules : ""));
    layout->given_kinds = reader.rules->kinds;
    layout->minds_rules = !gm_ignores_rule_fields(layout->hints);
}

bool gm_find_rules(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_dialect *dialect = &layout->dialect;
    const gm_prefix *prefix = sample->prefix;
    if (layout->hints->content != GM_PUZZLES)
        return true;
    adopt_given_rules(layout);
    layout->has_prompts = gm_has_marks_of_prompt(prefix->text);
    if (!layout->sides_seen && gm_is_drawn_jigsaw(prefix->text))
        return gm_fail(prefix->failure, "%s: " GM_DRAWN_JIGSAW, prefix->name);
    if (dialect->syntax == &gm_blocks_syntax)
        return check_blocks(sample, layout);

    size_t counts[COUNTED_FIELDS] = {0};
    count_rules(sample, layout, counts);
    layout->rules_field = dialect->fields <= 1 && dialect->separator && !*layout->place.path &&
                          dialect->syntax->next_field;
    for (unsigned i = COUNTED_FIELDS; i--;) {
        layout->has_variants |= counts[i] != 0;
        layout->rules_field = counts[i] ? i : layout->rules_field;
    }
    if (*layout->place.path)
        list_members(sample, layout);
    else if (dialect->separator && dialect->syntax->next_field &&
             !list_columns(sample, gm_has_members(dialect) ? gm_span_of("") : header, counts,
                           layout))
        return false;
    for (size_t i = 0; i < gm_tried_count(sample); i++)
        gm_learn_plain_values(layout, gm_tried_record(sample, i));
    return true;
}
