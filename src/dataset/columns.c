#include "dataset/columns.h"

#include <stdio.h>

#include "base/escape.h"

enum { MOST_COLUMNS = 256 };

typedef struct column {
    char name[GM_MAX_NAME];
    size_t first, count; /* of its cells */
} column;

static column *column_at(const gm_columns *all, size_t index) {
    return index < all->columns.length / sizeof(column) ? (column *)all->columns.data + index
                                                        : NULL;
}

static const gm_cell *cells_of(const gm_columns *all, const column *it) {
    return (const gm_cell *)all->cells.data + it->first;
}

static bool copy_span(gm_columns *all, gm_span *text, gm_failure *failure) {
    const char *copy = gm_copy(&all->arena, text->at, gm_length(*text), failure);
    if (copy)
        *text = (gm_span){copy, copy + gm_length(*text)};
    return copy;
}

bool gm_add_cell(gm_columns *all, const char *name, gm_json_member entry, uint64_t line,
                 gm_failure *failure) {
    column *last = column_at(all, all->columns.length / sizeof(column) - 1);
    if (last && strcmp(last->name, name) == 0) {
        last->count++;
    } else if (column_at(all, MOST_COLUMNS - 1)) {
        return gm_fail(failure, "a document of predictions may have %d lists", MOST_COLUMNS);
    } else {
        column next = {.first = all->cells.length / sizeof(gm_cell), .count = 1};
        snprintf(next.name, sizeof next.name, "%s", name);
        gm_put(&all->columns, &next, sizeof next);
    }
    if (!copy_span(all, &entry.name, failure) || !copy_span(all, &entry.value, failure))
        return false;
    gm_put(&all->cells, &(gm_cell){entry, line}, sizeof(gm_cell));
    return !(all->columns.failed || all->cells.failed) || gm_fail_memory(failure);
}

const gm_cell *gm_column_named(const gm_columns *all, const char *name, size_t *count) {
    const column *it;
    for (size_t i = 0; (it = column_at(all, i)) != NULL; i++)
        if (strcmp(it->name, name) == 0)
            return *count = it->count, cells_of(all, it);
    return *count = 0, NULL;
}

void gm_put_row(gm_buffer *to, const gm_columns *all, size_t row, size_t count, gm_span key) {
    const column *it;
    gm_put_char(to, '{');
    for (size_t i = 0; (it = column_at(all, i)) != NULL; i++) {
        if (it->count != count || !gm_is_same(cells_of(all, it)[row].entry.name, key))
            continue;
        gm_put_json_text(to, gm_span_of(it->name));
        gm_put_char(to, ':');
        gm_put_span(to, cells_of(all, it)[row].entry.value);
        gm_put_char(to, ',');
    }
    gm_put_char(to, '}');
}

void gm_columns_free(gm_columns *all) {
    gm_buffer_free(&all->columns);
    gm_buffer_free(&all->cells);
    gm_arena_free(&all->arena);
}
