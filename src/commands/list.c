#include "commands/command.h"

/* In the order of the help. A command may begin a task, under which the following ones stand too.
 */
// clang-format off
#define COMMANDS(X) \
    X(solve, "Solve and check") X(validate, NULL) X(magic, NULL) X(merge, NULL) \
    X(generate, "Make puzzles") X(minimize, NULL) X(mine, NULL) X(neighbours, NULL) \
    X(stats, "Study puzzles and solvers") X(rate, NULL) X(analyze, NULL) X(canon, NULL) X(bench, NULL) \
    X(encode, NULL) \
    X(dedup, "Build data sets, and score models") X(audit, NULL) X(augment, NULL) X(export, NULL) \
    X(score, NULL)
// clang-format on

#define DECLARATION(name, task) extern const gm_command gm_##name##_command;
#define ADDRESS(name, task) &gm_##name##_command,
#define TASK(name, task) task,

COMMANDS(DECLARATION)
const gm_command *const gm_commands[] = {COMMANDS(ADDRESS) NULL};
const char *const gm_tasks[] = {COMMANDS(TASK)};
