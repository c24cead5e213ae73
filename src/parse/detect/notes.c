/* Statistics or steps between grids that have a line each. They belong to the layout only if they
 * come with nearly every grid; in a plain list, a line of words is a bad record. */
#include "parse/detect/steps.h"

#include "parse/syntax/lines.h"

enum {

    HEAD_START = 8, /* so many puzzles more than runs of notes show a plain list */
    RUNS_TRIED = 32,
    OPENING = 3 /* letters, by which the notes of two puzzles are seen to be of one kind */
};

typedef struct line_counts {
    size_t puzzles, solutions;
    size_t runs; /* of notes */
    const char *opening[RUNS_TRIED];
    size_t labelled; /* notes like `Guesses: 0` that follow a grid */
} line_counts;

/* A note has a word, so there are OPENING bytes from its first letter on. */
static const char *first_letter(gm_span note) {
    while (!gm_is_letter(*note.at))
        note.at++;
    return note.at;
}

static line_counts count_lines(const gm_sample *sample) {
    const gm_prefix *prefix = sample->prefix;
    const gm_dialect plain = {0};
    gm_framer framer = {.dialect = &plain, .header = gm_span_of("")};
    line_counts seen = {0};
    bool was_note = false;
    for (gm_span text = prefix->text, line, rest;
         seen.runs < RUNS_TRIED && seen.puzzles + seen.solutions < 2 * seen.runs + HEAD_START &&
         gm_find_first_line(&framer, &text, prefix->is_whole, &line, &rest);
         text = rest) {
        bool is_note = gm_is_note(line);
        if (!is_note)
            ++*(gm_weight_of(sample, line) == GM_FULL_GRID ? &seen.solutions : &seen.puzzles);
        else if (!was_note)
            seen.opening[seen.runs++] = first_letter(line);
        seen.labelled += is_note && seen.puzzles + seen.solutions && gm_contains(line, ": ");
        was_note = is_note;
    }
    return seen;
}

/* How many runs open in the commonest way. */
static size_t most_alike(const line_counts *seen) {
    size_t most = 0;
    for (size_t i = 0; i < seen->runs; i++) {
        size_t alike = 0;
        for (size_t k = i; k < seen->runs; k++)
            alike += memcmp(seen->opening[i], seen->opening[k], OPENING) == 0;
        most = alike > most ? alike : most;
    }
    return most;
}

bool gm_has_notes(const gm_sample *sample) {
    line_counts seen = count_lines(sample);
    size_t grids = seen.puzzles ? seen.puzzles : seen.solutions, alike = most_alike(&seen);
    if (grids == 1)
        return seen.labelled > 1;
    return grids && alike > 1 && !gm_is_most(seen.runs - alike, seen.runs) &&
           gm_is_nearly_all(seen.runs, grids);
}
