#include "commands/score/prediction_file.h"

#include <inttypes.h>

#include "base/escape.h"
#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/puzzle.h"
#include "parse/syntax/lines.h"
#include "parse/syntax/members.h"

enum { LISTED_NAMES = 12 };

bool gm_prediction_file_open(gm_prediction_file *file, const volatile int *cancel) {
    file->is_open = true;
    file->search.field = file->hints.field;
    return gm_corpus_open(&file->corpus, &file->input, &file->hints, cancel, &file->failure);
}

static void close_file(gm_prediction_file *file) {
    if (file->is_open)
        gm_corpus_close(&file->corpus);
    file->is_open = false;
    gm_buffer_free(&file->store);
}

void gm_prediction_file_free(gm_prediction_file *file) {
    close_file(file);
    gm_buffer_free(&file->records);
    gm_buffer_free(&file->object);
    gm_buffer_free(&file->value);
    gm_buffer_free(&file->samples);
    gm_arena_free(&file->arena);
}

bool gm_can_stream(const gm_prediction_file *file) {
    const gm_corpus *corpus = &file->corpus;
    return !corpus->layout.is_read_by_names && !corpus->layout.key.width && !file->hints.key &&
           !gm_member_path(&corpus->text.members);
}

/* Each member of an archive has a layout of its own. Beside a puzzle, the prediction is the other
 * grid. */
static bool adopt_layout(gm_prediction_file *file) {
    const gm_layout *found = &file->corpus.layout;
    gm_layout layout =
        found->answer.width && !found->is_read_by_names ? gm_layout_of_answers(found) : *found;
    file->layout = gm_copy(&file->arena, &layout, sizeof layout, &file->failure);
    return file->layout;
}

bool gm_stream_prediction(gm_prediction_file *file, gm_prediction *record) {
    gm_record read;
    if (!gm_corpus_read(&file->corpus, &read, 1, &file->store) ||
        (file->corpus.part.records == 1 && !adopt_layout(file)))
        return false;
    *record = (gm_prediction){NULL, file, file->layout, read.line, "", read.text};
    return true;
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

/* Writes a table's row as an object, so that one search serves both. Fields without a header are
 * named by their numbers. */
static gm_span object_of_row(gm_prediction_file *file, gm_span row) {
    const gm_dialect *dialect = &file->layout->dialect;
    gm_fields names = gm_fields_of(dialect, gm_contents(&file->corpus.header));
    gm_fields cells = gm_fields_of(dialect, row);
    gm_buffer *to = &file->object, *value = &file->value;
    to->length = 0;
    gm_put_char(to, '{');
    gm_field name, cell;
    for (uint64_t number = 1; gm_next_field(&cells, &cell); number++) {
        value->length = 0;
        if (file->corpus.header.length && gm_next_field(&names, &name))
            dialect->syntax->put_value(value, dialect, name.text);
        else
            gm_put_count(value, number);
        gm_put_json_text(to, gm_trim(gm_contents(value)));
        gm_put_char(to, ':');
        value->length = 0;
        dialect->syntax->put_value(value, dialect, cell.text);
        gm_span text = gm_trim(gm_contents(value));
        (holds_structure(text) ? gm_put_span : gm_put_json_text)(to, text);
        gm_put_char(to, ',');
    }
    gm_put_char(to, '}');
    return gm_contents(to);
}

/* With a separator too many, the columns after it would be read under the wrong names. */
static bool check_row(gm_prediction_file *file, const gm_prediction *row) {
    const gm_dialect *dialect = &row->layout->dialect;
    gm_fields cells = gm_fields_of(dialect, row->text);
    size_t names = gm_count_fields(dialect, gm_contents(&file->corpus.header)), count = 0;
    for (gm_field cell; file->corpus.header.length && gm_next_field(&cells, &cell);)
        if (++count > names && gm_length(gm_trim(cell.text)))
            return gm_fail(&file->failure,
                           "%s, line %" PRIu64 " has more fields than the header: a text with a "
                           "separator in it needs quotes",
                           gm_input_name(&file->input), row->line);
    return true;
}

gm_span gm_plain_id(gm_span id) {
    id = gm_trim(id);
    gm_span whole = {id.at, gm_find_any(id, '.', '.', '.')};
    return gm_is_word((gm_span){whole.end, id.end}, ".0") && gm_read_count(whole, &(uint64_t){0})
               ? whole
               : id;
}

/* `key` is the record's in a map, or empty. */
static bool keep_id(gm_prediction_file *file, gm_prediction *record, gm_span key) {
    const gm_layout *layout = record->layout;
    gm_span id = key;
    char name[GM_MAX_NAME] = "id";
    file->value.length = 0;
    if (!layout->is_read_by_names) {
        gm_put_key(&file->value, layout, record->text);
        memcpy(name, layout->key_name, sizeof name);
    } else {
        if (file->other_id && !gm_count_loaded(file) &&
            !gm_find_record_id(record->text, file->hints.key, &(gm_span){0}, name) &&
            gm_find_record_id(record->text, file->other_id, &(gm_span){0}, name))
            file->hints.key = file->other_id;
        gm_find_record_id(record->text, file->hints.key, &id, name);
        gm_put_member_value(&file->value, &layout->dialect, id);
    }
    id = gm_plain_id(gm_contents(&file->value));
    if (!gm_length(id))
        return true;
    if (!*file->id_name)
        memcpy(file->id_name, name, sizeof name);
    return (record->id = gm_copy(&file->arena, id.at, gm_length(id), &file->failure)) != NULL;
}

static bool keep_record(gm_prediction_file *file, gm_prediction record) {
    const gm_dialect *dialect = &record.layout->dialect;
    gm_json_member entry = {gm_span_of(""), record.text};
    if (record.layout->is_read_by_names && gm_has_members(dialect)) {
        entry = gm_entry_of(dialect, record.text);
        if (gm_has_second_object(record.text))
            return gm_fail(&file->failure,
                           "%s, line %" PRIu64 " has two records: a line end is lost",
                           gm_input_name(&file->input), record.line);
    } else if (record.layout->is_read_by_names) {
        if (!check_row(file, &record))
            return false;
        entry.value = object_of_row(file, record.text);
    }
    const char *copy =
        gm_copy(&file->arena, entry.value.at, gm_length(entry.value), &file->failure);
    if (!copy)
        return false;
    record.text = (gm_span){copy, copy + gm_length(entry.value)};
    if (!keep_id(file, &record, entry.name))
        return false;
    gm_put(&file->records, &record, sizeof record);
    return !(file->records.failed || file->object.failed || file->value.failed) ||
           gm_fail_memory(&file->failure);
}

/* Returns the first record that is in doubt, or NULL. While learning it goes through them all. */
static const gm_prediction *search_all(gm_prediction_file *file, bool learns) {
    const gm_prediction *doubtful = NULL;
    file->search.learns = learns;
    for (size_t i = 0; i < gm_count_loaded(file) && (learns || !doubtful); i++) {
        const gm_prediction *record = gm_loaded(file, i);
        file->samples.length = 0;
        if (record->layout->is_read_by_names &&
            !gm_find_predictions(&file->search, record->text, GM_MAX_SIDE, &file->samples))
            doubtful = record;
        file->has_prediction |= file->samples.length || !record->layout->is_read_by_names;
    }
    file->search.learns = false;
    return doubtful;
}

static bool fail_for_no_field(gm_prediction_file *file) {
    gm_buffer *names = &file->value;
    gm_json_member member;
    gm_span inside = gm_json_inside(gm_loaded(file, 0)->text);
    names->length = 0;
    for (size_t i = 0; i < LISTED_NAMES && gm_json_next_member(&inside, &member); i++) {
        gm_put_string(names, i ? ", " : "");
        gm_put_span(names, gm_unquoted(member.name));
    }
    if (file->search.field)
        return gm_fail(&file->failure, "%s has no field '%s': its fields are %s",
                       gm_input_name(&file->input), file->search.field, gm_buffer_string(names));
    return gm_fail(&file->failure,
                   "%s has no field that is named as a prediction, and no turn of the assistant: "
                   "its fields are %s; choose with --answer-field",
                   gm_input_name(&file->input), gm_buffer_string(names));
}

/* A table's only column needs no grid to show what it is for. */
static bool has_lone_column(const gm_prediction_file *file) {
    gm_json_member member;
    gm_span inside = gm_json_inside(gm_loaded(file, 0)->text);
    return !file->search.field && gm_json_next_member(&inside, &member) &&
           !gm_role_of(gm_unquoted(member.name)) && !gm_json_next_member(&inside, &member);
}

static bool settle_fields(gm_prediction_file *file) {
    const char *list = file->layout->dialect.document.list;
    bool is_in_doubt = search_all(file, true);
    /* The field may name the document's list, whose records then go by their own names. */
    if (file->search.field && !*file->search.chosen &&
        gm_is_word(gm_span_of(list), file->search.field)) {
        file->search.field = NULL;
        is_in_doubt = search_all(file, true);
    }
    const gm_prediction *doubtful = is_in_doubt ? search_all(file, false) : NULL;
    if (doubtful)
        return gm_fail(&file->failure,
                       "%s, line %" PRIu64 ": the names do not tell whether %s is the prediction; "
                       "choose with --answer-field",
                       gm_input_name(&file->input), doubtful->line, file->search.doubt);
    return file->has_prediction || has_lone_column(file) || fail_for_no_field(file);
}

static bool read_first_field(const gm_prediction *record, uint64_t *number) {
    gm_span field;
    return record->layout->is_read_by_names && gm_json_find(record->text, "1", 0, &field) &&
           gm_read_count(gm_unquoted(field), number);
}

/* Whether the first column of a table without a header numbers the rows, but in another order. */
static bool has_shuffled_numbers(const gm_prediction_file *file) {
    uint64_t count = gm_count_loaded(file), sum = 0, last = 0, number;
    bool falls = false;
    for (size_t i = 0; i < count; i++, last = number) {
        if (!read_first_field(gm_loaded(file, i), &number) || number > count)
            return false;
        falls |= number < last;
        sum += number;
    }
    return falls && (2 * sum == count * (count + 1) || 2 * sum == count * (count - 1));
}

static bool take_ids_from_first_column(gm_prediction_file *file) {
    file->hints.key = "1";
    for (size_t i = 0; i < gm_count_loaded(file); i++)
        if (!keep_id(file, gm_loaded(file, i), gm_span_of("")))
            return false;
    file->hints.key = NULL;
    return true;
}

bool gm_load_predictions(gm_prediction_file *file) {
    for (gm_prediction record; gm_stream_prediction(file, &record) && keep_record(file, record);)
        continue;
    close_file(file);
    if (!*file->id_name && !file->hints.key && has_shuffled_numbers(file) &&
        !take_ids_from_first_column(file))
        return false;
    return !gm_has_failed(&file->failure) && (!gm_count_loaded(file) || settle_fields(file));
}

void gm_list_samples(const gm_prediction *record, unsigned side, gm_buffer *samples) {
    size_t before = samples->length;
    gm_span text = record->text;
    if (record->layout->is_read_by_names) {
        gm_find_predictions(&record->file->search, text, side, samples);
        text.end = text.at;
    }
    if (samples->length == before)
        gm_put(samples, &text, sizeof text);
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
        layout->is_read_by_names || (layout->place.width == 1 && dialect->syntax->next_field);
    gm_span field = sample;
    file->value.length = 0;
    if (layout->is_read_by_names)
        gm_put_prediction(&file->value, sample);
    else if (is_text && gm_find_place(dialect, &layout->place, sample, &field))
        dialect->syntax->put_value(&file->value, dialect, field);
    gm_span text = gm_contents(&file->value);
    if (read_full_grid(board, text, cells))
        return true;
    gm_puzzle_store grid;
    if (layout->is_read_by_names
            ? gm_read_bare_answer(board, text, grid.cells, detail)
            : gm_read_grid_of_side(layout, sample, gm_side(board->shape), &grid, detail))
        return memcpy(cells, grid.cells, gm_cells(board->shape));
    return is_text && file->hints.holds_prose &&
           gm_extract_answer(board, puzzle, text, &file->object, cells, detail);
}

void gm_describe_prediction_file(const gm_prediction_file *file, gm_buffer *to) {
    if (!file->layout)
        gm_put_string(to, "no records");
    else if (!file->layout->is_read_by_names)
        gm_describe_layout(file->layout, to);
    else if (*file->search.chosen)
        gm_put_format(to, "the field \"%s\"", file->search.chosen);
    else
        gm_put_string(to, "values of JSON");
}
