#include "rating/explain.h"

#include "grid/units.h"

static void put_cell(gm_buffer *to, size_t cell) {
    gm_put(to, (char[]){'r', (char)('1' + cell / 9), 'c', (char)('1' + cell % 9)}, 4);
}

static unsigned digits_at(const gm_step *step, size_t cell, bool are_placed) {
    return are_placed ? 1U << step->placed[cell] >> 1 : step->eliminated[cell];
}

static void put_json_list(gm_buffer *to, const gm_step *step, bool are_placed) {
    const char *separator = "";
    for (size_t cell = 0; cell < 81; cell++) {
        FOR_EACH_BIT (digit, digits_at(step, cell, are_placed)) {
            gm_put_string(to, separator);
            gm_put_string(to, "{\"cell\":\"");
            put_cell(to, cell);
            gm_put_string(to, "\",\"digit\":");
            gm_put_count(to, digit + 1);
            gm_put_char(to, '}');
            separator = ",";
        }
    }
}

void gm_put_step_members(gm_buffer *to, const gm_step *step) {
    gm_put_format(to, "\"technique\":\"%s\",\"rating\":", step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_string(to, ",\"cells\":[");
    for (size_t cell = 0, listed = 0; cell < 81; cell++) {
        if (!step->in_pattern[cell])
            continue;
        gm_put_string(to, listed++ ? ",\"" : "\"");
        put_cell(to, cell);
        gm_put_char(to, '"');
    }
    gm_put_string(to, "],\"placements\":[");
    put_json_list(to, step, true);
    gm_put_string(to, "],\"eliminations\":[");
    put_json_list(to, step, false);
    gm_put_char(to, ']');
}

/* "r1c1 is not 2 or 3, r1c2 is not 2". Returns what goes before the next such clause. */
static const char *put_clauses(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step,
                               bool are_placed, const char *separator) {
    for (size_t cell = 0; cell < 81; cell++) {
        unsigned digits = digits_at(step, cell, are_placed);
        if (!digits)
            continue;
        gm_put_string(to, separator);
        put_cell(to, cell);
        const char *link = are_placed ? " is " : " is not ";
        FOR_EACH_BIT (digit, digits) {
            gm_put_format(to, "%s%c", link, alphabet->symbol[digit + 1]);
            link = " or ";
        }
        separator = ", ";
    }
    return separator;
}

void gm_put_step_words(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step) {
    const char *separator = " at ";
    gm_put_format(to, "%s (", step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_char(to, ')');
    for (size_t cell = 0; cell < 81; cell++) {
        if (step->in_pattern[cell] && !step->placed[cell]) {
            gm_put_string(to, separator);
            put_cell(to, cell);
            separator = " ";
        }
    }
    separator = put_clauses(to, alphabet, step, false, ": ");
    put_clauses(to, alphabet, step, true, separator);
}
