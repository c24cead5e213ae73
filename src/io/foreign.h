/* Formats that gridmill recognises and cannot read. */
#pragma once

#include "io/source.h"

/* What a file that begins like this is, and what to do with it; NULL if it may be text. */
const char *gm_foreign_format(gm_span beginning);

/* Likewise by the last bytes of a regular file that began like text. */
const char *gm_foreign_ending(const gm_source *file);

#define GM_JOIN_ZIP "join the parts with `zip -s 0 FILE.zip --out whole.zip`"
