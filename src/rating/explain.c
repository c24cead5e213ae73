#include "rating/explain.h"

#include "rating/sentence.h"

static unsigned digits_at(const gm_step *step, size_t cell, bool are_placed) {
    return are_placed ? 1U << step->placed[cell] >> 1 : step->eliminated[cell];
}

static void put_json_list(gm_buffer *to, const gm_step *step, bool are_placed) {
    const char *separator = "";
    for (size_t cell = 0; cell < 81; cell++) {
        FOR_EACH_BIT (digit, digits_at(step, cell, are_placed)) {
            gm_put_string(to, separator);
            gm_put_string(to, "{\"cell\":\"");
            gm_put_cell(to, cell);
            gm_put_string(to, "\",\"digit\":");
            gm_put_count(to, digit + 1);
            gm_put_char(to, '}');
            separator = ",";
        }
    }
}

static void put_json_links(gm_buffer *to, const gm_step *step) {
    static const char *const reasonings[] = {"pattern", "contradiction", "cases", "cycle"};
    gm_put_format(to, ",\"proof\":\"%s\",\"links\":[", reasonings[step->reasoning]);
    for (const gm_link *link = step->links; link < step->links + step->link_count; link++) {
        gm_put_string(to, link > step->links ? ",{\"cell\":\"" : "{\"cell\":\"");
        gm_put_cell(to, link->cell);
        gm_put_format(to, "\",\"digit\":%u,\"holds\":%s,\"rule\":\"%s\",\"from\":[", link->digit,
                      link->is_true ? "true" : "false", link->rule);
        for (uint32_t i = 0; i < link->cause_count; i++) {
            gm_put_string(to, i ? "," : "");
            gm_put_count(to, step->causes[link->first_cause + i]);
        }
        gm_put_char(to, ']');
        if (link->depth)
            gm_put_format(to, ",\"depth\":%u", link->depth);
        gm_put_char(to, '}');
    }
    gm_put_char(to, ']');
}

void gm_put_step_members(gm_buffer *to, const gm_step *step) {
    gm_put_format(to, "\"technique\":\"%s\",\"rating\":", step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_string(to, ",\"cells\":[");
    for (size_t cell = 0, listed = 0; cell < 81; cell++) {
        if (!step->in_pattern[cell])
            continue;
        gm_put_string(to, listed++ ? ",\"" : "\"");
        gm_put_cell(to, cell);
        gm_put_char(to, '"');
    }
    gm_put_string(to, "],\"placements\":[");
    put_json_list(to, step, true);
    gm_put_string(to, "],\"eliminations\":[");
    put_json_list(to, step, false);
    gm_put_char(to, ']');
    /* A caller that was built against release 1.0 passes a shorter struct, without the members
     * below. */
    if (step->size < sizeof *step)
        return;
    gm_put_format(to, ",\"explanation\":\"%s\"", step->explanation);
    if (step->link_count)
        put_json_links(to, step);
}

/* "4) r1c2 is 3 (row; from 2, 3)". */
static void put_link_words(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step,
                           uint32_t index) {
    const gm_link *link = &step->links[index];
    gm_put_format(to, "%3u) %*s", index + 1, 4 * link->depth, "");
    gm_put_claim(to, alphabet, link);
    gm_put_format(to, " (%s", link->rule);
    for (uint32_t i = 0; i < link->cause_count; i++)
        gm_put_format(to, "%s%u", i ? ", " : "; from ", step->causes[link->first_cause + i] + 1);
    gm_put_string(to, ")\n");
}

void gm_put_step_words(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step,
                       const char *margin) {
    const char *separator = " at ";
    gm_put_format(to, "%s (", step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_char(to, ')');
    for (size_t cell = 0; cell < 81; cell++) {
        if (step->in_pattern[cell] && !step->placed[cell]) {
            gm_put_string(to, separator);
            gm_put_cell(to, cell);
            separator = " ";
        }
    }
    gm_put_string(to, ": ");
    gm_put_effects(to, alphabet, step);
    gm_put_format(to, "\n%s%s\n", margin, step->explanation);
    for (uint32_t i = 0; i < step->link_count; i++) {
        gm_put_string(to, margin);
        put_link_words(to, alphabet, step, i);
    }
}
