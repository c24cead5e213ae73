#include "dataset/prediction_file.h"

#include <inttypes.h>

#include "base/escape.h"
#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/puzzle.h"
#include "parse/syntax/lines.h"
#include "parse/syntax/members.h"

enum { LISTED_NAMES = 12 };

static void close_file(gm_prediction_file *file) {
    if (file->is_open)
        gm_corpus_close(&file->corpus);
    file->is_open = false;
    gm_buffer_free(&file->store);
    gm_columns_free(&file->columns);
}

void gm_prediction_file_free(gm_prediction_file *file) {
    close_file(file);
    gm_buffer_free(&file->records);
    gm_buffer_free(&file->object);
    gm_buffer_free(&file->value);
    gm_buffer_free(&file->text);
    gm_arena_free(&file->arena);
}

static const char *name_of(const gm_prediction_file *file) {
    return gm_input_name(&file->input);
}

/* Each member of an archive has a layout of its own. Beside a puzzle, the prediction is the other
 * grid. */
static bool adopt_layout(gm_prediction_file *file) {
    const gm_layout *found = &file->corpus.layout;
    gm_layout layout = found->answer.width ? gm_layout_of_answers(found) : *found;
    file->layout = gm_copy(&file->arena, &layout, sizeof layout, &file->failure);
    return file->layout;
}

/* A cell may hold a chat, a server's response or a list of samples, as JSON or as Python prints it.
 * Any other is text, even if the model answered in JSON. */
static bool holds_structure(gm_span cell) {
    gm_span found;
    if (!gm_length(cell) || !gm_json_opens(*cell.at) || gm_json_end_of_brackets(cell) != cell.end ||
        !gm_check_nesting(&(gm_framer){0}, cell))
        return false;
    return *cell.at == '[' || gm_json_find(cell, "role", 0, &found) ||
           gm_json_find(cell, "choices", 0, &found) || gm_json_find(cell, "choices", 1, &found);
}

/* Only for our own parser, which needs few escapes. */
static void put_string(gm_buffer *to, gm_span text) {
    if (gm_find_any(text, '"', '\\', '\n') < text.end) {
        gm_put_json_text(to, text);
        return;
    }
    gm_put_char(to, '"');
    gm_put_span(to, text);
    gm_put_char(to, '"');
}

/* Writes a table's row as an object, so that one search serves both. Fields without a header are
 * named by their numbers. */
static gm_span object_of_row(gm_prediction_file *file, gm_span row) {
    const gm_dialect *dialect = &file->layout->dialect;
    gm_fields names = gm_fields_of(dialect, gm_contents(&file->corpus.header));
    gm_fields cells = gm_fields_of(dialect, row);
    gm_buffer *to = &file->object, *value = &file->value;
    to->length = 0;
    gm_field name, cell;
    /* Without a header, a row with other fields than most is a text with separators in it. */
    if (!file->corpus.header.length && !file->hints.field && !file->hints.key &&
        gm_count_fields(dialect, row) != dialect->fields) {
        put_string(to, row);
        return gm_contents(to);
    }
    gm_put_char(to, '{');
    for (uint64_t number = 1; gm_next_field(&cells, &cell); number++) {
        value->length = 0;
        if (file->corpus.header.length && gm_next_field(&names, &name))
            dialect->syntax->put_value(value, dialect, name.text);
        else
            gm_put_count(value, number);
        put_string(to, gm_trim(gm_contents(value)));
        gm_put_char(to, ':');
        value->length = 0;
        dialect->syntax->put_value(value, dialect, cell.text);
        gm_span text = gm_trim(gm_contents(value));
        (holds_structure(text) ? gm_put_span : put_string)(to, text);
        gm_put_char(to, ',');
    }
    gm_put_char(to, '}');
    return gm_contents(to);
}

/* With a separator too many, the columns after it would be read under the wrong names. */
static bool check_row(gm_prediction_file *file, const gm_prediction *row) {
    const gm_dialect *dialect = &row->layout->dialect;
    gm_fields cells = gm_fields_of(dialect, row->text);
    size_t count = 0;
    for (gm_field cell; file->corpus.header.length && gm_next_field(&cells, &cell);)
        if (++count > dialect->fields && gm_length(gm_trim(cell.text)) &&
            count > gm_count_fields(dialect, gm_contents(&file->corpus.header)))
            return gm_fail(&file->failure,
                           "%s, line %" PRIu64 " has more fields than the header: a text with a "
                           "separator in it needs quotes",
                           name_of(file), row->line);
    return true;
}

gm_span gm_plain_id(gm_span id) {
    id = gm_trim(id);
    gm_span whole = {id.at, gm_find_any(id, '.', '.', '.')};
    return gm_is_word((gm_span){whole.end, id.end}, ".0") && gm_read_count(whole, &(uint64_t){0})
               ? whole
               : id;
}

/* Leaves the record's id in `value`. `key` is its key in a map, or empty. */
static gm_span find_id(gm_prediction_file *file, const gm_prediction *record, gm_span key) {
    const gm_layout *layout = record->layout;
    char name[GM_MAX_NAME] = "id";
    file->value.length = 0;
    if (!layout->place.is_searched) {
        gm_put_key(&file->value, layout, record->text);
        memcpy(name, layout->key_name, sizeof name);
    } else if (file->hints.key || file->hints.likely_key) {
        if (file->other_id && !gm_count_loaded(file) &&
            !gm_find_record_id(record->text, file->hints.key, &(gm_span){0}, name) &&
            gm_find_record_id(record->text, file->other_id, &(gm_span){0}, name))
            file->hints.key = file->other_id;
        gm_find_record_id(record->text, file->hints.key, &key, name);
        gm_put_member_value(&file->value, &layout->dialect, key);
    }
    gm_span id = gm_plain_id(gm_contents(&file->value));
    if (gm_length(id) && !*file->id_name)
        memcpy(file->id_name, name, sizeof name);
    return id;
}

static bool keep_id(gm_prediction_file *file, gm_prediction *record, gm_span key) {
    gm_span id = find_id(file, record, key);
    return !gm_length(id) ||
           (record->id = gm_copy(&file->arena, id.at, gm_length(id), &file->failure)) != NULL;
}

static bool keep_record(gm_prediction_file *file, gm_prediction record, gm_span key) {
    const char *copy =
        gm_copy(&file->arena, record.text.at, gm_length(record.text), &file->failure);
    if (!copy)
        return false;
    record.text = (gm_span){copy, copy + gm_length(record.text)};
    if (!keep_id(file, &record, key))
        return false;
    gm_put(&file->records, &record, sizeof record);
    return !(file->records.failed || file->object.failed || file->value.failed) ||
           gm_fail_memory(&file->failure);
}

/* Documents. */

/* Items that are no objects are the cells of a column, and other lists may be further columns. */
static bool has_columns(const gm_prediction_file *file) {
    return file->layout->place.is_searched && *file->layout->dialect.document.list &&
           !file->layout->dialect.document.has_objects;
}

/* Otherwise another list is left out, unless it could as well have the predictions. */
static bool check_other_list(gm_prediction_file *file, gm_span item) {
    const gm_dialect *dialect = &file->layout->dialect;
    const char *list = file->corpus.framer.name;
    return dialect->document.is_only_list ||
           gm_judge_record(file->hints.field, dialect, gm_span_of(list),
                           gm_entry_of(dialect, item)) != GM_LIKELY_RECORD ||
           gm_fail(&file->failure,
                   "%s: the predictions could be in '%s' or '%s'; choose with --answer-field",
                   name_of(file), dialect->document.list, list);
}

/* pandas numbers the rows from 0 where they have no ids. */
static bool has_row_numbers(const gm_cell *cells, size_t count) {
    uint64_t number;
    for (size_t i = 0; i < count; i++)
        if (!gm_read_count(gm_unquoted(cells[i].entry.name), &number) || number != i)
            return false;
    return true;
}

static bool keep_rows_of_columns(gm_prediction_file *file) {
    size_t count;
    const gm_cell *cells =
        gm_column_named(&file->columns, file->layout->dialect.document.list, &count);
    bool keys_are_ids = file->hints.key || !has_row_numbers(cells, count);
    for (size_t i = 0; i < count; i++) {
        gm_span key = cells[i].entry.name;
        file->object.length = 0;
        gm_put_row(&file->object, &file->columns, i, count, key);
        gm_prediction row = {NULL,          file, file->layout,
                             cells[i].line, "",   gm_contents(&file->object)};
        if (!keep_record(file, row, keys_are_ids ? key : gm_span_of("")))
            return false;
    }
    gm_columns_free(&file->columns);
    file->columns = (gm_columns){0};
    return true;
}

/* Reading. */

/* Makes a record that is to be searched a value of JSON. `key` gets its key in a map. */
static bool make_searchable(gm_prediction_file *file, gm_prediction *record, gm_span *key) {
    const gm_dialect *dialect = &record->layout->dialect;
    if (!gm_has_members(dialect)) {
        if (!check_row(file, record))
            return false;
        record->text = object_of_row(file, record->text);
        return true;
    }
    if (gm_has_second_object(record->text))
        return gm_fail(&file->failure, "%s, line %" PRIu64 " has two records: a line end is lost",
                       name_of(file), record->line);
    gm_json_member entry = gm_entry_of(dialect, record->text);
    record->text = entry.value;
    *key = entry.name;
    return true;
}

/* The record lasts until the next call. The cells of columns are put aside. */
static bool read_record(gm_prediction_file *file, gm_prediction *record, gm_span *key) {
    gm_corpus *corpus = &file->corpus;
    for (gm_record read; file->is_open && gm_corpus_read(corpus, &read, 1, &file->store);) {
        if (corpus->part.records == 1 &&
            ((file->layout && !keep_rows_of_columns(file)) || !adopt_layout(file)))
            return false;
        const gm_dialect *dialect = &file->layout->dialect;
        *record = (gm_prediction){NULL, file, file->layout, read.line, "", read.text};
        *key = gm_span_of("");
        if (!file->layout->place.is_searched)
            return true;
        if (has_columns(file)) {
            if (!gm_add_cell(&file->columns, corpus->framer.name, gm_entry_of(dialect, read.text),
                             read.line, &file->failure))
                return false;
        } else if (!dialect->document.depth ||
                   strcmp(corpus->framer.name, dialect->document.list) == 0) {
            return make_searchable(file, record, key);
        } else if (!check_other_list(file, read.text)) {
            return false;
        }
    }
    if (file->layout)
        keep_rows_of_columns(file);
    close_file(file);
    return false;
}

/* Keeps records until they have this many bytes. */
static bool load(gm_prediction_file *file, size_t enough) {
    gm_prediction record;
    gm_span key;
    for (size_t bytes = 0;
         bytes < enough && read_record(file, &record, &key) && keep_record(file, record, key);)
        bytes += gm_length(record.text) + 1;
    return !gm_has_failed(&file->failure);
}

bool gm_load_predictions(gm_prediction_file *file) {
    return load(file, SIZE_MAX);
}

bool gm_next_prediction(gm_prediction_file *file, gm_prediction *record) {
    gm_span key;
    if (file->given < gm_count_loaded(file))
        return *record = *gm_loaded(file, file->given++), true;
    if (!read_record(file, record, &key))
        return false;
    bool has_id = gm_length(find_id(file, record, key));
    *file->id_name = '\0';
    return !has_id ||
           gm_fail(&file->failure,
                   "%s, line %" PRIu64
                   " has an id, but the first records have none; --by-position pairs them in order",
                   name_of(file), record->line);
}

/* Searching. */

bool gm_list_samples(const gm_prediction *record, unsigned side, gm_buffer *samples) {
    gm_prediction_file *file = record->file;
    size_t before = samples->length;
    gm_span text = record->text;
    if (record->layout->place.is_searched) {
        if (!gm_find_predictions(&file->search, text, side, samples) && !file->search.learns)
            return gm_fail(
                &file->failure,
                "%s, line %" PRIu64
                ": the names do not tell whether %s is the prediction; choose with --answer-field",
                name_of(file), record->line, file->search.doubt);
        text.end = text.at;
    }
    file->has_prediction |=
        samples->length > before || !record->layout->place.is_searched || *file->search.doubt;
    if (samples->length == before)
        gm_put(samples, &text, sizeof text);
    return !samples->failed || gm_fail_memory(&file->failure);
}

/* The records of the file's start propose which fields to pass over. */
static bool learn_fields(gm_prediction_file *file, size_t count) {
    file->search.learns = true;
    for (size_t i = 0; i < count; i++, file->text.length = 0)
        if (!gm_list_samples(gm_loaded(file, i), GM_MAX_SIDE, &file->text))
            return false;
    file->search.learns = false;
    return true;
}

bool gm_check_prediction_file(gm_prediction_file *file) {
    if (file->value.failed || file->object.failed || file->text.failed)
        return gm_fail_memory(&file->failure);
    if (file->has_prediction || !gm_count_loaded(file))
        return !gm_has_failed(&file->failure);
    gm_buffer *names = &file->value;
    gm_json_member member;
    gm_span inside = gm_json_inside(gm_loaded(file, 0)->text);
    size_t count = 0;
    for (names->length = 0; count < LISTED_NAMES && gm_json_next_member(&inside, &member);
         count++) {
        gm_put_string(names, count ? ", " : "");
        gm_put_span(names, gm_unquoted(member.name));
    }
    if (file->search.field)
        return gm_fail(&file->failure, "%s has no field '%s': its fields are %s", name_of(file),
                       file->search.field, gm_buffer_string(names));
    /* A table's only column needs no grid to show what it is for. */
    return (count == 1 && !gm_role_of(gm_contents(names))) ||
           gm_fail(&file->failure,
                   "%s has no field that is named as a prediction, and no turn of the assistant: "
                   "its fields are %s; choose with --answer-field",
                   name_of(file), gm_buffer_string(names));
}

static bool read_first_field(const gm_prediction *record, uint64_t *number) {
    gm_span field;
    return record->layout->place.is_searched && gm_json_find(record->text, "1", 0, &field) &&
           gm_read_count(gm_unquoted(field), number);
}

/* Whether the first column of a table without a header has numbers, and they do not rise. */
static bool has_falling_numbers(const gm_prediction_file *file) {
    bool falls = false;
    for (uint64_t i = 0, last = 0, number; i < gm_count_loaded(file); i++, last = number) {
        if (!read_first_field(gm_loaded(file, i), &number))
            return false;
        falls |= number < last;
    }
    return falls;
}

/* Such numbers are the ids if they add up to those of the rows, from 0 or from 1. */
static bool take_ids_from_first_column(gm_prediction_file *file) {
    uint64_t count = gm_count_loaded(file), sum = 0, number;
    for (size_t i = 0; i < count; i++, sum += number)
        if (!read_first_field(gm_loaded(file, i), &number) || number > count)
            return true;
    if (2 * sum != count * (count + 1) && 2 * sum != count * (count - 1))
        return true;
    file->hints.key = "1";
    for (size_t i = 0; i < count; i++)
        if (!keep_id(file, gm_loaded(file, i), gm_span_of("")))
            return false;
    file->hints.key = NULL;
    return true;
}

bool gm_prediction_file_open(gm_prediction_file *file, const volatile int *cancel) {
    file->is_open = true;
    file->search.field = file->hints.field;
    if (!gm_corpus_open(&file->corpus, &file->input, &file->hints, cancel, &file->failure) ||
        !load(file, GM_LONG_PREFIX))
        return false;
    size_t start = gm_count_loaded(file);
    if (!learn_fields(file, start))
        return false;
    /* The field may name the document's list, whose records then go by their own names. */
    if (start && !file->has_prediction && file->layout->dialect.document.is_only_list) {
        file->search.field = NULL;
        if (!learn_fields(file, start))
            return false;
    }
    if (!file->is_open && !gm_check_prediction_file(file))
        return false;
    /* A later member of an archive may have ids, or columns. */
    if (*file->id_name || file->hints.key ||
        (file->is_open && gm_member_path(&file->corpus.text.members)))
        return gm_load_predictions(file);
    /* Only the whole column shows whether it has the rows' numbers in another order. */
    uint64_t number;
    bool may_be_ids =
        start && file->hints.likely_key && read_first_field(gm_loaded(file, 0), &number);
    return !may_be_ids || (gm_load_predictions(file) &&
                           (!has_falling_numbers(file) || take_ids_from_first_column(file)));
}

/* Above 9x9, a model may spell a grid in another of the usual alphabets than the puzzle's. */
static bool read_full_grid(const gm_board *board, gm_span text, uint8_t *cells) {
    unsigned side = gm_side(board->shape);
    char unused[GM_DETAIL_SIZE];
    gm_board other = *board;
    for (gm_family family = GM_FROM_ONE;; family++) {
        if (gm_read_bare_answer(&other, text, cells, unused) &&
            !memchr(cells, 0, gm_cells(board->shape)))
            return true;
        if (side <= 9 || family > GM_LETTERS)
            return false;
        other.alphabet = gm_usual_alphabet(family, side, false);
    }
}

bool gm_read_sample(const gm_prediction *record, gm_span sample, const gm_board *board,
                    const uint8_t *puzzle, uint8_t *cells, char detail[GM_DETAIL_SIZE]) {
    gm_prediction_file *file = record->file;
    const gm_layout *layout = record->layout;
    const gm_dialect *dialect = &layout->dialect;
    bool is_text =
        layout->place.is_searched || (layout->place.width == 1 && dialect->syntax->next_field);
    gm_span field = sample;
    file->value.length = 0;
    if (layout->place.is_searched)
        gm_put_prediction(&file->value, sample);
    else if (is_text && gm_find_place(dialect, &layout->place, sample, &field))
        dialect->syntax->put_value(&file->value, dialect, field);
    gm_span text = gm_contents(&file->value);
    if (read_full_grid(board, text, cells))
        return true;
    gm_puzzle_store grid;
    if (layout->place.is_searched
            ? gm_read_bare_answer(board, text, grid.cells, detail)
            : gm_read_grid_of_side(layout, sample, gm_side(board->shape), &grid, detail))
        return memcpy(cells, grid.cells, gm_cells(board->shape));
    return is_text && file->extracts &&
           gm_extract_answer(board, puzzle, text, &file->text, cells, detail);
}

void gm_describe_prediction_file(const gm_prediction_file *file, gm_buffer *to) {
    if (!file->layout)
        gm_put_string(to, "no records");
    else if (!file->layout->place.is_searched)
        gm_describe_layout(file->layout, to);
    else if (*file->search.chosen)
        gm_put_format(to, "the field \"%s\"", file->search.chosen);
    else
        gm_put_string(to, "values of JSON");
}
