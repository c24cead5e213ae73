#include "parse/beside.h"

#include "base/unicode.h"
#include "parse/symbols.h"
#include "parse/variant_forms.h"

/* The first few leave no doubt. The others may as well be notes on a plain puzzle. */
enum { SURE_NAMES = 4 };
const char *const gm_rule_field_names[] = {"regions", "jigsaw", "cages", "constraints",
                                           "region",  "layout", "boxes", "rules"};

/* Nothing shorter can be a board's regions, or list the cells of rules. */
enum { SHORTEST_LISTING = 16 };

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

/* Every JSON record passes through here, so most names are dismissed by their last letter. */
static unsigned name_ending(gm_span text) {
    int last = text.end[-1] | 0x20;
    unsigned found = 0;
    if (last != 's' && last != 'n' && last != 't' && last != 'w')
        return 0;
    gm_span name = {text.end, text.end};
    while (name.at > text.at && gm_is_letter(name.at[-1]))
        name.at--;
    for (unsigned i = 0; i < GM_RULE_FIELD_NAMES; i++)
        found |= (unsigned)gm_is_word(name, gm_rule_field_names[i]) << i;
    return found;
}

unsigned gm_rule_names_in(gm_span text) {
    unsigned found = 0;
    for (const char *colon; (colon = memchr(text.at, ':', gm_length(text))); text.at = colon + 1) {
        const char *end = colon;
        while (end > text.at && gm_is_space(end[-1]))
            end--;
        if (end - text.at > 1 && is_quote(end[-1]))
            found |= name_ending((gm_span){text.at, end - 1});
    }
    return found;
}

bool gm_is_listing(gm_span field) {
    field = gm_unquoted(field);
    if (gm_length(field) < SHORTEST_LISTING || (*field.at != '[' && *field.at != '{'))
        return false;
    while (field.at < field.end && !gm_is_digit(*field.at))
        field.at++;
    return field.at < field.end;
}

bool gm_holds_rules(gm_span field, unsigned name) {
    gm_variant_form form = gm_form_of_variant(field);
    if (form || gm_length(field) < SHORTEST_LISTING)
        return form && form != GM_JIGSAW_LINE;
    if (name < SURE_NAMES && gm_is_listing(field))
        return true;
    gm_symbols labels;
    gm_scan_symbols(field, &labels);
    unsigned side = gm_settle_side(&labels);
    return side && gm_are_regions(labels.symbol, side);
}

typedef struct list {
    gm_span *fields;
    size_t count;
} list;

static void offer(list *to, gm_span field, unsigned name) {
    if ((to->count && field.at < to->fields->end && to->fields->at < field.end) ||
        !gm_holds_rules(field, name))
        return;
    if (to->count < GM_MOST_BESIDE)
        to->fields[to->count] = field;
    to->count++;
}

static void offer_members(list *to, const gm_dialect *dialect, gm_span record) {
    unsigned names = gm_rule_names_in(record);
    for (unsigned i = 0; names >> i; i++) {
        gm_span field;
        for (unsigned levels = 0; names >> i & 1 && levels < GM_MAX_NESTING; levels++) {
            if (dialect->syntax->find_named(dialect, record, gm_rule_field_names[i], levels,
                                            &field)) {
                offer(to, field, i);
                break;
            }
        }
    }
}

static void offer_fields(list *to, const gm_layout *layout, gm_span record) {
    gm_fields fields = gm_fields_of(&layout->dialect, record);
    gm_field field;
    for (unsigned i = 0; gm_next_field(&fields, &field); i++)
        if (i < layout->place.field || i >= layout->place.field + layout->place.width)
            offer(to, field.text, GM_UNNAMED);
}

/* The field that detection chose counts whatever it holds, so that a damaged one is reported. */
size_t gm_find_rules_beside(const gm_layout *layout, gm_span record, gm_span *fields) {
    list found = {fields, 0};
    if (layout->rules.width && !layout->rules_are_optional &&
        gm_find_place(&layout->dialect, &layout->rules, record, fields))
        found.count = gm_length(gm_unquoted(*fields)) && !gm_is_word(*fields, "null");
    if (*layout->place.path)
        offer_members(&found, &layout->dialect, record);
    else if (layout->rules.width)
        offer_fields(&found, layout, record);
    return found.count;
}
