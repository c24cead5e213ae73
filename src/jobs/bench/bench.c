/* The recipe of `bench`, and its ordered step, which gathers the statistics. */
#include <stdlib.h>

#include "base/random.h"
#include "jobs/bench/study.h"
#include "jobs/jobs.h"

enum { RUNS_A_CHUNK = 2048, RUNS_A_PLAIN_CHUNK = 64 };

static bool prepare(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure) {
    gm_study *study = task->own;
    const gm_settings *settings = task->settings;
    *study = (gm_study){.settings = settings,
                        .inputs = plan->inputs,
                        .forms = settings->shuffles ? settings->shuffles : 1,
                        .corpus = calloc(plan->input_count, sizeof *study->corpus)};
    if (!study->corpus)
        return gm_fail_memory(failure);
    if (!gm_choose_strategies(study, failure))
        return false;
    for (; study->corpus_count < plan->input_count; study->corpus_count++) {
        gm_corpus_study *corpus = &study->corpus[study->corpus_count];
        corpus->name = gm_input_name(&plan->inputs[study->corpus_count]);
        corpus->standing = calloc(study->strategy_count, sizeof *corpus->standing);
        if (!corpus->standing)
            return gm_fail_memory(failure);
    }
    /* Sized by time, chunks would shrink to suit the slowest strategy, and starve the lanes. */
    plan->chunk_records =
        ((size_t)(study->has_lanes ? RUNS_A_CHUNK : RUNS_A_PLAIN_CHUNK) - 1) / study->forms + 1;
    job->header[GM_RESULTS] = gm_span_of("");
    job->header[GM_EXTRA] = gm_span_of(GM_RUNS_HEADER);
    return true;
}

static void release(gm_task *task) {
    gm_study *study = task->own;
    for (size_t i = 0; i < study->corpus_count; i++)
        free(study->corpus[i].standing);
    free(study->corpus);
    gm_buffer_free(&study->names);
}

static void gather_run(const gm_study *study, gm_corpus_study *corpus, gm_span *notes,
                       gm_hard_puzzle *puzzle) {
    /* Each run so far is equally likely to be in the sample. */
    uint64_t slot =
        corpus->runs < GM_SAMPLED_RUNS ? corpus->runs : gm_mix(corpus->runs) % (corpus->runs + 1);
    gm_run_note first, note;
    memcpy(&first, notes->at, sizeof first);
    corpus->runs++;
    corpus->blocks += first.starts_block;
    for (gm_standing *own = corpus->standing; own < corpus->standing + study->strategy_count;
         own++) {
        gm_take_bytes(notes, &note, sizeof note);
        own->all_time_ns += note.time_ns;
        own->gave_up += note.gave_up;
        puzzle->gave_up += note.gave_up;
        puzzle->guesses += (double)note.guesses / (double)(study->forms * study->strategy_count);
        if (slot < GM_SAMPLED_RUNS)
            own->sampled_guesses[slot] = note.gave_up ? GM_UNLIMITED : note.guesses;
        if (note.gave_up)
            continue;
        own->no_guess += note.guesses == 0;
        gm_histogram_add(&own->guesses, note.guesses);
        gm_histogram_add(&own->time_ns, note.time_ns);
        if (!first.gave_up)
            gm_pair(&own->against_first, corpus->blocks, note.time_ns, first.time_ns);
    }
}

static void rank_puzzle(gm_corpus_study *corpus, const gm_hard_puzzle *puzzle, const char *text) {
    size_t at = corpus->puzzles < GM_HARDEST ? (size_t)corpus->puzzles : GM_HARDEST;
    for (corpus->puzzles++; at && corpus->hardest[at - 1].guesses < puzzle->guesses; at--)
        if (at < GM_HARDEST)
            corpus->hardest[at] = corpus->hardest[at - 1];
    if (at < GM_HARDEST) {
        memcpy(&corpus->hardest[at], puzzle, offsetof(gm_hard_puzzle, text));
        memcpy(corpus->hardest[at].text, text, strlen(text) + 1);
    }
}

static void gather(const gm_desk *desk) {
    gm_study *study = desk->task->own;
    gm_corpus_study *corpus = &study->corpus[desk->chunk->input - study->inputs];
    for (gm_span notes = gm_contents(&desk->chunk->notes); notes.at < notes.end;) {
        gm_hard_puzzle puzzle;
        puzzle.gave_up = 0;
        puzzle.guesses = 0;
        gm_take_bytes(&notes, &puzzle.id, sizeof puzzle.id);
        const char *text = notes.at;
        notes.at += strlen(text) + 1;
        for (size_t k = 0; k < study->forms; k++)
            gather_run(study, corpus, &notes, &puzzle);
        rank_puzzle(corpus, &puzzle, text);
    }
}

static void conclude(const gm_desk *desk) {
    gm_study *study = desk->task->own;
    for (gm_corpus_study *corpus = study->corpus; corpus < study->corpus + study->corpus_count;
         corpus++)
        for (gm_standing *own = corpus->standing; own < corpus->standing + study->strategy_count;
             own++)
            own->ratio = gm_paired_ratio(&own->against_first, desk->settings->solver.seed);
    if (desk->settings->is_on_terminal && !desk->settings->columns)
        gm_put_bench_text(&desk->chunk->rows[GM_RESULTS], study);
    else
        gm_put_bench_csv(&desk->chunk->rows[GM_RESULTS], study, &desk->task->table);
    if (desk->settings->output[GM_PAGE])
        gm_put_bench_page(&desk->chunk->rows[GM_PAGE], study);
}

const gm_recipe gm_bench_recipe = {
    .columns = gm_bench_columns,
    .default_columns =
        "corpus,strategy,puzzles,gave_up,no_guess,per_second,"
        "guesses_mean,guesses_median,guesses_p99,guesses_max,"
        "time_ns_mean,time_ns_median,time_ns_p99,time_ns_max,ratio,ratio_low,ratio_high",
    .own_size = sizeof(gm_study),
    .has_no_record_rows = true,
    .prepare = prepare,
    .work = gm_bench_work,
    .in_order = gather,
    .conclude = conclude,
    .release = release,
};
