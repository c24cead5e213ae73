#include "canon/catalogue.h"

#include "base/hash.h"

static gm_key key_of(gm_span text) {
    return (gm_key){gm_hash(1, text.at, gm_length(text)) | 1, gm_hash(2, text.at, gm_length(text))};
}

void *gm_enter(gm_catalogue *catalogue, gm_span text, size_t item_size, gm_failure *failure) {
    gm_buffer *items = &catalogue->items;
    uint64_t offset = items->length;
    catalogue->offsets.has_values = true;
    if (!gm_room(items, item_size) ||
        gm_key_set_add(&catalogue->offsets, key_of(text), &offset) == GM_NO_ROOM) {
        gm_fail_memory(failure);
        return NULL;
    }
    if (offset == items->length) {
        memset(items->data + offset, 0, item_size);
        items->length += item_size;
    }
    return items->data + offset;
}

void *gm_look_up(const gm_catalogue *catalogue, gm_span text) {
    uint64_t offset = 0;
    bool is_known = gm_key_set_has(&catalogue->offsets, key_of(text), &offset);
    return is_known ? catalogue->items.data + offset : NULL;
}

void gm_catalogue_free(gm_catalogue *catalogue) {
    gm_key_set_free(&catalogue->offsets);
    gm_buffer_free(&catalogue->items);
}
