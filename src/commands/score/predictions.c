#include "commands/score/predictions.h"

#include <inttypes.h>

#include "parse/puzzle.h"
#include "table/table.h"

#define BY_POSITION "--by-position pairs them in order"

/* The records of one id. */
typedef struct namesakes {
    gm_prediction *first, *last;
    uint64_t count;
    bool is_claimed;
} namesakes;

static gm_prediction_file *end_of_files(const gm_predictions *all) {
    return all->files ? all->files + all->pairing.path_count : NULL;
}

static const char *name_of(const gm_prediction_file *file) {
    return gm_input_name(&file->input);
}

/* Splits A=B into the puzzles' field and the predictions'. */
static bool read_join(gm_predictions *all, const char *field[2], gm_failure *failure) {
    const char *join = all->pairing.join;
    if (!join)
        return true;
    char *copy = gm_copy(&all->arena, join, strlen(join), failure);
    if (!copy)
        return false;
    char *sign = strchr(copy, '=');
    if (sign)
        *sign = '\0';
    field[0] = gm_carried_name(copy);
    field[1] = gm_carried_name(sign ? sign + 1 : copy);
    if (all->pairing.is_by_position)
        return gm_fail(failure, "--join and --by-position exclude each other");
    return (*field[0] && *field[1]) ||
           gm_fail(failure, "--join %s needs a field on each side", join);
}

bool gm_predictions_open(gm_predictions *all, gm_pairing pairing, gm_hints *puzzles,
                         const volatile int *cancel, gm_failure *failure) {
    const char *field[2] = {NULL, NULL};
    all->pairing = pairing;
    if (!read_join(all, field, failure) ||
        !(all->files = gm_allocate(&all->arena, pairing.path_count, sizeof *all->files, failure)))
        return false;
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++) {
        file->input.path = pairing.paths[file - all->files];
        file->other_id = field[0];
        file->hints = (gm_hints){.field = puzzles->answer_field,
                                 .box = puzzles->box,
                                 .alphabet = puzzles->alphabet,
                                 .holds_predictions = true,
                                 .holds_prose = pairing.extracts,
                                 .wants_answers = !puzzles->answer_field,
                                 .key = field[1],
                                 .wants_key = !pairing.is_by_position};
        if (!gm_prediction_file_open(file, cancel))
            return gm_pass_on(failure, &file->failure);
        all->is_streamed = pairing.path_count == 1 && gm_can_stream(file);
        if (!all->is_streamed && !gm_load_predictions(file))
            return gm_pass_on(failure, &file->failure);
        if (!puzzles->likely_key && *file->id_name)
            puzzles->likely_key = file->id_name;
    }
    /* The two fields of --join may be given either way round. */
    puzzles->key = all->puzzles_key = field[all->files->hints.key != field[1]];
    puzzles->wants_key = !pairing.is_by_position;
    return true;
}

void gm_predictions_close(gm_predictions *all) {
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++)
        gm_prediction_file_free(file);
    gm_buffer_free(&all->in_order);
    gm_buffer_free(&all->samples);
    gm_buffer_free(&all->key);
    gm_text_map_free(&all->ids);
    gm_arena_free(&all->arena);
}

/* Choosing how each file is paired. */

static bool has_rising_ids(const gm_prediction_file *file) {
    for (size_t i = 1; i < gm_count_loaded(file); i++)
        if (strverscmp(gm_loaded(file, i - 1)->id, gm_loaded(file, i)->id) >= 0)
            return false;
    return true;
}

/* Where only the predictions have ids, those of a lone file that rise just confirm its order. */
static bool is_in_order(const gm_predictions *all, const gm_prediction_file *file) {
    if (all->pairing.join || all->pairing.is_by_position || !*file->id_name)
        return !all->pairing.join;
    return all->pairing.path_count == 1 && !all->puzzles_have_ids && has_rising_ids(file);
}

bool gm_needs_total(const gm_predictions *all) {
    size_t count = 0;
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++)
        count += all->pairing.path_count > 1 && is_in_order(all, file);
    return count > 1;
}

static bool enter_by_id(gm_predictions *all, gm_prediction *record, gm_failure *failure) {
    const gm_prediction_file *file = record->file;
    gm_span id = gm_span_of(record->id);
    if (!gm_length(id))
        return gm_fail(failure, "%s, line %" PRIu64 " has no '%s' to join by%s", name_of(file),
                       record->line, all->pairing.join ? file->hints.key : file->id_name,
                       all->pairing.join ? "" : "; " BY_POSITION);
    if (!all->puzzles_have_ids && !all->pairing.join && !gm_read_count(id, &(uint64_t){0}))
        return gm_fail(failure,
                       "%s has ids such as '%s', but the puzzles have none; --join A=B names the "
                       "field on each side, and " BY_POSITION,
                       name_of(file), record->id);
    namesakes *of_id = gm_text_map_add(&all->ids, id, sizeof *of_id, failure);
    if (!of_id)
        return false;
    *(of_id->count++ ? &of_id->last->next : &of_id->first) = record;
    of_id->last = record;
    all->joined++;
    all->unmatched++;
    return true;
}

static size_t count_in_order(const gm_predictions *all) {
    return all->in_order.length / sizeof(gm_prediction *);
}

/* Each file goes on where the one before it stopped, and starts again after the last puzzle. */
static bool check_lengths(const gm_predictions *all, uint64_t puzzles, gm_failure *failure) {
    gm_buffer lengths = {0};
    uint64_t reached = 0;
    bool fits = true;
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++) {
        if (!is_in_order(all, file))
            continue;
        gm_put_format(&lengths, "%s%s has %zu", lengths.length ? ", " : "", name_of(file),
                      gm_count_loaded(file));
        reached += gm_count_loaded(file);
        fits &= reached <= puzzles;
        reached = reached == puzzles ? 0 : reached;
    }
    if (!fits || reached || (puzzles && !count_in_order(all)))
        gm_fail(failure,
                "unequal lengths: without ids, a file or several together must have a prediction "
                "for each of the %" PRIu64 " puzzles, but %s",
                puzzles, gm_buffer_string(&lengths));
    gm_buffer_free(&lengths);
    return !gm_has_failed(failure);
}

static bool arrange(gm_predictions *all, bool puzzles_have_ids, gm_failure *failure) {
    all->puzzles_have_ids = puzzles_have_ids;
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++) {
        bool goes_in_order = is_in_order(all, file);
        all->has_order |= goes_in_order;
        if (!goes_in_order && !all->id_name)
            all->id_name = file->hints.key ? file->hints.key : file->id_name;
        for (size_t i = 0; i < gm_count_loaded(file); i++) {
            gm_prediction *record = gm_loaded(file, i);
            if (goes_in_order)
                gm_put(&all->in_order, (const void *)&record, sizeof(gm_prediction *));
            else if (!enter_by_id(all, record, failure))
                return false;
        }
    }
    all->counts_from_zero = gm_text_map_find(&all->ids, gm_span_of("0"));
    if (all->in_order.failed)
        return gm_fail_memory(failure);
    return !all->total || check_lengths(all, all->total, failure);
}

/* One puzzle. */

static bool seek_by_id(gm_predictions *all, gm_failure *failure) {
    const gm_asked *asked = &all->asked;
    const gm_layout *layout = asked->layout;
    const char *join = all->puzzles_key;
    const char *name = join ? join : layout->key.width ? layout->key_name : "id";
    all->key.length = 0;
    gm_put_key(&all->key, layout, asked->record->text);
    if (!layout->key.width && (join ? strcmp(join, "id") == 0 : !all->puzzles_have_ids))
        gm_put_count(&all->key, asked->record->id - all->counts_from_zero);
    gm_span id = gm_plain_id(gm_contents(&all->key));
    if (!gm_length(id))
        return !asked->puzzle || gm_fail(failure, "%s, line %" PRIu64 " has no '%s' to join by%s",
                                         gm_input_name(asked->input), asked->record->line, name,
                                         join ? "" : "; " BY_POSITION);
    namesakes *of_id = gm_text_map_add(&all->ids, id, sizeof *of_id, failure);
    if (!of_id)
        return false;
    if (of_id->is_claimed)
        return gm_fail(
            failure,
            "%s, line %" PRIu64 ": an earlier puzzle has the same '%s', so their "
            "predictions cannot be told apart; --join names another field, and " BY_POSITION,
            gm_input_name(asked->input), asked->record->line, name);
    of_id->is_claimed = true;
    all->unmatched -= of_id->count;
    all->unanswered += !of_id->count;
    all->last_is_answered = of_id->count;
    all->zero_is_unanswered |= !of_id->count && gm_is_word(id, "0");
    all->next_joined = of_id->first;
    return true;
}

static const gm_prediction_file *file_in_order(const gm_predictions *all) {
    const gm_prediction_file *file = all->files;
    while (!is_in_order(all, file))
        file++;
    return file;
}

static bool seek_in_order(gm_predictions *all, gm_failure *failure) {
    if (all->is_streamed ? gm_stream_prediction(all->files, &all->streamed)
                         : all->puzzles <= count_in_order(all))
        return true;
    const gm_prediction_file *file = file_in_order(all);
    if (gm_has_failed(&file->failure))
        return gm_pass_on(failure, &file->failure);
    return gm_fail(
        failure,
        "unequal lengths: %s ends after %" PRIu64 " predictions, before the puzzles do (%s)",
        name_of(file), all->puzzles - 1,
        *file->id_name && !all->pairing.is_by_position
            ? "the puzzles have no ids; if those of the predictions number the puzzles, give --join"
            : "an empty line is no prediction; with ids, a missing one is wrong");
}

static const gm_prediction *in_order_at(const gm_predictions *all, size_t index) {
    return index < count_in_order(all) ? ((gm_prediction **)all->in_order.data)[index] : NULL;
}

static size_t next_in_order(const gm_predictions *all, size_t index) {
    return all->total ? index + all->total : SIZE_MAX;
}

static bool check_puzzle(const gm_asked *asked, const gm_prediction *record, gm_failure *failure) {
    return !record->layout->is_read_by_names ||
           !gm_is_for_another_puzzle(record->text, asked->board, asked->puzzle) ||
           gm_fail(failure,
                   "%s, line %" PRIu64 " has another puzzle than %s, line %" PRIu64
                   ", with which it would be paired; --join names a field to pair by, which may be "
                   "the puzzle's, and " BY_POSITION,
                   name_of(record->file), record->line, gm_input_name(asked->input),
                   asked->record->line);
}

/* A record that repeats its puzzle shows whether a pairing that the user did not choose is right.
 */
static bool check_puzzles(const gm_predictions *all, gm_failure *failure) {
    if (all->pairing.join || all->pairing.is_by_position || !all->asked.puzzle)
        return true;
    for (const gm_prediction *record = all->next_joined; record; record = record->next)
        if (!check_puzzle(&all->asked, record, failure))
            return false;
    for (size_t i = all->next_in_order; in_order_at(all, i); i = next_in_order(all, i))
        if (!check_puzzle(&all->asked, in_order_at(all, i), failure))
            return false;
    return true;
}

bool gm_predictions_seek(gm_predictions *all, gm_asked asked, gm_failure *failure) {
    if (!all->puzzles && !arrange(all, asked.layout->key.width, failure))
        return false;
    all->asked = asked;
    all->next_in_order = all->puzzles++;
    all->next_joined = NULL;
    all->samples.length = all->next_sample = 0;
    return (!all->has_order || seek_in_order(all, failure)) &&
           (!all->id_name || seek_by_id(all, failure)) && check_puzzles(all, failure);
}

static const gm_prediction *next_record(gm_predictions *all) {
    const gm_prediction *record = all->next_joined;
    if (record) {
        all->next_joined = record->next;
        return record;
    }
    size_t index = all->next_in_order;
    all->next_in_order = next_in_order(all, index);
    if (all->is_streamed)
        return index == SIZE_MAX ? NULL : &all->streamed;
    return in_order_at(all, index);
}

gm_taking gm_predictions_take(gm_predictions *all, uint8_t *cells, char detail[GM_DETAIL_SIZE]) {
    const gm_asked *asked = &all->asked;
    if (all->next_sample * sizeof(gm_span) == all->samples.length) {
        if (!(all->record = next_record(all)))
            return GM_NONE_LEFT;
        gm_list_samples(all->record, asked->puzzle ? gm_side(asked->board->shape) : GM_MAX_SIDE,
                        &all->samples);
    }
    if (all->samples.failed)
        return GM_NONE_LEFT;
    gm_span sample = ((const gm_span *)all->samples.data)[all->next_sample++];
    if (!asked->puzzle)
        return gm_refuse(detail, "the puzzle itself is malformed"), GM_UNREADABLE;
    if (!gm_length(sample))
        return gm_refuse(detail, "the record has no prediction"), GM_UNREADABLE;
    return gm_read_sample(all->record, sample, asked->board, asked->puzzle, cells, detail)
               ? GM_READ
               : GM_UNREADABLE;
}

/* The end. */

static const gm_prediction *first_unmatched(const gm_predictions *all) {
    const namesakes *it = (const namesakes *)all->ids.items.data;
    while (it->is_claimed)
        it++;
    return it->first;
}

/* Predictions may lack for some puzzles, or be for more puzzles than these. Both at once suggest
 * that the two sides number the puzzles differently, as does a 0 on one side only. */
static void check_ids(const gm_predictions *all, gm_failure *failure) {
    const namesakes *zero = gm_text_map_find(&all->ids, gm_span_of("0"));
    bool is_given = all->pairing.join, has_stray_zero = zero && !zero->is_claimed;
    if (!all->unmatched) {
        if (!is_given && !all->puzzles_have_ids && !all->counts_from_zero && !all->last_is_answered)
            gm_fail(
                failure,
                "the puzzles have no ids, and the '%s' of the predictions could number them from "
                "0 or from 1; if from 1, give --join id=%s",
                all->id_name, all->id_name);
        return;
    }
    bool is_shifted = all->zero_is_unanswered || (has_stray_zero && (all->unanswered || !is_given));
    bool is_hopeless = is_shifted || all->unmatched == all->joined;
    if (!is_hopeless && (is_given || (all->puzzles_have_ids && !all->unanswered)))
        return;
    const gm_prediction *stray = first_unmatched(all);
    gm_fail(
        failure,
        "%s, line %" PRIu64 ": no puzzle has the id '%s' (%" PRIu64 " of %" PRIu64
        " predictions match none, and %" PRIu64 " of %" PRIu64 " puzzles have none)%s; --join A=B "
        "names the field on each side%s, and " BY_POSITION,
        name_of(stray->file), stray->line, stray->id, all->unmatched, all->joined, all->unanswered,
        all->puzzles, is_shifted ? ": one side seems to count from 0, and the other from 1" : "",
        is_hopeless ? "" : " and leaves such predictions out");
}

void gm_predictions_finish(gm_predictions *all, gm_failure *failure) {
    if (!all->puzzles && !arrange(all, true, failure))
        return;
    if (all->is_streamed ? gm_stream_prediction(all->files, &all->streamed)
                         : !all->total && count_in_order(all) > all->puzzles)
        gm_fail(failure,
                "unequal lengths: %s has more predictions than the %" PRIu64
                " puzzles (several for a puzzle need ids, or a file for each sample; if its first "
                "line is a header, give --answer-field)",
                name_of(file_in_order(all)), all->puzzles);
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++) {
        if (file->value.failed || file->object.failed || all->samples.failed || all->key.failed)
            gm_fail_memory(failure);
        if (gm_has_failed(&file->failure))
            gm_pass_on(failure, &file->failure);
    }
    if (all->id_name)
        check_ids(all, failure);
}

void gm_describe_predictions(const gm_predictions *all, gm_buffer *to) {
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++) {
        if (all->pairing.path_count > 1)
            gm_put_format(to, "%s%s: ", file > all->files ? "; then " : "", name_of(file));
        gm_describe_prediction_file(file, to);
        if (is_in_order(all, file))
            gm_put_string(to, "; by position");
        else
            gm_put_format(to, "; joined by \"%s\"", file->id_name);
    }
}
