/* From a request to a plan, and from its outcome to messages and an exit status. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/random.h"
#include "cli/messages.h"
#include "cli/progress.h"
#include "cli/shard.h"
#include "cli/signals.h"
#include "cli/summary.h"
#include "cli/values.h"
#include "io/output.h"

typedef struct run {
    gm_request *request;
    gm_buffer inputs, puzzle, options, names;
    gm_progress progress;
    gm_plan plan;
    gm_task task;
    gm_job job;
    gm_outcome outcome;
} run;

static uint64_t count_in_environment(const char *name, uint64_t most) {
    const char *text = getenv(name);
    uint64_t count;
    return text && gm_read_count((gm_span){text, strchrnul(text, ',')}, &count) && count <= most
               ? count
               : 0;
}

static unsigned choose_threads(const gm_settings *settings) {
    if (settings->puzzle)
        return 1;
    uint64_t threads =
        settings->threads ? settings->threads : count_in_environment("OMP_NUM_THREADS", 4096);
    return threads ? (unsigned)threads : gm_processors();
}

/* Of 53 bits, so that any reader of the summary's JSON keeps it whole. */
static uint64_t fresh_seed(void) {
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        seed = gm_mix(gm_now_ns() ^ (uint64_t)getpid() << 40);
    return seed >> 11;
}

static void list_inputs(run *this) {
    const gm_request *request = this->request;
    const gm_texts *against = &request->settings.against;
    for (; this->plan.unnumbered_inputs < against->count; this->plan.unnumbered_inputs++)
        gm_put(&this->inputs, &(gm_input){against->text[this->plan.unnumbered_inputs], NULL},
               sizeof(gm_input));
    if (request->settings.puzzle) {
        /* Arguments are rows, unless there are too many for that. */
        for (size_t i = 0; i < request->operand_count; i++) {
            gm_put_string(&this->puzzle, request->operands[i]);
            gm_put_char(&this->puzzle, request->operand_count > GM_MAX_SIDE ? ' ' : '\n');
        }
        gm_put(&this->inputs, &(gm_input){"--puzzle", gm_buffer_string(&this->puzzle)},
               sizeof(gm_input));
    } else if (*request->command->operands) {
        for (size_t i = 0; i < request->operand_count || !i; i++)
            gm_put(&this->inputs,
                   &(gm_input){request->operand_count ? request->operands[i] : "-", NULL},
                   sizeof(gm_input));
    }
    this->plan.inputs = (const gm_input *)(void *)this->inputs.data;
    this->plan.input_count = this->inputs.length / sizeof(gm_input);
}

static bool make_plan(run *this, gm_failure *failure) {
    gm_request *request = this->request;
    gm_settings *settings = &request->settings;
    gm_plan *plan = &this->plan;
    settings->is_on_terminal =
        strcmp(settings->output[GM_RESULTS], "-") == 0 && isatty(STDOUT_FILENO);
    *plan = (gm_plan){.hints = &settings->hints,
                      .threads = choose_threads(settings),
                      .chunk_records = count_in_environment("GRIDMILL_CHUNK", 1 << 16),
                      .resume = settings->resume,
                      .cancel = gm_catch_signals(),
                      .progress_context = &this->progress};
    settings->solver.cancel = plan->cancel;
    if (!gm_settle_shard(request, &this->names, failure))
        return false;
    plan->shard = settings->shard;
    plan->summary = settings->summary;
    memcpy(plan->output, settings->output, sizeof plan->output);
    if (!settings->quiet && isatty(STDERR_FILENO) &&
        (!settings->is_on_terminal || request->command->recipe->has_no_record_rows))
        plan->progress = gm_draw_progress;
    if (gm_index_in(request->command->options, ' ', "resume") >= 0) {
        gm_put_canonical_options(&this->options, request);
        plan->options = gm_buffer_string(&this->options);
    }
    if (settings->uses_chance) {
        plan->seed = &settings->solver.seed;
        plan->seed_is_given = gm_given(request, "seed");
        if (!plan->seed_is_given)
            *plan->seed = fresh_seed();
    }
    list_inputs(this);
    if (this->inputs.failed || this->puzzle.failed || this->options.failed)
        return gm_fail_memory(failure);
    return gm_task_open(&this->task, request->command->recipe, settings, plan, &this->job, failure);
}

static bool is_all_in_order(const gm_tally *tally) {
    const uint64_t *count = tally->counter;
    return !(count[GM_MULTIPLE] || count[GM_UNSOLVABLE] || count[GM_GAVE_UP] || count[GM_INVALID] ||
             count[GM_MALFORMED]);
}

static int report_success(run *this) {
    const gm_settings *settings = &this->request->settings;
    const gm_recipe *recipe = this->task.recipe;
    gm_failure *failure = &this->outcome.failure;
    gm_facts facts = {0};
    gm_summarise(&facts, this->request, &this->plan, &this->outcome);
    bool holds = !recipe->summarise || recipe->summarise(&this->task, &this->outcome, &facts);
    holds &= !settings->strict || is_all_in_order(&this->outcome.tally);
    gm_put_string(&facts.json, "}\n");
    if (!settings->quiet)
        gm_show(gm_contents(&facts.text));
    bool is_saved =
        !settings->summary ||
        (facts.json.failed ? gm_fail_memory(failure)
                           : gm_write_file(settings->summary, gm_contents(&facts.json), failure));
    gm_buffer_free(&facts.json);
    gm_buffer_free(&facts.text);
    return !is_saved ? gm_report_failure(failure) : holds ? GM_EXIT_DONE : GM_EXIT_CHECK_FAILED;
}

static int report(run *this, bool finished) {
    const gm_outcome *outcome = &this->outcome;
    const char *name = this->plan.output[GM_RESULTS];
    gm_erase_progress(&this->progress);
    if (outcome->replaced_partial && !this->request->settings.quiet)
        gm_say("an unfinished run for %s was started afresh; --resume would have gone on", name);
    if (finished)
        return report_success(this);
    int status = gm_report_failure(&outcome->failure);
    if (outcome->is_resumable)
        gm_say("the rows so far are in %s.partial; the same command with --resume goes on", name);
    if (outcome->tally.records && this->plan.seed && !this->plan.seed_is_given)
        gm_say("the seed was %" PRIu64, *this->plan.seed);
    return status;
}

int gm_run_command(gm_request *request) {
    run *this = calloc(1, sizeof *this);
    gm_failure failure = {0};
    if (!this)
        return gm_fail_memory(&failure), gm_report_failure(&failure);
    this->request = request;
    int status = make_plan(this, &failure)
                     ? report(this, gm_run(&this->plan, &this->job, &this->outcome))
                     : gm_report_failure(&failure);
    int signal_number = *this->plan.cancel;
    gm_task_close(&this->task);
    gm_outcome_free(&this->outcome);
    gm_buffer_free(&this->inputs);
    gm_buffer_free(&this->puzzle);
    gm_buffer_free(&this->options);
    gm_buffer_free(&this->names);
    free(this);
    if (signal_number > 0)
        gm_die_by(signal_number);
    return status;
}
