#include "rating/narration.h"

#include "rating/sentence.h"

void gm_narrate(gm_narration *narration, const gm_find *find, const gm_candidate_grid *grid) {
    const gm_step_receiver *receiver = narration->receiver;
    gm_proofs *told = &narration->told;
    gm_step step = {.size = sizeof step, .technique = find->name, .tenths = find->value};
    FOR_EACH_CELL (cell, find->cells)
        step.in_pattern[cell] = 1;
    for (unsigned digit = 0; digit < 9; digit++)
        FOR_EACH_CELL (cell, find->removed[digit])
            step.eliminated[cell] |= (uint16_t)(1U << digit);
    if (find->cell != GM_NO_CELL)
        step.placed[find->cell] = find->digit + 1;

    gm_clear_proofs(told);
    gm_copy_proof(told, &narration->found, find->proof, grid);
    step.reasoning = find->proof.reasoning;
    step.links = (const gm_link *)told->links.data;
    step.link_count = told->causes.failed ? 0 : gm_link_count(told);
    step.causes = (const uint32_t *)told->causes.data;

    gm_alphabet digits = gm_usual_alphabet(GM_FROM_ONE, 9, false);
    narration->sentence.length = 0;
    gm_put_sentence(&narration->sentence, receiver->alphabet ? receiver->alphabet : &digits, &step,
                    find);
    step.explanation = gm_buffer_string(&narration->sentence);
    receiver->receive(receiver->context, &step);
}

bool gm_end_narration(gm_narration *narration) {
    bool is_whole = !narration->sentence.failed;
    gm_buffer_free(&narration->sentence);
    is_whole &= gm_free_proofs(&narration->found);
    return gm_free_proofs(&narration->told) && is_whole;
}
