#include "pipeline/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/codec.h"

#define SIGNATURE "gridmill-state "
#define OPTIONS "options "

enum { VERSION = 1, MAX_NUMBERS = 4, LARGEST_FILE = 1 << 20 };

char *gm_state_path(const char *output_path) {
    char *path;
    return asprintf(&path, "%s" GM_STATE_SUFFIX, output_path) < 0 ? NULL : path;
}

char *gm_checkpoints_path(const char *output_path) {
    char *path;
    return asprintf(&path, "%s" GM_CHECKPOINTS_SUFFIX, output_path) < 0 ? NULL : path;
}

static void put_line(gm_buffer *to, const char *key, size_t count, const uint64_t *numbers) {
    gm_put_string(to, key);
    for (size_t i = 0; i < count; i++) {
        gm_put_char(to, ' ');
        gm_put_count(to, numbers[i]);
    }
    gm_put_char(to, '\n');
}

#define PUT_LINE(to, key, ...)                                                                     \
    put_line(to, key, GM_COUNT(((uint64_t[]){__VA_ARGS__})), (uint64_t[]){__VA_ARGS__})

static void put_non_zero(gm_buffer *to, const char *key, const uint64_t *counts, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (counts[i])
            PUT_LINE(to, key, i, counts[i]);
}

void gm_put_state(gm_buffer *to, const gm_state *state) {
    const gm_tally *tally = &state->tally;
    const gm_histogram *time = &tally->time_ns;
    size_t start = to->length;
    gm_put_format(to, SIGNATURE "%d\n" OPTIONS, VERSION);
    gm_put_span(to, gm_contents(&state->options));
    gm_put_char(to, '\n');
    PUT_LINE(to, "seed", state->seed);
    PUT_LINE(to, "shard", state->shard.index, state->shard.count);
    PUT_LINE(to, "finished", state->is_finished);
    PUT_LINE(to, "input", tally->records, tally->input_hash);
    for (size_t i = 0; i < GM_CHANNELS; i++)
        PUT_LINE(to, "output", i, state->extent[i].length, state->extent[i].crc);
    put_non_zero(to, "counter", tally->counter, GM_COUNTERS);
    PUT_LINE(to, "time", time->count, time->sum, time->max, tally->slowest_id);
    put_non_zero(to, "bucket", time->bucket, GM_BUCKETS);
    uint32_t crc = to->failed ? 0 : gm_crc32(0, to->data + start, to->length - start);
    PUT_LINE(to, "crc", crc);
}

bool gm_state_save(const gm_state *state, const char *path, gm_failure *failure) {
    gm_buffer text = {0};
    gm_put_state(&text, state);
    bool saved = text.failed          ? gm_fail_memory(failure)
                 : state->is_finished ? gm_write_file(path, gm_contents(&text), failure)
                                      : gm_write_file_unsynced(path, gm_contents(&text), failure);
    gm_buffer_free(&text);
    return saved;
}

static bool adopt_line(gm_state *state, gm_span key, const uint64_t n[MAX_NUMBERS]) {
    gm_tally *tally = &state->tally;
    if (gm_is_word(key, "seed")) {
        state->seed = n[0];
    } else if (gm_is_word(key, "shard") && n[1] <= UINT32_MAX && (n[0] < n[1] || !n[0])) {
        state->shard = (gm_shard){(uint32_t)n[0], (uint32_t)n[1]};
    } else if (gm_is_word(key, "finished")) {
        state->is_finished = n[0];
    } else if (gm_is_word(key, "input")) {
        tally->records = n[0];
        tally->input_hash = n[1];
    } else if (gm_is_word(key, "output") && n[0] < GM_CHANNELS) {
        state->extent[n[0]] = (gm_extent){n[1], (uint32_t)n[2]};
    } else if (gm_is_word(key, "counter") && n[0] < GM_COUNTERS) {
        tally->counter[n[0]] = n[1];
    } else if (gm_is_word(key, "time")) {
        tally->time_ns.count = n[0];
        tally->time_ns.sum = n[1];
        tally->time_ns.max = n[2];
        tally->slowest_id = n[3];
    } else if (gm_is_word(key, "bucket") && n[0] < GM_BUCKETS) {
        tally->time_ns.bucket[n[0]] = n[1];
    } else {
        return false;
    }
    return true;
}

/* The format that the first line names, or 0. */
static uint64_t take_version(gm_span *text) {
    gm_span first = gm_take_line(text);
    uint64_t version;
    return gm_starts_with(first, SIGNATURE) &&
                   gm_read_count((gm_span){first.at + strlen(SIGNATURE), first.end}, &version)
               ? version
               : 0;
}

bool gm_take_state(gm_state *state, gm_span *text) {
    const char *start = text->at;
    if (take_version(text) != VERSION)
        return false;
    gm_span options = gm_take_line(text);
    if (!gm_starts_with(options, OPTIONS))
        return false;
    gm_put_span(&state->options, (gm_span){options.at + strlen(OPTIONS), options.end});
    while (text->at < text->end) {
        gm_span line = gm_take_line(text), key = gm_take_word(&line);
        uint64_t numbers[MAX_NUMBERS] = {0};
        for (size_t i = 0; line.at < line.end; i++)
            if (i == MAX_NUMBERS || !gm_read_count(gm_take_word(&line), &numbers[i]))
                return false;
        if (gm_is_word(key, "crc"))
            return numbers[0] == gm_crc32(0, start, (size_t)(key.at - start));
        if (!adopt_line(state, key, numbers))
            return false;
    }
    return false;
}

bool gm_state_load_if_whole(gm_state *state, const char *path, gm_failure *failure) {
    gm_buffer file = {0};
    bool is_whole = false;
    if (gm_read_file(path, LARGEST_FILE, &file, failure) && file.data) {
        gm_span text = gm_contents(&file);
        uint64_t version = take_version(&(gm_span){text.at, text.end});
        if (version > VERSION)
            gm_fail(failure, "%s has format %" PRIu64 ", from a later gridmill; use that one", path,
                    version);
        is_whole = gm_take_state(state, &text);
    }
    gm_buffer_free(&file);
    return is_whole;
}

bool gm_state_load(gm_state *state, const char *path, gm_failure *failure) {
    return gm_state_load_if_whole(state, path, failure) ||
           gm_fail(failure, "%s is damaged, or is not a gridmill state file", path);
}
