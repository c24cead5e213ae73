#include "io/lookahead.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct slot {
    bool is_loaded;
    gm_piece piece;
} slot;

/* Pieces count from the first ever added: dropped <= claimed <= added. */
struct gm_lookahead {
    pthread_mutex_t lock;
    pthread_cond_t loaded;
    uint64_t dropped, claimed, added;
    size_t size;
    slot ring[];
};

gm_lookahead *gm_lookahead_new(size_t pieces) {
    gm_lookahead *ahead = calloc(1, sizeof *ahead + pieces * sizeof(slot));
    if (ahead) {
        ahead->size = pieces;
        pthread_mutex_init(&ahead->lock, NULL);
        pthread_cond_init(&ahead->loaded, NULL);
    }
    return ahead;
}

void gm_lookahead_free(gm_lookahead *ahead) {
    if (!ahead)
        return;
    for (size_t i = 0; i < ahead->size; i++) {
        gm_buffer_free(&ahead->ring[i].piece.members);
        gm_buffer_free(&ahead->ring[i].piece.store);
    }
    pthread_cond_destroy(&ahead->loaded);
    pthread_mutex_destroy(&ahead->lock);
    free(ahead);
}

static slot *slot_of(gm_lookahead *ahead, uint64_t number) {
    return &ahead->ring[number % ahead->size];
}

/* Call with the lock held, and a piece waiting. */
static void load_next(gm_lookahead *ahead, gm_inflater *inflater) {
    slot *next = slot_of(ahead, ahead->claimed++);
    pthread_mutex_unlock(&ahead->lock);
    gm_piece_load(&next->piece, inflater);
    pthread_mutex_lock(&ahead->lock);
    next->is_loaded = true;
    pthread_cond_signal(&ahead->loaded);
}

void gm_lookahead_help(gm_lookahead *ahead, gm_inflater **inflater) {
    pthread_mutex_lock(&ahead->lock);
    while (ahead->claimed < ahead->added && (*inflater || (*inflater = gm_inflater_new()) != NULL))
        load_next(ahead, *inflater);
    pthread_mutex_unlock(&ahead->lock);
}

gm_piece *gm_lookahead_spare(gm_lookahead *ahead, const gm_framer *framer) {
    gm_piece *piece = &slot_of(ahead, ahead->added)->piece;
    bool is_full = ahead->added - ahead->dropped == ahead->size;
    return !is_full && gm_piece_clear(piece, framer) ? piece : NULL;
}

void gm_lookahead_add(gm_lookahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    slot_of(ahead, ahead->added++)->is_loaded = false;
    pthread_mutex_unlock(&ahead->lock);
}

gm_piece *gm_lookahead_oldest(gm_lookahead *ahead, gm_inflater *inflater) {
    if (ahead->dropped == ahead->added)
        return NULL;
    slot *oldest = slot_of(ahead, ahead->dropped);
    pthread_mutex_lock(&ahead->lock);
    if (ahead->claimed == ahead->dropped)
        load_next(ahead, inflater);
    while (!oldest->is_loaded)
        pthread_cond_wait(&ahead->loaded, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
    return &oldest->piece;
}

void gm_lookahead_drop(gm_lookahead *ahead) {
    ahead->dropped++;
}

void gm_lookahead_clear(gm_lookahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    ahead->added = ahead->claimed;
    for (; ahead->dropped < ahead->added; ahead->dropped++)
        while (!slot_of(ahead, ahead->dropped)->is_loaded)
            pthread_cond_wait(&ahead->loaded, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
}
