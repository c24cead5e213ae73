/* Tells the guard of the files that a command line names, and of those kept beside them. */
#include <stdlib.h>

#include "commands/command.h"
#include "pipeline/state.h"

static bool is_output(const gm_run *run, const gm_argument *argument) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        if (argument->setting == &run->pipeline.output[i])
            return true;
    return argument->setting == &run->pipeline.summary;
}

static bool guard_if_read(gm_run *run, const gm_argument *argument, gm_failure *failure) {
    if (!argument->given || !gm_names_file(argument->option) || is_output(run, argument))
        return true;
    if (argument->option->parse != gm_parse_texts)
        return gm_guard_input(&run->guard, argument->given, failure);
    const gm_texts *names = argument->setting;
    for (size_t i = 0; i < names->count; i++)
        if (!gm_guard_input(&run->guard, names->text[i], failure))
            return false;
    return true;
}

bool gm_guard_companion(gm_run *run, char *path, gm_failure *failure) {
    gm_output output = {.fd = -1};
    bool is_safe = path ? gm_output_plan(&output, path, failure) &&
                              gm_guard_output(&run->guard, &output, failure)
                        : gm_fail_memory(failure);
    gm_output_close(&output);
    free(path);
    return is_safe;
}

static bool guard_written(gm_run *run, const char *name, bool has_state, bool has_checkpoints,
                          gm_failure *failure) {
    if (!name)
        return true;
    gm_output output;
    bool is_safe =
        gm_output_plan(&output, name, failure) && gm_guard_output(&run->guard, &output, failure);
    if (is_safe && output.path && has_state)
        is_safe = gm_guard_companion(run, gm_state_path(output.path), failure);
    if (is_safe && output.path && has_checkpoints)
        is_safe = gm_guard_companion(run, gm_checkpoints_path(output.path), failure);
    gm_output_close(&output);
    return is_safe;
}

bool gm_guard_paths(gm_run *run, gm_failure *failure) {
    const gm_pipeline *pipeline = &run->pipeline;
    for (size_t i = 0; i < pipeline->input_count; i++)
        if (!pipeline->inputs[i].text &&
            !gm_guard_input(&run->guard, pipeline->inputs[i].path, failure))
            return false;
    for (const gm_argument *argument = run->arguments; argument->option; argument++)
        if (!guard_if_read(run, argument, failure))
            return false;
    for (size_t i = 0; i < GM_CHANNELS; i++) {
        bool resumes = i == GM_RESULTS && run->command->resumption;
        if (!guard_written(run, pipeline->output[i], resumes || pipeline->shard.count, resumes,
                           failure))
            return false;
    }
    return guard_written(run, pipeline->summary, false, false, failure);
}

bool gm_plan_kept_ids(gm_run *run, gm_failure *failure) {
    const gm_table *results = &run->table[GM_RESULTS];
    if (!run->shard || !run->question.where.count ||
        ((!run->format || run->format->has_columns) && strcmp(results->column->name, "id") == 0))
        return true;
    gm_output output;
    gm_buffer name = {0};
    if (gm_output_plan(&output, run->pipeline.output[GM_RESULTS], failure) && output.path) {
        gm_put_format(&name, "%s" GM_IDS_SUFFIX, output.path);
        run->pipeline.output[GM_KEPT_IDS] = gm_move_text(&run->arena, &name, failure);
    }
    gm_output_close(&output);
    return !gm_has_failed(failure) &&
           guard_written(run, run->pipeline.output[GM_KEPT_IDS], true, false, failure);
}
