/* Ctrl-C and its kin: they raise a flag, so that a run can tidy up before it dies. */
#pragma once

/* Returns the flag, which a signal sets to its number. If tidying up takes most of a second (an
 * output may be blocked), the process dies without it; the last saved state is still good. */
volatile int *gm_catch_signals(void);

/* Ends the process as this signal would. */
_Noreturn void gm_die_by(int signal_number);
