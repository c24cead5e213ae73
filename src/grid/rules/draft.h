/* A rule that is being read. Only reading.c and arguments.c include this. */
#pragma once

#include "base/failure.h"
#include "grid/rules/reader.h"

enum { LONGEST_CITED = 30 };

#define CITED(text)                                                                                \
    (int)(gm_length(text) < LONGEST_CITED ? gm_length(text) : LONGEST_CITED), (text).at

/* A text with separators between its parts. */
typedef struct parts {
    gm_span rest;
    char separator;
    bool has_ended;
} parts;

/* One rule on its way. */
typedef struct draft {
    gm_rule_reader *reader;
    unsigned side;
    parts arguments;
    gm_rule rule;
    size_t weight_count;
    bool has_old_key;
    char key[81 / 6 + 1];              /* that one, as it is spelled now */
    unsigned depth;                    /* of the open Or and And, from the outermost Or on */
    bool is_or[GM_DEEPEST_CHOICE + 1]; /* by depth */
    unsigned outer_ands; /* those open outside it, which change nothing and are not kept */
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS];
} draft;

static inline bool take_part(parts *from, gm_span *part) {
    if (from->has_ended)
        return false;
    *part = (gm_span){from->rest.at, from->rest.at};
    while (part->end < from->rest.end && *part->end != from->separator)
        part->end++;
    from->has_ended = part->end == from->rest.end;
    from->rest.at = part->end + !from->has_ended;
    return true;
}

static inline bool read_number(gm_span text, uint64_t largest, int32_t *number) {
    bool is_negative = gm_starts_with(text, "-");
    uint64_t size;
    if (!gm_read_count((gm_span){text.at + is_negative, text.end}, &size) || size > largest)
        return false;
    *number = is_negative ? -(int32_t)size : (int32_t)size;
    return true;
}

/* Names the kind of rule in the fault, unless that is GM_RULE_KINDS. Both return false. */
GM_PRINTF(3)
bool gm_refuse_rule(gm_rule_reader *reader, gm_rule_kind kind, const char *format, ...);
bool gm_refuse_excess(gm_rule_reader *reader, gm_rule_kind kind);

#define REFUSE(it, ...) gm_refuse_rule((it)->reader, (it)->rule.kind, __VA_ARGS__)

/* Adds a rule if it suits the board and has room. */
bool gm_take_rule(gm_rule_reader *reader, gm_rule rule);

/* Reads the arguments that its kind takes, and adds the rule or rules that they make. */
bool gm_read_arguments(draft *it);
