/* What the files of the command line share. */
#pragma once

#include "commands/command.h"

enum { GM_EXIT_DONE, GM_EXIT_CHECK_FAILED, GM_EXIT_FAILED };

/* execute.c: from a run that has its arguments to messages, a summary and an exit status. */
int gm_execute(gm_run *run);

/* shard.c: reads --shard, or asks a scheduler; and fills in {shard} in the names of outputs. */
GM_MUST_CHECK bool gm_choose_shard(gm_run *run, gm_failure *failure);

/* summary.c: what every command has. It leaves the JSON object open for the command's own facts. */
void gm_summarise(gm_facts *facts, const gm_run *run);

/* progress.c: the bar, for a run that is prepared. It is shown only if someone is there to see it.
 */
void gm_show_progress(gm_run *run);
void gm_erase_progress(void);

/* threads.c: gives the run's threads the stack that they need, and ends the process with a message
 * if they cannot start. Call the second before the run is freed. */
void gm_provide_for_threads(const gm_run *run);
void gm_forget_threads(void);

/* help.c. The overview has the commands whose names start with `prefix`. */
void gm_put_overview(gm_buffer *to, const char *prefix);
void gm_put_help(gm_buffer *to, const gm_command *command);

/* manual.c: the manual page, in roff. */
void gm_put_manual(gm_buffer *to);

/* messages.c: one line, "gridmill: ...", with no control characters. */
void gm_say(const char *format, ...) GM_PRINTF(1);

/* Prints what failed and returns the exit status. After a closed pipe it prints nothing, and ends
 * the process. */
int gm_report_failure(const gm_failure *failure);

/* Writes text of our own to standard error, as it is. */
void gm_show(gm_span text);

/* signals.c: Ctrl-C and its kin set the returned flag to their number, so that a run can tidy up.
 * If that takes most of a second (an output may be blocked), the process dies without it; the last
 * saved state is still good. */
volatile int *gm_catch_signals(void);

/* Ends the process as this signal would. */
_Noreturn void gm_die_by(int signal_number);
