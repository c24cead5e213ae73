/* The runs of one chunk: the same forms under every strategy, timed in turns, and checked. */
#include <inttypes.h>

#include "base/clock.h"
#include "base/escape.h"
#include "canon/transform.h"
#include "grid/validate.h"
#include "jobs/bench/study.h"
#include "jobs/puzzles.h"

enum { FORMS = GM_JOB_SCRATCH, SOLUTIONS, RESULTS, ROWS, ORIGINS };
enum { LANE_BLOCK = 256, PLAIN_BLOCK = 8, FEWEST_BLOCKS = 8, WARM_UP_GUESSES = 100 };

enum { MOST_TRIES = 3, SHORTEST_STALL_NS = 50 * 1000, LONG_BLOCK_NS = 40 * 1000 * 1000 };

/* Which puzzle a run is of, and which of its forms. */
typedef struct origin {
    const gm_row *row;
    size_t form;
} origin;

typedef struct heat {
    const gm_puzzles *batch;
    const gm_study *study;
    gm_row *rows; /* of the puzzles without a clash */
    size_t puzzles, runs, block;
    origin *origins;
    uint8_t *forms, *solutions;
    gm_result *results; /* by strategy, then run */
} heat;

static void make_forms(heat *this) {
    const gm_settings *settings = this->study->settings;
    uint8_t *form = this->forms;
    origin *next = this->origins;
    for (const gm_row *row = this->rows; row < this->rows + this->puzzles; row++) {
        gm_random random = gm_stream_for(settings->solver.seed, row->record->id);
        for (size_t k = 0; k < this->study->forms; k++, form += this->batch->cells) {
            gm_transform transform = gm_random_transform(row->board->shape, &random);
            *next++ = (origin){row, k};
            if (settings->shuffles)
                gm_apply_transform(&transform, row->puzzle, form);
            else
                memcpy(form, row->puzzle, this->batch->cells);
        }
    }
}

static bool refuse(const heat *this, size_t strategy, size_t run, const char *fault) {
    gm_chunk *chunk = this->batch->desk->chunk;
    return gm_fail(&chunk->failure, "%s, line %" PRIu64 ": the strategy %s %s",
                   gm_input_name(chunk->input), this->origins[run].row->record->line,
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
        if (!gm_succeeded(this->batch->desk,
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

static void put_run(const heat *this, size_t strategy, size_t run, bool gave_up) {
    const gm_row *row = this->origins[run].row;
    const gm_result *result = &this->results[strategy * this->runs + run];
    gm_buffer *to = &this->batch->desk->chunk->rows[GM_EXTRA];
    gm_put_file(to, row);
    gm_put_format(to, ",%" PRIu64 ",%" PRIu64 ",", row->record->id,
                  this->study->settings->shuffles ? this->origins[run].form + 1 : 0);
    gm_put_csv_text(to, gm_span_of(this->study->strategy[strategy]));
    gm_put_format(to, ",%s,%" PRIu64 ",%" PRIu64 ",%" PRIu32 ",%" PRIu64 ",%" PRIu64 "\n",
                  gm_status_name(gave_up ? GM_GAVE_UP : (gm_status)result->status), result->guesses,
                  result->backtracks, result->depth, result->propagations, result->time_ns);
}

static bool note_run(const heat *this, size_t run) {
    gm_buffer *notes = &this->batch->desk->chunk->notes;
    if (this->origins[run].form == 0) {
        const gm_row *row = this->origins[run].row;
        gm_put(notes, &row->record->id, sizeof row->record->id);
        gm_put_puzzle(notes, row);
        gm_put_char(notes, '\0');
    }
    for (size_t i = 0; i < this->study->strategy_count; i++) {
        const gm_result *result = &this->results[i * this->runs + run];
        gm_run_note note = {result->guesses, result->time_ns, has_given_up(this, result),
                            run % this->block == 0};
        gm_put(notes, &note, sizeof note);
        if (this->study->settings->output[GM_EXTRA])
            put_run(this, i, run, note.gave_up);
    }
    return verdicts_agree(this, run);
}

static bool run_heat(gm_puzzles *batch) {
    const gm_desk *desk = batch->desk;
    heat this = {.batch = batch,
                 .study = desk->task->own,
                 .rows = gm_scratch(desk, ROWS, batch->count, sizeof(gm_row))};
    for (gm_row row; this.rows && gm_next_record_row(batch, &row);) {
        if (row.puzzle && gm_has_clash(row.board->shape, row.puzzle))
            row.status = GM_INVALID;
        desk->chunk->tally.counter[row.status]++;
        if (row.puzzle && row.status == GM_VALID)
            this.rows[this.puzzles++] = row;
    }
    this.runs = this.puzzles * this.study->forms;
    /* Lanes need many puzzles at once, and an interval needs several blocks. */
    size_t largest = this.study->has_lanes && batch->cells == 81 ? LANE_BLOCK : PLAIN_BLOCK;
    this.block = (this.runs + FEWEST_BLOCKS - 1) / FEWEST_BLOCKS;
    this.block = this.block < largest ? this.block : largest;
    this.origins = gm_scratch(desk, ORIGINS, this.runs, sizeof(origin));
    this.forms = gm_scratch(desk, FORMS, this.runs, batch->cells);
    this.solutions = gm_scratch(desk, SOLUTIONS, this.block, batch->cells);
    this.results =
        gm_scratch(desk, RESULTS, this.runs * this.study->strategy_count, sizeof(gm_result));
    if (!this.rows || !this.runs || !this.origins || !this.forms || !this.solutions ||
        !this.results)
        return true;
    make_forms(&this);
    bool is_sound = time_all(&this);
    for (size_t run = 0; is_sound && run < this.runs; run++)
        is_sound = note_run(&this, run);
    return is_sound;
}

void gm_bench_work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch) && run_heat(&batch);)
        continue;
}
