#include "cli/options.h"

#include "base/escape.h"
#include "cli/command.h"
#include "cli/values.h"

#define AT(member) .offset = offsetof(gm_settings, member)
#define SWITCH(member) .parse = gm_parse_switch, AT(member)
#define TEXT(member) .parse = gm_parse_text, AT(member)
#define CHOICE(member) .parse = gm_parse_choice, AT(member)
#define COUNT(member, from, to) .parse = gm_parse_count, AT(member), .least = (from), .most = (to)
#define SHAPES_ROWS .effect = GM_BY_VALUE

const gm_option gm_options_table[] = {
    {"limit", "N", "stop at N solutions; 0 counts them all (default 2, which proves uniqueness)",
     COUNT(solver.limit, 0, UINT64_MAX), SHAPES_ROWS},
    {"all", NULL, "a row for each solution; no limit unless one is given", SWITCH(all),
     SHAPES_ROWS},
    {"max-guesses", "N", "give up on a puzzle after N guesses",
     COUNT(solver.max_guesses, 0, UINT64_MAX), SHAPES_ROWS},
    {"engine", "NAME", "lanes (default), general, or any strategy of `gridmill bench`",
     TEXT(solver.engine), SHAPES_ROWS},
    {"strategy", "SPEC", "may repeat; a list such as branch=mrv+wdeg sweeps",
     .parse = gm_parse_texts, AT(strategies)},
    {"plugin", "FILE.so", "a branching rule of your own, for branch=plugin", TEXT(plugin),
     SHAPES_ROWS},
    {"shuffles", "K", "equivalent forms of each puzzle (default 1); 0 takes it as it is",
     COUNT(shuffles, 0, 10000)},
    {"runs", "FILE", "every run, as CSV", TEXT(output[GM_EXTRA])},
    {"report", "FILE.html", "a page with the table and charts", TEXT(output[GM_PAGE])},
    {"count", "N", "how many puzzles (default 1)", COUNT(count, 0, UINT64_MAX - 1), SHAPES_ROWS,
     .letter = 'n'},
    {"clues", "MIN[-MAX]", "stop at a number of clues drawn from this range",
     .parse = gm_parse_clues, SHAPES_ROWS},
    {"symmetry", "none|rotate180|rotate90|mirror|flip|diagonal|full",
     "of the clues; mirror is left to right, flip top to bottom", CHOICE(symmetry), SHAPES_ROWS},
    {"rating", "MIN-MAX", "only puzzles rated in this range, such as 4.5-6.2",
     .parse = gm_parse_rating, SHAPES_ROWS},
    {"grade", "easy|medium|hard|diabolical|extreme", "only puzzles of this grade",
     .parse = gm_parse_grade, SHAPES_ROWS},
    {"steps", "FILE", "each solve path, as JSON Lines", TEXT(output[GM_EXTRA]),
     .effect = GM_BY_PRESENCE},
    {"distinct", NULL, "no two equivalent", SWITCH(distinct), SHAPES_ROWS},
    {"against", "FILE", "also drop what this file holds; may repeat", .parse = gm_parse_texts,
     AT(against), .effect = GM_BY_PRESENCE},
    {"by", "class|text", "what counts as the same puzzle (default class)", CHOICE(by), SHAPES_ROWS},
    {"layout", "npy|hrm|extreme",
     "NumPy arrays (default), the HRM and TRM folder, or Sudoku-Extreme's CSV", CHOICE(layout)},
    {"test", "FRACTION", "the share of the classes that goes to the test set (default 0)",
     .parse = gm_parse_fraction, AT(test)},
    {"copies", "K", "equivalent forms of each puzzle", COUNT(copies, 0, 100000), SHAPES_ROWS},
    {"predictions", "FILE", "one grid for each puzzle, in order", TEXT(predictions)},
    {"answer-field", "NAME|N", "the field that holds the answer", .parse = gm_parse_field,
     AT(hints.answer_field), SHAPES_ROWS},
    {"seed", "N", "default: a fresh one, which the summary reports",
     COUNT(solver.seed, 0, UINT64_MAX)},
    {"order", "K", "look for KxK windows (default 3)", COUNT(magic_order, 1, GM_MAX_ORDER),
     SHAPES_ROWS},

    {"puzzle", NULL, "the arguments are one puzzle: a line, or one argument a row", SWITCH(puzzle),
     .letter = 'p'},
    {"field", "NAME|N", "the field that holds the grid, by name or from 1", .parse = gm_parse_field,
     AT(hints.field), SHAPES_ROWS},
    {"box", "RxC", "boxes of R rows and C columns; other sizes are malformed",
     .parse = gm_parse_box, SHAPES_ROWS},
    {"alphabet", "CHARS", "the digits in order, such as 0123456789ABCDEF or 0-9A-F",
     .parse = gm_parse_alphabet, SHAPES_ROWS},
    {"output", "FILE", "where the results go (default: standard output); .gz compresses",
     TEXT(output[GM_RESULTS]), .letter = 'o'},
    {"columns", "A,B", "which columns, in which order; in.NAME and in.3 are the input's own",
     TEXT(columns), SHAPES_ROWS},
    {"format", "csv|line|grid", "CSV (default), the main result alone, or a ruled grid",
     CHOICE(format), SHAPES_ROWS},
    {"invalid", "FILE", "report each clash and each malformed or unsolvable record",
     TEXT(output[GM_REPORT]), .effect = GM_BY_PRESENCE},
    {"summary", "FILE", "the closing summary as JSON", TEXT(summary)},
    {"strict", NULL, "exit 1 unless every status is unique, solved, valid or ok", SWITCH(strict)},
    {"shard", "K/N",
     "do part K of N; `auto` asks Slurm or mpirun. {shard} in an output's name becomes K",
     TEXT(shard_text)},
    {"resume", NULL, "go on after an interrupted run with the same -o", SWITCH(resume)},
    {"threads", "N", "default: the processors that this process may use", COUNT(threads, 1, 4096),
     .letter = 'j'},
    {"quiet", NULL, "no progress and no summary", SWITCH(quiet), .letter = 'q'},
    {0},
};

_Static_assert(GM_COUNT(gm_options_table) <= GM_MAX_OPTIONS, "raise GM_MAX_OPTIONS");

gm_settings gm_default_settings(void) {
    gm_settings settings = {.output = {[GM_RESULTS] = "-"},
                            .solver = GM_OPTIONS_INIT,
                            .magic_order = 3,
                            .order = GM_ORDER_INIT,
                            .count = 1,
                            .shuffles = 1};
    settings.solver.threads = 1; /* the pipeline has the others */
    return settings;
}

bool gm_command_takes(const gm_command *command, const gm_option *option) {
    return gm_index_in(command->options, ' ', option->name) >= 0;
}

const char *gm_given(const gm_request *request, const char *name) {
    for (const gm_option *option = gm_options_table; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return request->given[option - gm_options_table];
    return NULL;
}

void gm_put_canonical_options(gm_buffer *to, const gm_request *request) {
    gm_settings defaults = gm_default_settings();
    gm_put_string(to, request->command->name);
    /* In the order of their names, which outlasts any change to the table. */
    for (const char *last = "";;) {
        const gm_option *next = NULL;
        for (const gm_option *option = gm_options_table; option->name; option++)
            if (strcmp(option->name, last) > 0 && (!next || strcmp(option->name, next->name) < 0))
                next = option;
        if (!next)
            return;
        last = next->name;
        const char *given = request->given[next - gm_options_table];
        uint64_t number = gm_number_in(&request->settings, next);
        bool is_number = next->parse == gm_parse_count || next->parse == gm_parse_choice;
        if (!next->effect || (is_number ? number == gm_number_in(&defaults, next) : !given))
            continue;
        gm_put_format(to, next->value && next->effect == GM_BY_VALUE ? " --%s=" : " --%s",
                      next->name);
        if (next->parse == gm_parse_count)
            gm_put_count(to, number);
        else if (given && next->effect == GM_BY_VALUE)
            gm_put_printable(to, gm_span_of(given));
    }
}
