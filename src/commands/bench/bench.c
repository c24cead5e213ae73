/* `bench`, and its ordered step, which gathers the statistics. A "run" here is one strategy's turn
 * at one form of a puzzle. */
#include "base/escape.h"
#include "base/random.h"
#include "commands/bench/study.h"

enum {
    RUNS_A_CHUNK = 2048,
    RUNS_A_PLAIN_CHUNK = 64,
    RUNS_FOR_PROGRAMS = 16384,
    USUAL_BUDGET = 10000
};

#define FIGURE_COLUMNS                                                                             \
    "corpus,strategy,puzzles,gave_up,no_guess,per_second,"                                         \
    "guesses_mean,guesses_median,guesses_p99,guesses_max,"                                         \
    "time_ns_mean,time_ns_median,time_ns_p99,time_ns_max,ratio,ratio_low,ratio_high"
#define COMPARISON_COLUMNS "ratio_bound,baseline,ratio_runs"

static const gm_option options[] = {
    {"strategy", "SPEC", "may repeat; a list such as branch=mrv+wdeg sweeps", gm_parse_texts,
     .offset = offsetof(gm_study, sweeps)},
    {"external", "NAME=COMMAND",
     "a program that reads a puzzle a line and writes a solution a line; may repeat",
     gm_parse_texts, .offset = offsetof(gm_study, externals)},
    {"timeout", "SECONDS", "fail if such a program writes nothing for so long (default 60)",
     gm_parse_count, offsetof(gm_study, timeout), .initial = 60, .least = 1, .most = UINT32_MAX},
    {"shuffles", "K", "equivalent forms of each puzzle (default 1); 0 takes it as it is",
     gm_parse_count, offsetof(gm_study, shuffles), .initial = 1, .most = 10000},
    {"runs", "FILE", "every run, as CSV or JSON Lines", gm_parse_text,
     offsetof(gm_run, pipeline.output[GM_EXTRA]), .in_run = true},
    {"report", "FILE.html", "a page with the table and charts", gm_parse_text,
     offsetof(gm_run, pipeline.output[GM_PAGE]), .in_run = true},
    {"figures", "FOLDER", "each chart as SVG, with its points as CSV", gm_parse_text,
     .offset = offsetof(gm_study, figures)},
    {"baseline", "NAME", "the strategy or program that ratios refer to", gm_parse_text,
     .offset = offsetof(gm_study, baseline_name)},
    {"format", "csv|tsv|json|jsonl|latex", "of the table (default: CSV)", gm_parse_format,
     offsetof(gm_run, format), .in_run = true},
    {0},
};

static bool prepare_corpus(gm_run *run, size_t index, gm_failure *failure) {
    const gm_study *study = run->own;
    gm_corpus_study *corpus = &study->corpus[index];
    size_t count = study->strategy_count;
    corpus->name = gm_input_name(&run->pipeline.inputs[index]);
    corpus->study = study;
    corpus->stats = gm_allocate(&run->arena, count, sizeof(gm_strategy_stats), failure);
    for (size_t i = 0; corpus->stats && i < count; i++) {
        gm_strategy_stats *own = &corpus->stats[i];
        own->strategy = &study->strategy[i];
        own->corpus = corpus;
        own->unfinished = gm_allocate(&run->arena, count, sizeof(gm_unfinished), failure);
    }
    return !gm_has_failed(failure);
}

/* Makes the comparison with programs fair. A program is asked for one solution, so the strategies
 * are too. It is timed by the clock and may have threads of its own, so nothing else runs
 * meanwhile. */
static bool prepare_for_programs(gm_run *run, gm_failure *failure) {
    if (!gm_is_given(run, "limit"))
        run->solver.limit = 1;
    if (!gm_is_given(run, "threads"))
        run->pipeline.threads = 1;
    if (run->columns)
        return true;
    run->table[GM_RESULTS].count = 0;
    return gm_choose_columns(&run->table[GM_RESULTS], gm_bench_columns, "--columns",
                             FIGURE_COLUMNS ",start_up_ns," COMPARISON_COLUMNS, &run->arena,
                             failure);
}

static bool prepare(gm_run *run, gm_failure *failure) {
    gm_study *study = run->own;
    gm_pipeline *pipeline = &run->pipeline;
    run->uses_chance = true;
    if (!gm_is_given(run, "max-guesses"))
        run->solver.max_guesses = USUAL_BUDGET;
    gm_choose_all_columns(&run->table[GM_EXTRA], gm_runs_columns);
    study->max_guesses = run->solver.max_guesses;
    study->forms = study->shuffles ? study->shuffles : 1;
    study->corpus_count = pipeline->input_count;
    study->corpus = gm_allocate(&run->arena, study->corpus_count, sizeof *study->corpus, failure);
    if (!study->corpus || !gm_choose_strategies(run, failure))
        return false;
    for (size_t i = 0; i < study->corpus_count; i++)
        if (!prepare_corpus(run, i, failure))
            return false;
    if (study->externals.count && !prepare_for_programs(run, failure))
        return false;
    if ((study->baseline_name && !gm_find_baseline(study, failure)) ||
        (study->figures && !gm_prepare_figures(run, failure)))
        return false;
    /* Chunks have a fixed size. Sized by time, they would shrink to suit the slowest strategy, and
     * be too small to fill the lanes. */
    size_t runs = study->externals.count ? RUNS_FOR_PROGRAMS
                  : study->has_lanes     ? RUNS_A_CHUNK
                                         : RUNS_A_PLAIN_CHUNK;
    pipeline->chunk_records = (runs + study->forms - 1) / study->forms;
    return !gm_has_failed(failure);
}

/* `first` is the first strategy's timing of one form; the others' follow it. */
static void gather_run(const gm_study *study, gm_corpus_study *corpus, const gm_timing *first) {
    /* Each run so far is equally likely to be in the sample. */
    uint64_t slot =
        corpus->runs < GM_SAMPLED_RUNS ? corpus->runs : gm_mix(corpus->runs) % (corpus->runs + 1);
    corpus->runs++;
    for (size_t i = 0; i < study->strategy_count; i++) {
        gm_strategy_stats *own = &corpus->stats[i];
        gm_timing timing = first[i];
        gm_histogram_add(&own->guesses, timing.guesses);
        gm_histogram_add(&own->time_ns, timing.time_ns);
        own->gave_up += timing.gave_up;
        own->turns += timing.starts_block;
        own->start_up_ns += timing.starts_block ? timing.start_up_ns : 0;
        if (slot < GM_SAMPLED_RUNS)
            own->sampled_guesses[slot] = timing.gave_up ? GM_UNLIMITED : timing.guesses;
        if (timing.gave_up)
            continue;
        own->no_guess += timing.guesses == 0;
        gm_histogram_add(&own->finished_guesses, timing.guesses);
        gm_histogram_add(&own->finished_time_ns, timing.time_ns);
    }
}

/* A puzzle's hardness is the fewest guesses that any strategy needed. One that gave up counts only
 * if all did. */
static void add_hardness(const gm_study *study, const gm_timing *timings, gm_hard_puzzle *puzzle) {
    const gm_timing *best = timings;
    for (const gm_timing *other = timings; other < timings + study->own_count; other++)
        if (other->gave_up != best->gave_up ? best->gave_up : other->guesses < best->guesses)
            best = other;
    puzzle->gave_up += best->gave_up;
    puzzle->guesses += (double)best->guesses / (double)study->forms;
}

/* Inserts the puzzle among the hardest, if it belongs there. */
static void rank_puzzle(gm_corpus_study *corpus, gm_hard_puzzle *puzzle, gm_puzzle grid) {
    size_t at = corpus->puzzles < GM_HARDEST ? (size_t)corpus->puzzles : GM_HARDEST;
    for (corpus->puzzles++; at && corpus->hardest[at - 1].guesses < puzzle->guesses; at--)
        if (at < GM_HARDEST)
            corpus->hardest[at] = corpus->hardest[at - 1];
    if (at < GM_HARDEST) {
        *gm_spell_grid(grid.board, grid.cells, puzzle->text) = '\0';
        corpus->hardest[at] = *puzzle;
    }
}

static void gather(gm_worker *worker) {
    const gm_chunk *chunk = worker->chunk;
    const gm_timed_puzzle *kept = chunk->kept;
    gm_study *study = worker->run->own;
    gm_corpus_study *corpus = &study->corpus[chunk->input - worker->run->pipeline.inputs];
    study->worked_ns += chunk->tally.counter[GM_WORKED_NS];
    study->not_general += chunk->tally.counter[GM_NOT_GENERAL];
    study->lost_ns += chunk->tally.counter[GM_LOST_NS];
    for (size_t i = 0; i < chunk->kept_count; i++) {
        gm_hard_puzzle puzzle = {.id = kept[i].id};
        for (size_t k = 0; k < study->forms; k++) {
            gather_run(study, corpus, kept[i].timings + k * study->strategy_count);
            add_hardness(study, kept[i].timings + k * study->strategy_count, &puzzle);
        }
        gm_compare_puzzle(study, corpus, kept[i].timings);
        rank_puzzle(corpus, &puzzle, kept[i].grid);
    }
}

static void write_rows(gm_worker *worker, const gm_study *study) {
    gm_put_header(&worker->chunk->rows[GM_RESULTS], &worker->run->table[GM_RESULTS]);
    for (size_t i = 0; i < study->corpus_count; i++)
        for (size_t k = 0; k < study->strategy_count; k++)
            gm_write_row(worker, GM_RESULTS, &(gm_row){.own = &study->corpus[i].stats[k]});
}

static void conclude(gm_worker *worker) {
    const gm_run *run = worker->run;
    gm_study *study = run->own;
    gm_buffer *rows = worker->chunk->rows;
    if (study->not_general) /* which is the last of the default list */
        study->own_count = --study->strategy_count;
    for (size_t i = 0; i < study->corpus_count; i++)
        gm_conclude_ratios(study, &study->corpus[i], run->solver.seed);
    if (run->format == &gm_sinks[GM_LATEX])
        gm_put_bench_latex(&rows[GM_RESULTS], run);
    else if (run->is_on_terminal && !run->columns && !run->format)
        gm_put_bench_text(&rows[GM_RESULTS], study);
    else
        write_rows(worker, study);
    if (study->figures)
        gm_write_figures(study, &worker->chunk->failure);
    if (run->pipeline.output[GM_PAGE])
        gm_put_bench_page(&rows[GM_PAGE], run);
}

static void note_comparison(gm_facts *facts, const gm_study *study, const gm_corpus_study *corpus) {
    gm_note_open(facts, NULL, '{');
    gm_note_text(facts, "corpus", gm_span_of(corpus->name));
    gm_note_text(facts, "baseline", gm_span_of(corpus->baseline->strategy->name));
    gm_note_count(facts, "runs", corpus->runs);
    gm_note_count(facts, "ratio_runs", gm_compared_runs(corpus));
    gm_note_open(facts, "lower_bounds", '[');
    for (size_t i = 0; i < study->strategy_count; i++)
        if (corpus->stats[i].ratio_is_bound)
            gm_note_text(facts, NULL, gm_span_of(study->strategy[i].name));
    gm_note_close(facts, ']');
    gm_note_close(facts, '}');
    if (study->corpus_count > 1) {
        gm_put_printable(&facts->text, gm_span_of(corpus->name));
        gm_put_string(&facts->text, ": ");
    }
    gm_put_comparison(&facts->text, study, corpus);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const gm_study *study = run->own;
    gm_note_provenance(facts, run);
    gm_note_real(facts, "lost_seconds", (double)study->lost_ns / 1e9);
    gm_note_open(facts, "comparisons", '[');
    for (size_t i = 0; i < study->corpus_count; i++)
        if (study->corpus[i].baseline && study->corpus[i].runs)
            note_comparison(facts, study, &study->corpus[i]);
    gm_note_close(facts, ']');
    gm_put_doubts(&facts->warnings, study);
    if (study->not_general)
        gm_put_string(&facts->warnings,
                      "general is left out, since it cannot honour rules on a board up to 9x9\n");
}

const gm_command gm_bench_command = {
    .name = "bench",
    .purpose = "compare solver strategies, and other people's solvers",
    .about =
        "Runs each strategy on the same shuffled forms of each puzzle, in turns. A run gives up\n"
        "after 10,000 guesses unless --max-guesses says otherwise, and its strategy's figures\n"
        "are then lower bounds. Ratios are to --baseline, or the first that finished every run.\n"
        "With --external, --limit and --threads default to 1. A strategy is a preset\n"
        "(naive, norvig, dlx, lanes, general), or any of these, which default to norvig's:\n"
        "  propagate=none|naked|hidden|locked|subsets\n"
        "  branch=first|random|mrv|mrv-degree|unit|wdeg|plugin\n"
        "  order=ascending|random|lcv\n",
    .examples = "gridmill bench corpus.txt.gz\n"
                "gridmill bench hard.txt --strategy propagate=locked,branch=mrv+wdeg \\\n"
                "    --shuffles 10 --seed 1 --figures figures -o table.tex\n"
                "gridmill bench hard.txt --external 'qqwing=qqwing --solve --one-line'\n",
    .options = options,
    .shared_options = GM_READS_GRIDS | GM_WRITES_TABLE | GM_TAKES_PUZZLE | GM_TAKES_RULES |
                      GM_TAKES_SEARCH | GM_TAKES_SEED,
    .own_size = sizeof(gm_study),
    .columns = gm_bench_columns,
    .default_columns = FIGURE_COLUMNS "," COMPARISON_COLUMNS,
    .concludes_with_table = true,
    .takes_marks = true,
    .hashes_inputs = true,
    .prepare = prepare,
    .summarise = summarise,
    .steps = {.parallel = gm_bench_work,
              .ordered = gather,
              .conclude = conclude,
              .kept_size = sizeof(gm_timed_puzzle)},
};
