/* The options. One table gives each its name, range, parsing and help. */
#ifndef GM_CLI_OPTIONS_H
#define GM_CLI_OPTIONS_H

#include "jobs/settings.h"

enum { GM_MAX_OPTIONS = 64 };

/* A command line, parsed. */
typedef struct gm_request {
    const struct gm_command *command;
    gm_settings settings;
    const char *given[GM_MAX_OPTIONS]; /* each option's last value, or NULL */
    char **operands;
    size_t operand_count;
} gm_request;

typedef struct gm_option gm_option;

/* Stores a value. Returns false, and says in `expected` what would do, if it is none. */
typedef bool gm_parse_fn(const gm_option *option, const char *value, gm_settings *settings,
                         gm_buffer *expected);

/* Whether an option shapes the rows, so that a resumed run or a shard must agree on it. */
typedef enum gm_effect { GM_NO_EFFECT, GM_BY_VALUE, GM_BY_PRESENCE } gm_effect;

struct gm_option {
    const char *name;
    const char *value; /* what help calls it; NULL for a switch. With | it lists the choices. */
    const char *help;
    gm_parse_fn *parse;
    size_t offset; /* in gm_settings */
    uint64_t least, most;
    gm_effect effect;
    char letter;
};

/* Ends with a NULL name. */
extern const gm_option gm_options_table[];

gm_settings gm_default_settings(void);

bool gm_command_takes(const struct gm_command *command, const gm_option *option);

/* The value that the user gave an option ("" for a switch), or NULL. */
const char *gm_given(const gm_request *request, const char *name);

/* The command and the options that shape its rows, in one spelling. Those left at their defaults
 * do not appear, so the text stays the same when a later release adds options. */
void gm_put_canonical_options(gm_buffer *to, const gm_request *request);

#endif
