#include "parse/rule_words.h"

#include <strings.h>

#include "grid/rules/rules.h"
#include "parse/roles.h"

enum { LONGEST_NAME = 32 };
enum { CONTEXT = 200 }; /* the characters on each side of a word that may tell its sense */

#define KIND(name) ((uint64_t)1 << GM_##name)
#define CAGES (KIND(CAGE) | KIND(SUM) | KIND(LITTLE_KILLER))
#define ARROWS (KIND(ARROW) | KIND(DOUBLE_ARROW) | KIND(PILL_ARROW))
#define ENTROPY (KIND(ENTROPIC) | KIND(GLOBAL_ENTROPY))
#define DIAGONALS (KIND(DIAGONAL) | KIND(LITTLE_KILLER) | KIND(ANTI_KING))
#define NEIGHBOURS (KIND(ANTI_CONSECUTIVE) | KIND(WHITE_DOT) | KIND(RENBAN))

/* Each is the start of a word, or of words in a row. A full stop stands for the end of one. */
/* clang-format off */
static const gm_mention mentions[] = {
    {"killer", CAGES}, {"cage", CAGES | KIND(RELLIK_CAGE) | KIND(EQUALITY_CAGE)}, {"jigsaw", KIND(JIGSAW)}, {"irregular", KIND(JIGSAW)},
    {"squiggly", KIND(JIGSAW)}, {"nonomino", KIND(JIGSAW)}, {"diagonal", DIAGONALS},
    {"sudoku x.", DIAGONALS}, {"x sudoku", DIAGONALS}, {"knight", KIND(ANTI_KNIGHT)},
    {"anti knight", KIND(ANTI_KNIGHT)}, {"anti king", KIND(ANTI_KING)}, {"king move", KIND(ANTI_KING)},
    {"king s move", KIND(ANTI_KING)}, {"non consecutive", NEIGHBOURS}, {"be consecutive", NEIGHBOURS},
    {"not consecutive", NEIGHBOURS}, {"contain consecutive", NEIGHBOURS},
    {"consecutive sudoku", NEIGHBOURS}, {"windoku", KIND(WINDOKU)}, {"hyper.", KIND(WINDOKU)},
    {"hyper sudoku", KIND(WINDOKU)}, {"disjoint", KIND(DISJOINT_SETS)}, {"thermo", KIND(THERMO)},
    {"arrow", ARROWS}, {"kropki", KIND(WHITE_DOT) | KIND(BLACK_DOT)}, {"white dot", KIND(WHITE_DOT)},
    {"black dot", KIND(BLACK_DOT)}, {"whisper", KIND(WHISPER)}, {"renban", KIND(RENBAN)},
    {"palindrom", KIND(PALINDROME)}, {"sandwich", KIND(SANDWICH)}, {"inequalit", KIND(GREATER_THAN)},
    {"xv.", KIND(X) | KIND(V)}, {"odd even", KIND(GIVEN)}, {"even odd", KIND(GIVEN)},
    {"skyscraper", KIND(SKYSCRAPER) | KIND(HIDDEN_SKYSCRAPER)}, {"zipper", KIND(ZIPPER)},
    {"entropic", ENTROPY}, {"global entropy", ENTROPY}, {"modular line", KIND(MODULAR)},
    {"between line sudoku", KIND(BETWEEN)}, {"region sum line", KIND(REGION_SUM_LINE)},
    {"quadruple sudoku", KIND(QUAD)},
    {"x sums", KIND(X_SUM) | KIND(X)}, {"numbered room", KIND(NUMBERED_ROOM)}, {"lockout", KIND(LOCKOUT)},
    {"nabner", KIND(PAIR_X)}, {"latin square", KIND(NO_BOXES) | KIND(JIGSAW)},
    {"samurai", 0}, {"futoshiki", 0}, {"kenken", 0}, {"calcudoku", 0},
};
/* clang-format on */

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* Takes the next run of letters. A capital after a small letter starts a new one, and the letter of
 * an escape such as \n is none. */
static gm_span take_letters(gm_span *text) {
    while (text->at < text->end && !gm_is_letter(*text->at))
        text->at += *text->at == '\\' && gm_length(*text) > 1 ? 2 : 1;
    gm_span word = {text->at, text->at};
    while (word.end < text->end && gm_is_letter(*word.end) &&
           (word.end == word.at || !is_capital(*word.end) || is_capital(word.end[-1])))
        word.end++;
    text->at = word.end;
    return word;
}

/* Past the phrase, if the text starts with it; else NULL. Its words may be joined in any way. */
static const char *past_phrase(gm_span text, const char *phrase) {
    for (; *phrase && *phrase != '.'; phrase++) {
        if (*phrase == ' ')
            text.at += text.at < text.end && gm_is_one_of(*text.at, " -_'");
        else if (text.at == text.end || (*text.at++ | 0x20) != *phrase)
            return NULL;
    }
    const char *end = text.at;
    while (end < text.end && gm_is_letter(*end) && (!is_capital(*end) || is_capital(end[-1])))
        end++;
    return *phrase && end != text.at ? NULL : end;
}

/* If a mention starts with `word`, this takes the rest of it off the text that follows the word. */
static const gm_mention *take_mention(gm_span word, gm_span *rest) {
    for (const gm_mention *it = mentions; it < mentions + GM_COUNT(mentions); it++) {
        const char *end = (*word.at | 0x20) == *it->word
                              ? past_phrase((gm_span){word.at, rest->end}, it->word)
                              : NULL;
        if (end) {
            rest->at = end;
            return it;
        }
    }
    return NULL;
}

/* Past the first of these phrases that the text starts with, or NULL. A NULL ends them. */
static const char *past_any(gm_span text, const char *const *phrases) {
    const char *end = NULL;
    for (; !end && *phrases; phrases++)
        end = (*text.at | 0x20) == **phrases ? past_phrase(text, *phrases) : NULL;
    return end;
}

static bool has_any(gm_span text, const char *const *phrases) {
    for (gm_span word; gm_length(word = take_letters(&text));)
        if (past_any((gm_span){word.at, text.end}, phrases))
            return true;
    return false;
}

/* Among techniques a skyscraper is one too, and a text on Sudoku may call it a Latin square. */
static bool has_plain_sense(const gm_mention *found, gm_span text) {
    static const char *const techniques[] = {"wing.", "wings.", "swordfish", "kite", NULL};
    static const char *const of_variant[] = {"skyscraper sudoku", "skyscraper puzzle",
                                             "skyscraper clue",   "skyscraper rule",
                                             "visible",           NULL};
    if (found->kinds & KIND(SKYSCRAPER))
        return has_any(text, techniques) && !has_any(text, of_variant);
    return found->kinds & KIND(NO_BOXES) &&
           has_any(text, (const char *const[]){"sudoku", "box", "block", "sub grid", NULL});
}

const gm_mention *gm_next_mention(gm_span *text) {
    static const char *const plain_phrases[] = {
        "diagonal symmetr", "diagonally symmetr",      "no diagonal rule", "no diagonal constraint",
        "disjoint subset",  "no diagonal restriction", "arrow key",        NULL};
    const char *start = text->at;
    for (gm_span word; gm_length(word = take_letters(text));) {
        const char *end = past_any((gm_span){word.at, text->end}, plain_phrases);
        const gm_mention *found = end ? NULL : take_mention(word, text);
        gm_span near = {word.at - start > CONTEXT ? word.at - CONTEXT : start,
                        text->end - word.at > CONTEXT ? word.at + CONTEXT : text->end};
        if (found && !has_plain_sense(found, near))
            return found;
        text->at = end ? end : text->at;
    }
    return NULL;
}

static bool is_plain_word(gm_span word) {
    static const char vocabulary[] = "sudoku classic classical normal standard usual regular "
                                     "ordinary plain basic traditional vanilla "
                                     "default original mini none no null nil nan na n false off "
                                     "empty extra additional special other "
                                     "only rule rules constraint constraints variant puzzle apply "
                                     "applies hold holds are is the a an "
                                     "and or of in into to from with without so that such each "
                                     "every all must should can cannot may not "
                                     "be fill place put complete contain contains has have appear "
                                     "appears occur occurs repeat repeats "
                                     "repeated repetition exactly once unique distinct different "
                                     "through between digit digits number "
                                     "numbers one nine cell cells grid board row rows column "
                                     "columns col cols box boxes block blocks "
                                     "subgrid subgrids sub grids square squares by ";
    for (gm_span rest = gm_span_of(vocabulary); gm_length(rest);) {
        gm_span known = gm_take_word(&rest);
        if (gm_length(known) == gm_length(word) &&
            strncasecmp(known.at, word.at, gm_length(word)) == 0)
            return true;
    }
    return false;
}

bool gm_has_only_known_words(gm_span text) {
    const char *start = text.at;
    for (gm_span word; gm_length(word = take_letters(&text));) {
        gm_span before = {start, word.at};
        while (gm_length(before) && before.end[-1] == ' ')
            before.end--;
        bool is_of_size = /* as in "3x3 regions", where other regions may be a jigsaw's */
            gm_length(before) && gm_is_digit(before.end[-1]) &&
            (gm_is_word(word, "x") ||
             (gm_length(before) > 1 && before.end[-2] == 'x' && gm_starts_with(word, "region")));
        if (!take_mention(word, &text) && !is_of_size && !is_plain_word(word))
            return false;
    }
    return true;
}

const char *gm_short_name_in(gm_span text) {
    static const char *const names[][2] = {
        {"diagonal", "diagonal"},       {"windoku", "windoku"},
        {"disjoint", "disjoint"},       {"antiknight", "antiknight"},
        {"antiking", "antiking"},       {"nonconsecutive", "nonconsecutive"},
        {"sudokux", "diagonal"},        {"xsudoku", "diagonal"},
        {"disjointgroups", "disjoint"}, {"latin", "latin"},
        {"latinsquare", "latin"}};
    char plain[LONGEST_NAME];
    size_t length = 0;
    for (; text.at < text.end; text.at++) {
        if (length == LONGEST_NAME || !(gm_is_letter(*text.at) || gm_is_one_of(*text.at, " -_")))
            return NULL;
        plain[length] = *text.at;
        length += gm_is_letter(*text.at);
    }
    gm_span whole = {plain, plain + length}, bare = whole;
    if (length > strlen("sudoku") &&
        gm_is_word((gm_span){whole.end - strlen("sudoku"), whole.end}, "sudoku"))
        bare.end -= strlen("sudoku");
    if (length > strlen("is") && gm_is_word((gm_span){plain, plain + strlen("is")}, "is"))
        bare.at += strlen("is");
    for (size_t i = 0; i < GM_COUNT(names); i++)
        if (gm_is_word(whole, names[i][0]) || (bare.at < bare.end && gm_is_word(bare, names[i][0])))
            return names[i][1];
    return NULL;
}

gm_bearing gm_bearing_of(gm_span name) {
    gm_role role = gm_role_of(name);
    if (role == GM_ROLE_RULES || (role != GM_ROLE_REMARK && role != GM_ROLE_REFERENCE &&
                                  gm_next_mention(&(gm_span){name.at, name.end})))
        return GM_STATES_RULES;
    if (role == GM_ROLE_KIND || gm_is_word(name, "type"))
        return GM_MAY_STATE_RULES;
    if (role == GM_ROLE_QUESTION || role == GM_ROLE_PROMPT || role == GM_ROLE_CHAT)
        return GM_MAY_MENTION_RULES;
    bool is_open = role == GM_ROLE_UNKNOWN || role == GM_ROLE_PUZZLE || role == GM_ROLE_TEXT;
    return is_open ? GM_RULES_BY_FORM : GM_NO_BEARING;
}
