#include "output/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "io/bgzf.h"
#include "output/disk.h"

enum { MAX_LINKS = 40 };

/* The descriptor that a name like /dev/stdout or /dev/fd/3 stands for, or -1. Such a name may lead
 * to a regular file, but that file is the shell's, and must be neither renamed nor rewound. */
static int descriptor_named(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    uint64_t number;
    for (size_t i = 0; i < GM_COUNT(folders); i++)
        if (gm_starts_with(gm_span_of(path), folders[i]) &&
            gm_read_count(gm_span_of(path + strlen(folders[i])), &number) && number <= INT_MAX)
            return (int)number;
    return strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *name) {
    char *path = strdup(name), target[PATH_MAX];
    for (int i = 0; path && i < MAX_LINKS && descriptor_named(path) < 0; i++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        char *link = path;
        int folder = target[0] == '/' ? 0 : (int)folder_length(link);
        if (asprintf(&path, "%.*s%.*s", folder, link, (int)length, target) < 0)
            path = NULL;
        free(link);
    }
    return path;
}

bool gm_output_plan(gm_output *output, const char *name, gm_failure *failure) {
    size_t length = strlen(name);
    *output =
        (gm_output){.name = strcmp(name, "-") == 0 ? "standard output" : name,
                    .path = follow_links(name),
                    .fd = -1,
                    .is_gzip = length > 3 && gm_is_word(gm_span_of(name + length - 3), ".gz")};
    if (!output->path)
        return gm_fail_memory(failure);
    output->inherited = descriptor_named(output->path);
    struct stat status;
    bool exists = output->inherited < 0 && stat(name, &status) == 0;
    if (output->inherited < 0 && (exists ? access(name, W_OK) != 0 : errno != ENOENT))
        return gm_fail_system(failure, "write", name);
    if (exists && S_ISDIR(status.st_mode))
        return gm_fail(failure, "cannot write %s: it is a directory", name);
    if (output->inherited >= 0 || (exists && !S_ISREG(status.st_mode))) {
        free(output->path);
        output->path = NULL;
    } else if (asprintf(&output->partial, "%s.partial", output->path) < 0) {
        output->partial = NULL;
        return gm_fail_memory(failure);
    }
    return true;
}

bool gm_output_open(gm_output *output, gm_failure *failure) {
    if (!output->partial)
        output->fd = output->inherited >= 0 ? dup(output->inherited) : open(output->name, O_WRONLY);
    else
        output->fd = open(output->partial, O_RDWR | O_CREAT | O_NOFOLLOW, 0666);
    if (output->fd < 0)
        return gm_fail_system(failure, "write", output->path ? output->partial : output->name);
    if (!output->path)
        return true;
    /* Some network file systems have no locks; that is no reason to stop. */
    if (flock(output->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(output->fd);
        output->fd = -1;
        return gm_fail(failure, "another run is writing %s", output->name);
    }
    struct stat earlier;
    if (stat(output->path, &earlier) == 0)
        (void)!fchmod(output->fd, earlier.st_mode & ACCESSPERMS);
    return true;
}

static bool holds(int fd, gm_extent known, gm_extent extent) {
    char block[1 << 16];
    uint32_t crc = known.crc;
    for (uint64_t at = known.length; at < extent.length;) {
        size_t wanted =
            extent.length - at < sizeof block ? (size_t)(extent.length - at) : sizeof block;
        ssize_t got = pread(fd, block, wanted, (off_t)at);
        if (got <= 0)
            return false;
        crc = gm_crc32(crc, block, (size_t)got);
        at += (uint64_t)got;
    }
    return crc == extent.crc;
}

bool gm_output_holds(const gm_output *output, gm_extent known, gm_extent extent) {
    return !output->path || holds(output->fd, known, extent);
}

static bool has_length(int fd, uint64_t length) {
    struct stat status;
    return fstat(fd, &status) == 0 && (uint64_t)status.st_size == length;
}

bool gm_output_is_published(const gm_output *output, gm_extent extent) {
    int fd = output->path ? open(output->path, O_RDONLY) : -1;
    if (fd < 0)
        return !output->path;
    bool is_same = has_length(fd, extent.length) && holds(fd, (gm_extent){0}, extent);
    close(fd);
    return is_same;
}

bool gm_output_is_empty(const gm_output *output) {
    return has_length(output->fd, 0);
}

bool gm_output_rewind(gm_output *output, gm_extent extent, gm_failure *failure) {
    output->written = extent;
    if (!output->path)
        return true;
    /* Once a file is cut to nothing, even an empty one, ext4 flushes all of it when it closes. */
    return has_length(output->fd, extent.length) ||
           ftruncate(output->fd, (off_t)extent.length) == 0 ||
           gm_fail_system(failure, "write", output->name);
}

void gm_output_reserve(gm_output *output, size_t length, uint32_t crc) {
    if (output->path)
        output->written.crc = (uint32_t)crc32_combine(output->written.crc, crc, (z_off_t)length);
    output->written.length += length;
}

bool gm_output_write_at(const gm_output *output, gm_span bytes, uint64_t offset,
                        gm_failure *failure) {
    while (bytes.at < bytes.end) {
        ssize_t count = output->path ? pwrite(output->fd, bytes.at, gm_length(bytes), (off_t)offset)
                                     : write(output->fd, bytes.at, gm_length(bytes));
        if (count >= 0) {
            bytes.at += count;
            offset += (uint64_t)count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){output->fd, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return gm_fail_system(failure, "write", output->name);
        }
    }
    return true;
}

bool gm_output_write(gm_output *output, gm_span bytes, uint32_t crc, gm_failure *failure) {
    if (!gm_output_write_at(output, bytes, output->written.length, failure)) {
        (void)!gm_output_rewind(output, output->written, failure);
        return false;
    }
    gm_output_reserve(output, gm_length(bytes), crc);
    return true;
}

bool gm_output_put(gm_output *output, gm_span text, gm_failure *failure) {
    gm_buffer packed = {0};
    if (output->is_gzip) {
        gm_deflater *deflater = gm_deflater_new();
        gm_put_bgzf(&packed, deflater, text);
        gm_deflater_free(deflater);
        text = gm_contents(&packed);
    }
    bool is_written =
        packed.failed
            ? gm_fail_memory(failure)
            : gm_output_write(output, text, gm_crc32(0, text.at, gm_length(text)), failure);
    gm_buffer_free(&packed);
    return is_written;
}

bool gm_output_replace_start(gm_output *output, gm_span bytes, gm_failure *failure) {
    return pwrite(output->fd, bytes.at, gm_length(bytes), 0) == (ssize_t)gm_length(bytes) ||
           gm_fail_system(failure, "write", output->name);
}

bool gm_output_finish(gm_output *output, gm_failure *failure) {
    gm_span marker = gm_bgzf_end_marker();
    if (output->is_gzip &&
        !gm_output_write(output, marker, gm_crc32(0, marker.at, gm_length(marker)), failure))
        return false;
    if (output->path && !output->skips_sync && !gm_sync_file(output->fd, output->name, failure))
        return false;
    /* NFS reports a full disk when any descriptor closes. The first one keeps the lock. */
    int twin = dup(output->fd);
    return (twin >= 0 && close(twin) == 0) || gm_fail_system(failure, "write", output->name);
}

bool gm_output_publish(gm_output *output, gm_failure *failure) {
    if (!output->path)
        return true;
    if (rename(output->partial, output->path) != 0)
        return gm_fail_system(failure, "rename the finished file to", output->name);
    return output->skips_sync || gm_sync_name(output->path, failure);
}

void gm_output_reclaim(gm_output *output, gm_extent extent) {
    int fd = output->path && access(output->partial, F_OK) != 0 ? open(output->path, O_RDONLY) : -1;
    if (fd < 0)
        return;
    if (holds(fd, (gm_extent){0}, extent))
        (void)!rename(output->path, output->partial);
    close(fd);
}

void gm_output_discard(gm_output *output) {
    if (output->partial && output->fd >= 0)
        unlink(output->partial);
}

void gm_output_close(gm_output *output) {
    if (output->fd >= 0)
        close(output->fd);
    free(output->path);
    free(output->partial);
    *output = (gm_output){.fd = -1};
}

static bool write_file(const char *name, gm_span contents, bool skips_sync, gm_failure *failure) {
    gm_output output;
    bool done = gm_output_plan(&output, name, failure);
    output.skips_sync = skips_sync;

    done = done && gm_output_open(&output, failure) &&
           gm_output_rewind(&output, (gm_extent){0}, failure) &&
           gm_output_put(&output, contents, failure) && gm_output_finish(&output, failure) &&
           gm_output_publish(&output, failure);
    if (!done)
        gm_output_discard(&output);
    gm_output_close(&output);
    return done;
}

bool gm_write_file(const char *name, gm_span contents, gm_failure *failure) {
    return write_file(name, contents, false, failure);
}

bool gm_write_file_unsynced(const char *name, gm_span contents, gm_failure *failure) {
    return write_file(name, contents, true, failure);
}
