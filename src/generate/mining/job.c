#include "generate/mining/job.h"

#include <stdlib.h>

#include "analysis/hardness.h"
#include "canon/minlex.h"
#include "canon/solution_key.h"
#include "generate/generate.h"
#include "generate/mining/neighbours.h"
#include "generate/thin.h"
#include "rating/candidate_grid.h"
#include "solver/solve.h"

#define CLASSIC ((gm_shape){3, 3})

/* The score of each clue within a pattern, and of each blank in a search for few clues. It
 * outweighs the rest of the score. */
enum { CLUE_SCORE = 10000 };

typedef struct job_state {
    const gm_miner *miner;
    const gm_options *options;
    gm_mining_job *job;
    gm_buffer gathered; /* entries that have only their puzzle and their origin */
    gm_key_set taken;   /* the classes that this job has met, before thinning and after */
    bool is_out_of_memory;
} job_state;

/* Whether the class is new to the miner and to this job, which notes it. A class counts once before
 * thinning and once after, under different keys. */
static bool is_new(job_state *it, gm_key key, bool is_minimal) {
    key.low += is_minimal ? 0 : (uint64_t)1 << 16;
    if (gm_has_met(it->miner, key.low))
        return false;
    gm_addition addition = gm_key_set_add(&it->taken, key, NULL);
    it->is_out_of_memory |= addition == GM_NO_ROOM;
    if (addition == GM_ADDED)
        gm_put(&it->job->met, &key.low, sizeof key.low);
    return addition == GM_ADDED;
}

static void gather(job_state *it, const uint8_t *puzzle, size_t origin) {
    gm_pool_entry raw = {.origin = (uint32_t)origin};
    memcpy(raw.puzzle, puzzle, sizeof raw.puzzle);
    if (is_new(it, gm_class_key(CLASSIC, puzzle), false))
        gm_put(&it->gathered, &raw, sizeof raw);
}

static int gather_child(void *context, const uint8_t *puzzle) {
    job_state *it = context;
    gather(it, puzzle, it->job->parent->origin);
    return 0;
}

static gm_error gather_fresh(job_state *it) {
    gm_order order = GM_ORDER_INIT;
    order.pattern = it->miner->task.pattern;
    gm_error error = GM_SUCCESS;
    for (size_t i = 0, made; i < it->job->count && !error; i++) {
        uint8_t puzzle[81], solution[81];
        uint64_t id = it->job->first + i;
        error =
            gm_generate_puzzles(it->options, &(gm_recipe){gm_shape_in(it->options), .order = order},
                                &id, 1, puzzle, solution, NULL, &made, &(gm_miss){0});
        if (!error)
            gather(it, puzzle, id);
    }
    /* An attempt at a sparse pattern may fail, and another job's succeed. */
    return error == GM_ERROR_OUT_OF_REACH ? GM_SUCCESS : error;
}

static gm_error solve(const job_state *it, const uint8_t *puzzle, uint8_t *solution) {
    return gm_run_batch(&(gm_batch){.options = it->options,
                                    .count = 1,
                                    .puzzles = puzzle,
                                    .solutions = solution,
                                    .results = &(gm_result){0}});
}

static gm_cell_set random_clues(gm_random *random, const uint8_t *puzzle, unsigned count) {
    gm_cell_set chosen = 0;
    while (gm_count_cells(chosen) < count) {
        unsigned cell = gm_random_below(random, 81);
        chosen |= puzzle[cell] ? gm_only(cell) : 0;
    }
    return chosen;
}

/* Within a pattern a clue can hardly move, so twice as many change their digits. */
static gm_error gather_children(job_state *it) {
    const uint8_t *pattern = it->miner->task.pattern;
    uint8_t parent[81], solution[81];
    memcpy(parent, it->job->parent->puzzle, sizeof parent);
    unsigned changes = (pattern ? 2U : 1U) * (it->job->kind == GM_FAR ? 2U : 1U);
    gm_move move = {changes, changes, GM_ANY_CELL, pattern ? 0 : GM_ANY_CELL};
    gm_error error = pattern ? solve(it, parent, solution) : GM_SUCCESS;
    for (unsigned cell = 0; cell < 81 && pattern && !error; cell++) {
        parent[cell] = pattern[cell] ? solution[cell] : 0;
        move.may_enter |= pattern[cell] ? gm_only(cell) : 0;
    }
    if (it->job->kind == GM_FAR)
        move.may_leave = random_clues(&it->job->random, parent, changes);
    return error ? error : gm_each_neighbour(it->options, parent, move, gather_child, it);
}

static gm_error make_minimal(job_state *it, gm_pool_entry *entries, size_t count) {
    gm_units units;
    gm_orbits orbits;
    gm_make_units(&units, CLASSIC);
    gm_make_orbits(&orbits, 9, GM_SYMMETRY_NONE);
    gm_thinning *all = calloc(count + 1, sizeof *all);
    for (size_t i = 0; i < count && all; i++)
        all[i] = (gm_thinning){
            .puzzle = entries[i].puzzle, .random = {gm_random_next(&it->job->random)}, .most = 81};
    gm_error error = all ? gm_thin(it->options, &units, &orbits, all, count) : GM_ERROR_MEMORY;
    free(all);
    return error;
}

/* The score in a search for few clues. Of two puzzles with as many, the one that leaves fewer
 * candidates is likelier to have a neighbour with fewer. */
static unsigned sparseness(const uint8_t *puzzle) {
    gm_candidate_grid grid;
    gm_start_candidates(&grid, puzzle);
    unsigned blanks = gm_count_cells(grid.open), ruled_out = GM_CANDIDATES;
    for (size_t digit = 0; digit < 9; digit++)
        ruled_out -= gm_count_cells(grid.where[digit]);
    return CLUE_SCORE * blanks + ruled_out;
}

/* Scores the canonical form, so that equivalent puzzles tie. */
static gm_error score_entry(job_state *it, gm_pool_entry *entry) {
    const gm_mining_task *task = &it->miner->task;
    uint8_t form[81], solution[81];
    gm_minlex(CLASSIC, entry->puzzle, form);
    gm_key key = gm_text_key(CLASSIC, form);
    if (!is_new(it, key, true))
        return GM_SUCCESS;
    gm_error error = solve(it, form, solution);
    if (error)
        return error;
    entry->key = key.low;
    entry->family = gm_solution_key(CLASSIC, solution).low;
    entry->is_known = gm_key_set_has(task->known, key, NULL);
    if (task->goal == GM_FEW_CLUES)
        entry->score = sparseness(form);
    else
        entry->score = gm_hardness(it->options, form, solution) +
                       (task->pattern ? CLUE_SCORE * gm_count_clues(CLASSIC, form) : 0);
    gm_put(&it->job->entries, entry, sizeof *entry);
    return GM_SUCCESS;
}

gm_error gm_run_mining_job(const gm_miner *miner, gm_mining_job *job) {
    job_state it = {.miner = miner, .options = &miner->options, .job = job};
    gm_error error = job->parent ? gather_children(&it) : GM_SUCCESS;
    if (job->kind == GM_FRESH)
        error = gather_fresh(&it);
    for (size_t i = job->first; job->kind == GM_STARTS && i < job->first + job->count; i++)
        gather(&it, miner->task.starts + 81 * i, i);

    gm_pool_entry *entries = (gm_pool_entry *)it.gathered.data;
    size_t count = it.gathered.length / sizeof *entries;
    error = error ? error : make_minimal(&it, entries, count);
    for (size_t i = 0; i < count && !error; i++)
        error = score_entry(&it, &entries[i]);
    it.is_out_of_memory |= it.gathered.failed || job->entries.failed || job->met.failed;
    gm_buffer_free(&it.gathered);
    gm_key_set_free(&it.taken);
    return it.is_out_of_memory ? GM_ERROR_MEMORY : error;
}
