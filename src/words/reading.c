/* The reading picks out what it needs and passes over the rest. It then writes the prompt of the
 * puzzle that it found, and that must be the text. So nothing can be overlooked. */
#include "words/reading.h"

#include <stdio.h>

#include "base/unicode.h"
#include "grid/units.h"
#include "words/rules_reading.h"
#include "words/taking.h"

enum { LONGEST_CITED = 40 };

/* What follows the first `words` in the text; empty if they are not there. */
static gm_span after(gm_span text, const char *words) {
    const char *start = memmem(text.at, gm_length(text), words, strlen(words));
    return (gm_span){start ? start + strlen(words) : text.end, text.end};
}

static bool take_filled_line(gm_span *text, gm_span *line) {
    do
        *line = gm_trim(gm_take_line(text));
    while (!gm_length(*line) && gm_length(*text));
    return gm_length(*line);
}

static bool read_alphabet(gm_span list, unsigned side, gm_alphabet *alphabet) {
    char symbols[GM_MAX_SIDE + 1] = "";
    list.end = gm_find_any(list, '.', '\n', '.');
    if (gm_contains(list, " 10")) {
        *alphabet = gm_usual_alphabet(*list.at == '0' ? GM_NUMBERS_FROM_ZERO : GM_NUMBERS_FROM_ONE,
                                      side, false);
        return true;
    }
    for (size_t i = 0; i < side && 2 * i < gm_length(list); i++)
        symbols[i] = list.at[2 * i];
    return strlen(symbols) == side && !gm_own_alphabet(symbols, alphabet);
}

/* 0 for anything but a digit. */
static uint8_t digit_of(const gm_board *board, gm_span word) {
    uint64_t number;
    const uint8_t *symbols = board->alphabet.symbol;
    int symbol = gm_length(word) == 1                           ? (uint8_t)*word.at
                 : gm_read_count(word, &number) && number < 100 ? GM_NUMBER + (int)number
                                                                : '.';
    const uint8_t *found = memchr(symbols, symbol, gm_side(board->shape) + 1);
    return (uint8_t)(found ? found - symbols : 0);
}

static void read_grid(gm_span text, gm_puzzle_store *puzzle) {
    unsigned side = gm_side(puzzle->board.shape);
    gm_span line = text;
    puzzle->has_marks = side == 9 && gm_starts_with(text, GM_PROMPT_MARKS);
    memset(puzzle->marks, 0, sizeof puzzle->marks);
    gm_take_line(&text);
    for (unsigned cell = 0; cell < side * side; cell++) {
        if (cell % side == 0)
            take_filled_line(&text, &line);
        gm_span word = gm_take_word(&line);
        puzzle->cells[cell] = digit_of(&puzzle->board, word);
        for (; puzzle->has_marks && word.at < word.end; word.at++)
            puzzle->marks[cell] |=
                (uint16_t)(1U << digit_of(&puzzle->board, (gm_span){word.at, word.at + 1}) >> 1);
    }
    if (puzzle->has_marks)
        gm_givens_of_marks(puzzle->marks, puzzle->cells);
}

static bool refuse(char fault[GM_REASON_SIZE], const char *what, gm_span cited) {
    snprintf(fault, GM_REASON_SIZE, "the prompt was edited, and cannot be read: %s '%.*s'", what,
             (int)(gm_length(cited) < LONGEST_CITED ? gm_length(cited) : LONGEST_CITED), cited.at);
    return false;
}

/* Cites the text from the word in which it first differs. */
static bool compare(gm_span text, gm_span expected, char fault[GM_REASON_SIZE]) {
    for (gm_span line, own; take_filled_line(&text, &line) | take_filled_line(&expected, &own);) {
        if (gm_is_same(line, own))
            continue;
        for (gm_span a = line, b = own;
             gm_length(a) && gm_is_same(gm_take_word(&a), gm_take_word(&b));)
            line = a, own = b;
        return gm_length(line) ? refuse(fault, "it is not as expected at", line)
                               : refuse(fault, "it lacks", own);
    }
    return true;
}

bool gm_read_prompt(gm_span text, gm_puzzle_store *puzzle, char fault[GM_REASON_SIZE]) {
    gm_board *board = &puzzle->board;
    gm_span opening = after(text, GM_PROMPT_OPENING), boxes = after(text, GM_PROMPT_BOXES), cited;
    int32_t side;
    if (!gm_take_number(&opening, "", GM_MIN_SIDE, GM_MAX_SIDE, &side))
        return refuse(fault, "it lacks the size after", gm_span_of(GM_PROMPT_OPENING));
    if (!read_alphabet(after(text, GM_PROMPT_DIGITS), (unsigned)side, &board->alphabet))
        return refuse(fault, "it lacks the digits after", gm_span_of(GM_PROMPT_DIGITS));
    board->shape = gm_any_shape_of_side((size_t)side);
    gm_take_box_in_words(&boxes, &board->shape);
    read_grid(after(text, GM_PROMPT_GRID), puzzle);

    gm_buffer own = {0};
    gm_rule_reader reader = {0};
    bool is_read = gm_translate_rules(&own, after(text, GM_PROMPT_LINES), &board->shape, &cited) ||
                   refuse(fault, "no rule is worded like", cited);
    reader.rules = gm_clear_rules(&puzzle->rule_store, board->shape);
    if (is_read && !(is_read = gm_read_rules(&reader, gm_contents(&own))))
        memcpy(fault, reader.fault, GM_REASON_SIZE);
    puzzle->rules = reader.rules->count ? reader.rules : NULL;
    puzzle->states_boxes = true;
    own.length = 0;
    if (is_read)
        gm_put_prompt_unchecked(&own, &(gm_puzzle){board, puzzle->cells,
                                                   puzzle->has_marks ? puzzle->marks : NULL,
                                                   .rules = puzzle->rules});
    if (own.failed)
        snprintf(fault, GM_REASON_SIZE, "out of memory");
    is_read = is_read && !own.failed && compare(text, gm_contents(&own), fault);
    gm_buffer_free(&own);
    return is_read;
}
