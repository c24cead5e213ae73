#include "output/guard.h"

#include <sys/stat.h>
#include <unistd.h>

#include "output/disk.h"

typedef struct gm_claim {
    const char *name; /* for messages */
    const char *path; /* of a written file; NULL if it is written through a descriptor */
    bool exists;      /* as a regular file, which the next two identify */
    dev_t device;
    ino_t inode;
    struct gm_claim *next;
} gm_claim;

/* Looks at a descriptor, or at the path if that is negative. */
static void identify(gm_claim *claim, int fd, const char *path) {
    struct stat file = {0};
    claim->exists = (fd < 0 ? stat(path, &file) : fstat(fd, &file)) == 0 && S_ISREG(file.st_mode);
    claim->device = file.st_dev;
    claim->inode = file.st_ino;
}

static bool is_same_file(const gm_claim *a, const gm_claim *b) {
    return a->exists && b->exists && a->device == b->device && a->inode == b->inode;
}

static bool stat_folder(const char *path, struct stat *status) {
    char folder[PATH_MAX];
    gm_folder_of(path, folder);
    return stat(folder, status) == 0;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* For files that do not exist yet. */
static bool is_same_name(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(last_part(a), last_part(b)) == 0 && stat_folder(a, &first) &&
           stat_folder(b, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Two descriptors may lead to one file, as after 2>&1: that is the shell's business. */
static bool outputs_collide(const gm_claim *a, const gm_claim *b) {
    return ((a->path || b->path) && is_same_file(a, b)) ||
           (a->path && b->path && is_same_name(a->path, b->path));
}

static bool check_not_input(const gm_claim *output, const gm_claim *input, gm_failure *failure) {
    return !is_same_file(output, input) ||
           gm_fail(failure, "writing %s would overwrite the input %s", output->name, input->name);
}

static const char *copy_of(gm_guard *guard, const char *text, gm_failure *failure) {
    return text ? gm_copy(&guard->arena, text, strlen(text), failure) : NULL;
}

static bool keep(gm_guard *guard, gm_claim **list, gm_claim claim, gm_failure *failure) {
    claim.name = copy_of(guard, claim.name, failure);
    claim.path = copy_of(guard, claim.path, failure);
    claim.next = *list;
    gm_claim *kept = gm_allocate(&guard->arena, 1, sizeof *kept, failure);
    if (gm_has_failed(failure))
        return false;
    *kept = claim;
    *list = kept;
    return true;
}

bool gm_guard_input(gm_guard *guard, const char *name, gm_failure *failure) {
    gm_claim claim = {.name = gm_input_name(&(gm_input){.path = name})};
    identify(&claim, strcmp(name, "-") == 0 ? STDIN_FILENO : -1, name);
    for (const gm_claim *output = guard->written; output; output = output->next)
        if (!check_not_input(output, &claim, failure))
            return false;
    return keep(guard, &guard->read, claim, failure);
}

static bool add_written(gm_guard *guard, const char *name, int fd, const char *path,
                        gm_failure *failure) {
    gm_claim claim = {.name = name, .path = path};
    identify(&claim, fd, path);
    for (const gm_claim *input = guard->read; input; input = input->next)
        if (!check_not_input(&claim, input, failure))
            return false;
    for (const gm_claim *other = guard->written; other; other = other->next)
        if (outputs_collide(&claim, other))
            return gm_fail(failure, "the outputs %s and %s would overwrite each other", other->name,
                           name);
    return keep(guard, &guard->written, claim, failure);
}

bool gm_guard_output(gm_guard *guard, const gm_output *output, gm_failure *failure) {
    if (output->path)
        return add_written(guard, output->name, -1, output->path, failure) &&
               add_written(guard, output->partial, -1, output->partial, failure);
    /* A device or a pipe holds nothing that could be lost. */
    return output->inherited < 0 ||
           add_written(guard, output->name, output->inherited, NULL, failure);
}

bool gm_guard_knows(const gm_guard *guard, const char *path) {
    gm_claim claim = {.path = path};
    identify(&claim, -1, path);
    for (const gm_claim *input = guard->read; input; input = input->next)
        if (is_same_file(&claim, input))
            return true;
    for (const gm_claim *output = guard->written; output; output = output->next)
        if (outputs_collide(&claim, output))
            return true;
    return false;
}

void gm_guard_free(gm_guard *guard) {
    gm_arena_free(&guard->arena);
}
