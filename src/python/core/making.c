/* The jobs that make puzzles. */
#include "python/core/job.h"

#include "api/generate.h"
#include "api/mine.h"
#include "api/puzzles.h"
#include "canon/minlex.h"
#include "grid/validate.h"
#include "rating/grade.h"

static size_t add_made(job *it, gm_puzzle puzzle, uint64_t id, const uint8_t *solution) {
    size_t index = gm_copy_row(it, &(table_row){.puzzle = puzzle});
    SET_COUNT(it, id, index, id);
    SET_COUNT(it, clues, index, gm_count_clues(puzzle.board->shape, puzzle.cells));
    SET(it, solution, index, solution);
    SET(it, status, index, gm_status_name(GM_UNIQUE));
    return index;
}

/* A row without a puzzle stands for what the guesses did not suffice to make. */
static size_t add_gave_up(job *it) {
    size_t index = gm_copy_row(it, &(table_row){0});
    SET(it, status, index, gm_status_name(GM_GAVE_UP));
    return index;
}

static bool make_plan(job *it, const gm_board *board, gm_plan *plan) {
    gm_request request = {it->order, &it->pattern, it->count, .has_seed = it->has_seed};
    request.order.is_uniform = it->uniform;
    request.order.grade = it->grade == NO_GRADE ? NULL : gm_grades[it->grade].name;
    it->call.options = gm_options_on(&it->call.options, board);
    it->call.options.rules = it->hints.rules;
    return gm_check_hints(&it->call, &it->hints) && gm_plan_request(&it->call, &request, plan) &&
           gm_require(
               &it->call, !plan->recipe.random_kinds || !it->as_arrays,
               "a puzzle with rules of its own is a constraint string, so it takes no dtype");
}

/* The job's puzzles are those whose solutions are left out. */
static void exclude_input(job *it, gm_plan *plan) {
    const puzzle_list *list = it->input;
    for (size_t i = 0; i < list->count; i++) {
        const char *reason = gm_row_at(list, ANY, i).reason;
        if (reason) {
            gm_reject(&it->call, GM_ERROR_ARGUMENT, "against[%zu]: %s", i, reason);
            return;
        }
    }
    for (uint32_t group = 0; group < list->group_count && gm_is_going(it); group++) {
        gm_puzzles puzzles = gm_puzzles_of(&list->groups[group]);
        const char *why = NULL;
        size_t excluded = gm_exclude_solutions(&it->call, plan, &puzzles, &why);
        for (size_t i = 0; why && i < list->count; i++)
            if (gm_place_of(list, i).group == group && gm_place_of(list, i).index == excluded)
                gm_reject(&it->call, GM_ERROR_ARGUMENT, "against[%zu]: %s", i, why);
    }
}

void gm_generate_job(job *it) {
    gm_board board = gm_choose_board(&it->hints, &it->pattern);
    size_t count = it->count, cells = gm_cells(board.shape);
    gm_plan plan;
    if (!make_plan(it, &board, &plan))
        return;
    exclude_input(it, &plan);
    gm_arena arena = {0};
    uint64_t *ids = gm_block(it, &it->scratch, count, sizeof *ids);
    gm_generated made = {.puzzles = gm_block(it, &it->scratch, count, cells),
                         .solutions = gm_block(it, &it->table->blocks, count, cells),
                         .rules = gm_block(it, &it->scratch, count, sizeof(gm_rules *)),
                         .arena = &arena};
    for (size_t i = 0; i < count && gm_is_going(it); i++)
        ids[i] = it->first_id + i;
    if (gm_is_going(it))
        gm_generate_planned(&it->call, &plan, ids, count, &made);
    gm_own_rows(it, count);
    it->found.side = gm_side(board.shape);
    for (size_t i = 0; i < made.count && gm_is_going(it); i++) {
        gm_puzzle puzzle = {&board, made.puzzles + i * cells, NULL, made.rules[i],
                            plan.recipe.random_kinds};
        if (made.solutions[i * cells])
            add_made(it, puzzle, ids[i], made.solutions + i * cells);
        else
            SET_COUNT(it, id, add_gave_up(it), ids[i]);
    }
    gm_arena_free(&arena);
    gm_free_plan(&plan);
}

/* These results have no row for a bad puzzle, so that is an error. */
static bool check_list(job *it, const puzzle_list *list, const char *name, bool only_9x9) {
    for (size_t i = 0; i < list->count && gm_is_going(it); i++) {
        table_row row = gm_row_at(list, 0, i);
        gm_shape shape = row.puzzle.cells ? row.puzzle.board->shape : (gm_shape){0};
        const char *fault = row.reason                              ? row.reason
                            : only_9x9 && gm_side(shape) != 9       ? GM_SIZES_MINED
                            : !gm_has_minlex(shape)                 ? GM_SIZES_WITH_NEIGHBOURS
                            : gm_has_clash(shape, row.puzzle.cells) ? gm_status_name(GM_INVALID)
                                                                    : NULL;
        if (fault)
            gm_reject(&it->call, GM_ERROR_ARGUMENT, "%s[%zu]: %s", name, i, fault);
    }
    return gm_is_going(it);
}

typedef struct neighbour_list {
    job *job;
    gm_key_set seen;
    table_row source;
    gm_buffer found; /* the source's neighbours, which count only if its search ends */
} neighbour_list;

typedef struct neighbour {
    gm_key key;
    uint8_t cells[81];
} neighbour;

static bool is_new(neighbour_list *list, gm_key key) {
    gm_addition addition = gm_key_set_add(&list->seen, key, NULL);
    return gm_ok(list->job, addition == GM_NO_ROOM ? GM_ERROR_MEMORY : GM_SUCCESS) &&
           addition == GM_ADDED;
}

static int collect(void *context, const uint8_t *cells, gm_key key) {
    neighbour_list *list = context;
    neighbour one = {.key = key};
    memcpy(one.cells, cells, gm_cells(list->source.puzzle.board->shape));
    gm_put(&list->found, &one, sizeof one);
    return !gm_ok(list->job, list->found.failed ? GM_ERROR_MEMORY : GM_SUCCESS);
}

static void add_neighbours(neighbour_list *list) {
    job *it = list->job;
    const table_row *source = &list->source;
    gm_options options = gm_options_on(&it->options, source->puzzle.board);
    list->found.length = 0;
    gm_error error = gm_keyed_neighbours(&options, source->puzzle.cells, (unsigned)it->minus,
                                         (unsigned)it->plus, collect, list);
    if (error == GM_ERROR_GAVE_UP) {
        SET_COUNT(it, source, add_gave_up(it), source->index + 1);
        return;
    }
    const neighbour *found = (const neighbour *)list->found.data;
    for (size_t i = 0; gm_ok(it, error) && i < list->found.length / sizeof *found; i++) {
        gm_puzzle puzzle = gm_with_cells(source->puzzle, found[i].cells);
        if (is_new(list, found[i].key))
            SET_COUNT(it, source, add_made(it, puzzle, 0, NULL), source->index + 1);
    }
}

/* The second table has the puzzles whose classes are left out. */
void gm_neighbours_job(job *it) {
    const puzzle_list *against = it->tables.items[1]->rows;
    neighbour_list list = {it, .source = FIRST_ROW};
    gm_own_rows(it, 0);
    if (!check_list(it, it->input, "puzzles", false) || !check_list(it, against, "against", false))
        return;
    for (size_t i = 0; i < against->count && gm_is_going(it); i++) {
        gm_puzzle known = gm_row_at(against, 0, i).puzzle;
        is_new(&list, gm_class_key(known.board->shape, known.cells));
    }
    while (gm_next_puzzle(it, &list.source))
        add_neighbours(&list);
    gm_buffer_free(&list.found);
    gm_key_set_free(&list.seen);
}

static const uint8_t *in_row_order(job *it, const puzzle_list *list, const char *name) {
    uint8_t *cells =
        check_list(it, list, name, true) ? gm_block(it, &it->scratch, list->count, 81) : NULL;
    for (size_t i = 0; cells && i < list->count; i++)
        memcpy(cells + 81 * i, gm_row_at(list, 0, i).puzzle.cells, 81);
    return cells;
}

/* The tables are as for neighbours. */
void gm_mine_job(job *it) {
    gm_board board = gm_choose_board(&it->hints, NULL);
    gm_mining *mining = &it->mining;
    const puzzle_list *against = it->tables.items[1]->rows;
    mining->pattern = it->pattern.side ? it->pattern.cells : NULL;
    mining->starts = in_row_order(it, it->input, "starts");
    mining->start_count = it->input->count;
    mining->known = in_row_order(it, against, "against");
    mining->known_count = against->count;
    gm_mined *finds =
        gm_block(it, &it->table->blocks, it->count < GM_MOST_MINED ? it->count : GM_MOST_MINED,
                 sizeof *finds);
    size_t count = 0;
    if (gm_is_going(it) && gm_check_pattern(&it->call, &it->pattern))
        gm_ok(it, gm_mine(&it->options, mining, it->count, finds, &count));
    gm_own_rows(it, count);
    it->found.side = gm_side(board.shape);
    for (size_t i = 0; i < count && gm_is_going(it); i++) {
        add_made(it, (gm_puzzle){&board, .cells = finds[i].puzzle}, i + 1, finds[i].solution);
        SET_COUNT(it, score, i, finds[i].score);
    }
}
