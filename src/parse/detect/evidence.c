/* What the grids say of their boards outright, which overrules the usual choices. */
#include "parse/detect/steps.h"

#include "parse/puzzle.h"

/* 1 if a grid up to 9x9 has zeros as digits, -1 if it cannot have, and 0 if it does not show. */
static int vote_on_zero(const gm_symbols *symbols, unsigned side) {
    size_t zeros = 0, blanks = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        zeros += symbols->symbol[i] == '0';
        blanks += gm_may_be_blank(symbols->symbol[i]);
    }
    if (zeros > side || !gm_families_that_fit(symbols, side) ||
        memchr(symbols->symbol, (int)('0' + side), symbols->count))
        return -1;
    return zeros && blanks > zeros;
}

void gm_apply_evidence(const gm_sample *sample, gm_layout *layout) {
    const gm_hints *hints = layout->hints;
    int from_zero[10] = {0};
    uint32_t stated = hints->box.box_rows ? UINT32_MAX : 0; /* a bit for each side */
    size_t count = layout->notation == GM_CELLS ? gm_tried_count(sample) : sample->count;
    for (size_t i = 0; i < count && hints->content == GM_PUZZLES; i++) {
        char unused[GM_DETAIL_SIZE];
        gm_symbols symbols;
        gm_span record =
            count == sample->count ? sample->record[i].text : gm_tried_record(sample, i);
        unsigned side =
            gm_record_symbols(layout, record, &symbols, unused) ? gm_settle_side(&symbols) : 0;
        if (side && side <= 9)
            from_zero[side] += vote_on_zero(&symbols, side);
        if (side && symbols.box.box_rows && !(stated >> side & 1)) {
            stated |= 1U << side;
            layout->board[side].shape = symbols.box;
            layout->sides_in_doubt &= ~(1U << side);
        }
    }
    for (unsigned side = 0; side <= 9; side++) {
        if (from_zero[side] > 0 && gm_hinted_side(hints) != side) {
            layout->board[side].alphabet = gm_usual_alphabet(GM_FROM_ZERO, side, false);
            layout->plain_sides &= ~(1U << side);
        }
    }
}
