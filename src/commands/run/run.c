/* The life of a run: made with the defaults, given its arguments, prepared, and freed. */
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/random.h"
#include "commands/columns/question.h"
#include "commands/columns/registry.h"
#include "commands/rows/pages.h"
#include "commands/rows/rows.h"
#include "commands/run/digest.h"
#include "grid/rules/reading.h"
#include "pipeline/earlier.h"

/* Of two options with one name, a command takes the first that it can. */
void gm_list_options(const gm_command *command, const gm_option *list[GM_MAX_OPTIONS + 1]) {
    unsigned flags = command->shared_options | (command->resumption ? GM_TAKES_RESUME : 0);
    size_t count = 0;
    for (const gm_option *option = command->options; option && option->name; option++)
        list[count++] = option;
    for (const gm_option *option = gm_shared_options; option->name; option++) {
        size_t same = 0;
        while (same < count && strcmp(list[same]->name, option->name) != 0)
            same++;
        if (same == count && (!option->flag || option->flag & flags))
            list[count++] = option;
    }
    list[count] = NULL;
}

gm_run *gm_run_new(const gm_command *command) {
    gm_run *run = calloc(1, sizeof *run + command->own_size);
    if (!run)
        return NULL;
    run->command = command;
    run->own = run + 1;
    run->hints = command->hints;
    run->solver = (gm_options)GM_OPTIONS_INIT;
    run->solver.threads = 1; /* the pipeline has the others */
    run->pipeline = (gm_pipeline){.run = run, .steps = command->steps, .hints = &run->hints};
    run->pipeline.output[GM_RESULTS] = command->shared_options & GM_TAKES_OUTPUT ? "-" : NULL;

    const gm_option *options[GM_MAX_OPTIONS + 1];
    gm_list_options(command, options);
    for (size_t i = 0; options[i]; i++) {
        bool is_own = command->options && options[i] == &command->options[i] && !options[i]->in_run;
        void *setting = (char *)(is_own ? run->own : run) + options[i]->offset;
        run->arguments[i] = (gm_argument){options[i], setting, NULL};
        if (options[i]->parse == gm_parse_count)
            *(uint64_t *)setting = options[i]->initial;
    }
    return run;
}

void gm_run_free(gm_run *run) {
    if (run->command->release)
        run->command->release(run);
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_buffer_free(&run->pipeline.header[i]);
    gm_buffer_free(&run->pipeline.options);
    gm_outcome_free(&run->outcome);
    gm_buffer_free(&run->back_pages);
    gm_guard_free(&run->guard);
    gm_key_set_free(&run->seen);
    gm_arena_free(&run->arena);
    free(run);
}

gm_argument *gm_argument_named(gm_run *run, const char *name) {
    for (gm_argument *argument = run->arguments; argument->option; argument++)
        if (strcmp(argument->option->name, name) == 0)
            return argument;
    return NULL;
}

bool gm_is_given(const gm_run *run, const char *name) {
    const gm_argument *argument = gm_argument_named((gm_run *)run, name);
    return argument && argument->given;
}

bool gm_succeeded(const gm_worker *worker, gm_error error) {
    if (error && error != GM_ERROR_CANCELLED)
        gm_fail(&worker->chunk->failure, "%s", gm_error_text(error));
    return !error;
}

static bool recall_earlier_run(gm_run *run, gm_failure *failure) {
    gm_buffer line = {0};
    if (run->pipeline.resume)
        gm_put_earlier_options(&line, run->pipeline.output[GM_RESULTS]);
    run->began_with = line.length ? gm_move_text(&run->arena, &line, failure) : NULL;
    return !gm_has_failed(failure);
}

/* Each record's board may yet refuse a rule. This finds what no board would take. */
static bool check_rules(gm_run *run, gm_failure *failure) {
    gm_rule_store store;
    gm_span text = gm_span_of(run->hints.rules ? run->hints.rules : "");
    gm_shape shape =
        gm_side(run->hints.box) ? run->hints.box : gm_any_shape_of_side(gm_side_of_rules(text, 9));
    gm_rule_reader reader = {.rules =
                                 gm_clear_rules(&store, gm_side(shape) ? shape : (gm_shape){3, 3}),
                             .takes_random_kinds = !run->pipeline.input_count};
    if (!gm_read_rules(&reader, text))
        return gm_fail(failure, "--rules: %s", reader.fault);
    run->solver.rules = reader.rules->count || reader.random_kinds ? run->hints.rules : NULL;
    run->hints.rules = run->pipeline.input_count ? run->hints.rules : run->solver.rules;
    return true;
}

static bool check_settings(const gm_run *run, gm_failure *failure) {
    unsigned boxed = gm_side(run->hints.box), spelled = gm_hinted_side(&run->hints);
    bool has_side = gm_is_given(run, "side");
    if (has_side && gm_is_given(run, "box"))
        return gm_fail(failure, "give --side or --box, not both");
    if (boxed && spelled && boxed != spelled)
        return gm_fail(failure, "--alphabet has %u digits, but --%s needs %u", spelled,
                       has_side ? "side" : "box", boxed);
    if (run->columns && run->format && !run->format->has_columns &&
        (run->format != &gm_sinks[GM_LINE] || strchr(run->columns, ',')))
        return gm_fail(failure,
                       "--columns needs the format csv, tsv, json or jsonl; line takes one column");
    if (run->pipeline.is_interactive && run->question.where.count)
        return gm_fail(failure, "--interactive gives each line one answer, so it takes no --where");
    if (run->is_one_puzzle && !run->operand_count)
        return gm_fail(failure, "--puzzle needs the puzzle: a line, or one argument a row");
    for (size_t i = 0; i < GM_CHANNELS && !run->began_with; i++)
        if (!gm_check_output_name(run->pipeline.output[i], failure))
            return false;
    return gm_check_output_name(run->pipeline.summary, failure);
}

/* The operands are the rows of the puzzle, unless there are too many for that. */
static const char *join_operands(gm_run *run, gm_failure *failure) {
    gm_buffer text = {0};
    for (size_t i = 0; i < run->operand_count; i++)
        gm_put_format(&text, "%s%c", run->operands[i],
                      run->operand_count > GM_MAX_SIDE ? ' ' : '\n');
    return gm_move_text(&run->arena, &text, failure);
}

static bool list_inputs(gm_run *run, gm_failure *failure) {
    if (run->command->operands && !*run->command->operands)
        return true;
    size_t count = run->operand_count && !run->is_one_puzzle ? run->operand_count : 1;
    gm_input *inputs = gm_allocate(&run->arena, count, sizeof *inputs, failure);
    if (!inputs)
        return false;
    for (size_t i = 0; i < count; i++)
        inputs[i].path = run->operand_count ? run->operands[i] : "-";
    if (run->is_one_puzzle)
        inputs[0] = (gm_input){"--puzzle", .text = join_operands(run, failure)};
    for (size_t i = 0; i < count && run->command->hashes_inputs; i++)
        if (!gm_hash_input(&inputs[i], &run->arena, failure))
            return false;
    run->pipeline.inputs = inputs;
    run->pipeline.input_count = count;
    return !gm_has_failed(failure);
}

/* A grid without its rules would read back as another puzzle. */
static bool add_rules_column(gm_run *run, gm_failure *failure) {
    gm_table *results = &run->table[GM_RESULTS];
    if (!run->solver.rules || run->columns || (run->format && !run->format->has_columns) ||
        !gm_table_has(results, &gm_puzzle_column) ||
        (run->began_with && !strstr(run->began_with, " --columns=")))
        return true;
    results->column[results->count++] = gm_rules_column;
    gm_buffer list = {0};
    gm_put_format(&list, "%s,rules", run->command->default_columns);
    gm_argument_named(run, "columns")->given = gm_move_text(&run->arena, &list, failure);
    return !gm_has_failed(failure);
}

static bool choose_columns(gm_run *run, gm_failure *failure) {
    const gm_command *command = run->command;
    gm_table *results = &run->table[GM_RESULTS];
    results->main = command->main_column;
    results->draw = command->draw;
    if (run->pipeline.input_count && !command->concludes_with_table)
        results->hints = &run->hints;
    if (run->pipeline.output[GM_REPORT])
        gm_choose_all_columns(&run->table[GM_REPORT], gm_report_columns);
    const char *list = run->columns ? run->columns : command->default_columns;
    gm_column_list known = gm_columns_of(command);
    if (list && !gm_choose_columns(results, known.item, "--columns", list, &run->arena, failure))
        return false;
    if (run->columns)
        results->main = run->format == &gm_sinks[GM_LINE] ? results->column : NULL;
    return add_rules_column(run, failure) && gm_read_conditions(run, failure);
}

static bool settle(gm_run *run, gm_failure *failure) {
    gm_settle_question(run);
    return gm_plan_kept_ids(run, failure);
}

static bool choose_seed(gm_run *run, gm_failure *failure) {
    uint64_t *seed = run->pipeline.seed = &run->solver.seed;
    run->pipeline.seed_is_given = gm_is_given(run, "seed");
    if (run->pipeline.seed_is_given)
        return true;
    if (run->shard)
        return gm_fail(failure, "--shard needs --seed, so that all shards share one");
    if (getentropy(seed, sizeof *seed) != 0)
        *seed = gm_mix(gm_now_ns() ^ (uint64_t)getpid() << 40);
    *seed >>= 11; /* to 53 bits, so that any reader of the summary's JSON keeps it whole */
    return true;
}

bool gm_prepare_run(gm_run *run, gm_failure *failure) {
    const gm_command *command = run->command;

    run->pipeline.replays = command->resumption == GM_RESUMES_BY_REPLAY;
    return recall_earlier_run(run, failure) && gm_infer_format(run, failure) &&
           check_settings(run, failure) && list_inputs(run, failure) && check_rules(run, failure) &&
           gm_guard_paths(run, failure) && choose_columns(run, failure) &&
           (!command->prepare || command->prepare(run, failure)) && settle(run, failure) &&

           (!run->uses_chance || choose_seed(run, failure)) && gm_choose_formats(run, failure) &&
           gm_prepare_pages(run, failure);
}
