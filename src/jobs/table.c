#include "jobs/table.h"

#include <stdlib.h>

#include "base/escape.h"
#include "base/unicode.h"

#define CARRIED "in."

static bool refuse_column(const gm_column *known, const char *name, bool may_carry,
                          gm_failure *failure) {
    gm_buffer list = {0};
    for (const gm_column *column = known; column->name; column++)
        gm_put_format(&list, "%s%s", column == known ? "" : ", ", column->name);
    gm_fail(failure, "--columns: there is no column '%s'; choose from %s%s", name,
            gm_buffer_string(&list), may_carry ? ", in.NAME, in.NUMBER" : "");
    gm_buffer_free(&list);
    return false;
}

static void put_heading(gm_buffer *to, const char *name) {
    const char *at = name;
    while (gm_is_letter(*at) || gm_is_digit(*at) || gm_is_one_of(*at, "._"))
        at++;
    if (*at)
        gm_put_csv_text(to, gm_span_of(name));
    else
        gm_put_string(to, name);
}

static bool add_column(gm_table *table, const gm_column *known, const char *name, gm_hints *hints,
                       gm_failure *failure) {
    const gm_column *column = known;
    while (column->name && strcmp(column->name, name) != 0)
        column++;
    if (table->count == GM_MAX_COLUMNS || (hints && hints->carried_count == GM_MAX_CARRIED))
        return gm_fail(failure, "--columns: too many columns");
    if (!column->name) {
        uint64_t number = 1;
        if (!hints || !gm_starts_with(gm_span_of(name), CARRIED) || !name[strlen(CARRIED)])
            return refuse_column(known, name, hints, failure);
        const char *field = name + strlen(CARRIED);
        if (gm_read_count(gm_span_of(field), &number) && (!number || number > UINT32_MAX))
            return gm_fail(failure, "--columns: there is no %s; fields count from 1", name);
        hints->carried[hints->carried_count++] = field;
    }
    if (table->count)
        gm_put_char(&table->header, ',');
    put_heading(&table->header, name);
    table->put[table->count++] = column->put;
    return true;
}

bool gm_table_choose(gm_table *table, const gm_column *known, const char *list, gm_hints *hints,
                     gm_failure *failure) {
    *table = (gm_table){.names = strdup(list), .hints = hints};
    if (!table->names)
        return gm_fail_memory(failure);
    for (char *rest = table->names, *name; (name = strsep(&rest, ",")) != NULL;) {
        gm_span trimmed = gm_trim(gm_span_of(name));
        name[trimmed.end - name] = '\0';
        if (!add_column(table, known, trimmed.at, hints, failure))
            return false;
    }
    gm_put_char(&table->header, '\n');
    return !table->header.failed || gm_fail_memory(failure);
}

void gm_table_free(gm_table *table) {
    gm_buffer_free(&table->header);
    free(table->names);
}

bool gm_table_has(const gm_table *table, gm_column_fn *column) {
    for (size_t i = 0; i < table->count; i++)
        if (table->put[i] == column)
            return true;
    return false;
}

static void put_carried(gm_buffer *to, const gm_hints *hints, size_t index, const gm_row *row) {
    const gm_layout *layout = &row->chunk->layout;
    gm_buffer value = {0};
    gm_put_carried(&value, layout, hints, index, row->record->text);
    gm_put_csv_text(to, gm_contents(&value));
    to->failed |= value.failed;
    gm_buffer_free(&value);
}

void gm_put_csv_row(gm_buffer *to, const gm_table *table, const gm_row *row) {
    size_t start = to->length, carried = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (table->put[i])
            table->put[i](to, row);
        else
            put_carried(to, table->hints, carried++, row);
        gm_put_char(to, ',');
    }
    to->length -= to->length > start;
    /* CSV readers skip an empty line, which would shift every later row. */
    if (to->length == start)
        gm_put_string(to, "\"\"");
    gm_put_char(to, '\n');
}
