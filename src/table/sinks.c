#include "table/sinks.h"

#include <math.h>

#include "base/escape.h"
#include "grid/rules/writing.h"

static inline void put_grid(gm_buffer *to, const gm_puzzle *grid) {
    char *at = gm_room(to, GM_MAX_GRID_TEXT);
    if (grid->has_own_rules)
        gm_put_variant(to, grid->rules, grid->cells);
    else if (at && !grid->marks)
        gm_advance_to(to, gm_spell_grid(grid->board, grid->cells, at));
    for (unsigned cell = 0; grid->marks && cell < 81; cell++)
        for (unsigned digit = 0; digit < 9; digit++)
            gm_put_char(to, (char)(grid->marks[cell] >> digit & 1 ? '1' + digit : '.'));
}

void gm_put_puzzle(gm_buffer *to, const gm_puzzle *puzzle) {
    put_grid(to, puzzle);
}

static inline void put_bare(gm_buffer *to, gm_type type, const gm_value *value) {
    if (type == GM_TYPE_COUNT && value->as_COUNT > UINT64_MAX) {
        char digits[40];
        gm_put_span(to, (gm_span){digits, gm_spell_wide(value->as_COUNT, digits)});
    } else if (type == GM_TYPE_COUNT) {
        gm_put_count(to, (uint64_t)value->as_COUNT);
    } else if (type == GM_TYPE_GRID) {
        put_grid(to, &value->as_GRID);
    } else if (type == GM_TYPE_RULES) {
        gm_put_rules(to, value->as_RULES);
    } else if (type == GM_TYPE_WORD || type == GM_TYPE_NUMBER) {
        gm_put_string(to, value->as_WORD);
    } else if (type == GM_TYPE_TENTHS) {
        gm_put_tenths(to, value->as_TENTHS);
    } else if (type == GM_TYPE_HUNDREDTHS) {
        gm_put_format(to, "%.2f", value->as_HUNDREDTHS);
    } else if (type == GM_TYPE_REAL && isfinite(value->as_REAL)) {
        gm_put_format(to, value->as_REAL >= 1e5 ? "%.0f" : "%.6g", value->as_REAL);
    } else if (type == GM_TYPE_PHRASE || type == GM_TYPE_TEXT) {
        gm_put_printable(to, type == GM_TYPE_TEXT ? value->as_TEXT : gm_span_of(value->as_PHRASE));
    }
}

/* Replaces the contents of `field` with the row's value in a carried column. */
static gm_field_type read_carried(gm_buffer *field, const gm_table *table, const gm_column *column,
                                  const gm_row *row) {
    field->length = 0;
    return gm_put_carried(field, row->layout, table->hints, column->carried, row->record->text);
}

gm_span gm_text_of_value(const gm_table *table, size_t index, const gm_row *row, gm_buffer *store) {
    const gm_column *column = &table->column[index];
    gm_value value;
    store->length = 0;
    if (column->type == GM_TYPE_CARRIED)
        read_carried(store, table, column, row);
    else if (column->get(row, &value))
        put_bare(store, column->type, &value);
    return gm_contents(store);
}

static void put_csv_header(gm_buffer *to, const gm_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        const char *name = table->column[i].name, *at = name;
        while (gm_is_letter(*at) || gm_is_digit(*at) || gm_is_one_of(*at, "._"))
            at++;
        if (*at)
            gm_put_csv_text(to, gm_span_of(name));
        else
            gm_put_string(to, name);
        gm_put_char(to, (char)(i + 1 < table->count ? table->sink->separator : '\n'));
    }
}

static void put_csv_value(gm_buffer *to, gm_type type, const gm_value *value, char separator) {
    if (type == GM_TYPE_TEXT)
        gm_put_csv_text(to, value->as_TEXT);
    else if (type == GM_TYPE_PHRASE && strpbrk(value->as_PHRASE, (char[]){separator, '"', '\0'}))
        gm_put_csv_text(to, gm_span_of(value->as_PHRASE));
    else
        put_bare(to, type, value);
}

/* The common values, which fit GM_MAX_GRID_TEXT. Returns their end, or NULL for any other. */
static inline char *spell_common(gm_type type, const gm_value *value, char *to) {
    if (type == GM_TYPE_COUNT && value->as_COUNT < 10) {
        *to = (char)('0' + value->as_COUNT);
        return to + 1;
    }
    if (type == GM_TYPE_COUNT && value->as_COUNT <= UINT64_MAX)
        return gm_spell_count((uint64_t)value->as_COUNT, to);
    if (type == GM_TYPE_GRID && !value->as_GRID.marks && !value->as_GRID.has_own_rules)
        return gm_spell_grid(value->as_GRID.board, value->as_GRID.cells, to);
    if (type != GM_TYPE_WORD)
        return NULL;
    for (const char *letter = value->as_WORD, *end = to + GM_MAX_GRID_TEXT; to < end; to++)
        if ((*to = *letter++) == '\0')
            return to;
    return NULL;
}

static void put_csv_row(gm_buffer *to, const gm_table *table, const gm_row *row, gm_buffer *field) {
    size_t start = to->length;
    const gm_column *end = table->column + table->count;
    /* Room for a whole row of common values spares each of them a check. */
    size_t room = table->count * (GM_MAX_GRID_TEXT + 1);
    char *at = gm_room(to, room), separator = table->sink->separator;
    for (const gm_column *column = table->column; at && column < end; column++) {
        gm_value value;
        gm_type type = column->type;
        char *next = at;
        if (type == GM_TYPE_CARRIED) {
            read_carried(field, table, column, row);
            to->failed |= field->failed;
            value.as_TEXT = gm_contents(field);
            type = GM_TYPE_TEXT;
            next = NULL;
        } else if (column->get(row, &value)) {
            next = spell_common(type, &value, at);
        }
        if (!next) {
            gm_advance_to(to, at);
            put_csv_value(to, type, &value, separator);
            next = gm_room(to, room);
        }
        if (next)
            *next++ = separator;
        at = next;
    }
    if (at)
        gm_advance_to(to, at);
    if (to->failed)
        return;
    to->length--; /* the last separator */
    /* CSV readers skip an empty line, which would shift every later row. */
    if (to->length == start)
        gm_put_string(to, "\"\"");
    gm_put_char(to, '\n');
}

static void put_json_value(gm_buffer *to, gm_type type, const gm_value *value) {
    if (type == GM_TYPE_TEXT) {
        gm_put_json_text(to, value->as_TEXT);
    } else if (type == GM_TYPE_PHRASE) {
        gm_put_json_text(to, gm_span_of(value->as_PHRASE));
    } else if (type == GM_TYPE_GRID || type == GM_TYPE_RULES || type == GM_TYPE_WORD) {
        gm_put_char(to, '"');
        put_bare(to, type, value);
        gm_put_char(to, '"');
    } else {
        put_bare(to, type, value);
    }
}

static void put_json_field(gm_buffer *to, gm_field_type type, const gm_buffer *field) {
    gm_span text = gm_contents(field);
    if (type == GM_FIELD_JSON)
        gm_json_put_strictly(to, text);
    else if (type == GM_FIELD_TEXT)
        gm_put_json_text(to, text);
    to->failed |= field->failed;
}

static void put_json_object(gm_buffer *to, const gm_table *table, const gm_row *row,
                            gm_buffer *field) {
    for (size_t i = 0; i < table->count; i++) {
        const gm_column *column = &table->column[i];
        bool is_carried = column->type == GM_TYPE_CARRIED;
        gm_put_char(to, i ? ',' : '{');
        if (is_carried)
            gm_put_json_text(to, gm_span_of(column->name));
        else
            put_json_value(to, GM_TYPE_WORD, &(gm_value){.as_WORD = column->name});
        gm_put_char(to, ':');
        size_t start = to->length;
        gm_value value;
        if (is_carried)
            put_json_field(to, read_carried(field, table, column, row), field);
        else if (column->get(row, &value))
            put_json_value(to, column->type, &value);
        /* Loaders take a column's type from its first rows, where most have no `detail`. */
        if (to->length == start)
            gm_put_string(to, column->type == GM_TYPE_PHRASE || column->type == GM_TYPE_RULES
                                  ? "\"\""
                                  : "null");
    }
    gm_put_char(to, '}');
}

static void put_json_line(gm_buffer *to, const gm_table *table, const gm_row *row,
                          gm_buffer *field) {
    put_json_object(to, table, row, field);
    gm_put_char(to, '\n');
}

static void put_json_item(gm_buffer *to, const gm_table *table, const gm_row *row,
                          gm_buffer *field) {
    gm_put_string(to, GM_BEFORE_ITEM);
    put_json_object(to, table, row, field);
}

static void put_line(gm_buffer *to, const gm_table *table, const gm_row *row, gm_buffer *field) {
    size_t start = to->length;
    gm_value value;
    if (table->main && table->main->type == GM_TYPE_CARRIED) {
        read_carried(field, table, table->main, row);
        gm_put_printable(to, gm_contents(field));
    } else if (table->main && table->main->get(row, &value))
        put_bare(to, table->main->type, &value);
    if (to->length == start)
        gm_put_string(to, gm_status_name(row->status));
    gm_put_char(to, '\n');
}

static void put_drawing(gm_buffer *to, const gm_table *table, const gm_row *row, gm_buffer *field) {
    (void)field;
    (table->draw ? table->draw : gm_draw_row)(to, row);
    gm_put_char(to, '\n');
}

const gm_sink gm_sinks[GM_SINKS] = {
    [GM_CSV] = {"csv",
                {"csv"},
                .put_header = put_csv_header,
                .put_row = put_csv_row,
                .has_columns = true,
                .separator = ','},
    [GM_TSV] = {"tsv",
                {"tsv", "tab"},
                .put_header = put_csv_header,
                .put_row = put_csv_row,
                .has_columns = true,
                .separator = '\t'},
    [GM_LINE] = {"line", {NULL}, .put_row = put_line},
    [GM_GRID] = {"grid", {NULL}, .put_row = put_drawing},
    [GM_JSONL] = {"jsonl", {"jsonl", "ndjson"}, .put_row = put_json_line, .has_columns = true},
    [GM_JSON] = {"json", {"json"}, .put_row = put_json_item, .has_columns = true},
    [GM_SE] = {"se", {NULL}, .put_row = put_drawing},          /* `rate` draws its line */
    [GM_HTML] = {"html", {"html", "htm"}, .put_header = NULL}, /* commands/rows/pages.h writes it */
    [GM_LATEX] = {"latex", {"tex"}, .has_columns = true}, /* commands/bench/latex.c writes it */
};

const gm_sink *gm_sink_named(gm_span name) {
    for (const gm_sink *sink = gm_sinks; sink < gm_sinks + GM_SINKS; sink++)
        if (gm_is_same(name, gm_span_of(sink->name)))
            return sink;
    return NULL;
}

void gm_put_header(gm_buffer *to, const gm_table *table) {
    if (table->sink->put_header)
        table->sink->put_header(to, table);
}
