#include "commands/export/layouts.h"

#include <endian.h>
#include <inttypes.h>

enum { NPY_PREFIX = 10, NPY_HEADER = 128 };

static const gm_column *const id_alone[] = {&gm_id_column, NULL};

#define KEPT_FILE                                                                                  \
    { "%s/columns.csv", GM_KEPT_ROWS, .columns = id_alone, .takes_kept = true }
/* `datasets` reads this as it would the head of a README.md, which is left to the user. */
#define CARD_FILE                                                                                  \
    { ".huggingface.yaml", .holds = GM_CARD }

static const gm_export_file npy[] = {
    {"%s/puzzles.npy", .holds = GM_PUZZLE_CELLS},
    {"%s/solutions.npy", .holds = GM_SOLUTION_CELLS},
    {"%s/ids.npy", .holds = GM_RECORD_IDS},
    KEPT_FILE,
    {0},
};

static const gm_export_file hrm[] = {
    {"%s/all__inputs.npy", GM_PUZZLE_CELLS, .blank = 1},
    {"%s/all__labels.npy", GM_SOLUTION_CELLS, .blank = 1},
    {"%s/all__puzzle_identifiers.npy", .holds = GM_IDENTIFIERS},
    {"%s/all__puzzle_indices.npy", .holds = GM_EXAMPLE_STARTS},
    {"%s/all__group_indices.npy", .holds = GM_GROUP_STARTS},
    {"%s/dataset.json", .holds = GM_METADATA},
    {"%s/ids.npy", .holds = GM_RECORD_IDS},
    KEPT_FILE,
    {"identifiers.json", .holds = GM_IDENTIFIER_NAMES},
    {0},
};

static gm_span last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return gm_span_of(slash ? slash + 1 : path);
}

GM_ROW_COLUMN(source, TEXT, true, last_name(gm_input_name(row->input)));
GM_ROW_COLUMN(question, GRID, true, gm_grid_in(row, row->puzzle.cells));
GM_ROW_COLUMN(answer, GRID, true, gm_grid_in(row, row->solution));
GM_ROW_COLUMN(rating, COUNT, true, row->found->search.guesses);

static const gm_column *const extreme_columns[] = {
    &source_column, &question_column, &answer_column, &rating_column, NULL,
};

/* HRM's builder unpacks exactly four columns, and the last as an integer. */
static const gm_export_file extreme[] = {
    {"%s.csv", GM_TABLE_ROWS, .columns = extreme_columns},
    KEPT_FILE,
    CARD_FILE,
    {0},
};

static const gm_column *const jsonl_columns[] = {&gm_id_column, &gm_puzzle_column,
                                                 &gm_solution_column, NULL};

static const gm_export_file jsonl[] = {
    {"%s.jsonl", GM_TABLE_ROWS, .columns = jsonl_columns, .takes_kept = true},
    CARD_FILE,
    {0},
};

/* It is JSON already, and so goes out as it is spelled, like a number. */
GM_DEFINE_COLUMN(, gm_prompt_column, prompt, NUMBER, gm_example, own, own->prompt);

static const gm_column *const chat_columns[] = {&gm_id_column, &gm_prompt_column, &gm_puzzle_column,
                                                &gm_solution_column, NULL};

static const gm_export_file chat[] = {
    {"%s.jsonl", GM_TABLE_ROWS, .columns = chat_columns, .takes_kept = true},
    CARD_FILE,
    {0},
};

const gm_export_layout gm_export_layouts[GM_EXPORT_LAYOUTS] = {
    {"npy", .files = npy},
    {"hrm", hrm, .has_groups = true},
    {"extreme", .files = extreme},
    {"jsonl", jsonl, .holds_any_puzzle = true},
    {"chat", chat, .holds_any_puzzle = true, .has_prompts = true},
};

bool gm_is_of_split(const gm_export_file *file) {
    return gm_starts_with(gm_span_of(file->name), "%s");
}

void gm_put_export_name(gm_buffer *to, const gm_export_file *file, const char *split) {
    if (gm_is_of_split(file))
        gm_put_format(to, "%s%s", split, file->name + strlen("%s"));
    else
        gm_put_string(to, file->name);
}

bool gm_has_empty_splits(const gm_export_layout *layout) {
    return layout->files->holds != GM_TABLE_ROWS;
}

/* Version 1.0 of NumPy's format, padded to a fixed length. With no columns, the array has one
 * dimension. */
static void put_npy_header(gm_buffer *to, const char *type, uint64_t rows, unsigned columns) {
    static const char prefix[NPY_PREFIX] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER - NPY_PREFIX, 0};
    size_t end = to->length + NPY_HEADER;
    gm_put(to, prefix, NPY_PREFIX);
    gm_put_format(to, "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 ",", type, rows);
    if (columns)
        gm_put_format(to, " %u", columns);
    gm_put_string(to, "), }");
    gm_put_format(to, "%*s\n", to->failed ? 0 : (int)(end - to->length - 1), "");
}

void gm_put_export_head(gm_buffer *to, const gm_export_file *file, const gm_split *split) {
    if (file->holds == GM_PUZZLE_CELLS || file->holds == GM_SOLUTION_CELLS)
        put_npy_header(to, "|u1", split->examples, split->side * split->side);
    else if (file->holds == GM_RECORD_IDS)
        put_npy_header(to, "<i8", split->examples, 0);
    else if (file->holds == GM_IDENTIFIERS)
        put_npy_header(to, "<i4", split->examples, 0);
    else if (file->holds == GM_EXAMPLE_STARTS)
        put_npy_header(to, "<i4", split->examples + 1, 0);
    else if (file->holds == GM_GROUP_STARTS)
        put_npy_header(to, "<i4", split->groups + 1, 0);
}

static void put_int32(gm_buffer *to, uint64_t value) {
    gm_put(to, &(uint32_t){htole32((uint32_t)value)}, sizeof(uint32_t));
}

void gm_put_export_example(gm_buffer *to, const gm_export_file *file, const gm_split *before,
                           const gm_row *row) {
    const gm_example *example = row->own;
    if (file->holds == GM_PUZZLE_CELLS || file->holds == GM_SOLUTION_CELLS) {
        const uint8_t *cells = file->holds == GM_PUZZLE_CELLS ? row->puzzle.cells : row->solution;
        size_t count = (size_t)before->side * before->side;
        uint8_t *at = gm_room(to, count), blank = file->blank;
        for (size_t i = 0; at && i < count; i++)
            at[i] = (uint8_t)(cells[i] + blank);
        to->length += at ? count : 0;
    } else if (file->holds == GM_RECORD_IDS) {
        gm_put(to, &(uint64_t){htole64(row->record->id)}, sizeof(uint64_t));
    } else if (file->holds == GM_IDENTIFIERS) {
        put_int32(to, 0);
    } else if (file->holds == GM_EXAMPLE_STARTS ||
               (file->holds == GM_GROUP_STARTS && example->starts_group)) {
        put_int32(to, before->examples);
    }
}

static void put_metadata(gm_buffer *to, const gm_split *split) {
    gm_put_format(
        to,
        "{\"pad_id\": 0, \"ignore_label_id\": 0, \"blank_identifier_id\": 0, \"vocab_size\": %u, "
        "\"seq_len\": %u, \"num_puzzle_identifiers\": 1, \"total_groups\": %" PRIu64 ", "
        "\"total_puzzles\": %" PRIu64 ", \"mean_puzzle_examples\": 1, \"sets\": [\"all\"]}\n",
        split->side + 2, split->side * split->side, split->groups, split->groups);
}

void gm_put_export_tail(gm_buffer *to, const gm_export_file *file, const gm_split *split) {
    if (file->holds == GM_EXAMPLE_STARTS || file->holds == GM_GROUP_STARTS)
        put_int32(to, split->examples);
    else if (file->holds == GM_METADATA)
        put_metadata(to, split);
    else if (file->holds == GM_IDENTIFIER_NAMES)
        gm_put_string(to, "[\"<blank>\"]\n");
}
