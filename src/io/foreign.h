/* Formats that gridmill knows by sight and cannot read. */
#pragma once

#include "base/span.h"

/* What a file that begins like this is, and how to mend it; NULL if it may be text. */
const char *gm_foreign_format(gm_span beginning);
