/* The public functions for puzzles that have been parsed already, as the command and Python have
 * them. The boxes and the rules are the puzzles' own, whatever the options say. */
#pragma once

#include "api/call.h"
#include "count/count.h"
#include "grid/puzzle.h"
#include "gridmill/gridmill.h"

/* The options for a function that takes bare grids of this board. */
gm_options gm_options_on(const gm_options *options, const gm_board *board);

/* The rules that a call's options give each puzzle, in the arena; or NULL after an error. */
const gm_rules **gm_parse_rules_of_call(gm_call *call, size_t count, gm_arena *arena);

gm_error gm_solve_puzzles(const gm_options *options, const gm_puzzles *puzzles, uint8_t *solutions,
                          gm_result *results);
/* The same for one of several threads, which share their large counts through `team`. */
gm_error gm_solve_in_team(const gm_options *options, gm_count_team *team, const gm_puzzles *puzzles,
                          uint8_t *solutions, gm_result *results);
gm_error gm_enumerate_puzzle(const gm_options *options, const gm_puzzle *puzzle,
                             gm_solution_fn *receive, void *context, gm_result *result);
gm_error gm_validate_puzzles(const gm_options *options, const gm_puzzles *puzzles,
                             int32_t *statuses);
gm_error gm_score_puzzles(const gm_options *options, const gm_puzzles *puzzles,
                          const uint8_t *answers, gm_score *scores);
gm_error gm_grade_puzzles(const gm_options *options, const gm_puzzles *puzzles, gm_graded *grades);
gm_error gm_analyze_puzzles(const gm_options *options, uint32_t wanted, const gm_puzzles *puzzles,
                            const gm_analysis_grids *grids, gm_analysis *analyses);

/* Changes their cells. They must be unique, and stay so. `gave_up` gets whether the guesses for
 * each ran out before it was minimal. */
gm_error gm_minimize_puzzles(const gm_options *options, gm_symmetry symmetry,
                             const gm_puzzles *puzzles, bool *gave_up);
