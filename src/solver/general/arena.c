/* The nogoods' fixed store. They are ranked by the levels they span, as in Glucose. */
#include <string.h>

#include "solver/general/cover.h"

enum { MOST_LEVELS = 63, UNUSED_PENALTY = 6, RANKS = MOST_LEVELS + UNUSED_PENALTY + 1 };

static unsigned units_for(unsigned size) {
    return 1 + (unsigned)((size * sizeof(uint16_t) + GM_ARENA_UNIT - 1) / GM_ARENA_UNIT);
}

bool gm_arena_has_room(const gm_cover *cover, unsigned nogoods) {
    return cover->arena_used + nogoods * units_for(cover->open_cells) <= cover->arena_size;
}

/* Takes in the nogood that lies at the end. */
static unsigned adopt(gm_cover *cover) {
    unsigned offset = cover->arena_used;
    gm_nogood *nogood = gm_nogood_at(cover, offset);
    for (size_t i = 0; i < 2; i++) {
        nogood->next[i] = cover->watchers[nogood->move[i]];
        cover->watchers[nogood->move[i]] = (uint16_t)offset;
    }
    cover->arena_used += units_for(nogood->size);
    return offset;
}

unsigned gm_store_nogood(gm_cover *cover, const uint16_t *moves, unsigned size, unsigned levels) {
    gm_nogood *nogood = gm_nogood_at(cover, cover->arena_used);
    *nogood = (gm_nogood){.size = (uint16_t)size,
                          .levels = (uint8_t)(levels < MOST_LEVELS ? levels : MOST_LEVELS),
                          .is_used = true};
    memcpy(nogood->move, moves, size * sizeof *moves);
    return adopt(cover);
}

static unsigned rank_of(const gm_nogood *nogood) {
    return nogood->levels + (nogood->levels && !nogood->is_used ? UNUSED_PENALTY : 0U);
}

/* Before nogoods are moved or dropped: a move that one has ruled out gets the earlier decisions as
 * its cause instead. */
static void detach_causes(gm_cover *cover) {
    for (unsigned i = 0, level = 0; i < cover->ruled_out_count; i++) {
        gm_move *move = &cover->move[cover->ruled_out[i]];
        while (level < cover->level && cover->ruled_out_before[level] <= i)
            level++;
        if (gm_kind_of(move->cause) == GM_BY_NOGOOD)
            move->cause = gm_because(GM_BY_DECISIONS, level);
    }
}

void gm_forget(gm_cover *cover) {
    unsigned space[RANKS] = {0}, end = cover->arena_used;
    for (unsigned at = 1, length; at < end; at += length) {
        length = units_for(gm_nogood_at(cover, at)->size);
        space[rank_of(gm_nogood_at(cover, at))] += length;
    }
    /* Keep every nogood of a rank better than `worst`, and the newest of that rank. */
    unsigned worst = 1, kept = space[0] + space[1];
    while (kept < end / 2 && worst + 1 < RANKS)
        kept += space[++worst];
    detach_causes(cover);
    memset(cover->watchers, 0, cover->moves * sizeof *cover->watchers);
    cover->arena_used = 1;
    for (unsigned at = 1, length; at < end; at += length) {
        gm_nogood *nogood = gm_nogood_at(cover, at);
        unsigned rank = rank_of(nogood);
        length = units_for(nogood->size);
        if (rank == worst && kept > end / 2) {
            kept -= length;
        } else if (rank <= worst) {
            nogood->is_used = false;
            memmove(gm_nogood_at(cover, cover->arena_used), nogood, (size_t)length * GM_ARENA_UNIT);
            adopt(cover);
        }
    }
}
