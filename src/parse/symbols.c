#include "parse/symbols.h"

#include "base/number.h"
#include "base/unicode.h"
#include "grid/units.h"
#include "grid/validate.h"
#include "parse/csv.h"
#include "parse/json.h"
#include "parse/shares.h"

/* Far more than any grid takes once its white space is squeezed. */
enum { MAX_PLAIN = 8192, MAX_WORDS = 2 * GM_MAX_SYMBOLS, MAX_NAME = 48 };

enum {
    LONGEST_DRAWN_ROW = 80, /* at 81, spaces may be blanks */
    LONGER_THAN_ROWS = 30,  /* in cells, even with an empty one between each two boxes */
    SIDE_WITH_X = 24        /* from here up, x is a digit */
};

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
        last_filled >= LONGER_THAN_ROWS && zeros * zeros <= words->count && empty > zeros;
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

/* 81 digits and spaces in which the spaces cannot be separators. */
static bool has_spaces_for_blanks(gm_span text) {
    if (gm_length(text) != 81 || !gm_contains(text, "  "))
        return false;
    for (; text.at < text.end; text.at++)
        if (*text.at != ' ' && (*text.at < '1' || *text.at > '9'))
            return false;
    return true;
}

/* As a test of one bit, since a branch between digit and dot would be mispredicted. */
static bool is_plain_up_to(uint8_t symbol, unsigned last_digit) {
    uint64_t plain = (uint64_t)1 << '.' | (((uint64_t)2 << last_digit) - 1) << '0';
    return symbol < 64 && plain >> symbol & 1;
}

static bool is_plain_cell(char c) {
    return is_plain_up_to((uint8_t)c, 9);
}

static bool is_one_word(gm_span text) {
    uint8_t odd = 0;
    for (const char *at = text.at; at < text.end; at++)
        odd |= (*at != '.') & ((uint8_t)(*at - '0') >= 10) & ((uint8_t)((*at | 0x20) - 'a') >= 26);
    return !odd;
}

/* `5A..7..G.`: one word of any length, perhaps with letters. */
static bool scan_word(gm_span text, gm_symbols *symbols) {
    size_t count = gm_length(text);
    if (count < 4 || count > GM_MAX_SYMBOLS || !is_one_word(text))
        return false;
    memcpy(symbols->symbol, text.at, count);
    symbols->count = symbols->per_word = count;
    symbols->words = 1;
    return true;
}

/* `.8.+4..+71`: HoDoKu puts a plus before each digit that was placed while solving. */
static bool scan_placed(gm_span text, gm_symbols *symbols) {
    size_t count = 0;
    if (!gm_find_char(text, '+'))
        return false;
    for (text = gm_unquoted(text); text.at < text.end; text.at++) {
        text.at += *text.at == '+' && gm_length(text) > 1 && text.at[1] > '0';
        if (!is_plain_cell(*text.at) || count == GM_MAX_SYMBOLS)
            return false;
        symbols->symbol[count++] = (uint8_t)*text.at;
    }
    if (count < LONGER_THAN_ROWS)
        return false;
    symbols->count = symbols->per_word = count;
    symbols->words = 1;
    return true;
}

/* `5,3,.,.,7,.,.,.,.`: one separator between each two cells. */
static bool scan_separated(gm_span text, gm_symbols *symbols) {
    size_t count = (gm_length(text) + 1) / 2;
    char separator = text.at[1];
    if (gm_length(text) % 2 == 0 || count > GM_MAX_SYMBOLS ||
        (separator != ' ' && separator != ',' && separator != ';' && separator != '\t'))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *cell = text.at + 2 * i;
        if (!is_plain_cell(*cell) || (i && cell[-1] != separator))
            return false;
        symbols->symbol[i] = (uint8_t)*cell;
    }
    symbols->count = symbols->words = count;
    symbols->per_word = 1;
    return true;
}

/* `| 5 3 . | . 7 . | . . . |`, `53.|.7.|...` or `53..7....`: a row, in words of one length. */
static bool scan_drawn(gm_span text, gm_symbols *symbols) {
    size_t count = 0, words = 0, per_word = 0;
    bool is_after_bar = false;
    if (gm_length(text) > LONGEST_DRAWN_ROW)
        return false;
    for (const char *at = text.at; at < text.end;) {
        size_t start = count;
        while (at < text.end && is_plain_cell(*at))
            symbols->symbol[count++] = (uint8_t)*at++;
        if (count > start) {
            if (words++ && count - start != per_word)
                return false;
            per_word = count - start;
            is_after_bar = false;
        } else if (*at == ' ' || (*at == '|' && !is_after_bar)) {
            is_after_bar |= *at++ == '|';
        } else {
            return false;
        }
    }
    /* Other words may be numbers, which words_are_cells decides. */
    if (words != 1 && per_word != 1 && (!words || words >= 9 || per_word > 3))
        return false;
    symbols->count = count;
    symbols->words = words;
    symbols->per_word = per_word;
    return true;
}

/* A bit for each byte of a comparison. */
static uint32_t bits_of(gm_bytes flags) {
    uint64_t half[2];
    memcpy(half, &flags, sizeof half);
    const uint64_t lowest = 0x0101010101010101, gather = 0x0102040810204080;
    return (uint32_t)((half[0] & lowest) * gather >> 56 | (half[1] & lowest) * gather >> 56 << 8);
}

/* The commonest rows of scan_drawn, a vector at a time: one word, or single cells. */
static bool scan_short_row(gm_span text, gm_symbols *symbols) {
    char row[2 * sizeof(gm_bytes)] = {0};
    size_t length = gm_length(text), count = 0;
    uint32_t cells = 0, spaces = 0, bars = 0;
    if (length >= sizeof row)
        return false;
    memcpy(row, text.at, length);
    for (size_t i = 0; i < length; i += sizeof(gm_bytes)) {
        gm_bytes bytes = gm_load_bytes(row + i);
        cells |= bits_of((gm_bytes)((gm_bytes)(bytes - '0') < 10) | (gm_bytes)(bytes == '.')) << i;
        if (cells + 1 == 1U << length)
            break;
        spaces |= bits_of((gm_bytes)(bytes == ' ')) << i;
        bars |= bits_of((gm_bytes)(bytes == '|')) << i;
    }
    bool is_one_word = cells + 1 == 1U << length;
    /* The sum carries from each bar over the spaces after it. Two bars so joined hold an empty
     * cell. */
    bool has_empty_cell = (spaces + (bars << 1)) & bars;
    if (!cells || (cells | spaces | bars) + 1 != 1U << length || has_empty_cell ||
        (!is_one_word && cells & cells << 1))
        return false;
    if (is_one_word)
        memcpy(symbols->symbol, row, sizeof row);
    for (; cells && !is_one_word; cells &= cells - 1)
        symbols->symbol[count++] = (uint8_t)row[__builtin_ctz(cells)];
    symbols->count = is_one_word ? length : count;
    symbols->words = is_one_word ? 1 : count;
    symbols->per_word = is_one_word ? length : 1;
    return true;
}

bool gm_scan_plain(gm_span text, gm_symbols *symbols) {
    symbols->count = symbols->spare = symbols->words = symbols->per_word = symbols->per_row = 0;
    return gm_length(text) >= 4 && (scan_separated(text, symbols) ||
                                    scan_short_row(text, symbols) || scan_drawn(text, symbols));
}

void gm_scan_symbols(gm_span text, gm_symbols *symbols) {
    char plain[MAX_PLAIN];
    word_list words;
    if (gm_scan_plain(text, symbols) || scan_word(text, symbols) || scan_placed(text, symbols))
        return;
    if (has_spaces_for_blanks(text)) {
        memcpy(symbols->symbol, text.at, symbols->count = symbols->per_word = gm_length(text));
        symbols->words = 1;
        return;
    }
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

unsigned gm_settle_side(gm_symbols *symbols) {
    for (size_t dropped = 0; dropped <= 1 && dropped <= symbols->spare; dropped++) {
        unsigned side = gm_side_of_cells(symbols->count - dropped);
        if (side) {
            symbols->count -= dropped;
            symbols->spare -= dropped;
            return side;
        }
    }
    return 0;
}

unsigned gm_settle_side_among(gm_symbols *symbols, uint32_t boxless_sides) {
    FOR_EACH_BIT (side, boxless_sides) {
        size_t cells = side * side;
        if (symbols->count - cells <= 1 && gm_symbols_fit(symbols, cells)) {
            symbols->spare -= symbols->count - cells;
            symbols->count = cells;
            return (unsigned)side;
        }
    }
    return gm_settle_side(symbols);
}

bool gm_is_evenly_grouped(const gm_symbols *symbols, unsigned side) {
    bool words_fit = symbols->words == 1 || (symbols->per_word && side % symbols->per_word == 0);
    return words_fit && (!symbols->per_row || symbols->per_row == side);
}

unsigned gm_families_that_fit(const gm_symbols *symbols, unsigned side) {
    size_t count = symbols->count < GM_MAX_SYMBOLS ? symbols->count : GM_MAX_SYMBOLS;
    /* Up to 9x9 there is one usual alphabet: words and hashes would pass for the others. */
    if (side <= 9) {
        for (const uint8_t *symbol = symbols->symbol; symbol < symbols->symbol + count; symbol++)
            if (!is_plain_up_to(*symbol, side) && !gm_may_be_blank(*symbol))
                return 0;
        return 1U << GM_FROM_ONE;
    }
    uint16_t uses[256] = {0};
    uint8_t used[256];
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (!uses[symbols->symbol[i]]++)
            used[distinct++] = symbols->symbol[i];
    unsigned fits = 0;
    for (unsigned family = 0; family < GM_FAMILIES; family++) {
        gm_board board = {gm_any_shape_of_side(side), gm_usual_alphabet(family, side, false)};
        uint8_t digit[256];
        gm_digits_of_symbols(&board, digit);
        size_t odd = 0, blank_kinds = 0;
        for (size_t i = 0; i < distinct; i++) {
            odd += digit[used[i]] == GM_NO_DIGIT;
            blank_kinds += digit[used[i]] == 0 && used[i] != GM_EMPTY_SYMBOL;
        }
        /* A zero is a blank if it is the only kind, and a digit if it is rare enough for one. A
         * full grid from zero would also pass for one from one that lacks just its top digit. */
        uint8_t top = board.alphabet.symbol[side];
        bool is_full_from_zero =
            uses['0'] == side && !uses[top] && (top > GM_NUMBER || !uses[top | 0x20]);
        bool zero_fits = !uses['0'] || (digit['0'] ? uses['0'] <= side || uses['.']
                                                   : blank_kinds == 1 && !is_full_from_zero);
        fits |= (unsigned)(!odd && zero_fits) << family;
    }
    return fits;
}

bool gm_is_row(const gm_symbols *symbols, unsigned side) {
    return gm_side(gm_shape_of_side(side)) && gm_is_row_of_any_board(symbols, side);
}

bool gm_is_row_of_any_board(const gm_symbols *symbols, unsigned side) {
    return side >= GM_MIN_SIDE && side <= GM_MAX_SIDE && gm_symbols_fit(symbols, side) &&
           gm_is_evenly_grouped(symbols, side) && gm_families_that_fit(symbols, side);
}

bool gm_is_blank(const gm_symbols *symbols, uint8_t symbol) {
    return gm_may_be_blank(symbol) &&
           (symbols->count < SIDE_WITH_X * SIDE_WITH_X || (symbol | 0x20) != 'x');
}

bool gm_is_full(const gm_symbols *symbols, unsigned side) {
    size_t zeros = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        zeros += symbols->symbol[i] == '0';
        if (zeros > side || (symbols->symbol[i] != '0' && gm_is_blank(symbols, symbols->symbol[i])))
            return false;
    }
    return !zeros || (zeros == side &&
                      (side > 9 || !memchr(symbols->symbol, (int)('0' + side), symbols->count)));
}

bool gm_are_marks(const gm_symbols *symbols) {
    if (symbols->count != GM_MAX_SYMBOLS)
        return false;
    for (size_t i = 0; i < GM_MAX_SYMBOLS; i++)
        if (!gm_is_mark(symbols->symbol[i], i))
            return false;
    return true;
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

bool gm_number_symbols(const gm_symbols *symbols, gm_shape shape, uint8_t *cells) {
    uint8_t digit[256] = {0}, digits = 0;
    for (size_t i = 0; i < gm_cells(shape); i++) {
        uint8_t symbol = symbols->symbol[i];
        if (!digit[symbol] && !gm_is_blank(symbols, symbol)) {
            if (digits == gm_side(shape))
                return false;
            digit[symbol] = ++digits;
        }
        cells[i] = digit[symbol];
    }
    return true;
}

bool gm_symbols_clash(const gm_symbols *symbols, gm_shape shape) {
    uint8_t cells[GM_MAX_CELLS];
    return !gm_number_symbols(symbols, shape, cells) || gm_has_clash(shape, cells);
}
