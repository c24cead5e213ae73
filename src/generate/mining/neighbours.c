/* A `partial` is a neighbour that still lacks its last clue. A clue completes it just if exactly
 * one of the partial's solutions has that clue, and two things spare us a search for each:
 *
 * - Every solution that turns up is a witness for all the clues that it has. Two witnesses rule a
 *   clue out, so a dozen easy searches dispose of nearly all.
 * - Once a search has found all the solutions with some clue, later ones leave those out. So the
 *   hard searches, which must be exhaustive, never cover the same ground twice.
 *
 * With one clue gone, the solutions that keep it are the source's own. They are searched for once,
 * in the first round, and the partials look only for the others. If the source proves to have
 * several, the scan starts again without that short cut. */
#include "generate/mining/neighbours.h"

#include <stdlib.h>

#include "base/hash.h"
#include "grid/units.h"
#include "solver/budget.h"
#include "solver/solve.h"

enum {
    PARTIALS = 64,
    ROUND_SEARCHES = 176
}; /* how many are in hand, and how many searches go at once */

enum { PADDED_CELLS = 96 };

/* The masks are by cell. */
typedef struct partial {
    uint8_t puzzle[81];
    uint16_t wanted[81];     /* the clues that may complete it */
    uint16_t unasked[81];    /* those that have had no search */
    uint16_t unexplored[81]; /* the candidates of the solutions that may not have turned up yet */
    uint16_t once[PADDED_CELLS];  /* the clues with a witness, */
    uint16_t twice[PADDED_CELLS]; /* and with two */
    unsigned turn;
    size_t witness_count;
    uint64_t witnesses[2 * 81 * 9 + 1]; /* as hashes */
} partial;

typedef enum verdict { UNKNOWN, UNSOLVABLE, UNIQUE, SEVERAL } verdict;

typedef struct question {
    partial *about; /* NULL for the source */
    uint16_t cell, digit_bit;
} question;

typedef struct scan {
    gm_options options;
    gm_units units;
    gm_move move;
    gm_solution_fn *receive;
    void *context;
    gm_error error;
    bool has_stopped, must_restart;

    const uint8_t *source;
    uint8_t puzzle[81];   /* the source, on its way to a partial */
    verdict verdict;      /* on the source; SEVERAL where the short cut is not taken */
    uint8_t solution[81]; /* the source's */
    unsigned last_removed;

    size_t partial_count;
    partial partials[PARTIALS];
    question questions[ROUND_SEARCHES];
    uint16_t marks[ROUND_SEARCHES * 81];
    uint8_t solutions[2][ROUND_SEARCHES * 81];
    gm_result results[ROUND_SEARCHES];
} scan;

/* Without a shift by a variable, so that compilers make vectors of it. */
static inline uint16_t bit_of(uint16_t digit) {
    uint16_t low = (uint16_t)((1 + (digit & 1)) * (1 + 3 * (digit >> 1 & 1)));
    uint16_t high = (uint16_t)((1 + 15 * (digit >> 2 & 1)) * (1 + 255 * (digit >> 3)));
    return (uint16_t)(low * high) >> 1;
}

static void note_witness(const scan *in, partial *it, const uint8_t *solution) {
    uint64_t hash = gm_hash(0, solution, in->units.cells);
    for (size_t i = 0; i < it->witness_count; i++)
        if (it->witnesses[i] == hash)
            return;
    it->witnesses[it->witness_count++] = hash;
    uint8_t digits[PADDED_CELLS] = {0};
    memcpy(digits, solution, in->units.cells);
    for (size_t cell = 0; cell < PADDED_CELLS; cell++) {
        uint16_t bit = bit_of(digits[cell]);
        it->twice[cell] |= it->once[cell] & bit;
        it->once[cell] |= bit;
    }
}

/* Writes the next search of a partial puzzle. It goes through the cells twice: first for the clues
 * without any witness, whose solutions are rare and so rule out most others. Returns false if every
 * clue is decided. */
static bool next_question(scan *in, partial *it, size_t slot) {
    unsigned cells = in->units.cells;
    for (; it->turn < 2 * cells; it->turn++) {
        unsigned cell = it->turn < cells ? it->turn : it->turn - cells;
        unsigned open = it->unasked[cell] & it->unexplored[cell] &
                        ~(it->turn < cells ? it->once : it->twice)[cell];
        if (!open)
            continue;
        uint16_t bit = (uint16_t)(open & -open), *marks = in->marks + slot * cells;
        it->unasked[cell] ^= bit;
        in->questions[slot] = (question){it, (uint16_t)cell, bit};
        memcpy(marks, it->unexplored, cells * sizeof *marks);
        marks[cell] = bit;
        return true;
    }
    return false;
}

static void find_candidates(const gm_units *units, const uint8_t *puzzle, uint16_t *candidates) {
    unsigned placed[3 * 9] = {0};
    for (unsigned cell = 0; cell < units->cells; cell++)
        for (size_t kind = 0; kind < 3; kind++)
            placed[units->of[cell][kind]] |= 1U << puzzle[cell] >> 1;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        const uint8_t *own = units->of[cell];
        unsigned seen = placed[own[0]] | placed[own[1]] | placed[own[2]];
        candidates[cell] =
            (uint16_t)(puzzle[cell] ? 1U << (puzzle[cell] - 1) : units->all_digits & ~seen);
    }
}

static void note_own_solution(const scan *in, partial *it) {
    bool fits = in->verdict == UNIQUE;
    for (unsigned cell = 0; cell < in->units.cells && fits; cell++)
        fits = !it->puzzle[cell] || it->puzzle[cell] == in->solution[cell];
    if (fits)
        note_witness(in, it, in->solution);
}

/* The partials take turns, so that each learns as much as it can before it asks again. */
static size_t plan_round(scan *in) {
    size_t count = 0;
    if (in->verdict == UNKNOWN) {
        find_candidates(&in->units, in->source, in->marks);
        in->questions[count++] = (question){0};
    }
    for (size_t before = SIZE_MAX; count != before;) {
        before = count;
        for (size_t i = 0; i < in->partial_count && count < ROUND_SEARCHES; i++)
            count += next_question(in, &in->partials[i], count);
    }
    return count;
}

static void take_verdict(scan *in) {
    in->verdict = UNSOLVABLE + (verdict)in->results->solutions;
    in->has_stopped = in->must_restart = in->verdict == SEVERAL;
    memcpy(in->solution, in->solutions[0], in->units.cells);
    for (size_t i = 0; i < in->partial_count; i++)
        note_own_solution(in, &in->partials[i]);
}

static void answer_round(scan *in, size_t count) {
    in->error = gm_run_batch(&(gm_batch){.options = &in->options,
                                         .count = count,
                                         .marks = in->marks,
                                         .solutions = in->solutions[0],
                                         .second_solutions = in->solutions[1],
                                         .results = in->results,
                                         .has_no_clashes = true});
    in->error = in->error ? in->error : gm_check_budget(&in->options, in->results, count);
    for (size_t i = 0; i < count && !in->error; i++) {
        const question *asked = &in->questions[i];
        if (!asked->about) {
            take_verdict(in);
            continue;
        }
        for (size_t k = 0; k < in->results[i].solutions; k++)
            note_witness(in, asked->about, in->solutions[k] + i * in->units.cells);
        if (in->results[i].solutions < 2)
            asked->about->unexplored[asked->cell] &= (uint16_t)~asked->digit_bit;
    }
}

static void hand_over(scan *in, partial *it) {
    for (unsigned cell = 0; cell < in->units.cells; cell++) {
        uint8_t before = it->puzzle[cell];
        FOR_EACH_BIT (digit, (unsigned)(it->wanted[cell] & it->once[cell] & ~it->twice[cell])) {
            it->puzzle[cell] = (uint8_t)(digit + 1);
            in->has_stopped = in->has_stopped || in->receive(in->context, it->puzzle);
        }
        it->puzzle[cell] = before;
    }
}

static void decide_partials(scan *in) {
    for (size_t count; !in->error && !in->has_stopped && (count = plan_round(in)) != 0;)
        answer_round(in, count);
    in->has_stopped |= in->error != GM_SUCCESS;
    for (size_t i = 0; i < in->partial_count && !in->has_stopped; i++)
        hand_over(in, &in->partials[i]);
    in->partial_count = 0;
}

static bool may_enter(const scan *in, unsigned cell) {
    return !in->puzzle[cell] && in->move.may_enter >> cell & 1;
}

static void add_partial(scan *in, unsigned first_cell) {
    partial *it = &in->partials[in->partial_count++];
    memset(it, 0, offsetof(partial, witnesses));
    memcpy(it->puzzle, in->puzzle, sizeof it->puzzle);
    find_candidates(&in->units, in->puzzle, it->unexplored);
    for (unsigned cell = first_cell; cell < in->units.cells; cell++) {
        /* If no clue is to enter, one that is there already stands in for it. */
        if (in->move.plus ? may_enter(in, cell) : it->puzzle[cell] != 0)
            it->wanted[cell] = it->unasked[cell] = it->unexplored[cell];
        if (!in->move.plus && it->puzzle[cell])
            break;
    }
    if (in->verdict != SEVERAL)
        it->unexplored[in->last_removed] &= (uint16_t) ~(1U << (in->source[in->last_removed] - 1));
    note_own_solution(in, it);
    if (in->partial_count == PARTIALS)
        decide_partials(in);
}

/* Clues leave and enter in the order of their cells, so that each set comes once. */

static void place_clues(scan *in, unsigned count, unsigned first_cell) {
    if (count <= 1) {
        add_partial(in, first_cell);
        return;
    }
    uint16_t candidates[81] = {0};
    find_candidates(&in->units, in->puzzle, candidates);
    for (unsigned cell = first_cell; cell < in->units.cells && !in->has_stopped; cell++) {
        if (!may_enter(in, cell))
            continue;
        FOR_EACH_BIT (digit, candidates[cell]) {
            in->puzzle[cell] = (uint8_t)(digit + 1);
            place_clues(in, count - 1, cell + 1);
        }
        in->puzzle[cell] = 0;
    }
}

static void remove_clues(scan *in, unsigned count, unsigned first_cell) {
    if (!count) {
        place_clues(in, in->move.plus, 0);
        return;
    }
    for (unsigned cell = first_cell; cell < in->units.cells && !in->has_stopped; cell++) {
        if (!in->source[cell] || !(in->move.may_leave >> cell & 1))
            continue;
        in->puzzle[in->last_removed = cell] = 0;
        remove_clues(in, count - 1, cell + 1);
        in->puzzle[cell] = in->source[cell];
    }
}

gm_error gm_each_neighbour(const gm_options *options, const uint8_t *puzzle, gm_move move,
                           gm_solution_fn *receive, void *context) {
    scan *in = malloc(sizeof *in);
    if (!in)
        return GM_ERROR_MEMORY;
    memset(in, 0, offsetof(scan, partials));
    in->options = *options;
    in->options.limit = 2;
    gm_make_units(&in->units, gm_shape_in(options));
    in->move = move;
    in->receive = receive;
    in->context = context;
    in->source = puzzle;
    memcpy(in->puzzle, puzzle, in->units.cells);
    in->verdict = move.minus == 1 ? UNKNOWN : SEVERAL;
    do {
        in->has_stopped = in->must_restart = false;
        remove_clues(in, move.minus, 0);
        decide_partials(in);
    } while (in->must_restart);
    gm_error error = in->error;
    free(in);
    return error;
}
