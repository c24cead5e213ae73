#include "parse/spellings.h"

#include "base/number.h"
#include "base/unicode.h"
#include "parse/csv.h"
#include "parse/json.h"

/* Far more than any grid takes once its white space is squeezed. */
enum { MAX_PLAIN = 8192, MAX_WORDS = 2 * GM_MAX_SYMBOLS, MAX_NAME = 48 };

#define SEPARATORS ",;\t"
#define OPENERS "[({"
#define CLOSERS "])}"
#define QUOTES "\"'`"
#define FILLERS " |+=:/!"

gm_span gm_without_assignment(gm_span text) {
    for (;;) {
        while (text.at < text.end && gm_is_space(*text.at) && *text.at != '\t')
            text.at++;
        if (text.at == text.end || !gm_is_letter(*text.at))
            return text;
        const char *at = text.at;
        while (at < text.end && at - text.at < MAX_NAME &&
               (gm_is_letter(*at) || gm_is_digit(*at) || gm_is_one_of(*at, "_. []")))
            at++;
        gm_span after = {at + (at < text.end), text.end};
        bool labels_a_list = at < text.end && *at == ':' &&
                             (gm_starts_with(after, "[") || gm_starts_with(after, " ["));
        if (at == text.end || !(*at == '=' || *at == '(' || labels_a_list))
            return text;
        text = after;
    }
}

/* What follows a backslash. An escaped quote or line end only parts cells, as a space does. */
static int take_escaped(gm_span *text) {
    char bytes[GM_MAX_UTF8];
    if (text->at == text->end || !gm_is_one_of(*text->at, "nrtu/\""))
        return '\\';
    gm_span character = {bytes, gm_json_take_escape(text, bytes)};
    int c = gm_take_folded(&character);
    return c == '"' || c == '\t' ? ' ' : c;
}

int gm_take_unescaped(gm_span *text) {
    int c = gm_take_folded(text);
    return c == '\\' ? take_escaped(text) : c;
}

bool gm_has_long_word(gm_span text) {
    size_t run = 0;
    for (; text.at < text.end && run < 3; text.at++)
        run = gm_is_letter(*text.at) && (*text.at | 0x20) != 'x' ? run + 1 : 0;
    return run == 3;
}

/* Folds `text` to one byte a character, with runs of spaces squeezed. Returns its full length. */
static size_t make_plain(gm_span text, char plain[MAX_PLAIN]) {
    bool is_csv_field =
        gm_csv_is_quoted(text) && gm_contains((gm_span){text.at + 1, text.end - 1}, "\"\"");
    if (is_csv_field)
        text = (gm_span){text.at + 1, text.end - 1};
    size_t length = 0;
    int last = ' ';
    while (text.at < text.end) {
        int c = gm_take_folded(&text);
        if (c == '"' && is_csv_field)
            text.at += gm_starts_with(text, "\"");
        if (c == '\\')
            c = take_escaped(&text);
        c = gm_is_space(c) && c != '\t' ? ' ' : c;
        if (c == '#' && length && (last == ' ' || last == '\t')) {
            gm_take_line(&text);
            continue;
        }
        int copies = c == GM_ELLIPSIS ? 3 : c != ' ' || last != ' ';
        last = c == GM_ELLIPSIS ? '.' : c > '~' || (c < ' ' && c != '\t') ? GM_ODD_SYMBOL : c;
        for (; copies--; length++)
            if (length < MAX_PLAIN)
                plain[length] = (char)last;
    }
    return length;
}

typedef struct word {
    uint16_t at, length;
    uint16_t row; /* how many brackets closed before it */
} word;

typedef struct word_list {
    size_t count;
    bool has_empty;
    word word[MAX_WORDS];
} word_list;

static void add_word(word_list *words, size_t at, size_t length, size_t row) {
    words->has_empty |= !length;
    if (words->count < MAX_WORDS)
        words->word[words->count++] = (word){(uint16_t)at, (uint16_t)length, (uint16_t)row};
}

static bool is_punctuation(char c) {
    return !gm_is_digit(c) && c != '.' &&
           gm_is_one_of(c, SEPARATORS OPENERS CLOSERS QUOTES FILLERS);
}

/* A plus is a rule, except in the exponent of `7.0e+00`. */
static bool continues_word(const char *start, const char *next) {
    return !is_punctuation(*next) ||
           (*next == '+' &&
            (next - start == 2 ? gm_is_digit(*start) : next - start > 3 && start[1] == '.') &&
            (next[-1] | 0x20) == 'e');
}

/* Nothing between two separators or two quotes, or only space between two bars, is an empty word.
 */
static void split_words(gm_span plain, word_list *words) {
    size_t length = gm_length(plain), row = 0;
    bool filled = false, separated = false;
    char quote = 0;
    words->count = 0;
    words->has_empty = false;
    for (size_t i = 0; i < length; i++) {
        char c = plain.at[i];
        if (!is_punctuation(c)) {
            size_t start = i;
            while (i + 1 < length && continues_word(plain.at + start, plain.at + i + 1))
                i++;
            add_word(words, start, i + 1 - start, row);
            filled = true;
        } else if (gm_is_one_of(c, SEPARATORS) || c == quote) {
            if (!filled)
                add_word(words, i, 0, row);
            filled = c == quote;
            separated |= !filled;
            quote = (char)(filled ? 0 : quote);
        } else if (c == ' ' && i && i + 1 < length && plain.at[i - 1] == '|' &&
                   plain.at[i + 1] == '|') {
            add_word(words, i, 0, row);
        } else if (gm_is_one_of(c, QUOTES) && !quote) {
            quote = c;
            filled = false;
        } else if (gm_is_one_of(c, CLOSERS)) {
            filled = true;
            row++;
        }
    }
    if (separated && !filled)
        add_word(words, length, 0, row);
}

/* The symbol of a word that is one cell, or 0. */
static uint8_t symbol_of_word(gm_span text) {
    size_t length = gm_length(text);
    if (length <= 1)
        return length ? (uint8_t)*text.at : GM_EMPTY_SYMBOL;
    if (gm_is_missing_word(text))
        return '?';
    int32_t number;
    size_t digits = length - (*text.at == '-');
    if ((digits > 2 && !gm_find_char(text, '.') && !gm_find_char(text, '+')) ||
        gm_read_integer(text, &number) != GM_INTEGER || number < -1 || number > 99)
        return 0;
    return number < 0 ? '-' : gm_symbol_of_number((unsigned)number);
}

static gm_span text_of(gm_span plain, word of) {
    return (gm_span){plain.at + of.at, plain.at + of.at + of.length};
}

/* Whether each word is a cell. A few that cannot be one are then damaged cells. */
static bool words_are_cells(gm_span plain, const word_list *words) {
    enum { FEWEST_IN_A_ROW = 9, CELLS_TO_A_DAMAGED_ONE = 2 };
    size_t cells = 0, damaged = 0;
    bool has_single_character = false, has_box = false;
    for (const word *one = words->word; one < words->word + words->count; one++) {
        if (one->length)
            ++*(symbol_of_word(text_of(plain, *one)) ? &cells : &damaged);
        has_single_character |= one->length == 1;
        has_box |= one->length == 2 || one->length == 3;
    }
    /* `12|34` and `1.0 2.0 3.0` are the boxes of one row. */
    bool are_boxes = words->count < FEWEST_IN_A_ROW && has_box && !has_single_character;
    bool is_sound_enough = !damaged || cells > CELLS_TO_A_DAMAGED_ONE * damaged;
    return words->count > 1 && !are_boxes && is_sound_enough;
}

/* Whether the empty words among cells are blanks, which they are unless the blanks are spelled out.
 * Zeros spell them too, except in a whole grid that has no more zeros than a digit may have. */
static bool empty_words_are_blanks(gm_span plain, const word_list *words) {
    size_t empty = 0, zeros = 0, last_filled = 0;
    for (size_t i = 0; i < words->count; i++) {
        uint8_t symbol = symbol_of_word(text_of(plain, words->word[i]));
        if (gm_is_one_of(symbol, ".-_*?"))
            return false;
        zeros += symbol == '0';
        empty += !words->word[i].length;
        last_filled = words->word[i].length ? i : last_filled;
    }
    bool zeros_are_digits =
        last_filled >= GM_LONGER_THAN_ROWS && zeros * zeros <= words->count && empty > zeros;
    return !zeros || zeros_are_digits;
}

static void add_symbol(gm_symbols *symbols, uint8_t symbol) {
    if (symbols->count < GM_MAX_SYMBOLS)
        symbols->symbol[symbols->count] = symbol;
    symbols->count++;
    symbols->spare = symbol == GM_EMPTY_SYMBOL ? symbols->spare + 1 : 0;
}

static void end_row(gm_symbols *symbols, size_t length) {
    symbols->per_row = !symbols->per_row || symbols->per_row == length ? length : SIZE_MAX;
}

static void spell_out(gm_span plain, const word_list *words, gm_symbols *symbols) {
    bool by_word = words_are_cells(plain, words);
    bool keeps_empty = by_word && words->has_empty && empty_words_are_blanks(plain, words);
    size_t row_start = 0, row = 0;
    for (size_t i = 0; i < words->count; i++) {
        word one = words->word[i];
        if (!one.length && !keeps_empty)
            continue;
        if (one.row != row && symbols->count) {
            end_row(symbols, symbols->count - row_start);
            row_start = symbols->count;
        }
        row = one.row;
        if (by_word) {
            uint8_t symbol = symbol_of_word(text_of(plain, one));
            add_symbol(symbols, symbol ? symbol : GM_ODD_SYMBOL);
        } else {
            for (size_t k = 0; k < one.length; k++)
                add_symbol(symbols, (uint8_t)plain.at[one.at + k]);
        }
        size_t cells = by_word ? 1 : one.length;
        symbols->per_word = !symbols->words++ || symbols->per_word == cells ? cells : 0;
    }
    if (row_start)
        end_row(symbols, symbols->count - row_start);
}

void gm_scan_loosely(gm_span text, gm_symbols *symbols) {
    char plain[MAX_PLAIN];
    word_list words;
    size_t length = make_plain(text, plain);
    if (length > MAX_PLAIN) {
        memset(symbols->symbol, GM_ODD_SYMBOL, GM_MAX_SYMBOLS);
        symbols->count = symbols->per_word = length;
        symbols->words = 1;
        return;
    }
    gm_span cells = gm_without_assignment((gm_span){plain, plain + length});
    split_words(cells, &words);
    spell_out(cells, &words, symbols);
}

bool gm_is_rounded_number(gm_span text) {
    while (text.at < text.end && gm_is_one_of(*text.at, QUOTES " "))
        text.at++;
    while (text.at < text.end && gm_is_one_of(text.end[-1], QUOTES " "))
        text.end--;
    if (gm_length(text) < 4 || !gm_is_digit(*text.at++))
        return false;
    if (gm_is_one_of(*text.at, ".,"))
        for (text.at++; text.at < text.end && gm_is_digit(*text.at);)
            text.at++;
    if (text.at == text.end || (*text.at++ | 0x20) != 'e')
        return false;
    text.at += gm_starts_with(text, "+");
    uint64_t exponent;
    return gm_read_count(text, &exponent) && exponent >= 12 && exponent <= 80;
}
