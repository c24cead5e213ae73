#include "generate/recipe.h"

#include "generate/fill.h"
#include "generate/uniform.h"

bool gm_choose_grid(const gm_recipe *recipe, const gm_units *units, gm_random *random,
                    uint8_t *grid, gm_miss *miss) {
    for (unsigned drawn = 0; drawn < gm_most_excluded(recipe->shape); drawn++) {
        if (recipe->order.is_uniform)
            gm_fill_uniformly(recipe->shape, random, grid);
        else
            gm_fill(units, random, grid);
        if (!gm_excludes(recipe, NULL, grid))
            return true;
    }
    miss->is_all_excluded = true;
    return false;
}
