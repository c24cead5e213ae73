#include "analysis/inquiry.h"

#include "solver/budget.h"
#include "solver/general/general.h"
#include "solver/lanes/sizes.h"

void gm_start_inquiry(gm_inquiry *in, const gm_options *options, const gm_puzzle *puzzle,
                      gm_variant *variant) {
    in->options = *options;
    in->options.limit = 1;
    in->puzzle = puzzle;
    in->variant = variant;
    in->error = GM_SUCCESS;
    in->count = 0;
    gm_make_units(&in->units, puzzle->board->shape);
    in->width = !variant && in->units.side <= GM_LARGEST_LANE_SIDE ? GM_MOST_QUESTIONS : 1;
    if (variant)
        gm_make_variant(variant, puzzle->rules);
}

void gm_candidates_with(const gm_inquiry *in, const uint8_t *givens, uint32_t *candidates) {
    const gm_puzzle *puzzle = in->puzzle;
    gm_candidates_of(in->units.shape, givens, candidates);
    for (size_t cell = 0; puzzle->marks && cell < in->units.cells; cell++)
        if (!puzzle->cells[cell])
            candidates[cell] = puzzle->marks[cell];
}

void gm_ask(gm_inquiry *in, const uint32_t *candidates, unsigned cell, uint32_t digits) {
    size_t cells = in->units.cells;
    if (in->width == 1) {
        memcpy(in->candidates, candidates, cells * sizeof *candidates);
        in->candidates[cell] = digits;
    } else {
        uint16_t *marks = in->marks + in->count * cells;
        for (size_t i = 0; i < cells; i++)
            marks[i] = (uint16_t)candidates[i];
        marks[cell] = (uint16_t)digits;
    }
    in->cell[in->count++] = (uint16_t)cell;
}

static void run(gm_inquiry *in, const gm_options *options, gm_solution_fn *receive, void *context) {
    gm_batch batch = {.options = options,
                      .count = in->count,
                      .solutions = in->solutions,
                      .results = in->results,
                      .receive = receive,
                      .context = context,
                      .marks = in->width > 1 ? in->marks : NULL,
                      .has_no_clashes = true};
    in->count = 0;
    in->results[0] = (gm_result){0};
    if (in->error || !batch.count)
        return;
    if (batch.marks) {
        in->error = gm_run_batch(&batch);
    } else if (in->variant) {
        in->error = gm_solve_variant(in->variant, &batch, 0, in->candidates);
    } else {
        gm_general_search(&batch, 0, &in->units, NULL, in->candidates);
        in->error = gm_is_cancelled(options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
    }
}

size_t gm_answer(gm_inquiry *in) {
    size_t count = in->count;
    run(in, &in->options, NULL, NULL);
    if (!in->error)
        in->error = gm_check_budget(&in->options, in->results, count);
    return in->error ? 0 : count;
}

gm_result gm_search_within(gm_inquiry *in, const uint32_t *candidates, uint64_t limit,
                           uint64_t max_guesses, gm_solution_fn *receive, void *context) {
    gm_options options = in->options;
    options.limit = limit;
    options.max_guesses = max_guesses;
    gm_ask(in, candidates, 0, candidates[0]);
    run(in, &options, receive, context);
    return in->results[0];
}
