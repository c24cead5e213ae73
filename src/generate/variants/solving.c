#include "generate/variants/solving.h"

#include "solver/budget.h"

gm_variant_solver gm_variant_solver_for(const gm_options *options, gm_variant *variant) {
    gm_variant_solver solver = {
        .options = *options, .variant = variant, .strength = GM_EXTREME_GRADE};
    solver.options.progress = NULL;
    return solver;
}

/* One cell may be held to some digits, in place of its given. */
static gm_result ask_with(gm_variant_solver *solver, const uint8_t *puzzle, uint64_t limit,
                          unsigned cell, uint32_t digits) {
    gm_result result = {0};
    uint32_t candidates[GM_MAX_CELLS];
    gm_batch one = {&solver->options, 1, puzzle, solver->solution, .results = &result};
    solver->options.limit = limit;
    gm_candidates_in(&one, 0, candidates);
    if (digits)
        candidates[cell] = digits;
    if (!solver->error)
        solver->error = gm_solve_variant(solver->variant, &one, 0, candidates);
    if (!solver->error)
        solver->error = gm_check_budget(&solver->options, &result, 1);
    solver->work += gm_cells(solver->variant->shape) * (3 + result.guesses) / 3;
    return solver->error ? (gm_result){.status = GM_UNSOLVABLE} : result;
}

uint64_t gm_count_variant_solutions(gm_variant_solver *solver, const uint8_t *puzzle,
                                    uint64_t limit) {
    return ask_with(solver, puzzle, limit, 0, 0).solutions;
}

static bool prepare_grader(gm_variant_solver *solver) {
    gm_shape shape = solver->variant->shape;
    if (!solver->error && solver->ungraded) {
        solver->work += 30 * gm_cells(shape);
        if (!gm_prepare_grader(solver->grader, shape, solver->ungraded))
            solver->error = GM_ERROR_MEMORY;
    }
    solver->ungraded = NULL;
    solver->work += (uint64_t)gm_cells(shape) * 2 << solver->strength;
    return !solver->error;
}

/* What a cancelled grader says means nothing. */
static bool has_graded(gm_variant_solver *solver) {
    if (gm_is_cancelled(&solver->options))
        solver->error = GM_ERROR_CANCELLED;
    return !solver->error;
}

gm_strength gm_grade_variant(gm_variant_solver *solver, const uint8_t *puzzle) {
    if (solver->strength == GM_EASY_GRADE || !prepare_grader(solver))
        return GM_EASY_GRADE;
    gm_strength needed = gm_strength_needed(solver->grader, puzzle, NULL, solver->strength - 1);
    return has_graded(solver) ? needed : GM_EASY_GRADE;
}

/* A solution by deduction proves uniqueness. */
static bool is_within_strength(gm_variant_solver *solver, const uint8_t *puzzle) {
    return prepare_grader(solver) && gm_is_solved_by(solver->grader, puzzle, solver->strength) &&
           has_graded(solver);
}

/* Suppositions take far longer to fail than a search takes to find a second solution. */
static bool asks_solver(const gm_variant_solver *solver) {
    return solver->strength == GM_EXTREME_GRADE ||
           (solver->strength == GM_DIABOLICAL_GRADE && gm_side(solver->variant->shape) <= 9);
}

bool gm_is_sound(gm_variant_solver *solver, const uint8_t *puzzle) {
    return (!asks_solver(solver) || gm_count_variant_solutions(solver, puzzle, 2) == 1) &&
           (solver->strength == GM_EXTREME_GRADE || is_within_strength(solver, puzzle));
}

/* The digits before this one in the order. */
static uint32_t preferred_to(const uint16_t *order, uint8_t digit) {
    uint32_t digits = 0;
    for (; *order + 1 != digit; order++)
        digits |= 1U << *order;
    return digits;
}

/* `grid` is always some solution that agrees with what is settled. */
bool gm_fill_variant(gm_variant_solver *solver, gm_random *random, uint8_t *grid) {
    unsigned side = gm_side(solver->variant->shape), cells = side * side;
    uint8_t settled[GM_MAX_CELLS] = {0};
    uint32_t in_row[GM_MAX_SIDE] = {0}, in_column[GM_MAX_SIDE] = {0};
    if (!gm_count_variant_solutions(solver, settled, 1))
        return false;
    memcpy(grid, solver->solution, cells);
    for (unsigned cell = 0; cell < cells; cell++) {
        uint16_t order[GM_MAX_SIDE];
        uint32_t *row = &in_row[cell / side], *column = &in_column[cell % side];
        gm_shuffle(random, order, side);
        for (uint32_t better; (better = preferred_to(order, grid[cell]) & ~(*row | *column)) != 0 &&
                              ask_with(solver, settled, 1, cell, better).solutions;)
            memcpy(grid, solver->solution, cells);
        settled[cell] = grid[cell];
        *row |= 1U << (grid[cell] - 1);
        *column |= 1U << (grid[cell] - 1);
    }
    return !solver->error;
}

static bool needs_no_guess(gm_variant_solver *solver, const uint8_t *puzzle) {
    gm_variant_solver strict = *solver;
    strict.options.max_guesses = 0;
    bool is_unique = ask_with(&strict, puzzle, 2, 0, 0).status == GM_UNIQUE;
    if (strict.error != GM_ERROR_GAVE_UP)
        solver->error = strict.error;
    return is_unique;
}

/* The puzzle was sound before it lost these clues, of which `digit` in `cell` is one. */
static bool is_still_sound(gm_variant_solver *solver, const uint8_t *puzzle, unsigned lost,
                           unsigned cell, uint8_t digit) {
    unsigned side = gm_side(solver->variant->shape);
    if (solver->strength < GM_EXTREME_GRADE)
        return gm_is_sound(solver, puzzle);
    if (side > GM_LARGEST_MINIMAL)
        return needs_no_guess(solver, puzzle);
    if (lost > 1)
        return ask_with(solver, puzzle, 2, 0, 0).status == GM_UNIQUE;
    return !ask_with(solver, puzzle, 1, cell, ((1U << side) - 1) ^ 1U << (digit - 1)).solutions &&
           !solver->error;
}

void gm_thin_variant(gm_variant_solver *solver, gm_symmetry symmetry, gm_thinning *task) {
    gm_shape shape = solver->variant->shape;
    gm_orbits orbits;
    uint16_t order[GM_MAX_CELLS];
    gm_make_orbits(&orbits, gm_side(shape), symmetry);
    gm_shuffle(&task->random, order, orbits.count);
    task->clues = gm_count_clues(shape, task->puzzle);
    for (unsigned i = 0; i < orbits.count && task->clues > task->target && !solver->error; i++) {
        uint16_t cells[GM_MAX_ORBIT];
        uint8_t digits[GM_MAX_ORBIT];
        unsigned lost = 0;
        for (unsigned k = orbits.start[order[i]]; k < orbits.start[order[i] + 1]; k++) {
            cells[lost] = orbits.cell[k];
            digits[lost] = task->puzzle[cells[lost]];
            task->puzzle[cells[lost]] = 0;
            lost += digits[lost] != 0;
        }
        if (lost && task->clues >= task->fewest + lost &&
            is_still_sound(solver, task->puzzle, lost, cells[0], digits[0]))
            task->clues -= lost;
        else
            while (lost--)
                task->puzzle[cells[lost]] = digits[lost];
    }
}
