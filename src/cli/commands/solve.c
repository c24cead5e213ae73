#include "cli/command.h"
#include "cli/plugin.h"
#include "jobs/jobs.h"
#include "lab/strategy.h"

static bool settle(gm_request *request, gm_failure *failure) {
    gm_settings *settings = &request->settings;
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_strategy strategy;
    if (settings->all && !gm_given(request, "limit"))
        settings->solver.limit = 0;
    if (settings->plugin && !settings->solver.engine)
        settings->solver.engine = "branch=plugin";
    if (!gm_parse_strategy(settings->solver.engine, &strategy, fault))
        return gm_fail(failure, "--engine: %s", fault);
    if (gm_strategy_needs_plugin(&strategy) != !!settings->plugin)
        return gm_fail(failure, "--plugin and branch=plugin need each other");
    settings->uses_chance = gm_strategy_is_random(&strategy);
    return gm_load_plugin(settings, failure);
}

const gm_command gm_solve_command = {
    .name = "solve",
    .purpose = "solve puzzles and prove them unique",
    .operands = "[FILE...]",
    .about = "Writes a row for each record, in input order. Its status is unique, multiple,\n"
             "solved, unsolvable, gave_up, invalid or malformed.\n",
    .examples = "gridmill solve corpus.txt.gz -o results.csv --invalid invalid.csv\n"
                "gridmill solve quizzes.csv --columns id,in.rating,solution\n"
                "gridmill solve --format grid -p 53..7.... 6..195... .98....6. 8...6...3 \\\n"
                "    4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79\n"
                "gridmill solve --limit 0 --columns id,solutions sparse.txt\n",
    .options = GM_PUZZLE_OPTIONS "limit all max-guesses engine plugin seed shard",
    .recipe = &gm_solve_recipe,
    .settle = settle,
};
