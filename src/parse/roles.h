/* What a field is for, going by its name. One table has the names. They are compared without case,
 * spaces, `_` or `-`, in the singular or the plural. */
#pragma once

#include "base/span.h"

typedef enum gm_role {
    GM_ROLE_UNKNOWN,
    GM_ROLE_PUZZLE,     /* the grid to be solved */
    GM_ROLE_QUESTION,   /* the same, or a prompt that holds it */
    GM_ROLE_PROMPT,     /* anything else that a model was given */
    GM_ROLE_RULES,      /* of a variant */
    GM_ROLE_KIND,       /* says what kind of puzzle it is, or may say so */
    GM_ROLE_REFERENCE,  /* the true solution, and never a model's */
    GM_ROLE_SOLUTION,   /* the true one in a data set, and a solver's in its results */
    GM_ROLE_ANSWER,     /* a data set's or a model's */
    GM_ROLE_PREDICTION, /* a model's, and never the true solution */
    GM_ROLE_RESPONSE,   /* a model's, unless a prediction stands beside it */
    GM_ROLE_OUTPUT,     /* a model's, unless a response does */
    GM_ROLE_TEXT,       /* what a message or a response holds */
    GM_ROLE_CHAT,       /* a list of turns */
    GM_ROLE_SPEAKER,    /* of a turn */
    GM_ROLE_REASONING,  /* what a model wrote on its way to the answer */
    GM_ROLE_ID,
    GM_ROLE_STATUS,
    GM_ROLE_REMARK /* about the record or the run; it holds no answer */
} gm_role;

enum { GM_LONGEST_FIELD_NAME = 24 };

typedef struct gm_field_name {
    char name[GM_LONGEST_FIELD_NAME];
    gm_role role;
    bool is_stem; /* it may be any part of a longer name */
} gm_field_name;

/* Of two names with one role, the earlier is preferred. The stems come last, and an empty name
 * ends the table. */
extern const gm_field_name gm_field_names[];

/* A name's row. That of an unknown name is the one that ends the table. */
const gm_field_name *gm_look_up_name(gm_span name);

static inline gm_role gm_role_of(gm_span name) {
    return gm_look_up_name(name)->role;
}

static inline bool gm_is_the_models(gm_role role) {
    return role == GM_ROLE_PREDICTION || role == GM_ROLE_RESPONSE || role == GM_ROLE_OUTPUT;
}

/* Whether a name is one that people give to the puzzle, such as "quiz" or "Question". */
bool gm_names_a_puzzle(gm_span name);

/* Likewise for a solution, be it the true one or a model's. */
bool gm_names_an_answer(gm_span name);

/* Whether a text can only be the name of a field, of any role. */
bool gm_is_known_name(gm_span name);
