#include "commands/encode/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/disk.h"

/* `path` is the file's, and `name` is its last part. */
typedef bool file_fn(gm_problem_folder *folder, const char *path, const char *name,
                     gm_failure *failure);

bool gm_is_problem_name(const gm_problem_folder *folder, const char *name) {
    const char *dot = name + strspn(name, "0123456789");
    return dot > name && *name != '0' && *dot == '.' && strcmp(dot + 1, folder->encoder->name) == 0;
}

static bool each_problem(gm_problem_folder *folder, const char *in, file_fn *visit,
                         gm_failure *failure) {
    DIR *entries = opendir(in);
    if (!entries)
        return gm_fail_system(failure, "read the folder", in);
    gm_buffer path = {0};
    bool is_sound = true;
    while (is_sound) {
        errno = 0;
        const struct dirent *entry = readdir(entries);
        if (!entry) {
            is_sound = !errno || gm_fail_system(failure, "read the folder", in);
            break;
        }
        if (!gm_is_problem_name(folder, entry->d_name))
            continue;
        path.length = 0;
        gm_put_format(&path, "%s/%s", in, entry->d_name);
        const char *text = gm_buffer_string(&path);
        is_sound =
            path.failed ? gm_fail_memory(failure) : visit(folder, text, entry->d_name, failure);
    }
    gm_buffer_free(&path);
    closedir(entries);
    return is_sound;
}

static bool count_earlier(gm_problem_folder *folder, const char *path, const char *name,
                          gm_failure *failure) {
    char expected[64], found[sizeof expected] = "";
    int length = snprintf(expected, sizeof expected, "%s " GM_ENCODED_BY, folder->encoder->comment);
    int fd = openat(folder->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0 && errno != ELOOP)
        return gm_fail_system(failure, "read", path);
    if (fd >= 0) {
        (void)!read(fd, found, (size_t)length);
        close(fd);
    }
    if (strcmp(found, expected) != 0)
        return gm_fail(failure,
                       "%s was not written by encode, and would be overwritten or pass for one of "
                       "its files; move it, or choose another folder",
                       path);
    folder->earlier++;
    return access(path, W_OK) == 0 || gm_fail_system(failure, "write", path);
}

static bool check_earlier(gm_problem_folder *folder, gm_failure *failure) {
    folder->earlier = 0;
    return each_problem(folder, folder->path, count_earlier, failure);
}

static bool remove_file(gm_problem_folder *folder, const char *path, const char *name,
                        gm_failure *failure) {
    (void)folder, (void)name;
    return unlink(path) == 0 || gm_fail_system(failure, "remove", path);
}

static bool move_into_place(gm_problem_folder *folder, const char *path, const char *name,
                            gm_failure *failure) {
    return renameat(AT_FDCWD, path, folder->fd, name) == 0 ||
           gm_fail_system(failure, "rename the finished file", path);
}

/* Deals with each file of the partial folder, and removes that. */
static bool empty_partial(gm_problem_folder *folder, file_fn *visit, gm_failure *failure) {
    const char *partial = folder->partial_path.data;
    return each_problem(folder, partial, visit, failure) &&
           (rmdir(partial) == 0 || gm_fail_system(failure, "remove", partial));
}

bool gm_open_problems(gm_problem_folder *folder, gm_failure *failure) {
    gm_put_format(&folder->partial_path, "%s/%s.partial", folder->path, folder->encoder->name);
    const char *partial = gm_buffer_string(&folder->partial_path);
    if (folder->partial_path.failed)
        return gm_fail_memory(failure);
    if (!gm_make_folders_above(folder->partial_path.data, failure))
        return false;
    folder->fd = open(folder->path, O_RDONLY | O_DIRECTORY);
    folder->is_open = folder->fd >= 0;
    if (!folder->is_open)
        return gm_fail_system(failure, "open the folder", folder->path);
    if (flock(folder->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return gm_fail(failure, "another run is writing %s", folder->path);
    struct stat left; /* by a run that was killed */
    if (!check_earlier(folder, failure) || (lstat(partial, &left) == 0 && S_ISDIR(left.st_mode) &&
                                            !empty_partial(folder, remove_file, failure)))
        return false;
    folder->has_partial = mkdir(partial, 0777) == 0;
    return folder->has_partial || gm_fail_system(failure, "make the folder", partial);
}

bool gm_write_problem(const gm_problem_folder *folder, uint64_t id, gm_span text,
                      gm_failure *failure) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%" PRIu64 ".%s", folder->partial_path.data, id,
             folder->encoder->name);
    FILE *file = fopen(path, "wx");
    bool is_written = file && fwrite(text.at, 1, gm_length(text), file) == gm_length(text);
    return (file && fclose(file) == 0 && is_written) || gm_fail_system(failure, "write", path);
}

/* One sync of the file system stands for one of each file, which would take far longer than
 * writing them. No new file appears until all the old ones are gone. */
bool gm_publish_problems(gm_problem_folder *folder, gm_failure *failure) {
    if (syncfs(folder->fd) != 0)
        return gm_fail_system(failure, "write", folder->path);
    if (!check_earlier(folder, failure))
        return false;
    folder->has_partial = false; /* after a failure it stays, as a sign that files are missing */
    return each_problem(folder, folder->path, remove_file, failure) &&
           empty_partial(folder, move_into_place, failure) &&
           gm_sync_name(folder->partial_path.data, failure);
}

void gm_close_problems(gm_problem_folder *folder) {
    if (folder->has_partial)
        empty_partial(folder, remove_file, &(gm_failure){0});
    if (folder->is_open)
        close(folder->fd);
    gm_buffer_free(&folder->partial_path);
}
