#include "canon/text_map.h"

#include "base/hash.h"

static gm_key key_of(gm_span text) {
    return (gm_key){gm_hash(1, text.at, gm_length(text)) | 1, gm_hash(2, text.at, gm_length(text))};
}

void *gm_text_map_add(gm_text_map *map, gm_span text, size_t item_size, gm_failure *failure) {
    gm_buffer *items = &map->items;
    uint64_t offset = items->length;
    map->offsets.has_values = true;
    if (!gm_room(items, item_size) ||
        gm_key_set_add(&map->offsets, key_of(text), &offset) == GM_NO_ROOM) {
        gm_fail_memory(failure);
        return NULL;
    }
    if (offset == items->length) {
        memset(items->data + offset, 0, item_size);
        items->length += item_size;
    }
    return items->data + offset;
}

void *gm_text_map_find(const gm_text_map *map, gm_span text) {
    uint64_t offset = 0;
    bool is_known = gm_key_set_has(&map->offsets, key_of(text), &offset);
    return is_known ? map->items.data + offset : NULL;
}

void gm_text_map_free(gm_text_map *map) {
    gm_key_set_free(&map->offsets);
    gm_buffer_free(&map->items);
}
