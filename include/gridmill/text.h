/* gridmill: grids from text and back, and words for what was found. gridmill.h has the rules that
 * hold for every function. */
#ifndef GRIDMILL_TEXT_H
#define GRIDMILL_TEXT_H

#include "gridmill/gridmill.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any spelled grid, and for any reason with its terminator. */
enum { GM_SPELLED_SIZE = 3 * 625, GM_REASON_SIZE = 200 };

/* A board, and how its digits are written. Only the library fills one in. */
typedef struct gm_spelling {
    uint8_t box_rows, box_cols;
    uint8_t opaque[30];
} gm_spelling;

/* UTF-8, which needs no terminator. */
typedef struct gm_string {
    const char *bytes;
    size_t length;
} gm_string;

/* What the caller knows of its texts or its file. All zeros, but for the size, leaves everything to
 * detection. */
typedef struct gm_parsing {
    size_t size;                 /* sizeof(gm_parsing) */
    uint32_t box_rows, box_cols; /* then a grid of another size is malformed */
    const char *alphabet;        /* the symbols of the digits, from the first */
    const volatile int *cancel;
    /* Unless this is set, a text with rules is malformed. They are those that all the texts have
     * besides their own, as in gm_options; "" for none. */
    const char *rules;
    char *message;     /* optional, as in gm_options */
    const char *field; /* that holds the puzzle, by name or as a number from 1 */
    /* For a reader: further fields to hand over, named likewise. At most 64. */
    const char *const *carried;
    size_t carried_count;
} gm_parsing;

/* One text as a grid. The pointers are valid during the call only. */
typedef struct gm_parsed {
    size_t size;           /* sizeof(gm_parsed) in the library, which may add to its end */
    const char *reason;    /* why the text is malformed; otherwise NULL, and the rest is set */
    const uint8_t *cells;  /* of pencilmarks, those with one candidate */
    const uint16_t *marks; /* NULL unless the text is 9x9 pencilmarks */
    gm_spelling spelling;
    const char *rules; /* NULL unless the text has its own; then all of them, for gm_options */
} gm_parsed;

typedef void gm_parsed_fn(void *context, size_t index, const gm_parsed *grid);

/* Reads one Sudoku from each text, in any spelling that the command reads, and hands them to
 * `receive` in order. Boxes and alphabets are detected from the first texts together, as from the
 * beginning of a file; a text that does not fit that reading is judged by itself. */
GM_API gm_error gm_parse_batch(const gm_parsing *known, size_t count, const gm_string *texts,
                               gm_parsed_fn *receive, void *context);

/* Reads a model's answer to a puzzle: a bare grid or, if `extracts` is not 0, the final grid in
 * free text. If there is none, `answer` gets zeros and `reason` says why; otherwise that is empty.
 */
GM_API gm_error gm_read_answer(const gm_spelling *spelling, const uint8_t *puzzle, gm_string text,
                               int extracts, uint8_t *answer, char reason[GM_REASON_SIZE]);

/* Reads one rectangle of integers. It has no more cells than its text has bytes, and `cells` must
 * have room for that many. If the text is malformed, `*rows` gets 0 and `reason` says why. */
GM_API gm_error gm_parse_matrix(gm_string text, int32_t *cells, size_t *rows, size_t *cols,
                                char reason[GM_REASON_SIZE]);

/* The spelling of a board in an alphabet, or in 1-9A-P if that is NULL. */
GM_API gm_error gm_choose_spelling(uint32_t box_rows, uint32_t box_cols, const char *alphabet,
                                   gm_spelling *spelling);

/* Writes a grid on one line, without a terminator. Returns the length, or 0 for a bad argument. */
GM_API size_t gm_spell(const gm_spelling *spelling, const uint8_t *grid,
                       char text[GM_SPELLED_SIZE]);

/* "9 twice in row 1: r1c1 r1c2" for a puzzle's first clash, and "" if it has none. */
GM_API gm_error gm_describe_clash(const gm_spelling *spelling, const uint8_t *puzzle,
                                  char reason[GM_REASON_SIZE]);

/* The same under the rules of a variant, or NULL: "Cage of 3 is broken by r1c1 r1c2". After
 * GM_ERROR_RULES, it says what is wrong with the rules. */
GM_API gm_error gm_describe_breach(const gm_spelling *spelling, const char *rules,
                                   const uint8_t *puzzle, char reason[GM_REASON_SIZE]);

/* A puzzle as a constraint string, given rules from gm_parse_batch or gm_generate_variants. It
 * returns the length as gm_describe_step does. */
GM_API size_t gm_spell_variant(const gm_spelling *spelling, const char *rules,
                               const uint8_t *puzzle, char *text, size_t capacity);

/* A step as the JSON object that `gridmill rate --steps` writes for it, less its id and number. As
 * snprintf does, this returns the whole length and writes what fits; 0 means no memory. */
GM_API size_t gm_describe_step(const gm_step *step, char *json, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
