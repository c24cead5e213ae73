#include <string.h>

#include "api/puzzles.h"
#include "api/variants.h"
#include "grid/answer.h"
#include "threads/parallel.h"

enum { BATCH_BYTES = 64 * 81, SLICE = 1024 };

typedef struct whole {
    const gm_options *solving;
    const uint8_t *puzzles, *answers;
    gm_score *scores;
} whole;

/* Only an answer that is wrong, and not all blank, needs the puzzle's solution. */
static gm_error score_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_shape shape = gm_shape_in(all->solving);
    gm_options alone = *all->solving;
    alone.threads = 1;
    size_t cells = gm_cells(shape), index[BATCH_BYTES / 16];
    uint8_t puzzles[BATCH_BYTES], solutions[BATCH_BYTES];
    gm_result results[BATCH_BYTES / 16];
    for (size_t next = first, wrong = 0; next < first + count; wrong = 0) {
        for (; next < first + count && wrong < BATCH_BYTES / cells; next++) {
            const uint8_t *puzzle = all->puzzles + next * cells,
                          *answer = all->answers + next * cells;
            all->scores[next] = gm_score_answer(shape, NULL, puzzle, puzzle, answer);
            if (!all->scores[next].is_correct && gm_count_clues(shape, answer)) {
                memcpy(puzzles + wrong * cells, puzzle, cells);
                index[wrong++] = next;
            }
        }
        gm_error error = gm_solve_batch(&alone, wrong, puzzles, solutions, results);
        if (error || gm_is_cancelled(&alone))
            return error ? error : GM_ERROR_CANCELLED;
        for (size_t i = 0; i < wrong; i++) {
            all->scores[index[i]] =
                gm_score_answer(shape, NULL, puzzles + i * cells, solutions + i * cells,
                                all->answers + index[i] * cells);
            all->scores[index[i]].gave_up = results[i].status == GM_GAVE_UP;
        }
    }
    return GM_SUCCESS;
}

static gm_error score(const gm_options *options, gm_batch batch, const uint8_t *answers,
                      gm_score *scores) {
    gm_call call;
    if (!gm_begin_call(&call, options) || !gm_check_pointer(&call, scores, batch.count, "scores") ||
        !gm_check_grids(&call, batch.puzzles, batch.count, "puzzles") ||
        !gm_check_grids(&call, answers, batch.count, "answers"))
        return call.error;
    call.options.limit = 1;
    if (batch.rules || gm_has_rules(&call.options))
        return gm_score_variants(&call, &batch, answers, scores);
    return gm_end_call(&call,
                       gm_in_parallel(&call.options, batch.count, SLICE, score_slice,
                                      &(whole){&call.options, batch.puzzles, answers, scores}));
}

gm_error gm_score_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                        const uint8_t *answers, gm_score *scores) {
    return score(options, (gm_batch){.count = count, .puzzles = puzzles}, answers, scores);
}

gm_error gm_score_puzzles(const gm_options *options, const gm_puzzles *puzzles,
                          const uint8_t *answers, gm_score *scores) {
    gm_options own = gm_options_on(options, puzzles->board);
    return score(&own, (gm_batch){NULL, puzzles->count, puzzles->cells, .rules = puzzles->rules},
                 answers, scores);
}
