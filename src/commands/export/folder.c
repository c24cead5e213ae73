#include "commands/export/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

#include "output/disk.h"

/* Shuffled examples are written in pieces of about this size. */
enum { WRITE_SIZE = 1 << 20 };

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

static bool name_file(const gm_folder *folder, gm_split_file *it, const gm_export_file *kind,
                      gm_split_name split, gm_failure *failure) {
    it->kind = kind;
    it->split = split;
    it->output.fd = -1;
    gm_put_format(&it->name, "%s/", folder->path);
    gm_put_export_name(&it->name, kind, gm_split_names[split]);
    gm_buffer_string(&it->name);
    return it->name.failed ? gm_fail_memory(failure)
                           : gm_make_folders_above(it->name.data, failure);
}

static const char *name_in_folder(const gm_folder *folder, const gm_split_file *it) {
    return it->name.data + strlen(folder->path) + 1;
}

static bool open_file(const gm_folder *folder, gm_split_file *it, gm_failure *failure) {
    gm_put_export_head(&it->pending, it->kind, &folder->split[it->split]);
    if (!gm_output_plan(&it->output, it->name.data, failure) ||
        !gm_output_open(&it->output, failure) ||
        !gm_output_rewind(&it->output, (gm_extent){0}, failure) || !flush(it, failure))
        return false;
    it->output.written.crc = 0;
    if (it->kind->columns) {
        it->table.sink = gm_sink_promised_by(it->kind->name);
        gm_choose_all_columns(&it->table, it->kind->columns);
        if (it->kind->takes_kept)
            add_kept(&it->table, folder->kept);
        gm_put_header(&it->pending, &it->table);
    }
    return true;
}

static bool has_split(const gm_folder *folder, gm_split_name split) {
    return folder->is_wanted[split] || (split == GM_TEST && gm_has_empty_splits(folder->layout));
}

static bool add_file(gm_folder *folder, const gm_export_file *kind, gm_split_name split,
                     gm_failure *failure) {
    gm_split_file *it = &folder->files[folder->file_count++];
    if (!name_file(folder, it, kind, split, failure))
        return false;
    gm_earlier_expect(&folder->earlier, it->name.data, &it->output);
    return true;
}

/* Those of train come first, and those of the whole set last. */
static bool list_files(gm_folder *folder, gm_failure *failure) {
    for (gm_split_name split = 0; split < GM_SPLITS; split++) {
        for (const gm_export_file *kind = folder->layout->files; kind->name; kind++) {
            bool is_due = gm_is_of_split(kind) ? has_split(folder, split) : split == GM_SPLITS - 1;
            if (is_due && (kind->holds != GM_KEPT_ROWS || folder->kept->count) &&
                !add_file(folder, kind, split, failure))
                return false;
        }
    }
    return true;
}

/* The manifest's partial file is made first and removed last: it tells a later export that the
 * other partial files are not the user's. */
bool gm_folder_open(gm_folder *folder, gm_guard *guard, gm_failure *failure) {
    static const gm_export_file manifest = {GM_UNFINISHED_NAME, .holds = GM_MANIFEST};
    gm_earlier *earlier = &folder->earlier;
    if (!name_file(folder, &folder->manifest, &manifest, GM_TRAIN, failure) ||
        !gm_earlier_open(earlier, folder->path, failure) || !list_files(folder, failure) ||
        !gm_earlier_guard(earlier, guard, failure) || !gm_earlier_check(earlier, failure) ||
        !open_file(folder, &folder->manifest, failure))
        return false;
    for (size_t i = 0; i < folder->file_count; i++)
        if (!open_file(folder, &folder->files[i], failure))
            return false;
    for (gm_split_name split = 0; split < GM_SPLITS && folder->shuffles; split++)
        if (!gm_spool_open(&folder->spool[split], folder->path, failure))
            return false;
    return gm_earlier_remove_partials(earlier, failure);
}

static bool is_spooled(const gm_folder *folder, const gm_split_file *it, gm_split_name split) {
    return folder->shuffles && it->split == split && !gm_is_index(it->kind);
}

/* Moves what follows `start` in the file's pending bytes to the spool's item. */
static void hold_back(gm_folder *folder, gm_split_file *from, size_t start) {
    size_t length = from->pending.length - start;
    gm_put(&folder->item, &length, sizeof length);
    gm_put(&folder->item, gm_contents(&from->pending).at + start, length);
    from->pending.length = start;
}

bool gm_folder_add(gm_folder *folder, gm_split_name split, const gm_row *row, gm_buffer *field,
                   gm_failure *failure) {
    gm_split *counts = &folder->split[split];
    bool starts_group = ((const gm_example *)row->own)->starts_group;
    for (gm_split_name each = 0; each < GM_SPLITS; each++)
        folder->split[each].side = gm_side(row->puzzle.board->shape);
    folder->item.length = 0;
    for (gm_split_file *to = folder->files; to < folder->files + folder->file_count; to++) {
        size_t start = to->pending.length;
        if (to->split == split && to->kind->columns)
            to->table.sink->put_row(&to->pending, &to->table, row, field);
        else if (to->split == split)
            gm_put_export_example(&to->pending, to->kind, counts, row);
        if (is_spooled(folder, to, split))
            hold_back(folder, to, start);
    }
    gm_card_note_row(&folder->card, &folder->files->table, row, field);
    counts->examples++;
    counts->groups += starts_group;
    if (folder->item.failed)
        return gm_fail_memory(failure);
    return !folder->shuffles || gm_spool_add(&folder->spool[split], gm_contents(&folder->item),
                                             starts_group || !folder->layout->has_groups, failure);
}

bool gm_folder_flush(gm_folder *folder, gm_failure *failure) {
    for (size_t i = 0; i < folder->file_count; i++)
        if (!flush(&folder->files[i], failure))
            return false;
    return true;
}

static bool unspool(gm_folder *folder, gm_split_name split, gm_failure *failure) {
    gm_span rest = gm_contents(&folder->item);
    while (rest.at < rest.end) {
        for (gm_split_file *to = folder->files; to < folder->files + folder->file_count; to++) {
            if (!is_spooled(folder, to, split))
                continue;
            size_t length;
            memcpy(&length, rest.at, sizeof length);
            gm_put(&to->pending, rest.at + sizeof length, length);
            rest.at += sizeof length + length;
            if (to->pending.length >= WRITE_SIZE && !flush(to, failure))
                return false;
        }
    }
    return true;
}

bool gm_folder_shuffle(gm_folder *folder, uint64_t seed, gm_failure *failure) {
    for (gm_split_name split = 0; split < GM_SPLITS && folder->shuffles; split++) {
        gm_spool *spool = &folder->spool[split];
        bool is_well = gm_spool_shuffle(spool, gm_stream_for(seed, split), failure);
        while (is_well && gm_spool_take(spool, &folder->item, failure))
            is_well = unspool(folder, split, failure);
        if (gm_has_failed(failure))
            return false;
    }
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

static bool is_left_out(const gm_folder *folder, const gm_split_file *it) {
    return gm_is_of_split(it->kind) && !folder->split[it->split].examples &&
           !gm_has_empty_splits(folder->layout);
}

static bool finish_files(gm_folder *folder, gm_failure *failure) {
    for (gm_split_file *it = folder->files; it < folder->files + folder->file_count; it++) {
        if (is_left_out(folder, it)) {
            gm_earlier_expect(&folder->earlier, it->name.data, NULL);
            continue;
        }
        if (it->kind->holds == GM_TABLE_ROWS)
            gm_card_note_file(&folder->card, gm_split_names[it->split], name_in_folder(folder, it));
        if (it->kind->holds == GM_CARD)
            gm_put_card(&it->pending, &folder->card, &folder->files->table);
        if (!finish(it, &folder->split[it->split], failure))
            return false;
    }
    return true;
}

static void note_contents(const gm_folder *folder, gm_facts *manifest) {
    gm_note_open(manifest, "splits", '{');
    for (gm_split_name split = 0; split < (folder->is_wanted[GM_VAL] ? GM_SPLITS : GM_VAL);
         split++) {
        gm_note_open(manifest, gm_split_names[split], '{');
        gm_note_count(manifest, "puzzles", folder->split[split].groups);
        gm_note_count(manifest, "examples", folder->split[split].examples);
        gm_note_close(manifest, '}');
    }
    gm_note_close(manifest, '}');
    gm_note_open(manifest, "files", '{');
    for (const gm_split_file *it = folder->files; it < folder->files + folder->file_count; it++) {
        if (is_left_out(folder, it))
            continue;
        char crc[9];
        snprintf(crc, sizeof crc, "%08" PRIx32, it->output.written.crc);
        gm_note_open(manifest, name_in_folder(folder, it), '{');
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

static void discard(gm_split_file *it) {
    gm_output_discard(&it->output);
    gm_output_close(&it->output);
}

/* No new file appears until all the old ones are gone, and train appears last. */
static bool replace_earlier(gm_folder *folder, gm_failure *failure) {
    if (!gm_earlier_remove(&folder->earlier, failure) || !publish(&folder->manifest, failure))
        return false;
    for (size_t i = folder->file_count; i--;) {
        gm_split_file *it = &folder->files[i];
        if (is_left_out(folder, it))
            discard(it);
        else if (!publish(it, failure))
            return false;
    }
    return gm_earlier_finish(&folder->earlier, failure);
}

bool gm_folder_publish(gm_folder *folder, gm_facts *manifest, gm_failure *failure) {
    if (!finish_files(folder, failure) || !gm_earlier_check(&folder->earlier, failure))
        return false;
    note_contents(folder, manifest);
    gm_put_format(&folder->manifest.pending, "%s}\n", gm_buffer_string(&manifest->json));
    folder->manifest.pending.failed |= manifest->json.failed;
    return finish(&folder->manifest, folder->split, failure) && replace_earlier(folder, failure);
}

static void close_file(gm_split_file *it) {
    discard(it);
    gm_buffer_free(&it->name);
    gm_buffer_free(&it->pending);
}

void gm_folder_close(gm_folder *folder) {
    for (size_t i = 0; i < folder->file_count; i++)
        close_file(&folder->files[i]);
    if (folder->manifest.kind)
        close_file(&folder->manifest);
    for (gm_split_name split = 0; split < GM_SPLITS; split++)
        gm_spool_close(&folder->spool[split]);
    gm_buffer_free(&folder->item);
    gm_card_free(&folder->card);
    gm_earlier_close(&folder->earlier);
}
