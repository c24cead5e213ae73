#include <string.h>

#include "solver/general/cover.h"

enum { ARENA_BYTES_A_CELL = 640, ALIGNMENT = 16, FIRST_ACTIVITY = 256 };

typedef struct block {
    char *base; /* NULL to measure only */
    size_t used;
} block;

static void *carve(block *from, size_t bytes) {
    size_t start = from->used;
    from->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return from->base ? from->base + start : NULL;
}

#define CARVE(array, count) ((array) = carve(from, (count) * sizeof *(array)))

/* Returns where the arrays that must start as zeros begin. */
static size_t lay_out(gm_cover *cover, block *from, size_t cells, size_t moves) {
    size_t padded = moves + GM_MOVE_BLOCK, groups = GM_GROUPS_PER_MOVE * cells;
    cover->arena_size = (unsigned)(cells * ARENA_BYTES_A_CELL / GM_ARENA_UNIT);
    CARVE(cover->arena, cells * ARENA_BYTES_A_CELL);
    CARVE(cover->move, moves);
    CARVE(cover->start, groups + 1);
    CARVE(cover->members, GM_GROUPS_PER_MOVE * moves);
    CARVE(cover->remaining, groups);
    CARVE(cover->level_of, moves);
    /* A move may be ruled out twice by one rival, in its column and in its box. */
    CARVE(cover->ruled_out, 2 * moves);
    CARVE(cover->urgent, 4 * groups + 1);
    CARVE(cover->marked, moves);
    CARVE(cover->activity, moves);
    size_t zeros = from->used;
    CARVE(cover->state, padded);
    CARVE(cover->rank, padded);
    CARVE(cover->watchers, moves);
    CARVE(cover->mark, moves);
    return zeros;
}

size_t gm_cover_bytes(gm_shape shape) {
    gm_cover unused;
    block measure = {NULL, 0};
    lay_out(&unused, &measure, gm_cells(shape), (size_t)gm_cells(shape) * gm_side(shape));
    return measure.used;
}

static uint32_t open_digits(const gm_cover *cover, unsigned cell) {
    return gm_is_single(cover->candidates[cell]) ? 0 : cover->candidates[cell];
}

/* Puts each move in its four groups. Returns the number of groups, whose sizes go to `size`. */
static unsigned assign_groups(gm_cover *cover, uint8_t *size) {
    const gm_units *units = cover->units;
    uint16_t group_of[3 * GM_MAX_SIDE][GM_MAX_SIDE]; /* from 1 */
    unsigned groups = 0;
    memset(group_of, 0, 3 * units->side * sizeof *group_of);
    for (unsigned cell = 0; cell < units->cells; cell++) {
        uint16_t own = 0;
        FOR_EACH_BIT (digit, open_digits(cover, cell)) {
            gm_move *move = &cover->move[cover->moves++];
            for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot++) {
                uint16_t *group = slot ? &group_of[units->of[cell][slot - 1]][digit] : &own;
                if (!*group)
                    *group = (uint16_t)++groups;
                move->group[slot] = *group - 1;
                move->position[slot] = size[*group - 1]++;
            }
        }
        cover->open_cells += own != 0;
    }
    return groups;
}

void gm_cover_build(gm_cover *cover, const gm_units *units, gm_rivalry *rivalry,
                    const uint32_t *candidates, void *memory) {
    block from = {memory, 0};
    size_t moves = 0;
    *cover = (gm_cover){
        .units = units, .rivalry = rivalry, .candidates = candidates, .arena_used = 1, .bump = 1};
    for (unsigned cell = 0; cell < units->cells; cell++)
        moves += gm_count_bits(open_digits(cover, cell));
    size_t zeros = lay_out(cover, &from, units->cells, moves);
    memset(from.base + zeros, 0, from.used - zeros);

    if (rivalry)
        gm_number_moves(rivalry, units, candidates);
    uint8_t size[GM_GROUPS_PER_MOVE * GM_MAX_CELLS] = {0};
    unsigned groups = assign_groups(cover, size);
    cover->start[0] = 0;
    for (unsigned group = 0; group < groups; group++) {
        cover->start[group + 1] = (uint16_t)(cover->start[group] + size[group]);
        cover->remaining[group] = (1U << size[group]) - 1;
    }
    for (unsigned i = 0; i < cover->moves; i++) {
        const gm_move *move = &cover->move[i];
        unsigned crowding = 1;
        for (size_t slot = 0; slot < GM_GROUPS_PER_MOVE; slot++) {
            cover->members[cover->start[move->group[slot]] + move->position[slot]] = (uint16_t)i;
            crowding *= size[move->group[slot]];
        }
        /* Until conflicts say otherwise, a move with few rivals is the likeliest to be right. */
        gm_set_activity(cover, i, (float)FIRST_ACTIVITY / (float)crowding);
    }
}

void gm_cover_candidates(const gm_cover *cover, uint32_t *candidates) {
    const int16_t *state = cover->state;
    for (unsigned cell = 0; cell < cover->units->cells; cell++) {
        candidates[cell] = cover->candidates[cell];
        FOR_EACH_BIT (digit, open_digits(cover, cell))
            candidates[cell] ^= (uint32_t)(*state++ == GM_RULED_OUT) << digit;
    }
}
