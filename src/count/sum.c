#include "count/sum.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "solver/isa.h"
#include "threads/parallel.h"

#define INLINE static inline __attribute__((always_inline))

/* A number for each way of a block. A band has at most 1,728 fillings for one choice of splits. */
typedef uint16_t numbers __attribute__((vector_size(2 * GM_BLOCK_WAYS), may_alias));

/* The same bits as pairs of lanes, and as fours. */
typedef uint32_t pairs __attribute__((vector_size(2 * GM_BLOCK_WAYS), may_alias));
typedef int32_t half_pairs __attribute__((vector_size(GM_BLOCK_WAYS), may_alias));
typedef double reals __attribute__((vector_size(2 * GM_BLOCK_WAYS)));

typedef struct workspace {
    numbers meets_lanes[GM_SPLITS]; /* by split into rows of the lanes' box: 1 or 0 */
    numbers row[GM_SPLITS];
    numbers tables[];
} workspace;

typedef struct summing {
    const gm_options *options;
    const gm_band_plan *plan;
    pthread_mutex_t lock;
    gm_wide total;
    uint64_t told;
} summing;

#define FOR_EACH_MET(index, meetings, split)                                                       \
    for (size_t word = 0; word < (meetings)->words; word++)                                        \
        for (uint64_t bits = (meetings)->bits[(split) * (meetings)->words + word], (index);        \
             bits && ((index) = 64 * word + (size_t)__builtin_ctzll(bits), true);                  \
             bits &= bits - 1)

INLINE void meet_lanes(const gm_band_plan *plan, size_t band, const gm_way *block, size_t ways,
                       workspace *work) {
    gm_triple columns[GM_BLOCK_WAYS] = {0}, rows[3];
    for (size_t lane = 0; lane < ways; lane++)
        columns[lane] = plan->stack[GM_IN_LANES]->splits[band][block[lane].split[band]];
    for (size_t i = 0; i < plan->band[band].split_count[GM_IN_LANES]; i++) {
        uint16_t meets[GM_BLOCK_WAYS];
        gm_rows_within(plan->marks[GM_IN_LANES].row[band], plan->band[band].splits[GM_IN_LANES][i],
                       rows);
        for (size_t lane = 0; lane < GM_BLOCK_WAYS; lane++)
            meets[lane] = gm_splits_meet(rows, columns[lane]);
        memcpy(&work->meets_lanes[i], meets, sizeof meets);
    }
}

/* A filling of a band is a way to split its boxes into rows, each of which meets its box's columns.
 * Ways with the same split of the outer box are added up first, in one row of the table. */
INLINE void make_table(const gm_band_plan *plan, size_t band, workspace *work, numbers *table) {
    const gm_way *way = plan->band[band].ways, *end = way + plan->band[band].way_count;
    size_t width = plan->stack[GM_INNER]->split_count[band];
    memset(table, 0, gm_table_size(plan->stack, band) * sizeof *table);
    while (way < end) {
        size_t outer = way->split[GM_OUTER];
        memset(work->row, 0, width * sizeof *work->row);
        for (; way < end && way->split[GM_OUTER] == outer; way++) {
            numbers meets = work->meets_lanes[way->split[GM_IN_LANES]];
            FOR_EACH_MET (column, &plan->meetings[band][GM_INNER], way->split[GM_INNER])
                work->row[column] += meets;
        }
        FOR_EACH_MET (row, &plan->meetings[band][GM_OUTER], outer)
            for (size_t column = 0; column < width; column++)
                table[row * width + column] += work->row[column];
    }
}

/* Adds the products of two vectors' numbers to two of half as many. */
INLINE void add_products(reals sums[2], const pairs *a, const pairs *b) {
    for (size_t i = 0; i < 2; i++)
        sums[i] += __builtin_convertvector(((const half_pairs *)a)[i], reals) *
                   __builtin_convertvector(((const half_pairs *)b)[i], reals);
}

/* The sum over the inner stack's ways, for one row of each band's table. Ways with the same first
 * split share a factor. Sums stay below 94,080 * 1,728^3, so doubles hold them exactly. */
INLINE gm_wide sum_rows(const gm_chute *inner, const numbers *const row[3],
                        const uint32_t weights[GM_BLOCK_WAYS]) {
    reals even_sums[2] = {0}, odd_sums[2] = {0};
    for (const gm_way *way = inner->ways, *end = way + inner->way_count; way < end;) {
        size_t first = way->split[0];
        pairs even = {0}, odd = {0}, shared = (pairs)row[0][first];
        for (const gm_way *last = way + inner->run[first]; way < last; way++) {
            pairs second = (pairs)row[1][way->split[1]], third = (pairs)row[2][way->split[2]];
            even += (second & 0xffff) * (third & 0xffff);
            odd += (second >> 16) * (third >> 16);
        }
        pairs shared_even = shared & 0xffff, shared_odd = shared >> 16;
        add_products(even_sums, &even, &shared_even);
        add_products(odd_sums, &odd, &shared_odd);
    }
    gm_wide sum = 0;
    for (size_t i = 0; i < GM_BLOCK_WAYS / 2; i++)
        sum += (gm_wide)(uint64_t)(int64_t)even_sums[i / 4][i % 4] * weights[2 * i] +
               (gm_wide)(uint64_t)(int64_t)odd_sums[i / 4][i % 4] * weights[2 * i + 1];
    return sum;
}

INLINE gm_wide sum_block(const summing *all, size_t block, workspace *work) {
    const gm_band_plan *plan = all->plan;
    const gm_chute *outer = plan->stack[GM_OUTER], *inner = plan->stack[GM_INNER];
    const gm_way *ways = plan->lane_ways + block * GM_BLOCK_WAYS;
    size_t left = plan->lane_way_count - block * GM_BLOCK_WAYS,
           count = left < GM_BLOCK_WAYS ? left : GM_BLOCK_WAYS;
    uint32_t weights[GM_BLOCK_WAYS] = {0};
    for (size_t lane = 0; lane < count; lane++)
        weights[lane] = ways[lane].weight;
    numbers *table[4] = {work->tables};
    for (size_t band = 0; band < 3; band++) {
        meet_lanes(plan, band, ways, count, work);
        make_table(plan, band, work, table[band]);
        table[band + 1] = table[band] + gm_table_size(plan->stack, band);
    }
    gm_wide sum = 0;
    for (size_t i = 0; i < outer->way_count && !gm_is_cancelled(all->options); i++) {
        const numbers *row[3];
        for (size_t band = 0; band < 3; band++)
            row[band] = table[band] + outer->ways[i].split[band] * inner->split_count[band];
        sum += sum_rows(inner, row, weights);
    }
    return sum * outer->ways->weight * inner->ways->weight;
}

static gm_wide sum_block_baseline(const summing *all, size_t block, workspace *work) {
    return sum_block(all, block, work);
}

#ifdef __x86_64__
__attribute__((target("avx2,bmi")))
#endif
static gm_wide
sum_block_wide(const summing *all, size_t block, workspace *work) {
    return sum_block(all, block, work);
}

static void add_to_total(summing *all, gm_wide more) {
    /* Without a limit, one that keeps a listener's sum from wrapping. */
    uint64_t most_told = all->options->limit ? all->options->limit : (uint64_t)1 << 56;
    pthread_mutex_lock(&all->lock);
    all->total += more;
    uint64_t known = all->total < most_told ? (uint64_t)all->total : most_told;
    uint64_t untold = known > all->told ? known - all->told : 0;
    all->told += untold;
    pthread_mutex_unlock(&all->lock);
    if (untold)
        gm_tell_progress(all->options, GM_SOLUTIONS, untold);
}

static gm_error sum_blocks(void *context, size_t first, size_t count) {
    summing *all = context;
    const gm_chute *const *stack = all->plan->stack;
    size_t entries = gm_table_size(stack, 0) + gm_table_size(stack, 1) + gm_table_size(stack, 2);
    workspace *work = aligned_alloc(sizeof(numbers), sizeof *work + entries * sizeof(numbers));
    if (!work)
        return GM_ERROR_MEMORY;
    bool is_baseline = gm_isa_find((gm_isa)all->options->isa)->isa == GM_ISA_BASELINE;
    for (size_t block = first; block < first + count && !gm_is_cancelled(all->options); block++) {
        gm_wide sum = (is_baseline ? sum_block_baseline : sum_block_wide)(all, block, work);
        add_to_total(all, sum);
    }
    free(work);
    return gm_is_cancelled(all->options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}

gm_error gm_sum_bands(const gm_options *options, const gm_band_plan *plan, uint64_t told,
                      gm_wide *count) {
    summing all = {options, plan, PTHREAD_MUTEX_INITIALIZER, 0, told};
    gm_error error =
        gm_in_parallel(options, gm_blocks_of(plan->lane_way_count), 1, sum_blocks, &all);
    pthread_mutex_destroy(&all.lock);
    *count = all.total;
    return error;
}
