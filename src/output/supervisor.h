/* A process that stands between us and a program, and ends all that the program has started.
 *
 * It does so when the program exits, when it gets SIGTERM, and when we die, even by SIGKILL. A
 * process group would not do: MiniZinc, for one, starts its solver in another. So the supervisor
 * adopts the program's orphans, and kills its own children until it has none. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* What came of the program. It must lie in shared memory, and is whole once the supervisor ends. */
typedef struct gm_program_end {
    int start_error; /* errno, or 0 */
    int status;      /* as from waitpid */
    uint64_t elapsed_ns;
} gm_program_end;

/* Runs a command of the shell, with these as its standard streams. Returns the supervisor's id, for
 * the calling thread to wait for; or -1, with errno. */
pid_t gm_supervise(const char *command, const int streams[3], gm_program_end *end);
