#include "commands/rate/steps.h"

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

void gm_put_step_json(gm_buffer *to, const gm_row *row, unsigned number, const gm_step *step) {
    gm_put_string(to, "{\"id\":");
    gm_put_count(to, row->record->id);
    gm_put_format(to, ",\"step\":%u,\"technique\":\"%s\",\"rating\":", number, step->technique);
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
    gm_put_string(to, "]}\n");
}

void gm_put_step_words(gm_buffer *to, const gm_row *row, unsigned number, const gm_step *step) {
    const char *separator = " at ";
    gm_put_format(to, "# %3u. %s (", number, step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_char(to, ')');
    for (size_t cell = 0; cell < 81; cell++) {
        if (step->in_pattern[cell] && !step->placed[cell]) {
            gm_put_string(to, separator);
            put_cell(to, cell);
            separator = " ";
        }
    }
    separator = ": ";
    for (size_t i = 0; i < 2 * (size_t)81; i++) {
        const char *verb = i < 81 ? " is not " : " is ";
        FOR_EACH_BIT (digit, digits_at(step, i % 81, i >= 81)) {
            if (verb) {
                gm_put_string(to, separator);
                put_cell(to, i % 81);
            }
            gm_put_format(to, "%s%c", verb ? verb : " or ", row->board->alphabet.symbol[digit + 1]);
            verb = NULL;
            separator = ", ";
        }
    }
    gm_put_char(to, '\n');
}
