/* A grid whose rules stand beside it must never be solved without them. */
#include "parse/detect/steps.h"

#include "parse/beside.h"
#include "parse/variant_forms.h"

enum { MOST_FIELDS = 32 };

/* Of the tried records, how many hold rules in a place, and how many hold something else. */
typedef struct votes {
    unsigned rules, others;
} votes;

static votes try_place(const gm_sample *sample, const gm_place *place, unsigned name) {
    votes found = {0, 0};
    for (size_t i = 0; i < gm_tried_count(sample) && place->width; i++) {
        gm_span text = gm_tried_record(sample, i);
        if (gm_find_place(&sample->dialect, place, text, &text) && gm_length(gm_unquoted(text)))
            ++*(gm_holds_rules(text, name) ? &found.rules : &found.others);
    }
    return found;
}

static void consider(const gm_sample *sample, const gm_place *place, unsigned name,
                     gm_layout *layout) {
    votes found = try_place(sample, place, name);
    bool is_better =
        found.rules ? !layout->has_variants : name != GM_UNNAMED && !layout->rules.width;
    if (!place->width || !is_better)
        return;
    layout->rules = *place;
    layout->rules_are_optional = found.rules <= found.others;
    layout->has_variants = found.rules;
}

static void find_beside(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_place *grid = &layout->place;
    unsigned names = gm_length(header) ? ~0U : 0;
    for (size_t i = 0; i < gm_tried_count(sample) && *grid->path; i++)
        names |= gm_rule_names_in(gm_tried_record(sample, i));
    for (unsigned i = 0; i < GM_RULE_FIELD_NAMES; i++) {
        if (!(names >> i & 1))
            continue;
        gm_place named = gm_locate_field(sample, header, gm_rule_field_names[i]);
        consider(sample, &named, i, layout);
    }
    if (*grid->path)
        return;
    unsigned fields = layout->dialect.fields;
    for (gm_place place = {.width = 1}; place.field < fields && place.field < MOST_FIELDS;
         place.field++)
        if (place.field < grid->field || place.field >= grid->field + grid->width)
            consider(sample, &place, GM_UNNAMED, layout);
    /* In a plain list, a line further down may have a second field. */
    if (fields <= 1 && layout->dialect.separator && grid->width == 1 && !layout->rules.width) {
        layout->rules = (gm_place){.field = 1, .width = 1};
        layout->rules_are_optional = true;
        consider(sample, &layout->rules, GM_UNNAMED, layout);
    }
}

void gm_find_rules(const gm_sample *sample, gm_span header, gm_layout *layout) {
    if (layout->hints->content != GM_PUZZLES || layout->hints->holds_predictions ||
        layout->dialect.syntax == &gm_blocks_syntax)
        return;
    if (layout->dialect.syntax->next_field)
        find_beside(sample, header, layout);
    for (size_t i = 0; i < gm_tried_count(sample); i++) {
        gm_span text = gm_tried_record(sample, i);
        layout->has_variants |= gm_find_place(&layout->dialect, &layout->place, text, &text) &&
                                gm_form_of_variant(text);
    }
}
