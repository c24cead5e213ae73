/* The turns of a chat with a model, as JSON. */
#pragma once

#include "parse/json.h"

typedef enum gm_speaker { GM_NOBODY, GM_THE_MODEL, GM_SOMEONE_ELSE } gm_speaker;

/* GM_NOBODY if the value is no turn. */
gm_speaker gm_speaker_of(gm_span turn);

/* A walk over what a model was given: the turns of a chat but for its own, or any other text whole.
 */
typedef struct gm_prompts {
    gm_span rest;
    bool is_chat;
} gm_prompts;

gm_prompts gm_prompts_in(gm_span text);
bool gm_next_prompt(gm_prompts *prompts, gm_span *prompt);
