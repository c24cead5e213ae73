#include "commands/options/interactive.h"

bool gm_prepare_interactive(gm_run *run, gm_failure *failure) {
    static const char *const excluded[] = {"all", "puzzle", "resume", "shard"};
    gm_pipeline *pipeline = &run->pipeline;
    if (!pipeline->is_interactive)
        return true;
    for (size_t i = 0; i < GM_COUNT(excluded); i++)
        if (gm_is_given(run, excluded[i]))
            return gm_fail(failure, "--interactive gives each line one answer, so it takes no --%s",
                           excluded[i]);
    if (pipeline->input_count > 1 || strcmp(pipeline->inputs[0].path, "-") != 0 ||
        strcmp(pipeline->output[GM_RESULTS], "-") != 0)
        return gm_fail(failure, "--interactive reads standard input and writes standard output; "
                                "use < and > for files");
    pipeline->threads = 1;
    return true;
}
