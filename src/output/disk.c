#include "output/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void gm_folder_of(const char *path, char folder[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    snprintf(folder, PATH_MAX, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
}

/* EINVAL comes from a file system that has no way to sync. */
static bool sync_descriptor(int fd) {
    return fsync(fd) == 0 || errno == EINVAL;
}

bool gm_sync_file(int fd, const char *name, gm_failure *failure) {
    if (sync_descriptor(fd))
        return true;
    gm_fail_system(failure, "write", name);
    /* Else a resumed run would check the cached bytes, which the disk never got. */
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
    return false;
}

bool gm_sync_name(const char *path, gm_failure *failure) {
    char folder[PATH_MAX];
    gm_folder_of(path, folder);
    int fd = open(folder, O_RDONLY);
    if (fd < 0) /* a folder may allow writing and not reading */
        return errno == EACCES || gm_fail_system(failure, "sync the folder of", path);
    bool is_synced = sync_descriptor(fd) || gm_fail_system(failure, "sync the folder of", path);
    close(fd);
    return is_synced;
}

bool gm_make_folders_above(char *path, gm_failure *failure) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        bool is_new = mkdir(path, 0777) == 0;
        if (!is_new && errno != EEXIST)
            return gm_fail_system(failure, "make the folder", path);
        if (is_new && !gm_sync_name(path, failure))
            return false;
    }
    return true;
}
