#include "count/plan.h"

#include <stdlib.h>

/* Chutes 0 to 2 are the stacks, and 3 to 5 those of the transposed grid. */
static gm_chute_marks marks_of(const uint32_t candidates[81], size_t chute) {
    gm_chute_marks marks = {0};
    for (size_t row = 0; row < 9; row++) {
        for (unsigned k = 0; k < 3; k++) {
            size_t column = chute % 3 * 3 + k,
                   cell = chute < 3 ? 9 * row + column : 9 * column + row;
            marks.row[row / 3][row % 3] |= candidates[cell] << GM_TRIPLE_SHIFT * k;
        }
    }
    return marks;
}

/* Returns whether any two digits have the same candidates. */
static bool find_twins(const uint32_t candidates[81], uint8_t twin_of[9]) {
    bool has_twins = false;
    for (uint8_t digit = 0; digit < 9; digit++) {
        uint32_t differ = 0; /* the digits that are somewhere unlike this one */
        for (size_t cell = 0; cell < 81; cell++)
            differ |= candidates[cell] ^ -(candidates[cell] >> digit & 1);
        twin_of[digit] = (uint8_t)__builtin_ctz(~differ);
        has_twins |= twin_of[digit] != digit;
    }
    return has_twins;
}

static uint64_t work_of(const gm_chute *const stack[3], size_t lane_ways) {
    enum { OUTER_WORK = 32, RUN_WORK = 6, ENTRY_WORK = 32 };
    size_t entries = gm_table_size(stack, 0) + gm_table_size(stack, 1) + gm_table_size(stack, 2);
    if (entries * GM_BLOCK_WAYS * sizeof(uint16_t) > GM_MOST_TABLE_BYTES)
        return UINT64_MAX;
    size_t inner = stack[GM_INNER]->way_count + RUN_WORK * stack[GM_INNER]->split_count[0];
    return gm_blocks_of(lane_ways) *
           (stack[GM_OUTER]->way_count * (OUTER_WORK + inner) + ENTRY_WORK * entries);
}

/* Takes this chute for the lanes if that is the least work so far. Returns whether it did. */
static bool try_lanes(gm_band_plan *plan, const gm_chute_marks marks[6], size_t chute,
                      const gm_way *ways, size_t way_count) {
    bool is_taken = false;
    for (size_t turn = 1; turn < 3; turn++) {
        size_t first = chute / 3 * 3;
        size_t order[3] = {first + (chute + turn) % 3, first + (chute + 2 * turn) % 3, chute};
        const gm_chute *stack[3] = {&plan->chutes[order[0]], &plan->chutes[order[1]],
                                    &plan->chutes[chute]};
        uint64_t work = work_of(stack, way_count);
        if (work >= plan->work)
            continue;
        for (size_t i = 0; i < 3; i++) {
            plan->stack[i] = stack[i];
            plan->marks[i] = marks[order[i]];
        }
        plan->lane_ways = ways;
        plan->lane_way_count = way_count;
        plan->work = work;
        is_taken = true;
    }
    return is_taken;
}

gm_band_plan *gm_plan_bands(const uint32_t candidates[81]) {
    gm_band_plan *plan = malloc(sizeof *plan);
    if (!plan)
        return NULL;
    gm_chute_marks marks[6];
    uint8_t twin_of[9];
    bool has_twins = find_twins(candidates, twin_of);
    for (size_t i = 0; i < 6; i++) {
        marks[i] = marks_of(candidates, i);
        gm_list_ways(&plan->chutes[i], &marks[i], true);
    }
    plan->work = UINT64_MAX;
    for (size_t i = 0, spare = 0; i < 6; i++) {
        const gm_chute *chute = &plan->chutes[i];
        gm_way *merged = plan->merged[spare];
        size_t count =
            has_twins ? gm_merge_digits(chute, &marks[i], twin_of, merged) : chute->way_count;
        if (!count) {
            free(plan);
            return NULL;
        }
        spare ^= try_lanes(plan, marks, i, has_twins ? merged : chute->ways, count);
    }
    return plan;
}

static gm_chute_marks marks_of_band(const gm_band_plan *plan, size_t band) {
    gm_chute_marks marks = {0};
    for (size_t box = 0; box < 3; box++)
        for (unsigned row = 0; row < 3; row++)
            for (unsigned column = 0; column < 3; column++)
                marks.row[box][column] |= gm_part_of(plan->marks[box].row[band][row], column)
                                          << GM_TRIPLE_SHIFT * row;
    return marks;
}

static void find_meetings(gm_band_plan *plan, size_t band, size_t box) {
    struct gm_meetings *to = &plan->meetings[band][box];
    const gm_triple *columns = plan->stack[box]->splits[band];
    size_t count = plan->stack[box]->split_count[band];
    to->words = (count + 63) / 64;
    for (size_t i = 0; i < plan->band[band].split_count[box]; i++) {
        gm_triple rows[3];
        gm_rows_within(plan->marks[box].row[band], plan->band[band].splits[box][i], rows);
        for (size_t word = 0; word < to->words; word++) {
            uint64_t bits = 0;
            for (size_t k = 64 * word; k < count && k < 64 * word + 64; k++)
                bits |= (uint64_t)gm_splits_meet(rows, columns[k]) << k % 64;
            to->bits[i * to->words + word] = bits;
        }
    }
}

void gm_complete_plan(gm_band_plan *plan) {
    for (size_t band = 0; band < 3; band++) {
        gm_chute_marks marks = marks_of_band(plan, band);
        gm_list_ways(&plan->band[band], &marks, false);
        find_meetings(plan, band, GM_OUTER);
        find_meetings(plan, band, GM_INNER);
    }
}
