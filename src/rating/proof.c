#include "rating/proof.h"

#include <stdlib.h>

const char *const gm_unit_rules[3] = {"row", "column", "box"};

void gm_add_link(gm_proofs *all, unsigned fact, const char *rule, unsigned depth,
                 const uint32_t *causes, size_t cause_count) {
    gm_link link = {.rule = rule,
                    .first_cause = (uint32_t)(all->causes.length / sizeof *causes),
                    .cause_count = (uint32_t)cause_count,
                    .cell = (uint8_t)(fact % GM_ON / 9),
                    .digit = (uint8_t)(fact % 9 + 1),
                    .is_true = fact >= GM_ON,
                    .depth = (uint8_t)depth};
    gm_put(&all->links, &link, sizeof link);
    gm_put(&all->causes, causes, cause_count * sizeof *causes);
}

const char *gm_rule_between(unsigned cell, unsigned other) {
    size_t kind = GM_ROW;
    while (kind < GM_BOX && gm_spots[cell].unit[kind] != gm_spots[other].unit[kind])
        kind++;
    return cell == other ? "cell" : gm_unit_rules[kind];
}

static unsigned fact_of(const gm_link *link) {
    return (link->is_true ? GM_ON : 0U) + 9U * link->cell + link->digit - 1;
}

static bool is_gone(const gm_link *link, const gm_candidate_grid *grid) {
    return !(grid->marks[link->cell] >> (link->digit - 1) & 1);
}

/* Marks the ends of the branch from `first` up to `end`, and the links that they still need. A
 * candidate that has gone needs no link to say that it is false. */
static void mark_needed(const gm_proofs *all, uint32_t first, uint32_t end,
                        const gm_candidate_grid *grid, bool *is_needed) {
    const gm_link *links = (const gm_link *)all->links.data;
    const uint32_t *causes = (const uint32_t *)all->causes.data;
    for (uint32_t i = end; i-- > first;) {
        const gm_link *it = &links[i], *last = &links[end - 1];
        is_needed[i - first] |= !it->depth && it->cell == last->cell && it->digit == last->digit;
        for (uint32_t k = 0; is_needed[i - first] && k < it->cause_count; k++) {
            uint32_t cause = causes[it->first_cause + k];
            bool is_lemma = links[causes[it->first_cause]].depth > it->depth;
            is_needed[cause - first] |=
                links[cause].is_true || is_lemma || !is_gone(&links[cause], grid);
        }
    }
}

static void copy_branch(gm_proofs *to, const gm_proofs *all, uint32_t first, uint32_t end,
                        const gm_candidate_grid *grid) {
    const gm_link *links = (const gm_link *)all->links.data;
    uint32_t *moved = calloc(end - first, sizeof *moved + sizeof(bool)), causes[GM_MOST_CAUSES];
    to->links.failed |= !moved;
    if (!moved)
        return;
    bool *is_needed = (bool *)(moved + (end - first));
    is_needed[0] = true;
    mark_needed(all, first, end, grid, is_needed);
    for (uint32_t i = first; i < end; i++) {
        const uint32_t *cause = (const uint32_t *)all->causes.data;
        size_t count = 0;
        if (!is_needed[i - first])
            continue;
        for (uint32_t k = 0; k < links[i].cause_count; k++)
            if (is_needed[cause[links[i].first_cause + k] - first])
                causes[count++] = moved[cause[links[i].first_cause + k] - first];
        moved[i - first] = gm_link_count(to);
        gm_add_link(to, fact_of(&links[i]), links[i].rule, links[i].depth, causes, count);
    }
    free(moved);
}

void gm_copy_proof(gm_proofs *to, const gm_proofs *all, gm_proof proof,
                   const gm_candidate_grid *grid) {
    const gm_link *links = (const gm_link *)all->links.data;
    if (all->links.failed || all->causes.failed)
        return;
    for (uint32_t first = proof.first, end; first < proof.end; first = end) {
        for (end = first + 1; end < proof.end && (links[end].cause_count || links[end].depth);)
            end++;
        if (!is_gone(&links[first], grid))
            copy_branch(to, all, first, end, grid);
    }
}

bool gm_free_proofs(gm_proofs *all) {
    bool is_whole = !all->links.failed && !all->causes.failed;
    gm_buffer_free(&all->links);
    gm_buffer_free(&all->causes);
    return is_whole;
}
