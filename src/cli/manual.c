/* The manual page, made from the same tables as --help. */
#include "cli/cli.h"

static void put_escaped(gm_buffer *to, const char *text) {
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        if (starts_line && gm_is_one_of(*text, ".'"))
            gm_put_string(to, "\\&");
        if (*text == '-' || *text == '\\' || *text == '\'')
            gm_put_string(to, *text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq");
        else
            gm_put_char(to, *text);
    }
}

static void put_option(gm_buffer *to, const gm_option *option) {
    gm_put_string(to, ".TP\n\\fB");
    if (option->letter)
        gm_put_format(to, "\\-%c, ", option->letter);
    gm_put_string(to, "\\-\\-");
    put_escaped(to, option->name);
    gm_put_string(to, "\\fR \\fI");
    put_escaped(to, option->value ? option->value : "");
    gm_put_string(to, "\\fR\n");
    put_escaped(to, option->help);
    gm_put_char(to, '\n');
}

/* Its own options are described here, and the shared ones once for all at the end. */
static void put_command(gm_buffer *to, const gm_command *command) {
    gm_put_format(to, ".SS gridmill %s\n", command->name);
    put_escaped(to, command->about);
    const gm_option *options[GM_MAX_OPTIONS + 1];
    gm_list_options(command, options);
    gm_put_string(to, ".PP\nOptions:");
    for (size_t i = 0; options[i]; i++) {
        gm_put_string(to, " \\-\\-");
        put_escaped(to, options[i]->name);
    }
    gm_put_char(to, '\n');
    for (const gm_option *option = command->options; option && option->name; option++)
        put_option(to, option);
    gm_put_string(to, ".PP\n.EX\n");
    put_escaped(to, command->examples);
    gm_put_string(to, ".EE\n");
}

void gm_put_manual(gm_buffer *to) {
    gm_put_format(to, ".TH GRIDMILL 1 \"\" \"gridmill %s\"\n.ad l\n.nh\n", gm_version());
    gm_put_string(
        to, ".SH NAME\ngridmill \\- a parallel batch solver for large puzzle corpora\n"
            ".SH SYNOPSIS\n.B gridmill\n.I COMMAND\n[\\fIOPTIONS\\fR] [\\fIFILE\\fR...]\n"
            ".SH DESCRIPTION\nInputs may be compressed; none, or \\-, is standard input. Their "
            "layout is detected. "
            "Data goes to standard output, and messages to standard error.\n.SH COMMANDS\n");
    for (const gm_command *const *command = gm_commands; *command; command++)
        put_command(to, *command);
    gm_put_string(to, ".SH OPTIONS\n");
    for (const gm_option *option = gm_shared_options; option->name; option++)
        put_option(to, option);
    gm_put_string(to, ".SH EXIT STATUS\n0 if the job finished, whatever the verdicts; 1 if a check "
                      "that was asked "
                      "for did not hold; 2 if the job failed.\n"
                      ".SH ENVIRONMENT\n.TP\n.B GRIDMILL_ISA\nbaseline, avx2 or avx512, in place "
                      "of the fastest.\n"
                      ".SH SEE ALSO\nThe full manual is in share/doc/gridmill, under the prefix of "
                      "the installation.\n");
}
