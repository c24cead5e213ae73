#include "commands/options/line.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/escape.h"

#define FORMAT " --format="
#define REPORT_FORMAT " --invalid-format=" /* no option of the command */

static void put_format(gm_buffer *to, const char *name, const gm_table *table) {
    if (table->sink != &gm_sinks[GM_CSV])
        gm_put_format(to, "%s%s", name, table->sink->name);
}

/* Each stays one word, so that nothing in it passes for an option. */
static void put_conditions(gm_buffer *to, const gm_run *run) {
    for (size_t i = 0; i < run->question.where.count; i++) {
        gm_span rest = gm_span_of(run->question.where.text[i]);
        for (const char *before = " --where="; gm_length(rest); before = "_") {
            gm_put_string(to, before);
            gm_put_printable(to, gm_take_word(&rest));
        }
    }
    if (run->question.where.count && run->pipeline.output[GM_KEPT_IDS])
        gm_put_string(to, GM_WITH_IDS);
}

static void put_argument(gm_buffer *to, const gm_run *run, const gm_argument *argument) {
    const gm_option *option = argument->option;
    const uint64_t *number = argument->setting;
    if (argument->setting == &run->format) {
        put_format(to, FORMAT, &run->table[GM_RESULTS]);
    } else if (option->parse == gm_parse_count) {
        if (*number != option->initial)
            gm_put_format(to, " --%s=%" PRIu64, option->name, *number);
    } else if (argument->setting == &run->question.where) {
        put_conditions(to, run);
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

/* They go by name and without those at their defaults, so that the text stays the same when a later
 * release adds options. */
void gm_put_options_line(gm_buffer *to, const gm_run *run) {
    gm_argument shaping[GM_MAX_OPTIONS];
    size_t count = 0;
    for (const gm_argument *argument = run->arguments; argument->option; argument++)
        if (argument->option->effect)
            shaping[count++] = *argument;
    qsort(shaping, count, sizeof *shaping, by_name);
    gm_put_string(to, run->command->name);
    for (size_t i = 0; i < count; i++)
        put_argument(to, run, &shaping[i]);
    if (!run->command->columns) /* only the name of its output selects a format */
        put_format(to, FORMAT, &run->table[GM_RESULTS]);
    if (run->table[GM_REPORT].count)
        put_format(to, REPORT_FORMAT, &run->table[GM_REPORT]);
}

/* Whether a word of a line says only what its absence would. */
static bool is_implied(gm_span word, const char *line) {
    for (const gm_command *const *it = gm_commands; *it && gm_starts_with(word, "--columns="); it++)
        if ((*it)->default_columns && gm_starts_with(gm_span_of(line), (*it)->name))
            return gm_is_word((gm_span){word.at + strlen("--columns="), word.end},
                              (*it)->default_columns);
    return gm_is_word(word, "--no-nested") && !strstr(line, FORMAT "se");
}

static gm_span take_telling_word(gm_span *rest, const char *line) {
    gm_span word = gm_take_word(rest);
    while (is_implied(word, line))
        word = gm_take_word(rest);
    return word;
}

bool gm_are_same_options(const char *first, const char *second) {
    gm_span a = gm_span_of(first), b = gm_span_of(second);
    while (gm_length(a) || gm_length(b))
        if (!gm_is_same(take_telling_word(&a, first), take_telling_word(&b, second)))
            return false;
    return true;
}

const gm_sink *gm_stored_sink(const char *line, gm_channel channel) {
    if (channel > GM_REPORT) /* a trace, such as --steps */
        return &gm_sinks[GM_JSONL];
    const char *option = channel == GM_RESULTS ? FORMAT : REPORT_FORMAT, *at = strstr(line, option);
    gm_span rest = gm_span_of(at ? at + strlen(option) : "");
    const gm_sink *sink = gm_sink_named(gm_take_word(&rest));
    return sink ? sink : &gm_sinks[GM_CSV];
}
