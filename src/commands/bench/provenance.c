/* What a reader needs to repeat a study. */
#include <inttypes.h>
#include <sys/utsname.h>

#include "base/escape.h"
#include "base/unicode.h"
#include "commands/bench/study.h"
#include "commands/run/digest.h"
#include "solver/isa.h"

/* Not every system names its model. */
static void put_processor(gm_buffer *to) {
    gm_buffer file = {0};
    struct utsname system;
    gm_span rest = gm_read_file("/proc/cpuinfo", 4096, &file, &(gm_failure){0}) ? gm_contents(&file)
                                                                                : gm_span_of("");
    while (rest.at < rest.end && !gm_starts_with(rest, "model name"))
        gm_take_line(&rest);
    gm_span line = gm_take_line(&rest);
    const char *colon = gm_find_char(line, ':');
    gm_put_printable(to, colon ? gm_trim((gm_span){colon + 1, line.end}) : gm_span_of("unnamed"));
    if (uname(&system) == 0)
        gm_put_format(to, " (%s)", system.machine);
    gm_buffer_free(&file);
}

void gm_put_provenance(gm_buffer *to, const gm_run *run) {
    const gm_study *study = run->own;
    gm_put_string(to, "Command: ");
    gm_put_printable(to, gm_span_of(run->command_line));
    gm_put_format(to, "\nVersion: gridmill %s\nProcessor: ", gm_version());
    put_processor(to);
    gm_put_format(to, ", %u available\nInstruction set: %s\nThreads: %u\nSeed: %" PRIu64 "\n",
                  gm_processors(), gm_isa_find((gm_isa)run->solver.isa)->name, run->outcome.threads,
                  run->solver.seed);
    gm_put_format(to,
                  "Options: --shuffles %" PRIu64 " --limit %" PRIu64 " --max-guesses %" PRIu64 "\n",
                  study->shuffles, run->solver.limit, run->solver.max_guesses);
    for (size_t i = 0; i < study->corpus_count; i++) {
        gm_digest digest = gm_digest_of(&run->pipeline.inputs[i]);
        gm_put_format(to, "%s: %s  ", digest.name, digest.hex);
        gm_put_printable(to, gm_span_of(study->corpus[i].name));
        gm_put_char(to, '\n');
    }
}

void gm_note_provenance(gm_facts *facts, const gm_run *run) {
    const gm_study *study = run->own;
    gm_buffer processor = {0};
    put_processor(&processor);
    gm_note_text(facts, "processor", gm_contents(&processor));
    gm_buffer_free(&processor);
    gm_note_count(facts, "processors", gm_processors());
    gm_note_text(facts, "command_line", gm_span_of(run->command_line));
    gm_note_open(facts, "options", '{');
    gm_note_count(facts, "shuffles", study->shuffles);
    gm_note_count(facts, "limit", run->solver.limit);
    gm_note_count(facts, "max_guesses", run->solver.max_guesses);
    gm_note_open(facts, "strategies", '[');
    for (size_t i = 0; i < study->strategy_count; i++)
        gm_note_text(facts, NULL, gm_span_of(study->strategy[i].name));
    gm_note_close(facts, ']');
    gm_note_close(facts, '}');
}
