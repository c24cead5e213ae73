#include "parse/layout.h"

#include "grid/rules/reading.h"
#include <stdarg.h>
#include <stdio.h>

#include "base/hash.h"
#include "base/unicode.h"
#include "parse/spellings.h"

bool gm_refuse(char detail[GM_DETAIL_SIZE], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, GM_DETAIL_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

/* A field too many or too few would shift every cell, so the count must be right. */
static bool find_span(const gm_dialect *dialect, const gm_place *place, gm_span record,
                      gm_span *text) {
    gm_fields fields = gm_fields_of(dialect, record);
    gm_field field;
    size_t count = 0, filled = 0;
    for (; gm_next_field(&fields, &field); count++) {
        if (count == place->field)
            text->at = field.text.at;
        if (count + 1 == place->field + place->width)
            text->end = field.text.end;
        filled = gm_length(field.text) ? count + 1 : filled;
    }
    return count >= place->field + place->width && filled <= dialect->fields &&
           count + 1 >= dialect->fields;
}

bool gm_find_place(const gm_dialect *dialect, const gm_place *place, gm_span record,
                   gm_span *text) {
    if (*place->path)
        return dialect->syntax->find_named(dialect, record, place->path, place->levels, text);
    return place->width == 1 ? gm_field_at(dialect, record, place->field, text)
                             : find_span(dialect, place, record, text);
}

gm_field_type gm_put_carried(gm_buffer *to, const gm_layout *layout, const gm_hints *hints,
                             size_t index, gm_span record) {
    const gm_dialect *dialect = &layout->dialect;
    const char *name = hints->carried[index];
    gm_carried carried = layout->carried[index];
    gm_span text;
    uint64_t number;
    bool found = false;
    if (!gm_has_members(dialect) || gm_read_count(gm_span_of(name), &number))
        found = gm_field_at(dialect, record, carried.field, &text);
    else
        for (unsigned levels = 0; !found && levels <= carried.levels; levels++)
            found = dialect->syntax->find_named(dialect, record, name, levels, &text);
    return found ? dialect->syntax->put_value(to, dialect, text) : GM_FIELD_ABSENT;
}

void gm_put_key(gm_buffer *to, const gm_layout *layout, gm_span record) {
    gm_span text = record;
    if (layout->key.width && gm_find_place(&layout->dialect, &layout->key, record, &text))
        layout->dialect.syntax->put_value(to, &layout->dialect, text);
}

bool gm_has_answer(const gm_layout *layout, gm_span record) {
    gm_span text = record;
    if (!layout->answer.width || !gm_find_place(&layout->dialect, &layout->answer, record, &text))
        return false;
    text = gm_trim(gm_unquoted(text));
    return gm_length(text) && !gm_is_missing_word(text);
}

static bool splits_alike(const gm_layout *first, const gm_layout *later) {
    const gm_dialect *a = &first->dialect, *b = &later->dialect;
    if (gm_has_members(a) || gm_has_members(b))
        return gm_has_members(a) == gm_has_members(b) && a->is_keyed == b->is_keyed;
    bool is_leading = !later->place.field && later->place.width == 1;
    return a->separator == b->separator || (is_leading && (a->fields <= 1 || b->fields <= 1));
}

bool gm_layouts_mix(const gm_layout *first, const gm_layout *later) {
    const gm_place *a = &first->place, *b = &later->place;
    return first->dialect.syntax->needs_a_gap == later->dialect.syntax->needs_a_gap &&
           (first->dialect.syntax == &gm_prompts_syntax) ==
               (later->dialect.syntax == &gm_prompts_syntax) &&
           first->notation == later->notation && splits_alike(first, later) &&
           a->width == b->width && a->levels == b->levels && strcmp(a->path, b->path) == 0 &&
           (*a->path || a->field == b->field);
}

void gm_put_record(gm_buffer *to, const gm_layout *layout, gm_span record) {
    const gm_dialect *dialect = &layout->dialect;
    bool is_bare_entry = dialect->is_keyed && dialect->document.depth;
    gm_put_string(to, is_bare_entry ? "{" : "");
    gm_put_span(to, record);
    gm_put_string(to, is_bare_entry ? "}\n" : dialect->syntax->needs_a_gap ? "\n\n" : "\n");
}

static const char *separator_name(const gm_dialect *dialect) {
    static const char *const names[128] = {
        [','] = "commas", [';'] = "semicolons", ['\t'] = "tabs",
        ['|'] = "bars",   [':'] = "colons",     [' '] = "spaces",
    };
    const char *name = names[dialect->separator & 127];
    return gm_has_members(dialect) ? "JSON" : name ? name : "mixed separators";
}

static void describe_place(const gm_dialect *dialect, const gm_place *place, gm_buffer *to) {
    if (*place->path) {
        gm_put_format(to, ", in the JSON member \"%s\"", place->path);
    } else if (dialect->fields > 1) {
        gm_put_format(to, place->width > 1 ? ", in fields %u" : ", in field %u", place->field + 1);
        if (place->width > 1)
            gm_put_format(to, " to %u", place->field + place->width);
        gm_put_format(to, " of %u (%s)", dialect->fields, separator_name(dialect));
    }
}

void gm_describe_layout(const gm_layout *layout, gm_buffer *to) {
    const gm_dialect *dialect = &layout->dialect;
    gm_put_string(to, dialect->syntax->description);
    describe_place(dialect, &layout->place, to);
    gm_put_string(to, gm_describe_notation(layout->notation));

    if (layout->answer.width) {
        gm_put_string(to, "; answers");
        describe_place(dialect, &layout->answer, to);
    }
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++) {
        const gm_board *board = &layout->board[side];
        char alphabet[GM_MAX_ALPHABET_NAME];
        if (!(layout->sides_seen >> side & 1))
            continue;
        gm_put_format(to, "; %ux%u", side, side);
        if (gm_lacks_boxes(board->shape))
            gm_put_string(to, " without boxes");
        else if (board->shape.box_rows != board->shape.box_cols)
            gm_put_format(to, " with %ux%u boxes", board->shape.box_rows, board->shape.box_cols);
        gm_name_alphabet(board, alphabet);
        if (side > 9 || board->alphabet.symbol[1] != '1')
            gm_put_format(to, " in %s", alphabet);
    }
    if (layout->has_variants)
        gm_put_string(to, "; variants");
    if (layout->has_marks)
        gm_put_string(to, "; pencilmarks");
    if (layout->blank_is_zero)
        gm_put_string(to, "; 0 for a blank");
}

uint32_t gm_boxless_sides(const gm_hints *hints) {
    unsigned side = gm_side(hints->box) ? gm_side(hints->box) : gm_hinted_side(hints);
    const char *rules = hints->rules ? hints->rules : "";
    if (hints->content == GM_MATRICES)
        return 0;
    if (hints->tries_boxless)
        return GM_BOXLESS_SIDES;
    if (side || (side = gm_side_of_rules(gm_span_of(rules), 0)) != 0)
        return GM_BOXLESS_SIDES & 1U << side;
    /* A 3x3 looks like a row of a 9x9. */
    return strcasestr(rules, "latin") || strstr(rules, ".NoBoxes") ? GM_BOXLESS_SIDES & ~(1U << 3)
                                                                   : 0;
}

uint64_t gm_layout_fingerprint(const gm_layout *layout) {
    const gm_hints *hints = layout->hints;
    const gm_place *place = &layout->place;
    uint64_t hash = *place->path ? place->spelling : gm_hash(0, "", 0);
    hash = gm_hash_word(gm_hash_word(hash, *place->path ? 0 : place->field), place->width);
    hash = gm_hash_word(hash, layout->fewest_digits);
    if (layout->has_variants)
        hash = gm_hash_word(hash, layout->rules_field + 1U);
    if (layout->notation != GM_CELLS)
        hash = gm_hash_word(hash, layout->notation);
    for (size_t i = 0; i < hints->carried_count; i++)
        hash = gm_hash_word(hash, layout->carried[i].field);
    /* Runs stored by version 1.0 had no boards of these sides, so they count only where met. */
    const uint32_t later_sides =
        1U << 14 | 1U << 18 | 1U << 21 | 1U << 22 | 1U << 24 | GM_BOXLESS_SIDES;
    static const gm_board no_board;
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++) {
        bool is_left_out = (later_sides & ~layout->sides_seen) >> side & 1;
        const gm_board *board = is_left_out ? &no_board : &layout->board[side];
        hash = gm_hash_word(hash, board->shape.box_rows);
        hash = gm_hash(hash, board->alphabet.symbol, side + 1);
    }
    return hash;
}
