/* The runs of one chunk: the same forms under every strategy, timed in turns, and checked. */
#include <inttypes.h>

#include "commands/bench/run_set.h"
#include "commands/options/engine.h"
#include "grid/answer.h"
#include "grid/rules/breaches.h"
#include "lab/shuffle.h"

/* The runs in a block. Lanes need many puzzles at once, and a program far more to outweigh its
 * start-up; but a confidence interval needs several blocks. */
enum { PLAIN_BLOCK = 8, LANE_BLOCK = 256, PROGRAM_BLOCK = 4096, FEWEST_BLOCKS = 8 };

static void copy_form(const gm_run_set *set, const gm_puzzle *puzzle, size_t run) {
    size_t cells = set->batch->cells;
    memcpy(set->forms + run * cells, puzzle->cells, cells);
    if (set->marks)
        memcpy(set->marks + run * cells, puzzle->marks, cells * sizeof *set->marks);
    if (set->rules)
        set->rules[run] = puzzle->rules;
}

static bool make_forms(gm_run_set *set) {
    gm_worker *worker = set->batch->worker;
    if (set->batch->puzzles.marks)
        set->marks = gm_scratch(worker, set->runs, set->batch->cells * sizeof *set->marks);
    if (set->batch->puzzles.rules)
        set->rules = gm_scratch(worker, set->runs, sizeof(const gm_rules *));
    if (gm_has_failed(&worker->chunk->failure))
        return false;
    gm_puzzles forms = gm_forms_from(set, 0, set->runs);
    size_t run = 0;
    for (const gm_row *row = set->rows; row < set->rows + set->puzzles; row++) {
        if (!set->study->shuffles)
            copy_form(set, &row->puzzle, run);
        else if (!gm_shuffle_puzzle(&row->puzzle, set->batch->options.seed, row->record->id, &forms,
                                    run, set->study->forms, &worker->scratch,
                                    &worker->chunk->failure))
            return false;
        for (size_t k = 0; k < set->study->forms; k++)
            set->row_of[run++] = row;
    }
    return true;
}

bool gm_refuse_run(const gm_run_set *set, size_t strategy, size_t run, const char *fault) {
    gm_chunk *chunk = set->batch->worker->chunk;
    const gm_bench_strategy *it = &set->study->strategy[strategy];
    return gm_fail(&chunk->failure, "%s, line %" PRIu64 ": the %s %s %s",
                   gm_input_name(chunk->input), set->row_of[run]->record->line,
                   it->command ? "program" : "strategy", it->name, fault);
}

static bool time_block(const gm_run_set *set, size_t strategy, size_t first, size_t count) {
    if (strategy >= set->study->own_count)
        return gm_time_external(set, strategy, first, count);
    if (!gm_time_engine(set, strategy, first, count))
        return false;
    size_t cells = set->batch->cells;
    const gm_result *results = set->results + strategy * set->runs + first;
    for (size_t i = 0; i < count; i++) {
        gm_puzzle form = gm_form_of(set, first + i);
        if (results[i].solutions && !gm_solves(&form, set->solutions + i * cells))
            return gm_refuse_run(set, strategy, first + i, "gave a wrong solution");
    }
    return true;
}

/* The order turns from block to block, so that no strategy always has the warmest caches. */
static bool time_all(gm_run_set *set) {
    size_t strategies = set->study->strategy_count;
    if (!strategies)
        return true;
    for (size_t i = 0; i < strategies; i++)
        if (!(i < set->study->own_count ? gm_warm_up_engine(set, i) : gm_time_start_up(set, i)))
            return false;
    size_t turn = gm_stream_for(set->batch->options.seed, set->rows->record->id).state % strategies;
    for (size_t first = 0; first < set->runs; first += set->block, turn++) {
        size_t count = set->runs - first < set->block ? set->runs - first : set->block;
        for (size_t i = 0; i < strategies; i++)
            if (!time_block(set, (i + turn) % strategies, first, count))
                return false;
    }
    return true;
}

static bool has_given_up(const gm_run_set *set, const gm_result *result) {
    uint64_t limit = set->batch->options.limit;
    return !gm_is_counted(result) && (!limit || result->solutions < limit);
}

static bool verdicts_agree(const gm_run_set *set, size_t run) {
    const gm_result *known = NULL;
    for (size_t i = 0; i < set->study->own_count; i++) {
        const gm_result *result = &set->results[i * set->runs + run];
        if (has_given_up(set, result))
            continue;
        if (known && known->solutions != result->solutions)
            return gm_refuse_run(set, i, run, "disagrees with an earlier one");
        known = result;
    }
    return true;
}

/* The own part of a row of --runs. */
typedef struct run_label {
    const char *strategy;
    size_t shuffle;
} run_label;

GM_ROW_COLUMN(corpus, TEXT, true, gm_span_of(gm_input_name(row->input)));
GM_OWN_COLUMN(shuffle, COUNT, run_label, own->shuffle);
GM_OWN_COLUMN(strategy, TEXT, run_label, gm_span_of(own->strategy));
GM_ROW_COLUMN(guesses, COUNT, row->result, row->result->guesses);
GM_ROW_COLUMN(backtracks, COUNT, row->result, row->result->backtracks);
GM_ROW_COLUMN(depth, COUNT, row->result, row->result->depth);
GM_ROW_COLUMN(propagations, COUNT, row->result, row->result->propagations);

const gm_column *const gm_runs_columns[] = {
    &corpus_column,
    &gm_id_column,
    &shuffle_column,
    &strategy_column,
    &gm_status_column,
    &guesses_column,
    &backtracks_column,
    &depth_column,
    &propagations_column,
    &gm_time_ns_column,
    NULL,
};

/* Fills in a run's timing under each strategy, and writes its rows of --runs. */
static void record_run(const gm_run_set *set, size_t run, gm_timing *timings) {
    gm_worker *worker = set->batch->worker;
    size_t form = run % set->study->forms;
    gm_row row = *set->row_of[run];
    for (size_t i = 0; i < set->study->strategy_count; i++) {
        const gm_result *result = &set->results[i * set->runs + run];
        bool is_own = i < set->study->own_count, gave_up = is_own && has_given_up(set, result);
        timings[i] = (gm_timing){result->guesses, result->time_ns, set->start_up_ns[i], gave_up,
                                 run % set->block == 0};
        row.status = gave_up ? GM_GAVE_UP : (gm_status)result->status;
        row.result = is_own ? result : NULL;
        row.own = &(run_label){set->study->strategy[i].name, set->study->shuffles ? form + 1 : 0};
        if (worker->run->pipeline.output[GM_EXTRA] &&
            !gm_is_general_replaced(&set->study->strategy[i].parsed, row.puzzle.rules))
            gm_write_row(worker, GM_EXTRA, &row);
    }
}

static bool keep_puzzle(const gm_run_set *set, size_t puzzle) {
    gm_chunk *chunk = set->batch->worker->chunk;
    const gm_row *row = &set->rows[puzzle];
    size_t forms = set->study->forms, strategies = set->study->strategy_count;
    gm_timing *timings =
        gm_allocate(&chunk->arena, forms * strategies, sizeof *timings, &chunk->failure);
    const uint8_t *cells = gm_keep(chunk, row->puzzle.cells, set->batch->cells);
    if (!timings || !cells)
        return false;
    for (size_t k = 0; k < forms; k++) {
        record_run(set, puzzle * forms + k, timings + k * strategies);
        if (!verdicts_agree(set, puzzle * forms + k))
            return false;
    }
    gm_timed_puzzle *kept = chunk->kept;
    kept[chunk->kept_count++] = (gm_timed_puzzle){row->record->id, gm_grid_in(row, cells), timings};
    return true;
}

/* A `general` that the user named must be that engine. One from the default list is left out in the
 * end. */
static bool check_strategies(const gm_row_batch *batch) {
    const gm_study *study = batch->worker->run->own;
    gm_chunk *chunk = batch->worker->chunk;
    if (!batch->puzzles.rules || !batch->puzzles.count)
        return true;
    size_t first = 0;
    while (batch->reasons[first])
        first++;
    for (size_t i = 0; i < study->own_count; i++) {
        const gm_strategy *strategy = &study->strategy[i].parsed;
        if (!gm_check_strategy(batch, strategy))
            return false;
        if (!gm_is_general_replaced(strategy, *batch->puzzles.rules))
            continue;
        if (study->sweeps.count || (study->baseline_name && study->baseline == i))
            return gm_fail(&chunk->failure,
                           "%s, line %" PRIu64
                           ": general cannot honour rules on a board up to 9x9; the variant engine "
                           "solves those, under the name lanes",
                           gm_input_name(chunk->input), batch->next[first].line);
        chunk->tally.counter[GM_NOT_GENERAL] += batch->puzzles.count;
    }
    return true;
}

static bool time_batch(gm_row_batch *batch) {
    gm_worker *worker = batch->worker;
    if (!check_strategies(batch))
        return false;
    gm_run_set set = {.batch = batch,
                      .study = worker->run->own,
                      .rows = gm_scratch(worker, batch->puzzles.count, sizeof(gm_row))};
    for (gm_row row; set.rows && gm_next_record_row(batch, &row);) {
        if (row.puzzle.cells && gm_is_invalid(&row.puzzle))
            row.status = GM_INVALID;
        worker->chunk->tally.counter[row.status]++;
        if (row.puzzle.cells && row.status == GM_VALID)
            set.rows[set.puzzles++] = row;
    }
    set.runs = set.puzzles * set.study->forms;
    size_t largest = set.study->own_count < set.study->strategy_count ? PROGRAM_BLOCK
                     : set.study->has_lanes                           ? LANE_BLOCK
                                                                      : PLAIN_BLOCK;
    set.block = (set.runs + FEWEST_BLOCKS - 1) / FEWEST_BLOCKS;
    set.block = set.block < largest ? set.block : largest;
    /* Whole multiples, so that lanes are timed on the same segments whichever other strategies take
     * part. */
    if (set.study->has_lanes && set.runs > (size_t)FEWEST_BLOCKS * LANE_BLOCK)
        set.block -= set.block % LANE_BLOCK;
    set.row_of = gm_scratch(worker, set.runs, sizeof *set.row_of);
    set.forms = gm_scratch(worker, set.runs, batch->cells);
    set.solutions = gm_scratch(worker, set.block, batch->cells);
    set.results = gm_scratch(worker, set.runs * set.study->strategy_count, sizeof(gm_result));
    if (!set.rows || !set.runs || !set.row_of || !set.forms || !set.solutions || !set.results)
        return true;
    bool is_sound = make_forms(&set) && time_all(&set);
    for (size_t i = 0; is_sound && i < set.puzzles; i++)
        is_sound = keep_puzzle(&set, i);
    return is_sound;
}

void gm_bench_work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch) && time_batch(&batch);)
        continue;
}
