#include "cli/command.h"
#include "jobs/jobs.h"

const gm_command gm_rate_command = {
    .name = "rate",
    .purpose = "rate 9x9 puzzles on the Sudoku Explainer scale",
    .operands = "[FILE...]",
    .about = "The rating is the dearest step of a path that always takes the cheapest technique.\n"
             "Beyond the techniques here it is a lower bound, and `bound` says so.\n",
    .examples = "gridmill rate corpus.txt.gz --columns id,rating,grade,effort\n"
                "gridmill rate train.csv --steps traces.jsonl.gz -o ratings.csv\n"
                "gridmill rate --format grid -p 53..7.... 6..195... .98....6. 8...6...3 \\\n"
                "    4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79\n",
    .options = GM_PUZZLE_OPTIONS "steps shard",
    .recipe = &gm_rate_recipe,
};
