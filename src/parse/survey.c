#include "parse/survey.h"

#include "base/escape.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/scan.h"
#include "parse/shares.h"

bool gm_is_object(gm_span value) {
    return gm_starts_with(value, "{");
}

bool gm_is_json_list(gm_span value) {
    return gm_starts_with(value, "[");
}

gm_span gm_inside_of_string(gm_span value) {
    return gm_json_is_string(value) ? (gm_span){value.at + 1, value.end - 1} : value;
}

gm_span gm_first_item(gm_span list) {
    gm_span inside = gm_json_inside(list);
    gm_json_member item;
    return gm_is_json_list(list) && gm_json_next_member(&inside, &item) ? item.value
                                                                        : gm_span_of("");
}

bool gm_is_among_words(gm_span word, const char *const *words) {
    while (*words && !gm_is_word(word, *words))
        words++;
    return *words;
}

chat gm_read_chat(gm_span list) {
    chat found = {{list.at, list.at}, GM_NOBODY, false};
    gm_json_member item;
    for (gm_span inside = gm_json_inside(list);
         gm_is_json_list(list) && gm_json_next_member(&inside, &item);) {
        gm_speaker who = gm_speaker_of(item.value);
        found.reply = who == GM_THE_MODEL ? item.value : found.reply;
        found.last = who ? who : found.last;
        found.has_others |= who != GM_THE_MODEL;
    }
    return found;
}

bool gm_is_chat(gm_span value) {
    chat turns = gm_read_chat(value);
    return turns.last && turns.has_others;
}

bool gm_is_list_of_rows(gm_span value, unsigned side) {
    size_t count = 0;
    gm_json_member item;
    for (gm_span inside = gm_json_inside(value); gm_json_next_member(&inside, &item); count++) {
        gm_symbols symbols;
        gm_scan_symbols(item.value, &symbols);
        if (gm_is_object(item.value) || symbols.count > 2 * (size_t)side)
            return false;
    }
    while (value.at < value.end && !gm_is_digit(*value.at) && side <= 9)
        value.at++;
    return count >= FEWEST_ROWS && value.at < value.end;
}

bool gm_is_given_to_the_model(gm_role role) {
    return role == GM_ROLE_PUZZLE || role == GM_ROLE_QUESTION || role == GM_ROLE_PROMPT;
}

/* Whether a value may be what a model said, which includes nothing at all. */
static bool may_be_said(gm_span value) {
    gm_span text = gm_unquoted(value);
    return gm_is_word(value, "null") || (gm_json_is_string(value) && !gm_is_json_number(text) &&
                                         !gm_is_word(text, "true") && !gm_is_word(text, "false"));
}

static bool is_solvers_status(gm_span value) {
    static const char *const words[] = {"unique",  "multiple",  "solved",  "unsolvable",
                                        "invalid", "malformed", "gave_up", NULL};
    return gm_is_among_words(gm_unquoted(value), words);
}

/* An answer may have a few gaps, but a puzzle has more blanks than a row has cells. */
static filling filling_of(gm_span value) {
    gm_symbols symbols;
    gm_scan_symbols(gm_inside_of_string(value), &symbols);
    unsigned side = gm_settle_side(&symbols);
    if (!side || !gm_families_that_fit(&symbols, side))
        return NO_BARE_GRID;
    size_t blanks = 0;
    for (size_t i = 0; i < symbols.count && blanks <= side; i++)
        blanks += gm_is_blank(&symbols, symbols.symbol[i]);
    return blanks > side ? OPEN_GRID : FILLED_GRID;
}

bool gm_value_mentions_a_grid(gm_span value) {
    gm_buffer text = {0};
    if (gm_length(value) < SHORTEST_GRID)
        return false;
    if (filling_of(value))
        return true;
    if (gm_json_is_string(value))
        gm_json_put_unquoted(&text, value);
    bool found = gm_mentions_a_grid(text.length ? gm_contents(&text) : value);
    gm_buffer_free(&text);
    return found;
}

static bool is_puzzle(gm_span value) {
    return filling_of(value) == OPEN_GRID;
}

static bool is_sentence(gm_span value) {
    gm_take_word(&value);
    gm_take_word(&value);
    return gm_has_long_word(value);
}

static rank rank_of(gm_role role, gm_span value) {
    if (role == GM_ROLE_PREDICTION || role == GM_ROLE_RESPONSE)
        return role == GM_ROLE_PREDICTION ? PREDICTION : RESPONSE;
    if (role == GM_ROLE_ANSWER)
        return ANSWER;
    if (role == GM_ROLE_SOLUTION) /* `solutions` may be how many there are */
        return gm_length(value) < SHORTEST_GRID && gm_is_json_number(gm_unquoted(value))
                   ? NO_CANDIDATE
                   : SOLUTION;
    if (role == GM_ROLE_PUZZLE) /* a `grid` that is filled in */
        return filling_of(value) == FILLED_GRID ? SOLUTION : NO_CANDIDATE;
    if (role != GM_ROLE_OUTPUT && role != GM_ROLE_TEXT && role != GM_ROLE_CHAT &&
        role != GM_ROLE_UNKNOWN)
        return NO_CANDIDATE;
    chat turns = gm_read_chat(value);
    if (turns.last || role == GM_ROLE_CHAT)
        return !gm_length(turns.reply)      ? NO_CANDIDATE
               : turns.last == GM_THE_MODEL ? TEXT
                                            : EARLIER_TURN;
    if (role == GM_ROLE_UNKNOWN)
        return gm_value_mentions_a_grid(value) ? UNKNOWN : NO_CANDIDATE;
    return gm_is_word(value, "true") || gm_is_word(value, "false") ? NO_CANDIDATE : TEXT;
}

/* An object under a name that says little only groups its members. */
static bool is_group(gm_role role, gm_span value) {
    return gm_is_object(value) && (role == GM_ROLE_UNKNOWN || role == GM_ROLE_OUTPUT ||
                                   role == GM_ROLE_TEXT || role == GM_ROLE_CHAT);
}

static bool is_better(const candidate *a, const candidate *b) {
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->rank == UNKNOWN)
        return !is_puzzle(a->value) && is_puzzle(b->value);
    return a->depth != b->depth ? a->depth < b->depth : a->row < b->row;
}

/* Keeps the best one first. */
static void add_candidate(survey *found, candidate it) {
    if (found->count && is_better(&it, &found->candidate[0])) {
        candidate former = found->candidate[0];
        found->candidate[0] = it;
        it = former;
    }
    if (found->count < MOST_CANDIDATES)
        found->candidate[found->count++] = it;
}

void gm_survey_object(gm_span object, uint64_t path, unsigned depth, survey *found) {
    gm_json_member member;
    if (gm_speaker_of(object) == GM_SOMEONE_ELSE)
        return;
    for (gm_span inside = gm_json_inside(object); gm_json_next_member(&inside, &member);) {
        candidate it = {gm_unquoted(member.name), gm_trim(member.value), .depth = depth};
        it.row = gm_look_up_name(it.name);
        it.path = gm_hash(path, it.name.at, gm_length(it.name));
        gm_role role = it.row->role;
        if (is_group(role, it.value)) {
            gm_survey_object(it.value, it.path, depth + 1, found);
        } else if ((it.rank = rank_of(role, it.value)) != NO_CANDIDATE) {
            add_candidate(found, it);
        } else {
            found->has_puzzle |= gm_is_given_to_the_model(role) || role == GM_ROLE_CHAT;
            found->has_reference |= role == GM_ROLE_REFERENCE;
            found->has_status |= role == GM_ROLE_STATUS && is_solvers_status(it.value);
            found->has_remark |= !path && (role == GM_ROLE_REASONING || role == GM_ROLE_REMARK ||
                                           role == GM_ROLE_STATUS);
            found->has_other_text |= role == GM_ROLE_UNKNOWN && may_be_said(it.value);
            found->has_sentence |=
                role == GM_ROLE_UNKNOWN && gm_json_is_string(it.value) && is_sentence(it.value);
        }
    }
}

bool gm_is_rival(const candidate *best, const candidate *other) {
    if (gm_is_same(best->value, other->value) ||
        (best->rank != ANSWER && other->rank == UNKNOWN && is_puzzle(other->value)))
        return false;
    switch (best->rank) {
    case PREDICTION:
    case RESPONSE:
        return other->depth < best->depth
                   ? other->rank <= TEXT
                   : other->depth == best->depth && other->rank == best->rank &&
                         (best->rank == RESPONSE || other->row == best->row);
    case TEXT:
    case EARLIER_TURN:
        return other->rank == best->rank || (!gm_read_chat(best->value).last &&
                                             (other->rank == ANSWER || other->rank == UNKNOWN));
    default:
        return true;
    }
}

/* Whether the best field, though it has no rival, may be a data set's own. A solver's results have
 * a status beside the puzzle and its solution. */
bool gm_may_be_reference(const survey *found) {
    switch (found->candidate[0].rank) {
    case ANSWER:
        return (found->has_puzzle || found->has_other_text) && !found->has_reference;
    case UNKNOWN:
        return found->has_sentence && !found->has_reference &&
               filling_of(found->candidate[0].value) == FILLED_GRID;
    case SOLUTION:
        return ((found->has_puzzle || found->has_remark) && !found->has_status) ||
               found->has_reference || found->has_other_text;
    default:
        return false;
    }
}
