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
    return asprintf(&path, "%s.state", output_path) < 0 ? NULL : path;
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

bool gm_state_save(const gm_state *state, const char *path, gm_failure *failure) {
    const gm_tally *tally = &state->tally;
    const gm_histogram *time = &tally->time_ns;
    gm_buffer text = {0};
    gm_put_format(&text, SIGNATURE "%d\n" OPTIONS, VERSION);
    gm_put_span(&text, gm_contents(&state->options));
    gm_put_char(&text, '\n');
    PUT_LINE(&text, "seed", state->seed);
    PUT_LINE(&text, "shard", state->shard.index, state->shard.count);
    PUT_LINE(&text, "finished", state->is_finished);
    PUT_LINE(&text, "input", tally->records, tally->input_hash);
    for (size_t i = 0; i < GM_CHANNELS; i++)
        PUT_LINE(&text, "output", i, state->extent[i].length, state->extent[i].crc);
    put_non_zero(&text, "counter", tally->counter, GM_COUNTERS);
    PUT_LINE(&text, "time", time->count, time->sum, time->max, tally->slowest_id);
    put_non_zero(&text, "bucket", time->bucket, GM_BUCKETS);
    uint32_t crc = gm_crc32(0, text.data, text.length);
    PUT_LINE(&text, "crc", crc);
    bool saved =
        text.failed ? gm_fail_memory(failure) : gm_write_file(path, gm_contents(&text), failure);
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

static gm_span take_word(gm_span *line) {
    const char *space = gm_find(*line, ' ');
    gm_span word = {line->at, space ? space : line->end};
    line->at = space ? space + 1 : line->end;
    return word;
}

/* `rest` is what follows the first line of `whole`. */
static bool parse(gm_state *state, gm_span whole, gm_span rest) {
    gm_span options = gm_take_line(&rest);
    if (!gm_starts_with(options, OPTIONS))
        return false;
    gm_put_span(&state->options, (gm_span){options.at + strlen(OPTIONS), options.end});
    while (rest.at < rest.end) {
        gm_span line = gm_take_line(&rest), key = take_word(&line);
        uint64_t numbers[MAX_NUMBERS] = {0};
        for (size_t i = 0; line.at < line.end; i++)
            if (i == MAX_NUMBERS || !gm_read_count(take_word(&line), &numbers[i]))
                return false;
        if (gm_is_word(key, "crc"))
            return numbers[0] == gm_crc32(0, whole.at, (size_t)(key.at - whole.at));
        if (!adopt_line(state, key, numbers))
            return false;
    }
    return false;
}

bool gm_state_load(gm_state *state, const char *path, gm_failure *failure) {
    gm_buffer file = {0};
    if (gm_read_file(path, LARGEST_FILE, &file, failure)) {
        gm_span rest = gm_contents(&file), first = gm_take_line(&rest);
        uint64_t version = 0;
        if (gm_starts_with(first, SIGNATURE))
            gm_read_count((gm_span){first.at + strlen(SIGNATURE), first.end}, &version);
        if (version > VERSION)
            gm_fail(failure, "%s has format %" PRIu64 ", from a later gridmill; use that one", path,
                    version);
        else if (!version || !parse(state, gm_contents(&file), rest))
            gm_fail(failure, "%s is damaged, or is not a gridmill state file", path);
    }
    gm_buffer_free(&file);
    return !gm_has_failed(failure);
}

bool gm_was_begun_with(const char *name, gm_span options) {
    gm_failure ignored = {0}; /* the reducer meets any failure again, and reports it */
    gm_state state = {.seed = 0};
    gm_output output;
    char *path =
        gm_output_plan(&output, name, &ignored) && output.path ? gm_state_path(output.path) : NULL;
    bool is_same = path && gm_state_load(&state, path, &ignored) &&
                   gm_is_same(gm_contents(&state.options), options);
    free(path);
    gm_buffer_free(&state.options);
    gm_output_close(&output);
    return is_same;
}
