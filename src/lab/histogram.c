#include "lab/histogram.h"

void gm_histogram_move(gm_histogram *to, gm_histogram *from) {
    for (size_t i = 0, last = gm_bucket_of(from->max); i <= last; i++) {
        to->bucket[i] += from->bucket[i];
        from->bucket[i] = 0;
    }
    to->count += from->count;
    to->sum += from->sum;
    to->max = from->max > to->max ? from->max : to->max;
    from->count = from->sum = from->max = 0;
}

uint64_t gm_bucket_value(size_t bucket) {
    size_t octave = bucket >> GM_BUCKET_BITS, shift = octave ? octave - 1 : 0;
    uint64_t lowest = (uint64_t)(bucket - (shift << GM_BUCKET_BITS)) << shift;
    return lowest + ((uint64_t)1 << shift) / 2;
}

uint64_t gm_quantile(const gm_histogram *histogram, double share) {
    uint64_t seen = 0;
    for (size_t i = 0, last = gm_bucket_of(histogram->max); i < last; i++) {
        seen += histogram->bucket[i];
        if (seen && (double)seen >= share * (double)histogram->count)
            return gm_bucket_value(i);
    }
    return histogram->max;
}
