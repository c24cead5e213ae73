#include "dataset/entry.h"

#include <stdio.h>

#include "base/hash.h"
#include "canon/minlex.h"
#include "canon/solution_key.h"
#include "grid/rules/breaches.h"
#include "grid/rules/writing.h"

bool gm_has_class(const gm_puzzle *puzzle) {
    return gm_has_minlex(puzzle->board->shape) && !puzzle->rules && !puzzle->marks;
}

gm_key gm_key_of_puzzle(const gm_dataset_entry *entry, bool by_class) {
    const gm_puzzle *puzzle = &entry->puzzle;
    gm_shape shape = puzzle->board->shape;
    if (by_class && gm_has_class(puzzle) && entry->status != GM_INVALID)
        return gm_class_key(shape, puzzle->cells);
    gm_key key = gm_text_key(shape, puzzle->cells);
    if (puzzle->marks)
        key.high = gm_hash(key.high, puzzle->marks, gm_cells(shape) * sizeof *puzzle->marks);
    if (puzzle->rules) {
        char rules[GM_MAX_RULES_TEXT];
        key.high = gm_hash(key.high, rules, gm_spell_rules(puzzle->rules, rules));
    }
    return key;
}

gm_key gm_key_of_solution(const gm_dataset_entry *entry) {
    const gm_puzzle *puzzle = &entry->puzzle;
    bool is_unique = entry->status == GM_UNIQUE;
    char unused[GM_REASON_SIZE];
    if (!is_unique && !(entry->answer && gm_is_right_answer(puzzle, entry->answer, unused)))
        return (gm_key){0, 0};
    return gm_key_of_solution_class(puzzle, is_unique ? entry->solution : entry->answer);
}

gm_key gm_key_of_class(const gm_puzzle *puzzle) {
    return gm_key_of_puzzle(&(gm_dataset_entry){*puzzle, .status = GM_VALID}, true);
}

gm_key gm_key_of_solution_class(const gm_puzzle *puzzle, const uint8_t *solution) {
    bool has_boxes = !puzzle->rules || !gm_has_rule(puzzle->rules, GM_NO_BOXES);
    return (has_boxes ? gm_solution_key : gm_text_key)(puzzle->board->shape, solution);
}

/* What is wrong with an answer's digit, whatever the other cells hold; or NULL. */
static const char *fault_in_cell(const gm_puzzle *puzzle, unsigned cell, unsigned digit) {
    if (!digit)
        return "is blank";
    if (puzzle->cells[cell] && puzzle->cells[cell] != digit)
        return "differs from the given";
    if (puzzle->marks && !(puzzle->marks[cell] >> (digit - 1) & 1))
        return "is none of the pencilmarks";
    return NULL;
}

bool gm_is_right_answer(const gm_puzzle *puzzle, const uint8_t *answer, char why[GM_REASON_SIZE]) {
    unsigned side = gm_side(puzzle->board->shape);
    for (unsigned cell = 0; cell < side * side; cell++) {
        const char *fault = fault_in_cell(puzzle, cell, answer[cell]);
        if (fault) {
            snprintf(why, GM_REASON_SIZE, "r%uc%u %s", cell / side + 1, cell % side + 1, fault);
            return false;
        }
    }
    gm_puzzle filled = gm_with_cells(*puzzle, answer);
    gm_describe_first_breach(&filled, why);
    return !*why;
}
