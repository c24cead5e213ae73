#include "rating/branches.h"

#include "rating/nesting.h"
#include "rating/reasons.h"

/* One supposition, within those that it is nested in. */
typedef struct scope {
    const gm_options *options;
    gm_proofs *proofs;
    const gm_consequences *all;
    struct scope *outer;
    unsigned depth;
    uint32_t written[GM_FACTS]; /* for each fact that has a link: its index plus 1 */
} scope;

static uint32_t write_link(scope *in, unsigned fact);

static const char *rule_of(const gm_consequences *all, unsigned fact) {
    unsigned reason = all->reason[fact];
    if (reason < GM_SUPPOSED)
        return gm_rule_between(reason % GM_ON / 9, fact % GM_ON / 9);
    if (reason >= GM_BY_LIST && !gm_listed(all, reason)->length)
        return gm_techniques[gm_listed(all, reason)->rule].name;
    if (reason >= GM_BY_LIST)
        return gm_listed(all, reason)->group < GM_GROUPS ? "cases" : "contradiction";
    return reason == GM_SUPPOSED       ? "assumed"
           : reason == GM_LAST_IN_CELL ? "cell"
                                       : gm_unit_rules[(reason - GM_LAST_IN_UNIT) / 9];
}

/* These two write the branches of a lemma, which began on the grid `then`, and list its causes.
 * Their frames are large, and must stay out of write_link's, which recurs for each link. */

static __attribute__((noinline)) size_t write_contradiction(scope *in,
                                                            const gm_candidate_grid *then,
                                                            gm_chain_mode mode, unsigned candidate,
                                                            uint32_t *causes) {
    gm_consequences all;
    gm_refute(in->options, &all, then, in->all->origin, mode, candidate);
    if (all.contradicted == GM_NO_FACT) /* it was cancelled */
        return 0;
    scope inner = {in->options, in->proofs, &all, in, in->depth + 1, {0}};
    causes[0] = write_link(&inner, GM_ON + candidate);
    causes[1] = write_link(&inner, GM_ON + all.contradicted);
    causes[2] = write_link(&inner, all.contradicted);
    return 3;
}

static __attribute__((noinline)) size_t write_cases(scope *in, const gm_candidate_grid *then,
                                                    unsigned group, unsigned candidate,
                                                    uint32_t *causes) {
    uint16_t members[9];
    size_t count = 0;
    for (size_t i = 0, end = gm_members_of(then, group, members); i < end; i++) {
        gm_consequences all;
        gm_suppose(in->options, &all, then, in->all->origin, GM_DYNAMIC, GM_ON + members[i]);
        scope inner = {in->options, in->proofs, &all, in, in->depth + 1, {0}};
        causes[count++] = write_link(&inner, GM_ON + members[i]);
        causes[count++] = write_link(&inner, candidate);
    }
    for (size_t i = gm_members_of(in->all->origin, group, members); i--;)
        if (!gm_has_candidate(then, members[i]))
            causes[count++] = write_link(in, members[i]);
    return count;
}

/* A lemma keeps only its length and premises, so its branches are found again. */
static size_t write_lemma(scope *in, unsigned candidate, const gm_listed_reason *lemma,
                          uint32_t *causes) {
    gm_candidate_grid then = *in->all->grid;
    for (size_t i = 0; i < lemma->time; i++)
        gm_remove_candidate(&then, in->all->gone[i] / 9U, in->all->gone[i] % 9U);
    return lemma->group < GM_GROUPS
               ? write_cases(in, &then, lemma->group, candidate, causes)
               : write_contradiction(in, &then, lemma->rule, candidate, causes);
}

/* Returns the index of the fact's link. */
static uint32_t write_link(scope *in, unsigned fact) {
    if (in->outer && gm_is_premise(in->all, fact))
        return write_link(in->outer, fact);
    if (in->written[fact])
        return in->written[fact] - 1;
    unsigned reason = in->all->reason[fact];
    uint32_t causes[GM_MOST_CAUSES];
    size_t count = 0;
    if (reason >= GM_BY_LIST) {
        const gm_listed_reason *listed = gm_listed(in->all, reason);
        for (size_t i = 0; i < listed->count; i++) {
            causes[count] = write_link(in, listed->premises[i]);
            count += !listed->length;
        }
        count = listed->length ? write_lemma(in, fact, listed, causes) : count;
    } else {
        uint16_t facts[GM_MOST_CAUSES];
        count = gm_causes_of(in->all, fact, facts);
        for (size_t i = 0; i < count; i++)
            causes[i] = write_link(in, facts[i]);
    }
    in->written[fact] = gm_link_count(in->proofs) + 1;
    gm_add_link(in->proofs, fact, rule_of(in->all, fact), in->depth, causes, count);
    return in->written[fact] - 1;
}

void gm_write_branch(const gm_options *options, gm_proofs *proofs, const gm_consequences *all,
                     const unsigned *facts, size_t count) {
    scope outermost = {options, proofs, all, NULL, 0, {0}};
    for (size_t i = 0; i < count; i++)
        write_link(&outermost, facts[i]);
}
