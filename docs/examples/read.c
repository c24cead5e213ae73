/* Counts the unique puzzles of any file, and says which records are malformed. */
#include <inttypes.h>
#include <stdio.h>

#include <gridmill/read.h>

enum { BATCH = 1024 };

static gm_error count_unique(const gm_records *batch, char *message, uint64_t *unique) {
    static uint8_t solutions[BATCH * 625];
    static gm_result results[BATCH];
    gm_options options = GM_OPTIONS_INIT;
    options.box_rows = batch->spelling.box_rows;
    options.box_cols = batch->spelling.box_cols;
    options.each_rules = batch->rules;
    options.message = message;
    size_t count = batch->puzzle_count;
    gm_error error = batch->marks
                         ? gm_solve_marks_batch(&options, count, batch->marks, solutions, results)
                         : gm_solve_batch(&options, count, batch->cells, solutions, results);
    for (size_t i = 0; i < count && !error; i++)
        *unique += results[i].status == GM_UNIQUE;
    return error;
}

int main(int count, char **arguments) {
    char message[GM_MESSAGE_SIZE];
    gm_parsing known = {.size = sizeof known, .rules = "", .message = message};
    gm_reader *reader;
    const gm_records *batch;
    uint64_t unique = 0;
    gm_error error = gm_open_reader(&known, count > 1 ? arguments[1] : "-", &reader);
    while (!error && !(error = gm_read_batch(reader, BATCH, &batch)) && batch) {
        for (size_t i = 0; i < batch->count; i++)
            if (batch->reasons[i])
                printf("line %" PRIu64 ": %s\n", batch->lines[i], batch->reasons[i]);
        error = count_unique(batch, message, &unique);
    }
    gm_close_reader(reader);
    if (error)
        fprintf(stderr, "%s\n", message);
    else
        printf("%" PRIu64 " unique\n", unique);
    return error != GM_SUCCESS;
}
