#include <stdio.h>

#include "commands/rows/rows.h"
#include "parse/matrix.h"

enum { WINDOWS = GM_OWN_COUNTERS, GRIDS_WITH_ONE };
enum { USUAL_POSITIONS = 1024 };

typedef struct settings {
    uint64_t order;
} settings;

static const gm_option options[] = {
    {"order", "K", "look for KxK windows (default 3)", gm_parse_count, offsetof(settings, order),
     GM_BY_VALUE, .initial = 3, .least = 1, .most = GM_MAX_ORDER},
    {0},
};

/* The magic windows of one grid. */
typedef struct finding {
    gm_matrix grid;
    size_t order, count;
    const size_t *positions;
    const char *words;    /* the same, as "r1c1 r1c3" */
    size_t *marked_until; /* for drawing: by column, the row at which the latest window ends */
} finding;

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
static void draw_cells(gm_buffer *to, const finding *found) {
    size_t *marked_until = found->marked_until;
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
        gm_put_format(to, is_marked ? "[%*d]" : " %*d", width, grid->cells[cell]);
        if (is_last || !is_marked)
            gm_put_char(to, is_last ? '\n' : ' ');
    }
}

static void draw(gm_buffer *to, const gm_row *row) {
    const finding *found = row->own;
    gm_draw_title(to, row);
    if (found)
        gm_put_format(to, ": %zu magic%s%s", found->count, found->count ? " at " : "",
                      found->words);
    gm_put_char(to, '\n');
    if (found)
        draw_cells(to, found);
}

static bool find(gm_worker *worker, finding *found) {
    const gm_matrix *grid = &found->grid;
    gm_arena_clear(&worker->scratch);
    found->marked_until = gm_scratch(worker, grid->cols, sizeof(size_t));
    for (size_t capacity = USUAL_POSITIONS;; capacity = found->count) {
        size_t *positions = gm_scratch(worker, capacity, sizeof *positions);
        found->positions = positions;
        if (!positions || !found->marked_until ||
            !gm_succeeded(worker,
                          gm_find_magic(grid->cells, grid->rows, grid->cols, (unsigned)found->order,
                                        positions, capacity, &found->count)))
            return false;
        if (found->count <= capacity)
            return true;
    }
}

static const char *word_positions(gm_buffer *to, const finding *found) {
    to->length = 0;
    for (size_t i = 0; i < found->count; i++) {
        gm_put_string(to, i ? " r" : "r");
        gm_put_count(to, found->positions[i] / found->grid.cols + 1);
        gm_put_char(to, 'c');
        gm_put_count(to, found->positions[i] % found->grid.cols + 1);
    }
    return gm_buffer_string(to);
}

static void work(gm_worker *worker) {
    const settings *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    gm_buffer cells = {0}, words = {0};
    for (size_t i = 0; i < chunk->count; i++) {
        char detail[GM_DETAIL_SIZE];
        finding found = {.order = own->order};
        bool is_grid =
            gm_read_matrix(&chunk->layout, chunk->records[i].text, &cells, &found.grid, detail);
        if (is_grid && !find(worker, &found))
            break;
        found.words = word_positions(&words, &found);
        if (cells.failed || words.failed) {
            gm_fail_memory(&chunk->failure);
            break;
        }
        gm_row row = gm_row_of(chunk, &chunk->records[i], is_grid ? GM_OK : GM_MALFORMED);
        row.own = is_grid ? &found : NULL;
        row.detail = is_grid ? NULL : detail;
        chunk->tally.counter[WINDOWS] += found.count;
        chunk->tally.counter[GRIDS_WITH_ONE] += found.count != 0;
        gm_emit(worker, &row);
    }
    gm_buffer_free(&cells);
    gm_buffer_free(&words);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const uint64_t *counter = run->outcome.tally.counter;
    gm_tell_count(facts, "magic_windows", "magic windows: ", counter[WINDOWS]);
    gm_tell_count(facts, "grids_with_magic", "; grids with any: ", counter[GRIDS_WITH_ONE]);
    gm_put_char(&facts->text, '\n');
}

GM_OWN_COLUMN(rows, COUNT, finding, own->grid.rows);
GM_OWN_COLUMN(cols, COUNT, finding, own->grid.cols);
GM_OWN_COLUMN(count, COUNT, finding, own->count);
GM_OWN_COLUMN(positions, WORD, finding, own->words);

static const gm_column *const columns[] = {
    GM_RECORD_COLUMNS, &rows_column, &cols_column, &count_column, &positions_column, NULL,
};

const gm_command gm_magic_command = {
    .name = "magic",
    .purpose = "find the magic squares in grids of integers",
    .about =
        "Counts the KxK windows that hold 1 to K*K once each, with equal sums along rows,\n"
        "columns and both diagonals. A grid is nested lists, rows on lines with an empty line\n"
        "after them, or a solved Sudoku on one line.\n",
    .examples = "gridmill magic -p '[[4,3,8,4],[9,5,1,9],[2,7,6,2]]' --format grid\n"
                "gridmill magic grids.jsonl.gz --order 4 -o counts.csv\n"
                "gridmill solve corpus.txt.gz --format line | gridmill magic\n",
    .options = options,
    .shared_options = GM_ROW_FOR_EACH_GRID,
    .own_size = sizeof(settings),
    .columns = columns,
    .default_columns = "id,rows,cols,status,count,positions,detail",
    .main_column = &count_column,
    .draw = draw,
    .hints = {.content = GM_MATRICES},
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
    .summarise = summarise,
};
