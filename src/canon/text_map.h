/* An item for each distinct text, such as a group's name or a record's id. Texts are known by their
 * hashes, and are not kept. */
#pragma once

#include "base/buffer.h"
#include "canon/key_set.h"

/* Start from zeros. */
typedef struct gm_text_map {
    gm_key_set offsets;
    gm_buffer items; /* an array, in the order of their coming */
} gm_text_map;

/* The text's item, which is zeros at first and moves as others are added; or NULL after setting the
 * failure. */
void *gm_text_map_add(gm_text_map *map, gm_span text, size_t item_size, gm_failure *failure);

/* NULL if the text was never entered. */
void *gm_text_map_find(const gm_text_map *map, gm_span text);

void gm_text_map_free(gm_text_map *map);
