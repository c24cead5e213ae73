#include "lab/pairing.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"

enum { RESAMPLES = 2000 };

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The factor by which to widen a percentile interval, which is too narrow for few blocks. It is
 * Bessel's correction, times the ratio of Student's 97.5% quantile to the normal one, z. That ratio
 * is the Cornish-Fisher series up to its second order. */
static double widening(double blocks) {
    const double z = 1.96, square = z * z, freedom = blocks - 1;
    double student = 1 + (square + 1) / (4 * freedom) +
                     (5 * square * square + 16 * square + 3) / (96 * freedom * freedom);
    return student * sqrt(blocks / freedom);
}

gm_ratio gm_paired_ratio(const gm_pools *ours, const gm_pools *theirs, uint64_t seed) {
    uint32_t used[GM_POOLS], count = 0;
    double own = 0, other = 0, ratios[RESAMPLES];
    for (uint32_t i = 0; i < GM_POOLS; i++) {
        used[count] = i;
        count += ours->sum[i] && theirs->sum[i];
        own += (double)ours->sum[i];
        other += (double)theirs->sum[i];
    }
    gm_ratio ratio = {count ? own / other : (double)NAN, NAN, NAN};
    if (count < 2)
        return ratio;
    gm_random random = {seed};
    for (size_t k = 0; k < RESAMPLES; k++) {
        own = other = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t drawn = used[gm_random_below(&random, count)];
            own += (double)ours->sum[drawn];
            other += (double)theirs->sum[drawn];
        }
        ratios[k] = own / other;
    }
    qsort(ratios, RESAMPLES, sizeof *ratios, compare);
    ratio.low = ratio.value * pow(fmin(1, ratios[RESAMPLES / 40] / ratio.value), widening(count));
    ratio.high = ratio.value * pow(fmax(1, ratios[RESAMPLES - 1 - RESAMPLES / 40] / ratio.value),
                                   widening(count));
    return ratio;
}
