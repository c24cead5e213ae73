#include "support/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/escape.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "parse/matrix.h"
#include "parse/variant.h"

static void put_matrix(gm_buffer *to, const gm_layout *layout, gm_span record) {
    char detail[GM_DETAIL_SIZE];
    gm_buffer store = {0};
    gm_matrix matrix;
    if (gm_read_matrix(layout, record, &store, &matrix, detail))
        for (size_t i = 0; i < matrix.rows * matrix.cols; i++)
            gm_put_format(to, "%d ", matrix.cells[i]);
    else
        gm_put_format(to, "!%s", detail);
    gm_put_char(to, '\n');
    gm_buffer_free(&store);
}

/* The rules that were read must read back. */
static void check_rules(const gm_rules *rules) {
    char text[GM_MAX_RULES_TEXT];
    gm_rule_store store;
    gm_spell_rules(rules, text);
    if (!gm_parse_rules(&store, rules->shape, text, NULL) || store.rules.count != rules->count)
        abort();
}

static void put_record(gm_buffer *to, const gm_corpus *corpus, gm_span record) {
    const gm_layout *layout = &corpus->layout;
    char text[GM_MAX_GRID_TEXT];
    uint8_t quick[81];
    gm_puzzle_store puzzle;
    bool is_puzzle = gm_read_puzzle(layout, record, &puzzle, text);
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++)
        if (gm_read_plain(layout, record, side, quick) &&
            (!is_puzzle || gm_side(puzzle.board.shape) != side ||
             memcmp(quick, puzzle.cells, (size_t)side * side) != 0))
            abort(); /* the fast path must agree with the slow one */
    if (is_puzzle)
        gm_put_span(to, (gm_span){text, gm_spell_grid(&puzzle.board, puzzle.cells, text)});
    else
        gm_put_format(to, "!%s", text);
    if (gm_read_variant(layout, record, &puzzle, text) && puzzle.rules)
        check_rules(puzzle.rules);
    for (size_t i = 0; i < corpus->hints->carried_count; i++) {
        gm_buffer value = {0};
        gm_put_carried(&value, layout, corpus->hints, i, record);
        gm_put_csv_text(to, gm_contents(&value));
        gm_buffer_free(&value);
    }
    gm_put_char(to, '\n');
}

reading read_bytes(const void *bytes, size_t length, const gm_hints *hints, size_t run) {
    reading result = {0};
    char path[32];
    int fd = memfd_create("input", 0);
    gm_record *records = calloc(run, sizeof *records);
    if (fd < 0 || !records || write(fd, bytes, length) != (ssize_t)length)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    gm_corpus corpus;
    gm_buffer store = {0};
    if (gm_corpus_open(&corpus, &(gm_input){.path = path}, hints, NULL, &result.failure)) {
        for (size_t count; (count = gm_corpus_read(&corpus, records, run, &store)) != 0;)
            for (size_t i = 0; i < count; i++)
                if (hints->content == GM_MATRICES)
                    put_matrix(&result.lines, &corpus.layout, records[i].text);
                else
                    put_record(&result.lines, &corpus, records[i].text);
        gm_describe_corpus(&corpus, &store);
    }
    gm_corpus_close(&corpus);
    gm_buffer_free(&store);
    free(records);
    close(fd);
    return result;
}
