#include "dataset/entry.h"

#include <stdio.h>

#include "grid/rules/breaches.h"

gm_key gm_key_of_puzzle(const gm_dataset_entry *entry, bool by_class) {
    return by_class && entry->status != GM_INVALID ? gm_key_of_class(&entry->puzzle)
                                                   : gm_key_as_it_stands(&entry->puzzle);
}

gm_key gm_key_of_solution(const gm_dataset_entry *entry) {
    const gm_puzzle *puzzle = &entry->puzzle;
    bool is_unique = entry->status == GM_UNIQUE;
    char unused[GM_REASON_SIZE];
    if (!is_unique && !(entry->answer && gm_is_right_answer(puzzle, entry->answer, unused)))
        return (gm_key){0, 0};
    return gm_key_of_solution_class(puzzle, is_unique ? entry->solution : entry->answer);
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
