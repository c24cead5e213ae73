#include "api/hints.h"

#include "grid/rules/reading.h"
#include "parse/mask.h"

const char *gm_read_box(const char *text, gm_shape *box) {
    const char *times = strpbrk(text, "xX");
    uint64_t rows, cols;
    if (!times || !gm_read_count((gm_span){text, times}, &rows) ||
        !gm_read_count(gm_span_of(times + 1), &cols) || !gm_shape_is_legal(rows, cols))
        return "the rows and columns of one box, at least 2x2 and at most 25 cells; 9x9 has 3x3";
    *box = (gm_shape){(uint8_t)rows, (uint8_t)cols};
    return NULL;
}

const char *gm_read_alphabet(const char *text, gm_alphabet *alphabet) {
    char symbols[GM_MAX_SIDE + 2] = "";
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        int first = (uint8_t)*at;
        if (at[1] == '-' && at[2] > at[0])
            at += 2;
        for (int c = first; c <= (uint8_t)*at && length <= GM_MAX_SIDE; c++)
            symbols[length++] = (char)c;
    }
    return gm_own_alphabet(symbols, alphabet);
}

const char *gm_read_pattern(const char *text, gm_pattern *pattern) {
    pattern->side = gm_read_mask(gm_span_of(text), pattern->cells);
    return pattern->side
               ? NULL
               : "a whole grid, with . or 0 for a blank and a digit, a letter, * or # for a clue";
}

bool gm_begin_parsing(gm_call *call, const gm_parsing *known, gm_hints *hints) {
    gm_parsing all = {0};
    gm_begin_call(call, NULL);
    if (!gm_adopt_struct(call, "gm_parsing", known, offsetof(gm_parsing, rules), &all, sizeof all))
        return false;
    call->message = all.message;
    call->options.cancel = all.cancel;
    *hints = (gm_hints){.field = all.field,
                        .box = {(uint8_t)all.box_rows, (uint8_t)all.box_cols},
                        .rules = all.rules,
                        .carried_count = all.carried_count};
    if (((all.box_rows || all.box_cols) && !gm_check_box(call, all.box_rows, all.box_cols)) ||
        !gm_check_pointer(call, all.carried, all.carried_count, "carried"))
        return false;
    for (size_t i = 0; i < all.carried_count && i < GM_MAX_CARRIED; i++)
        hints->carried[i] = all.carried[i];
    const char *fault = all.alphabet ? gm_read_alphabet(all.alphabet, &hints->alphabet) : NULL;
    return fault ? gm_reject(call, GM_ERROR_ARGUMENT, "alphabet '%s': %s", all.alphabet, fault)
                 : gm_check_hints(call, hints);
}

static bool check_field(gm_call *call, const char *field) {
    uint64_t number;
    if (!gm_check_pointer(call, field, 1, "a carried field"))
        return false;
    bool is_sound =
        gm_read_count(gm_span_of(field), &number) ? number && number <= UINT16_MAX : *field != '\0';
    return is_sound || gm_reject(call, GM_ERROR_ARGUMENT,
                                 "a field has a name, or a number from 1, not '%s'", field);
}

bool gm_check_hints(gm_call *call, const gm_hints *hints) {
    unsigned boxed = gm_side(hints->box), spelled = gm_hinted_side(hints);
    if (boxed && spelled && boxed != spelled)
        return gm_reject(call, GM_ERROR_ARGUMENT,
                         "the alphabet has %u digits, but the box needs %u", spelled, boxed);
    if (hints->carried_count > GM_MAX_CARRIED)
        return gm_reject(call, GM_ERROR_ARGUMENT, "at most %d fields can be carried",
                         GM_MAX_CARRIED);
    for (size_t i = 0; i < hints->carried_count; i++)
        if (!check_field(call, hints->carried[i]))
            return false;
    if (hints->field && strlen(hints->field) >= GM_MAX_KEY)
        return gm_reject(call, GM_ERROR_ARGUMENT, "the name of the field has more than %d bytes",
                         GM_MAX_KEY - 1);
    return !hints->field || check_field(call, hints->field);
}

bool gm_check_hinted_rules(gm_call *call, const gm_hints *hints) {
    if (!gm_has_rules(&(gm_options){.rules = hints->rules}))
        return true;
    gm_shape shape = gm_choose_board(hints, NULL).shape;
    gm_shape stated = gm_any_shape_of_side(gm_side_of_rules(gm_span_of(hints->rules), 0));
    gm_rule_store store;
    char fault[GM_REASON_SIZE];
    return gm_parse_rules(&store, gm_side(stated) && !gm_side(hints->box) ? stated : shape,
                          hints->rules, fault) ||
           gm_reject(call, GM_ERROR_RULES, "rules: %s", fault);
}

gm_board gm_choose_board(const gm_hints *hints, const gm_pattern *pattern) {
    unsigned spelled = gm_hinted_side(hints), usual = pattern && pattern->side ? pattern->side : 9;
    gm_shape shape =
        gm_side(hints->box) ? hints->box : gm_any_shape_of_side(spelled ? spelled : usual);
    return (gm_board){shape, spelled ? hints->alphabet
                                     : gm_usual_alphabet(GM_FROM_ONE, gm_side(shape), false)};
}
