#include "api/texts.h"

#include "api/hints.h"
#include "api/spelling.h"
#include "base/unicode.h"
#include "grid/rules/writing.h"
#include "parse/batch.h"
#include "parse/detect/detect.h"
#include "parse/matrix.h"
#include "parse/plain.h"
#include "parse/puzzle.h"
#include "threads/parallel.h"
#include "threads/stack.h"

enum { DETECTION_STACK_BYTES = 384 << 10 };
enum { FETCHED_AHEAD = 16 };    /* a caller's texts may lie all over memory */
enum { RUN = 256 };             /* texts that are parsed at once */
enum { PLAIN_GRAIN = 1 << 15 }; /* about a millisecond of work */

_Static_assert((int)GM_REASON_SIZE == GM_DETAIL_SIZE, "a reason is a detail");

static void prefetch(gm_span text) {
    __builtin_prefetch(text.at);
    __builtin_prefetch(text.at + gm_length(text) / 2);
    __builtin_prefetch(text.end);
}

static bool detect(gm_span text, const gm_hints *hints, gm_detection *found,
                   char reason[GM_DETAIL_SIZE]) {
    gm_failure failure = {0};
    if (gm_length(text) > gm_kind_of(hints)->longest_record)
        return gm_refuse(reason, "%s", gm_kind_of(hints)->too_long);
    return gm_detect(&(gm_prefix){text, true, "the text", hints, &failure, GM_CELLS}, found) ||
           gm_refuse(reason, "%s", failure.message);
}

static bool only_record(const gm_detection *found, gm_span text, gm_record *only,
                        char reason[GM_DETAIL_SIZE]) {
    gm_framer framer = gm_framer_for(&found->layout, &found->preamble);
    gm_record second;
    if (!gm_next_record(&framer, &text, true, only))
        return gm_refuse(reason, "%s", framer.error ? framer.error : "no grid");
    return !gm_next_record(&framer, &text, true, &second) ||
           gm_refuse(reason, "more than one record");
}

/* Takes a text for a whole file, which must have one record. */
static bool detect_alone(gm_span text, const gm_hints *hints, gm_detection *found,
                         gm_record *record, char reason[GM_DETAIL_SIZE]) {
    return detect(text, hints, found, reason) &&
           only_record(found, (gm_span){found->preamble.end, text.end}, record, reason);
}

typedef struct request {
    const gm_options *options;
    const gm_hints *hints;
    size_t count;
    const gm_string *texts;
    gm_puzzle_fn *receive;
    void *context;
} request;

static gm_span text_at(const request *all, size_t index) {
    if (index + FETCHED_AHEAD < all->count)
        prefetch(gm_span_of_string(all->texts[index + FETCHED_AHEAD]));
    return gm_span_of_string(all->texts[index]);
}

static bool read_plain(gm_span text, uint8_t cells[81]) {
    return gm_length(text) == 81 && gm_decode_plain(text.at, 9, cells);
}

static bool allows_plain(const gm_hints *hints) {
    return !gm_hinted_side(hints) && !(hints->rules && *hints->rules) && !hints->field &&
           (!hints->box.box_rows || gm_side(hints->box) == 9);
}

/* The commonest spelling needs no detection, which would take longer than solving one puzzle. This
 * hands over such texts from `next` on, and returns the index of the first other one. */
static size_t take_plain(const request *all, size_t next) {
    if (!allows_plain(all->hints))
        return next;
    uint8_t cells[81];
    gm_board board = gm_plain_board();
    gm_puzzle puzzle = {&board, .cells = cells};
    for (; next < all->count && !gm_is_cancelled(all->options) &&
           read_plain(text_at(all, next), cells);
         next++)
        all->receive(all->context, next, &puzzle, NULL);
    return next;
}

typedef struct plain_reading {
    request all;
    uint8_t *cells;
    size_t done; /* the index of the first text that was not decoded */
} plain_reading;

static gm_error read_plain_slice(void *context, size_t first, size_t count) {
    plain_reading *it = context;
    for (size_t i = first; i < first + count; i++) {
        if (gm_is_cancelled(it->all.options) ||
            !read_plain(text_at(&it->all, i), it->cells + 81 * i)) {
            gm_lower_to(&it->done, i);
            return GM_ERROR_CANCELLED; /* which spares the later slices */
        }
    }
    return GM_SUCCESS;
}

size_t gm_read_plain_texts(const gm_call *call, const gm_hints *hints, size_t count,
                           const gm_string *texts, uint8_t *cells) {
    plain_reading it = {{&call->options, hints, count, .texts = texts},
                        .done = allows_plain(hints) ? count : 0};
    it.cells = cells;
    gm_in_parallel(&call->options, it.done, PLAIN_GRAIN, read_plain_slice, &it);
    return it.done;
}

typedef struct parser {
    const request *all;
    gm_detection together, alone;
    bool has_layout; /* in `together` */
    gm_arena memory;
    gm_failure failure;
} parser;

/* Detects the layout of a file that would hold the first texts. */
static void detect_together(parser *it) {
    const request *all = it->all;
    gm_buffer file = {0};
    char unused[GM_DETAIL_SIZE];
    for (size_t i = 0; i < all->count && file.length + all->texts[i].length + 2 < GM_PREFIX; i++) {
        gm_span text = gm_trim(gm_span_of_string(all->texts[i]));
        gm_put_span(&file, text);
        gm_put_string(&file, gm_find_char(text, '\n') ? "\n\n" : "\n");
    }
    if (file.failed)
        gm_fail_memory(&it->failure);
    it->has_layout = !file.failed && detect(gm_contents(&file), all->hints, &it->together, unused);
    it->together.preamble = (gm_preamble){.header = gm_span_of("")};
    gm_buffer_free(&file);
}

static bool parse(parser *it, const gm_detection *found, const gm_record *records, size_t count,
                  gm_parsed_batch *batch) {
    return gm_parse_records(&found->layout, records, count,
                            (gm_batch_memory){&it->memory, &it->memory, &it->failure}, batch);
}

/* Judges a text by itself. If that fails too, it keeps any reason that a file would give. */
static void take_alone(parser *it, size_t index, const char *reason_in_file) {
    const request *all = it->all;
    char fault[GM_DETAIL_SIZE];
    const char *reason = fault;
    gm_record record;
    gm_parsed_batch batch;
    if (detect_alone(gm_span_of_string(all->texts[index]), all->hints, &it->alone, &record,
                     fault)) {
        if (!parse(it, &it->alone, &record, 1, &batch))
            return;
        reason = batch.reasons[0];
    }
    if (reason) {
        all->receive(all->context, index, NULL, reason_in_file ? reason_in_file : reason);
    } else {
        gm_puzzle puzzle = gm_puzzle_at(&batch.puzzles, 0);
        all->receive(all->context, index, &puzzle, NULL);
    }
}

/* Hands over at least one text from `next` on, and returns the index after the last. */
static size_t take_run(parser *it, size_t next) {
    const request *all = it->all;
    gm_record records[RUN];
    char unused[GM_DETAIL_SIZE];
    size_t count = 0;
    gm_arena_clear(&it->memory);
    while (it->has_layout && count < RUN && next + count < all->count &&
           only_record(&it->together, text_at(all, next + count), &records[count], unused))
        count++;
    if (!count)
        take_alone(it, next++, NULL);
    gm_parsed_batch batch;
    for (size_t done = 0;
         done < count && parse(it, &it->together, records + done, count - done, &batch);
         done += batch.records) {
        for (size_t i = 0, read = 0; i < batch.records; i++, next++) {
            if (batch.reasons[i]) {
                take_alone(it, next, batch.reasons[i]);
            } else {
                gm_puzzle puzzle = gm_puzzle_at(&batch.puzzles, read++);
                all->receive(all->context, next, &puzzle, NULL);
            }
        }
    }
    return next;
}

/* Apart from its caller, so that plain texts need little stack. */
static __attribute__((noinline)) gm_error take_rest(const request *all, size_t next) {
    parser it = {.all = all};
    detect_together(&it);
    while (next < all->count && !gm_has_failed(&it.failure) && !gm_is_cancelled(all->options))
        next = take_plain(all, take_run(&it, next));
    gm_arena_free(&it.memory);
    return gm_has_failed(&it.failure) ? GM_ERROR_MEMORY : GM_SUCCESS;
}

gm_error gm_read_texts(gm_call *call, const gm_hints *hints, size_t count, const gm_string *texts,
                       gm_puzzle_fn *receive, void *context) {
    return gm_read_texts_from(call, hints, 0, count, texts, receive, context);
}

gm_error gm_read_texts_from(gm_call *call, const gm_hints *hints, size_t first, size_t count,
                            const gm_string *texts, gm_puzzle_fn *receive, void *context) {
    request all = {&call->options, hints, count, texts, receive, context};
    size_t next = take_plain(&all, first);
    if (next < count && !gm_is_cancelled(all.options) &&
        gm_check_stack(call, DETECTION_STACK_BYTES))
        gm_end_call(call, take_rest(&all, next));
    return gm_end_call(call,
                       count && gm_is_cancelled(all.options) ? GM_ERROR_CANCELLED : GM_SUCCESS);
}

typedef struct caller {
    gm_parsed_fn *receive;
    void *context;
    bool takes_rules;
} caller;

static __attribute__((noinline)) void publish_with_rules(const caller *it, size_t index,
                                                         gm_parsed grid, const gm_rules *rules) {
    char text[GM_MAX_RULES_TEXT];
    gm_spell_rules(rules, text);
    grid.rules = text;
    it->receive(it->context, index, &grid);
}

static void publish(void *context, size_t index, const gm_puzzle *puzzle, const char *reason) {
    const caller *it = context;
    if (!puzzle || (puzzle->has_own_rules && !it->takes_rules)) {
        it->receive(it->context, index,
                    &(gm_parsed){sizeof(gm_parsed), .reason = puzzle ? GM_RULES_REFUSED : reason});
        return;
    }
    gm_parsed grid = {
        sizeof grid, NULL, puzzle->cells, puzzle->marks, gm_spelling_of(puzzle->board), NULL};
    if (puzzle->has_own_rules)
        publish_with_rules(it, index, grid, puzzle->rules);
    else
        it->receive(it->context, index, &grid);
}

gm_error gm_parse_batch(const gm_parsing *known, size_t count, const gm_string *texts,
                        gm_parsed_fn *receive, void *context) {
    gm_call call;
    gm_hints hints;
    if (!gm_begin_parsing(&call, known, &hints) ||
        !gm_check_pointer(&call, texts, count, "texts") ||
        !gm_require(&call, receive, "receive is NULL"))
        return call.error;
    return gm_read_texts(&call, &hints, count, texts, publish,
                         &(caller){receive, context, hints.rules});
}

gm_error gm_parse_matrix(gm_string text, int32_t *cells, size_t *rows, size_t *cols,
                         char reason[GM_REASON_SIZE]) {
    const gm_hints hints = {.content = GM_MATRICES};
    gm_detection found;
    gm_buffer store = {0};
    gm_matrix matrix = {0};
    gm_record record = {0};
    if ((text.length && !cells) || !rows || !cols || !reason)
        return GM_ERROR_ARGUMENT;
    if (gm_stack_left() < DETECTION_STACK_BYTES)
        return GM_ERROR_STACK;
    bool is_grid = detect_alone(gm_span_of_string(text), &hints, &found, &record, reason) &&
                   gm_read_matrix(&found.layout, record.text, &store, &matrix, reason);
    *rows = is_grid ? matrix.rows : 0;
    *cols = is_grid ? matrix.cols : 0;
    if (is_grid && cells)
        memcpy(cells, matrix.cells, matrix.rows * matrix.cols * sizeof *cells);
    gm_error error = store.failed ? GM_ERROR_MEMORY : GM_SUCCESS;
    gm_buffer_free(&store);
    return error;
}
