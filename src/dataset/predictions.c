#include "dataset/predictions.h"

#include <inttypes.h>

#include "parse/puzzle.h"

#define BY_POSITION "--by-position pairs them in order"

/* The records of one id. */
typedef struct id_records {
    gm_prediction *first, *last;
    uint64_t count;
    bool is_claimed;
} id_records;

static gm_prediction_file *end_of_files(const gm_predictions *all) {
    return all->files ? all->files + all->pairing.path_count : NULL;
}

static const char *name_of(const gm_prediction_file *file) {
    return gm_input_name(&file->input);
}

bool gm_predictions_open(gm_predictions *all, gm_pairing pairing, gm_hints *puzzles,
                         const volatile int *cancel, gm_failure *failure) {
    const char *const *field = pairing.join, *any_id = pairing.is_by_position ? NULL : "id";
    all->pairing = pairing;
    if (field[0] && pairing.is_by_position)
        return gm_fail(failure, "--join and --by-position exclude each other");
    if (field[0] && (!*field[0] || !*field[1]))
        return gm_fail(failure, "--join needs a field on each side");
    if (!(all->files = gm_allocate(&all->arena, pairing.path_count, sizeof *all->files, failure)))
        return false;
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++) {
        file->input.path = pairing.paths[file - all->files];
        file->other_id = field[0];
        file->hints = (gm_hints){.field = puzzles->answer_field,
                                 .box = puzzles->box,
                                 .alphabet = puzzles->alphabet,
                                 .content = GM_PREDICTIONS,
                                 .wants_answers = !puzzles->answer_field,
                                 .key = field[1],
                                 .likely_key = any_id};
        file->extracts = pairing.extracts;
        if (!gm_prediction_file_open(file, cancel))
            return gm_pass_on(failure, &file->failure);
        all->is_streamed = pairing.path_count == 1 && !*file->id_name && !field[0];
        if (!all->is_streamed && !gm_load_predictions(file))
            return gm_pass_on(failure, &file->failure);
        if (!puzzles->likely_key && *file->id_name)
            puzzles->likely_key = file->id_name;
    }
    /* The two fields of --join may be given either way round. */
    puzzles->key = all->puzzles_key = field[all->files->hints.key != field[1]];
    puzzles->likely_key = puzzles->likely_key ? puzzles->likely_key : any_id;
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
    if (all->puzzles_key || all->pairing.is_by_position || !*file->id_name)
        return !all->puzzles_key;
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
                       record->line, all->puzzles_key ? file->hints.key : file->id_name,
                       all->puzzles_key ? "" : "; " BY_POSITION);
    if (!all->puzzles_have_ids && !all->puzzles_key && !gm_read_count(id, &(uint64_t){0}))
        return gm_fail(failure,
                       "%s has ids such as '%s', but the puzzles have none; --join A=B names the "
                       "field on each side, and " BY_POSITION,
                       name_of(file), record->id);
    id_records *of_id = gm_text_map_add(&all->ids, id, sizeof *of_id, failure);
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
        for (size_t i = 0; i < gm_count_loaded(file) && !all->is_streamed; i++) {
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
        return !asked->puzzle.cells ||
               gm_fail(failure, "%s, line %" PRIu64 " has no '%s' to join by%s",
                       gm_input_name(asked->input), asked->record->line, name,
                       join ? "" : "; " BY_POSITION);
    id_records *of_id = gm_text_map_add(&all->ids, id, sizeof *of_id, failure);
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
    if (all->is_streamed ? gm_next_prediction(all->files, &all->streamed)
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
    return !record->layout->place.is_searched ||
           !gm_is_for_another_puzzle(record->text, asked->puzzle.board, asked->puzzle.cells) ||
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
    if (all->puzzles_key || all->pairing.is_by_position || !all->asked.puzzle.cells)
        return true;
    for (const gm_prediction *record = all->next_joined; record; record = record->next)
        if (!check_puzzle(&all->asked, record, failure))
            return false;
    if (all->is_streamed)
        return check_puzzle(&all->asked, &all->streamed, failure);
    for (size_t i = all->next_in_order; in_order_at(all, i); i = next_in_order(all, i))
        if (!check_puzzle(&all->asked, in_order_at(all, i), failure))
            return false;
    return true;
}

bool gm_predictions_seek(gm_predictions *all, gm_asked asked, gm_failure *failure) {
    if (!all->puzzles && !arrange(all, asked.layout->key.width, failure))
        return false;
    all->asked = asked;
    all->attempts = (gm_attempts){0};
    if (asked.puzzle.cells && !asked.gave_up) {
        gm_shape shape = asked.puzzle.board->shape;
        all->attempts.cells = gm_cells(shape);
        all->attempts.blanks = gm_cells(shape) - gm_count_clues(shape, asked.puzzle.cells);
    }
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

/* Returns false if there is none, and on failure. */
static bool next_sample(gm_predictions *all, gm_span *sample, gm_failure *failure) {
    const gm_puzzle *puzzle = &all->asked.puzzle;
    if (all->next_sample * sizeof(gm_span) == all->samples.length) {
        if (!(all->record = next_record(all)))
            return false;
        if (!gm_list_samples(all->record,
                             puzzle->cells ? gm_side(puzzle->board->shape) : GM_MAX_SIDE,
                             &all->samples))
            return gm_pass_on(failure, &all->record->file->failure);
    }
    *sample = ((const gm_span *)all->samples.data)[all->next_sample++];
    return true;
}

bool gm_score_next_prediction(gm_predictions *all, gm_scored_answer *answer, gm_failure *failure) {
    const gm_puzzle *puzzle = &all->asked.puzzle;
    gm_attempts *sum = &all->attempts;
    gm_span sample = gm_span_of("");
    bool has_sample = next_sample(all, &sample, failure);
    if (!has_sample && (sum->count || gm_has_failed(failure)))
        return false;
    const char *lack = !has_sample          ? "there is no prediction"
                       : !puzzle->cells     ? "the puzzle itself is malformed"
                       : !gm_length(sample) ? "the record has no prediction"
                                            : NULL;
    answer->is_read = lack ? gm_refuse(answer->detail, "%s", lack)
                           : gm_read_sample(all->record, sample, puzzle->board, puzzle->cells,
                                            answer->cells, answer->detail);
    answer->score = answer->is_read
                        ? gm_score_answer(puzzle->board->shape, puzzle->rules, puzzle->cells,
                                          all->asked.solution, answer->cells)
                        : (gm_score){0};
    answer->score.gave_up = answer->is_read && all->asked.gave_up && !answer->score.is_correct;
    sum->count++;
    sum->is_missing = !has_sample;
    sum->correct += answer->score.is_correct;
    sum->cells_right += all->asked.gave_up ? 0 : answer->score.cells_right;
    sum->blanks_right += all->asked.gave_up ? 0 : answer->score.blanks_right;
    return true;
}

/* The end. */

static const gm_prediction *first_unmatched(const gm_predictions *all) {
    const id_records *it = (const id_records *)all->ids.items.data;
    while (it->is_claimed)
        it++;
    return it->first;
}

/* Predictions may lack for some puzzles, or be for more puzzles than these. Both at once suggest
 * that the two sides number the puzzles differently, as does a 0 on one side only. */
static void check_ids(const gm_predictions *all, gm_failure *failure) {
    const id_records *zero = gm_text_map_find(&all->ids, gm_span_of("0"));
    bool is_given = all->puzzles_key, has_stray_zero = zero && !zero->is_claimed;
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
    if (all->is_streamed ? gm_next_prediction(all->files, &all->streamed)
                         : !all->total && count_in_order(all) > all->puzzles)
        gm_fail(failure,
                "unequal lengths: %s has more predictions than the %" PRIu64
                " puzzles (several for a puzzle need ids, or a file for each sample; if its first "
                "line is a header, give --answer-field)",
                name_of(file_in_order(all)), all->puzzles);
    for (gm_prediction_file *file = all->files; file != end_of_files(all); file++)
        if (!gm_check_prediction_file(file))
            gm_pass_on(failure, &file->failure);
    if (all->key.failed)
        gm_fail_memory(failure);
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
