#include "cli/command.h"
#include "jobs/jobs.h"

const gm_command gm_canon_command = {
    .name = "canon",
    .purpose = "find the canonical form, which equivalent puzzles share",
    .operands = "[FILE...]",
    .about =
        "The form is the smallest string, a blank first, over transposition, relabelling, and\n"
        "the orders of bands, stacks and their lines. It is for 4x4, 6x6 and 9x9.\n",
    .examples = "gridmill canon corpus.txt.gz --format line | sort | uniq -d\n",
    .options = GM_PUZZLE_OPTIONS "shard",
    .recipe = &gm_canon_recipe,
};
