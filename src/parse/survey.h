/* The fields of one JSON object that could be its prediction, ranked by their names and their kinds
 * of value. This is for prediction.c alone. */
#pragma once

#include "parse/chat.h"
#include "parse/layout.h"
#include "parse/roles.h"

enum { MOST_CANDIDATES = 32, SHORTEST_GRID = 16, FEWEST_ROWS = 4, DEEPEST_ID = 8 };

typedef struct chat {
    gm_span reply;   /* the model's last turn; empty if it has none */
    gm_speaker last; /* GM_NOBODY if this is no chat */
    bool has_others;
} chat;

/* The best first. From ANSWER on, a field may as well be the reference. */
typedef enum rank {
    PREDICTION,
    RESPONSE,
    TEXT,
    EARLIER_TURN, /* of a chat that goes on after the model's last turn */
    ANSWER,
    UNKNOWN,
    SOLUTION,
    NO_CANDIDATE
} rank;

typedef struct candidate {
    gm_span name, value;
    const gm_field_name *row;
    rank rank;
    unsigned depth;
    uint64_t path; /* a hash */
} candidate;

typedef struct survey {
    size_t count;
    candidate candidate[MOST_CANDIDATES];
    bool has_puzzle, has_reference;
    bool has_status;     /* as a solver gives it */
    bool has_remark;     /* such as an error or reasoning, which show that a model was asked */
    bool has_other_text; /* under an unknown name, without a grid: perhaps a model that gave up */
    bool has_sentence;   /* likewise, and too long for a label */
} survey;

typedef enum filling { NO_BARE_GRID, OPEN_GRID, FILLED_GRID } filling;

bool gm_is_object(gm_span value);

bool gm_is_json_list(gm_span value);

/* Without its quotes, a plain grid is scanned far sooner. */
gm_span gm_inside_of_string(gm_span value);

gm_span gm_first_item(gm_span list);

bool gm_is_among_words(gm_span word, const char *const *words);

chat gm_read_chat(gm_span list);

/* Not a list of the model's replies alone. */
bool gm_is_chat(gm_span value);

/* Or a list of one grid's cells. */
bool gm_is_list_of_rows(gm_span value, unsigned side);

bool gm_is_given_to_the_model(gm_role role);

bool gm_value_mentions_a_grid(gm_span value);

void gm_survey_object(gm_span object, uint64_t path, unsigned depth, survey *found);

/* Whether `other` leaves open that it is the prediction, and `best` is not. */
bool gm_is_rival(const candidate *best, const candidate *other);

bool gm_may_be_reference(const survey *found);
