#include "python/core/table.h"

#include <sys/mman.h>

void *gm_with_huge_pages(void *block, size_t size) {
    const size_t huge_page = 2 << 20, skipped = -(uintptr_t)block % huge_page;
    if (block && size >= 2 * huge_page)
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
    if (!list->group_count) {
        reserve(&groups->cells, list->expected * gm_cells(groups->board.shape));
        reserve(&list->places, list->expected * sizeof(row_place));
    }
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

void gm_add_row(void *context, size_t ignored, const gm_puzzle *puzzle, const char *reason) {
    (void)ignored;
    puzzle_list *list = context;
    row_place place;
    bool is_added = !gm_has_failed(&list->failure) && list->count < UINT32_MAX &&
                    (puzzle ? add_puzzle(list, puzzle, &place) : add_reason(list, reason, &place));
    if (is_added)
        gm_put(&list->places, &place, sizeof place);
    if (is_added && !list->places.failed)
        list->count++;
    else
        gm_fail_memory(&list->failure);
}

void *gm_add_block(gm_buffer *blocks, size_t count, size_t item_size) {
    void *block = gm_room(blocks, sizeof block) ? calloc(count ? count : 1, item_size) : NULL;
    if (block)
        gm_put(blocks, &block, sizeof block);
    return gm_with_huge_pages(block, count * item_size);
}

void gm_free_blocks(gm_buffer *blocks) {
    for (size_t i = 0; i < blocks->length / sizeof(void *); i++)
        free(((void **)blocks->data)[i]);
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
