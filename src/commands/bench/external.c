/* --external: a program that reads a puzzle a line, and writes a solution a line. It is started
 * afresh for each turn, so only the time of a whole turn is known. */
#include <stdio.h>

#include "commands/bench/run_set.h"
#include "generate/fill.h"
#include "grid/answer.h"
#include "grid/rules/writing.h"
#include "output/child.h"

enum { START_UPS = 3, LONGEST_ANSWER = 4096, CITED_PUZZLE = GM_MAX_CELLS, CITED_ANSWER = 200 };

/* Programs get the usual alphabet, whatever the input's is. */
static gm_board board_for(const gm_run_set *set) {
    gm_shape shape = set->batch->puzzles.board->shape;
    return (gm_board){shape, gm_usual_alphabet(GM_FROM_ONE, gm_side(shape), false)};
}

/* As part of a constraint string, which has no way to list no digit, but has impossible sums. */
static void put_marks(gm_buffer *to, const uint16_t *marks) {
    for (unsigned cell = 0; cell < 81; cell++) {
        gm_put_format(to, ".%s~R%uC%u", marks[cell] ? "" : "Sum~0", cell / 9 + 1, cell % 9 + 1);
        for (unsigned digit = 1; digit <= 9; digit++)
            if (marks[cell] >> (digit - 1) & 1)
                gm_put_format(to, "_%u", digit);
    }
}

/* A line is the whole puzzle, so it has the rules of --rules too. */
static void put_puzzle(gm_buffer *to, const gm_run_set *set, gm_puzzle puzzle) {
    gm_board board = board_for(set);
    puzzle.board = &board;
    puzzle.has_own_rules = puzzle.rules;
    if (puzzle.rules && puzzle.marks) {
        gm_put_rules(to, puzzle.rules);
        put_marks(to, puzzle.marks);
    } else {
        gm_put_puzzle(to, &puzzle);
    }
}

/* The caller frees the job's output. */
static bool call(const gm_run_set *set, size_t strategy, const gm_puzzles *puzzles,
                 gm_child_job *job) {
    const gm_bench_strategy *it = &set->study->strategy[strategy];
    gm_chunk *chunk = set->batch->worker->chunk;
    gm_buffer input = {0};
    for (size_t i = 0; i < puzzles->count; i++) {
        put_puzzle(&input, set, gm_puzzle_at(puzzles, i));
        gm_put_char(&input, '\n');
    }
    *job = (gm_child_job){it->command, gm_contents(&input),
                          input.length + (puzzles->count + 16) * LONGEST_ANSWER,
                          set->study->timeout * 1000000000, .cancel = set->batch->options.cancel};
    gm_failure fault = {0};
    bool is_sound = input.failed ? gm_fail_memory(&chunk->failure) : gm_run_child(job, &fault);
    if (gm_has_failed(&fault))
        gm_fail(&chunk->failure, "the program %s %s", it->name, fault.message);
    gm_buffer_free(&input);
    return is_sound;
}

/* Timed on a grid with one blank, which takes no solving but makes the program set everything up.
 */
bool gm_time_start_up(gm_run_set *set, size_t strategy) {
    gm_units units;
    uint8_t puzzle[GM_MAX_CELLS];
    gm_make_units(&units, set->batch->puzzles.board->shape);
    gm_fill(&units, &(gm_random){1}, puzzle);
    puzzle[0] = 0;
    uint64_t *least = &set->start_up_ns[strategy];
    bool is_sound = true;
    for (int i = 0; i < START_UPS && is_sound; i++) {
        gm_child_job job;
        is_sound =
            call(set, strategy, &(gm_puzzles){set->batch->puzzles.board, 1, .cells = puzzle}, &job);
        *least = !i || job.elapsed_ns < *least ? job.elapsed_ns : *least;
        gm_buffer_free(&job.output);
    }
    return is_sound;
}

/* Takes the last full grid on a line, which may also have the puzzle, a count or a time. */
static bool find_grid(const uint8_t digit_of[256], size_t cells, gm_span line, uint8_t *grid) {
    const char *found = NULL;
    for (size_t run = 0; line.at < line.end; line.at++) {
        uint8_t digit = digit_of[(uint8_t)*line.at];
        run = digit && digit != GM_NO_DIGIT ? run + 1 : 0;
        found = run == cells ? line.at + 1 - cells : run == cells + 1 ? NULL : found;
    }
    for (size_t cell = 0; cell < cells && found; cell++)
        grid[cell] = digit_of[(uint8_t)found[cell]];
    return found;
}

/* A line without a grid says that there is no solution, which we then look for ourselves. */
static bool check_answer(const gm_run_set *set, size_t strategy, size_t run, gm_span line,
                         bool has_grid, uint8_t *grid) {
    gm_puzzles one = gm_forms_from(set, run, 1);
    gm_puzzle puzzle = gm_puzzle_at(&one, 0);
    gm_options ours = set->batch->options;
    gm_result result = {0};
    ours.limit = 1;
    ours.max_guesses = GM_UNLIMITED;
    if (!has_grid &&
        !gm_succeeded(set->batch->worker, gm_solve_puzzles(&ours, &one, grid, &result)))
        return false;
    if (has_grid ? gm_solves(&puzzle, grid) : !result.solutions)
        return true;
    gm_buffer form = {0};
    put_puzzle(&form, set, puzzle);
    char fault[CITED_PUZZLE + CITED_ANSWER + 64];
    snprintf(fault, sizeof fault, "gave %s: for %.*s%s it wrote '%.*s'",
             has_grid ? "a wrong solution" : "no solution, though there is one", CITED_PUZZLE,
             gm_buffer_string(&form), form.length > CITED_PUZZLE ? "..." : "",
             (int)(gm_length(line) < CITED_ANSWER ? gm_length(line) : CITED_ANSWER), line.at);
    gm_buffer_free(&form);
    return gm_refuse_run(set, strategy, run, fault);
}

static size_t count_lines(gm_span text, bool skips_empty) {
    size_t count = 0;
    while (text.at < text.end)
        count += gm_length(gm_take_line(&text)) || !skips_empty;
    return count;
}

static bool take_answers(const gm_run_set *set, size_t strategy, size_t first, size_t count,
                         gm_span text) {
    bool skips_empty = count_lines(text, false) > count;
    size_t lines = count_lines(text, skips_empty), cells = set->batch->cells;
    if (lines != count)
        return gm_fail(&set->batch->worker->chunk->failure,
                       "the program %s wrote too %s lines: %zu for %zu puzzles",
                       set->study->strategy[strategy].name, lines < count ? "few" : "many", lines,
                       count);
    gm_board board = board_for(set);
    uint8_t digit_of[256];
    gm_digits_of_symbols(&board, digit_of);
    for (size_t i = 0; i < count;) {
        gm_span line = gm_take_line(&text);
        if (skips_empty && !gm_length(line))
            continue;
        bool has_grid = find_grid(digit_of, cells, line, set->solutions + i * cells);
        if (!check_answer(set, strategy, first + i, line, has_grid, set->solutions + i * cells))
            return false;
        set->results[strategy * set->runs + first + i++] =
            (gm_result){.status = has_grid ? GM_SOLVED : GM_UNSOLVABLE, .solutions = has_grid};
    }
    return true;
}

bool gm_time_external(const gm_run_set *set, size_t strategy, size_t first, size_t count) {
    gm_child_job job;
    gm_puzzles forms = gm_forms_from(set, first, count);
    bool is_sound = call(set, strategy, &forms, &job) &&
                    take_answers(set, strategy, first, count, gm_contents(&job.output));
    uint64_t start_up = set->start_up_ns[strategy];
    uint64_t net = job.elapsed_ns > start_up ? job.elapsed_ns - start_up : 0;
    for (size_t i = 0; i < count && is_sound; i++)
        set->results[strategy * set->runs + first + i].time_ns =
            net * (i + 1) / count - net * i / count;
    gm_buffer_free(&job.output);
    return is_sound;
}
