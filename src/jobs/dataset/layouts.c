#include "jobs/dataset/layouts.h"

#include <endian.h>
#include <inttypes.h>

#include "base/escape.h"
#include "io/npy.h"

static void grids_head(gm_buffer *to, const gm_split *split) {
    gm_put_npy_header(to, "|u1", split->examples, (size_t)split->side * split->side);
}

static void put_cells(gm_buffer *to, const uint8_t *cells, size_t count, uint8_t offset) {
    uint8_t *at = gm_room(to, count);
    for (size_t i = 0; at && i < count; i++)
        at[i] = (uint8_t)(cells[i] + offset);
    to->length += at ? count : 0;
}

#define GRID_WRITER(name, grid, offset)                                                            \
    static void name(gm_buffer *to, const gm_split *before, const gm_example *example) {           \
        put_cells(to, example->grid, (size_t)before->side * before->side, offset);                 \
    }

GRID_WRITER(put_puzzle, puzzle, 0)
GRID_WRITER(put_solution, solution, 0)
GRID_WRITER(put_puzzle_tokens, puzzle, 1)
GRID_WRITER(put_solution_tokens, solution, 1)

static const gm_export_file npy[] = {
    {"%s/puzzles.npy", grids_head, put_puzzle, NULL},
    {"%s/solutions.npy", grids_head, put_solution, NULL},
    {NULL, NULL, NULL, NULL},
};

static void put_int32(gm_buffer *to, uint64_t value) {
    gm_put(to, &(uint32_t){htole32((uint32_t)value)}, sizeof(uint32_t));
}

#define NUMBERS_HEAD(name, length)                                                                 \
    static void name(gm_buffer *to, const gm_split *split) {                                       \
        gm_put_npy_header(to, "<i4", length, 0);                                                   \
    }

NUMBERS_HEAD(identifiers_head, split->examples)
NUMBERS_HEAD(indices_head, split->examples + 1)
NUMBERS_HEAD(groups_head, split->groups + 1)

static void put_identifier(gm_buffer *to, const gm_split *before, const gm_example *example) {
    (void)before;
    (void)example;
    put_int32(to, 0);
}

static void put_index(gm_buffer *to, const gm_split *before, const gm_example *example) {
    (void)example;
    put_int32(to, before->examples);
}

static void put_group_start(gm_buffer *to, const gm_split *before, const gm_example *example) {
    if (example->starts_group)
        put_int32(to, before->examples);
}

static void put_end_index(gm_buffer *to, const gm_split *split) {
    put_int32(to, split->examples);
}

static void put_metadata(gm_buffer *to, const gm_split *split) {
    gm_put_format(
        to,
        "{\"pad_id\": 0, \"ignore_label_id\": 0, \"blank_identifier_id\": 0, \"vocab_size\": %u, "
        "\"seq_len\": %u, \"num_puzzle_identifiers\": 1, \"total_groups\": %" PRIu64 ", "
        "\"total_puzzles\": %" PRIu64 ", \"mean_puzzle_examples\": 1, \"sets\": [\"all\"]}\n",
        split->side + 2, split->side * split->side, split->groups, split->groups);
}

static void put_identifier_names(gm_buffer *to, const gm_split *split) {
    (void)split;
    gm_put_string(to, "[\"<blank>\"]\n");
}

static const gm_export_file hrm[] = {
    {"%s/all__inputs.npy", grids_head, put_puzzle_tokens, NULL},
    {"%s/all__labels.npy", grids_head, put_solution_tokens, NULL},
    {"%s/all__puzzle_identifiers.npy", identifiers_head, put_identifier, NULL},
    {"%s/all__puzzle_indices.npy", indices_head, put_index, put_end_index},
    {"%s/all__group_indices.npy", groups_head, put_group_start, put_end_index},
    {"%s/dataset.json", NULL, NULL, put_metadata},
    {"identifiers.json", NULL, NULL, put_identifier_names},
    {NULL, NULL, NULL, NULL},
};

static void extreme_head(gm_buffer *to, const gm_split *split) {
    (void)split;
    gm_put_string(to, "source,question,answer,rating\n");
}

static void put_extreme_row(gm_buffer *to, const gm_split *before, const gm_example *example) {
    (void)before;
    gm_put_csv_text(to, gm_span_of(example->source));
    gm_put_char(to, ',');
    gm_put_grid(to, example->board, example->puzzle);
    gm_put_char(to, ',');
    gm_put_grid(to, example->board, example->solution);
    gm_put_char(to, ',');
    gm_put_count(to, example->guesses);
    gm_put_char(to, '\n');
}

static const gm_export_file extreme[] = {{"%s.csv", extreme_head, put_extreme_row, NULL},
                                         {NULL, NULL, NULL, NULL}};

const gm_export_file *const gm_export_layouts[] = {npy, hrm, extreme};
