#include "cli/command.h"
#include "jobs/jobs.h"

static bool settle(gm_request *request, gm_failure *failure) {
    (void)failure;
    request->settings.hints.content = GM_MATRICES;
    return true;
}

const gm_command gm_magic_command = {
    .name = "magic",
    .purpose = "find the magic squares in grids of integers",
    .operands = "[FILE...]",
    .about =
        "Counts the KxK windows that hold 1 to K*K once each, with equal sums along rows,\n"
        "columns and both diagonals. A grid is nested lists, rows on lines with an empty line\n"
        "after them, or a solved Sudoku on one line.\n",
    .examples = "gridmill magic -p '[[4,3,8,4],[9,5,1,9],[2,7,6,2]]' --format grid\n"
                "gridmill magic grids.jsonl.gz --order 4 -o counts.csv\n"
                "gridmill solve corpus.txt.gz --format line | gridmill magic\n",
    .options = GM_PUZZLE_OPTIONS "order shard",
    .recipe = &gm_magic_recipe,
    .settle = settle,
};
