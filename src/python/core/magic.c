/* The job that finds magic squares. */
#include "python/core/groups.h"

static void put_cell(gm_buffer *to, size_t cell, size_t width) {
    gm_put_format(to, "%sr%zuc%zu", to->length ? " " : "", cell / width + 1, cell % width + 1);
}

static void add_magic(job *it, const int32_t *cells, size_t rows, size_t cols, gm_buffer *room) {
    size_t index = gm_copy_row(it, &(table_row){0}), count = 0;
    size_t *positions = gm_array(room, rows * cols, sizeof *positions);
    gm_buffer names = {0};
    gm_end_call(&it->call, positions ? gm_find_magic(cells, rows, cols, (unsigned)it->magic_order,
                                                     positions, rows * cols, &count)
                                     : GM_ERROR_MEMORY);
    for (size_t i = 0; i < count; i++)
        put_cell(&names, positions[i], cols);
    SET(it, status, index, gm_status_name(GM_OK));
    SET(it, positions, index, count ? gm_keep_buffer(it, &names) : NULL);
    SET_COUNT(it, rows, index, rows);
    SET_COUNT(it, cols, index, cols);
    SET_COUNT(it, count, index, count);
}

/* Takes texts; or an array with all the cells, and the rows and columns of each grid. */
void gm_magic_job(job *it) {
    gm_buffer room = {0}, store = {0};
    const int32_t *next = it->array.buf;
    const size_t(*shapes)[2] = it->shapes.buf;
    for (size_t i = 0; i < (size_t)it->shapes.len / sizeof *shapes && gm_is_going(it); i++) {
        if (shapes[i][0])
            add_magic(it, next, shapes[i][0], shapes[i][1], &room);
        else
            gm_copy_row(it, &(table_row){.reason = GM_NO_VALUE});
        next += shapes[i][0] * shapes[i][1];
    }
    for (size_t i = 0; i < it->texts.count && gm_is_going(it); i++) {
        gm_string text = it->texts.items[i];
        int32_t *cells = gm_array(&store, text.length, sizeof *cells);
        char reason[GM_REASON_SIZE] = "";
        size_t rows = 0, cols = 0;
        gm_end_call(&it->call,
                    cells ? gm_parse_matrix(text, cells, &rows, &cols, reason) : GM_ERROR_MEMORY);
        if (rows)
            add_magic(it, cells, rows, cols, &room);
        else
            gm_copy_row(
                it, &(table_row){.reason = gm_lack_of_text(text) ? gm_lack_of_text(text) : reason});
    }
    gm_buffer_free(&room);
    gm_buffer_free(&store);
}
