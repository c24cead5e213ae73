/* Finding the grid among the members of JSON objects, which any record may lack or reorder. */
#pragma once

#include "parse/detect/sample.h"

enum { GM_MAX_MEMBERS = 32 };

/* The members that hold a grid in some tried record, or are named as the puzzle, in the order of
 * their coming. A member hides those of its name that lie deeper. */
typedef struct gm_members {
    size_t count;
    gm_choice choice[GM_MAX_MEMBERS];
} gm_members;

void gm_list_members(const gm_sample *sample, gm_members *members);

/* Whether the typical record has names for its fields: it is anything but an array of values. */
bool gm_is_of_objects(const gm_sample *sample);

/* Whether it is an object, or stands under a name in a document. */
bool gm_has_names(const gm_sample *sample);

/* The best of the members; or, if `field` is not 0, the typical record's with that number. */
gm_choice gm_choose_member(const gm_sample *sample, unsigned field);

/* The best of those that are named as the puzzle. Its width is 0 if there is none. */
gm_choice gm_choose_named_member(const gm_sample *sample);

/* The shallowest member with this name or path in any record. Its width is 0 if there is none. */
gm_place gm_locate_member(const gm_sample *sample, const char *name);
