/* An item for each distinct text, such as a group's name or a record's id. Texts are known by their
 * hashes, and are not kept. */
#pragma once

#include "base/buffer.h"
#include "canon/key_set.h"

/* Start from zeros. */
typedef struct gm_catalogue {
    gm_key_set offsets;
    gm_buffer items; /* an array, in the order of their coming */
} gm_catalogue;

/* The text's item, which is zeros at first and moves as others are added; or NULL after setting the
 * failure. */
void *gm_enter(gm_catalogue *catalogue, gm_span text, size_t item_size, gm_failure *failure);

/* NULL if the text was never entered. */
void *gm_look_up(const gm_catalogue *catalogue, gm_span text);

void gm_catalogue_free(gm_catalogue *catalogue);
