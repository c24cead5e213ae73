#include "encode/encode.h"

#include "encode/cnf.h"
#include "encode/minizinc.h"
#include "grid/rules/writing.h"

const gm_encoder gm_encoders[] = {{"cnf", "c", gm_put_cnf}, {"mzn", "%", gm_put_minizinc}};

void gm_encode(gm_buffer *to, const gm_encoder *encoder, const gm_puzzle *puzzle) {
    const char *comment = encoder->comment;
    const gm_board *board = puzzle->board;
    char text[GM_MAX_GRID_TEXT + 1];
    gm_put_format(to, "%s " GM_ENCODED_BY "\n", comment);
    gm_put_format(to, "%s side %u\n%s symbols", comment, gm_side(board->shape), comment);
    for (unsigned digit = 1; digit <= gm_side(board->shape); digit++) {
        *gm_spell_digit(&board->alphabet, (uint8_t)digit, text) = '\0';
        gm_put_format(to, " %s", text);
    }
    *gm_spell_grid(board, puzzle->cells, text) = '\0';
    gm_put_format(to, "\n%s givens %s\n", comment, text);
    if (puzzle->rules) {
        gm_put_format(to, "%s rules ", comment);
        gm_put_rules(to, puzzle->rules);
        gm_put_char(to, '\n');
    }
    encoder->put(to, puzzle);
}
