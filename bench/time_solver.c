/* time_solver INPUT OUTPUT LIMIT: gridmill's side of the protocol in docs/performance.md.
 * It times one thread from text in memory to text in memory, and prints the seconds. */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "gridmill/gridmill.h"
#include "output/output.h"
#include "parse/puzzle.h"
#include "solver/isa.h"

enum { CELLS = 81, LINE = CELLS + 1, BATCH = 2048, WARM_UP = 200 };

typedef struct timer {
    gm_layout layout;
    gm_options options;
    uint8_t puzzles[BATCH][CELLS], solutions[BATCH][CELLS];
    gm_result results[BATCH];
    gm_buffer input, output;
} timer;

static bool solve_lines(timer *t, const char *lines, size_t count) {
    for (size_t i = 0; i < count; i++, lines += LINE)
        if (!gm_read_plain(&t->layout, (gm_span){lines, lines + CELLS}, 9, t->puzzles[i]))
            return false;
    if (gm_solve_batch(&t->options, count, t->puzzles[0], t->solutions[0], t->results))
        return false;
    for (size_t i = 0; i < count; i++) {
        char *room = gm_room(&t->output, LINE);
        if (room && t->results[i].solutions == 1)
            gm_advance_to(&t->output, gm_spell_grid(&t->layout.board[9], t->solutions[i], room));
        else
            gm_put_count(&t->output, t->results[i].solutions);
        gm_put_char(&t->output, '\n');
    }
    return !t->output.failed;
}

static bool solve_all(timer *t, size_t count) {
    t->output.length = 0;
    for (size_t done = 0; done < count; done += BATCH)
        if (!solve_lines(t, t->input.data + done * LINE,
                         count - done < BATCH ? count - done : BATCH))
            return false;
    return true;
}

static bool run(timer *t, char **argv, gm_failure *failure) {
    uint64_t size;
    t->options = (gm_options)GM_OPTIONS_INIT;
    const gm_isa_entry *isa =
        gm_isa_named(getenv("GRIDMILL_ISA") ? getenv("GRIDMILL_ISA") : "auto");
    if (!isa)
        return gm_fail(failure, "GRIDMILL_ISA: %s", gm_error_text(GM_ERROR_ISA));
    t->options.isa = (int32_t)isa->isa;
    t->options.threads = 1;
    t->options.engine = getenv("GRIDMILL_ENGINE");
    t->layout.board[9] = (gm_board){{3, 3}, gm_usual_alphabet(GM_FROM_ONE, 9, false)};
    t->layout.plain_sides = 1U << 9;
    if (!gm_input_probe(&(gm_input){.path = argv[1]}, &size, failure) ||
        !gm_read_file(argv[1], size, &t->input, failure))
        return false;
    if (!gm_room(&t->output, size + LINE))
        return gm_fail_memory(failure);
    memset(t->output.data, '\n', size);
    size_t count = size / LINE;
    bool solved = solve_all(t, count < WARM_UP ? count : WARM_UP);
    t->options.limit = strtoull(argv[3], NULL, 10);
    uint64_t start = gm_now_ns();
    if (!solved || !solve_all(t, count))
        return gm_fail(failure, "%s must be lines of 81 characters", argv[1]);
    printf("%.9f\n", (double)(gm_now_ns() - start) / 1e9);
    return gm_write_file(argv[2], gm_contents(&t->output), failure);
}

int main(int argc, char **argv) {
    static timer t;
    gm_failure failure = {0};
    if (argc == 4 && run(&t, argv, &failure))
        return 0;
    fprintf(stderr, "%s\n", argc == 4 ? failure.message : "usage: time_solver INPUT OUTPUT LIMIT");
    return 2;
}
