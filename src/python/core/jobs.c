/* The jobs that judge puzzles. Most call the library once for each group, and then set the columns
 * of each row. */
#include "python/core/job.h"

#include "analysis/words.h"
#include "api/puzzles.h"
#include "api/solve.h"
#include "api/spelling.h"
#include "base/wide.h"
#include "grid/rules/breaches.h"
#include "grid/rules/writing.h"
#include "rating/explain.h"
#include "rating/names.h"
#include "rating/rate.h"

/* Writes a grid and a record for each puzzle. The options are for their board. */
typedef gm_error group_fn(job *it, const gm_options *options, const gm_puzzles *puzzles,
                          uint8_t *grids, void *records);

static bool make_room(job *it, size_t record_size) {
    const puzzle_list *input = it->input;
    it->record_size = record_size;
    gm_buffer *home = it->table->derive ? &it->table->blocks : &it->scratch;
    it->records = gm_block(it, home, input->group_count, sizeof(char *));
    it->table->grids = gm_block(it, &it->table->blocks, input->group_count, sizeof(uint8_t *));
    for (size_t i = 0; i < input->group_count && gm_is_going(it); i++) {
        const puzzle_group *group = &input->groups[i];
        it->records[i] = gm_block(it, home, group->count, record_size);
        it->table->grids[i] =
            gm_block(it, &it->table->blocks, group->count, gm_cells(group->board.shape));
    }
    return gm_is_going(it);
}

static void work_on_groups(job *it, group_fn *work) {
    for (size_t i = 0; i < it->input->group_count && gm_is_going(it); i++) {
        gm_puzzles puzzles = gm_puzzles_of(&it->input->groups[i]);
        gm_options options = gm_options_on(&it->options, puzzles.board);
        if (!gm_refusal_of(&it->input->groups[i], it->table->takes))
            gm_ok(it, work(it, &options, &puzzles, it->table->grids[i], it->records[i]));
    }
}

static void judge(job *it, size_t record_size, group_fn *work) {
    make_room(it, record_size);
    work_on_groups(it, work);
}

static void *record_of(const job *it, const table_row *row) {
    return it->records[row->place.group] + row->place.index * it->record_size;
}

static uint8_t *grid_of(const job *it, const table_row *row) {
    return it->table->grids[row->place.group] +
           (size_t)row->place.index * gm_cells(row->puzzle.board->shape);
}

static void set_breach(job *it, size_t index, const gm_puzzle *puzzle) {
    char words[GM_REASON_SIZE];
    gm_describe_first_breach(puzzle, words);
    SET(it, detail, index, gm_keep_text(it, words));
}

static void set_status(job *it, size_t index, const gm_puzzle *puzzle, int32_t status) {
    SET(it, status, index, gm_status_name((gm_status)status));
    if (status == GM_INVALID)
        set_breach(it, index, puzzle);
}

static void set_real(job *it, column_index column, size_t row, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    gm_set(it->table, column, row, (column_value){bits + 1});
}

static const char *move_text(job *it, gm_buffer *text) {
    return gm_move_text(&it->table->own.arena, text, &it->table->own.failure);
}

static void put_cell(gm_buffer *to, size_t cell, size_t width) {
    gm_put_format(to, "%sr%zuc%zu", to->length ? " " : "", cell / width + 1, cell % width + 1);
}

/* Not every group_fn needs all its parameters. */
#define GROUP_FN(name)                                                                             \
    static gm_error name(__attribute__((unused)) job *it, const gm_options *options,               \
                         const gm_puzzles *puzzles, __attribute__((unused)) uint8_t *grids,        \
                         void *records)

GROUP_FN(solve) {
    return gm_solve_puzzles(options, puzzles, grids, records);
}

static const gm_result *result_at(const result_table *table, row_place place) {
    return (const gm_result *)table->records[place.group] + place.index;
}

static column_value derive_solved(const result_table *table, column_index column, row_place place) {
    const gm_result *result = result_at(table, place);
    size_t cells = gm_cells(table->rows->groups[place.group].board.shape);
    if (column == COLUMN_status)
        return (column_value){.pointer = gm_status_name((gm_status)result->status)};
    if (result->status == GM_INVALID)
        return (column_value){0};
    switch (column) {
    case COLUMN_solution:
        return (column_value){
            .pointer = result->solutions ? table->grids[place.group] + place.index * cells : NULL};
    case COLUMN_solutions:
        return (column_value){(uint64_t)(gm_count_in(result) & INT64_MAX) + 1};
    case COLUMN_complete:
        return (column_value){(uint64_t)gm_is_counted(result) + 1};
    case COLUMN_guesses:
        return (column_value){result->guesses + 1};
    case COLUMN_time_ns:
        return (column_value){result->time_ns + 1};
    default:
        return (column_value){0};
    }
}

/* Setting every column would take a tenth as long as solving, so it sets only what few rows have.
 */
void gm_solve_job(job *it) {
    result_table *table = it->table;
    gm_check_engine(&it->call, &(gm_strategy){0});
    table->derive = derive_solved;
    judge(it, sizeof(gm_result), solve);
    table->records = it->records;
    for (size_t i = 0, count = gm_is_going(it) ? it->input->count : 0; i < count; i++) {
        row_place place = gm_place_of(it->input, i);
        const gm_result *result = place.group == NO_GROUP ? NULL : result_at(table, place);
        if (result && result->status == GM_INVALID && gm_is_going(it)) {
            table_row row = gm_row_at(it->input, table->takes, i);
            set_breach(it, i, &row.puzzle);
        } else if (result && result->solutions >> 63) {
            SET_COUNT(it, solutions_high, i, gm_count_in(result) >> 63);
        }
    }
}

GROUP_FN(validate) {
    return gm_validate_puzzles(options, puzzles, records);
}

void gm_validate_job(job *it) {
    judge(it, sizeof(int32_t), validate);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);)
        set_status(it, row.index, &row.puzzle, *(int32_t *)record_of(it, &row));
}

/* The unique ones are moved to the front for the library, and back again. */
GROUP_FN(minimize) {
    gm_result *results = records;
    size_t cells = gm_cells(puzzles->board->shape);
    gm_puzzles unique = {puzzles->board, .cells = grids};
    if (puzzles->rules)
        unique.rules = gm_block(it, &it->scratch, puzzles->count, sizeof(gm_rules *));
    bool *gave_up = gm_block(it, &it->scratch, puzzles->count, sizeof *gave_up);
    if (!gm_ok(it, gm_solve_puzzles(options, puzzles, grids, records)))
        return it->call.error;
    for (size_t i = 0; i < puzzles->count; i++) {
        if (results[i].status != GM_UNIQUE)
            continue;
        if (unique.rules)
            unique.rules[unique.count] = puzzles->rules[i];
        memcpy(grids + unique.count++ * cells, puzzles->cells + i * cells, cells);
    }
    gm_error error =
        gm_minimize_puzzles(options, (gm_symmetry)it->order.symmetry, &unique, gave_up);
    for (size_t i = puzzles->count; !error && i--;) {
        if (results[i].status != GM_UNIQUE)
            continue;
        memmove(grids + i * cells, grids + --unique.count * cells, cells);
        results[i].status = gave_up[unique.count] ? GM_GAVE_UP : GM_UNIQUE;
    }
    return error;
}

void gm_minimize_job(job *it) {
    judge(it, sizeof(gm_result), minimize);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        const gm_result *result = record_of(it, &row);
        set_status(it, row.index, &row.puzzle, result->status);
        if (result->status != GM_UNIQUE)
            continue;
        SET(it, minimal, row.index, grid_of(it, &row));
        SET_COUNT(it, clues, row.index, gm_count_clues(row.puzzle.board->shape, grid_of(it, &row)));
    }
}

GROUP_FN(canon) {
    return gm_canonical_batch(options, puzzles->count, puzzles->cells, grids, records);
}

void gm_canon_job(job *it) {
    judge(it, sizeof(int32_t), canon);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);)
        if (*(int32_t *)record_of(it, &row) == GM_VALID)
            SET(it, canonical, row.index, grid_of(it, &row));
}

/* The input's row has a solution, and so has forms. */
static bool has_forms(const job *it, size_t index) {
    table_row row = {.place = gm_place_of(it->input, index)};
    return row.place.group != NO_GROUP && ((const gm_result *)record_of(it, &row))->solutions;
}

/* Adds the forms of the rows from `first` on that are of its group, and have some. They lie back to
 * back, so the library makes them all at once. Returns how many rows those are. */
static size_t add_forms(job *it, const table_row *first, const uint64_t *ids, uint8_t *solutions) {
    const gm_board *board = first->puzzle.board;
    gm_options options = gm_options_on(&it->options, board);
    puzzle_list *rows = &it->table->own;
    size_t count = 1, start = rows->count;
    while (first->index + count < it->input->count && has_forms(it, first->index + count) &&
           gm_place_of(it->input, first->index + count).group == first->place.group)
        count++;
    uint8_t *forms = gm_room_for_rows(rows, board, count * it->copies);
    if (!forms ||
        !gm_ok(it, gm_augment(&options, ids, count, first->puzzle.cells, it->copies, forms)) ||
        !gm_ok(it, gm_augment(&options, ids, count, grid_of(it, first), it->copies, solutions)))
        return count;
    gm_add_written_rows(rows, board, count * it->copies);
    for (size_t i = start; i < rows->count && gm_is_going(it); i++)
        SET(it, solution, i, solutions + (i - start) * gm_cells(board->shape));
    return count;
}

void gm_augment_job(job *it) {
    const puzzle_list *input = it->input;
    judge(it, sizeof(gm_result), solve);
    uint64_t *ids = gm_block(it, &it->scratch, input->count, sizeof *ids);
    size_t total = 0, source_cells = 0;
    for (size_t i = 0; i < input->count && gm_is_going(it); i++) {
        ids[i] = i + 1;
        total += has_forms(it, i) ? it->copies : 1;
        if (has_forms(it, i))
            source_cells += gm_cells(input->groups[gm_place_of(input, i).group].board.shape);
    }
    gm_own_rows(it, total);
    uint8_t *solutions = gm_block(it, &it->table->blocks, it->copies, source_cells);
    for (size_t i = 0, added = 0, index = 0; i < input->count && gm_is_going(it); i++) {
        table_row row = gm_row_at(input, it->table->takes, i);
        const gm_result *result = row.puzzle.cells ? record_of(it, &row) : NULL;
        if (!has_forms(it, i)) {
            gm_copy_row(it, &row);
        } else if (i >= added) {
            added = i + add_forms(it, &row, ids + i, solutions);
            solutions += (added - i) * it->copies * gm_cells(row.puzzle.board->shape);
        }
        for (size_t end = index + (has_forms(it, i) ? it->copies : 1);
             index < end && gm_is_going(it); index++) {
            SET_COUNT(it, source, index, i + 1);
            set_status(it, index, &row.puzzle, result ? result->status : GM_MALFORMED);
        }
    }
}

static gm_rating_task rating_task(const job *it, const uint8_t *cells, const uint16_t *marks) {
    return (gm_rating_task){sizeof(gm_rating_task), marks ? NULL : cells, marks,
                            .goal =
                                it->nested && !it->techniques ? (uint32_t)it->until : GM_TO_RATING,
                            .is_nested = it->nested};
}

/* A puzzle's set of techniques takes the place of its grid. */
GROUP_FN(rate) {
    gm_rating_task task = rating_task(it, puzzles->cells, puzzles->marks);
    if (it->techniques)
        task.techniques = gm_block(it, &it->scratch, puzzles->count, sizeof(uint64_t));
    gm_error error = gm_rate_task(options, &task, puzzles->count, records);
    for (size_t i = 0; task.techniques && !error && i < puzzles->count; i++)
        memcpy(grids + 81 * i, &task.techniques[i], sizeof(uint64_t));
    return error;
}

static const char *techniques_of(job *it, const table_row *row) {
    gm_buffer words = {0};
    uint64_t used;
    memcpy(&used, grid_of(it, row), sizeof used);
    gm_put_techniques(&words, used);
    return move_text(it, &words);
}

static void put_step(void *context, const gm_step *step) {
    gm_buffer *to = context;
    gm_put_string(to, to->length > 1 ? ",{" : "{");
    gm_put_step_members(to, step);
    gm_put_char(to, '}');
}

static const char *steps_of(job *it, const gm_puzzle *puzzle) {
    gm_buffer json = {0};
    gm_rating_task task = rating_task(it, puzzle->cells, puzzle->marks);
    task.goal = GM_TO_RATING;
    task.receive = put_step;
    task.context = &json;
    gm_put_char(&json, '[');
    gm_ok(it, gm_rate_task(&it->options, &task, 1, &(gm_rating){0}));
    gm_put_char(&json, ']');
    return move_text(it, &json);
}

void gm_rate_job(job *it) {
    judge(it, sizeof(gm_rating), rate);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        const gm_rating *rating = record_of(it, &row);
        double effort;
        set_status(it, row.index, &row.puzzle, rating->status);
        if (rating->status != GM_UNIQUE)
            continue;
        set_real(it, COLUMN_rating, row.index, rating->tenths / 10.0);
        set_real(it, COLUMN_pearl, row.index, rating->pearl / 10.0);
        set_real(it, COLUMN_diamond, row.index, rating->diamond / 10.0);
        SET(it, bound, row.index, rating->is_exact ? "exact" : "lower");
        SET(it, technique, row.index, rating->technique ? rating->technique : "");
        SET(it, grade, row.index, gm_grade_name(rating->tenths));
        if (it->techniques)
            SET(it, techniques, row.index, techniques_of(it, &row));
        if (it->effort && row.puzzle.marks)
            SET(it, detail, row.index, GM_NO_EFFORT_OF_MARKS);
        else if (it->effort && gm_ok(it, gm_effort(&it->options, row.puzzle.cells, &effort)))
            set_real(it, COLUMN_effort, row.index, effort);
        if (it->steps)
            SET(it, steps, row.index, steps_of(it, &row.puzzle));
    }
}

static uint32_t topics_of(const job *it) {
    return (it->redundant ? GM_REDUNDANT : 0) | (it->automorphisms ? GM_AUTOMORPHISMS : 0) |
           (it->trial_depth ? GM_TRIAL_DEPTH : 0) | (it->backdoors ? GM_BACKDOORS : 0) |
           (it->conflict ? GM_CONFLICT : 0) | (it->suspects ? GM_SUSPECTS : 0) |
           (it->candidates ? GM_TRUE_CANDIDATES : 0) | (it->expanded ? GM_EXPANDED : 0) |
           (it->minimal ? GM_MINIMAL : 0);
}

/* The expanded puzzles are a column as they stand, so they go to the table's own grids. */
static gm_analysis_grids room_for_analyses(job *it, size_t group) {
    const puzzle_group *of = &it->input->groups[group];
    size_t cells = of->count * gm_cells(of->board.shape);
    return (gm_analysis_grids){
        .redundant = it->redundant ? gm_block(it, &it->scratch, cells, 1) : NULL,
        .conflict = it->conflict ? gm_block(it, &it->scratch, cells, 1) : NULL,
        .suspects = it->suspects ? gm_block(it, &it->scratch, cells, 1) : NULL,
        .expanded = it->table->grids[group],
        .candidates = it->candidates ? gm_block(it, &it->scratch, cells, sizeof(uint32_t)) : NULL};
}

static void set_givens(job *it, column_index column, const table_row *row, const uint8_t *givens) {
    gm_buffer text = {0};
    gm_put_givens(&text, row->puzzle.board->shape, givens);
    gm_set(it->table, column, row->index, (column_value){.pointer = move_text(it, &text)});
}

static void set_analyses(job *it, const table_row *row, gm_analysis_grids grids) {
    const gm_analysis *found = record_of(it, row);
    const char *detail = gm_analysis_detail(&row->puzzle, topics_of(it), &grids, found);
    gm_buffer text = {0};
    set_status(it, row->index, &row->puzzle, found->status);
    if (detail)
        SET(it, detail, row->index, detail);
    SET_COUNT(it, clues, row->index, gm_count_clues(row->puzzle.board->shape, row->puzzle.cells));
    if (found->known & GM_AUTOMORPHISMS)
        SET_COUNT(it, automorphisms, row->index, found->automorphisms);
    if (found->known & GM_TRIAL_DEPTH)
        SET_COUNT(it, trial_depth, row->index, found->trial_depth);
    if (found->known & GM_MINIMAL)
        SET_COUNT(it, is_minimal, row->index, found->is_minimal);
    if (found->known & GM_REDUNDANT)
        set_givens(it, COLUMN_redundant, row, grids.redundant);
    if (found->known & GM_CONFLICT)
        set_givens(it, COLUMN_conflict, row, grids.conflict);
    if (found->known & GM_SUSPECTS)
        set_givens(it, COLUMN_suspects, row, grids.suspects);
    if (found->known & GM_EXPANDED)
        SET(it, expanded, row->index, grids.expanded);
    if (found->known & GM_TRUE_CANDIDATES) {
        gm_put_candidates(&text, &row->puzzle, grids.candidates);
        SET(it, candidates, row->index, move_text(it, &text));
    }
    if (found->known & GM_BACKDOORS) {
        gm_put_backdoor(&text, found);
        SET(it, backdoor, row->index, move_text(it, &text));
        SET_COUNT(it, backdoor_size, row->index, found->backdoor_size);
        SET_COUNT(it, backdoors, row->index, found->backdoors);
    }
}

void gm_analyze_job(job *it) {
    make_room(it, sizeof(gm_analysis));
    gm_analysis_grids *grids = gm_block(it, &it->scratch, it->input->group_count, sizeof *grids);
    for (size_t i = 0; i < it->input->group_count && gm_is_going(it); i++) {
        gm_puzzles puzzles = gm_puzzles_of(&it->input->groups[i]);
        grids[i] = room_for_analyses(it, i);
        if (gm_is_going(it))
            gm_ok(it, gm_analyze_puzzles(&it->options, topics_of(it), &puzzles, &grids[i],
                                         (void *)it->records[i]));
    }
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);)
        set_analyses(it, &row,
                     gm_grids_from(grids[row.place.group],
                                   (size_t)row.place.index * gm_cells(row.puzzle.board->shape)));
}

/* Returns why the answer is no grid, in which case it is left blank; or NULL. */
static const char *read_answer(job *it, const table_row *row, char reason[GM_REASON_SIZE]) {
    const gm_board *board = row->puzzle.board;
    uint8_t *cells = grid_of(it, row);
    if (row->index < it->reasons.count && it->reasons.items[row->index].bytes)
        return GM_NO_VALUE;
    if (it->kind) {
        if (!gm_require(&it->call, it->found.side == gm_side(board->shape),
                        "the answers and the puzzles differ in size") ||
            !gm_convert_grids(&it->found, row->index, 1, cells))
            return NULL;
        memset(cells, 0, gm_cells(board->shape));
        gm_find_grid_fault(&it->found, row->index, reason);
        return reason;
    }
    gm_string text = it->texts.items[row->index];
    gm_spelling spelling = gm_spelling_of(board);
    if (gm_lack_of_text(text))
        return gm_lack_of_text(text);
    gm_ok(it, gm_read_answer(&spelling, row->puzzle.cells, text, false, cells, reason));
    if (*reason && it->extract)
        gm_ok(it, gm_read_answer(&spelling, row->puzzle.cells, text, true, cells, reason));
    return *reason ? reason : NULL;
}

/* A wrong answer may look like HRM's tokens, so it is the puzzles that say whether it has them. */
static size_t count_answers(job *it) {
    if (!it->kind)
        return it->texts.count;
    gm_interpret_job_array(it, it->input->group_count ? it->input->groups[0].board.shape
                                                      : (gm_shape){0});
    if (it->found.coding == GM_CELLS_DIGITS || it->found.coding == GM_CELLS_TOKENS)
        it->found.coding = it->has_tokens ? GM_CELLS_TOKENS : GM_CELLS_DIGITS;
    return it->found.count;
}

/* Reads an answer to each puzzle, or many to one, into the table's grids. */
void gm_answers_job(job *it) {
    size_t count = count_answers(it);
    if (it->is_one) {
        table_row only = gm_row_at(it->input, ANY, 0);
        it->input = gm_own_rows(it, count);
        while (it->input->count < count && gm_is_going(it))
            gm_copy_row(it, &only);
    }
    if (gm_is_going(it) && count != it->input->count)
        gm_reject(&it->call, GM_ERROR_ARGUMENT, "there are %zu answers to %zu puzzles", count,
                  it->input->count);
    make_room(it, sizeof(gm_score));
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        char words[GM_REASON_SIZE] = "";
        const char *reason = read_answer(it, &row, words);
        SET(it, status, row.index, gm_status_name(reason ? GM_MALFORMED : GM_OK));
        SET(it, prediction, row.index, reason ? NULL : grid_of(it, &row));
        SET(it, detail, row.index, reason == words ? gm_keep_text(it, words) : reason);
    }
}

GROUP_FN(score) {
    return gm_score_puzzles(options, puzzles, grids, records);
}

void gm_score_job(job *it) {
    gm_answers_job(it);
    work_on_groups(it, score);
    for (size_t i = 0; i < it->input->count && gm_is_going(it); i++) {
        table_row row = gm_row_at(it->input, it->table->takes, i);
        gm_score marks = row.reason ? (gm_score){0} : *(gm_score *)record_of(it, &row);
        if (row.reason)
            SET(it, detail, i, "the puzzle itself is malformed");
        SET_COUNT(it, correct, i, marks.is_correct);
        if (marks.gave_up && gm_get(it->table, COLUMN_prediction, i).pointer) {
            SET(it, status, i, gm_status_name(GM_GAVE_UP));
            continue;
        }
        SET_COUNT(it, cells_right, i, marks.cells_right);
        SET_COUNT(it, blanks_right, i, marks.blanks_right);
    }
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
    SET(it, positions, index, count ? move_text(it, &names) : NULL);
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
