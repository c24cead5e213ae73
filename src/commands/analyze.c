#include "analysis/words.h"
#include "commands/columns/analyses.h"
#include "commands/columns/question.h"
#include "commands/rows/batch.h"

/* Counters of the puzzles of each depth. The last is for all from there up. */
enum { DEPTHS = GM_OWN_COUNTERS, COUNTED_DEPTHS = 5 };

static void count_depth(gm_tally *tally, const gm_analysis *analysis) {
    size_t depth = analysis->trial_depth;
    if (analysis->known & GM_TRIAL_DEPTH)
        tally->counter[DEPTHS + (depth < COUNTED_DEPTHS ? depth : COUNTED_DEPTHS - 1)]++;
}

static void work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            gm_findings found = gm_fresh_findings(worker, &row);
            row.found = &found;
            row.result = &found.cost;
            gm_emit(worker, &row);
            if (gm_has_failed(&worker->chunk->failure) || gm_is_cancelled(&batch.options))
                return;
            if (gm_is_wanted(worker, &row))
                count_depth(&worker->chunk->tally, &found.analysis);
        }
    }
}

static bool prepare(gm_run *run, gm_failure *failure) {
    (void)failure;
    if (run->format == &gm_sinks[GM_GRID])
        run->question.shown |= GM_NEEDS_CONFLICT | GM_NEEDS_SUSPECTS;
    return true;
}

/* What is wrong with a broken puzzle follows it in comments, so that the drawing reads back. */
static void draw(gm_buffer *to, const gm_row *row) {
    const gm_findings *found = row->found;
    (row->puzzle.marks && !row->puzzle.has_own_rules ? gm_draw_marked_row : gm_draw_row)(to, row);
    if (!found || !(found->analysis.known & GM_CONFLICT) || !*found->conflict)
        return;
    const gm_board *board = row->puzzle.board;
    char signs[GM_MAX_CELLS];
    for (size_t cell = 0; cell < gm_cells(board->shape); cell++)
        signs[cell] = (char)(found->grids.suspects[cell]   ? '!'
                             : found->grids.conflict[cell] ? '*'
                                                           : ' ');
    gm_put_string(to, "# ");
    gm_put_diagnosis(to, board->shape, &found->grids);
    gm_put_char(to, '\n');
    gm_draw_grid(to, row->puzzle, signs, "# ");
}

static void summarise(const gm_run *run, gm_facts *facts) {
    static const char *const names[COUNTED_DEPTHS] = {"0", "1", "2", "3", "4+"};
    if (!(run->question.shown & GM_NEEDS_TRIAL_DEPTH))
        return;
    const uint64_t *counts = run->outcome.tally.counter + DEPTHS;
    gm_note_open(facts, "trial_depths", '{');
    for (size_t i = 0; i + !counts[COUNTED_DEPTHS - 1] < COUNTED_DEPTHS; i++) {
        gm_tell_count(facts, names[i], i ? ", " : "", counts[i]);
        gm_put_format(&facts->text, " of depth %s", names[i]);
    }
    gm_note_close(facts, '}');
    gm_put_char(&facts->text, '\n');
}

static const gm_column *const columns[] = {GM_PUZZLE_COLUMNS, &gm_solution_column,
                                           &gm_time_ns_column, NULL};

const gm_command gm_analyze_command = {
    .name = "analyze",
    .purpose = "typos, true candidates, redundant clues, automorphisms, trial depth",
    .about =
        "Only the columns that are asked for are worked out. For a puzzle without a solution,\n"
        "--format grid marks the suspects with ! and the rest of a conflict with *.\n",
    .examples =
        "gridmill analyze hardest.txt -o analyses.csv\n"
        "gridmill analyze hardest.txt --columns puzzle,trial_depth,backdoor_size,backdoors\n"
        "gridmill analyze broken.txt --columns id,conflict,suspects\n",
    .shared_options = GM_ROW_FOR_EACH_GRID | GM_TAKES_RULES | GM_TAKES_BUDGET,
    .columns = columns,
    .has_puzzle_rows = true,
    .may_skip_records = true,
    .default_columns = "id,puzzle,status,clues,redundant,automorphisms,trial_depth,detail",
    .main_column = &gm_trial_depth_column,
    .draw = draw,
    .takes_marks = true,
    .takes_full_grids = true,
    .prepare = prepare,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
    .summarise = summarise,
};
