/* time_single LIBRARY INPUT OUTPUT: solves each puzzle with a gm_solve call of its own, from the
 * shared library of any build. It prints the seconds, and writes its answers as time_solver does.
 */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "gridmill/gridmill.h"
#include "solver/isa.h"

enum { CELLS = 81, MOST_PUZZLES = 1 << 15 };

typedef struct task {
    uint8_t puzzle[CELLS], solution[CELLS];
    gm_result result;
} task;

static void check(bool is_fine, const char *problem) {
    if (is_fine)
        return;
    fprintf(stderr, "time_single: %s\n", problem);
    exit(2);
}

static size_t read_tasks(const char *path, task *tasks) {
    FILE *input = fopen(path, "r");
    check(input, "cannot read the input");
    size_t count = 0;
    for (char line[CELLS + 2]; fgets(line, sizeof line, input); count++) {
        check(strspn(line, ".0123456789") == CELLS, "the input must be lines of 81 characters");
        check(count < MOST_PUZZLES, "too many puzzles");
        memset(&tasks[count], 0, sizeof *tasks);
        for (size_t cell = 0; cell < CELLS; cell++)
            tasks[count].puzzle[cell] = (uint8_t)(line[cell] == '.' ? 0 : line[cell] - '0');
    }
    fclose(input);
    return count;
}

static void write_answers(const char *path, const task *tasks, size_t count) {
    FILE *output = fopen(path, "w");
    check(output, "cannot write the output");
    for (const task *it = tasks; it < tasks + count; it++) {
        if (it->result.status != GM_UNIQUE)
            fprintf(output, "%" PRIu64, it->result.solutions);
        for (size_t cell = 0; cell < CELLS && it->result.status == GM_UNIQUE; cell++)
            fputc('0' + it->solution[cell], output);
        fputc('\n', output);
    }
    check(fclose(output) == 0, "cannot write the output");
}

int main(int argc, char **argv) {
    static task tasks[MOST_PUZZLES];
    check(argc == 4, "usage: time_single LIBRARY INPUT OUTPUT");
    void *library = dlopen(argv[1], RTLD_NOW);
    check(library, dlerror());
    __typeof__(gm_solve) *solve;
    *(void **)&solve = dlsym(library, "gm_solve");
    check(solve, "the library has no gm_solve");

    const char *isa_name = getenv("GRIDMILL_ISA");
    const gm_isa_entry *isa = gm_isa_named(isa_name ? isa_name : "auto");
    check(isa, "GRIDMILL_ISA: this processor or build has no such instruction set");
    gm_options options = GM_OPTIONS_INIT;
    options.isa = (int32_t)isa->isa;
    /* The first release's struct ended here, and every later one accepts it. */
    options.size = offsetof(gm_options, seed) + sizeof options.seed;

    size_t count = read_tasks(argv[2], tasks);
    uint64_t start = gm_now_ns();
    for (task *it = tasks; it < tasks + count; it++)
        check(solve(&options, it->puzzle, it->solution, &it->result) == GM_SUCCESS,
              "gm_solve failed");
    printf("%.9f\n", (double)(gm_now_ns() - start) / 1e9);
    write_answers(argv[3], tasks, count);
    return 0;
}
