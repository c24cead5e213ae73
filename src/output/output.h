/* An output that never destroys anything.
 *
 * A regular file is written as NAME.partial, and synced and renamed when it is complete. A symbolic
 * link is followed first, so it stays a link. Standard output, devices and pipes are written
 * directly. */
#pragma once

#include <sys/types.h>

#include "io/source.h"

/* How much has been written, and its CRC-32. */
typedef struct gm_extent {
    uint64_t length;
    uint32_t crc;
} gm_extent;

typedef struct gm_output {
    const char *name; /* as the user gave it */
    char *path;       /* with links followed; NULL if it is written directly */
    char *partial;
    int inherited; /* the descriptor that the name stands for, or -1 */
    int fd;
    bool is_gzip; /* by its name; the caller compresses */
    bool skips_sync;
    gm_extent written;
} gm_output;

/* Works out where `name` leads ("-" is standard output), and touches nothing. Close the output
 * whether or not this succeeds. */
GM_MUST_CHECK bool gm_output_plan(gm_output *output, const char *name, gm_failure *failure);

/* Opens the output and locks it against other runs. It leaves an earlier partial file as it is. */
GM_MUST_CHECK bool gm_output_open(gm_output *output, gm_failure *failure);

/* Whether the partial file, which is known to begin with `known`, begins with `extent`. True of an
 * output that is written directly. */
bool gm_output_holds(const gm_output *output, gm_extent known, gm_extent extent);

/* Whether the finished file is just these bytes. True of an output that is written directly. */
bool gm_output_is_published(const gm_output *output, gm_extent extent);

bool gm_output_is_empty(const gm_output *output);

/* Cuts the partial file back to `extent`, and goes on from there. */
GM_MUST_CHECK bool gm_output_rewind(gm_output *output, gm_extent extent, gm_failure *failure);

/* Writes all of `bytes` or, to a file, none of them. `crc` is theirs. */
GM_MUST_CHECK bool gm_output_write(gm_output *output, gm_span bytes, uint32_t crc,
                                   gm_failure *failure);

/* The same in two halves. The first adds bytes to `written`, whose length before was their offset.
 * The second may be called by many threads at once and in any order, but only for a file: an output
 * that is written directly ignores the offset. A failure leaves a gap, for the caller to cut off.
 */
void gm_output_reserve(gm_output *output, size_t length, uint32_t crc);
GM_MUST_CHECK bool gm_output_write_at(const gm_output *output, gm_span bytes, uint64_t offset,
                                      gm_failure *failure);

/* Appends text, and compresses it if the name says so. */
GM_MUST_CHECK bool gm_output_put(gm_output *output, gm_span text, gm_failure *failure);

/* Writes over the first bytes of a file, whose extent then means nothing. */
GM_MUST_CHECK bool gm_output_replace_start(gm_output *output, gm_span bytes, gm_failure *failure);

/* Ends the data, syncs it, and reports errors that the system has put off until now. */
GM_MUST_CHECK bool gm_output_finish(gm_output *output, gm_failure *failure);

/* Gives a finished file its name, or takes the name back after a run that died just then. */
GM_MUST_CHECK bool gm_output_publish(gm_output *output, gm_failure *failure);
void gm_output_reclaim(gm_output *output, gm_extent extent);

/* Removes the partial file. */
void gm_output_discard(gm_output *output);
void gm_output_close(gm_output *output);

/* All the steps at once, for a small file. */
GM_MUST_CHECK bool gm_write_file(const char *name, gm_span contents, gm_failure *failure);
GM_MUST_CHECK bool gm_write_file_unsynced(const char *name, gm_span contents, gm_failure *failure);
