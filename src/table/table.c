#include "table/table.h"

#include "base/unicode.h"

const char *gm_carried_name(const char *column) {
    return column + (gm_starts_with(gm_span_of(column), "in.") ? strlen("in.") : 0);
}

static bool refuse_column(const gm_column *const *known, const char *option, const char *name,
                          bool may_carry, gm_failure *failure) {
    gm_buffer list = {0};
    for (; *known; known++)
        gm_put_format(&list, "%s%s", list.length ? ", " : "", (*known)->name);
    gm_fail(failure, "%s: there is no column '%s'; choose from %s%s", option, name,
            gm_buffer_string(&list), may_carry ? ", in.NAME, in.NUMBER" : "");
    gm_buffer_free(&list);
    return false;
}

bool gm_add_column(gm_table *table, const gm_column *const *known, const char *option,
                   const char *name, gm_failure *failure) {
    gm_hints *hints = table->hints;
    if (table->count == GM_MAX_COLUMNS || (hints && hints->carried_count == GM_MAX_CARRIED))
        return gm_fail(failure, "%s: too many columns", option);
    for (const gm_column *const *column = known; *column; column++) {
        if (strcmp((*column)->name, name) == 0) {
            table->column[table->count++] = **column;
            return true;
        }
    }
    const char *field = gm_carried_name(name);
    if (!hints || !*field || (field == name && !table->carries_any_name))
        return refuse_column(known, option, name, hints, failure);
    uint64_t number;
    if (gm_read_count(gm_span_of(field), &number) && (!number || number > UINT32_MAX))
        return gm_fail(failure, "%s: there is no %s; fields count from 1", option, name);
    table->column[table->count++] =
        (gm_column){name, GM_TYPE_CARRIED, .carried = hints->carried_count};
    hints->carried[hints->carried_count++] = field;
    return true;
}

void gm_choose_all_columns(gm_table *table, const gm_column *const *known) {
    while (*known)
        table->column[table->count++] = **known++;
}

bool gm_choose_columns(gm_table *table, const gm_column *const *known, const char *option,
                       const char *list, gm_arena *arena, gm_failure *failure) {
    for (const char *end;; list = end + 1) {
        end = strchrnul(list, ',');
        gm_span word = gm_trim((gm_span){list, end});
        const char *name = gm_copy(arena, word.at, gm_length(word), failure);
        if (!name || !gm_add_column(table, known, option, name, failure))
            return false;
        if (!*end)
            return true;
    }
}

bool gm_table_has(const gm_table *table, const gm_column *column) {
    for (size_t i = 0; i < table->count; i++)
        if (table->column[i].get == column->get)
            return true;
    return false;
}
