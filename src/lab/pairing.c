/* A symmetric bootstrap-t interval for the logarithm of the ratio. Each resample tells how many of
 * its own standard errors it lies from the estimate, and the interval reaches as many as 95% of
 * them stay within. Plain percentiles are too narrow for times, which have long tails. */
#include "lab/pairing.h"

#include <math.h>
#include <stdlib.h>

/* Of fewer pools, over 5% of the resamples repeat a single one, and have no standard error. */
enum { RESAMPLES = 1000, FEWEST_POOLS = 4 };

typedef struct sums {
    double ours, theirs, ours_squared, theirs_squared, product;
} sums;

static void add(sums *to, double ours, double theirs) {
    to->ours += ours;
    to->theirs += theirs;
    to->ours_squared += ours * ours;
    to->theirs_squared += theirs * theirs;
    to->product += ours * theirs;
}

/* Of the logarithm, by the delta method: the root of the summed squares of the differences between
 * each pool's shares of the two totals. */
static double standard_error(const sums *of) {
    return sqrt(fmax(0, of->ours_squared / (of->ours * of->ours) +
                            of->theirs_squared / (of->theirs * of->theirs) -
                            2 * (of->product / (of->ours * of->theirs))));
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

gm_ratio gm_paired_ratio(const gm_pools *ours, const gm_pools *theirs, uint64_t seed) {
    double own[GM_POOLS], other[GM_POOLS], distances[RESAMPLES];
    uint32_t count = 0;
    sums all = {0};
    for (uint32_t i = 0; i < GM_POOLS; i++) {
        own[count] = (double)ours->sum[i];
        other[count] = (double)theirs->sum[i];
        add(&all, own[count], other[count]);
        count += ours->sum[i] || theirs->sum[i];
    }
    if (all.ours == 0 || all.theirs == 0)
        return (gm_ratio){NAN, NAN, NAN};
    double ratio = all.ours / all.theirs, error = standard_error(&all);
    if (count < FEWEST_POOLS)
        return (gm_ratio){ratio, NAN, NAN};
    if (error == 0)
        return (gm_ratio){ratio, ratio, ratio};
    gm_random random = {seed};
    for (size_t k = 0; k < RESAMPLES; k++) {
        sums some = {0};
        for (size_t i = 0; i < count; i++) {
            uint32_t drawn = gm_random_below(&random, count);
            add(&some, own[drawn], other[drawn]);
        }
        double distance = fabs(log(some.ours / some.theirs / ratio)) / standard_error(&some);
        distances[k] = isnan(distance) ? (double)INFINITY : distance;
    }
    qsort(distances, RESAMPLES, sizeof *distances, compare);
    double factor = exp(error * distances[RESAMPLES - RESAMPLES / 20]);
    return isfinite(factor) ? (gm_ratio){ratio, ratio / factor, ratio * factor}
                            : (gm_ratio){ratio, NAN, NAN};
}
