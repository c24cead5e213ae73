#include "python/core/table.h"

#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, LARGE_BLOCK = 2 * HUGE_PAGE };

void *gm_with_huge_pages(void *block, size_t size) {
    const size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (block && size >= LARGE_BLOCK)
        madvise((char *)block + skipped, size - skipped, MADV_HUGEPAGE);
    return block;
}

static void reserve(gm_buffer *buffer, size_t size) {
    gm_with_huge_pages(gm_room(buffer, size), size);
}

static bool is_of_group(const puzzle_group *group, const gm_puzzle *puzzle) {
    return group->has_marks == !!puzzle->marks && group->has_rules == !!puzzle->rules &&
           group->has_own_rules == puzzle->has_own_rules &&
           memcmp(&group->board, puzzle->board, sizeof group->board) == 0;
}

static puzzle_group *group_for(puzzle_list *list, const gm_puzzle *puzzle) {
    for (size_t i = 0; i < list->group_count; i++)
        if (is_of_group(&list->groups[i], puzzle))
            return &list->groups[i];
    puzzle_group *groups = reallocarray(list->groups, list->group_count + 1, sizeof *groups);
    if (!groups)
        return NULL;
    list->groups = groups;
    groups[list->group_count] = (puzzle_group){*puzzle->board, puzzle->marks, puzzle->rules,
                                               .has_own_rules = puzzle->has_own_rules};
    if (!list->group_count)
        reserve(&groups->cells, list->expected * gm_cells(groups->board.shape));
    return &groups[list->group_count++];
}

static bool add_puzzle(puzzle_list *list, const gm_puzzle *puzzle, row_place *place) {
    puzzle_group *group = group_for(list, puzzle);
    if (!group)
        return false;
    gm_put(&group->cells, puzzle->cells, gm_cells(group->board.shape));
    if (puzzle->marks)
        gm_put(&group->marks, puzzle->marks, sizeof(uint16_t[81]));
    if (puzzle->rules) {
        const gm_rules *kept = group->count ? gm_puzzles_of(group).rules[group->count - 1] : NULL;
        if (!kept || !gm_are_same_rules(kept, puzzle->rules))
            kept = gm_copy_rules(&list->arena, puzzle->rules, &list->failure);
        gm_put(&group->rules, &kept, sizeof(gm_rules *));
    }
    *place = (row_place){(uint32_t)(group - list->groups), (uint32_t)group->count++};
    return !group->cells.failed && !group->marks.failed && !group->rules.failed;
}

static bool add_reason(puzzle_list *list, const char *reason, row_place *place) {
    *place = (row_place){NO_GROUP, (uint32_t)(list->reasons.length / sizeof reason)};
    reason = reason ? gm_copy(&list->arena, reason, strlen(reason), &list->failure) : NULL;
    gm_put(&list->reasons, &reason, sizeof reason);
    return !list->reasons.failed;
}

/* Ends the list with rows at consecutive places. */
static bool add_places(puzzle_list *list, row_place first, size_t count) {
    if (first.group || list->places.length) {
        if (!list->places.length) {
            reserve(&list->places, list->expected * sizeof first);
            for (uint32_t i = 0; i < list->count; i++)
                gm_put(&list->places, &(row_place){0, i}, sizeof first);
        }
        for (size_t i = 0; i < count; i++, first.index++)
            gm_put(&list->places, &first, sizeof first);
    }
    list->count += list->places.failed ? 0 : count;
    return !list->places.failed;
}

void gm_add_row(void *context, size_t ignored, const gm_puzzle *puzzle, const char *reason) {
    (void)ignored;
    puzzle_list *list = context;
    row_place place;
    bool is_added = !gm_has_failed(&list->failure) && list->count < UINT32_MAX &&
                    (puzzle ? add_puzzle(list, puzzle, &place) : add_reason(list, reason, &place));
    if (!is_added || !add_places(list, place, 1))
        gm_fail_memory(&list->failure);
}

uint8_t *gm_room_for_rows(puzzle_list *list, const gm_board *board, size_t count) {
    puzzle_group *group =
        count <= UINT32_MAX - list->count ? group_for(list, &(gm_puzzle){.board = board}) : NULL;
    void *room = group ? gm_room(&group->cells, count * gm_cells(board->shape)) : NULL;
    if (!room)
        gm_fail_memory(&list->failure);
    return room;
}

void gm_add_written_rows(puzzle_list *list, const gm_board *board, size_t count) {
    puzzle_group *group = group_for(list, &(gm_puzzle){.board = board});
    row_place first = {(uint32_t)(group - list->groups), (uint32_t)group->count};
    group->count += count;
    group->cells.length += count * gm_cells(board->shape);
    if (!group->count) /* it is the newest, and no group may be empty */
        gm_buffer_free(&list->groups[--list->group_count].cells);
    else if (!add_places(list, first, count))
        gm_fail_memory(&list->failure);
}

typedef struct owned_block {
    void *start;
    size_t size;
} owned_block;

/* calloc may clear a large block itself, on one thread and in small pages. A mapping is cleared
 * only where it is used, by the thread that uses it. */
static void *allocate_zeros(size_t size) {
    if (size < LARGE_BLOCK)
        return calloc(size ? size : 1, 1);
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : gm_with_huge_pages(start, size);
}

void *gm_add_block(gm_buffer *blocks, size_t count, size_t item_size) {
    owned_block block = {0};
    if (!__builtin_mul_overflow(count, item_size, &block.size) && gm_room(blocks, sizeof block))
        block.start = allocate_zeros(block.size);
    if (block.start)
        gm_put(blocks, &block, sizeof block);
    return block.start;
}

void gm_free_blocks(gm_buffer *blocks) {
    const owned_block *block = (const owned_block *)blocks->data;
    for (size_t i = 0; i < blocks->length / sizeof *block; i++) {
        if (block[i].size < LARGE_BLOCK)
            free(block[i].start);
        else
            munmap(block[i].start, block[i].size);
    }
    gm_buffer_free(blocks);
}

bool gm_grow_column(result_table *table, column_index column, size_t row) {
    size_t old = table->column[column].room, room = 2 * row + 1;
    room = room > table->rows->count ? room : table->rows->count;
    room = room > table->own.expected ? room : table->own.expected;
    column_value *values = gm_add_block(&table->blocks, room, sizeof *values);
    if (!values)
        return gm_fail_memory(&table->own.failure);
    if (old)
        memcpy(values, table->column[column].values, old * sizeof *values);
    table->column[column].values = values;
    table->column[column].room = room;
    return true;
}

result_table *gm_new_table(void) {
    result_table *table = calloc(1, sizeof *table);
    if (table)
        table->rows = &table->own;
    return table;
}

void gm_free_table(result_table *table) {
    puzzle_list *list = &table->own;
    for (size_t i = 0; i < list->group_count; i++) {
        gm_buffer_free(&list->groups[i].cells);
        gm_buffer_free(&list->groups[i].marks);
        gm_buffer_free(&list->groups[i].rules);
    }
    for (size_t i = 0; i < GM_MAX_CARRIED; i++)
        gm_buffer_free(&table->fields[i]);
    free(list->groups);
    gm_buffer_free(&list->places);
    gm_buffer_free(&list->reasons);
    gm_arena_free(&list->arena);
    gm_free_blocks(&table->blocks);
    Py_XDECREF(table->source);
    free(table);
}
