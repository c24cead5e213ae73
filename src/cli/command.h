/* A command: its help, its options, and the recipe that it runs. Each has a file in commands/. */
#ifndef GM_CLI_COMMAND_H
#define GM_CLI_COMMAND_H

#include "cli/options.h"
#include "jobs/task.h"

typedef struct gm_command {
    const char *name;    /* one word, or two */
    const char *purpose; /* one line */
    const char *operands, *about, *examples;
    const char *options; /* their long names, with spaces between */
    const gm_recipe *recipe;
    /* Optional: checks the options against each other, and fills in what depends on them. */
    bool (*settle)(gm_request *request, gm_failure *failure);
} gm_command;

enum { GM_EXIT_DONE, GM_EXIT_CHECK_FAILED, GM_EXIT_FAILED };

#define GM_RUN_OPTIONS "output threads summary quiet "
#define GM_READ_OPTIONS "field box alphabet "
#define GM_ROW_OPTIONS "columns format resume "
#define GM_PUZZLE_OPTIONS GM_RUN_OPTIONS GM_READ_OPTIONS GM_ROW_OPTIONS "puzzle invalid strict "

/* Ends with NULL. */
extern const gm_command *const gm_commands[];

extern const gm_command gm_solve_command, gm_validate_command, gm_magic_command, gm_bench_command;
extern const gm_command gm_generate_command, gm_minimize_command, gm_canon_command, gm_rate_command,
    gm_merge_command;
extern const gm_command gm_dedup_command, gm_audit_command, gm_augment_command, gm_export_command,
    gm_score_command;

/* Runs the command's recipe on the pipeline, and reports. Returns the exit status. */
int gm_run_command(gm_request *request);

#endif
