/* The job that states puzzles in words. */
#include "python/core/job.h"

#include "words/prompt.h"

void gm_prompt_job(job *it) {
    gm_buffer text = {0};
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row); text.length = 0) {
        const char *refusal = gm_put_prompt(&text, &row.puzzle);
        if (refusal)
            gm_reject(&it->call, GM_ERROR_ARGUMENT, "the puzzle at index %zu has no prompt: %s",
                      row.index, refusal);
        SET(it, prompt, row.index, gm_keep_text(it, gm_buffer_string(&text)));
        gm_ok(it, text.failed ? GM_ERROR_MEMORY : GM_SUCCESS);
    }
    gm_buffer_free(&text);
}
