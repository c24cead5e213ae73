#include "commands/score/predictions.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/puzzle.h"
#include "table/table.h"

/* One that waits for its puzzle, whose board is not known before. */
typedef struct gm_stored_prediction {
    struct gm_stored_prediction *next;
    const gm_layout *layout;
    size_t length;
    char record[];
} stored;

/* Those of one key. */
typedef struct samples {
    stored *first, *last;
    uint64_t count;
    bool is_claimed;
} samples;

/* Beside a puzzle, the prediction is the other grid. */
static gm_layout layout_of(const gm_corpus *corpus) {
    return corpus->layout.answer.width ? gm_layout_of_answers(&corpus->layout) : corpus->layout;
}

/* Empty if the record has none. */
static gm_span key_of(const gm_layout *layout, gm_span record, gm_buffer *store) {
    store->length = 0;
    gm_put_key(store, layout, record);
    return gm_trim(gm_contents(store));
}

static bool store_record(gm_predictions *all, const gm_record *record) {
    gm_span key = key_of(all->layout, record->text, &all->text);
    if (!gm_length(key))
        return gm_fail(&all->failure, "%s, line %" PRIu64 " has no '%s' to join by",
                       gm_input_name(&all->input), record->line, all->hints.key);
    size_t length = gm_length(record->text);
    stored *it = gm_allocate(&all->arena, 1, sizeof *it + length, &all->failure);
    samples *of_key = gm_enter(&all->keys, key, sizeof *of_key, &all->failure);
    if (!it || !of_key)
        return false;
    *it = (stored){NULL, all->layout, length};
    memcpy(it->record, record->text.at, length);
    *(of_key->count++ ? &of_key->last->next : &of_key->first) = it;
    of_key->last = it;
    all->unclaimed++;
    return true;
}

/* Each member of an archive has a layout of its own. */
static bool read_record(gm_predictions *all, gm_record *record) {
    if (!gm_corpus_read(&all->corpus, record, 1, &all->store))
        return false;
    if (all->corpus.part.records == 1) {
        gm_layout layout = layout_of(&all->corpus);
        all->layout = gm_copy(&all->arena, &layout, sizeof layout, &all->failure);
    }
    return all->layout;
}

bool gm_predictions_open(gm_predictions *all, gm_hints *puzzles, const volatile int *cancel,
                         gm_failure *failure) {
    const char *key = all->join ? gm_carried_name(all->join) : NULL;
    all->hints = (gm_hints){.field = puzzles->answer_field,
                            .box = puzzles->box,
                            .alphabet = puzzles->alphabet,
                            .holds_predictions = true,
                            .holds_prose = all->extracts,
                            .wants_answers = !puzzles->answer_field,
                            .key = key,
                            .wants_key = true};
    puzzles->key = key;
    puzzles->wants_key = all->is_open = true;
    if (gm_corpus_open(&all->corpus, &all->input, &all->hints, cancel, &all->failure))
        for (gm_record record; key && read_record(all, &record) && store_record(all, &record);)
            continue;
    return !gm_has_failed(&all->failure) || gm_pass_on(failure, &all->failure);
}

void gm_predictions_close(gm_predictions *all) {
    if (all->is_open)
        gm_corpus_close(&all->corpus);
    gm_buffer_free(&all->store);
    gm_buffer_free(&all->text);
    gm_buffer_free(&all->room);
    gm_catalogue_free(&all->keys);
    gm_arena_free(&all->arena);
}

static bool seek_by_key(gm_predictions *all, const gm_row *row, gm_failure *failure) {
    gm_span key = key_of(row->layout, row->record->text, &all->text);
    if (!row->layout->key.width && strcmp(all->hints.key, "id") == 0) {
        gm_put_count(&all->text, row->record->id);
        key = gm_contents(&all->text);
    }
    if (!gm_length(key) && row->puzzle)
        return gm_fail(failure, "%s, line %" PRIu64 " has no '%s' to join by",
                       gm_input_name(row->input), row->record->line, all->hints.key);
    samples *of_key = gm_enter(&all->keys, key, sizeof *of_key, failure);
    if (!of_key)
        return false;
    if (of_key->is_claimed && gm_length(key))
        return gm_fail(failure,
                       "%s, line %" PRIu64 ": an earlier puzzle has the same '%s', so "
                       "their predictions cannot be told apart",
                       gm_input_name(row->input), row->record->line, all->hints.key);
    of_key->is_claimed = true;
    all->unclaimed -= of_key->count;
    all->next = of_key->first;
    return true;
}

/* Where the puzzles have no ids, those of the predictions should at least rise. */
static void compare_ids(gm_predictions *all, const gm_row *row) {
    gm_span id = key_of(all->layout, all->record, &all->text);
    gm_span expected = key_of(row->layout, row->record->text, &all->room);
    uint64_t number = 0;
    bool falls = gm_read_count(id, &number) && row->record->id > 1 && number <= all->last_id;
    all->last_id = number;
    bool are_alike = gm_length(expected) && row->layout->key_name == all->layout->key_name;
    if (gm_length(id) && (are_alike ? !gm_is_same(id, expected) : falls) && !all->strangers++)
        all->first_stranger = row->record->id;
}

bool gm_predictions_seek(gm_predictions *all, const gm_row *row, gm_failure *failure) {
    if (all->join)
        return seek_by_key(all, row, failure);
    gm_record record;
    if (!read_record(all, &record)) {
        gm_fail(&all->failure,
                "unequal lengths: %s ends after %" PRIu64 " predictions, before the puzzles do (an "
                "empty line is no prediction; with --join, a missing one is wrong)",
                gm_input_name(&all->input), all->corpus.records);
        return gm_pass_on(failure, &all->failure);
    }
    all->record = record.text;
    compare_ids(all, row);
    return true;
}

static bool extract(gm_predictions *all, const gm_layout *layout, gm_span record, const gm_row *row,
                    uint8_t *cells, char detail[GM_DETAIL_SIZE]) {
    gm_span field = record;
    all->text.length = 0;
    if (layout->place.width == 1 && gm_find_place(&layout->dialect, &layout->place, record, &field))
        layout->dialect.syntax->put_value(&all->text, &layout->dialect, field);
    return gm_extract_answer(row->board, row->puzzle, gm_contents(&all->text), &all->room, cells,
                             detail);
}

static bool read_cells(gm_predictions *all, const gm_layout *layout, gm_span record,
                       const gm_row *row, uint8_t *cells, char detail[GM_DETAIL_SIZE]) {
    gm_puzzle grid;
    bool is_text = layout->place.width == 1 && layout->dialect.syntax->next_field;
    if (all->extracts && is_text)
        return extract(all, layout, record, row, cells, detail);
    if (gm_read_grid_of_side(layout, record, gm_side(row->board->shape), &grid, detail))
        return memcpy(cells, grid.cells, gm_cells(row->board->shape));
    char unused[GM_DETAIL_SIZE];
    all->extractable += is_text && extract(all, layout, record, row, cells, unused);
    return false;
}

gm_taking gm_predictions_take(gm_predictions *all, const gm_row *row, uint8_t *cells,
                              char detail[GM_DETAIL_SIZE]) {
    const stored *next = all->next;
    gm_span record = next ? (gm_span){next->record, next->record + next->length} : all->record;
    all->next = next ? next->next : NULL;
    all->record.at = NULL;
    if (!record.at)
        return GM_NONE_LEFT;
    if (!row->puzzle)
        return gm_refuse(detail, "the puzzle itself is malformed"), GM_UNREADABLE;
    return read_cells(all, next ? next->layout : all->layout, record, row, cells, detail)
               ? GM_READ
               : GM_UNREADABLE;
}

void gm_predictions_finish(gm_predictions *all, gm_failure *failure) {
    uint64_t puzzles = all->corpus.records;
    if (read_record(all, &(gm_record){.id = 0}))
        gm_fail(&all->failure,
                "unequal lengths: %s has more predictions than the %" PRIu64
                " puzzles (for several "
                "a puzzle, give --join; if its first line is a header, give --answer-field)",
                gm_input_name(&all->input), puzzles);
    if (all->text.failed || all->room.failed)
        gm_fail_memory(&all->failure);
    if (gm_has_failed(&all->failure))
        gm_pass_on(failure, &all->failure);
}

void gm_describe_predictions(const gm_predictions *all, gm_buffer *to) {
    gm_layout layout = layout_of(&all->corpus);
    gm_describe_layout(&layout, to);
}
