#include "cli/arguments.h"

#include <getopt.h>

enum { LONGEST_TYPO = 32, MOST_EDITS = 2 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

void gm_consider(gm_guess *guess, const char *known) {
    size_t length = gm_length(guess->typed), edits[LONGEST_TYPO + 1];
    if (length > LONGEST_TYPO)
        return;
    for (size_t i = 0; i <= length; i++)
        edits[i] = i;
    for (const char *at = known; *at; at++) {
        size_t diagonal = edits[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (guess->typed.at[i - 1] != *at);
            diagonal = edits[i];
            edits[i] = smaller(replaced, smaller(edits[i], edits[i - 1]) + 1);
        }
    }
    bool is_start = length > 2 && strncmp(known, guess->typed.at, length) == 0;
    size_t distance = is_start ? 1 : edits[length];
    if (distance <= MOST_EDITS && distance < length && (!guess->best || distance < guess->distance))
        *guess = (gm_guess){guess->typed, known, distance};
}

bool gm_has_word(char **words, const char *letter, const char *name) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, letter) == 0 || strcmp(*words, name) == 0)
            return true;
    return false;
}

/* `name` is a long name, or a single letter. */
static bool is_named(const gm_option *option, gm_span name, bool is_letter) {
    return is_letter ? option->letter == *name.at : gm_is_same(name, gm_span_of(option->name));
}

static bool is_among(const gm_option *options, gm_span name, bool is_letter) {
    for (; options && options->name; options++)
        if (is_named(options, name, is_letter))
            return true;
    return false;
}

/* Suggests the nearest option, unless the name is one of another command's, and so no typing
 * mistake. */
static bool refuse_option(const gm_run *run, gm_span name, bool is_letter, gm_failure *failure) {
    const char *dashes = is_letter ? "-" : "--", *command = run->command->name;
    bool exists = is_among(gm_shared_options, name, is_letter);
    for (const gm_command *const *other = gm_commands; *other; other++)
        exists |= is_among((*other)->options, name, is_letter);
    gm_guess guess = {.typed = name};
    for (const gm_argument *argument = run->arguments; argument->option; argument++)
        gm_consider(&guess, argument->option->name);
    int length = (int)gm_length(name);
    if (guess.best && !exists)
        return gm_fail(failure, "unknown option %s%.*s; did you mean --%s?", dashes, length,
                       name.at, guess.best);
    return gm_fail(failure, "%s has no option %s%.*s; see `gridmill %s --help`", command, dashes,
                   length, name.at, command);
}

/* A row whose blank is a dash starts like an option, but has no letter there. */
static bool is_option(const char *word) {
    size_t dashes = strspn(word, "-");
    return (dashes == 1 || dashes == 2) && gm_is_letter(word[dashes]);
}

/* The value so far, with a further one. NULL after setting the failure. */
static const char *added_up(gm_run *run, const gm_argument *argument, const char *value,
                            gm_failure *failure) {
    if (!argument->given || !*value || !gm_is_list(argument->option))
        return value;
    gm_buffer list = {0};
    gm_put_format(&list, "%s,%s", argument->given, value);
    return gm_move_text(&run->arena, &list, failure);
}

/* Applies what getopt_long has just found in `word`. The option is looked up again by its exact
 * name, because getopt_long takes abbreviations, and a later option would break a script that used
 * one. */
static bool apply(gm_run *run, const char *word, int found, bool value_is_apart,
                  gm_failure *failure) {
    bool is_letter = word[1] != '-';
    char letter = (char)(found == '?' || found == ':' ? optopt : found);
    gm_span name =
        is_letter ? (gm_span){&letter, &letter + 1} : (gm_span){word + 2, strchrnul(word, '=')};
    gm_argument *argument = run->arguments;
    while (argument->option && !is_named(argument->option, name, is_letter))
        argument++;
    const gm_option *option = argument->option;
    if (!option)
        return refuse_option(run, name, is_letter, failure);
    const char *value = optarg ? optarg : "";
    if (found == ':' || (value_is_apart && is_option(value) && value[1] == '-'))
        return gm_fail(failure, "--%s needs a value: %s", option->name, option->value);
    argument->given = added_up(run, argument, value, failure);
    gm_buffer expected = {0};
    if (argument->given && !option->parse(argument, &expected))
        gm_fail(failure, "--%s takes %s, not '%s'", option->name, gm_buffer_string(&expected),
                value);
    gm_buffer_free(&expected);
    return !gm_has_failed(failure);
}

bool gm_parse_arguments(gm_run *run, char **words, gm_failure *failure) {
    /* With + getopt_long leaves the operands to us, whatever POSIXLY_CORRECT says; with : it prints
     * nothing. A switch may have a value, so that gm_parse_switch can refuse it in our words. */
    char letters[3 + 2 * GM_MAX_OPTIONS] = "+:", *end = letters + 2;
    struct option names[GM_MAX_OPTIONS + 1] = {{0}};
    for (size_t i = 0; run->arguments[i].option; i++) {
        const gm_option *option = run->arguments[i].option;
        names[i] = (struct option){
            .name = option->name, .has_arg = option->value ? required_argument : optional_argument};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->value)
            *end++ = ':';
    }
    char **argv = words - 1; /* getopt_long starts at the second */
    int argc = 1;
    while (argv[argc])
        argc++;
    run->operands = words;
    while (optind < argc && strcmp(argv[optind], "--") != 0) {
        const char *word = argv[optind];
        if (!is_option(word)) {
            run->operands[run->operand_count++] = argv[optind++];
            continue;
        }
        int found = getopt_long(argc, argv, letters, names, NULL);
        if (!apply(run, word, found, optarg == argv[optind - 1], failure))
            return false;
    }
    while (++optind < argc)
        run->operands[run->operand_count++] = argv[optind];
    return true;
}
