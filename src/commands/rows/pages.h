/* --format html: the puzzles on pages to print, and their solutions at the back. */
#pragma once

#include "commands/command.h"

/* If that is the format, this adds the pages' own steps to the command's. */
GM_MUST_CHECK bool gm_prepare_pages(gm_run *run, gm_failure *failure);

/* In place of gm_write_row. */
void gm_put_on_pages(gm_worker *worker, const gm_row *row);
