#include "commands/options/plugin.h"

#include <dlfcn.h>

#include "base/buffer.h"

bool gm_load_plugin(const char *name, gm_branch_fn **branch, gm_failure *failure) {
    gm_buffer path = {0};
    /* Without a slash, dlopen would search the system's libraries. */
    gm_put_format(&path, "%s%s", strchr(name, '/') ? "" : "./", name);
    void *library = dlopen(gm_buffer_string(&path), RTLD_NOW | RTLD_LOCAL);
    gm_buffer_free(&path);
    if (!library)
        return gm_fail(failure, "cannot load the plug-in %s", dlerror());
    void *symbol = dlsym(library, "gm_plugin_branch");
    memcpy(branch, &symbol, sizeof symbol);
    return symbol || gm_fail(failure, "the plug-in %s defines no gm_plugin_branch", name);
}
