/* The job that analyzes. */
#include "python/core/groups.h"

#include "analysis/words.h"
#include "grid/rules/writing.h"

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
    gm_set(it->table, column, row->index, (column_value){.pointer = gm_keep_buffer(it, &text)});
}

static void set_analyses(job *it, const table_row *row, gm_analysis_grids grids) {
    const gm_analysis *found = gm_row_record(it, row);
    const char *detail = gm_analysis_detail(&row->puzzle, topics_of(it), &grids, found);
    gm_buffer text = {0};
    gm_set_status(it, row->index, &row->puzzle, found->status);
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
        SET(it, candidates, row->index, gm_keep_buffer(it, &text));
    }
    if (found->known & GM_BACKDOORS) {
        gm_put_backdoor(&text, found);
        SET(it, backdoor, row->index, gm_keep_buffer(it, &text));
        SET_COUNT(it, backdoor_size, row->index, found->backdoor_size);
        SET_COUNT(it, backdoors, row->index, found->backdoors);
    }
}

void gm_analyze_job(job *it) {
    gm_make_records(it, sizeof(gm_analysis));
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
