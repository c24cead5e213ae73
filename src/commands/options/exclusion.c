#include "commands/options/exclusion.h"

#include <inttypes.h>

#include "api/reader.h"

/* A record whose solution is unknown could leak, so it is refused. */
static void exclude_batch(gm_call *call, gm_plan *plan, const char *path, const gm_reader *reader,
                          const gm_parsed_batch *batch) {
    const char *why = NULL;
    size_t record = 0;
    while (record < batch->records && !batch->reasons[record])
        record++;
    if (record < batch->records)
        why = batch->reasons[record];
    else
        record = gm_exclude_solutions(call, plan, &batch->puzzles, &why);
    if (why)
        gm_reject(call, GM_ERROR_INPUT,
                  "%s, line %" PRIu64 ": %s, but --against needs the one solution of each puzzle",
                  path, gm_line_of_record(reader, record), why);
}

static void exclude_file(gm_call *call, const gm_hints *hints, const char *path, gm_plan *plan) {
    gm_reader *reader;
    gm_parsed_batch batch;
    gm_open_hinted_reader(call, hints, path, &reader);
    while (!call->error && !gm_read_parsed_batch(call, reader, SIZE_MAX, &batch) && batch.records)
        exclude_batch(call, plan, path, reader, &batch);
    gm_close_reader(reader);
}

bool gm_exclude_files(gm_run *run, const gm_texts *files, gm_plan *plan, gm_failure *failure) {
    if (!files->count)
        return true;
    /* The files' puzzles may be of any board and kind. Bare grids without boxes are read only if
     * they are announced, and a 3x3 only by its size. */
    gm_shape shape = plan->recipe.shape;
    gm_hints hints = {.field = run->hints.field,
                      .box = gm_side(shape) == 3 ? shape : (gm_shape){0},
                      .rules = gm_lacks_boxes(shape) ? "latin" : ""};
    char message[GM_MESSAGE_SIZE];
    gm_options options = run->solver;
    options.message = message;
    options.threads = (uint32_t)run->threads;
    gm_call call;
    gm_begin_call(&call, &options);
    for (size_t i = 0; i < files->count && !call.error; i++)
        exclude_file(&call, &hints, files->text[i], plan);
    if (call.error)
        return gm_fail(failure, "%s", message);
    gm_buffer digest = {0};
    gm_put_format(&digest, "%" PRIu64 "-classes-%016" PRIx64, plan->excluded_count,
                  plan->excluded_digest);
    return (gm_argument_named(run, "against")->given = gm_move_text(&run->arena, &digest, failure));
}
