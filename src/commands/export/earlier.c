#include "commands/export/earlier.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/disk.h"
#include "parse/json.h"

/* Far more than the names of the inputs on any command line. */
enum { LARGEST_MANIFEST = 64 << 20 };

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* What lies behind a link is outside the folder. */
static bool is_inside(const gm_export_name *it) {
    struct stat status;
    return !it->subfolder || (lstat(it->subfolder, &status) == 0 && S_ISDIR(status.st_mode));
}

static const char *joined(gm_earlier *earlier, const char *name, gm_failure *failure) {
    gm_buffer path = {0};
    gm_put_format(&path, "%s/%s", earlier->folder, name);
    return gm_move_text(&earlier->arena, &path, failure);
}

static gm_export_name *find(gm_earlier *earlier, gm_span name) {
    for (size_t i = 0; i < earlier->count; i++)
        if (gm_is_same(gm_span_of(earlier->names[i].name), name))
            return &earlier->names[i];
    return NULL;
}

static bool add_name(gm_earlier *earlier, const gm_export_file *kind, gm_split_name split,
                     gm_failure *failure) {
    gm_buffer path = {0};
    gm_put_format(&path, "%s/", earlier->folder);
    gm_put_export_name(&path, kind, gm_split_names[split]);
    gm_export_name it = {.path = gm_move_text(&earlier->arena, &path, failure)};
    if (!it.path)
        return false;
    it.name = it.path + strlen(earlier->folder) + 1;
    if (strchr(it.name, '/'))
        it.subfolder = joined(earlier, gm_split_names[split], failure);
    if (!find(earlier, gm_span_of(it.name)))
        earlier->names[earlier->count++] = it;
    return !gm_has_failed(failure);
}

/* In the order of removal: train first, and the files of the whole set last. */
static bool list_names(gm_earlier *earlier, gm_failure *failure) {
    for (gm_split_name split = 0; split < GM_SPLITS; split++)
        for (size_t i = 0; i < GM_EXPORT_LAYOUTS; i++)
            for (const gm_export_file *kind = gm_export_layouts[i].files; kind->name; kind++)
                if ((gm_is_of_split(kind) || split == GM_SPLITS - 1) &&
                    !add_name(earlier, kind, split, failure))
                    return false;
    return true;
}

static bool parse_manifest(gm_earlier *earlier, const char *path, gm_span text,
                           gm_failure *failure) {
    gm_span format, files, splits;
    uint64_t number;
    gm_json_skip_space(&text);
    if (!gm_starts_with(text, "{") || !gm_json_end_of_brackets(text) ||
        !gm_json_find(text, "format", 0, &format) || !gm_read_count(format, &number) ||
        !gm_json_find(text, "splits", 0, &splits) || !gm_json_find(text, "files", 0, &files))
        return gm_fail(
            failure, "%s is not the manifest of an export; move it, or name another folder", path);
    if (number != GM_MANIFEST_FORMAT)
        return gm_fail(failure, "%s has format %.*s, and this version reads format %d", path,
                       (int)gm_length(format), format.at, GM_MANIFEST_FORMAT);
    gm_json_member file;
    for (gm_span rest = gm_json_inside(files); gm_json_next_member(&rest, &file);) {
        char store[GM_MAX_NAME];
        gm_export_name *it = find(earlier, gm_json_name(file.name, store));
        if (it)
            it->is_listed = is_inside(it);
    }
    return true;
}

static bool read_manifest(gm_earlier *earlier, const char *path, gm_failure *failure) {
    gm_buffer text = {0};
    bool is_read = !exists(path) || (gm_read_file(path, LARGEST_MANIFEST, &text, failure) &&
                                     parse_manifest(earlier, path, gm_contents(&text), failure));
    gm_buffer_free(&text);
    return is_read;
}

/* As for an output, a file system without locks is no reason to stop. */
static bool lock(gm_earlier *earlier, gm_failure *failure) {
    earlier->lock = open(earlier->folder, O_RDONLY | O_DIRECTORY);
    if (earlier->lock < 0)
        return errno == EACCES || gm_fail_system(failure, "open the folder", earlier->folder);
    earlier->is_locked = true;
    return flock(earlier->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           gm_fail(failure, "another run is writing %s", earlier->folder);
}

bool gm_earlier_open(gm_earlier *earlier, const char *folder, gm_failure *failure) {
    earlier->folder = folder;
    earlier->manifest = joined(earlier, GM_MANIFEST_NAME, failure);
    earlier->unfinished = joined(earlier, GM_UNFINISHED_NAME, failure);
    const char *begun = joined(earlier, GM_UNFINISHED_NAME ".partial", failure);
    if (gm_has_failed(failure) || !lock(earlier, failure))
        return false;
    earlier->was_killed = exists(begun) || exists(earlier->unfinished);
    return list_names(earlier, failure) && read_manifest(earlier, earlier->manifest, failure) &&
           read_manifest(earlier, earlier->unfinished, failure);
}

void gm_earlier_expect(gm_earlier *earlier, const char *path, const gm_output *replacement) {
    find(earlier, gm_span_of(path + strlen(earlier->folder) + 1))->replacement = replacement;
}

static bool guard_path(gm_guard *guard, const char *path, gm_failure *failure) {
    gm_output output;
    bool is_safe =
        gm_output_plan(&output, path, failure) && gm_guard_output(guard, &output, failure);
    gm_output_close(&output);
    return is_safe;
}

bool gm_earlier_guard(const gm_earlier *earlier, gm_guard *guard, gm_failure *failure) {
    for (const gm_export_name *it = earlier->names; it < earlier->names + earlier->count; it++)
        if ((it->replacement || is_inside(it)) && !guard_path(guard, it->path, failure))
            return false;
    return guard_path(guard, earlier->manifest, failure) &&
           guard_path(guard, earlier->unfinished, failure);
}

bool gm_earlier_check(const gm_earlier *earlier, gm_failure *failure) {
    for (const gm_export_name *it = earlier->names; it < earlier->names + earlier->count; it++)
        if (!it->replacement && !it->is_listed && exists(it->path))
            return gm_fail(failure,
                           "%s would pass for a part of this data set, and %s; move it, or name "
                           "another folder",
                           it->path, is_inside(it) ? "no manifest lists it" : "lies behind a link");
    return true;
}

static bool remove_file(const char *path, gm_failure *failure) {
    return unlink(path) == 0 ? gm_sync_name(path, failure)
                             : errno == ENOENT || gm_fail_system(failure, "remove", path);
}

bool gm_earlier_remove_partials(const gm_earlier *earlier, gm_failure *failure) {
    for (const gm_export_name *it = earlier->names; it < earlier->names + earlier->count; it++) {
        if (!earlier->was_killed || it->replacement || !is_inside(it))
            continue;
        char partial[PATH_MAX + sizeof ".partial"];
        snprintf(partial, sizeof partial, "%s.partial", it->path);
        if (!remove_file(partial, failure))
            return false;
    }
    return true;
}

static bool move(const char *from, const char *to, gm_failure *failure) {
    return rename(from, to) == 0 ? gm_sync_name(to, failure)
                                 : gm_fail_system(failure, "rename", from);
}

bool gm_earlier_remove(const gm_earlier *earlier, gm_failure *failure) {
    if (exists(earlier->manifest) && !move(earlier->manifest, earlier->unfinished, failure))
        return false;
    for (const gm_export_name *it = earlier->names; it < earlier->names + earlier->count; it++) {
        const char *path = it->replacement ? it->replacement->path
                           : it->is_listed ? it->path
                                           : NULL;
        if (path && !remove_file(path, failure))
            return false;
    }
    return true;
}

bool gm_earlier_finish(const gm_earlier *earlier, gm_failure *failure) {
    return move(earlier->unfinished, earlier->manifest, failure);
}

void gm_earlier_close(gm_earlier *earlier) {
    for (const gm_export_name *it = earlier->names; it < earlier->names + earlier->count; it++)
        if (it->subfolder && (it->is_listed || it->replacement || earlier->was_killed))
            rmdir(it->subfolder);
    if (earlier->is_locked)
        close(earlier->lock);
    gm_arena_free(&earlier->arena);
}
