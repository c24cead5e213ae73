#include "words/rules.h"

#include "grid/rules/expansion.h"
#include "grid/units.h"
#include "words/codes.h"
#include "words/wording.h"

typedef struct writer {
    gm_buffer *to;
    const gm_rules *rules;
    unsigned side;
    /* Rules that would have the same table share it. Table n ends at table_end[n] of the text. */
    gm_buffer tables;
    size_t table_count, table_end[GM_MOST_RULES + 1];
    gm_rule_kind table_kind[GM_MOST_RULES + 1];
    uint16_t table_of[GM_MOST_RULES]; /* by rule */
} writer;

static gm_span table_text(const writer *it, size_t table) {
    const char *text = gm_contents(&it->tables).at;
    return (gm_span){text + it->table_end[table - 1], text + it->table_end[table]};
}

static void list_table(writer *it, const gm_rule *rule) {
    size_t last = it->table_count + 1, table = 1;
    gm_put_table(&it->tables, it->rules, rule);
    it->table_end[last] = it->tables.length;
    it->table_kind[last] = rule->kind;
    while (it->table_kind[table] != rule->kind ||
           !gm_is_same(table_text(it, table), table_text(it, last)))
        table++;
    it->table_count += table == last;
    it->tables.length = it->table_end[it->table_count];
    it->table_of[rule - it->rules->rule] = (uint16_t)table;
}

/* The numbers of tables do not depend on how the kinds are interleaved, which a list does not show.
 */
static void begin(writer *it, gm_buffer *to, const gm_rules *rules) {
    *it = (writer){.to = to, .rules = rules, .side = gm_side(rules->shape)};
    for (gm_rule_kind kind = GM_PAIR; kind <= GM_NFA; kind++) {
        FOR_EACH_OUTER_RULE (rule, rules)
            if (rule->kind == kind)
                list_table(it, rule);
        for (size_t i = 0; i < rules->count; i++)
            if (rules->rule[i].kind == kind && !it->table_of[i])
                list_table(it, &rules->rule[i]);
    }
}

static void end(writer *it) {
    it->to->failed |= it->tables.failed;
    gm_buffer_free(&it->tables);
}

static void put_number(gm_buffer *to, const char *before, int64_t number) {
    gm_put_string(to, before);
    gm_put_string(to, number < 0 ? "-" : "");
    gm_put_count(to, (uint64_t)(number < 0 ? -number : number));
}

static void put_cell(const writer *it, const char *before, unsigned cell) {
    gm_put_string(it->to, before);
    put_number(it->to, "r", cell / it->side + 1);
    put_number(it->to, "c", cell % it->side + 1);
}

static void put_cells(const writer *it, const gm_rule *rule, size_t first) {
    uint16_t regions[81] = {0};
    if (rule->kind == GM_REGION_SUM_LINE)
        gm_find_regions(it->rules, regions);
    for (size_t i = first; i < rule->count; i++) {
        bool starts_part = rule->kind == GM_EQUAL_SUM ? rule->weights[i]
                           : rule->kind == GM_SAME_VALUES
                               ? i % (rule->count / (size_t)rule->number) == 0
                               : rule->kind == GM_REGION_SUM_LINE && i &&
                                     regions[rule->cells[i]] != regions[rule->cells[i - 1]];
        const char *gap = i == first ? "" : rule->kind == GM_SUM ? " + " : starts_part ? "; " : " ";
        if (rule->kind == GM_SUM && rule->weights) {
            put_number(it->to, gap, rule->weights[i]);
            gap = "*";
        }
        put_cell(it, gap, rule->cells[i]);
    }
}

typedef struct house_list {
    const writer *writer;
    size_t count;
} house_list;

static void put_house(void *context, const gm_condition *house) {
    house_list *list = context;
    for (size_t i = 0; i < house->count && house->part != GM_IMPLIED; i++)
        put_cell(list->writer, i ? " " : list->count++ ? "; " : "", house->cells[i]);
}

static void put_houses(const writer *it, const gm_rule *rule) {
    house_list list = {it, 0};
    gm_each_condition_of_rule(it->rules, rule, put_house, &list);
    gm_put_string(it->to, list.count ? "" : "none");
}

void gm_put_box_in_words(gm_buffer *to, gm_shape shape) {
    put_number(to, "", shape.box_rows);
    put_number(to, " rows by ", shape.box_cols);
    gm_put_string(to, " columns");
}

static bool put_rule(const writer *it, const gm_rule *rule);

static void put_inner_rules(const writer *it, const gm_rule *outer) {
    unsigned count = 0;
    FOR_EACH_INNER_RULE (rule, outer)
        count++;
    gm_put_count(it->to, count);
    FOR_EACH_INNER_RULE (rule, outer) {
        gm_put_string(it->to, rule == outer + 1      ? ": ("
                              : outer->kind == GM_OR ? " or ("
                                                     : " and (");
        put_rule(it, rule);
        gm_put_char(it->to, ')');
    }
}

static void put_part(const writer *it, const gm_rule *rule, char part) {
    gm_buffer *to = it->to;
    const uint16_t *cells = rule->cells;
    bool is_column = rule->count > 1 && cells[0] % it->side == cells[1] % it->side;
    const char *gap = "";
    switch (part) {
    case 'n':
        put_number(to, "", rule->number);
        break;
    case 'd':
        FOR_EACH_BIT (digit, (uint32_t)rule->number) {
            put_number(to, gap, (int)digit + 1);
            gap = " ";
        }
        break;
    case 'q':
        for (int32_t left = rule->number; left; left /= 10, gap = " ")
            put_number(to, gap, left % 10);
        break;
    case 't':
        gm_put_count(to, it->table_of[rule - it->rules->rule]);
        break;
    case 'p':
        gm_put_pattern(to, rule);
        break;
    case 'f':
        put_cell(it, "", cells[0]);
        break;
    case 'j':
        gm_put_string(to, rule->count == 2 ? GM_JOINS_TWO : GM_JOINS_MANY);
        put_cells(it, rule, 0);
        break;
    case 'c':
        put_cells(it, rule, rule->kind == GM_ARROW);
        break;
    case 'h':
        put_houses(it, rule);
        break;
    case 'l':
        put_number(to, is_column ? "column " : "row ",
                   (is_column ? cells[0] % it->side : cells[0] / it->side) + 1);
        break;
    case 'e':
        gm_put_string(to, gm_ends_of_lines[is_column][cells[0] > cells[1]]);
        break;
    case 'b':
        gm_put_box_in_words(to, it->rules->shape);
        break;
    default:
        put_inner_rules(it, rule);
    }
}

static bool put_rule(const writer *it, const gm_rule *rule) {
    const gm_wording *wording = &gm_wordings[rule->kind];
    bool is_special = wording->special.text && rule->number == wording->special.number;
    const char *text = is_special ? wording->special.text : wording->usual.text;
    if (!text)
        return false;
    for (const char *part; (part = strchr(text, '%')) != NULL; text = part + 2) {
        gm_put_span(it->to, (gm_span){text, part});
        put_part(it, rule, part[1]);
    }
    gm_put_string(it->to, text);
    return true;
}

static void put_meaning(const writer *it, gm_rule_kind kind) {
    gm_put_string(it->to, kind == GM_END ? "" : gm_wordings[kind].meaning);
    for (size_t table = 1; table <= it->table_count; table++) {
        if (it->table_kind[table] == kind) {
            gm_put_format(it->to, "\n" GM_TABLE "%zu: ", table);
            gm_put_span(it->to, table_text(it, table));
        }
    }
}

void gm_put_meaning(gm_buffer *to, const gm_rules *rules, gm_rule_kind kind) {
    writer it;
    begin(&it, to, rules);
    put_meaning(&it, kind);
    end(&it);
}

bool gm_put_rule_in_words(gm_buffer *to, const gm_rules *rules, const gm_rule *rule) {
    writer it;
    begin(&it, to, rules);
    bool is_put = put_rule(&it, rule);
    end(&it);
    return is_put;
}

/* The count shows if a line gets lost. */
static void put_item(const writer *it, gm_rule_kind kind, unsigned number) {
    unsigned count = 0;
    FOR_EACH_OUTER_RULE (rule, it->rules)
        count += rule->kind == kind && gm_wordings[kind].usual.text;
    put_number(it->to, "", number);
    gm_put_string(it->to, ". ");
    put_meaning(it, kind);
    if (count > 1)
        gm_put_format(it->to, "\nThere are %u:", count);
    FOR_EACH_OUTER_RULE (rule, it->rules) {
        if (count && rule->kind == kind) {
            gm_put_string(it->to, "\n" GM_BULLET);
            put_rule(it, rule);
        }
    }
    gm_put_char(it->to, '\n');
}

/* The kinds keep their order. Those that are only within choices come last. */
void gm_put_rules_in_words(gm_buffer *to, const gm_rules *rules, unsigned first_number) {
    uint64_t left = rules->kinds & ~((uint64_t)1 << GM_END);
    writer it;
    begin(&it, to, rules);
    FOR_EACH_OUTER_RULE (rule, rules) {
        if (left >> rule->kind & 1)
            put_item(&it, rule->kind, first_number++);
        left &= ~((uint64_t)1 << rule->kind);
    }
    FOR_EACH_BIT (kind, left)
        put_item(&it, (gm_rule_kind)kind, first_number++);
    end(&it);
}
