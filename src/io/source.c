#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CANCEL_CHECK_MS = 50, TAP_BLOCK = 1 << 15 };

static bool is_standard_input(const gm_input *input) {
    return !input->text && strcmp(input->path, "-") == 0;
}

const char *gm_input_name(const gm_input *input) {
    return is_standard_input(input) ? "standard input" : input->path;
}

bool gm_input_probe(const gm_input *input, uint64_t *size, gm_failure *failure) {
    struct stat status;
    *size = 0;
    if (input->text)
        return true;
    if (is_standard_input(input) ? fstat(STDIN_FILENO, &status)
                                 : stat(input->path, &status) || access(input->path, R_OK))
        return gm_fail_system(failure, "read", gm_input_name(input));
    if (S_ISDIR(status.st_mode))
        return gm_fail(failure, "cannot read %s: it is a directory", gm_input_name(input));
    if (S_ISREG(status.st_mode))
        *size = (uint64_t)status.st_size;
    return true;
}

static bool is_cancelled(const gm_source *source) {
    return source->cancel && __atomic_load_n(source->cancel, __ATOMIC_RELAXED);
}

/* Reads on to the end, if the tap has not seen it. */
static void finish_tap(gm_source *source) {
    char block[TAP_BLOCK];
    while (source->tap.add && !gm_has_failed(source->failure) && !is_cancelled(source))
        gm_source_read(source, block, sizeof block);
    source->tap.add = NULL;
}

bool gm_source_open(gm_source *source, const gm_input *input, const volatile int *cancel,
                    gm_failure *failure) {
    *source =
        (gm_source){.name = gm_input_name(input), .fd = -1, .cancel = cancel, .failure = failure};
    if (input->text) {
        source->pending = gm_span_of(input->text);
        if (input->tap.add)
            input->tap.add(input->tap.state, input->text, strlen(input->text));
        return true;
    }
    struct stat status;
    source->fd = is_standard_input(input) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(input->path, O_RDONLY | O_CLOEXEC);
    if (source->fd < 0 || fstat(source->fd, &status))
        return gm_fail_system(failure, "read", source->name);
    source->may_block = !S_ISREG(status.st_mode);
    off_t start = source->may_block ? -1 : lseek(source->fd, 0, SEEK_CUR);
    if (start >= 0) {
        source->start = (uint64_t)start;
        source->size = (uint64_t)status.st_size;
    }
    source->tap = input->tap;
    if (!source->tap.add || !source->size)
        return true;
    /* A file may be read in any order, so the tap gets a pass of its own. */
    finish_tap(source);
    return !gm_has_failed(failure) &&
           (gm_source_seek(source, source->start) || gm_fail_system(failure, "read", source->name));
}

void gm_source_close(gm_source *source) {
    if (source->fd >= 0 && !source->unpack) {
        finish_tap(source);
        close(source->fd);
    }
    source->fd = -1;
}

static bool becomes_ready(const gm_source *source, int timeout_ms) {
    struct pollfd wanted = {source->fd, POLLIN, 0};
    return !source->may_block || poll(&wanted, 1, timeout_ms) > 0;
}

bool gm_source_is_ready(const gm_source *source) {
    return becomes_ready(source, 0);
}

size_t gm_source_read(gm_source *source, void *to, size_t room) {
    if (source->unpack)
        return source->unpack(source, to, room);
    if (source->pending.at) {
        size_t length = gm_length(source->pending) < room ? gm_length(source->pending) : room;
        memcpy(to, source->pending.at, length);
        source->pending.at += length;
        return length;
    }
    while (!is_cancelled(source)) {
        if (!becomes_ready(source, CANCEL_CHECK_MS))
            continue;
        ssize_t length = read(source->fd, to, room);
        if (length >= 0) {
            source->consumed += (uint64_t)length;
            if (!length)
                source->tap.add = NULL;
            if (source->tap.add)
                source->tap.add(source->tap.state, to, (size_t)length);
            return (size_t)length;
        }
        if (errno != EINTR && errno != EAGAIN)
            return gm_fail_system(source->failure, "read", source->name);
    }
    return gm_fail(source->failure, "interrupted");
}

bool gm_source_seek(gm_source *source, uint64_t offset) {
    if (offset > source->size || lseek(source->fd, (off_t)offset, SEEK_SET) < 0)
        return false;
    source->consumed = offset - source->start;
    return true;
}

bool gm_source_peek(const gm_source *source, uint64_t offset, void *to, size_t length) {
    return offset + length <= source->size &&
           pread(source->fd, to, length, (off_t)offset) == (ssize_t)length;
}

bool gm_read_file(const char *path, size_t limit, gm_buffer *to, gm_failure *failure) {
    gm_source source;
    char *room = gm_room(to, limit);
    if (!room)
        return gm_fail_memory(failure);
    size_t length = 0, got = gm_source_open(&source, &(gm_input){.path = path}, NULL, failure);
    for (; got && length < limit; length += got)
        got = gm_source_read(&source, room + length, limit - length);
    to->length += length;
    gm_source_close(&source);
    return !gm_has_failed(failure);
}
