#include "parse/batch.h"

#include "grid/rules/reading.h"
#include "parse/beside.h"
#include "parse/boxes.h"
#include "parse/variant.h"

typedef struct builder {
    const gm_layout *layout;
    gm_batch_memory memory;
    gm_puzzles *puzzles;
    size_t room;                 /* for so many puzzles */
    const gm_rules *given_rules; /* those of the hints, on the batch's board */
    unsigned plain_side;         /* at which the fast path suits the batch; or 0 */
    char detail[GM_DETAIL_SIZE];
} builder;

static bool is_same_board(const gm_board *a, const gm_board *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* Returns false, and says why, if the board refuses a rule that the user gave to all puzzles. */
static bool adopt_given_rules(builder *it, gm_shape shape) {
    const char *text = it->layout->hints->rules;
    gm_rule_store store;
    it->given_rules = NULL;
    if (!text)
        return true;
    if (!gm_parse_rules(&store, shape, text, it->detail))
        return false;
    if (store.rules.count)
        it->given_rules = gm_copy_rules(it->memory.details, &store.rules, it->memory.failure);
    return true;
}

/* Makes the batch, which is empty, one of this kind. */
static bool begin(builder *it, const gm_board *board, bool has_marks, bool has_own_rules) {
    gm_arena *arrays = it->memory.arrays;
    gm_failure *failure = it->memory.failure;
    unsigned side = gm_side(board->shape);
    *it->puzzles = (gm_puzzles){
        .board = gm_copy(it->memory.details, board, sizeof *board, failure),
        .cells = gm_allocate(arrays, it->room, gm_cells(board->shape), failure),
        .marks = has_marks ? gm_allocate(arrays, it->room, sizeof(uint16_t[81]), failure) : NULL,
        .has_own_rules = has_own_rules};
    if (has_own_rules || it->given_rules)
        it->puzzles->rules = gm_allocate(arrays, it->room, sizeof(gm_rules *), failure);
    bool is_plain = !has_marks && !has_own_rules && is_same_board(board, &it->layout->board[side]);
    it->plain_side = is_plain ? side : 0;
    return !gm_has_failed(failure);
}

static bool is_of_kind(const gm_puzzles *puzzles, const gm_puzzle_store *read) {
    return is_same_board(puzzles->board, &read->board) && read->has_marks == !!puzzles->marks &&
           !!read->rules == puzzles->has_own_rules;
}

/* Where a column repeats the rules, they are kept once, and made ready for the solver once. */
static const gm_rules *keep_rules(builder *it, const gm_rules *rules) {
    const gm_puzzles *puzzles = it->puzzles;
    const gm_rules *last = puzzles->count ? puzzles->rules[puzzles->count - 1] : NULL;
    return last && gm_are_same_rules(last, rules)
               ? last
               : gm_copy_rules(it->memory.details, rules, it->memory.failure);
}

typedef enum outcome { ADDED, MALFORMED, OF_ANOTHER_KIND } outcome;

static __attribute__((noinline)) outcome add_any(builder *it, gm_span record) {
    gm_puzzles *puzzles = it->puzzles;
    gm_puzzle_store read;
    if (!gm_read_variant(it->layout, record, &read, it->detail))
        return MALFORMED;
    if (!puzzles->count && !adopt_given_rules(it, read.board.shape))
        return MALFORMED;
    if (read.rules && it->given_rules && read.rules->count == it->given_rules->count &&
        read.rules->shape.box_rows == it->given_rules->shape.box_rows)
        read.rules = NULL; /* it adds nothing to them */
    if (puzzles->count ? !is_of_kind(puzzles, &read)
                       : !begin(it, &read.board, read.has_marks, read.rules))
        return OF_ANOTHER_KIND;
    size_t cells = gm_cells(read.board.shape);
    memcpy(puzzles->cells + puzzles->count * cells, read.cells, cells);
    if (puzzles->marks)
        memcpy(puzzles->marks + puzzles->count * cells, read.marks, sizeof read.marks);
    if (puzzles->rules)
        puzzles->rules[puzzles->count] = read.rules ? keep_rules(it, read.rules) : it->given_rules;
    return ADDED;
}

static inline bool add_plain(builder *it, gm_span record) {
    gm_puzzles *puzzles = it->puzzles;
    size_t cells = (size_t)it->plain_side * it->plain_side;
    uint8_t *grid = cells ? puzzles->cells + puzzles->count * cells : NULL;
    if (!grid ||
        (gm_length(record) != cells && gm_may_have_rules_beside(it->layout, record, cells)) ||
        !gm_read_plain(it->layout, record, it->plain_side, grid) ||
        (it->plain_side != 9 && gm_may_have_other_boxes(it->layout, it->plain_side, grid)))
        return false;
    if (puzzles->rules)
        puzzles->rules[puzzles->count] = it->given_rules;
    return true;
}

bool gm_parse_records(const gm_layout *layout, const gm_record *records, size_t count,
                      gm_batch_memory memory, gm_parsed_batch *batch) {
    builder it = {.layout = layout, .memory = memory, .puzzles = &batch->puzzles, .room = count};
    *batch = (gm_parsed_batch){
        .puzzles.board = &layout->board[9],
        .reasons = gm_allocate(memory.arrays, count, sizeof(char *), memory.failure)};
    if (!batch->reasons)
        return false;
    for (; batch->records < count; batch->records++) {
        gm_span record = records[batch->records].text;
        outcome result = add_plain(&it, record) ? ADDED : add_any(&it, record);
        if (result == OF_ANOTHER_KIND)
            break;
        batch->puzzles.count += result == ADDED;
        batch->reasons[batch->records] =
            result == ADDED ? NULL
                            : gm_copy(memory.details, it.detail, strlen(it.detail), memory.failure);
    }
    return !gm_has_failed(memory.failure);
}
