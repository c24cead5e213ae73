/* The runs of one chunk: the same forms under every strategy, timed in turns, and checked. */
#include <inttypes.h>

#include "canon/transform.h"
#include "commands/bench/heat.h"
#include "grid/answer.h"
#include "grid/validate.h"

/* Lanes need many puzzles at once, a program needs far more to outweigh its start, and an interval
 * needs several blocks. */
enum { PLAIN_BLOCK = 8, LANE_BLOCK = 256, PROGRAM_BLOCK = 4096, FEWEST_BLOCKS = 8 };

static void make_forms(gm_heat *this) {
    uint8_t *form = this->forms;
    const gm_row **row_of = this->row_of;
    for (const gm_row *row = this->rows; row < this->rows + this->puzzles; row++) {
        gm_random random = gm_stream_for(this->batch->options.seed, row->record->id);
        for (size_t k = 0; k < this->study->forms; k++, form += this->batch->cells) {
            gm_transform transform = gm_random_transform(row->puzzle.board->shape, &random);
            *row_of++ = row;
            if (this->study->shuffles)
                gm_apply_transform(&transform, row->puzzle.cells, form);
            else
                memcpy(form, row->puzzle.cells, this->batch->cells);
        }
    }
}

bool gm_refuse_run(const gm_heat *this, size_t strategy, size_t run, const char *fault) {
    gm_chunk *chunk = this->batch->worker->chunk;
    const gm_contestant *it = &this->study->strategy[strategy];
    return gm_fail(&chunk->failure, "%s, line %" PRIu64 ": the %s %s %s",
                   gm_input_name(chunk->input), this->row_of[run]->record->line,
                   it->command ? "program" : "strategy", it->name, fault);
}

static bool time_block(const gm_heat *this, size_t strategy, size_t first, size_t count) {
    if (strategy >= this->study->own_count)
        return gm_time_external(this, strategy, first, count);
    if (!gm_time_engine(this, strategy, first, count))
        return false;
    size_t cells = this->batch->cells;
    const gm_result *results = this->results + strategy * this->runs + first;
    for (size_t i = 0; i < count; i++)
        if (results[i].solutions &&
            !gm_is_solution(this->batch->puzzles.board->shape, this->forms + (first + i) * cells,
                            this->solutions + i * cells))
            return gm_refuse_run(this, strategy, first + i, "gave a wrong solution");
    return true;
}

/* The order turns from block to block, so that no strategy always has the warmest caches. */
static bool time_all(gm_heat *this) {
    size_t strategies = this->study->strategy_count;
    if (!strategies)
        return true;
    for (size_t i = 0; i < strategies; i++)
        if (!(i < this->study->own_count ? gm_warm_up_engine(this, i) : gm_time_start_up(this, i)))
            return false;
    size_t turn =
        gm_stream_for(this->batch->options.seed, this->rows->record->id).state % strategies;
    for (size_t first = 0; first < this->runs; first += this->block, turn++) {
        size_t count = this->runs - first < this->block ? this->runs - first : this->block;
        for (size_t i = 0; i < strategies; i++)
            if (!time_block(this, (i + turn) % strategies, first, count))
                return false;
    }
    return true;
}

static bool has_given_up(const gm_heat *this, const gm_result *result) {
    uint64_t limit = this->batch->options.limit;
    return !result->complete && (!limit || result->solutions < limit);
}

static bool verdicts_agree(const gm_heat *this, size_t run) {
    const gm_result *known = NULL;
    for (size_t i = 0; i < this->study->own_count; i++) {
        const gm_result *result = &this->results[i * this->runs + run];
        if (has_given_up(this, result))
            continue;
        if (known && known->solutions != result->solutions)
            return gm_refuse_run(this, i, run, "disagrees with an earlier one");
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
static void record_run(const gm_heat *this, size_t run, gm_timing *timings) {
    gm_worker *worker = this->batch->worker;
    size_t form = run % this->study->forms;
    gm_row row = *this->row_of[run];
    for (size_t i = 0; i < this->study->strategy_count; i++) {
        const gm_result *result = &this->results[i * this->runs + run];
        bool is_own = i < this->study->own_count, gave_up = is_own && has_given_up(this, result);
        timings[i] = (gm_timing){result->guesses, result->time_ns, this->start_up_ns[i], gave_up,
                                 run % this->block == 0};
        row.status = gave_up ? GM_GAVE_UP : (gm_status)result->status;
        row.result = is_own ? result : NULL;
        row.own = &(entrant){this->study->strategy[i].name, this->study->shuffles ? form + 1 : 0};
        if (worker->run->pipeline.output[GM_EXTRA])
            gm_write_row(worker, GM_EXTRA, &row);
    }
}

static bool keep_puzzle(const gm_heat *this, size_t puzzle) {
    gm_chunk *chunk = this->batch->worker->chunk;
    const gm_row *row = &this->rows[puzzle];
    size_t forms = this->study->forms, strategies = this->study->strategy_count;
    gm_timing *timings =
        gm_allocate(&chunk->arena, forms * strategies, sizeof *timings, &chunk->failure);
    const uint8_t *cells = gm_keep(chunk, row->puzzle.cells, this->batch->cells);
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

static bool run_heat(gm_row_batch *batch) {
    gm_worker *worker = batch->worker;
    gm_heat this = {.batch = batch,
                    .study = worker->run->own,
                    .rows = gm_scratch(worker, batch->puzzles.count, sizeof(gm_row))};
    for (gm_row row; this.rows && gm_next_record_row(batch, &row);) {
        if (row.puzzle.cells && gm_has_clash(row.puzzle.board->shape, row.puzzle.cells))
            row.status = GM_INVALID;
        worker->chunk->tally.counter[row.status]++;
        if (row.puzzle.cells && row.status == GM_VALID)
            this.rows[this.puzzles++] = row;
    }
    this.runs = this.puzzles * this.study->forms;
    size_t largest = this.study->own_count < this.study->strategy_count ? PROGRAM_BLOCK
                     : this.study->has_lanes                            ? LANE_BLOCK
                                                                        : PLAIN_BLOCK;
    this.block = (this.runs + FEWEST_BLOCKS - 1) / FEWEST_BLOCKS;
    this.block = this.block < largest ? this.block : largest;
    /* So that the lanes' stints are the same in any company. */
    if (this.study->has_lanes && this.runs > (size_t)FEWEST_BLOCKS * LANE_BLOCK)
        this.block -= this.block % LANE_BLOCK;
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
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch) && run_heat(&batch);)
        continue;
}
