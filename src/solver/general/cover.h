/* A grid as a problem of exact cover, and the state of a search through it.
 *
 * A move puts a digit in a cell. It lies in four groups, of which each must have exactly one move
 * made: its cell, and its digit's places in the row, the column and the box. What the search learns
 * are nogoods: sets of moves that cannot all be made. */
#pragma once

#include "solver/general/rivalry.h"

/* The groups of a rivalry are numbered from GM_FURTHER_GROUPS on. */
enum { GM_GROUPS_PER_MOVE = 4, GM_FURTHER_GROUPS = GM_GROUPS_PER_MOVE * GM_MAX_CELLS };

/* Why a move was made or ruled out: a kind in the low bits, and a number above them. */
typedef uint32_t gm_cause;
enum {
    GM_BY_DECISIONS, /* the first so many; a decision itself has none */
    GM_BY_RIVAL,     /* a move in one of its groups */
    GM_BY_GROUP,     /* that has no other move left */
    GM_BY_NOGOOD,    /* whose other moves are all made */
    GM_CAUSE_BITS = 2
};

static inline gm_cause gm_because(unsigned kind, unsigned number) {
    return number << GM_CAUSE_BITS | kind;
}

static inline unsigned gm_kind_of(gm_cause cause) {
    return cause & ((1U << GM_CAUSE_BITS) - 1);
}

typedef struct gm_move {
    uint16_t group[GM_GROUPS_PER_MOVE];
    uint8_t position[GM_GROUPS_PER_MOVE];
    gm_cause cause;
} gm_move;

enum { GM_RULED_OUT = -1, GM_OPEN, GM_MADE };

/* The first two moves are watched: while they are not made, nothing follows from the nogood. */
typedef struct gm_nogood {
    uint16_t next[2]; /* in the lists of those two */
    uint16_t size;
    uint8_t levels; /* how many levels of decision it spans; 0 keeps it for good */
    uint8_t is_used;
    uint16_t move[];
} gm_nogood;

enum { GM_ARENA_UNIT = sizeof(gm_nogood), GM_MOVE_BLOCK = 64 };

/* The arrays are carved from one block of the caller's stack. */
typedef struct gm_cover {
    const gm_units *units;
    gm_rivalry *rivalry;        /* optional */
    const uint32_t *candidates; /* at the root; the moves are the open cells' in order */
    unsigned moves, open_cells;
    gm_move *move;
    uint16_t *start, *members; /* a group's moves run from its start to the next group's */

    int16_t *state;      /* by move, padded to whole blocks */
    uint32_t *remaining; /* by group: a bit for each move not ruled out */
    uint16_t *level_of;  /* by move made */
    uint16_t made[GM_MAX_CELLS], *ruled_out, *urgent; /* trails, and groups with one move or none */
    unsigned made_count, watched_count, ruled_out_count, urgent_count;
    unsigned level;
    uint16_t decision[GM_MAX_CELLS]; /* these three by level, less one */
    uint16_t made_before[GM_MAX_CELLS], ruled_out_before[GM_MAX_CELLS];
    gm_cause conflict;

    char *arena; /* nogoods, by offset in GM_ARENA_UNIT; 0 is none */
    unsigned arena_used, arena_size;
    uint16_t *watchers; /* by move */
    uint16_t *marked;
    uint8_t *mark;
    float *activity, bump; /* how much each move has had to do with recent conflicts */
    int16_t *rank;         /* the top bits of that, which are quick to scan */
} gm_cover;

/* build.c */

/* The size of the block for any grid of this shape. */
size_t gm_cover_bytes(gm_shape shape);

/* Singles must have been applied to the candidates, which must outlast the cover. */
void gm_cover_build(gm_cover *cover, const gm_units *units, gm_rivalry *rivalry,
                    const uint32_t *candidates, void *memory);

/* The candidates that are not ruled out now. */
void gm_cover_candidates(const gm_cover *cover, uint32_t *candidates);

static inline void gm_set_activity(gm_cover *cover, unsigned move, float activity) {
    union {
        float value;
        uint32_t bits;
    } same = {activity};
    cover->activity[move] = activity;
    cover->rank[move] = (int16_t)(same.bits >> 16 | 1);
}

/* propagate.c */

static inline gm_nogood *gm_nogood_at(const gm_cover *cover, unsigned offset) {
    return (gm_nogood *)(void *)(cover->arena + (size_t)offset * GM_ARENA_UNIT);
}

/* Both take an open move. */
void gm_decide(gm_cover *cover, unsigned move);
void gm_rule_out(gm_cover *cover, unsigned move, gm_cause cause);

/* Returns false on a conflict. */
bool gm_propagate(gm_cover *cover);
void gm_backtrack(gm_cover *cover, unsigned level);

/* learn.c */

/* Learns a nogood from the conflict, goes back to where it first applies, but not below `floor`,
 * and applies it. */
void gm_learn(gm_cover *cover, unsigned floor);

/* Likewise with a nogood of the present decisions, which is never forgotten. */
void gm_forbid_decisions(gm_cover *cover);

/* pattern.c */

/* Makes the moves of a regular grid the most active, if one fits the candidates. It needs a
 * rivalry. Each attempt looks at other grids. */
void gm_suggest_pattern(gm_cover *cover, uint64_t attempt);

/* arena.c */

/* Whether so many more nogoods are sure to fit. */
bool gm_arena_has_room(const gm_cover *cover, unsigned nogoods);

/* Returns its offset. */
unsigned gm_store_nogood(gm_cover *cover, const uint16_t *moves, unsigned size, unsigned levels);

/* Forgets the worse half. The search must never again learn from the present level. */
void gm_forget(gm_cover *cover);
