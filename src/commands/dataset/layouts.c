#include "commands/dataset/layouts.h"

#include <endian.h>
#include <inttypes.h>

#include "table/npy.h"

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
    {"%s/puzzles.npy", grids_head, .put_example = put_puzzle},
    {"%s/solutions.npy", grids_head, .put_example = put_solution},
    {0},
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
    {"%s/all__inputs.npy", grids_head, .put_example = put_puzzle_tokens},
    {"%s/all__labels.npy", grids_head, .put_example = put_solution_tokens},
    {"%s/all__puzzle_identifiers.npy", identifiers_head, .put_example = put_identifier},
    {"%s/all__puzzle_indices.npy", indices_head, put_index, .put_tail = put_end_index},
    {"%s/all__group_indices.npy", groups_head, put_group_start, .put_tail = put_end_index},
    {"%s/dataset.json", .put_tail = put_metadata},
    {"identifiers.json", .put_tail = put_identifier_names},
    {0},
};

GM_OWN_COLUMN(source, TEXT, gm_example, gm_span_of(own->source));
GM_OWN_COLUMN(question, GRID, gm_example, gm_grid_in(row, own->puzzle));
GM_OWN_COLUMN(answer, GRID, gm_example, gm_grid_in(row, own->solution));
GM_OWN_COLUMN(rating, COUNT, gm_example, own->guesses);

static const gm_column *const extreme_columns[] = {
    &source_column, &question_column, &answer_column, &rating_column, NULL,
};

static const gm_export_file extreme[] = {{"%s.csv", .columns = extreme_columns}, {0}};

const gm_export_file *const gm_export_layouts[] = {npy, hrm, extreme};
