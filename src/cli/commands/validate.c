#include "cli/command.h"
#include "jobs/jobs.h"

const gm_command gm_validate_command = {
    .name = "validate",
    .purpose = "check that no givens clash",
    .operands = "[FILE...]",
    .about = "Checks the givens only, and names the unit, digit and cells of a clash. The status\n"
             "is valid, invalid or malformed. A valid grid may still have no solution.\n",
    .examples = "gridmill validate corpus.txt.gz --invalid clashes.csv -o /dev/null\n"
                "gridmill validate --strict -q solutions.txt > /dev/null && echo sound\n",
    .options = GM_PUZZLE_OPTIONS "shard",
    .recipe = &gm_validate_recipe,
};
