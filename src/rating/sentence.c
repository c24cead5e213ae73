#include "rating/sentence.h"

void gm_put_cell(gm_buffer *to, size_t cell) {
    gm_put(to, (char[]){'r', (char)('1' + cell / 9), 'c', (char)('1' + cell % 9)}, 4);
}

void gm_put_claim(gm_buffer *to, const gm_alphabet *alphabet, const gm_link *link) {
    gm_put_cell(to, link->cell);
    gm_put_string(to, link->is_true ? " is " : " is not ");
    gm_put_char(to, (char)alphabet->symbol[link->digit]);
}

void gm_put_effects(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step) {
    const char *separator = "";
    for (size_t i = 0; i < (size_t)2 * 81; i++) {
        size_t cell = i % 81;
        unsigned digits = i < 81 ? step->eliminated[cell] : 1U << step->placed[cell] >> 1;
        const char *verb = i < 81 ? " is not " : " is ";
        if (!digits)
            continue;
        gm_put_string(to, separator);
        gm_put_cell(to, cell);
        FOR_EACH_BIT (digit, digits) {
            gm_put_string(to, verb);
            gm_put_char(to, (char)alphabet->symbol[digit + 1]);
            verb = " or ";
        }
        separator = ", ";
    }
}

/* What follows an item of a list, given how many are still to come. */
static const char *after_item(size_t left) {
    return left > 1 ? ", " : left ? " and " : "";
}

/* Lists the find's cells, digits or units, for the letters c, d and u. */
static void put_list(gm_buffer *to, const gm_alphabet *alphabet, const gm_find *find, char what) {
    gm_cell_set items = what == 'c' ? find->cells : what == 'd' ? find->digits : find->units;
    size_t left = gm_count_cells(items);
    FOR_EACH_CELL (item, items) {
        if (what == 'c')
            gm_put_cell(to, item);
        else if (what == 'd')
            gm_put_char(to, (char)alphabet->symbol[item + 1]);
        else
            gm_put_format(to, "%s %u", gm_unit_rules[item / 9], item % 9 + 1);
        gm_put_string(to, after_item(--left));
    }
}

static void put_chains(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step) {
    const gm_link *links = step->links, *last = links + step->link_count - 1;
    gm_put_string(to, step->reasoning == GM_BY_CASES ? "Either " : "If ");
    gm_put_claim(to, alphabet, links);
    for (const gm_link *it = links + 1; it <= last; it++) {
        if (!it->cause_count && !it->depth) {
            gm_put_string(to, " or ");
            gm_put_claim(to, alphabet, it);
        }
    }
    gm_put_string(to, step->reasoning == GM_BY_CASES ? ", and in each case the links show that "
                                                     : ", the links show that ");
    gm_put_claim(to, alphabet, last);
    if (step->reasoning == GM_BY_CYCLE)
        gm_put_string(to, ", which closes a cycle in which every other candidate is true, and "
                          "either half rules out what sees both");
    else if (step->reasoning == GM_BY_CONTRADICTION)
        gm_put_string(to, " and also the opposite");
}

void gm_put_sentence(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step,
                     const gm_find *find) {
    if (step->link_count)
        put_chains(to, alphabet, step);
    for (const char *at = find->technique->reason; at && *at; at++) {
        if (*at == '%')
            put_list(to, alphabet, find, *++at);
        else
            gm_put_char(to, *at);
    }
    gm_put_string(to, "; so ");
    gm_put_effects(to, alphabet, step);
    gm_put_char(to, '.');
}
