#include "lab/rules.h"

static void fork_on_cell(const gm_trial *trial, unsigned cell, uint32_t digits, gm_fork *fork) {
    FOR_EACH_BIT (digit, trial->candidates[cell] & digits)
        fork->branch[fork->count++] = (gm_branch){cell, (uint32_t)digit + 1};
}

/* The open cells that are peers of this one and hold any of these digits. */
static uint32_t count_peers(const gm_trial *trial, unsigned cell, uint32_t digits) {
    const gm_units *units = trial->units;
    const uint8_t *own = units->of[cell];
    uint32_t count = 0;
    if (trial->network) {
        FOR_EACH_LISTED (peer, trial->network->peers_of, cell)
            count += !trial->digits[*peer] && trial->candidates[*peer] & digits;
        return count;
    }
    for (size_t kind = 0; kind < 3; kind++) {
        for (unsigned i = 0; i < units->side; i++) {
            unsigned peer = units->cell[own[kind]][i];
            bool is_new = kind == GM_BOX ? peer != cell : units->of[peer][GM_BOX] != own[GM_BOX];
            count += is_new && !trial->digits[peer] && trial->candidates[peer] & digits;
        }
    }
    return count;
}

static unsigned options_at(const gm_trial *trial, unsigned cell) {
    return trial->digits[cell] ? UINT8_MAX : gm_count_bits(trial->candidates[cell]);
}

static void nth_open_cell(const gm_trial *trial, unsigned skipped, gm_fork *fork) {
    unsigned cell = 0;
    while (trial->digits[cell] || skipped--)
        cell++;
    fork_on_cell(trial, cell, UINT32_MAX, fork);
}

static void first_cell(gm_trial *trial, gm_fork *fork) {
    nth_open_cell(trial, 0, fork);
}

static void random_cell(gm_trial *trial, gm_fork *fork) {
    nth_open_cell(trial, gm_random_below(&trial->random, trial->open), fork);
}

static void fewest_candidates(gm_trial *trial, gm_fork *fork) {
    unsigned best = UINT32_MAX;
    for (unsigned cell = 0; cell < trial->units->cells; cell++) {
        unsigned ranked = options_at(trial, cell) << 16 | cell;
        best = ranked < best ? ranked : best;
    }
    fork_on_cell(trial, best & 0xffff, UINT32_MAX, fork);
}

static void fewest_then_most_peers(gm_trial *trial, gm_fork *fork) {
    fewest_candidates(trial, fork);
    unsigned fewest = fork->count, best = 0, most = 0;
    if (fewest < 2)
        return;
    for (unsigned cell = 0; cell < trial->units->cells; cell++) {
        unsigned peers =
            options_at(trial, cell) == fewest ? 1 + count_peers(trial, cell, UINT32_MAX) : 0;
        best = peers > most ? cell : best;
        most = peers > most ? peers : most;
    }
    fork->count = 0;
    fork_on_cell(trial, best, UINT32_MAX, fork);
}

static void fewest_candidates_or_places(gm_trial *trial, gm_fork *fork) {
    const gm_units *units = trial->units;
    fewest_candidates(trial, fork);
    for (unsigned unit = 0; unit < gm_house_count(trial) && fork->count > 1; unit++) {
        const uint16_t *cells = gm_house(trial, unit);
        uint32_t places[GM_MAX_SIDE] = {0}, unplaced = units->all_digits;
        for (unsigned i = 0; i < units->side; i++) {
            unsigned cell = cells[i];
            unplaced &= trial->digits[cell] ? ~trial->candidates[cell] : UINT32_MAX;
            FOR_EACH_BIT (digit, trial->candidates[cell])
                places[digit] |= 1U << i;
        }
        FOR_EACH_BIT (digit, unplaced) {
            if (gm_count_bits(places[digit]) >= fork->count)
                continue;
            fork->count = 0;
            FOR_EACH_BIT (i, places[digit])
                fork_on_cell(trial, cells[i], 1U << digit, fork);
        }
    }
}

/* Each unit or condition that the cell is in counts once, and once more for each dead end. */
static uint64_t weight_at(const gm_trial *trial, unsigned cell) {
    const uint8_t *own = trial->units->of[cell];
    if (!trial->network)
        return 3 + trial->weight[own[0]] + trial->weight[own[1]] + trial->weight[own[2]];
    uint64_t weight = 0;
    FOR_EACH_LISTED (condition, trial->network->conditions_of, cell)
        weight += 1 + trial->weight[*condition];
    return weight;
}

/* The cell with the lowest ratio of candidates to dead ends met in its units (Boussemart, Hemery,
 * Lecoutre and Sais). */
static void weighted_degree(gm_trial *trial, gm_fork *fork) {
    uint64_t best_count = 1, best_weight = 0;
    unsigned best = 0;
    for (unsigned cell = 0; cell < trial->units->cells; cell++) {
        if (trial->digits[cell])
            continue;
        uint64_t weight = weight_at(trial, cell), count = options_at(trial, cell);
        if (count * best_weight < best_count * weight) {
            best = cell;
            best_count = count;
            best_weight = weight;
        }
    }
    fork_on_cell(trial, best, UINT32_MAX, fork);
}

static void ask_plugin(gm_trial *trial, gm_fork *fork) {
    const gm_units *units = trial->units;
    if (trial->emptied >= 0)
        return;
    gm_branch asked = trial->options->branch(&(gm_position){
        sizeof(gm_position), trial->candidates, trial->digits, gm_random_next(&trial->random),
        units->shape.box_rows, units->shape.box_cols, units->side, trial->depth,
        trial->shown->house_cells, trial->shown->peers_of.items, trial->shown->peers_of.first,
        trial->shown->houses});
    uint32_t first = asked.digit && asked.digit <= units->side ? 1U << (asked.digit - 1) : 0;
    if (asked.cell >= units->cells || trial->digits[asked.cell] ||
        (asked.digit && !(trial->candidates[asked.cell] & first))) {
        trial->error = GM_ERROR_BRANCH;
        return;
    }
    fork->is_first_fixed = first;
    fork_on_cell(trial, asked.cell, first, fork);
    fork_on_cell(trial, asked.cell, ~first, fork);
}

const gm_lab_rule gm_branchings[] = {
    {"first", .choose = first_cell},
    {"random", .choose = random_cell},
    {"mrv", .choose = fewest_candidates},
    {"mrv-degree", .choose = fewest_then_most_peers},
    {"unit", .choose = fewest_candidates_or_places},
    {"wdeg", .choose = weighted_degree},
    {"plugin", .choose = ask_plugin},
    {0},
};

static uint32_t chance(gm_trial *trial, gm_branch branch) {
    (void)branch;
    return (uint32_t)gm_random_next(&trial->random);
}

static uint32_t candidates_removed(gm_trial *trial, gm_branch branch) {
    return count_peers(trial, branch.cell, 1U << (branch.digit - 1));
}

const gm_lab_rule gm_orderings[] = {{"ascending", .cost = NULL},
                                    {"random", .cost = chance},
                                    {"lcv", .cost = candidates_removed},
                                    {0}};
