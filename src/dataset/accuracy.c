#include "dataset/accuracy.h"

#include <math.h>
#include <stdlib.h>

#include "base/escape.h"

enum { MOST_GROUPS = 10000 };

/* The chance that some of k samples, drawn from these without replacement, is correct: the unbiased
 * estimator of Chen and others, "Evaluating Large Language Models Trained on Code", 2021. */
static void add_passes(gm_accuracy *all, const gm_attempts *it) {
    if (!all->fewest_samples || it->count < all->fewest_samples)
        all->fewest_samples = it->count;
    while (all->passes.length < all->fewest_samples * sizeof(double) && !all->passes.failed)
        gm_put(&all->passes, &(double){0}, sizeof(double));
    double all_wrong = 1, wrong = (double)(it->count - it->correct);
    for (uint64_t k = 0; k < all->fewest_samples && !all->passes.failed; k++) {
        all_wrong *= fmax(wrong - (double)k, 0) / (double)(it->count - k);
        ((double *)all->passes.data)[k] += 1 - all_wrong;
    }
}

void gm_add_attempts(gm_accuracy *all, const gm_attempts *it) {
    all->puzzles++;
    all->cells += it->cells;
    all->blanks += it->blanks;
    all->missing += it->is_missing;
    if (it->is_missing)
        return;
    all->predictions += it->count;
    all->correct += (double)it->correct / (double)it->count;
    all->cells_right += (double)it->cells_right / (double)it->count;
    all->blanks_right += (double)it->blanks_right / (double)it->count;
    add_passes(all, it);
}

double gm_sum_of_passes(const gm_accuracy *all, uint64_t k) {
    return k * sizeof(double) <= all->passes.length ? ((const double *)all->passes.data)[k - 1] : 0;
}

gm_interval gm_interval_of(const gm_accuracy *all) {
    const double z = 1.959964, n = (double)all->puzzles, right = all->correct;
    double middle = (right + z * z / 2) / (n + z * z);
    double half = z * sqrt(right * (n - right) / n + z * z / 4) / (n + z * z);
    return (gm_interval){right > 0 ? middle - half : 0, right < n ? middle + half : 1};
}

static size_t count_groups(const gm_groups *all) {
    return all->by_name.items.length / sizeof(gm_group);
}

gm_group *gm_group_at(const gm_groups *all, size_t index) {
    return index < count_groups(all) ? (gm_group *)all->by_name.items.data + index : NULL;
}

bool gm_add_to_group(gm_groups *all, gm_span name, const gm_attempts *it, gm_failure *failure) {
    gm_group *group = gm_text_map_add(&all->by_name, name, sizeof *group, failure);
    if (group && !group->name)
        group->name = gm_copy(&all->names, name.at, gm_length(name), failure);
    if (!group || !group->name)
        return false;
    gm_add_attempts(&group->accuracy, it);
    return count_groups(all) <= MOST_GROUPS ||
           gm_fail(failure, "--by makes more than 10,000 groups");
}

static int by_name(const void *a, const void *b) {
    const char *first = ((const gm_group *)a)->name, *second = ((const gm_group *)b)->name;
    bool is_number = gm_is_json_number(gm_span_of(first));
    if (is_number != gm_is_json_number(gm_span_of(second)))
        return is_number ? -1 : 1;
    double lead = is_number ? strtod(first, NULL) - strtod(second, NULL) : 0;
    return lead < 0 ? -1 : lead > 0 ? 1 : strcmp(first, second);
}

void gm_sort_groups(gm_groups *all) {
    if (count_groups(all))
        qsort(all->by_name.items.data, count_groups(all), sizeof(gm_group), by_name);
}

void gm_groups_free(gm_groups *all) {
    for (size_t i = 0; i < count_groups(all); i++)
        gm_accuracy_free(&gm_group_at(all, i)->accuracy);
    gm_text_map_free(&all->by_name);
    gm_arena_free(&all->names);
}
