/* Texts in memory as grids, by the detection and the readers that the command uses for files. */
#include "api/spelling.h"
#include "base/unicode.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "parse/detect/detect.h"
#include "parse/matrix.h"
#include "parse/variant.h"
#include "threads/stack.h"

enum { DETECTION_STACK_BYTES = 384 << 10 };
enum { FETCHED_AHEAD = 16 }; /* a caller's texts may lie all over memory */

_Static_assert((int)GM_REASON_SIZE == GM_DETAIL_SIZE, "a reason is a detail");

static gm_span span_of(gm_string text) {
    return text.bytes ? (gm_span){text.bytes, text.bytes + text.length} : gm_span_of("");
}

static void prefetch(gm_span text) {
    __builtin_prefetch(text.at);
    __builtin_prefetch(text.at + gm_length(text) / 2);
    __builtin_prefetch(text.end);
}

static bool adopt_hints(const gm_parsing *known, gm_hints *hints) {
    *hints = (gm_hints){0};
    if (!known)
        return true;
    hints->rules = known->size == sizeof *known ? known->rules : NULL;
    if ((known->size != sizeof *known && known->size != offsetof(gm_parsing, rules)) ||
        ((known->box_rows || known->box_cols) &&
         !gm_box_is_legal(known->box_rows, known->box_cols)) ||
        (known->alphabet && gm_own_alphabet(known->alphabet, &hints->alphabet)))
        return false;
    hints->box = (gm_shape){(uint8_t)known->box_rows, (uint8_t)known->box_cols};
    return !known->box_rows || !known->alphabet || gm_side(hints->box) == gm_hinted_side(hints);
}

static bool detect(gm_span text, const gm_hints *hints, gm_detection *found,
                   char reason[GM_DETAIL_SIZE]) {
    gm_failure failure = {0};
    if (gm_length(text) > gm_kind_of(hints)->longest_record)
        return gm_refuse(reason, "%s", gm_kind_of(hints)->too_long);
    return gm_detect(&(gm_prefix){text, true, "the text", hints, &failure, GM_CELLS}, found) ||
           gm_refuse(reason, "%s", failure.message);
}

static bool only_record(gm_framer framer, gm_span text, gm_span *only,
                        char reason[GM_DETAIL_SIZE]) {
    gm_record first, second;
    if (!gm_next_record(&framer, &text, true, &first))
        return gm_refuse(reason, "%s", framer.error ? framer.error : "no grid");
    *only = first.text;
    return !gm_next_record(&framer, &text, true, &second) ||
           gm_refuse(reason, "more than one record");
}

/* Takes a text for a whole file, which must have one record. */
static bool detect_alone(gm_span text, const gm_hints *hints, gm_detection *found, gm_span *record,
                         char reason[GM_DETAIL_SIZE]) {
    return detect(text, hints, found, reason) &&
           only_record(gm_framer_for(&found->layout, &found->preamble),
                       (gm_span){found->preamble.end, text.end}, record, reason);
}

/* The commonest spelling needs no detection, which would take longer than solving one puzzle. */
static gm_layout plain_layout(const gm_hints *hints) {
    gm_layout layout = {.hints = hints, .dialect.syntax = &gm_delimited_syntax, .place.width = 1};
    bool is_allowed = !gm_hinted_side(hints) && !(hints->rules && *hints->rules) &&
                      (!hints->box.box_rows || gm_side(hints->box) == 9);
    layout.plain_sides = is_allowed ? 1U << 9 : 0;
    layout.board[9] = (gm_board){{3, 3}, gm_usual_alphabet(GM_FROM_ONE, 9, false)};
    return layout;
}

/* Beside dots, a 0 may be a digit. */
static bool is_plain(const gm_layout *plain, gm_span text, uint8_t cells[81]) {
    return gm_length(text) == 81 && !(gm_find_char(text, '0') && gm_find_char(text, '.')) &&
           gm_read_plain(plain, text, 9, cells);
}

/* Detects the layout of a file that would hold the first texts. Sets none if there is none. */
static gm_error detect_together(size_t count, const gm_string *texts, const gm_hints *hints,
                                gm_detection *found, bool *has_layout) {
    gm_buffer file = {0};
    char unused[GM_DETAIL_SIZE];
    for (size_t i = 0; i < count && file.length + texts[i].length + 2 < GM_PREFIX; i++) {
        gm_span text = gm_trim(span_of(texts[i]));
        gm_put_span(&file, text);
        gm_put_string(&file, gm_find_char(text, '\n') ? "\n\n" : "\n");
    }
    gm_error error = file.failed ? GM_ERROR_MEMORY : GM_SUCCESS;
    *has_layout = !error && detect(gm_contents(&file), hints, found, unused);
    found->preamble = (gm_preamble){.header = gm_span_of("")};
    gm_buffer_free(&file);
    return error;
}

typedef struct parser {
    gm_hints hints;
    gm_detection together, alone;
    bool has_layout; /* in `together` */
    gm_puzzle_store puzzle;
    char reason[GM_DETAIL_SIZE], rules[GM_MAX_RULES_TEXT];
} parser;

/* Returns the layout by which the text was read, or NULL if it is malformed. */
static const gm_layout *read_text(parser *it, gm_span text) {
    const gm_layout *layout = &it->together.layout;
    gm_span record = {0};
    if (it->has_layout &&
        only_record(gm_framer_for(layout, &it->together.preamble), text, &record, it->reason) &&
        gm_read_variant(layout, record, &it->puzzle, it->reason))
        return layout;
    layout = &it->alone.layout;
    return detect_alone(text, &it->hints, &it->alone, &record, it->reason) &&
                   gm_read_variant(layout, record, &it->puzzle, it->reason)
               ? layout
               : NULL;
}

static gm_parsed parse_text(parser *it, gm_span text) {
    const gm_puzzle_store *puzzle = &it->puzzle;
    gm_rule_store given;
    if (!read_text(it, text) ||
        !gm_parse_rules(&given, puzzle->board.shape, it->hints.rules, it->reason))
        return (gm_parsed){.size = sizeof(gm_parsed), .reason = it->reason};
    if (puzzle->rules && !it->hints.rules)
        return (gm_parsed){.size = sizeof(gm_parsed),
                           .reason = "it has rules, which cannot be honoured here"};
    if (puzzle->rules)
        gm_spell_rules(puzzle->rules, it->rules);
    return (gm_parsed){sizeof(gm_parsed),
                       NULL,
                       puzzle->cells,
                       puzzle->has_marks ? puzzle->marks : NULL,
                       gm_spelling_of(&puzzle->board),
                       puzzle->rules ? it->rules : NULL};
}

typedef struct request {
    gm_hints hints;
    gm_layout plain;
    const volatile int *cancel;
    size_t count;
    const gm_string *texts;
    gm_parsed_fn *receive;
    void *context;
} request;

static bool is_cancelled(const request *all) {
    return all->cancel && __atomic_load_n(all->cancel, __ATOMIC_RELAXED);
}

/* Hands over the plain texts from `next` on, and returns the index of the first other one. */
static size_t take_plain(const request *all, size_t next) {
    uint8_t cells[81];
    gm_parsed usual = {sizeof usual, NULL, cells, NULL, gm_spelling_of(&all->plain.board[9]), NULL};
    for (; next < all->count && !is_cancelled(all); next++) {
        if (next + FETCHED_AHEAD < all->count)
            prefetch(span_of(all->texts[next + FETCHED_AHEAD]));
        if (!is_plain(&all->plain, span_of(all->texts[next]), cells))
            break;
        all->receive(all->context, next, &usual);
    }
    return next;
}

/* Apart from its caller, so that plain texts need little stack. */
static __attribute__((noinline)) gm_error take_rest(const request *all, size_t next) {
    parser it;
    it.hints = all->hints;
    gm_error error =
        detect_together(all->count, all->texts, &it.hints, &it.together, &it.has_layout);
    for (; !error && next < all->count && !is_cancelled(all); next = take_plain(all, next + 1)) {
        gm_parsed grid = parse_text(&it, span_of(all->texts[next]));
        all->receive(all->context, next, &grid);
    }
    return error;
}

gm_error gm_parse_batch(const gm_parsing *known, size_t count, const gm_string *texts,
                        gm_parsed_fn *receive, void *context) {
    request all = {.cancel = known ? known->cancel : NULL,
                   .count = count,
                   .texts = texts,
                   .receive = receive,
                   .context = context};
    if (!adopt_hints(known, &all.hints) || (count && !texts) || !receive)
        return GM_ERROR_ARGUMENT;
    all.plain = plain_layout(&all.hints);
    size_t next = take_plain(&all, 0);
    gm_error error = GM_SUCCESS;
    if (next < count && !is_cancelled(&all))
        error = gm_stack_left() < DETECTION_STACK_BYTES ? GM_ERROR_STACK : take_rest(&all, next);
    return !error && count && is_cancelled(&all) ? GM_ERROR_CANCELLED : error;
}

gm_error gm_parse_matrix(gm_string text, int32_t *cells, size_t *rows, size_t *cols,
                         char reason[GM_REASON_SIZE]) {
    const gm_hints hints = {.content = GM_MATRICES};
    gm_detection found;
    gm_buffer store = {0};
    gm_matrix matrix = {0};
    gm_span record = {0};
    if ((text.length && !cells) || !rows || !cols || !reason)
        return GM_ERROR_ARGUMENT;
    if (gm_stack_left() < DETECTION_STACK_BYTES)
        return GM_ERROR_STACK;
    bool is_grid = detect_alone(span_of(text), &hints, &found, &record, reason) &&
                   gm_read_matrix(&found.layout, record, &store, &matrix, reason);
    *rows = is_grid ? matrix.rows : 0;
    *cols = is_grid ? matrix.cols : 0;
    if (is_grid && cells)
        memcpy(cells, matrix.cells, matrix.rows * matrix.cols * sizeof *cells);
    gm_error error = store.failed ? GM_ERROR_MEMORY : GM_SUCCESS;
    gm_buffer_free(&store);
    return error;
}
