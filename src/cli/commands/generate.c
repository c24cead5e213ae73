#include "cli/command.h"
#include "jobs/jobs.h"

static bool settle(gm_request *request, gm_failure *failure) {
    gm_settings *settings = &request->settings;
    gm_hints *hints = &settings->hints;
    settings->uses_chance = true;
    settings->order.symmetry = (uint32_t)settings->symmetry;
    if (request->operand_count)
        return gm_fail(failure,
                       "generate reads no file, so '%s' has no meaning; -n gives the count",
                       request->operands[0]);
    if (!gm_side(hints->box))
        hints->box = gm_shape_of_side(hints->alphabet.symbol[1] ? gm_hinted_side(hints) : 9);
    if (gm_given(request, "rating") && gm_given(request, "grade"))
        return gm_fail(failure, "give --rating or --grade, not both");
    return settings->order.max_clues <= gm_cells(hints->box) ||
           gm_fail(failure, "--clues: this board has only %u cells", gm_cells(hints->box));
}

const gm_command gm_generate_command = {
    .name = "generate",
    .purpose = "make puzzles that are proven unique",
    .operands = "",
    .about =
        "Puzzles are minimal unless --clues keeps more. Each depends only on the seed, its id\n"
        "and the options, so a seed names a data set for good.\n",
    .examples = "gridmill generate -n 1000000 --seed 1 --distinct -o puzzles.csv.gz\n"
                "gridmill generate --clues 28-32 --symmetry rotate180 --format grid\n"
                "gridmill generate -n 1000 --grade hard --columns puzzle,rating\n"
                "gridmill generate -n 10 --box 4x4\n",
    .options = GM_RUN_OPTIONS GM_ROW_OPTIONS
    "count seed box alphabet clues symmetry rating grade distinct shard",
    .recipe = &gm_generate_recipe,
    .settle = settle,
};
