#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static uint64_t count_in_environment(const char *name, uint64_t most) {
    const char *text = getenv(name);
    uint64_t count;
    return text && gm_read_count((gm_span){text, strchrnul(text, ',')}, &count) && count <= most
               ? count
               : 0;
}

static unsigned choose_threads(const gm_run *run) {

    uint64_t threads =
        run->threads ? run->threads : count_in_environment("OMP_NUM_THREADS", GM_MAX_THREADS);
    return threads ? (unsigned)threads : gm_processors();
}

static bool is_all_in_order(const gm_tally *tally) {
    const uint64_t *count = tally->counter;
    return !(count[GM_MULTIPLE] || count[GM_UNSOLVABLE] || count[GM_GAVE_UP] || count[GM_INVALID] ||
             count[GM_MALFORMED]);
}

static int report_success(gm_run *run) {
    const char *name = run->pipeline.summary;
    gm_failure *failure = &run->outcome.failure;
    gm_facts facts = {0};
    gm_summarise(&facts, run);
    if (run->command->summarise)
        run->command->summarise(run, &facts);
    bool holds = !facts.check_failed && (!run->strict || is_all_in_order(&run->outcome.tally));
    gm_put_string(&facts.json, "}\n");
    if (!run->quiet)
        gm_show(gm_contents(&facts.text));
    for (gm_span rest = gm_contents(&facts.warnings); rest.at < rest.end;) {
        gm_span line = gm_take_line(&rest);
        gm_say("warning: %.*s", (int)gm_length(line), line.at);
    }
    bool is_saved =
        !name || (facts.json.failed ? gm_fail_memory(failure)
                                    : gm_write_file(name, gm_contents(&facts.json), failure));
    gm_buffer_free(&facts.json);
    gm_buffer_free(&facts.text);
    gm_buffer_free(&facts.warnings);
    if (!is_saved)
        return gm_report_failure(failure);
    return holds ? GM_EXIT_DONE : GM_EXIT_CHECK_FAILED;
}

static int report(gm_run *run, bool finished) {
    const gm_outcome *outcome = &run->outcome;
    const char *name = run->pipeline.output[GM_RESULTS];

    if (outcome->went_back && !run->quiet)
        gm_say("what was saved of %s was cut short or damaged, so the run went back to record "
               "%" PRIu64,
               name, outcome->resumed_records + 1);
    if (finished)
        return report_success(run);
    int status = gm_report_failure(&outcome->failure);
    if (outcome->is_resumable)
        gm_say("the rows so far are in %s.partial; the same command with --resume goes on", name);
    if (outcome->must_start_afresh)
        gm_say(
            "the rows so far are in %s.partial; with a sound copy of the input, the same command "
            "starts afresh",
            name);
    if (outcome->tally.records && run->uses_chance && !run->pipeline.seed_is_given)
        gm_say("the seed was %" PRIu64, run->solver.seed);
    return status;
}

int gm_execute(gm_run *run) {
    gm_pipeline *pipeline = &run->pipeline;
    const char *results = pipeline->output[GM_RESULTS];
    gm_failure failure = {0};
    run->is_on_terminal = results && strcmp(results, "-") == 0 && isatty(STDOUT_FILENO);
    run->count_team = (gm_count_team){PTHREAD_MUTEX_INITIALIZER, choose_threads(run)};
    pipeline->threads = run->is_one_puzzle ? 1 : run->count_team.threads;
    pipeline->chunk_records = count_in_environment("GRIDMILL_CHUNK", 1 << 16);
    if ((run->shard && !gm_choose_shard(run, &failure)) || !gm_prepare_run(run, &failure))
        return gm_report_failure(&failure);

    gm_show_progress(run);
    bool finished = gm_run_pipeline(pipeline, &run->outcome);
    gm_erase_progress();
    return report(run, finished);
}
