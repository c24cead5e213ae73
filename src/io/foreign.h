/* Formats that gridmill knows by sight and cannot read. */
#pragma once

#include "base/span.h"

/* This much of a file's beginning tells them all apart. */
enum { GM_FOREIGN_PREFIX = 263 };

/* What a file that begins like this is, and how to mend it; NULL if it may be text. */
const char *gm_foreign_format(gm_span beginning);
