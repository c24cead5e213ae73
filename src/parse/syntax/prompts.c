/* Our own prompts, one after another in a text. A record runs from an opening line to a closing
 * one. Words between two prompts may add a rule to either, so they are part of both records. */
#include "base/unicode.h"
#include "parse/syntax/lines.h"
#include "words/reading.h"

/* Comments and rules such as `---` may part two prompts. */
static bool is_filler(gm_span line) {
    if (gm_is_comment(line))
        return true;
    while (line.at < line.end && (gm_is_space(*line.at) || gm_is_one_of(*line.at, "-=_*~")))
        line.at++;
    return gm_is_empty_line(line);
}

static bool next_prompt(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span line, rest;
    for (rest = *text; gm_take_whole_line(&rest, is_whole, &line) && is_filler(line);
         *text = rest) {
        framer->skipped.comments += gm_is_comment(line);
        framer->line++;
    }
    *record = (gm_record){{text->at, text->at}, framer->line, 0};
    const char *closed = NULL, *next = text->end;
    bool has_opened = false, has_next = false;
    for (rest = *text; !has_next && gm_take_whole_line(&rest, is_whole, &line);) {
        bool opens = gm_contains(line, GM_PROMPT_FIRST_MARK),
             closes = gm_contains(line, GM_PROMPT_LAST_MARK);
        if ((has_next = closed ? opens || closes : opens && has_opened)) {
            next = closed ? closed : line.at;
            record->text.end = opens ? record->text.end : closed; /* the next lacks its opening */
        } else if (!is_filler(line)) {
            has_opened |= opens;
            closed = closes ? rest.at : closed;
            record->text.end = line.end;
        }
    }
    if (!gm_length(record->text) || (!has_next && !is_whole))
        return false;
    record->text = gm_trim(record->text);
    framer->line += gm_count_line_ends((gm_span){text->at, next});
    text->at = next;
    return true;
}

const gm_syntax gm_prompts_syntax = {
    .description = "prompts",
    .next_record = next_prompt,
    .put_value = gm_put_plain_value,
    .needs_a_gap = true,
};
