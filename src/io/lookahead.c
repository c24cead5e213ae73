#include "io/lookahead.h"

#include <pthread.h>
#include <stdlib.h>

#include "io/bgzf.h"

typedef struct slot {
    gm_span packed, text;
    gm_inflated verdict;
    bool is_inflated;
    char packed_store[GM_BGZF_MEMBER], text_store[GM_BGZF_MEMBER + 1];
} slot;

/* Members count from the first ever added: taken <= claimed <= added. */
struct gm_lookahead {
    pthread_mutex_t lock;
    pthread_cond_t inflated;
    uint64_t taken, claimed, added;
    size_t size;
    slot ring[];
};

gm_lookahead *gm_lookahead_new(size_t members) {
    gm_lookahead *ahead = malloc(sizeof *ahead + members * sizeof(slot));
    if (ahead) {
        *ahead = (gm_lookahead){.size = members};
        pthread_mutex_init(&ahead->lock, NULL);
        pthread_cond_init(&ahead->inflated, NULL);
    }
    return ahead;
}

void gm_lookahead_free(gm_lookahead *ahead) {
    if (ahead) {
        pthread_cond_destroy(&ahead->inflated);
        pthread_mutex_destroy(&ahead->lock);
    }
    free(ahead);
}

/* Call with the lock held, and a member waiting. */
static void inflate_next(gm_lookahead *ahead, gm_inflater *inflater) {
    slot *member = &ahead->ring[ahead->claimed++ % ahead->size];
    pthread_mutex_unlock(&ahead->lock);
    char *end = member->text_store;
    gm_inflater_start(inflater);
    member->verdict = gm_inflate(inflater, &member->packed, &end, end + sizeof member->text_store);
    if (member->verdict == GM_INFLATE_MORE ||
        (member->verdict == GM_INFLATE_DONE && gm_length(member->packed)))
        member->verdict = GM_INFLATE_CORRUPT; /* it is not as long as its header says */
    member->text = (gm_span){member->text_store, end};
    pthread_mutex_lock(&ahead->lock);
    member->is_inflated = true;
    pthread_cond_signal(&ahead->inflated);
}

void gm_lookahead_help(gm_lookahead *ahead, gm_inflater **inflater) {
    pthread_mutex_lock(&ahead->lock);
    while (ahead->claimed < ahead->added && (*inflater || (*inflater = gm_inflater_new()) != NULL))
        inflate_next(ahead, *inflater);
    pthread_mutex_unlock(&ahead->lock);
}

bool gm_lookahead_is_empty(const gm_lookahead *ahead) {
    return ahead->added == ahead->taken;
}

bool gm_lookahead_is_full(const gm_lookahead *ahead) {
    return ahead->added - ahead->taken == ahead->size;
}

void gm_lookahead_add(gm_lookahead *ahead, gm_span member) {
    slot *to = &ahead->ring[ahead->added % ahead->size];
    size_t length = gm_length(member) - GM_BGZF_HEADER;
    memcpy(to->packed_store, member.at + GM_BGZF_HEADER, length);
    to->packed = (gm_span){to->packed_store, to->packed_store + length};
    to->is_inflated = false;
    pthread_mutex_lock(&ahead->lock);
    ahead->added++;
    pthread_mutex_unlock(&ahead->lock);
}

gm_inflated gm_lookahead_take(gm_lookahead *ahead, gm_inflater *inflater, char **output,
                              const char *limit) {
    slot *member = &ahead->ring[ahead->taken % ahead->size];
    pthread_mutex_lock(&ahead->lock);
    if (ahead->claimed == ahead->taken)
        inflate_next(ahead, inflater);
    while (!member->is_inflated)
        pthread_cond_wait(&ahead->inflated, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);

    size_t room = (size_t)(limit - *output);
    size_t length = gm_length(member->text) < room ? gm_length(member->text) : room;
    memcpy(*output, member->text.at, length);
    *output += length;
    member->text.at += length;
    if (gm_length(member->text))
        return GM_INFLATE_MORE;
    ahead->taken++;
    return member->verdict;
}
