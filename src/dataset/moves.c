#include "dataset/moves.h"

#include "base/unicode.h"
#include "parse/symbols.h"

/* Takes a character if it is in the set, or a look-alike of one that is. */
static bool take_one_of(gm_span *text, const char *set) {
    gm_span rest = *text;
    bool is_there = rest.at < rest.end && gm_is_one_of(gm_take_folded(&rest), set);
    text->at = is_there ? rest.at : text->at;
    return is_there;
}

static void skip(gm_span *text, const char *set) {
    while (take_one_of(text, set))
        continue;
}

#define SEPARATORS " \t\n\v\f\r,;|\"'`*$()[]{}"

static bool is_at_separator(gm_span text) {
    return !gm_length(text) || take_one_of(&text, SEPARATORS "<");
}

/* Any number past the largest side counts as the one just past it. */
static bool take_number(gm_span *text, unsigned *number) {
    const char *start = text->at;
    for (*number = 0; text->at < text->end && gm_is_digit(*text->at); text->at++) {
        *number = 10 * *number + (unsigned)(*text->at - '0');
        *number = *number > GM_MAX_SIDE ? GM_MAX_SIDE + 1 : *number;
    }
    return text->at > start;
}

static unsigned digit_of_symbol(const gm_board *board, uint8_t symbol) {
    uint8_t digits[256];
    gm_digits_of_symbols(board, digits);
    return digits[symbol] == GM_NO_DIGIT ? 0 : digits[symbol];
}

/* A symbol of the board; or the digit's number from 1, unless its symbols count from 0. */
static bool take_digit(const gm_board *board, gm_span *text, unsigned *digit) {
    unsigned number, side = gm_side(board->shape);
    if (take_number(text, &number)) {
        *digit = digit_of_symbol(board, gm_symbol_of_number(number));
        if (!*digit && number <= side && !digit_of_symbol(board, '0'))
            *digit = number;
        return true;
    }
    if (!gm_length(*text))
        return false;
    char symbol = *text->at++;
    *digit = digit_of_symbol(board, (uint8_t)symbol);
    return *digit || (gm_is_letter(symbol) && gm_is_letter(board->alphabet.symbol[side]));
}

static bool take_move(const gm_board *board, gm_span *text, gm_move *move) {
    if (!take_one_of(text, "rR") || !take_number(text, &move->row) || !take_one_of(text, "cC") ||
        !take_number(text, &move->column))
        return false;
    skip(text, " \t*");
    if (!take_one_of(text, "=:"))
        return false;
    skip(text, " \t*");
    if (!take_digit(board, text, &move->digit))
        return false;
    move->text.end = text->at;
    move->row = move->row > gm_side(board->shape) ? 0 : move->row;
    move->column = move->column > gm_side(board->shape) ? 0 : move->column;
    skip(text, ".!");
    return is_at_separator(*text);
}

/* A tag such as <answer> is a word of its own. */
static gm_span take_word(gm_span *text) {
    gm_span word = *text;
    while (gm_take_folded(text) != '>' && !is_at_separator(*text))
        continue;
    return (gm_span){word.at, text->at};
}

static bool is_markup(gm_span word) {
    if (*word.at == '<' && word.end[-1] == '>')
        return true;
    skip(&word, "-.");
    return !gm_length(word);
}

bool gm_next_move(const gm_board *board, gm_span *text, gm_move *move) {
    for (skip(text, SEPARATORS); gm_length(*text); skip(text, SEPARATORS)) {
        gm_span rest = *text;
        *move = (gm_move){rest, .is_readable = true};
        if (take_move(board, &rest, move)) {
            *text = rest;
            return true;
        }
        *move = (gm_move){take_word(text), .is_readable = false};
        if (!is_markup(move->text))
            return true;
    }
    return false;
}
