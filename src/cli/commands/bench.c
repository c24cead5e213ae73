#include "cli/command.h"
#include "cli/plugin.h"
#include "jobs/jobs.h"

enum { USUAL_BUDGET = 10000 };

static bool settle(gm_request *request, gm_failure *failure) {
    request->settings.uses_chance = true;
    if (!gm_given(request, "max-guesses"))
        request->settings.solver.max_guesses = USUAL_BUDGET;
    return gm_load_plugin(&request->settings, failure);
}

const gm_command gm_bench_command = {
    .name = "bench",
    .purpose = "compare solver strategies",
    .operands = "[FILE...]",
    .about =
        "Runs each strategy on the same shuffled forms of each puzzle, in turns. A run gives up\n"
        "after 10,000 guesses unless --max-guesses says otherwise. A strategy is a preset\n"
        "(naive, norvig, lanes, general), or any of these, which default to norvig's:\n"
        "  propagate=none|naked|hidden|locked|subsets\n"
        "  branch=first|random|mrv|mrv-degree|unit|wdeg|plugin\n"
        "  order=ascending|random|lcv\n",
    .examples = "gridmill bench corpus.txt.gz\n"
                "gridmill bench hard.txt --strategy propagate=locked,branch=mrv+wdeg \\\n"
                "    --shuffles 10 --seed 1 --report report.html\n",
    .options = GM_RUN_OPTIONS GM_READ_OPTIONS
    "puzzle columns seed limit max-guesses strategy shuffles runs report plugin",
    .recipe = &gm_bench_recipe,
    .settle = settle,
};
