#include "analysis/analysis.h"
#include "base/clock.h"
#include "commands/rows/batch.h"

/* Counters of the puzzles of each depth. The last is for all from there up. */
enum { DEPTHS = GM_OWN_COUNTERS, COUNTED_DEPTHS = 5 };

typedef struct findings {
    gm_analysis analysis;
    const char *redundant, *backdoor;
} findings;

#define FINDING(name, type, topic, expression)                                                     \
    GM_DEFINE_COLUMN(static, name##_column, name, type, findings,                                  \
                     own && own->analysis.known & (topic), expression)

FINDING(redundant, WORD, GM_REDUNDANT, own->redundant);
FINDING(automorphisms, COUNT, GM_AUTOMORPHISMS, own->analysis.automorphisms);
FINDING(trial_depth, COUNT, GM_TRIAL_DEPTH, own->analysis.trial_depth);
FINDING(backdoor_size, COUNT, GM_BACKDOORS, own->analysis.backdoor_size);
FINDING(backdoors, COUNT, GM_BACKDOORS, own->analysis.backdoors);
FINDING(backdoor, WORD, GM_BACKDOORS, own->backdoor);

static uint32_t topics_of(const gm_table *table) {
    bool has_backdoors = gm_table_has(table, &backdoor_size_column) ||
                         gm_table_has(table, &backdoors_column) ||
                         gm_table_has(table, &backdoor_column);
    return (gm_table_has(table, &redundant_column) ? GM_REDUNDANT : 0U) |
           (gm_table_has(table, &automorphisms_column) ? GM_AUTOMORPHISMS : 0U) |
           (gm_table_has(table, &trial_depth_column) ? GM_TRIAL_DEPTH : 0U) |
           (has_backdoors ? GM_BACKDOORS : 0U);
}

static void list_cell(gm_buffer *to, size_t side, size_t cell) {
    gm_put_format(to, "%sr%zuc%zu", to->length ? " " : "", cell / side + 1, cell % side + 1);
}

/* `lists` is room for two lists of cells. */
static bool analyze_row(const gm_row_batch *batch, gm_row row, uint32_t wanted,
                        gm_buffer lists[2]) {
    gm_worker *worker = batch->worker;
    size_t side = gm_side(row.puzzle.board->shape);
    uint8_t redundant[GM_MAX_CELLS];
    findings it = {.analysis.status = row.status};
    uint64_t started = gm_now_ns();
    if (!gm_succeeded(worker, gm_analyze_solved(&batch->options, wanted, row.puzzle.cells,
                                                row.solution, redundant, &it.analysis)))
        return false;
    row.result = &(gm_result){.time_ns = gm_now_ns() - started};
    lists[0].length = lists[1].length = 0;
    for (size_t cell = 0; it.analysis.known & GM_REDUNDANT && cell < batch->cells; cell++)
        if (redundant[cell])
            list_cell(&lists[0], side, cell);
    for (size_t i = 0; i < it.analysis.backdoor_size; i++)
        list_cell(&lists[1], side, it.analysis.backdoor[i]);
    it.redundant = gm_buffer_string(&lists[0]);
    it.backdoor = gm_buffer_string(&lists[1]);
    if (lists[0].failed || lists[1].failed)
        return gm_fail_memory(&worker->chunk->failure);
    if (it.analysis.known & GM_TRIAL_DEPTH) {
        size_t depth = it.analysis.trial_depth;
        worker->chunk->tally
            .counter[DEPTHS + (depth < COUNTED_DEPTHS ? depth : COUNTED_DEPTHS - 1)]++;
    }
    if (row.status == GM_UNIQUE && it.analysis.status == GM_GAVE_UP) {
        row.status = GM_GAVE_UP;
        row.detail = GM_UNDECIDED_CLUE;
    }
    if (row.status == GM_UNIQUE && it.analysis.known != wanted)
        row.detail = "depths and backdoors are for 9x9; automorphisms also for 4x4 and 6x6";
    row.own = &it;
    gm_emit(worker, &row);
    return true;
}

static void work(gm_worker *worker) {
    uint32_t wanted = topics_of(&worker->run->table[GM_RESULTS]);
    gm_buffer lists[2] = {{0}};
    bool goes_on = true;
    for (gm_row_batch batch = {.worker = worker}; goes_on && gm_next_solved_puzzles(&batch);)
        for (gm_row row; goes_on && gm_next_puzzle_row(&batch, &row);)
            goes_on = analyze_row(&batch, row, wanted, lists);
    gm_buffer_free(&lists[0]);
    gm_buffer_free(&lists[1]);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    static const char *const names[COUNTED_DEPTHS] = {"0", "1", "2", "3", "4+"};
    if (!gm_table_has(&run->table[GM_RESULTS], &trial_depth_column))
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

static const gm_column *const columns[] = {
    GM_PUZZLE_COLUMNS,   &gm_solution_column,
    &redundant_column,   &automorphisms_column,
    &trial_depth_column, &backdoor_size_column,
    &backdoors_column,   &backdoor_column,
    &gm_time_ns_column,  NULL,
};

const gm_command gm_analyze_command = {
    .name = "analyze",
    .purpose = "redundant clues, automorphisms, trial-and-error depth, backdoors",
    .about =
        "Only the columns that are asked for are worked out. All but the automorphisms need a\n"
        "unique puzzle.\n",
    .examples =
        "gridmill analyze hardest.txt -o analyses.csv\n"
        "gridmill analyze hardest.txt --columns puzzle,trial_depth,backdoor_size,backdoors\n",
    .shared_options = GM_ROW_FOR_EACH_GRID | GM_TAKES_BUDGET,
    .columns = columns,
    .default_columns = "id,puzzle,status,clues,redundant,automorphisms,trial_depth,detail",
    .main_column = &trial_depth_column,
    .takes_full_grids = true,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
    .summarise = summarise,
};
