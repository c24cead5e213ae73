/* The words before a grid give it a rank. The answer must outrank every other full grid. */
#include "dataset/final_answer.h"

#include <strings.h>

#include "base/unicode.h"
#include "parse/answer.h"
#include "parse/prose.h"

enum {
    LONGEST_TAG = sizeof "</final_answer>",
    LONGEST_LABEL = 160 /* a sentence, and the start of a code block or a table after it */
};

typedef enum rank { ABSENT, TENTATIVE, UNLABELLED = TENTATIVE, NAMED, FINAL, MARKED } rank;

static const struct {
    rank rank;
    const char *words;
} labels[] = {
    {MARKED, "boxed"},
    {FINAL, "final corrected"},
    {NAMED, "answer solution solved completed"},
    {TENTATIVE, "or either another alternative alternatively also maybe perhaps possible possibly "
                "could might option candidate attempt try draft unboxed"},
};

static bool is_among(gm_span word, const char *words) {
    for (gm_span rest = gm_span_of(words); gm_length(rest);) {
        gm_span known = gm_take_word(&rest);
        if (gm_length(known) == gm_length(word) && !strncasecmp(known.at, word.at, gm_length(word)))
            return true;
    }
    return false;
}

static rank rank_of_word(gm_span word) {
    for (size_t i = 0; i < GM_COUNT(labels); i++)
        if (is_among(word, labels[i].words))
            return labels[i].rank;
    return ABSENT;
}

/* That of the last sentence with a label: its best, unless it has a word of doubt. */
static rank rank_of_label(gm_span text) {
    rank last = UNLABELLED, sentence = ABSENT;
    text.at = gm_length(text) > LONGEST_LABEL ? text.end - LONGEST_LABEL : text.at;
    for (const char *start = text.at, *at = start; at <= text.end; at++) {
        if (at < text.end && gm_is_letter(*at))
            continue;
        rank word = at > start ? rank_of_word((gm_span){start, at}) : ABSENT;
        if (word == TENTATIVE || word == MARKED || (word > sentence && sentence != TENTATIVE))
            last = sentence = word;
        if (at < text.end && gm_is_one_of(*at, ".!?\n"))
            sentence = ABSENT;
        start = at + 1;
    }
    return last;
}

/* Copies. */

typedef struct tag {
    enum { NO_TAG, THOUGHT_TAG, ANSWER_TAG } kind;
    bool closes;
} tag;

static tag take_tag(gm_span *text) {
    size_t most = gm_length(*text) < LONGEST_TAG ? gm_length(*text) : LONGEST_TAG;
    const char *end = *text->at == '<' ? memchr(text->at, '>', most) : NULL;
    if (!end)
        return (tag){NO_TAG};
    tag found = {.closes = text->at[1] == '/'};
    gm_span name = {text->at + 1 + found.closes, end};
    found.kind = is_among(name, "think thinking reasoning")       ? THOUGHT_TAG
                 : is_among(name, "final_answer answer solution") ? ANSWER_TAG
                                                                  : NO_TAG;
    text->at = found.kind ? end + 1 : text->at;
    return found;
}

/* What follows the model's thoughts. */
typedef struct reply {
    gm_buffer text;
    gm_buffer unmarked; /* with words in place of the marks, which would hide the other grids */
    bool is_thinking;
} reply;

/* `depth` counts the open braces of a \boxed{}, and the box itself. */
static void unmark(gm_span taken, tag found, gm_span rest, size_t *depth, gm_buffer *to) {
    bool opens_box = *taken.at == '\\' && gm_starts_with(rest, "boxed{");
    *depth = opens_box ? 1 : *depth ? *depth + (*taken.at == '{') - (*taken.at == '}') : 0;
    bool closes_box = *taken.at == '}' && *depth == 1;
    *depth -= closes_box;
    if (closes_box || found.kind == ANSWER_TAG)
        gm_put_string(to, closes_box || found.closes ? " unboxed. " : " boxed:");
    else
        gm_put_span(to, opens_box ? gm_span_of(" ") : taken);
}

static void copy_reply(gm_span text, reply *to) {
    for (size_t depth = 0; text.at < text.end;) {
        gm_span taken = text;
        tag found = take_tag(&text);
        if (!found.kind)
            gm_take_folded(&text);
        taken.end = text.at;
        gm_put_span(&to->text, taken);
        unmark(taken, found, text, &depth, &to->unmarked);
        if (found.kind == THOUGHT_TAG)
            to->is_thinking = !found.closes;
        if (found.kind == THOUGHT_TAG && found.closes)
            to->text.length = to->unmarked.length = depth = 0;
    }
}

/* Ranks. */

/* A grid with blanks is working, or a copy of the puzzle. */
static bool is_final(const gm_puzzle *puzzle, const uint8_t *answer, gm_span text, rank to_beat) {
    unsigned side = gm_side(puzzle->board->shape), count = side * side;
    rank own = UNLABELLED;
    gm_prose_grid grid;
    grid.boxless_sides = GM_BOXLESS_SIDES & 1U << side;
    const char *after_damaged = NULL;
    for (const char *start = text.at; gm_next_grid_in_prose(&text, &grid); start = text.at) {
        uint8_t cells[GM_MAX_CELLS];
        /* Grids with no gap between them are one damaged grid, and then perhaps a whole one. */
        if (start == after_damaged && (size_t)(grid.text.at - start) < strlen("\n\n") && !to_beat)
            to_beat = UNLABELLED;
        after_damaged = grid.side ? NULL : text.at;
        if (grid.side != side ||
            !gm_decode_answer(puzzle->board, &grid.symbols, cells, (char[GM_DETAIL_SIZE]){0}))
            continue;
        bool is_answer = memcmp(cells, answer, count) == 0;
        if (!is_answer && memchr(cells, 0, count))
            continue;
        rank found = rank_of_label((gm_span){start, grid.text.at}),
             *best = is_answer ? &own : &to_beat;
        *best = found > *best ? found : *best;
    }
    return own > to_beat;
}

gm_error gm_read_final_answer(const gm_puzzle *puzzle, gm_span text, uint8_t *answer) {
    reply it = {0};
    gm_buffer room = {0};
    char detail[GM_DETAIL_SIZE];
    copy_reply(text, &it);
    text = gm_contents(&it.text);
    bool is_read = gm_read_bare_answer(puzzle->board, text, answer, detail) ||
                   gm_extract_answer(puzzle->board, puzzle->cells, text, &room, answer, detail);
    if (!is_read || !is_final(puzzle, answer, gm_without_markup(gm_contents(&it.unmarked), &room),
                              it.is_thinking ? FINAL : ABSENT))
        memset(answer, 0, gm_cells(puzzle->board->shape));
    bool failed = it.text.failed || it.unmarked.failed || room.failed;
    gm_buffer_free(&it.text);
    gm_buffer_free(&it.unmarked);
    gm_buffer_free(&room);
    return failed ? GM_ERROR_MEMORY : GM_SUCCESS;
}
