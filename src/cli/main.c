#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/cli.h"
#include "io/codec.h"
#include "output/output.h"
#include "solver/isa.h"

/* If a standard descriptor is closed, the next file opened would take its place. */
static void hold_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)!open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Takes the command's name, of one word or two, off `*words`. */
static const gm_command *take_command(char ***words) {
    const char *first = (*words)[0], *second = first ? (*words)[1] : NULL;
    for (const gm_command *const *command = gm_commands; first && *command; command++) {
        const char *name = (*command)->name, *space = strchrnul(name, ' ');
        if (gm_is_same(gm_span_of(first), (gm_span){name, space}) &&
            (!*space || (second && strcmp(second, space + 1) == 0))) {
            *words += *space ? 2 : 1;
            return *command;
        }
    }
    return NULL;
}

static bool is_group(const char *word) {
    for (const gm_command *const *command = gm_commands; word && *command; command++)
        if (gm_starts_with(gm_span_of((*command)->name), word) &&
            (*command)->name[strlen(word)] == ' ')
            return true;
    return false;
}

static int refuse_command(char **words) {
    if (!*words) {
        gm_say("give a command, such as `gridmill solve FILE`; `gridmill --help` lists them");
        return GM_EXIT_FAILED;
    }
    gm_buffer typed = {0};
    gm_put_string(&typed, words[0]);
    if (is_group(words[0]) && words[1])
        gm_put_format(&typed, " %s", words[1]);
    gm_guess guess = {.typed = gm_contents(&typed)};
    for (const gm_command *const *command = gm_commands; *command; command++)
        gm_consider(&guess, (*command)->name);
    if (guess.best && (words[1] || !is_group(words[0])))
        gm_say("unknown command '%s'; did you mean '%s'?", gm_buffer_string(&typed), guess.best);
    else
        gm_say("unknown command '%s'; `gridmill --help` lists them", gm_buffer_string(&typed));
    gm_buffer_free(&typed);
    return GM_EXIT_FAILED;
}

static int print(gm_buffer *text) {
    gm_failure failure = {0};
    bool is_printed = gm_write_file("-", gm_contents(text), &failure);
    gm_buffer_free(text);
    return is_printed ? GM_EXIT_DONE : gm_report_failure(&failure);
}

/* `all` is the whole command line, and `words` what follows the command's name in it. */
static int run_command(const gm_command *command, char **all, char **words, gm_isa isa) {
    gm_failure failure = {0};
    gm_run *run = gm_run_new(command);
    if (!run)
        return gm_fail_memory(&failure), gm_report_failure(&failure);
    gm_buffer line = {0};
    gm_put_string(&line, "gridmill");
    for (; *all; all++)
        gm_put_format(&line, strpbrk(*all, " \"$&;<>|()*?") ? " '%s'" : " %s", *all);
    run->command_line = gm_buffer_string(&line);
    run->solver.isa = (int32_t)isa;
    const volatile int *cancel = run->solver.cancel = run->pipeline.cancel = gm_catch_signals();
    gm_provide_for_threads(run);
    int status =
        gm_parse_arguments(run, words, &failure) ? gm_execute(run) : gm_report_failure(&failure);
    gm_forget_threads();
    gm_run_free(run);
    gm_buffer_free(&line);
    if (*cancel > 0)
        gm_die_by(*cancel);
    return status;
}

int main(int argc, char **argv) {
    hold_standard_descriptors();
    const char *isa_name = getenv("GRIDMILL_ISA");
    const gm_isa_entry *isa = gm_isa_named(isa_name && *isa_name ? isa_name : "auto");
    if (!isa) {
        gm_say("GRIDMILL_ISA: this processor or build has no '%s'; 'baseline' runs anywhere",
               isa_name);
        return GM_EXIT_FAILED;
    }
    char **words = argv + (argc > 0);
    bool wants_help = gm_has_word(words, "-h", "--help");
    if (*words && strcmp(*words, "help") == 0) {
        wants_help = true;
        words++;
    }
    const gm_command *command = take_command(&words);
    gm_buffer text = {0};
    if (wants_help && command)
        gm_put_help(&text, command);
    else if (wants_help)
        gm_put_overview(&text, is_group(*words) ? *words : "");
    else if (!command && gm_has_word(words, "--man", "--man"))
        gm_put_manual(&text);
    else if (gm_has_word(words, "-V", "--version"))
        gm_put_format(&text, "gridmill %s (%s, %s)\n", gm_version(), isa->name, gm_codec_name());
    if (text.length)
        return print(&text);
    if (!command)
        return refuse_command(words);

    return run_command(command, argv + (argc > 0), words, isa->isa);
}
