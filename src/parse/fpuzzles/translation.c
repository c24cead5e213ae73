#include "parse/fpuzzles/translation.h"

#include <stdarg.h>
#include <stdio.h>

#include "parse/layout.h"

bool gm_fp_is_inside(const gm_translation *it, int cell) {
    int row = cell / GM_FP_PITCH, column = cell % GM_FP_PITCH;
    return row >= 1 && row <= it->side && column >= 1 && column <= it->side;
}

bool gm_fp_refuse(gm_translation *it, const char *format, ...) {
    char why[GM_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    return gm_refuse(it->reader->fault, "f-puzzles '%.*s': %s", GM_FP_CITED(it->key), why);
}

gm_span gm_fp_member(gm_span object, const char *name) {
    gm_span value;
    return gm_json_find(object, name, 0, &value) && !gm_is_word(gm_unquoted(value), "null")
               ? value
               : gm_span_of("");
}

bool gm_fp_is_unset(gm_span value) {
    gm_span text = gm_unquoted(value), inside = gm_json_inside(value);
    gm_json_member first;
    return !gm_length(text) || gm_is_word(text, "false") || gm_is_word(text, "null") ||
           (gm_starts_with(value, "[") && !gm_json_next_member(&inside, &first));
}

bool gm_fp_is_among(gm_span name, const char *words) {
    for (gm_span rest = gm_span_of(words); gm_length(rest);)
        if (gm_is_same(name, gm_take_word(&rest)))
            return true;
    return false;
}

bool gm_fp_read_number(gm_translation *it, gm_span value, int least, int most, int *number) {
    uint64_t count;
    value = gm_unquoted(value);
    bool fits = gm_read_count(value, &count) && count >= (uint64_t)least && count <= (uint64_t)most;
    *number = fits ? (int)count : least;
    return fits ||
           gm_fp_refuse(it, "'%.*s' is no number from %d to %d", GM_FP_CITED(value), least, most);
}

static bool add_cell(gm_translation *it, gm_span name, gm_fp_cells *cells) {
    uint64_t row, column, last = (uint64_t)it->side + 1;
    name = gm_unquoted(name);
    const char *middle = gm_find_any(name, 'C', 'c', 'C');
    if (middle == name.end || (*name.at | 0x20) != 'r' ||
        !gm_read_count((gm_span){name.at + 1, middle}, &row) ||
        !gm_read_count((gm_span){middle + 1, name.end}, &column) || row > last || column > last)
        return gm_fp_refuse(it, "'%.*s' is no cell of the board", GM_FP_CITED(name));
    if (cells->count == GM_COUNT(cells->at))
        return gm_fp_refuse(it, "a list is past the limit of %zu cells", cells->count);
    cells->at[cells->count++] = gm_fp_cell((int)row, (int)column);
    return true;
}

bool gm_fp_read_cells(gm_translation *it, gm_span value, gm_fp_cells *cells) {
    cells->count = 0;
    if (gm_length(value) && *value.at != '[')
        return add_cell(it, value, cells);
    gm_span inside = gm_json_inside(value);
    for (gm_json_member item; gm_json_next_member(&inside, &item);)
        if (!add_cell(it, item.value, cells))
            return false;
    return cells->count || gm_fp_refuse(it, "an item has no cells");
}

char gm_fp_spell_line(int line) {
    return (char)(line < 10 ? '0' + line : 'a' + line - 10);
}

void gm_fp_put_cell(gm_translation *it, int cell) {
    gm_put_format(&it->rules, "~R%cC%c", gm_fp_spell_line(cell / GM_FP_PITCH),
                  gm_fp_spell_line(cell % GM_FP_PITCH));
}

bool gm_fp_flush(gm_translation *it) {
    if (it->rules.failed)
        return gm_fp_refuse(it, "out of memory");
    bool is_read = gm_read_rules(it->reader, gm_contents(&it->rules));
    it->rules.length = 0;
    return is_read || gm_fp_refuse(it, "%s", it->reader->fault);
}

bool gm_fp_put_digits(gm_translation *it, gm_span items, char before) {
    for (gm_json_member one; gm_json_next_member(&items, &one);) {
        int digit;
        if (!gm_fp_read_number(it, one.value, 1, it->side, &digit))
            return false;
        gm_put_format(&it->rules, "%c%d", before, digit);
    }
    return true;
}
