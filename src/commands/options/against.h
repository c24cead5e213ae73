/* --against: files of puzzles that the user has already. */
#pragma once

#include "commands/command.h"

/* For `prepare`: puts these files before the inputs. Their records get no id. */
GM_MUST_CHECK bool gm_read_first(gm_run *run, const gm_texts *files, gm_failure *failure);

static inline bool gm_is_from_against(const gm_record *record) {
    return record->id == 0;
}
