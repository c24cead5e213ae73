/* The jobs that make a table of puzzles: from texts, from an array, and from a file. */
#include "python/core/job.h"

#include "base/escape.h"
#include "threads/parallel.h"

enum { CONVERTED_AT_ONCE = 64, MOST_EXPECTED = 1 << 16 };
enum { CONVERTING_GRAIN = 1 << 15 }; /* about a millisecond of work */

const char *gm_lack_of_text(gm_string item) {
    return !item.bytes ? GM_NO_VALUE : item.bytes == gm_not_text ? "not a string" : NULL;
}

/* `names` are the fields to carry. */
void gm_check_job(job *it) {
    it->hints.carried_count = it->names.count;
    for (size_t i = 0; i < it->names.count && i < GM_MAX_CARRIED; i++)
        it->hints.carried[i] = it->names.items[i].bytes;
    if (gm_check_hints(&it->call, &it->hints))
        gm_check_hinted_rules(&it->call, &it->hints);
}

/* The caller may know already why a row has no puzzle. */
static const char *known_reason(const job *it, size_t index) {
    return index < it->reasons.count ? it->reasons.items[index].bytes : NULL;
}

static void add_text(void *context, size_t index, const gm_puzzle *puzzle, const char *reason) {
    job *it = context;
    if (!puzzle) {
        const char *known = known_reason(it, index),
                   *lack = gm_lack_of_text(it->texts.items[index]);
        reason = known ? known : lack ? lack : reason;
    }
    gm_add_row(&it->table->own, index, puzzle, reason);
}

void gm_parse_job(job *it) {
    gm_check_job(it);
    size_t count = it->texts.count;
    puzzle_list *rows = gm_own_rows(it, count);
    gm_board board = gm_plain_board();
    uint8_t *cells = gm_is_going(it) ? gm_room_for_rows(rows, &board, count) : NULL;
    if (!cells)
        return;
    size_t done = gm_read_plain_texts(&it->call, &it->hints, count, it->texts.items, cells);
    gm_add_written_rows(rows, &board, done);
    gm_read_texts_from(&it->call, &it->hints, done, count, it->texts.items, add_text, it);
}

bool gm_interpret_job_array(job *it, gm_shape box) {
    gm_ndarray array = {.items = it->array.buf,
                        .kind = *it->kind,
                        .item_size = (size_t)it->array.itemsize,
                        .is_big_endian = it->is_big_endian,
                        .axes = (size_t)it->array.ndim,
                        .mask = it->mask.buf};
    for (size_t axis = 0; axis < array.axes && axis < GM_MAX_AXES; axis++) {
        array.shape[axis] = (size_t)it->array.shape[axis];
        array.strides[axis] = it->array.strides[axis];
        array.mask_strides[axis] = array.mask ? it->mask.strides[axis] : 0;
    }
    gm_failure failure = {0};
    gm_array_fault fault = gm_interpret_array(&array, array.shape[0], box, &it->found, &failure);
    FOR_EACH_BIT (side, gm_side(box) ? 0 : gm_boxless_sides(&it->hints))
        if (fault == GM_ARRAY_BAD_SHAPE &&
            !gm_interpret_array(&array, array.shape[0], gm_any_shape_of_side(side), &it->found,
                                &(gm_failure){0}))
            fault = GM_ARRAY_OK;
    it->is_type_error = fault == GM_ARRAY_BAD_TYPE;
    bool may_be_numbers = fault == GM_ARRAY_BAD_SHAPE && array.axes == 1;
    return !fault || gm_reject(&it->call, GM_ERROR_ARGUMENT, "%s%s", failure.message,
                               may_be_numbers ? ". Read puzzles as strings, not as numbers" : "");
}

void gm_interpret_job(job *it) {
    gm_interpret_job_array(it, it->hints.box);
}

typedef struct conversion {
    const job *job;
    uint8_t *cells;
    size_t done; /* no grid before this one is malformed */
} conversion;

static gm_error convert_slice(void *context, size_t first, size_t count) {
    conversion *all = context;
    const gm_array_grids *grids = &all->job->found;
    for (size_t at = first, end = first + count; at < end; at += CONVERTED_AT_ONCE) {
        size_t some = end - at < CONVERTED_AT_ONCE ? end - at : CONVERTED_AT_ONCE;
        if (gm_is_cancelled(&all->job->options) ||
            gm_convert_grids(grids, at, some, all->cells + at * grids->side * grids->side)) {
            gm_lower_to(&all->done, at);
            return GM_ERROR_CANCELLED; /* which spares the later slices */
        }
    }
    return GM_SUCCESS;
}

/* Converts the leading grids that are sound in place, on the job's threads. Returns how many. */
static size_t add_sound_grids(job *it, const gm_board *board) {
    size_t count = it->reasons.count ? 0 : it->found.count;
    conversion all = {it, gm_room_for_rows(&it->table->own, board, count), count};
    if (!all.cells)
        return 0;
    gm_in_parallel(&it->options, count, CONVERTING_GRAIN, convert_slice, &all);
    gm_add_written_rows(&it->table->own, board, all.done);
    return all.done;
}

/* Hands over each grid of the array from `start` on, or the reason why it is none. */
static void convert(job *it, const gm_board *board, size_t start, gm_puzzle_fn *receive,
                    void *context) {
    uint8_t cells[CONVERTED_AT_ONCE * GM_MAX_CELLS];
    char fault[GM_MAX_GRID_FAULT];
    size_t total = it->found.count, size = gm_cells(board->shape);
    for (size_t first = start; first < total && gm_is_going(it); first += CONVERTED_AT_ONCE) {
        size_t count = total - first < CONVERTED_AT_ONCE ? total - first : CONVERTED_AT_ONCE;
        bool has_faults = gm_convert_grids(&it->found, first, count, cells);
        for (size_t i = 0; i < count; i++) {
            const char *reason = known_reason(it, first + i);
            reason = !reason && has_faults && gm_find_grid_fault(&it->found, first + i, fault)
                         ? fault
                         : reason;
            receive(context, first + i,
                    reason ? NULL : &(gm_puzzle){board, .cells = cells + i * size}, reason);
        }
    }
}

typedef struct spelled_array {
    job *job;
    char *text;
    gm_string *texts;
    const char **reasons;
} spelled_array;

static void spell(void *context, size_t index, const gm_puzzle *puzzle, const char *reason) {
    spelled_array *all = context;
    char *start = all->text;
    all->reasons[index] = reason ? gm_keep_text(all->job, reason) : NULL;
    all->text = puzzle ? gm_spell_grid(puzzle->board, puzzle->cells, start) : start;
    all->texts[index] = (gm_string){start, (size_t)(all->text - start)};
}

static void add_spelled(void *context, size_t index, const gm_puzzle *puzzle, const char *reason) {
    const spelled_array *all = context;
    gm_add_row(&all->job->table->own, index, puzzle,
               all->reasons[index] ? all->reasons[index] : reason);
}

/* Where boxes must be detected or rules added, the grids go the way of a file's: as text. */
void gm_convert_job(job *it) {
    gm_check_job(it);
    if (!gm_is_going(it) || !gm_interpret_job_array(it, it->hints.box))
        return;
    size_t side = it->found.side, count = it->found.count;
    gm_board board = {gm_side(it->hints.box) ? it->hints.box : gm_any_shape_of_side(side),
                      gm_usual_alphabet(GM_FROM_ONE, it->found.side, false)};
    puzzle_list *rows = gm_own_rows(it, count);
    if (!it->hints.rules && !gm_lacks_boxes(board.shape) &&
        (gm_side(it->hints.box) || side == 4 || side == 9 || side == 25)) {
        convert(it, &board, add_sound_grids(it, &board), gm_add_row, rows);
        return;
    }
    spelled_array all = {it, gm_block(it, &it->scratch, count, side * side),
                         gm_block(it, &it->scratch, count, sizeof(gm_string)),
                         gm_block(it, &it->scratch, count, sizeof(char *))};
    if (!all.text || !all.texts || !all.reasons)
        return;
    convert(it, &board, 0, spell, &all);
    it->hints.alphabet = board.alphabet;
    if (gm_is_going(it))
        gm_read_texts(&it->call, &it->hints, count, all.texts, add_spelled, &all);
}

/* Each record's fields go to the table as items of JSON, with a comma before each. */
static void carry_fields(job *it, size_t record, gm_buffer *value) {
    for (size_t i = 0; i < it->names.count; i++) {
        gm_buffer *to = &it->table->fields[i];
        value->length = 0;
        gm_field_type type = gm_put_field(value, it->file->reader, record, i);
        gm_put_string(to, type == GM_FIELD_ABSENT ? ",null" : ",");
        if (type != GM_FIELD_ABSENT)
            (type == GM_FIELD_JSON ? gm_json_put_strictly : gm_put_json_text)(to,
                                                                              gm_contents(value));
        gm_ok(it, to->failed || value->failed ? GM_ERROR_MEMORY : GM_SUCCESS);
    }
}

/* Damage is reported by the call after the one that gets the last whole records. */
void gm_read_job(job *it) {
    file_reader *file = it->file;
    puzzle_list *rows =
        gm_own_rows(it, it->batch_size < MOST_EXPECTED ? it->batch_size : MOST_EXPECTED);
    gm_parsed_batch batch;
    gm_buffer value = {0};
    gm_check_job(it);
    if (!file->reader && gm_is_going(it))
        gm_open_hinted_reader(&it->call, &it->hints, it->path, &file->reader);
    while (rows->count < it->batch_size && gm_is_going(it) &&
           !gm_read_parsed_batch(&it->call, file->reader, it->batch_size - rows->count, &batch) &&
           batch.records) {
        for (size_t i = 0, next = 0; i < batch.records; i++) {
            gm_puzzle puzzle =
                batch.reasons[i] ? (gm_puzzle){0} : gm_puzzle_at(&batch.puzzles, next++);
            SET_COUNT(it, id, rows->count, ++file->rows);
            gm_add_row(rows, 0, puzzle.cells ? &puzzle : NULL, batch.reasons[i]);
            carry_fields(it, i, &value);
        }
    }
    if (rows->count && it->call.error == GM_ERROR_INPUT)
        it->call.error = GM_SUCCESS;
    gm_buffer_free(&value);
}

void gm_join_job(job *it) {
    gm_own_rows(it, 0);
    for (size_t k = 0; k < it->tables.count; k++) {
        const puzzle_list *rows = it->tables.items[k]->rows;
        for (size_t i = 0; i < rows->count && gm_is_going(it); i++) {
            table_row row = gm_row_at(rows, ANY, i);
            gm_copy_row(it, &row);
        }
    }
}
