#include "commands/export/card.h"

#include "base/escape.h"
#include "commands/export/layouts.h"

enum { TEXT = 1, INTEGER = 2, REAL = 4, BOOLEAN = 8, OTHER = 16 };

static uint8_t type_of_json(gm_span value) {
    uint64_t magnitude;
    if (gm_read_count((gm_span){value.at + gm_starts_with(value, "-"), value.end}, &magnitude))
        return magnitude <= INT64_MAX ? INTEGER : OTHER;
    if (gm_is_word(value, "true") || gm_is_word(value, "false"))
        return BOOLEAN;
    return gm_starts_with(value, "-") || (gm_length(value) && gm_is_digit(*value.at)) ? REAL
                                                                                      : OTHER;
}

void gm_card_note_row(gm_card *card, const gm_table *table, const gm_row *row, gm_buffer *field) {
    for (size_t i = 0; i < table->count; i++) {
        const gm_column *column = &table->column[i];
        if (column->type != GM_TYPE_CARRIED)
            continue;
        field->length = 0;
        gm_field_type type =
            gm_put_carried(field, row->layout, table->hints, column->carried, row->record->text);
        if (type != GM_FIELD_ABSENT)
            card->types[i] |= type == GM_FIELD_JSON ? type_of_json(gm_contents(field)) : TEXT;
    }
}

void gm_card_note_file(gm_card *card, const char *split, const char *name) {
    gm_put_format(&card->files, "  - {split: %s, path: %s}\n",
                  strcmp(split, "val") == 0 ? "validation" : split, name);
}

static const char *name_of_type(gm_type type, unsigned carried) {
    if (type == GM_TYPE_COUNT || carried == INTEGER)
        return "int64";
    if (type == GM_TYPE_TENTHS || type == GM_TYPE_HUNDREDTHS || type == GM_TYPE_REAL ||
        (carried | INTEGER) == (REAL | INTEGER))
        return "float64";
    return carried == BOOLEAN ? "bool" : carried > TEXT ? "json" : "string";
}

void gm_put_card(gm_buffer *to, const gm_card *card, const gm_table *table) {
    gm_put_string(to, "configs:\n- config_name: default\n  data_files:\n");
    gm_put_span(to, gm_contents(&card->files));
    gm_put_string(to, "  features:\n");
    for (size_t i = 0; i < table->count; i++) {
        gm_put_string(to, "  - {name: ");
        gm_put_json_text(to, gm_span_of(table->column[i].name));
        if (table->column[i].get == gm_prompt_column.get)
            gm_put_string(
                to, ", list: [{name: role, dtype: string}, {name: content, dtype: string}]}\n");
        else
            gm_put_format(to, ", dtype: %s}\n",
                          name_of_type(table->column[i].type, card->types[i]));
    }
    to->failed |= card->files.failed;
}

void gm_card_free(gm_card *card) {
    gm_buffer_free(&card->files);
}
