#include "pipeline/syncer.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/disk.h"

/* The pause between syncs is a fiftieth of the time that the run has taken. A crash then loses
 * about 2% of the work done, and no more than that share of the rows is left for the last sync,
 * which the run waits for. */
enum { PAUSES_IN_AGE = 50 };
#define LONGEST_PAUSE_NS (UINT64_C(30) * 1000 * 1000 * 1000)

bool gm_syncer_begin(gm_syncer *syncer, const gm_output *outputs, const char *path,
                     size_t kept_bytes, gm_failure *failure) {
    *syncer = (gm_syncer){.outputs = outputs, .path = path, .began_ns = gm_now_ns()};
    return !path || (kept_bytes ? truncate(path, (off_t)kept_bytes) : unlink(path)) == 0 ||
           errno == ENOENT || gm_fail_system(failure, "write", path);
}

static bool add_checkpoint(gm_syncer *syncer) {
    gm_failure *failure = &syncer->failure;
    if (syncer->checkpoint.failed)
        return gm_fail_memory(failure);
    gm_output file = {.name = syncer->path,
                      .fd = open(syncer->path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW, 0666)};
    if (file.fd < 0)
        return gm_fail_system(failure, "write", file.name);
    bool is_added = gm_output_write(&file, gm_contents(&syncer->checkpoint), 0, failure) &&
                    gm_sync_file(file.fd, file.name, failure);
    gm_output_close(&file);
    return is_added;
}

static bool sync_output(gm_syncer *syncer, const gm_output *output) {
    return gm_sync_file(output->fd, output->name, &syncer->failure) &&
           (syncer->has_synced_names || gm_sync_name(output->path, &syncer->failure));
}

static bool sync_all(gm_syncer *syncer) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        if (syncer->outputs[i].path && !sync_output(syncer, &syncer->outputs[i]))
            return false;
    return !syncer->path ||
           (add_checkpoint(syncer) &&
            (syncer->has_synced_names || gm_sync_name(syncer->path, &syncer->failure)));
}

static void *run_sync(void *argument) {
    gm_syncer *syncer = argument;
    syncer->has_synced_names = sync_all(syncer);
    gm_buffer_free(&syncer->checkpoint);
    __atomic_store_n(&syncer->is_busy, false, __ATOMIC_RELEASE);
    return NULL;
}

static bool is_due(const gm_syncer *syncer, uint64_t now) {
    bool has_file = false;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        has_file |= syncer->outputs[i].path != NULL;
    uint64_t pause = now - syncer->synced_at_ns;
    return has_file && !__atomic_load_n(&syncer->is_busy, __ATOMIC_ACQUIRE) &&
           (pause >= LONGEST_PAUSE_NS || pause >= (now - syncer->began_ns) / PAUSES_IN_AGE);
}

bool gm_sync_if_due(gm_syncer *syncer, const gm_state *state, gm_failure *failure) {
    uint64_t now = gm_now_ns();
    if (!is_due(syncer, now))
        return true;
    if (!gm_syncer_wait(syncer, failure))
        return false;
    syncer->synced_at_ns = now;
    syncer->checkpoint = (gm_buffer){0};
    gm_put_state(&syncer->checkpoint, state);
    syncer->is_busy = true;
    syncer->has_thread = pthread_create(&syncer->thread, NULL, run_sync, syncer) == 0;
    if (!syncer->has_thread)
        run_sync(syncer);
    return true;
}

bool gm_syncer_wait(gm_syncer *syncer, gm_failure *failure) {
    if (syncer->has_thread)
        pthread_join(syncer->thread, NULL);
    syncer->has_thread = false;
    return !gm_has_failed(&syncer->failure) || gm_pass_on(failure, &syncer->failure);
}
