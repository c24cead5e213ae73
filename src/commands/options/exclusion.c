#include "commands/options/exclusion.h"

#include <inttypes.h>
#include <sys/stat.h>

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

static bool starts_with_puzzle(const gm_options *options, const gm_hints *hints, const char *path) {
    gm_call call;
    gm_reader *reader;
    gm_parsed_batch batch;
    gm_begin_call(&call, options);
    gm_open_hinted_reader(&call, hints, path, &reader);
    bool is_read = !call.error && !gm_read_parsed_batch(&call, reader, 1, &batch) &&
                   batch.records && !batch.reasons[0];
    gm_close_reader(reader);
    return is_read;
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
    gm_hints spelled = hints;
    spelled.alphabet = run->hints.alphabet;
    for (size_t i = 0; i < files->count && !call.error; i++) {
        /* A file may have the run's alphabet or a usual one. A pipe can be read only once. */
        const char *path = files->text[i];
        struct stat file;
        bool is_spelled = gm_hinted_side(&spelled) && !stat(path, &file) && S_ISREG(file.st_mode) &&
                          !starts_with_puzzle(&options, &hints, path) &&
                          starts_with_puzzle(&options, &spelled, path);
        exclude_file(&call, is_spelled ? &spelled : &hints, path, plan);
    }
    if (call.error)
        return gm_fail(failure, "%s", message);
    gm_buffer digest = {0};
    gm_put_format(&digest, "%" PRIu64 "-classes-%016" PRIx64, plan->excluded_count,
                  plan->excluded_digest);
    return (gm_argument_named(run, "against")->given = gm_move_text(&run->arena, &digest, failure));
}
