/* --plugin: a branching rule from a shared object. */
#ifndef GM_CLI_PLUGIN_H
#define GM_CLI_PLUGIN_H

#include "jobs/settings.h"

/* Does nothing unless the settings name one. It stays loaded until the process ends. */
GM_MUST_CHECK bool gm_load_plugin(gm_settings *settings, gm_failure *failure);

#endif
