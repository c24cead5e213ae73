#include "parse/rule_lists.h"

#include <strings.h>

#include "parse/puzzle.h"

enum { LARGEST_NUMBER = 9999 };

/* The cells of all the items, as they are written. A cell's number is in `column` alone. */
typedef struct cell_lists {
    unsigned side;
    size_t groups, count;
    int32_t sum[GM_MAX_CELLS];
    size_t end[GM_MAX_CELLS]; /* of each group's cells */
    uint16_t row[GM_MOST_RULE_CELLS], column[GM_MOST_RULE_CELLS];
    size_t numbered, named; /* how many are one number, and how many like R1C2 */
} cell_lists;

static bool is_named(gm_span name, const char *choices) {
    name = gm_unquoted(name);
    for (gm_span rest = gm_span_of(choices); gm_length(rest);) {
        gm_span choice = gm_take_word(&rest);
        if (gm_length(choice) == gm_length(name) &&
            strncasecmp(choice.at, name.at, gm_length(name)) == 0)
            return true;
    }
    return false;
}

static bool read_small(gm_span text, uint16_t *number) {
    uint64_t count;
    bool is_small = gm_read_count(gm_unquoted(text), &count) && count <= LARGEST_NUMBER;
    *number = (uint16_t)count;
    return is_small;
}

static bool read_cell(cell_lists *all, gm_span text) {
    uint16_t *row = &all->row[all->count], *column = &all->column[all->count];
    text = gm_unquoted(text);
    if (read_small(text, column)) {
        all->numbered++;
        return true;
    }
    if (gm_length(text) && (*text.at | 0x20) == 'r') {
        const char *c = gm_find_any(text, 'c', 'C', 'c');
        all->named++;
        return c < text.end && read_small((gm_span){text.at + 1, c}, row) &&
               read_small((gm_span){c + 1, text.end}, column);
    }
    gm_json_member first, second, third;
    gm_span inside = gm_json_inside(text);
    if (!gm_json_next_member(&inside, &first) || !gm_json_next_member(&inside, &second) ||
        gm_json_next_member(&inside, &third))
        return false;
    bool is_turned = is_named(second.name, "row r y");
    const gm_json_member *down = is_turned ? &second : &first,
                         *across = is_turned ? &first : &second;
    return (*text.at == '[' ||
            (is_named(down->name, "row r y") && is_named(across->name, "col column c x"))) &&
           read_small(down->value, row) && read_small(across->value, column);
}

/* Finds the sum and the cells of an item. An empty sum is none. Returns false if it says more. */
static bool split_item(gm_span item, gm_span *sum, gm_span *cells) {
    gm_json_member member, other;
    gm_span inside = gm_json_inside(item);
    *sum = *cells = (gm_span){item.at, item.at};
    if (gm_starts_with(item, "[")) {
        bool is_pair = gm_json_next_member(&inside, &member) &&
                       gm_json_next_member(&inside, &other) &&
                       !gm_json_next_member(&inside, &(gm_json_member){0}) &&
                       (*member.value.at == '[') != (*other.value.at == '[');
        *cells = !is_pair ? item : *member.value.at == '[' ? member.value : other.value;
        *sum = !is_pair ? *sum : *member.value.at == '[' ? other.value : member.value;
        return true;
    }
    bool is_understood = true;
    while (gm_json_next_member(&inside, &member)) {
        if (is_named(member.name, "sum total value target"))
            *sum = member.value;
        else if (is_named(member.name, "cells positions coords coordinates squares indices"))
            *cells = member.value;
        else
            is_understood &= is_named(member.name, "id name label color colour size");
    }
    return is_understood;
}

gm_listing gm_kind_of_list(gm_span list, unsigned side) {
    gm_json_member item, cell;
    gm_span inside = gm_json_inside(list), sum, cells;
    if (!gm_starts_with(list, "[") || !gm_json_next_member(&inside, &item))
        return GM_OTHER_LIST;
    split_item(item.value, &sum, &cells);
    size_t count = 0;
    for (cells = gm_json_inside(cells); gm_json_next_member(&cells, &cell);)
        count++;
    return count && gm_length(sum) ? GM_CAGE_LIST : count == side ? GM_REGION_LIST : GM_OTHER_LIST;
}

static bool gather(cell_lists *all, gm_span list, bool has_sums, char *fault) {
    gm_json_member item, cell;
    for (gm_span items = gm_json_inside(list); gm_json_next_member(&items, &item); all->groups++) {
        gm_span sum, cells;
        uint16_t total = 0;
        size_t before = all->count;
        bool is_sound = all->groups < GM_MAX_CELLS && split_item(item.value, &sum, &cells) &&
                        (has_sums ? read_small(sum, &total) : !gm_length(sum));
        for (cells = is_sound ? gm_json_inside(cells) : list;
             is_sound && gm_json_next_member(&cells, &cell); all->count++)
            is_sound = all->count < GM_MOST_RULE_CELLS && read_cell(all, cell.value);
        if (!is_sound || all->count == before)
            return gm_refuse(fault, "item %zu is not just %s", all->groups + 1,
                             has_sums ? "a sum and cells" : "a list of cells");
        all->sum[all->groups] = total;
        all->end[all->groups] = all->count;
    }
    return true;
}

/* Puts each cell's place in reading order into `column`. */
static bool place_cells(cell_lists *all, char *fault) {
    unsigned lines = all->numbered ? all->side * all->side : all->side, least = UINT16_MAX,
             most = 0;
    for (size_t i = 0; i < all->count; i++) {
        unsigned column = all->column[i], row = all->numbered ? column : all->row[i];
        least = row < least ? row : least;
        least = column < least ? column : least;
        most = row > most ? row : most;
        most = column > most ? column : most;
    }
    if ((all->numbered && all->numbered < all->count) || (all->named && all->named < all->count))
        return gm_refuse(fault, "its cells are written in several ways");
    if (most > lines || (!least && most == lines))
        return gm_refuse(fault, "a cell lies outside the %ux%u board", all->side, all->side);
    if (least && most < lines && !all->named)
        return gm_refuse(fault, "its cells could count from 0 or from 1");
    unsigned first = least != 0;
    for (size_t i = 0; i < all->count; i++)
        all->column[i] = (uint16_t)(all->column[i] - first +
                                    (all->numbered ? 0 : (all->row[i] - first) * all->side));
    return true;
}

static bool read_lists(cell_lists *all, gm_rule_reader *reader, gm_span list, bool has_sums) {
    all->side = gm_side(reader->rules->shape);
    all->groups = all->count = all->numbered = all->named = 0;
    return gather(all, list, has_sums, reader->fault) && place_cells(all, reader->fault);
}

bool gm_read_cage_list(gm_rule_reader *reader, gm_span list) {
    cell_lists all;
    if (!read_lists(&all, reader, list, true))
        return false;
    for (size_t i = 0, first = 0; i < all.groups; first = all.end[i++])
        if (!gm_adopt_rule(reader, (gm_rule){GM_CAGE, all.sum[i], all.end[i] - first,
                                             .cells = all.column + first}))
            return false;
    return true;
}

bool gm_read_region_list(gm_rule_reader *reader, gm_span list, uint8_t labels[GM_MAX_CELLS]) {
    cell_lists all;
    if (!read_lists(&all, reader, list, false))
        return false;
    size_t cells = (size_t)all.side * all.side;
    memset(labels, 0, cells);
    for (size_t group = 0, i = 0; group < all.groups; group++)
        for (; i < all.end[group]; i++)
            labels[all.column[i]] = (uint8_t)(group + 1);
    return (all.groups == all.side && all.count == cells && !memchr(labels, 0, cells)) ||
           gm_refuse(reader->fault, "its lists of cells are not %u regions that fill the board",
                     all.side);
}
