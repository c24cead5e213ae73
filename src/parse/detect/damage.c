#include "parse/detect/steps.h"

#include <stdio.h>

#include "base/number.h"
#include "parse/beside.h"

enum { FEWEST_CELLS = 15 };

/* Too long for a number or a title, or a number that a spreadsheet made of a grid. */
static bool is_remains_of_grid(gm_span text) {
    gm_numeral number;
    size_t cells = 0;
    for (const char *at = text.at; at < text.end; at++)
        cells += gm_is_digit(*at) || *at == '.';
    return (cells >= FEWEST_CELLS && gm_is_most(cells, gm_length(text))) ||
           (gm_read_numeral(text, &number) && gm_length(number.exponent));
}

/* Blanks tell a puzzle from an id or a solution. Zeros do so only in as many cells as a board has.
 */
static bool has_blanks(gm_span text) {
    unsigned side = gm_any_side_of_cells(gm_length(text));
    return gm_contains(text, "..") ||
           (GM_BOXLESS_SIDES >> side & 1 && gm_find_any(text, '0', '.', '.') < text.end);
}

/* The name of the field with this index, or empty. */
static gm_span name_of(const gm_dialect *dialect, gm_span header, gm_field field, unsigned index) {
    if (gm_length(header))
        gm_field_at(dialect, header, index, &field.name);
    return gm_unquoted(field.name);
}

/* Names outrank scores. Where a field has no telling name, its value must show what it is. */
bool gm_prefer_damaged_grid(const gm_sample *sample, gm_span header, gm_choice *choice) {
    const gm_dialect *dialect = &sample->dialect;
    gm_span record = gm_typical_record(sample), rules;
    if (sample->prefix->hints->content != GM_PUZZLES ||
        !gm_find_place(dialect, &choice->place, record, &rules))
        return false;
    gm_field field = {.name = gm_span_of(gm_last_name(&choice->place))};
    gm_span name = name_of(dialect, header, field, choice->place.field);
    bool is_named = gm_role_of(name) == GM_ROLE_RULES;
    if (!is_named && (gm_names_a_puzzle(name) || !gm_has_form_of_rules(rules)))
        return false;
    gm_fields fields = gm_fields_of(dialect, record);
    for (unsigned i = 0; gm_next_field(&fields, &field); i++) {
        gm_span text = gm_unquoted(field.text);
        gm_role role = gm_role_of(name = name_of(dialect, header, field, i));
        bool is_grid =
            (role == GM_ROLE_PUZZLE && is_named) || (role <= GM_ROLE_QUESTION && has_blanks(text));
        if (!is_grid || field.text.at == rules.at || !is_remains_of_grid(text))
            continue;
        char path[GM_MAX_NAME];
        snprintf(path, sizeof path, "%.*s", (int)gm_length(name), name.at);
        gm_place place = *choice->place.path ? gm_locate_field(sample, header, path)
                                             : (gm_place){.field = i, .width = 1};
        gm_choice grid = gm_try_place(sample, &place);
        if (place.width && grid.score <= GM_DAMAGED_GRID * grid.tried) {
            *choice = grid;
            return true;
        }
    }
    return false;
}
