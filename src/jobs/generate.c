#include <inttypes.h>

#include "canon/key_set.h"
#include "jobs/jobs.h"
#include "jobs/ratings.h"

enum { IDS, PUZZLES, SOLUTIONS };
enum { MOST_REPEATS = 100000 };

typedef struct generator {
    gm_board board;
    /* For --distinct. */
    gm_key_set seen;
    uint64_t made, repeats;
} generator;

static bool prepare(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure) {
    const gm_settings *settings = task->settings;
    const gm_hints *hints = &settings->hints;
    generator *own = task->own;
    own->board.shape = hints->box;
    own->board.alphabet = hints->alphabet.symbol[1]
                              ? hints->alphabet
                              : gm_usual_alphabet(GM_FROM_ONE, gm_side(hints->box), false);
    plan->range = settings->distinct && settings->count ? UINT64_MAX : settings->count;
    if (!settings->distinct)
        job->in_order = NULL;
    return gm_side(hints->box) == 9 ||
           !(settings->order.max_rating || gm_columns_need_rating(task) ||
             gm_table_has(&task->table, gm_put_effort)) ||
           gm_fail(failure, "only 9x9 puzzles can be rated");
}

static void release(gm_task *task) {
    gm_key_set_free(&((generator *)task->own)->seen);
}

static bool assess(const gm_desk *desk, const uint8_t *puzzle, gm_assessment *assessment) {
    *assessment = (gm_assessment){.effort = 0};
    return gm_assess(desk, puzzle, false, NULL, NULL, assessment) &&
           !*desk->settings->solver.cancel;
}

static void emit(const gm_desk *desk, uint64_t id, const uint8_t *puzzle, const uint8_t *solution,
                 const gm_assessment *assessment) {
    const generator *own = desk->task->own;
    gm_emit(desk, &(gm_row){.chunk = desk->chunk,
                            .record = &(gm_record){.id = id},
                            .status = GM_UNIQUE,
                            .board = &own->board,
                            .puzzle = puzzle,
                            .solution = solution,
                            .own = assessment});
}

static void work(const gm_desk *desk) {
    const generator *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    size_t cells = gm_cells(own->board.shape), made = 0;
    uint64_t *ids = gm_scratch(desk, IDS, chunk->count, sizeof *ids);
    uint8_t *puzzles = gm_scratch(desk, PUZZLES, chunk->count, cells);
    uint8_t *solutions = gm_scratch(desk, SOLUTIONS, chunk->count, cells);
    if (!ids || !puzzles || !solutions)
        return;
    for (size_t i = 0; i < chunk->count; i++)
        ids[i] = chunk->records[i].id;
    gm_options options = desk->settings->solver;
    options.box_rows = own->board.shape.box_rows;
    options.box_cols = own->board.shape.box_cols;
    gm_error error =
        gm_generate(&options, &desk->settings->order, ids, chunk->count, puzzles, solutions, &made);
    if (error == GM_ERROR_OUT_OF_REACH)
        gm_fail(&chunk->failure,
                "the target is out of reach: no attempt at puzzle %" PRIu64 " met it; "
                "allow more clues, a wider rating or less symmetry",
                ids[made]);
    gm_succeeded(desk, error);
    for (size_t i = 0; i < made; i++, puzzles += cells, solutions += cells) {
        gm_assessment assessment;
        if (!assess(desk, puzzles, &assessment))
            return;
        if (!desk->settings->distinct) {
            emit(desk, ids[i], puzzles, solutions, &assessment);
            continue;
        }
        gm_key key = gm_class_key(own->board.shape, puzzles);
        gm_put(&chunk->notes, &key, sizeof key);
        gm_put(&chunk->notes, &assessment, sizeof assessment);
        gm_put(&chunk->notes, puzzles, cells);
        gm_put(&chunk->notes, solutions, cells);
    }
}

static void keep_distinct(const gm_desk *desk) {
    generator *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    size_t cells = gm_cells(own->board.shape);
    for (gm_span notes = gm_contents(&chunk->notes); notes.at < notes.end; notes.at += 2 * cells) {
        gm_key key;
        gm_assessment assessment;
        gm_take_bytes(&notes, &key, sizeof key);
        gm_take_bytes(&notes, &assessment, sizeof assessment);
        gm_addition addition = gm_key_set_add(&own->seen, key, NULL);
        own->repeats = addition == GM_KNOWN ? own->repeats + 1 : 0;
        if (addition == GM_NO_ROOM)
            gm_fail_memory(&chunk->failure);
        else if (own->repeats == MOST_REPEATS)
            gm_fail(&chunk->failure,
                    "the target is out of reach: after %" PRIu64
                    " distinct puzzles, %d in a row were repeats",
                    own->made, MOST_REPEATS);
        if (addition == GM_NO_ROOM || own->repeats == MOST_REPEATS)
            return;
        if (addition == GM_ADDED)
            emit(desk, ++own->made, (const uint8_t *)notes.at, (const uint8_t *)notes.at + cells,
                 &assessment);
        if (own->made == desk->settings->count) {
            chunk->is_last = true;
            chunk->failure = (gm_failure){0}; /* any was of a puzzle that is not needed */
            return;
        }
    }
    chunk->progress = (double)own->made / (double)desk->settings->count;
}

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    (void)outcome;
    if (task->settings->order.max_rating || gm_columns_need_rating(task))
        gm_tell_rater(facts);
    return true;
}

static const gm_column columns[] = {
    {"id", gm_put_id},       {"puzzle", gm_put_puzzle}, {"solution", gm_put_solution},
    {"clues", gm_put_clues}, GM_RATING_COLUMNS,         {NULL, NULL},
};

const gm_recipe gm_generate_recipe = {
    .columns = columns,
    .default_columns = "id,puzzle,solution,clues",
    .main_column = gm_put_puzzle,
    .own_size = sizeof(generator),
    .prepare = prepare,
    .work = work,
    .in_order = keep_distinct,
    .summarise = summarise,
    .release = release,
};
