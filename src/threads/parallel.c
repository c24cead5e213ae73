#include "threads/parallel.h"

#include <pthread.h>
#include <stdbool.h>

#include "threads/affinity.h"
#include "threads/stack.h"

enum { MOST_THREADS = 1024 };

typedef struct team {
    pthread_mutex_t lock;
    size_t next, count, grain;
    size_t failed_at; /* `count` until a slice fails */
    gm_error error;
    gm_slice_fn *work;
    void *context;
} team;

static void *take_slices(void *argument) {
    team *all = argument;
    pthread_mutex_lock(&all->lock);
    while (all->next < all->count && !all->error) {
        size_t first = all->next,
               count = all->count - first < all->grain ? all->count - first : all->grain;
        all->next += count;
        pthread_mutex_unlock(&all->lock);
        gm_error error = all->work(all->context, first, count);
        pthread_mutex_lock(&all->lock);
        if (error && first < all->failed_at) {
            all->failed_at = first;
            all->error = error;
        }
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

/* The caller's own thread stays where its program has put it. */
static void *run_thread(void *all) {
    gm_unpin_thread();
    return take_slices(all);
}

gm_error gm_in_parallel(const gm_options *options, size_t count, size_t grain, gm_slice_fn *work,
                        void *context) {
    if (!count)
        return GM_SUCCESS;
    size_t wanted = count <= grain ? 1 : options->threads ? options->threads : gm_processors();
    pthread_attr_t attributes;
    if (wanted == 1 || pthread_attr_init(&attributes) != 0)
        return work(context, 0, count);
    team all = {PTHREAD_MUTEX_INITIALIZER, 0, count, grain, count, GM_SUCCESS, work, context};
    pthread_t helpers[MOST_THREADS];
    size_t started = 0;
    pthread_attr_setstacksize(&attributes, GM_THREAD_STACK_BYTES);
    /* If the system grants fewer threads, the work just takes longer. */
    while (started + 1 < wanted && started < MOST_THREADS && (started + 1) * grain < count &&
           pthread_create(&helpers[started], &attributes, run_thread, &all) == 0)
        started++;
    take_slices(&all);
    while (started)
        pthread_join(helpers[--started], NULL);
    pthread_attr_destroy(&attributes);
    pthread_mutex_destroy(&all.lock);
    return all.error;
}
