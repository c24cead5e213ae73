#include "api/mine.h"
#include "canon/minlex.h"
#include "commands/options/against.h"
#include "commands/rows/batch.h"
#include "grid/validate.h"

enum { LISTED = GM_OWN_COUNTERS };

typedef struct settings {
    uint64_t minus, plus;
    gm_texts against;
    uint64_t listed; /* by the ordered step */
} settings;

/* A record's neighbours; or just the class of one from --against. */
typedef struct family {
    const gm_record *record;
    const gm_board *board;
    size_t count;
    const char *members; /* for each, a gm_key and then the cells */
} family;

typedef struct collector {
    gm_shape shape;
    gm_buffer members;
} collector;

static const gm_option options[] = {
    {"minus", "M", "how many clues leave (default 1)", gm_parse_count, offsetof(settings, minus),
     GM_BY_VALUE, .initial = 1, .most = GM_MOST_CHANGES},
    {"plus", "N", "how many are then placed (default 1)", gm_parse_count, offsetof(settings, plus),
     GM_BY_VALUE, .initial = 1, .most = GM_MOST_CHANGES},
    {"against", "FILE", "leave out what this file holds; may repeat", gm_parse_texts,
     offsetof(settings, against), .effect = GM_BY_PRESENCE},
    {0},
};

static bool prepare(gm_run *run, gm_failure *failure) {
    return gm_read_first(run, &((const settings *)run->own)->against, failure);
}

static size_t member_size(gm_shape shape) {
    return sizeof(gm_key) + gm_cells(shape);
}

static int collect(void *context, const uint8_t *puzzle, gm_key key) {
    collector *it = context;
    gm_put(&it->members, &key, sizeof key);
    gm_put(&it->members, puzzle, gm_cells(it->shape));
    return it->members.failed;
}

static bool keep_family(const gm_row_batch *batch, gm_row *row) {
    gm_chunk *chunk = batch->worker->chunk;
    const settings *own = batch->worker->run->own;
    collector it = {.shape = row->puzzle.board->shape};
    gm_error error = GM_SUCCESS;
    if (!gm_is_from_against(row->record))
        error = gm_keyed_neighbours(&batch->options, row->puzzle.cells, (unsigned)own->minus,
                                    (unsigned)own->plus, collect, &it);
    else
        collect(&it, row->puzzle.cells, gm_class_key(it.shape, row->puzzle.cells));
    if (error == GM_ERROR_GAVE_UP) {
        gm_buffer_free(&it.members);
        row->status = GM_GAVE_UP;
        return true;
    }
    family found = {row->record, row->puzzle.board, it.members.length / member_size(it.shape),
                    NULL};
    found.members = gm_move_text(&chunk->arena, &it.members, &chunk->failure);
    if (!found.members || !gm_succeeded(batch->worker, error))
        return false;
    ((family *)chunk->kept)[chunk->kept_count++] = found;
    return true;
}

static void work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            if (row.puzzle.cells && gm_has_clash(row.puzzle.board->shape, row.puzzle.cells))
                row.status = GM_INVALID;
            bool is_valid = row.puzzle.cells && row.status == GM_VALID;
            if (is_valid && !gm_has_minlex(row.puzzle.board->shape)) {
                gm_refuse_size(worker, &row, "only 4x4, 6x6 and 9x9 have classes, and neighbours");
                return;
            }
            if (is_valid && !keep_family(&batch, &row))
                return;
            if (!gm_is_from_against(row.record))
                gm_count_row(worker, &row);
        }
    }
}

static bool list_new(gm_worker *worker, const family *it) {
    settings *own = worker->run->own;
    gm_row row = gm_row_of(worker->chunk, it->record, GM_UNIQUE);
    row.puzzle.board = it->board;
    row.own = &own->listed;
    for (size_t i = 0; i < it->count; i++) {
        const char *member = it->members + i * member_size(it->board->shape);
        gm_key key;
        memcpy(&key, member, sizeof key);
        gm_addition addition = gm_remember(worker, key, NULL);
        if (addition == GM_NO_ROOM)
            return false;
        if (addition == GM_KNOWN || gm_is_from_against(it->record))
            continue;
        own->listed++;
        row.status = GM_UNIQUE;
        row.detail = NULL;

        worker->chunk->tally.counter[LISTED]++;
        row.puzzle.cells = (const uint8_t *)member + sizeof key;
        gm_write_result(worker, &row);
    }
    return true;
}

static void list_neighbours(gm_worker *worker) {
    const family *kept = worker->chunk->kept;
    for (size_t i = 0; i < worker->chunk->kept_count && list_new(worker, &kept[i]); i++)
        continue;
}

static void summarise(const gm_run *run, gm_facts *facts) {
    gm_tell_count(facts, "neighbours", "neighbours: ", run->outcome.tally.counter[LISTED]);
    gm_put_char(&facts->text, '\n');
}

GM_OWN_COLUMN(id, COUNT, uint64_t, *own);
GM_ROW_COLUMN(source, COUNT, true, row->record->id);

static const gm_column *const columns[] = {
    &id_column,       &source_column, &gm_file_column, &gm_line_column, &gm_puzzle_column,
    &gm_clues_column, NULL,
};

const gm_command gm_neighbours_command = {
    .name = "neighbours",
    .purpose = "list the unique puzzles a few clues away",
    .about =
        "Takes M clues from each puzzle and places N, in every way. Each class is listed once,\n"
        "under the first `source` that leads to it. No puzzle is its own neighbour.\n",
    .examples = "gridmill neighbours hard.txt --against known.txt -o near.csv\n"
                "gridmill neighbours hard.txt --minus 2 --plus 1 --format line\n",
    .options = options,
    .shared_options = GM_ROW_FOR_EACH_GRID | GM_TAKES_BUDGET,
    .own_size = sizeof(settings),
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,source,puzzle,clues",
    .main_column = &gm_puzzle_column,
    .on_giving_up = "has none of its neighbours listed",
    .prepare = prepare,
    .steps = {.parallel = work, .ordered = list_neighbours, .kept_size = sizeof(family)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
};
