#include "words/prompt.h"

#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "grid/units.h"
#include "words/codes.h"
#include "words/rules.h"

static void put_digit(gm_buffer *to, const gm_alphabet *alphabet, unsigned digit) {
    char text[2];
    gm_put_span(to, (gm_span){text, gm_spell_digit(alphabet, (uint8_t)digit, text)});
}

static bool counts_from_one(const gm_board *board) {
    unsigned side = gm_side(board->shape);
    gm_alphabet numbers = gm_usual_alphabet(GM_NUMBERS_FROM_ONE, side, false);
    return memcmp(numbers.symbol, board->alphabet.symbol, side + 1) == 0;
}

static void put_task(gm_buffer *to, const gm_board *board, const gm_rules *rules) {
    unsigned side = gm_side(board->shape);
    bool is_latin = gm_has_rule(rules, GM_NO_BOXES) && !gm_has_rule(rules, GM_JIGSAW);
    gm_put_format(to, GM_PROMPT_OPENING "%ux%u %s by the ", side, side,
                  is_latin ? "Latin square" : "Sudoku");
    if (rules->count)
        gm_put_format(to, "%u rules", 1 + gm_count_meanings(rules));
    else
        gm_put_string(to, "rule");
    gm_put_string(to, GM_PROMPT_FIRST_MARK "\n" GM_PROMPT_DIGITS);
    for (unsigned digit = 1; digit <= side; digit++) {
        put_digit(to, &board->alphabet, digit);
        gm_put_char(to, digit < side ? ' ' : '.');
    }
    if (rules->count && !counts_from_one(board))
        gm_put_format(to, " In the rules, they count as 1 to %u, in that order.", side);
    gm_put_string(to, "\nRows count from the top and columns from the left, so r2c3 is the cell in "
                      "the second row and the third column.\n");
}

static void put_cell(gm_buffer *to, const gm_puzzle *puzzle, unsigned cell) {
    const gm_alphabet *alphabet = &puzzle->board->alphabet;
    if (!puzzle->marks) {
        put_digit(to, alphabet, puzzle->cells[cell]);
        return;
    }
    gm_put_string(to, puzzle->marks[cell] ? "" : "-");
    FOR_EACH_BIT (digit, (unsigned)puzzle->marks[cell])
        put_digit(to, alphabet, (unsigned)digit + 1);
}

static void put_grid(gm_buffer *to, const gm_puzzle *puzzle) {
    unsigned side = gm_side(puzzle->board->shape);
    gm_put_string(to, puzzle->marks ? "\n" GM_PROMPT_GRID GM_PROMPT_MARKS "\n"
                                    : "\n" GM_PROMPT_GRID
                                      " A dot is an empty cell, and the given digits must stay:\n");
    for (unsigned row = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++) {
            put_cell(to, puzzle, row * side + column);
            gm_put_char(to, column + 1 < side ? ' ' : '\n');
        }
    }
}

static void put_rules(gm_buffer *to, const gm_rules *rules) {
    gm_put_string(to, "\n" GM_PROMPT_LINES);
    if (!gm_has_rule(rules, GM_NO_BOXES)) {
        gm_put_string(to, GM_PROMPT_BOXES);
        gm_put_box_in_words(to, rules->shape);
        gm_put_char(to, '.');
    }
    gm_put_char(to, '\n');
    if (rules->count)
        gm_put_rules_in_words(to, rules, 2);
}

void gm_put_prompt_unchecked(gm_buffer *to, const gm_puzzle *puzzle) {
    gm_shape shape = puzzle->board->shape;
    const gm_rules *rules = puzzle->rules ? puzzle->rules : &(gm_rules){.shape = shape};
    put_task(to, puzzle->board, rules);
    put_grid(to, puzzle);
    put_rules(to, rules);
    gm_put_format(to,
                  "\nEnd your reply with the completed grid between <answer> and </answer>: %u "
                  "lines of %u" GM_PROMPT_LAST_MARK,
                  gm_side(shape), gm_side(shape));
}

/* Rules that were made or moved may be in a form that no reading gives, such as regions whose
 * labels are out of order. So they are spelled and read first. */
static bool put_as_read(gm_buffer *to, gm_puzzle puzzle) {
    gm_rule_store store;
    gm_buffer text = {0};
    uint8_t cells[GM_MAX_CELLS];
    gm_rule_reader reader = {.rules = gm_clear_rules(&store, puzzle.board->shape),
                             .givens = puzzle.marks ? NULL : cells};
    puzzle.cells = memcpy(cells, puzzle.cells, gm_cells(puzzle.board->shape));
    gm_put_rules(&text, puzzle.rules);
    bool is_read = gm_read_rules(&reader, gm_contents(&text)) && gm_tables_read_back(reader.rules);
    puzzle.rules = reader.rules;
    if (is_read)
        gm_put_prompt_unchecked(to, &puzzle);
    to->failed |= text.failed;
    gm_buffer_free(&text);
    return is_read;
}

const char *gm_put_prompt(gm_buffer *to, const gm_puzzle *puzzle) {
    size_t start = to->length;
    if (!puzzle->rules)
        gm_put_prompt_unchecked(to, puzzle);
    else if (!put_as_read(to, *puzzle))
        return "in words, its rules would be past the limits and could not be read back";
    if (to->length - start <= GM_LONGEST_PROMPT)
        return NULL;
    to->length = start;
    return "its rules would take more than 65,536 characters to state in a prompt";
}
