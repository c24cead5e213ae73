#include "commands/export/spool.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/wide.h"

typedef struct item {
    uint64_t offset, length;
} item;

static bool fail(const gm_spool *spool, gm_failure *failure) {
    return gm_fail_system(failure, "keep the examples to shuffle in", spool->folder);
}

bool gm_spool_open(gm_spool *spool, const char *folder, gm_failure *failure) {
    char path[PATH_MAX + sizeof "/.shuffle-XXXXXX"];
    snprintf(path, sizeof path, "%s/.shuffle-XXXXXX", folder);
    spool->folder = folder;
    int fd = mkstemp(path);
    if (fd >= 0 && unlink(path) == 0 && (spool->file = fdopen(fd, "w+")) != NULL)
        return true;
    fail(spool, failure);
    if (fd >= 0)
        close(fd);
    return false;
}

bool gm_spool_add(gm_spool *spool, gm_span bytes, bool starts_item, gm_failure *failure) {
    if (starts_item)
        gm_put(&spool->items, &(item){spool->length, 0}, sizeof(item));
    if (spool->items.failed)
        return gm_fail_memory(failure);
    ((item *)(spool->items.data + spool->items.length))[-1].length += gm_length(bytes);
    spool->length += gm_length(bytes);
    return fwrite(bytes.at, gm_length(bytes), 1, spool->file) == 1 || fail(spool, failure);
}

bool gm_spool_shuffle(gm_spool *spool, gm_random random, gm_failure *failure) {
    item *items = (item *)spool->items.data;
    for (size_t i = 1; i < spool->items.length / sizeof(item); i++) {
        size_t other = (size_t)((gm_wide)gm_random_next(&random) * (i + 1) >> 64);
        item own = items[i];
        items[i] = items[other];
        items[other] = own;
    }
    return fflush(spool->file) == 0 || fail(spool, failure);
}

bool gm_spool_take(gm_spool *spool, gm_buffer *to, gm_failure *failure) {
    if (!spool->items.length)
        return false;
    spool->items.length -= sizeof(item);
    item next = *(item *)(spool->items.data + spool->items.length);
    to->length = 0;
    char *room = gm_room(to, next.length);
    if (!room)
        return gm_fail_memory(failure);
    to->length = next.length;
    return pread(fileno(spool->file), room, next.length, (off_t)next.offset) ==
               (ssize_t)next.length ||
           fail(spool, failure);
}

void gm_spool_close(gm_spool *spool) {
    if (spool->file)
        fclose(spool->file);
    gm_buffer_free(&spool->items);
}
