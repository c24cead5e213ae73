/* The format of each output of a run. An output is what its name says, or the run is refused. */
#include "commands/options/line.h"

static const gm_sink *const csv = &gm_sinks[GM_CSV];

/* Releases before 2.0 wrote CSV under names that now select another format. */
static const gm_sink *sink_by_name(const gm_run *run, gm_channel channel) {
    const gm_sink *named = gm_sink_promised_by(run->pipeline.output[channel]);
    return named && run->began_with && gm_stored_sink(run->began_with, channel) == csv ? csv
                                                                                       : named;
}

bool gm_infer_format(gm_run *run, gm_failure *failure) {
    const gm_argument *format = gm_argument_named(run, "format");
    if (run->format)
        return true;
    run->format = sink_by_name(run, GM_RESULTS);
    return !run->format || !format || gm_is_choice(format->option, run->format->name) ||
           gm_fail(failure, "%s: %s cannot write %s; end the name in .csv, .tsv, .json or .jsonl",
                   run->pipeline.output[GM_RESULTS], run->command->name, run->format->name);
}

static bool writes_any_table(const gm_sink *sink) {
    return sink->has_columns && sink->put_row;
}

/* Other tables than the results go by their names, and else by --format. */
static const gm_sink *choose_sink(const gm_run *run, gm_channel channel) {
    if (channel == GM_RESULTS)
        return run->format ? run->format : csv;
    if (!run->table[channel].count)
        return &gm_sinks[channel == GM_PAGE ? GM_HTML : GM_JSONL];
    const gm_sink *named = sink_by_name(run, channel);
    if (named && writes_any_table(named))
        return named;
    return gm_is_given(run, "format") && writes_any_table(run->format) ? run->format : csv;
}

static bool check_names(const gm_run *run, gm_failure *failure) {
    const gm_pipeline *pipeline = &run->pipeline;
    for (gm_channel i = GM_REPORT; i < GM_CHANNELS && !run->began_with; i++)
        if (!gm_check_name_suits(pipeline->output[i], run->table[i].sink, failure))
            return false;
    if (pipeline->is_interactive && pipeline->is_array[GM_RESULTS])
        return gm_fail(failure, "--interactive gives each line its answer, so take --format jsonl");
    /* The summary is one value on one line. */
    return gm_sink_promised_by(pipeline->summary) == &gm_sinks[GM_JSONL] ||
           gm_check_name_suits(pipeline->summary, &gm_sinks[GM_JSON], failure);
}

bool gm_choose_formats(gm_run *run, gm_failure *failure) {
    gm_pipeline *pipeline = &run->pipeline;
    bool is_short_of_memory = false;
    for (gm_channel i = 0; i < GM_CHANNELS; i++) {
        gm_table *table = &run->table[i];
        table->sink = choose_sink(run, i);
        pipeline->is_array[i] = table->sink == &gm_sinks[GM_JSON];
        if (i != GM_RESULTS || !run->command->concludes_with_table)
            gm_put_header(&pipeline->header[i], table);
        is_short_of_memory |= pipeline->header[i].failed;
    }
    gm_buffer *options = &pipeline->options;
    if (run->command->resumption)
        gm_put_options_line(options, run);
    if (run->began_with && gm_are_same_options(run->began_with, gm_buffer_string(options))) {
        options->length = 0;
        gm_put_string(options, run->began_with);
    }
    return is_short_of_memory || options->failed ? gm_fail_memory(failure)
                                                 : check_names(run, failure);
}
