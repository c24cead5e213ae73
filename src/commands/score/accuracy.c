#include "commands/score/accuracy.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/escape.h"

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

static double percent(double part, uint64_t whole) {
    return whole ? 100 * part / (double)whole : 0;
}

static void tell_share(gm_facts *facts, const char *key, const char *label, double part,
                       uint64_t whole) {
    gm_note_real(facts, key, part / (double)whole);
    gm_put_format(&facts->text, "%s%.2f%% (%.*f of %" PRIu64 ")", label, percent(part, whole),
                  part == floor(part) ? 0 : 2, part, whole);
}

/* Wilson's 95% interval, for one trial a puzzle. With several samples a puzzle it errs wide. */
static void tell_exact(gm_facts *facts, const char *label, const gm_accuracy *it) {
    const double z = 1.959964, n = (double)it->puzzles;
    double middle = (it->correct + z * z / 2) / (n + z * z);
    double half = z * sqrt(it->correct * (n - it->correct) / n + z * z / 4) / (n + z * z);
    gm_note_count(facts, "puzzles", it->puzzles);
    tell_share(facts, "exact_accuracy", label, it->correct, it->puzzles);
    if (!it->puzzles)
        return;
    double low = it->correct > 0 ? middle - half : 0, high = it->correct < n ? middle + half : 1;
    gm_note_real(facts, "low", low);
    gm_note_real(facts, "high", high);
    gm_put_format(&facts->text, ", 95%% interval %.1f%% to %.1f%%", 100 * low, 100 * high);
}

/* The text has the powers of two and the last, if there are several. */
static void tell_passes(gm_facts *facts, const gm_accuracy *it) {
    uint64_t most = it->fewest_samples ? it->fewest_samples : 1;
    facts->json.failed |= it->passes.failed;
    gm_note_open(facts, "pass_at", '{');
    for (uint64_t k = 1; k <= most; k++) {
        char key[GM_MAX_COUNT_TEXT + 1];
        double sum =
            k * sizeof sum <= it->passes.length ? ((const double *)it->passes.data)[k - 1] : 0;
        snprintf(key, sizeof key, "%" PRIu64, k);
        gm_note_real(facts, key, sum / (double)it->puzzles);
        if (k > 1 && (k == most || !(k & (k - 1))))
            gm_put_format(&facts->text, "; pass@%s %.2f%%", key, percent(sum, it->puzzles));
    }
    gm_note_close(facts, '}');
    gm_put_char(&facts->text, '\n');
}

void gm_tell_accuracy(gm_facts *facts, const gm_accuracy *all) {
    tell_exact(facts, "exact accuracy: ", all);
    tell_passes(facts, all);
    tell_share(facts, "cell_accuracy", "cell accuracy: ", all->cells_right, all->cells);
    tell_share(facts, "cell_accuracy_without_givens", "\nwithout the givens: ", all->blanks_right,
               all->blanks);
    if (all->missing)
        gm_tell_count(facts, "missing",
                      "\npuzzles without a prediction, which are wrong: ", all->missing);
    else
        gm_note_count(facts, "missing", 0);
    gm_put_char(&facts->text, '\n');
}

void gm_tell_group(gm_facts *facts, const char *name, const gm_accuracy *group) {
    gm_note_open(facts, name, '{');
    gm_put_string(&facts->text, "  ");
    gm_put_printable(&facts->text, gm_span_of(*name ? name : "(empty)"));
    tell_exact(facts, ": ", group);
    tell_passes(facts, group);
    gm_note_real(facts, "cell_accuracy", group->cells_right / (double)group->cells);
    gm_note_close(facts, '}');
}
