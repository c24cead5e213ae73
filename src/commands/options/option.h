/* Options. One row gives each its name, default, range, parsing and help. */
#pragma once

#include <stddef.h>

#include "base/buffer.h"

/* A command takes at most so many options, the shared ones included. */
enum { GM_MAX_OPTIONS = 64, GM_MAX_REPEATS = 128 };

typedef struct gm_option gm_option;

/* An option in one run. */
typedef struct gm_argument {
    const gm_option *option;
    void *setting;
    const char *given; /* its last value, or all of a list; "" for a switch; or NULL */
} gm_argument;

/* Stores what was given in the setting; or returns false, and says in `expected` what would do. */
typedef bool gm_parse_fn(const gm_argument *it, gm_buffer *expected);

/* Whether an option shapes the rows, so that a resumed run or a shard must agree on it. */
typedef enum gm_effect { GM_NO_EFFECT, GM_BY_VALUE, GM_BY_PRESENCE } gm_effect;

struct gm_option {
    const char *name;
    const char *value; /* what help calls it; NULL for a switch. With | it lists the choices. */
    const char *help;
    gm_parse_fn *parse;
    size_t offset; /* of its setting: in the command's own struct, or in gm_run if it is shared */
    gm_effect effect;
    unsigned flag; /* of a shared option: the commands with it take the option; 0 for all */
    uint64_t initial, least, most; /* of a count */
    char letter;
    bool in_run; /* the offset is in gm_run, though the option is a command's own */
};

/* The values of an option that may repeat. */
typedef struct gm_texts {
    size_t count;
    const char *text[GM_MAX_REPEATS];
} gm_texts;

/* Their settings are a bool, a const char *, a gm_texts, a uint64_t, and the uint64_t index of the
 * choice, of which the first is the default. */
gm_parse_fn gm_parse_switch, gm_parse_text, gm_parse_texts, gm_parse_count, gm_parse_choice;

/* Its setting is a pointer to the gm_sink, and its choices are the formats that the command has. */
gm_parse_fn gm_parse_format;

/* Whether its value is called FILE, or FILE.so and the like. That is all it takes for the run's
 * guard to know the file: as written if the setting is one of the pipeline's outputs, and else as
 * read. */
bool gm_names_file(const gm_option *option);

/* Whether its value is called A,B. Such an option adds up where it is repeated. */
bool gm_is_list(const gm_option *option);

/* Whether this is one of an option's choices. */
bool gm_is_choice(const gm_option *option, const char *word);

/* For a gm_parse_fn: says what would do, and returns false. */
bool gm_expect(gm_buffer *expected, const char *what);

/* The options that several commands take. They end with a NULL name. */
extern const gm_option gm_shared_options[];

enum {
    GM_TAKES_SEARCH = 1 << 0, /* --limit, --plugin, and --max-guesses too */
    GM_TAKES_SYMMETRY = 1 << 1,
    GM_TAKES_ANSWER_FIELD = 1 << 2,
    GM_TAKES_SEED = 1 << 3,
    GM_TAKES_PUZZLE = 1 << 4,
    GM_TAKES_FIELD = 1 << 5,
    GM_TAKES_BOARD = 1 << 6, /* --box, --alphabet */
    GM_TAKES_OUTPUT = 1 << 7,
    GM_TAKES_COLUMNS = 1 << 8,
    GM_TAKES_FORMAT = 1 << 9,
    GM_TAKES_TABLE_FORMAT = 1 << 10, /* for rows that have no grid and no main result */
    GM_TAKES_INVALID = 1 << 11,
    GM_TAKES_STRICT = 1 << 12,
    GM_TAKES_SHARD = 1 << 13,
    GM_TAKES_THREADS = 1 << 14,
    GM_TAKES_RESUME = 1 << 15,      /* follows from the command's `resumption` */
    GM_TAKES_INTERACTIVE = 1 << 16, /* its `prepare` must call gm_prepare_interactive */

    GM_TAKES_RULES = 1 << 17,       /* without it, a puzzle with rules of its own fails the run */
    GM_TAKES_PAGE_FORMAT = 1 << 18, /* in place of GM_TAKES_FORMAT */
    GM_TAKES_BUDGET = 1 << 19,      /* --max-guesses, for every command that searches */

    GM_TAKES_WHERE = 1 << 20,

    GM_READS_GRIDS = GM_TAKES_FIELD | GM_TAKES_BOARD | GM_TAKES_THREADS,
    GM_CHECKS_GRIDS = GM_READS_GRIDS | GM_TAKES_INVALID | GM_TAKES_STRICT,
    GM_WRITES_ROWS = GM_TAKES_OUTPUT | GM_TAKES_COLUMNS | GM_TAKES_FORMAT | GM_TAKES_WHERE,
    GM_WRITES_TABLE = GM_TAKES_OUTPUT | GM_TAKES_COLUMNS | GM_TAKES_TABLE_FORMAT,
    GM_ROW_FOR_EACH_GRID = GM_CHECKS_GRIDS | GM_WRITES_ROWS | GM_TAKES_PUZZLE | GM_TAKES_SHARD
};
