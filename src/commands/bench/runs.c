/* The runs of one chunk: the same forms under every strategy, timed in turns, and checked. */
#include <inttypes.h>

#include "base/clock.h"
#include "canon/transform.h"
#include "commands/bench/study.h"
#include "commands/common/puzzles.h"
#include "grid/answer.h"
#include "grid/validate.h"

enum { LANE_BLOCK = 256, PLAIN_BLOCK = 8, FEWEST_BLOCKS = 8, WARM_UP_GUESSES = 100 };

enum { MOST_TRIES = 3, SHORTEST_STALL_NS = 50 * 1000, LONG_BLOCK_NS = 40 * 1000 * 1000 };

/* The puzzles of one batch. Its runs are numbered by puzzle, then form. */
typedef struct heat {
    const gm_puzzles *batch;
    const gm_study *study;
    gm_row *rows; /* of the puzzles without a clash */
    size_t puzzles, runs, block;
    const gm_row **row_of; /* by run */
    uint8_t *forms, *solutions;
    gm_result *results; /* by strategy, then run */
} heat;

static void make_forms(heat *this) {
    uint8_t *form = this->forms;
    const gm_row **row_of = this->row_of;
    for (const gm_row *row = this->rows; row < this->rows + this->puzzles; row++) {
        gm_random random = gm_stream_for(this->batch->options.seed, row->record->id);
        for (size_t k = 0; k < this->study->forms; k++, form += this->batch->cells) {
            gm_transform transform = gm_random_transform(row->board->shape, &random);
            *row_of++ = row;
            if (this->study->shuffles)
                gm_apply_transform(&transform, row->puzzle, form);
            else
                memcpy(form, row->puzzle, this->batch->cells);
        }
    }
}

static bool refuse(const heat *this, size_t strategy, size_t run, const char *fault) {
    gm_chunk *chunk = this->batch->worker->chunk;
    return gm_fail(&chunk->failure, "%s, line %" PRIu64 ": the strategy %s %s",
                   gm_input_name(chunk->input), this->row_of[run]->record->line,
                   this->study->strategy[strategy], fault);
}

static bool time_block(const heat *this, size_t strategy, size_t first, size_t count,
                       bool is_warm_up) {
    size_t cells = this->batch->cells;
    gm_result *results = this->results + strategy * this->runs + first;
    gm_options options = this->batch->options;
    options.engine = this->study->strategy[strategy];
    options.max_guesses = is_warm_up ? WARM_UP_GUESSES : options.max_guesses;
    const uint8_t *forms = this->forms + first * cells;
    /* Losing the processor for one time slice would swamp a short block, so that is timed again. */
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        uint64_t started = gm_now_ns(), worked = gm_thread_ns();
        if (!gm_succeeded(this->batch->worker,
                          gm_solve_batch(&options, count, forms, this->solutions, results)))
            return false;
        worked = gm_thread_ns() - worked;
        if (worked > LONG_BLOCK_NS ||
            gm_now_ns() - started < worked + worked / 8 + SHORTEST_STALL_NS)
            break;
    }
    for (size_t i = 0; i < count; i++)
        if (results[i].solutions && !gm_is_solution(this->batch->board->shape, forms + i * cells,
                                                    this->solutions + i * cells))
            return refuse(this, strategy, first + i, "gave a wrong solution");
    return true;
}

/* The order turns from block to block, so that no strategy always has the warmest caches. */
static bool time_all(const heat *this) {
    size_t strategies = this->study->strategy_count;
    if (!strategies)
        return true;
    for (size_t i = 0; i < strategies; i++)
        if (!time_block(this, i, this->runs - 1, 1, true))
            return false;
    size_t turn =
        gm_stream_for(this->batch->options.seed, this->rows->record->id).state % strategies;
    for (size_t first = 0; first < this->runs; first += this->block, turn++) {
        size_t count = this->runs - first < this->block ? this->runs - first : this->block;
        for (size_t i = 0; i < strategies; i++)
            if (!time_block(this, (i + turn) % strategies, first, count, false))
                return false;
    }
    return true;
}

static bool has_given_up(const heat *this, const gm_result *result) {
    uint64_t limit = this->batch->options.limit;
    return !result->complete && (!limit || result->solutions < limit);
}

static bool verdicts_agree(const heat *this, size_t run) {
    const gm_result *known = NULL;
    for (size_t i = 0; i < this->study->strategy_count; i++) {
        const gm_result *result = &this->results[i * this->runs + run];
        if (has_given_up(this, result))
            continue;
        if (known && known->solutions != result->solutions)
            return refuse(this, i, run, "disagrees with an earlier one");
        known = result;
    }
    return true;
}

/* The own part of a row of --runs. */
typedef struct entrant {
    const char *strategy;
    size_t shuffle;
} entrant;

GM_ROW_COLUMN(corpus, TEXT, true, gm_span_of(gm_input_name(row->input)));
GM_OWN_COLUMN(shuffle, COUNT, entrant, own->shuffle);
GM_OWN_COLUMN(strategy, TEXT, entrant, gm_span_of(own->strategy));
GM_ROW_COLUMN(guesses, COUNT, true, row->result->guesses);
GM_ROW_COLUMN(backtracks, COUNT, true, row->result->backtracks);
GM_ROW_COLUMN(depth, COUNT, true, row->result->depth);
GM_ROW_COLUMN(propagations, COUNT, true, row->result->propagations);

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
static void record_run(const heat *this, size_t run, gm_timing *timings) {
    gm_worker *worker = this->batch->worker;
    size_t form = run % this->study->forms;
    gm_row row = *this->row_of[run];
    for (size_t i = 0; i < this->study->strategy_count; i++) {
        const gm_result *result = &this->results[i * this->runs + run];
        bool gave_up = has_given_up(this, result);
        timings[i] = (gm_timing){result->guesses, result->time_ns, gave_up, run % this->block == 0};
        row.status = gave_up ? GM_GAVE_UP : (gm_status)result->status;
        row.result = result;
        row.own = &(entrant){this->study->strategy[i], this->study->shuffles ? form + 1 : 0};
        if (worker->run->pipeline.output[GM_EXTRA])
            gm_write_row(worker, GM_EXTRA, &row);
    }
}

static bool keep_puzzle(const heat *this, size_t puzzle) {
    gm_chunk *chunk = this->batch->worker->chunk;
    const gm_row *row = &this->rows[puzzle];
    size_t forms = this->study->forms, strategies = this->study->strategy_count;
    gm_timing *timings =
        gm_allocate(&chunk->arena, forms * strategies, sizeof *timings, &chunk->failure);
    const uint8_t *cells = gm_keep(chunk, row->puzzle, this->batch->cells);
    if (!timings || !cells)
        return false;
    for (size_t k = 0; k < forms; k++) {
        record_run(this, puzzle * forms + k, timings + k * strategies);
        if (!verdicts_agree(this, puzzle * forms + k))
            return false;
    }
    gm_timed_puzzle *kept = chunk->kept;
    kept[chunk->kept_count++] = (gm_timed_puzzle){row->record->id, gm_grid_in(row, cells), timings};
    return true;
}

static bool run_heat(gm_puzzles *batch) {
    gm_worker *worker = batch->worker;
    heat this = {.batch = batch,
                 .study = worker->run->own,
                 .rows = gm_scratch(worker, batch->count, sizeof(gm_row))};
    for (gm_row row; this.rows && gm_next_record_row(batch, &row);) {
        if (row.puzzle && gm_has_clash(row.board->shape, row.puzzle))
            row.status = GM_INVALID;
        worker->chunk->tally.counter[row.status]++;
        if (row.puzzle && row.status == GM_VALID)
            this.rows[this.puzzles++] = row;
    }
    this.runs = this.puzzles * this.study->forms;
    /* Lanes need many puzzles at once, and an interval needs several blocks. */
    size_t largest = this.study->has_lanes && batch->cells == 81 ? LANE_BLOCK : PLAIN_BLOCK;
    this.block = (this.runs + FEWEST_BLOCKS - 1) / FEWEST_BLOCKS;
    this.block = this.block < largest ? this.block : largest;
    this.row_of = gm_scratch(worker, this.runs, sizeof *this.row_of);
    this.forms = gm_scratch(worker, this.runs, batch->cells);
    this.solutions = gm_scratch(worker, this.block, batch->cells);
    this.results = gm_scratch(worker, this.runs * this.study->strategy_count, sizeof(gm_result));
    if (!this.rows || !this.runs || !this.row_of || !this.forms || !this.solutions || !this.results)
        return true;
    make_forms(&this);
    bool is_sound = time_all(&this);
    for (size_t i = 0; is_sound && i < this.puzzles; i++)
        is_sound = keep_puzzle(&this, i);
    return is_sound;
}

void gm_bench_work(gm_worker *worker) {
    for (gm_puzzles batch = {.worker = worker}; gm_next_puzzles(&batch) && run_heat(&batch);)
        continue;
}
