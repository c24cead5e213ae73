/* Grids, answers, clashes and steps as text. */
#include <stdio.h>

#include "api/spelling.h"
#include "api/texts.h"
#include "grid/rules/breaches.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "parse/answer.h"
#include "rating/explain.h"

_Static_assert((int)GM_SPELLED_SIZE >= GM_MAX_GRID_TEXT, "text.h must promise enough room");

/* Returns false unless the grid is one of that board. */
static bool adopt_board(const gm_spelling *spelling, const uint8_t *grid, gm_board *board) {
    if (!spelling || !gm_shape_is_legal(spelling->box_rows, spelling->box_cols))
        return false;
    memcpy(board, spelling, sizeof *board);
    gm_call call = {.options = {.box_rows = spelling->box_rows, .box_cols = spelling->box_cols}};
    return gm_check_grids(&call, grid, 1, "grid");
}

gm_error gm_choose_spelling(uint32_t box_rows, uint32_t box_cols, const char *alphabet,
                            gm_spelling *spelling) {
    if (!spelling || !gm_shape_is_legal(box_rows, box_cols))
        return GM_ERROR_ARGUMENT;
    gm_board board = {{(uint8_t)box_rows, (uint8_t)box_cols},
                      gm_usual_alphabet(GM_FROM_ONE, box_rows * box_cols, false)};
    if (alphabet &&
        (strlen(alphabet) != gm_side(board.shape) || gm_own_alphabet(alphabet, &board.alphabet)))
        return GM_ERROR_ARGUMENT;
    *spelling = gm_spelling_of(&board);
    return GM_SUCCESS;
}

size_t gm_spell(const gm_spelling *spelling, const uint8_t *grid, char text[GM_SPELLED_SIZE]) {
    gm_board board;
    if (!text || !adopt_board(spelling, grid, &board))
        return 0;
    return (size_t)(gm_spell_grid(&board, grid, text) - text);
}

gm_error gm_read_answer(const gm_spelling *spelling, const uint8_t *puzzle, gm_string text,
                        int extracts, uint8_t *answer, char reason[GM_REASON_SIZE]) {
    gm_board board;
    if (!answer || !reason || !adopt_board(spelling, puzzle, &board))
        return GM_ERROR_ARGUMENT;
    gm_span span = gm_span_of_string(text);
    gm_buffer room = {0};
    if (extracts ? gm_extract_answer(&board, puzzle, span, &room, answer, reason)
                 : gm_read_bare_answer(&board, span, answer, reason))
        *reason = '\0';
    else
        memset(answer, 0, gm_cells(board.shape));
    gm_error error = room.failed ? GM_ERROR_MEMORY : GM_SUCCESS;
    gm_buffer_free(&room);
    return error;
}

gm_error gm_describe_breach(const gm_spelling *spelling, const char *rules, const uint8_t *puzzle,
                            char reason[GM_REASON_SIZE]) {
    gm_board board;
    if (!reason || !adopt_board(spelling, puzzle, &board))
        return GM_ERROR_ARGUMENT;
    gm_rule_store store;
    gm_puzzle it = {&board, puzzle,
                    .rules = rules ? gm_parse_rules(&store, board.shape, rules, reason) : NULL};
    if (rules && !it.rules)
        return GM_ERROR_RULES;
    gm_describe_first_breach(&it, reason);
    return GM_SUCCESS;
}

gm_error gm_describe_clash(const gm_spelling *spelling, const uint8_t *puzzle,
                           char reason[GM_REASON_SIZE]) {
    return gm_describe_breach(spelling, NULL, puzzle, reason);
}

size_t gm_spell_variant(const gm_spelling *spelling, const char *rules, const uint8_t *puzzle,
                        char *text, size_t capacity) {
    gm_board board;
    gm_buffer whole = {0};
    gm_rule_store store;
    if (!rules || !adopt_board(spelling, puzzle, &board) ||
        !gm_parse_rules(&store, board.shape, rules, NULL))
        return 0;
    gm_put_variant(&whole, &store.rules, puzzle);
    int length = snprintf(text, capacity, "%s", gm_buffer_string(&whole));
    bool failed = whole.failed;
    gm_buffer_free(&whole);
    return failed ? 0 : (size_t)length;
}

size_t gm_describe_step(const gm_step *step, char *json, size_t capacity) {
    gm_buffer members = {0};
    gm_put_step_members(&members, step);
    int length = snprintf(json, capacity, "{%s}", gm_buffer_string(&members));
    bool failed = members.failed;
    gm_buffer_free(&members);
    return failed ? 0 : (size_t)length;
}
