#include "commands/command.h"

/* In the order of the help. */
// clang-format off
#define COMMANDS(X) \
    X(solve) X(validate) X(magic) X(bench) X(generate) X(minimize) X(canon) X(rate) X(analyze) \
    X(neighbours) X(mine) X(dedup) X(audit) X(augment) X(export) X(score) X(merge)
// clang-format on

#define DECLARATION(name) extern const gm_command gm_##name##_command;
#define ADDRESS(name) &gm_##name##_command,

COMMANDS(DECLARATION)
const gm_command *const gm_commands[] = {COMMANDS(ADDRESS) NULL};
