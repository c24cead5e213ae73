/* A nearly empty large board with further houses has a great many solutions, yet a search that
 * fills it at random is always stuck near the end. Grids with a regular pattern are easy to try: a
 * digit is a pair of numbers, modulo the two sides of a box, and each is a linear function of a
 * cell's band, its stack and its place in the box. The search is only told to try the best one's
 * moves first, so a pattern that breaks a few rules can still be of use, and none can make it
 * wrong. */
#include "base/random.h"
#include "solver/general/cover.h"

/* A few milliseconds, since most fail within a row. */
enum { PATTERNS_TRIED = 20000 };

/* Times the latest bump, this is more than conflicts can have given any move. */
enum { SUGGESTED_ACTIVITY = 64 };

typedef struct pattern {
    uint8_t symbol[GM_MAX_CELLS];
    uint32_t digits[GM_MAX_SIDE]; /* those that all of a symbol's cells allow */
    unsigned clashes;             /* between rivals */
} pattern;

static unsigned clashes_before(const gm_rivalry *rivalry, const uint64_t *same, unsigned cell) {
    unsigned clashes = 0;
    for (size_t word = 0; word <= cell / 64; word++)
        clashes += (rivalry->rivals[cell][word] & same[word]) != 0;
    return clashes;
}

/* Returns whether it obeys the units and the candidates, with fewer clashes than `limit`. */
static bool draw_pattern(const gm_cover *cover, gm_random *random, unsigned limit, pattern *it) {
    const gm_units *units = cover->units;
    unsigned high = units->shape.box_rows, wide = units->shape.box_cols, factor[8];
    uint32_t in_unit[3 * GM_MAX_SIDE] = {0};
    uint64_t cells_of[GM_MAX_SIDE][GM_CELL_WORDS] = {{0}};
    for (size_t i = 0; i < 8; i++)
        factor[i] = gm_random_below(random, i < 4 ? high : wide);
    for (unsigned symbol = 0; symbol < units->side; symbol++)
        it->digits[symbol] = units->all_digits;
    it->clashes = 0;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        unsigned row = cell / units->side, column = cell % units->side, first = 0, second = 0;
        const unsigned place[4] = {row / high, row % high, column / wide, column % wide};
        for (size_t i = 0; i < 4; i++) {
            first += factor[i] * place[i];
            second += factor[4 + i] * place[i];
        }
        unsigned symbol = first % high * wide + second % wide;
        for (const uint8_t *unit = units->of[cell]; unit < units->of[cell] + 3; unit++)
            if (!((in_unit[*unit] ^= 1U << symbol) >> symbol & 1))
                return false;
        it->symbol[cell] = (uint8_t)symbol;
        it->clashes += clashes_before(cover->rivalry, cells_of[symbol], cell);
        cells_of[symbol][cell / 64] |= (uint64_t)1 << cell % 64;
        if (!(it->digits[symbol] &= cover->candidates[cell]) || it->clashes >= limit)
            return false;
    }
    return true;
}

/* Leaves each symbol a digit of its own, taking those with the fewest first; or returns false. */
static bool name_symbols(pattern *it, unsigned side) {
    uint32_t named = 0, taken = 0;
    for (unsigned most = 1; most <= side; most++) {
        FOR_EACH_BIT (symbol, ((1U << side) - 1) & ~named) {
            uint32_t left = it->digits[symbol] & ~taken;
            if (!left)
                return false;
            if (gm_count_bits(left) <= most) {
                taken |= it->digits[symbol] = left & -left;
                named |= 1U << symbol;
            }
        }
    }
    return true;
}

void gm_suggest_pattern(gm_cover *cover, uint64_t attempt) {
    const gm_units *units = cover->units;
    gm_random random = gm_stream_for(0, attempt);
    pattern best = {.clashes = units->side}, next;
    for (size_t i = 0; i < PATTERNS_TRIED && best.clashes; i++)
        if (draw_pattern(cover, &random, best.clashes, &next) && name_symbols(&next, units->side))
            best = next;
    for (unsigned cell = 0; cell < units->cells && best.clashes < units->side; cell++) {
        unsigned move =
            cover->rivalry->move_at[cell][__builtin_ctz(best.digits[best.symbol[cell]])];
        if (move != GM_NO_MOVE)
            gm_set_activity(cover, move, cover->bump * SUGGESTED_ACTIVITY);
    }
}
