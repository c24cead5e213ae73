#include "commands/options/engine.h"
#include "commands/options/interactive.h"
#include "commands/options/plugin.h"
#include "commands/rows/batch.h"
#include "commands/solve/trace.h"
#include "lab/strategy.h"

typedef struct settings {
    bool all;
    const char *engine;
    gm_strategy strategy;
} settings;

static const gm_option options[] = {
    {"all", NULL, "a row for each solution; no limit unless one is given", gm_parse_switch,
     offsetof(settings, all), .effect = GM_BY_VALUE},
    {"engine", "NAME", "lanes (default), general, or any strategy of `gridmill bench`",
     gm_parse_text, offsetof(settings, engine), .effect = GM_BY_VALUE},
    {"trace", "FILE", "each search's guesses, deductions and backtracks, as JSON Lines",
     gm_parse_text, offsetof(gm_run, pipeline.output[GM_EXTRA]), GM_BY_PRESENCE, .in_run = true},
    {0},
};

/* merge tells where a record's rows end by the id that each starts with. */
static bool rows_start_with_id(const gm_run *run) {
    return run->format != &gm_sinks[GM_LINE] &&
           (!run->columns || gm_starts_with(gm_span_of(run->columns), "id,"));
}

static bool prepare(gm_run *run, gm_failure *failure) {
    settings *own = run->own;
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_strategy strategy;
    if (!gm_prepare_interactive(run, failure))
        return false;
    if (own->all && run->shard && !rows_start_with_id(run))
        return gm_fail(failure, "with --shard, --all needs a table whose first column is id");
    if (own->all && !gm_is_given(run, "limit"))
        run->solver.limit = 0;
    if (run->plugins.count > 1)
        return gm_fail(failure, "solve takes one --plugin; `gridmill bench` compares several");
    if (run->plugins.count && !gm_load_plugin(run->plugins.text[0], &run->solver.branch, failure))
        return false;
    run->solver.engine = run->plugins.count && !own->engine ? "branch=plugin" : own->engine;
    bool traces = run->pipeline.output[GM_EXTRA];
    if (traces && !run->solver.engine)
        run->solver.engine = "norvig";
    if (!gm_parse_strategy(run->solver.engine, &strategy, fault))
        return gm_fail(failure, "--engine: %s", fault);
    if (traces && strategy.engine != GM_LAB)
        return gm_fail(failure,
                       "--trace needs a strategy that propagates and branches, such as norvig, "
                       "which is the default with it");
    gm_rule_store store;
    const gm_rules *rules = gm_common_rules(run, &store);
    if (rules && !gm_strategy_takes(&strategy, rules, fault))
        return gm_fail(failure, "--engine: %s", fault);
    own->strategy = strategy;
    if (own->all && run->format == &gm_sinks[GM_HTML])
        return gm_fail(failure, "--format html shows one solution a puzzle, so it takes no --all");

    run->uses_chance = gm_strategy_is_random(&strategy);
    return gm_strategy_needs_plugin(&strategy) == !!run->plugins.count ||
           gm_fail(failure, "--plugin and branch=plugin need each other");
}

/* The rows of --all. The latest solution is held back, since only the last row can say whether the
 * list is complete and what it cost. */
typedef struct listing {
    gm_worker *worker;
    gm_row row;
    gm_result so_far;
    uint8_t held[GM_MAX_CELLS];
} listing;

static int list_solution(void *context, const uint8_t *solution) {
    listing *list = context;
    if (list->so_far.solutions)
        gm_write_result(list->worker, &list->row);
    list->so_far.solutions++;
    memcpy(list->held, solution, gm_cells(list->row.puzzle.board->shape));
    return !gm_flush_if_large(list->worker);
}

static bool list_all(const gm_row_batch *batch, const gm_row *row) {
    listing list = {.worker = batch->worker, .row = *row};
    gm_options solver = batch->options;
    gm_result result;

    solver.limit = batch->worker->run->solver.limit;
    list.row.status = GM_SOLVED;
    list.row.solution = list.row.answer = list.held;
    list.row.result = &list.so_far;
    if (!gm_succeeded(batch->worker,
                      gm_enumerate_puzzle(&solver, &row->puzzle, list_solution, &list, &result)))
        return false;
    result.time_ns += row->result->time_ns;
    list.row.result = &result;
    gm_emit(batch->worker, &list.row);
    return !gm_has_failed(&batch->worker->chunk->failure);
}

static void work(gm_worker *worker) {
    const settings *own = worker->run->own;
    bool all = own->all;
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        if (!gm_check_strategy(&batch, &own->strategy))
            return;
        /* Most puzzles have one solution, and need no search of their own to list it. */
        if (all && batch.options.limit != 1)
            batch.options.limit = 2;
        if (!gm_solve_rows(&batch))
            return;
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            row.answer = row.solution;
            row.result = row.status == GM_INVALID ? NULL : &batch.results[batch.index];
            if (worker->run->pipeline.output[GM_EXTRA] && row.status != GM_INVALID &&
                gm_would_keep(worker, &row) && !gm_write_trace(&batch, &row))
                return;
            if (all && row.status == GM_UNIQUE)
                row.status = GM_SOLVED;
            if (!all || row.status != GM_MULTIPLE)
                gm_emit(worker, &row);
            else if (!list_all(&batch, &row))
                return;
        }
    }
}

GM_ROW_COLUMN(solutions, COUNT, row->result, gm_count_in(row->result));
GM_ROW_COLUMN(complete, COUNT, row->result, gm_is_counted(row->result));
GM_ROW_COLUMN(guesses, COUNT, row->result, row->result->guesses);

static const gm_column *const columns[] = {
    GM_PUZZLE_COLUMNS,
    &gm_solution_column,
    &solutions_column,
    &complete_column,
    &guesses_column,
    &gm_time_ns_column,
    NULL,
};

const gm_command gm_solve_command = {
    .name = "solve",
    .purpose = "solve puzzles and prove them unique",
    .about = "Writes a row for each record, in input order. Its status is unique, multiple,\n"
             "solved, unsolvable, gave_up, invalid or malformed.\n",
    .examples = "gridmill solve corpus.txt.gz -o results.csv --invalid invalid.csv\n"
                "gridmill solve quizzes.csv --columns id,in.rating,solution\n"
                "gridmill solve --format grid -p 53..7.... 6..195... .98....6. 8...6...3 \\\n"
                "    4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79\n"
                "gridmill solve --limit 0 --columns id,solutions sparse.txt\n"
                "gridmill solve x-puzzles.txt --rules diagonal\n",
    .options = options,
    .shared_options = (GM_ROW_FOR_EACH_GRID & ~GM_TAKES_FORMAT) | GM_TAKES_PAGE_FORMAT |
                      GM_TAKES_RULES | GM_TAKES_SEARCH | GM_TAKES_SEED | GM_TAKES_INTERACTIVE,
    .own_size = sizeof(settings),
    .columns = columns,
    .has_puzzle_rows = true,
    .may_skip_records = true,
    .default_columns = "id,puzzle,status,solution,solutions,complete,guesses,time_ns,detail",
    .main_column = &gm_solution_column,
    .takes_marks = true,
    .prepare = prepare,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
};
