/* The jobs that make other forms of a puzzle: canon and augment. */
#include "python/core/groups.h"

#include "canon/copies.h"

GROUP_FN(canon) {
    return gm_canonical_batch(options, puzzles->count, puzzles->cells, grids, records);
}

void gm_canon_job(job *it) {
    gm_judge_groups(it, sizeof(int32_t), canon);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);)
        if (*(int32_t *)gm_row_record(it, &row) == GM_VALID)
            SET(it, canonical, row.index, gm_row_grid(it, &row));
}

/* The input's row has a solution, and so has forms. */
static bool has_forms(const job *it, size_t index) {
    table_row row = {.place = gm_place_of(it->input, index)};
    return row.place.group != NO_GROUP && ((const gm_result *)gm_row_record(it, &row))->solutions;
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
        !gm_ok(it, gm_augment(&options, ids, count, gm_row_grid(it, first), it->copies, solutions)))
        return count;
    gm_add_written_rows(rows, board, count * it->copies);
    for (size_t i = start; i < rows->count && gm_is_going(it); i++)
        SET(it, solution, i, solutions + (i - start) * gm_cells(board->shape));
    return count;
}

/* The same for one row with rules, which change from form to form. */
static size_t add_forms_of_variant(job *it, const table_row *row, uint8_t *solutions) {
    puzzle_list *rows = &it->table->own;
    gm_arena arena = {0};
    gm_copier copier;
    bool is_ready = gm_begin_copies(&copier, &row->puzzle, it->options.seed, row->index + 1,
                                    it->copies, &arena, &rows->failure);
    for (size_t i = 0; is_ready && i < it->copies && gm_is_going(it); i++) {
        uint8_t cells[GM_MAX_CELLS], *solution = solutions + i * gm_cells(row->puzzle.board->shape);
        gm_puzzle form = gm_make_copy(&copier, i, gm_row_grid(it, row), cells, solution);
        gm_require(&it->call, !it->as_arrays || !form.has_own_rules,
                   "these rules change with each form, which an array cannot hold; pass strings");
        size_t index = gm_copy_row(it, &(table_row){.puzzle = form});
        SET(it, solution, index, solution);
    }
    gm_arena_free(&arena);
    return 1;
}

void gm_augment_job(job *it) {
    const puzzle_list *input = it->input;
    gm_judge_groups(it, sizeof(gm_result), gm_solve_group);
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
        const gm_result *result = row.puzzle.cells ? gm_row_record(it, &row) : NULL;
        if (!has_forms(it, i)) {
            gm_copy_row(it, &row);
        } else if (i >= added) {
            added = i + (row.puzzle.rules ? add_forms_of_variant(it, &row, solutions)
                                          : add_forms(it, &row, ids + i, solutions));
            solutions += (added - i) * it->copies * gm_cells(row.puzzle.board->shape);
        }
        for (size_t end = index + (has_forms(it, i) ? it->copies : 1);
             index < end && gm_is_going(it); index++) {
            SET_COUNT(it, source, index, i + 1);
            gm_set_status(it, index, &row.puzzle, result ? result->status : GM_MALFORMED);
        }
    }
}
