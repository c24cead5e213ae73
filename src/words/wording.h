/* How each kind of rule is put into English. Writing and reading back both follow this one table.
 */
#pragma once

#include "grid/rules/rules.h"

/* One rule of a kind. In its text, these stand for the rule's parts:
 *
 *   %n  its number              %c  its cells, or those after %f   %l  its row or column
 *   %d  the digits of its mask  %f  its first cell                 %e  the end that it starts from
 *   %q  its number's places     %h  its houses                     %b  the shape of the boxes
 *   %t  the number of its table %p  its pattern                    %i  its inner rules
 *   %j  the cells that it joins */
typedef struct gm_phrase {
    const char *text;
    int32_t number; /* of the rule, if the text does not show it */
} gm_phrase;

typedef struct gm_wording {
    const char *meaning;
    gm_phrase usual;   /* no text where the meaning says all */
    gm_phrase special; /* optional: for a rule that has just this number */
} gm_wording;

/* Prompts that users have stored read back only while these words stay the same. */
extern const gm_wording gm_wordings[GM_RULE_KINDS];

/* For %e, by whether the line is a column, and whether it runs backwards. */
extern const char *const gm_ends_of_lines[2][2];

/* For %j. */
#define GM_JOINS_TWO "between: "
#define GM_JOINS_MANY "between every two of these that share an edge: "

/* How the line of a rule starts, and that of a table. */
#define GM_BULLET "- "
#define GM_TABLE "Table "
