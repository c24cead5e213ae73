#include "commands/options/against.h"

bool gm_read_first(gm_run *run, const gm_texts *files, gm_failure *failure) {
    gm_pipeline *pipeline = &run->pipeline;
    size_t count = files->count + pipeline->input_count;
    gm_input *inputs = gm_allocate(&run->arena, count, sizeof *inputs, failure);
    for (size_t i = 0; inputs && i < count; i++)
        inputs[i] = i < files->count ? (gm_input){.path = files->text[i]}
                                     : pipeline->inputs[i - files->count];
    pipeline->inputs = inputs;
    pipeline->input_count = count;
    pipeline->unnumbered_inputs = files->count;
    return inputs;
}
