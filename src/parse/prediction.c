#include "parse/prediction.h"

#include <stdio.h>

#include "base/escape.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/chat.h"
#include "parse/roles.h"
#include "parse/scan.h"
#include "parse/shares.h"
#include "parse/survey.h"

typedef struct walk {
    gm_prediction_search *search;
    unsigned side;
    gm_buffer *samples;
} walk;

static bool has_path(const gm_path_set *set, uint64_t path) {
    for (size_t i = 0; i < set->count; i++)
        if (set->path[i] == path)
            return true;
    return set->count == GM_MAX_PATHS;
}

static void add_path(gm_path_set *set, uint64_t path) {
    if (!has_path(set, path))
        set->path[set->count++] = path;
}

/* A set that is full rules out only the fields that may be the reference. */
static bool is_passed_over(const gm_prediction_search *search, const candidate *it) {
    return has_path(&search->passed_over, it->path) &&
           (search->passed_over.count < GM_MAX_PATHS || it->rank > RESPONSE);
}

static void name_candidates(gm_prediction_search *search, const survey *found) {
    size_t length = 0;
    for (size_t i = 0; i < found->count && length < sizeof search->doubt; i++) {
        gm_span name = found->candidate[i].name;
        length += (size_t)snprintf(search->doubt + length, sizeof search->doubt - length,
                                   "%s'%.*s'", i ? " or " : "", (int)gm_length(name), name.at);
    }
}

static void note_choice(gm_prediction_search *search, gm_span name) {
    if (!*search->chosen)
        snprintf(search->chosen, sizeof search->chosen, "%.*s", (int)gm_length(name), name.at);
}

static void add_samples(const walk *along, gm_span value, gm_span name, uint64_t path);

/* The path of a whole record is 0. Any other object is known to be the model's. */
static void search_object(const walk *along, gm_span object, uint64_t path) {
    gm_prediction_search *search = along->search;
    survey found = {0};
    gm_survey_object(object, path, 0, &found);
    const candidate *best = found.candidate;
    if (!found.count || (!search->learns && is_passed_over(search, best)))
        return;
    bool is_in_doubt = gm_may_be_reference(&found);
    for (const candidate *other = best + 1; other < best + found.count; other++) {
        bool is_beaten = !gm_is_rival(best, other) || (path && best->rank <= TEXT);
        if (is_beaten && other->path == best->path)
            continue;
        if (is_beaten && !has_path(&search->taken, other->path))
            add_path(&search->passed_over, other->path);
        else
            is_in_doubt = true;
    }
    if (is_in_doubt) {
        name_candidates(search, &found);
    } else {
        note_choice(search, best->name);
        if (!search->learns)
            add_path(&search->taken, best->path);
        add_samples(along, best->value, best->name, best->path);
    }
}

/* Whether a list is one message in pieces. */
static bool is_in_parts(gm_span list, gm_span name) {
    gm_span item = gm_first_item(list), type;
    return gm_is_word(name, "content") || gm_is_word(name, "parts") ||
           (gm_is_object(item) && gm_json_find(item, "type", 0, &type) && !gm_speaker_of(item));
}

/* Adds at least one, which is empty if the value holds no answer. */
static void add_samples(const walk *along, gm_span value, gm_span name, uint64_t path) {
    size_t before = along->samples->length;
    chat turns = gm_read_chat(value);
    gm_role role = turns.last ? gm_role_of(name) : GM_ROLE_UNKNOWN;
    bool lists_replies =
        !turns.has_others && (role == GM_ROLE_PREDICTION || role == GM_ROLE_RESPONSE);
    gm_json_member item;
    if (gm_is_object(value))
        search_object(along, value, path);
    else if (turns.last && !lists_replies)
        search_object(along, turns.reply, path);
    else if (!gm_is_json_list(value) || !gm_json_end_of_brackets(value) ||
             is_in_parts(value, name) || gm_is_list_of_rows(value, along->side))
        gm_put(along->samples, &value, sizeof value);
    else
        for (gm_span inside = gm_json_inside(value); gm_json_next_member(&inside, &item);)
            add_samples(along, gm_trim(item.value), gm_span_of(""), path);
    if (along->samples->length == before)
        gm_put(along->samples, &(gm_span){value.at, value.at}, sizeof value);
}

/* Looks `levels` objects down, but not in those that cannot hold a prediction. `*has_more` is set
 * if there are objects further down. */
static bool find_at_level(gm_span object, const char *field, unsigned levels, gm_span *found,
                          bool *has_more) {
    gm_json_member member;
    if (gm_speaker_of(object) == GM_SOMEONE_ELSE)
        return false;
    if (!levels)
        return *has_more = true, gm_json_find(object, field, 0, found);
    for (gm_span inside = gm_json_inside(object); gm_json_next_member(&inside, &member);) {
        gm_role role = gm_role_of(gm_unquoted(member.name));
        if (gm_is_object(member.value) && !gm_is_given_to_the_model(role) &&
            role != GM_ROLE_REFERENCE && role != GM_ROLE_SOLUTION && role != GM_ROLE_REASONING &&
            find_at_level(member.value, field, levels - 1, found, has_more))
            return true;
    }
    return false;
}

static bool find_by_number(gm_span record, const char *field, gm_span *found) {
    uint64_t number;
    gm_json_member member;
    if (!gm_read_count(gm_span_of(field), &number))
        return false;
    for (gm_span inside = gm_json_inside(record); gm_json_next_leaf(&inside, &member);)
        if (--number == 0)
            return *found = member.value, true;
    return false;
}

/* Only the shallowest place that the field has in the file counts. */
static void search_field(const walk *along, gm_span record) {
    gm_prediction_search *search = along->search;
    gm_span name = gm_span_of(search->field), value;
    bool has_more = true, is_found = find_by_number(record, search->field, &value);
    unsigned level = 0;
    for (; !is_found && has_more && (!*search->chosen || level <= search->field_level);
         level += !is_found) {
        has_more = false;
        is_found = find_at_level(record, search->field, level, &value, &has_more);
    }
    if (!is_found)
        return;
    if (!search->learns && *search->chosen && level < search->field_level)
        snprintf(search->doubt, sizeof search->doubt, "this '%s' or the deeper one before",
                 search->field);
    search->field_level = level;
    note_choice(search, name);
    add_samples(along, gm_trim(value), name, 1);
}

bool gm_find_predictions(gm_prediction_search *search, gm_span record, unsigned side,
                         gm_buffer *samples) {
    const walk along = {search, side, samples};
    *search->doubt = '\0';
    record = gm_trim(record);
    if (!gm_is_object(record))
        add_samples(&along, record, gm_span_of(""), 1);
    else if (search->field)
        search_field(&along, record);
    else
        search_object(&along, record, 0);
    return !*search->doubt;
}

/* The text of a part, unless it is a model's thoughts or its use of a tool. */
static gm_span text_of_part(gm_span part) {
    static const char *const types[] = {"text", "output_text", NULL};
    gm_span value;
    if (!gm_is_object(part))
        return part;
    bool is_answer =
        (!gm_json_find(part, "type", 0, &value) || gm_is_among_words(gm_unquoted(value), types)) &&
        (!gm_json_find(part, "thought", 0, &value) || gm_is_word(gm_trim(value), "false"));
    return is_answer && gm_json_find(part, "text", 0, &value) ? value : gm_span_of("");
}

void gm_put_prediction(gm_buffer *to, gm_span sample) {
    gm_span first = gm_first_item(sample);
    gm_json_member part;
    if (gm_json_is_string(sample)) {
        gm_json_put_unquoted(to, sample);
    } else if (gm_is_object(first)) {
        for (gm_span inside = gm_json_inside(sample); gm_json_next_member(&inside, &part);) {
            gm_put_prediction(to, text_of_part(part.value));
            gm_put_char(to, '\n');
        }
    } else if (!gm_is_word(sample, "null")) {
        gm_put_span(to, sample);
    }
}

bool gm_is_for_another_puzzle(gm_span record, const gm_board *board, const uint8_t *puzzle) {
    gm_json_member member;
    for (gm_span inside = gm_json_inside(record); gm_json_next_member(&inside, &member);) {
        uint8_t cells[GM_MAX_CELLS];
        char unused[GM_DETAIL_SIZE];
        size_t count = gm_cells(board->shape);
        if (gm_length(member.value) < SHORTEST_GRID ||
            !gm_names_a_puzzle(gm_unquoted(member.name)) ||
            !gm_read_bare_answer(board, gm_inside_of_string(member.value), cells, unused) ||
            !memchr(cells, 0, count))
            continue;
        for (size_t i = 0; i < count; i++)
            if (puzzle[i] && puzzle[i] != cells[i])
                return true;
    }
    return false;
}

/* Ids. */

/* A server gives each of its responses an id, which says nothing of the puzzle. */
static bool is_from_a_server(gm_span id) {
    static const char *const prefixes[] = {"chatcmpl-", "cmpl-", "msg_", "resp_", "batch_req_"};
    for (size_t i = 0; i < GM_COUNT(prefixes); i++)
        if (gm_starts_with(gm_unquoted(id), prefixes[i]))
            return true;
    return false;
}

/* The object's own id, or else that of an object in it that is not the model's. */
static bool find_id(gm_span object, gm_json_member *id) {
    const gm_field_name *best = NULL;
    bool has_objects = false;
    gm_json_member member;
    for (gm_span inside = gm_json_inside(object); gm_json_next_member(&inside, &member);) {
        const gm_field_name *row = gm_look_up_name(gm_unquoted(member.name));
        has_objects |= gm_is_object(member.value);
        if (row->role == GM_ROLE_ID && (!best || row < best) && !gm_json_opens(*member.value.at) &&
            !is_from_a_server(member.value)) {
            best = row;
            *id = member;
        }
    }
    for (gm_span inside = gm_json_inside(object);
         !best && has_objects && gm_json_next_member(&inside, &member);) {

        gm_role role = gm_role_of(gm_unquoted(member.name));
        if (gm_is_object(member.value) &&
            (role == GM_ROLE_UNKNOWN || gm_is_given_to_the_model(role)) &&
            find_id(member.value, id))
            return true;
    }
    return best;
}

bool gm_find_record_id(gm_span record, const char *field, gm_span *id, char name[GM_MAX_NAME]) {
    gm_json_member member = {gm_span_of(field ? field : ""), record};
    record = gm_trim(record);
    bool is_found = field ? find_by_number(record, field, &member.value)
                          : gm_is_object(record) && find_id(record, &member);
    for (unsigned level = 0; field && !is_found && level < DEEPEST_ID; level++)
        is_found = gm_json_find(record, field, level, &member.value);
    if (!is_found)
        return false;
    gm_span plain = gm_unquoted(member.name);
    snprintf(name, GM_MAX_NAME, "%.*s", (int)gm_length(plain), plain.at);
    *id = gm_trim(member.value);
    return true;
}

/* Which values are the records. */

/* Such as "17" or "puzzle-17". */
static bool is_key(gm_span name) {
    const char *at = name.at;
    while (at < name.end && !gm_is_digit(*at))
        at++;
    return at < name.end && !gm_role_of(gm_unquoted(name));
}

static bool is_map(gm_span value) {
    size_t count = 0, keys = 0;
    gm_json_member entry;
    for (gm_span inside = gm_json_inside(value); gm_json_next_member(&inside, &entry); count++) {
        if (gm_role_of(gm_unquoted(entry.name)))
            return false;
        keys += is_key(entry.name);
    }
    return gm_is_most(keys, count);
}

static gm_role role_of_list(const char *field, gm_span list) {
    return field && gm_is_word(list, field) ? GM_ROLE_PREDICTION : gm_role_of(list);
}

static bool holds_a_prediction(gm_span record, const char *field) {
    gm_prediction_search search = {.field = field};
    gm_buffer samples = {0};
    bool holds = !gm_find_predictions(&search, record, GM_MAX_SIDE, &samples) || samples.length;
    gm_buffer_free(&samples);
    return holds;
}

gm_likelihood gm_judge_record(const char *field, const gm_dialect *dialect, gm_span list,
                              gm_json_member entry) {
    gm_span value = gm_trim(entry.value), inside = gm_json_inside(value);
    gm_role role = role_of_list(field, list);
    bool may_answer = gm_is_the_models(role) || role == GM_ROLE_TEXT || role == GM_ROLE_ANSWER ||
                      role == GM_ROLE_SOLUTION;
    bool may_list_records = may_answer || role == GM_ROLE_UNKNOWN || role == GM_ROLE_PUZZLE ||
                            (role == GM_ROLE_CHAT && !gm_speaker_of(value));
    gm_json_member first;
    if (dialect->is_keyed && (!is_key(entry.name) || is_map(value)))
        return GM_NO_RECORD;
    if (gm_is_object(value) || gm_is_chat(value)) {
        if (!may_list_records || !gm_json_next_member(&inside, &first) ||
            (gm_is_object(value) && !gm_length(first.name)))
            return GM_NO_RECORD;
        field = field && gm_is_word(list, field) ? NULL : field;
        return !is_map(value) && holds_a_prediction(value, field) ? GM_LIKELY_RECORD
                                                                  : GM_POSSIBLE_RECORD;
    }
    if (gm_is_the_models(role) || (dialect->is_keyed && !gm_length(list)))
        return GM_LIKELY_RECORD;
    if (gm_length(list))
        return may_answer || gm_value_mentions_a_grid(value) ? GM_POSSIBLE_RECORD : GM_NO_RECORD;
    if (gm_is_object(gm_first_item(value)))
        return GM_POSSIBLE_RECORD;
    /* On a line of its own, only an escape tells a string from a quoted field of CSV. */
    bool is_json =
        dialect->document.depth ? dialect->document.depth == 1 : !!gm_find_char(value, '\\');
    return is_json && (gm_json_is_string(value) || gm_is_word(value, "null")) ? GM_LIKELY_RECORD
                                                                              : GM_NO_RECORD;
}

/* Whether a text that is surely the model's stands among an object's members. */
static bool has_own_response(gm_span object) {
    survey found = {0};
    gm_survey_object(object, 0, 0, &found);
    return found.count && found.candidate[0].rank <= TEXT &&
           gm_json_is_string(found.candidate[0].value);
}

bool gm_is_one_record(const gm_hints *hints, const gm_dialect *dialect, gm_span value) {
    static const char *const of_a_server[] = {"choices", "candidates", "content", "parts", NULL};
    const gm_document *document = &dialect->document;
    value.at = gm_find_any(value, '[', '{', '{');
    if (!gm_length(value))
        return false;
    gm_span name = gm_span_of(document->list), list = value, id;
    char unused[GM_MAX_NAME];
    if (document->depth > 1 &&
        !find_at_level(value, document->list, document->depth - 2, &list, &(bool){0}))
        return gm_is_object(value) || gm_is_chat(value);
    bool is_one_grid =
        gm_is_list_of_rows(list, hints->box.box_rows ? gm_side(hints->box) : FEWEST_ROWS) ||
        (gm_length(name) && !gm_value_mentions_a_grid(gm_first_item(list)) &&
         gm_is_list_of_rows(list, GM_MAX_SIDE));
    if (dialect->is_keyed ? !is_map(list)
                          : is_one_grid || gm_is_chat(list) || gm_is_among_words(name, of_a_server))
        return true;
    if (gm_is_the_models(role_of_list(hints->field, name)))
        return is_in_parts(list, name) ||
               (gm_find_record_id(value, hints->key, &id, unused) && !gm_json_opens(*id.at));
    return gm_length(name) && document->holds != GM_PUZZLE_ITEM && has_own_response(value);
}
