/* Checks the library against the reference, and prints a digest of all that it answered, which
 * must be the same on every processor. It needs no other library, so it is easy to cross-build. */
#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"
#include "solver/isa.h"
#include "support/reference.h"

enum { COUNT = 600 };

static bool digest_solving(gm_shape shape, size_t count, uint64_t *digest) {
    static uint8_t puzzles[COUNT * GM_MAX_CELLS], solutions[COUNT * GM_MAX_CELLS];
    static gm_result results[COUNT];
    gm_random random = {1};
    gm_options options = GM_OPTIONS_INIT;
    unsigned cells = gm_cells(shape);
    options.box_rows = shape.box_rows;
    options.box_cols = shape.box_cols;
    options.limit = 50;
    for (size_t i = 0; i < count; i++) {
        uint8_t *puzzle = puzzles + i * cells;
        random_solution(shape, &random, puzzle);
        keep_clues(shape, &random, puzzle,
                   cells * (cells > 81 ? 5 : 3) / 10 + gm_random_below(&random, cells / 6));
        if (i % 3 == 0)
            spoil(shape, &random, puzzle, i % 2);
    }
    if (gm_solve_batch(&options, count, puzzles, solutions, results))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *puzzle = puzzles + i * cells, *solution = solutions + i * cells;
        if (results[i].solutions != reference_count(shape, puzzle, options.limit) ||
            reference_is_solution(shape, puzzle, solution) != (results[i].solutions > 0))
            return false;
        *digest = gm_hash(gm_hash_word(*digest, results[i].guesses), solution, cells);
    }
    return true;
}

/* What a seed names: a variant, which takes many solves, and the best of a small search. */
static bool digest_seeded(uint64_t *digest) {
    char rules[GM_MADE_RULES_SIZE];
    uint8_t puzzle[81], solution[81];
    const uint64_t id = 1;
    gm_options options = GM_OPTIONS_INIT;
    gm_mining mining = GM_MINING_INIT;
    gm_mined best;
    size_t count;
    mining.rounds = 2;
    mining.starts = puzzle;
    mining.start_count = 1;
    if (gm_generate(&options, NULL, &id, 1, puzzle, solution, NULL) ||
        gm_mine(&options, &mining, 1, &best, &count) || !count)
        return false;
    *digest = gm_hash(gm_hash_word(*digest, best.score), best.puzzle, 81);
    options.rules = "killer,jigsaw,diagonal";
    if (gm_generate_variants(&options, NULL, &id, 1, puzzle, solution, rules, NULL))
        return false;
    *digest = gm_hash(*digest, rules, strlen(rules));
    return true;
}

int main(void) {
    uint64_t digest = 0;
    if (!digest_solving((gm_shape){3, 3}, COUNT, &digest) ||
        !digest_solving((gm_shape){2, 3}, 50, &digest) ||
        !digest_solving((gm_shape){4, 4}, 10, &digest) || !digest_seeded(&digest)) {
        fputs("the library disagrees with the reference\n", stderr);
        return 1;
    }
    printf("%s %016" PRIx64 "\n", gm_isa_find(GM_ISA_AUTO)->name, digest);
    return 0;
}
