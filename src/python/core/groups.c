#include "python/core/groups.h"

#include "api/solve.h"
#include "grid/rules/breaches.h"

bool gm_make_records(job *it, size_t record_size) {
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

void gm_work_on_groups(job *it, group_fn *work) {
    for (size_t i = 0; i < it->input->group_count && gm_is_going(it); i++) {
        gm_puzzles puzzles = gm_puzzles_of(&it->input->groups[i]);
        gm_options options = gm_options_on(&it->options, puzzles.board);
        if (!gm_refusal_of(&it->input->groups[i], it->table->takes))
            gm_ok(it, work(it, &options, &puzzles, it->table->grids[i], it->records[i]));
    }
}

void gm_judge_groups(job *it, size_t record_size, group_fn *work) {
    gm_make_records(it, record_size);
    gm_work_on_groups(it, work);
}

void gm_set_breach(job *it, size_t index, const gm_puzzle *puzzle) {
    char words[GM_REASON_SIZE];
    gm_describe_first_breach(puzzle, words);
    SET(it, detail, index, gm_keep_text(it, words));
}

void gm_set_status(job *it, size_t index, const gm_puzzle *puzzle, int32_t status) {
    SET(it, status, index, gm_status_name((gm_status)status));
    if (status == GM_INVALID)
        gm_set_breach(it, index, puzzle);
}

gm_error gm_solve_group(__attribute__((unused)) job *it, const gm_options *options,
                        const gm_puzzles *puzzles, uint8_t *grids, void *records) {
    return gm_solve_puzzles(options, puzzles, grids, records);
}
