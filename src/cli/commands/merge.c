#include "cli/command.h"
#include "jobs/jobs.h"

static bool settle(gm_request *request, gm_failure *failure) {
    return request->operand_count || gm_fail(failure, "merge needs the shards' outputs");
}

const gm_command gm_merge_command = {
    .name = "merge",
    .purpose = "rebuild one run's output from its shards",
    .operands = "SHARD...",
    .about =
        "Takes the shards' results, or their invalid reports or steps, in any order. Each needs\n"
        "its NAME.state beside it. A missing, repeated, unfinished or foreign shard is refused.\n",
    .examples = "gridmill solve corpus.txt.gz --shard auto -o part-{shard}.csv.gz\n"
                "gridmill merge part-*.csv.gz -o results.csv.gz\n",
    .options = "output summary quiet strict",
    .recipe = &gm_merge_recipe,
    .settle = settle,
};
