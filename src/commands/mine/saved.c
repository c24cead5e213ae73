#include "commands/mine/saved.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>

#include "io/codec.h"
#include "pipeline/recovery.h"

#define FIRST_WORD "gridmill-search"
enum { FORMAT = 1, MET_BYTES = GM_MET_SLOTS * sizeof(uint16_t), LONGEST_LINE = 200 };

static void put_entry(gm_buffer *to, const gm_pool_entry *it) {
    for (size_t cell = 0; cell < 81; cell++)
        gm_put_char(to, ".123456789"[it->puzzle[cell]]);
    const uint64_t numbers[] = {it->score,  it->is_known, it->is_expanded,
                                it->origin, it->key,      it->family};
    for (size_t i = 0; i < GM_COUNT(numbers); i++) {
        gm_put_char(to, ' ');
        gm_put_count(to, numbers[i]);
    }
    gm_put_char(to, '\n');
}

bool gm_save_search(const gm_search_file *file, const gm_miner *miner, bool syncs,
                    gm_failure *failure) {
    gm_buffer text = {0};
    gm_put_format(&text, FIRST_WORD " %d %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %zu\n",
                  FORMAT, file->identity, file->elapsed_ns, miner->rounds, miner->scored,
                  miner->pool.count);
    for (size_t i = 0; i < miner->pool.count; i++)
        put_entry(&text, &miner->pool.entries[i]);
    for (size_t i = 0; i < GM_MET_SLOTS; i++)
        gm_put(&text, &(uint16_t){htole16(miner->met[i])}, sizeof(uint16_t));
    gm_put(&text, &(uint32_t){htole32(gm_crc32(0, text.data, text.length))}, sizeof(uint32_t));
    bool is_saved = text.failed ? gm_fail_memory(failure)
                                : (syncs ? gm_write_file : gm_write_file_unsynced)(
                                      file->path, gm_contents(&text), failure);
    gm_buffer_free(&text);
    return is_saved;
}

static bool take_numbers(gm_span *line, uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!gm_read_count(gm_take_word(line), &numbers[i]))
            return false;
    return true;
}

static bool read_entry(gm_span line, gm_pool_entry *it) {
    gm_span cells = gm_take_word(&line);
    uint64_t numbers[6];
    if (gm_length(cells) != 81 || !take_numbers(&line, numbers, GM_COUNT(numbers)))
        return false;
    *it = (gm_pool_entry){.score = (uint32_t)numbers[0],
                          .is_known = numbers[1],
                          .is_expanded = numbers[2],
                          .origin = (uint32_t)numbers[3],
                          .key = numbers[4],
                          .family = numbers[5]};
    for (size_t cell = 0; cell < 81; cell++)
        it->puzzle[cell] = gm_is_digit(cells.at[cell]) ? (uint8_t)(cells.at[cell] - '0') : 0;
    return true;
}

/* Takes the checksum off the end. */
static bool is_intact(gm_span *text) {
    uint32_t crc;
    if (gm_length(*text) < sizeof crc)
        return false;
    memcpy(&crc, text->end -= sizeof crc, sizeof crc);
    return le32toh(crc) == gm_crc32(0, text->at, gm_length(*text));
}

static bool read_body(gm_span text, uint64_t count, gm_miner *miner, gm_failure *failure) {
    gm_pool *pool = &miner->pool;
    if (count > 2 * pool->capacity)
        return false;
    pool->entries = calloc(count + 1, sizeof *pool->entries);
    if (!pool->entries)
        return gm_fail_memory(failure);
    for (; pool->count < count; pool->count++)
        if (!read_entry(gm_take_line(&text), &pool->entries[pool->count]))
            return false;
    if (gm_length(text) != MET_BYTES)
        return false;
    memcpy(miner->met, text.at, MET_BYTES);
    for (size_t i = 0; i < GM_MET_SLOTS; i++)
        miner->met[i] = le16toh(miner->met[i]);
    return true;
}

/* Returns false without a failure if the text is damaged. */
static bool read_search(gm_span text, gm_search_file *file, gm_miner *miner, gm_failure *failure) {
    enum { VERSION, IDENTITY, ELAPSED, ROUNDS, SCORED, COUNT, NUMBERS };
    uint64_t numbers[NUMBERS];
    if (!is_intact(&text))
        return false;
    gm_span head = gm_take_line(&text);
    if (!gm_is_same(gm_take_word(&head), gm_span_of(FIRST_WORD)) ||
        !take_numbers(&head, numbers, NUMBERS))
        return false;
    if (numbers[VERSION] != FORMAT)
        return gm_fail(failure, "cannot resume: %s is from a later gridmill", file->path);
    if (numbers[IDENTITY] != file->identity)
        return gm_fail(
            failure,
            "cannot resume: %s is of a search with other options, inputs or seed; " GM_AFRESH,
            file->path);
    file->elapsed_ns = numbers[ELAPSED];
    miner->rounds = numbers[ROUNDS];
    miner->scored = numbers[SCORED];
    return read_body(text, numbers[COUNT], miner, failure);
}

bool gm_load_search(gm_search_file *file, gm_miner *miner, gm_failure *failure) {
    gm_buffer text = {0};
    size_t most = MET_BYTES + LONGEST_LINE * (2 * miner->pool.capacity + 1);
    bool is_loaded = gm_read_file(file->path, most, &text, failure) &&
                     read_search(gm_contents(&text), file, miner, failure);
    gm_buffer_free(&text);
    return is_loaded || gm_fail(failure, "cannot resume: %s is damaged; " GM_AFRESH, file->path);
}
