/* The format of each table of a run, and the line of options by which its state file knows it. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/escape.h"
#include "commands/command.h"
#include "pipeline/state.h"

#define FORMAT " --format="
#define JSONL_REPORT " --invalid-format=jsonl" /* in the line of options only */

static const gm_sink *const csv = &gm_sinks[GM_CSV], *const jsonl = &gm_sinks[GM_JSONL];

/* --format settles the results. The other tables go by their names first, unless it says csv. */
static const gm_sink *choose_sink(const gm_run *run, size_t channel, bool heeds_names) {
    if (run->format && (channel == GM_RESULTS || run->format == csv))
        return run->format;
    const gm_sink *named = heeds_names ? gm_sink_promised_by(run->pipeline.output[channel]) : NULL;
    if (named)
        return named;
    return run->format == jsonl ? jsonl : csv;
}

static void put_argument(gm_buffer *to, const gm_run *run, const gm_argument *argument) {
    const gm_option *option = argument->option;
    const uint64_t *number = argument->setting;
    if (argument->setting == &run->format) {
        if (run->table[GM_RESULTS].sink != csv)
            gm_put_format(to, FORMAT "%s", run->table[GM_RESULTS].sink->name);
    } else if (option->parse == gm_parse_count) {
        if (*number != option->initial)
            gm_put_format(to, " --%s=%" PRIu64, option->name, *number);
    } else if (argument->given && (option->parse != gm_parse_choice || *number)) {
        gm_put_format(to, " --%s", option->name);
        if (option->value && option->effect == GM_BY_VALUE) {
            gm_put_char(to, '=');
            gm_put_printable(to, gm_span_of(argument->given));
        }
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const gm_argument *)a)->option->name, ((const gm_argument *)b)->option->name);
}

/* The command and the options that shape its rows, by name and without those at their defaults, so
 * that the text stays the same when a later release adds options. It must never change. */
static void put_options(gm_buffer *to, const gm_run *run) {
    gm_argument shaping[GM_MAX_OPTIONS];
    size_t count = 0;
    for (const gm_argument *argument = run->arguments; argument->option; argument++)
        if (argument->option->effect)
            shaping[count++] = *argument;
    qsort(shaping, count, sizeof *shaping, by_name);
    gm_put_string(to, run->command->name);
    for (size_t i = 0; i < count; i++)
        put_argument(to, run, &shaping[i]);
    if (run->table[GM_REPORT].count && run->table[GM_REPORT].sink == jsonl)
        gm_put_string(to, JSONL_REPORT);
}

static void choose_sinks(gm_run *run, bool heeds_names) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        run->table[i].sink = choose_sink(run, i, heeds_names);
    run->pipeline.options.length = 0;
    if (run->command->resumption)
        put_options(&run->pipeline.options, run);
}

bool gm_choose_formats(gm_run *run, gm_failure *failure) {
    gm_pipeline *pipeline = &run->pipeline;
    /* Version 1.0 wrote CSV under any name. Such a run goes on as it began. */
    choose_sinks(run, false);
    if (!pipeline->resume ||
        !gm_was_begun_with(pipeline->output[GM_RESULTS], gm_contents(&pipeline->options)))
        choose_sinks(run, true);

    bool is_short_of_memory = pipeline->options.failed;
    for (size_t i = 0; i < GM_CHANNELS; i++) {
        if (i != GM_RESULTS || !run->command->concludes_with_table)
            gm_put_header(&pipeline->header[i], &run->table[i]);
        is_short_of_memory |= pipeline->header[i].failed;
    }
    return !is_short_of_memory || gm_fail_memory(failure);
}

const gm_sink *gm_stored_sink(const char *options, gm_channel channel) {
    if (channel != GM_RESULTS) /* the invalid-grid report, or a trace such as --steps */
        return channel != GM_REPORT || strstr(options, JSONL_REPORT) ? jsonl : csv;
    const char *format = strstr(options, FORMAT);
    for (const gm_sink *sink = gm_sinks; format && sink < gm_sinks + GM_SINKS; sink++)
        if (gm_starts_with(gm_span_of(format + strlen(FORMAT)), sink->name))
            return sink;
    return csv;
}
