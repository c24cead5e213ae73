#include "cli/command.h"
#include "jobs/jobs.h"

static bool settle(gm_request *request, gm_failure *failure) {
    (void)failure;
    request->settings.uses_chance = gm_given(request, "seed");
    return true;
}

const gm_command gm_minimize_command = {
    .name = "minimize",
    .purpose = "remove redundant clues",
    .operands = "[FILE...]",
    .about = "Takes clues from each unique puzzle until none can go. They are tried in a fixed\n"
             "order; --seed picks another. With --symmetry, clues go only with their images.\n",
    .examples = "gridmill minimize easy.txt --format line\n",
    .options = GM_PUZZLE_OPTIONS "symmetry seed shard",
    .recipe = &gm_minimize_recipe,
    .settle = settle,
};
