/* Texts in memory as puzzles, by the detection and the readers that files get. */
#pragma once

#include "api/call.h"
#include "grid/puzzle.h"
#include "gridmill/text.h"
#include "parse/layout.h"

#define GM_RULES_REFUSED "it has rules, which cannot be honoured here"

/* Gets a puzzle; or NULL, and why the text is malformed. Both are valid during the call only. */
typedef void gm_puzzle_fn(void *context, size_t index, const gm_puzzle *puzzle, const char *reason);

/* gm_parse_batch, for checked hints. A puzzle's rules include those of the hints. */
gm_error gm_read_texts(gm_call *call, const gm_hints *hints, size_t count, const gm_string *texts,
                       gm_puzzle_fn *receive, void *context);

/* The same in two steps, for a caller that keeps the cells. The first works on the call's threads:
 * it decodes the leading texts that have the commonest spelling, which is of gm_plain_board, and
 * returns their number. `cells` has room for 81 for each text. The second reads from `first` on. */
size_t gm_read_plain_texts(const gm_call *call, const gm_hints *hints, size_t count,
                           const gm_string *texts, uint8_t *cells);
gm_error gm_read_texts_from(gm_call *call, const gm_hints *hints, size_t first, size_t count,
                            const gm_string *texts, gm_puzzle_fn *receive, void *context);

static inline gm_board gm_plain_board(void) {
    return (gm_board){{3, 3}, gm_usual_alphabet(GM_FROM_ONE, 9, false)};
}

static inline gm_span gm_span_of_string(gm_string text) {
    return text.bytes ? (gm_span){text.bytes, text.bytes + text.length} : gm_span_of("");
}
