#include "cli/cli.h"

#include "commands/columns/registry.h"

enum { WIDTH = 88, HELP_AT = 24 };

static size_t current_column(const gm_buffer *to) {
    const char *newline = to->length ? memrchr(to->data, '\n', to->length) : NULL;
    return newline ? (size_t)(to->data + to->length - newline - 1) : to->length;
}

/* Appends words, and breaks the line before one that would not fit. */
static void put_wrapped(gm_buffer *to, const char *text, size_t indent) {
    for (const char *end; *text; text = end + (*end == ' ')) {
        end = strchrnul(text, ' ');
        size_t column = current_column(to);
        if (column + 1 + (size_t)(end - text) > WIDTH) {
            gm_put_char(to, '\n');
            column = 0;
        }
        gm_put_format(to, "%*s%.*s", (int)(column < indent ? indent - column : 1), "",
                      (int)(end - text), text);
    }
}

void gm_put_overview(gm_buffer *to, const char *prefix) {
    gm_put_string(to, "Usage: gridmill COMMAND [OPTIONS] [FILE...]\n\n"
                      "A parallel batch solver for large puzzle corpora.\n");
    for (size_t i = 0; gm_commands[i]; i++) {
        if (!gm_starts_with(gm_span_of(gm_commands[i]->name), prefix))
            continue;
        if (gm_tasks[i])
            gm_put_format(to, "\n%s:\n", gm_tasks[i]);
        gm_put_format(to, "  %-17s %s\n", gm_commands[i]->name, gm_commands[i]->purpose);
    }
    gm_put_string(
        to, "\nInputs may be compressed; none, or -, is standard input. Their layout is detected.\n"
            "Exit status: 0 finished, 1 a check did not hold, 2 failed.\n"
            "`gridmill COMMAND --help` gives options and examples; --version the version.\n");
}

static void put_option(gm_buffer *to, const gm_option *option) {
    if (option->letter)
        gm_put_format(to, "  -%c, --%s", option->letter, option->name);
    else
        gm_put_format(to, "      --%s", option->name);
    if (option->value)
        gm_put_format(to, " %s", option->value);
    if (current_column(to) >= HELP_AT - 1)
        gm_put_char(to, '\n');
    put_wrapped(to, option->help, HELP_AT);
    gm_put_char(to, '\n');
}

static void put_columns(gm_buffer *to, const gm_command *command) {
    if (command->default_columns)
        gm_put_format(to, "\nDefault columns:\n  %s", command->default_columns);
    gm_put_string(to, "\nAll columns:\n");
    gm_column_list all = gm_columns_of(command);
    for (const gm_column *const *column = all.item; *column; column++)
        put_wrapped(to, (*column)->name, 2);
    gm_put_char(to, '\n');
}

void gm_put_help(gm_buffer *to, const gm_command *command) {
    gm_put_format(to, "Usage: gridmill %s [OPTIONS] %s\n\n%s\nOptions:\n", command->name,
                  command->operands ? command->operands : "[FILE...]", command->about);
    const gm_option *options[GM_MAX_OPTIONS + 1];
    gm_list_options(command, options);
    for (size_t i = 0; options[i]; i++)
        put_option(to, options[i]);
    if (command->columns || command->tested_columns)
        put_columns(to, command);
    gm_put_string(to, "\nExamples:\n");
    for (gm_span rest = gm_span_of(command->examples); rest.at < rest.end;) {
        gm_put_string(to, "  ");
        gm_put_span(to, gm_take_line(&rest));
        gm_put_char(to, '\n');
    }
}
