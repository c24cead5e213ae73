#include "grid/clash_words.h"

#include <stdio.h>
#include <string.h>

#include "grid/validate.h"

const char *const gm_unit_names[] = {[GM_ROW] = "row", [GM_COLUMN] = "column", [GM_BOX] = "box"};

void gm_word_repeat(gm_clash_words *words, unsigned count) {
    char times[24] = "twice";
    if (count > 2)
        snprintf(times, sizeof times, "%u times", count);
    int length = snprintf(words->whole, sizeof words->whole, "%s %s in %s %u: ", words->digit,
                          times, words->unit, words->index);
    memccpy(words->whole + length, words->cells, '\0', sizeof words->whole - (size_t)length - 1);
}

gm_clash_words gm_word_clash(const gm_board *board, const gm_clash *clash) {
    gm_clash_words words = {.unit = gm_unit_names[clash->unit], .index = clash->index + 1U};
    unsigned side = gm_side(board->shape);
    gm_spell_digit(&board->alphabet, clash->digit, words.digit);
    char *at = words.cells;
    for (size_t i = 0; i < clash->count; i++)
        at += snprintf(at, (size_t)(words.cells + sizeof words.cells - at), "%sr%uc%u",
                       i ? " " : "", clash->cells[i] / side + 1, clash->cells[i] % side + 1);
    gm_word_repeat(&words, clash->count);
    return words;
}

void gm_describe_first_clash(const gm_board *board, const uint8_t *puzzle,
                             char words[GM_REASON_SIZE]) {
    gm_clash clash;
    gm_clash_words first = {0};
    if (gm_find_clashes(board->shape, puzzle, &clash, 1))
        first = gm_word_clash(board, &clash);
    memcpy(words, first.whole, GM_REASON_SIZE);
}
