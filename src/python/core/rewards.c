/* The jobs that reward completions and check moves. */
#include "python/core/groups.h"

#include "api/rewards.h"

enum { LONGEST_MOVE = 40 }; /* of an unreadable word, only so much is kept */

/* `place` is the puzzle's in the caller's list. */
static bool solve_row(job *it, size_t index, size_t place, uint64_t limit,
                      gm_solved_puzzle *found) {
    table_row row = gm_row_at(it->input, it->table->takes, index);
    char name[32];
    snprintf(name, sizeof name, "puzzle[%zu]", place);
    if (row.reason)
        return gm_reject(&it->call, GM_ERROR_ARGUMENT, "%s: %s", name, row.reason);
    return gm_find_solution(&it->call, name, &row.puzzle, limit, found);
}

/* The texts answer one puzzle, whose place from 1 is `first_id`. */
void gm_reward_job(job *it) {
    gm_solved_puzzle solved;
    gm_own_rows(it, it->texts.count);
    if (!solve_row(it, 0, it->first_id - 1, 1, &solved))
        return;
    for (size_t i = 0; i < it->texts.count && gm_is_going(it); i++)
        gm_set_real(it, COLUMN_reward, gm_copy_row(it, &(table_row){0}),
                    gm_reward(&it->call, &solved, gm_span_of_string(it->texts.items[i])));
}

typedef struct move_list {
    job *job;
    size_t source;
} move_list;

static void add_move(void *context, gm_span move, gm_verdict verdict, const char *detail) {
    const move_list *list = context;
    job *it = list->job;
    size_t index = gm_copy_row(it, &(table_row){0});
    size_t length = gm_length(move) < LONGEST_MOVE ? gm_length(move) : LONGEST_MOVE;
    SET_COUNT(it, source, index, list->source + 1);
    SET(it, move, index, gm_copy(&it->table->own.arena, move.at, length, &it->table->own.failure));
    SET(it, status, index, gm_verdict_names[verdict]);
    SET(it, detail, index, *detail ? gm_keep_text(it, detail) : NULL);
}

/* Takes a text for each puzzle, or many for one. */
void gm_moves_job(job *it) {
    gm_solved_puzzle solved;
    gm_own_rows(it, 0);
    if (!it->is_one && it->texts.count != it->input->count)
        gm_reject(&it->call, GM_ERROR_ARGUMENT, "there are %zu texts of moves for %zu puzzles",
                  it->texts.count, it->input->count);
    for (size_t i = 0; i < it->texts.count && gm_is_going(it); i++)
        if ((i && it->is_one) || solve_row(it, i, i, 2, &solved))
            gm_check_moves(&it->call, &solved, gm_span_of_string(it->texts.items[i]), add_move,
                           &(move_list){it, i});
}
