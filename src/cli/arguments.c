#include "cli/arguments.h"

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
static const gm_option *find_option(const gm_command *command, gm_span name, bool is_letter,
                                    gm_failure *failure) {
    const char *dashes = is_letter ? "-" : "--";
    gm_guess guess = {.typed = name};
    bool exists = false;
    for (const gm_option *option = gm_options_table; option->name; option++) {
        bool matches = is_letter ? option->letter == *name.at
                                 : gm_length(name) == strlen(option->name) &&
                                       gm_starts_with(name, option->name);
        exists |= matches;
        if (!gm_command_takes(command, option))
            continue;
        if (matches)
            return option;
        gm_consider(&guess, option->name);
    }
    int length = (int)gm_length(name);
    if (guess.best && !exists)
        gm_fail(failure, "unknown option %s%.*s; did you mean --%s?", dashes, length, name.at,
                guess.best);
    else
        gm_fail(failure, "%s has no option %s%.*s; see `gridmill %s --help`", command->name, dashes,
                length, name.at, command->name);
    return NULL;
}

/* `attached` is the value within the option's own word, if there is one. */
static bool apply(gm_request *request, const gm_option *option, const char *attached, char ***words,
                  gm_failure *failure) {
    const char *value = attached ? attached : "";
    if (!attached && option->value) {
        value = **words;
        if (!value || (gm_starts_with(gm_span_of(value), "--") && gm_is_letter(value[2])))
            return gm_fail(failure, "--%s needs a value: %s", option->name, option->value);
        ++*words;
    }
    gm_buffer expected = {0};
    request->given[option - gm_options_table] = value;
    if (!option->parse(option, value, &request->settings, &expected))
        gm_fail(failure, "--%s takes %s, not '%s'", option->name, gm_buffer_string(&expected),
                value);
    gm_buffer_free(&expected);
    return !gm_has_failed(failure);
}

static bool take_long(gm_request *request, const char *word, char ***words, gm_failure *failure) {
    const char *end = strchrnul(word, '=');
    const gm_option *option = find_option(request->command, (gm_span){word, end}, false, failure);
    return option && apply(request, option, *end ? end + 1 : NULL, words, failure);
}

static bool take_letters(gm_request *request, const char *word, char ***words,
                         gm_failure *failure) {
    for (; *word; word++) {
        const gm_option *option =
            find_option(request->command, (gm_span){word, word + 1}, true, failure);
        if (!option ||
            !apply(request, option, option->value && word[1] ? word + 1 : NULL, words, failure))
            return false;
        if (option->value)
            break;
    }
    return true;
}

bool gm_parse_arguments(gm_request *request, const gm_command *command, char **words,
                        gm_failure *failure) {
    *request =
        (gm_request){.command = command, .settings = gm_default_settings(), .operands = words};
    for (bool options_ended = false; *words;) {
        char *word = *words++;
        size_t dashes = strspn(word, "-");
        /* A row whose blank is a dash starts like an option, but has no letter. */
        bool is_option = !options_ended && dashes && dashes <= 2 && gm_is_letter(word[dashes]);
        if (!options_ended && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!is_option)
            request->operands[request->operand_count++] = word;
        else if (!(dashes == 2 ? take_long : take_letters)(request, word + dashes, &words, failure))
            return false;
    }
    gm_settings *settings = &request->settings;
    unsigned boxed = gm_side(settings->hints.box);
    unsigned spelled = gm_hinted_side(&settings->hints);
    if (boxed && spelled && boxed != spelled)
        return gm_fail(failure, "--alphabet has %u digits, but --box needs %u", spelled, boxed);
    if (settings->columns && settings->format != GM_FORMAT_CSV)
        return gm_fail(failure, "--columns needs --format csv");
    if (settings->puzzle && !request->operand_count)
        return gm_fail(failure, "--puzzle needs the puzzle: a line, or one argument a row");
    return !command->settle || command->settle(request, failure);
}
