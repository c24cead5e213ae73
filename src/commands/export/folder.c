#include "commands/export/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "io/disk.h"

static bool make_folders(char *path, gm_failure *failure) {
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

static bool is_of_split(const gm_export_file *kind) {
    return gm_starts_with(gm_span_of(kind->name), "%s");
}

static void put_name(gm_buffer *to, const gm_folder *folder, const gm_export_file *kind,
                     gm_split_name split) {
    gm_put_format(to, "%s/%s%s", folder->path, is_of_split(kind) ? gm_split_names[split] : "",
                  kind->name + (is_of_split(kind) ? 2 : 0));
}

/* A kept column takes the place of the layout's own of that name. */
static void add_kept(gm_table *table, const gm_table *kept) {
    table->hints = kept->hints;
    for (const gm_column *column = kept->column; column < kept->column + kept->count; column++) {
        size_t at = 0;
        while (at < table->count && strcmp(table->column[at].name, column->name) != 0)
            at++;
        table->column[at] = *column;
        table->count += at == table->count;
    }
}

static uint32_t crc_of(const gm_buffer *bytes) {
    return (uint32_t)crc32_z(0, (const Bytef *)gm_contents(bytes).at, bytes->length);
}

static bool flush(gm_split_file *it, gm_failure *failure) {
    bool written = it->pending.failed ? gm_fail_memory(failure)
                                      : gm_output_write(&it->output, gm_contents(&it->pending),
                                                        crc_of(&it->pending), failure);
    it->pending.length = 0;
    return written;
}

static bool open_file(const gm_folder *folder, gm_split_file *it, gm_guard *guard,
                      gm_failure *failure) {
    it->output.fd = -1;
    put_name(&it->name, folder, it->kind, it->split);
    if (it->name.failed)
        return gm_fail_memory(failure);
    gm_put_export_head(&it->pending, it->kind, &folder->split[it->split]);
    if (!make_folders(it->name.data, failure) ||
        !gm_output_plan(&it->output, it->name.data, failure) ||
        !gm_guard_output(guard, &it->output, failure) || !gm_output_open(&it->output, failure) ||
        !gm_output_rewind(&it->output, (gm_extent){0}, failure) || !flush(it, failure))
        return false;
    it->output.written.crc = 0;
    if (it->kind->columns) {
        it->table.sink = gm_sink_promised_by(it->kind->name);
        gm_choose_all_columns(&it->table, it->kind->columns);
        add_kept(&it->table, folder->kept);
        gm_put_header(&it->pending, &it->table);
    }
    return true;
}

/* It may be the user's own, so it stays. */
static void note_if_stray(gm_folder *folder, const gm_export_file *kind, gm_split_name split) {
    gm_buffer name = {0};
    put_name(&name, folder, kind, split);
    if (access(gm_buffer_string(&name), F_OK) == 0)
        gm_put_format(&folder->strays, "%s%s", folder->strays.length ? ", " : "", name.data);
    gm_buffer_free(&name);
}

/* The test split is always written, so that no stale one stays beside a new training set. */
bool gm_folder_open(gm_folder *folder, gm_guard *guard, gm_failure *failure) {
    static const gm_export_file manifest = {"manifest.json", .holds = GM_MANIFEST};
    for (gm_split_name split = 0; split < GM_SPLITS; split++) {
        folder->split[split].side = 9;
        for (const gm_export_file *kind = folder->layout; kind->name; kind++) {
            if (split != GM_TRAIN && !is_of_split(kind))
                continue;
            if ((split == GM_VAL && !folder->has_val) ||
                (kind->holds == GM_KEPT_ROWS && !folder->kept->count)) {
                note_if_stray(folder, kind, split);
                continue;
            }
            gm_split_file *it = &folder->files[folder->file_count++];
            it->kind = kind;
            it->split = split;
            if (!open_file(folder, it, guard, failure))
                return false;
        }
    }
    folder->manifest.kind = &manifest;
    return open_file(folder, &folder->manifest, guard, failure);
}

void gm_folder_add(gm_folder *folder, gm_split_name split, const gm_row *row, gm_buffer *field) {
    gm_split *counts = &folder->split[split];
    for (gm_split_name each = 0; each < GM_SPLITS; each++)
        folder->split[each].side = gm_side(row->board->shape);
    for (gm_split_file *to = folder->files; to < folder->files + folder->file_count; to++) {
        if (to->split == split && to->kind->columns)
            to->table.sink->put_row(&to->pending, &to->table, row, field);
        else if (to->split == split)
            gm_put_export_example(&to->pending, to->kind, counts, row);
    }
    counts->examples++;
    counts->groups += ((const gm_example *)row->own)->starts_group;
}

bool gm_folder_flush(gm_folder *folder, gm_failure *failure) {
    for (size_t i = 0; i < folder->file_count; i++)
        if (!flush(&folder->files[i], failure))
            return false;
    return true;
}

static bool finish(gm_split_file *it, const gm_split *split, gm_failure *failure) {
    gm_put_export_tail(&it->pending, it->kind, split);
    if (!flush(it, failure))
        return false;
    gm_put_export_head(&it->pending, it->kind, split);
    gm_extent *all = &it->output.written;
    all->crc = (uint32_t)crc32_combine(crc_of(&it->pending), all->crc,
                                       (z_off_t)(all->length - it->pending.length));
    return gm_output_replace_start(&it->output, gm_contents(&it->pending), failure) &&
           gm_output_finish(&it->output, failure);
}

static void note_contents(const gm_folder *folder, gm_facts *manifest) {
    gm_note_open(manifest, "splits", '{');
    for (gm_split_name split = 0; split < (folder->has_val ? GM_SPLITS : GM_VAL); split++) {
        gm_note_open(manifest, gm_split_names[split], '{');
        gm_note_count(manifest, "puzzles", folder->split[split].groups);
        gm_note_count(manifest, "examples", folder->split[split].examples);
        gm_note_close(manifest, '}');
    }
    gm_note_close(manifest, '}');
    gm_note_open(manifest, "files", '{');
    for (const gm_split_file *it = folder->files; it < folder->files + folder->file_count; it++) {
        char crc[9];
        snprintf(crc, sizeof crc, "%08" PRIx32, it->output.written.crc);
        gm_note_open(manifest, it->name.data + strlen(folder->path) + 1, '{');
        gm_note_count(manifest, "bytes", it->output.written.length);
        gm_note_text(manifest, "crc32", gm_span_of(crc));
        gm_note_close(manifest, '}');
    }
    gm_note_close(manifest, '}');
}

static bool publish(gm_split_file *it, gm_failure *failure) {
    if (!gm_output_publish(&it->output, failure))
        return false;
    gm_output_close(&it->output);
    return true;
}

bool gm_folder_publish(gm_folder *folder, gm_facts *manifest, gm_failure *failure) {
    for (gm_split_file *it = folder->files; it < folder->files + folder->file_count; it++)
        if (!finish(it, &folder->split[it->split], failure))
            return false;
    note_contents(folder, manifest);
    gm_put_format(&folder->manifest.pending, "%s}\n", gm_buffer_string(&manifest->json));
    folder->manifest.pending.failed |= manifest->json.failed;
    if (!finish(&folder->manifest, folder->split, failure))
        return false;
    for (size_t i = 0; i < folder->file_count; i++)
        if (!publish(&folder->files[i], failure))
            return false;
    return publish(&folder->manifest, failure);
}

static void close_file(gm_split_file *it) {
    gm_output_discard(&it->output);
    gm_output_close(&it->output);
    gm_buffer_free(&it->name);
    gm_buffer_free(&it->pending);
}

void gm_folder_close(gm_folder *folder) {
    for (size_t i = 0; i < folder->file_count; i++)
        close_file(&folder->files[i]);
    if (folder->manifest.kind)
        close_file(&folder->manifest);
    gm_buffer_free(&folder->strays);
}
