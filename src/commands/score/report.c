#include "commands/score/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/escape.h"

static double percent(double part, uint64_t whole) {
    return whole ? 100 * part / (double)whole : 0;
}

static void tell_share(gm_facts *facts, const char *key, const char *label, double part,
                       uint64_t whole) {
    gm_note_real(facts, key, part / (double)whole);
    gm_put_format(&facts->text, "%s%.2f%% (%.*f of %" PRIu64 ")", label, percent(part, whole),
                  part == floor(part) ? 0 : 2, part, whole);
}

static void tell_exact(gm_facts *facts, const char *label, const gm_accuracy *it) {

    gm_note_count(facts, "puzzles", it->puzzles);
    tell_share(facts, "exact_accuracy", label, it->correct, it->puzzles);
    if (!it->puzzles)
        return;
    gm_interval interval = gm_interval_of(it);
    gm_note_real(facts, "low", interval.low);
    gm_note_real(facts, "high", interval.high);
    gm_put_format(&facts->text, ", 95%% interval %.1f%% to %.1f%%", 100 * interval.low,
                  100 * interval.high);
}

/* The text has the powers of two and the last, if there are several. */
static void tell_passes(gm_facts *facts, const gm_accuracy *it) {
    uint64_t most = it->fewest_samples ? it->fewest_samples : 1;
    facts->json.failed |= it->passes.failed;
    gm_note_open(facts, "pass_at", '{');
    for (uint64_t k = 1; k <= most; k++) {
        char key[GM_MAX_COUNT_TEXT + 1];
        double sum = gm_sum_of_passes(it, k);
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
