#include "commands/columns/analyses.h"

#include "analysis/analysis.h"
#include "api/puzzles.h"

#define ANALYSIS_COLUMN(linkage, variable, name, type, topic, expression)                          \
    GM_FOUND_COLUMN(linkage, variable, name, type, found->analysis.known &GM_##topic, expression,  \
                    .needs = GM_NEEDS_##topic)

ANALYSIS_COLUMN(static, redundant_column, redundant, WORD, REDUNDANT, found->redundant);
ANALYSIS_COLUMN(static, automorphisms_column, automorphisms, COUNT, AUTOMORPHISMS,
                found->analysis.automorphisms);
ANALYSIS_COLUMN(, gm_trial_depth_column, trial_depth, COUNT, TRIAL_DEPTH,
                found->analysis.trial_depth);
ANALYSIS_COLUMN(static, backdoor_size_column, backdoor_size, COUNT, BACKDOORS,
                found->analysis.backdoor_size);
ANALYSIS_COLUMN(static, backdoors_column, backdoors, COUNT, BACKDOORS, found->analysis.backdoors);
ANALYSIS_COLUMN(static, backdoor_column, backdoor, WORD, BACKDOORS, found->backdoor);

const gm_column *const gm_analysis_columns[] = {&redundant_column,
                                                &automorphisms_column,
                                                &gm_trial_depth_column,
                                                &backdoor_size_column,
                                                &backdoors_column,
                                                &backdoor_column,
                                                NULL};

static uint32_t topics_of(uint32_t needs) {
    return (needs & GM_NEEDS_REDUNDANT ? GM_REDUNDANT : 0U) |
           (needs & GM_NEEDS_AUTOMORPHISMS ? GM_AUTOMORPHISMS : 0U) |
           (needs & GM_NEEDS_TRIAL_DEPTH ? GM_TRIAL_DEPTH : 0U) |
           (needs & GM_NEEDS_BACKDOORS ? GM_BACKDOORS : 0U);
}

static void list_cell(gm_buffer *to, size_t side, size_t cell) {
    gm_put_format(to, "%sr%zuc%zu", to->length ? " " : "", cell / side + 1, cell % side + 1);
}

/* Adds what one analysis knows to the row's. */
static void adopt(gm_findings *found, const gm_analysis *it, const uint8_t *redundant, size_t side,
                  gm_failure *failure) {
    gm_buffer list = {0};
    found->analysis.known |= it->known;
    found->analysis.automorphisms |= it->automorphisms;
    found->analysis.trial_depth |= it->trial_depth;
    found->analysis.backdoor_size |= it->backdoor_size;
    found->analysis.backdoors |= it->backdoors;
    if (it->known & GM_REDUNDANT) {
        for (size_t cell = 0; cell < side * side; cell++)
            if (redundant[cell])
                list_cell(&list, side, cell);
        found->redundant = gm_move_text(found->memory, &list, failure);
    }
    if (it->known & GM_BACKDOORS) {
        for (size_t i = 0; i < it->backdoor_size; i++)
            list_cell(&list, side, it->backdoor[i]);
        found->backdoor = gm_move_text(found->memory, &list, failure);
    }
}

bool gm_find_analyses(gm_worker *worker, gm_row *row, uint32_t needs) {
    gm_findings *found = row->found;
    uint32_t wanted = topics_of(needs & ~found->known);
    if (!wanted || row->puzzle.rules || row->puzzle.marks)
        return true;
    uint8_t redundant[GM_MAX_CELLS];
    gm_analysis it = {.status = found->search.status};
    gm_options options = gm_options_on(&worker->run->solver, row->puzzle.board);
    if (!gm_succeeded(worker, gm_analyze_solved(&options, wanted, row->puzzle.cells,
                                                found->solution, redundant, &it)))
        return false;
    adopt(found, &it, redundant, gm_side(row->puzzle.board->shape), &worker->chunk->failure);
    if (found->search.status == GM_UNIQUE && it.status == GM_GAVE_UP) {
        found->search.status = row->status = GM_GAVE_UP;
        row->detail = GM_UNDECIDED_CLUE;
    } else if (found->search.status == GM_UNIQUE && it.known != wanted) {
        row->detail = "depths and backdoors are for 9x9; automorphisms also for 4x4 and 6x6";
    }
    return !gm_has_failed(&worker->chunk->failure);
}
