#include "commands/columns/analyses.h"

#include "analysis/words.h"
#include "api/puzzles.h"
#include "grid/rules/writing.h"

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
ANALYSIS_COLUMN(static, minimal_column, minimal, COUNT, MINIMAL, found->analysis.is_minimal);
ANALYSIS_COLUMN(static, expanded_column, expanded, GRID, EXPANDED,
                gm_grid_in(row, found->grids.expanded));
ANALYSIS_COLUMN(static, candidates_column, candidates, WORD, TRUE_CANDIDATES, found->candidates);
ANALYSIS_COLUMN(static, conflict_column, conflict, WORD, CONFLICT, found->conflict);
ANALYSIS_COLUMN(static, suspects_column, suspects, WORD, SUSPECTS, found->suspects);

const gm_column *const gm_analysis_columns[] = {
    &redundant_column,  &automorphisms_column, &gm_trial_depth_column, &backdoor_size_column,
    &backdoors_column,  &backdoor_column,      &minimal_column,        &expanded_column,
    &candidates_column, &conflict_column,      &suspects_column,       NULL};

static uint32_t topics_of(uint32_t needs) {
#define TOPIC(name) (needs & GM_NEEDS_##name ? GM_##name : 0U)
    return TOPIC(REDUNDANT) | TOPIC(AUTOMORPHISMS) | TOPIC(TRIAL_DEPTH) | TOPIC(BACKDOORS) |
           TOPIC(MINIMAL) | TOPIC(EXPANDED) | TOPIC(TRUE_CANDIDATES) | TOPIC(CONFLICT) |
           TOPIC(SUSPECTS);
#undef TOPIC
}

static bool make_room(gm_findings *found, uint32_t wanted, size_t cells, gm_failure *failure) {
    gm_analysis_grids *grids = &found->grids;
    if (wanted & GM_REDUNDANT)
        grids->redundant = gm_allocate(found->memory, cells, 1, failure);
    if (wanted & GM_CONFLICT)
        grids->conflict = gm_allocate(found->memory, cells, 1, failure);
    if (wanted & GM_SUSPECTS)
        grids->suspects = gm_allocate(found->memory, cells, 1, failure);
    if (wanted & GM_EXPANDED)
        grids->expanded = gm_allocate(found->memory, cells, 1, failure);
    if (wanted & GM_TRUE_CANDIDATES)
        grids->candidates = gm_allocate(found->memory, cells, sizeof(uint32_t), failure);
    return !gm_has_failed(failure);
}

static const char *spell_givens(const gm_row *row, const uint8_t *givens, gm_failure *failure) {
    gm_buffer text = {0};
    gm_put_givens(&text, row->puzzle.board->shape, givens);
    return gm_move_text(row->found->memory, &text, failure);
}

/* Adds what one analysis knows to the row's. */
static void adopt(const gm_row *row, const gm_analysis *it, gm_failure *failure) {
    gm_findings *found = row->found;
    gm_buffer text = {0};
    found->analysis.known |= it->known;
    found->analysis.automorphisms |= it->automorphisms;
    found->analysis.trial_depth |= it->trial_depth;
    found->analysis.backdoor_size |= it->backdoor_size;
    found->analysis.backdoors |= it->backdoors;
    found->analysis.is_minimal |= it->is_minimal;
    if (it->known & GM_REDUNDANT)
        found->redundant = spell_givens(row, found->grids.redundant, failure);
    if (it->known & GM_CONFLICT)
        found->conflict = spell_givens(row, found->grids.conflict, failure);
    if (it->known & GM_SUSPECTS)
        found->suspects = spell_givens(row, found->grids.suspects, failure);
    if (it->known & GM_TRUE_CANDIDATES) {
        gm_put_candidates(&text, &row->puzzle, found->grids.candidates);
        found->candidates = gm_move_text(found->memory, &text, failure);
    }
    if (it->known & GM_BACKDOORS) {
        gm_put_backdoor(&text, it);
        found->backdoor = gm_move_text(found->memory, &text, failure);
    }
}

bool gm_find_analyses(gm_worker *worker, gm_row *row, uint32_t needs) {
    gm_findings *found = row->found;
    gm_failure *failure = &worker->chunk->failure;
    uint32_t wanted = topics_of(needs & ~found->known);
    if (!wanted)
        return true;
    gm_analysis it = {.status = found->search.status};
    gm_options options = gm_options_on(&worker->run->solver, row->puzzle.board);
    if (!make_room(found, wanted, gm_cells(row->puzzle.board->shape), failure) ||
        !gm_succeeded(worker, gm_analyze_solved(&options, wanted, &row->puzzle, found->solution,
                                                &found->grids, &it)))
        return false;
    adopt(row, &it, failure);
    const char *detail = gm_analysis_detail(&row->puzzle, wanted, &found->grids, &it);
    if (it.status != found->search.status) {
        detail = found->search.status == GM_UNIQUE ? GM_UNDECIDED_CLUE
                 : found->search.status == GM_MULTIPLE
                     ? "it has several solutions, but the guesses ran out on its candidates"
                     : "it has no solution, but the guesses ran out on which givens are to blame";
        found->search.status = row->status = GM_GAVE_UP;
        found->analysis.known &= gm_topics_for_status(GM_GAVE_UP);
    }
    row->detail = detail ? detail : row->detail;
    return !gm_has_failed(failure);
}
