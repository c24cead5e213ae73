#include "parse/chat.h"

#include "parse/roles.h"

enum { LONGEST_SPEAKER = 16 };

static bool is_among(gm_span name, const char *const *words) {
    while (*words && !gm_is_word(name, *words))
        words++;
    return *words;
}

gm_speaker gm_speaker_of(gm_span turn) {
    static const char *const model[] = {"assistant", "model", "gpt", "ai", "bot", "chatbot", NULL};
    static const char *const others[] = {"user",     "human",   "system",      "developer", "tool",
                                         "function", "ipython", "observation", NULL};
    gm_json_member member;
    for (gm_span inside = gm_json_inside(turn);
         gm_starts_with(turn, "{") && gm_json_next_member(&inside, &member);) {
        if (gm_length(member.value) > LONGEST_SPEAKER)
            continue;
        gm_span who = gm_unquoted(member.value);
        gm_speaker found = is_among(who, model)    ? GM_THE_MODEL
                           : is_among(who, others) ? GM_SOMEONE_ELSE
                                                   : GM_NOBODY;
        if (found && gm_role_of(gm_unquoted(member.name)) == GM_ROLE_SPEAKER)
            return found;
    }
    return GM_NOBODY;
}

gm_prompts gm_prompts_in(gm_span text) {
    gm_span inside = gm_json_inside(text), ahead = inside;
    gm_json_member first;
    bool is_chat = gm_starts_with(text, "[") && gm_json_next_member(&ahead, &first) &&
                   gm_speaker_of(first.value);
    return (gm_prompts){is_chat ? inside : text, is_chat};
}

bool gm_next_prompt(gm_prompts *prompts, gm_span *prompt) {
    if (!prompts->is_chat) {
        *prompt = prompts->rest;
        prompts->rest.at = prompts->rest.end;
        return gm_length(*prompt);
    }
    for (gm_json_member turn; gm_json_next_member(&prompts->rest, &turn);) {
        *prompt = turn.value;
        if (gm_speaker_of(turn.value) != GM_THE_MODEL)
            return true;
    }
    return false;
}
