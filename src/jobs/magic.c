#include "jobs/drawing.h"
#include "jobs/jobs.h"
#include "parse/matrix.h"

#include <stdio.h>

enum { CELLS, POSITIONS, USUAL_POSITIONS = 1024 };

typedef struct finding {
    gm_matrix grid;
    size_t order, count;
    const size_t *positions;
} finding;

#define FINDING_COLUMN(name, member)                                                               \
    static void put_##name(gm_buffer *to, const gm_row *row) {                                     \
        if (row->own)                                                                              \
            gm_put_count(to, ((const finding *)row->own)->member);                                 \
    }

FINDING_COLUMN(rows, grid.rows)
FINDING_COLUMN(cols, grid.cols)
FINDING_COLUMN(count, count)

static void put_positions(gm_buffer *to, const gm_row *row) {
    const finding *found = row->own;
    for (size_t i = 0; found && i < found->count; i++) {
        gm_put_string(to, i ? " r" : "r");
        gm_put_count(to, found->positions[i] / found->grid.cols + 1);
        gm_put_char(to, 'c');
        gm_put_count(to, found->positions[i] % found->grid.cols + 1);
    }
}

static int widest_number(const gm_matrix *grid) {
    int32_t least = 0, most = 0;
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        least = grid->cells[i] < least ? grid->cells[i] : least;
        most = grid->cells[i] > most ? grid->cells[i] : most;
    }
    int below = snprintf(NULL, 0, "%d", least), above = snprintf(NULL, 0, "%d", most);
    return below > above ? below : above;
}

/* The cells of magic windows stand in brackets. */
static void draw_cells(gm_buffer *to, const finding *found, size_t *marked_until) {
    const gm_matrix *grid = &found->grid;
    int width = widest_number(grid);
    memset(marked_until, 0, grid->cols * sizeof *marked_until);
    for (size_t cell = 0, next = 0; cell < grid->rows * grid->cols; cell++) {
        size_t row = cell / grid->cols, column = cell % grid->cols;
        if (next < found->count && found->positions[next] == cell) {
            for (size_t i = 0; i < found->order; i++)
                marked_until[column + i] = row + found->order;
            next++;
        }
        bool is_marked = row < marked_until[column], is_last = column + 1 == grid->cols;
        gm_put_format(to, "%c%*d%s%s", is_marked ? '[' : ' ', width, grid->cells[cell],
                      is_marked ? "]"
                      : is_last ? ""
                                : " ",
                      is_last ? "\n" : "");
    }
}

static void draw(gm_buffer *to, const gm_row *row) {
    const finding *found = row->own;
    gm_draw_title(to, row);
    if (found)
        gm_put_format(to, ": %zu magic%s", found->count, found->count ? " at " : "");
    put_positions(to, row);
    gm_put_char(to, '\n');
    gm_buffer marks = {0};
    if (found && gm_array(&marks, found->grid.cols, sizeof(size_t)))
        draw_cells(to, found, (size_t *)(void *)marks.data);
    to->failed |= marks.failed;
    gm_buffer_free(&marks);
}

static bool find(const gm_desk *desk, finding *found) {
    for (size_t capacity = USUAL_POSITIONS;; capacity = found->count) {
        size_t *positions = gm_scratch(desk, POSITIONS, capacity, sizeof *positions);
        found->positions = positions;
        if (!positions ||
            !gm_succeeded(desk, gm_find_magic(found->grid.cells, found->grid.rows, found->grid.cols,
                                              (unsigned)found->order, positions, capacity,
                                              &found->count)))
            return false;
        if (found->count <= capacity)
            return true;
    }
}

enum { WINDOWS = GM_OWN_COUNTERS, GRIDS_WITH_ONE };

static void work(const gm_desk *desk) {
    gm_chunk *chunk = desk->chunk;
    gm_buffer *cells = &desk->worker->scratch[CELLS];
    for (size_t i = 0; i < chunk->count; i++) {
        char detail[GM_DETAIL_SIZE];
        finding found = {.order = desk->settings->magic_order};
        gm_row row = {.chunk = chunk, .record = &chunk->records[i], .status = GM_OK, .own = &found};
        if (!gm_read_matrix(&chunk->layout, row.record->text, cells, &found.grid, detail))
            row = (gm_row){
                .chunk = chunk, .record = row.record, .status = GM_MALFORMED, .detail = detail};
        if (cells->failed ? !gm_fail_memory(&chunk->failure) : row.own && !find(desk, &found))
            return;
        chunk->tally.counter[WINDOWS] += found.count;
        chunk->tally.counter[GRIDS_WITH_ONE] += found.count != 0;
        gm_emit(desk, &row);
    }
}

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    (void)task;
    const uint64_t *counter = outcome->tally.counter;
    gm_note_count(facts, "magic_windows", counter[WINDOWS]);
    gm_note_count(facts, "grids_with_magic", counter[GRIDS_WITH_ONE]);
    gm_put_string(&facts->text, "magic windows: ");
    gm_put_grouped(&facts->text, counter[WINDOWS]);
    gm_put_string(&facts->text, "; grids with any: ");
    gm_put_grouped(&facts->text, counter[GRIDS_WITH_ONE]);
    gm_put_char(&facts->text, '\n');
    return true;
}

static const gm_column columns[] = {
    GM_RECORD_COLUMNS,    {"rows", put_rows},           {"cols", put_cols},
    {"count", put_count}, {"positions", put_positions}, {NULL, NULL},
};

const gm_recipe gm_magic_recipe = {
    .columns = columns,
    .default_columns = "id,rows,cols,status,count,positions,detail",
    .main_column = put_count,
    .draw = draw,
    .work = work,
    .summarise = summarise,
};
