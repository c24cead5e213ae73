/* --plugin: a branching rule in a shared library. */
#pragma once

#include "base/failure.h"
#include "gridmill/gridmill.h"

/* It stays loaded until the process ends. */
GM_MUST_CHECK bool gm_load_plugin(const char *name, gm_branch_fn **branch, gm_failure *failure);
