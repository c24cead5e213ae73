#include "words/rules_reading.h"

#include "base/unicode.h"
#include "grid/rules/writing.h"
#include "words/codes.h"
#include "words/taking.h"
#include "words/wording.h"

typedef struct reader {
    gm_buffer *to;
    gm_shape shape;
    int32_t side;
    unsigned depth;
    gm_span tables[GM_MOST_RULES + 1]; /* by number */

    /* The rule that is being read. */
    gm_rule rule;
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS]; /* or 1 for a cell that starts a part of its list */
    gm_buffer code;
} reader;

bool gm_take_box_in_words(gm_span *text, gm_shape *shape) {
    int32_t rows, columns;
    if (!gm_take_number(text, "", GM_MIN_BOX, GM_MAX_BOX, &rows) ||
        !gm_take_number(text, " rows by ", GM_MIN_BOX, GM_MAX_BOX, &columns) ||
        !gm_take_text(text, " columns") || (unsigned)(rows * columns) != gm_side(*shape))
        return false;
    *shape = (gm_shape){(uint8_t)rows, (uint8_t)columns};
    return true;
}

static bool take_cell(reader *it, gm_span *text, int32_t weight) {
    int32_t row, column;
    if (gm_take_number(text, "", INT8_MIN, INT8_MAX, &weight) && gm_take_text(text, "*"))
        it->rule.weights = it->weights;
    if (!gm_take_number(text, "r", 1, it->side, &row) ||
        !gm_take_number(text, "c", 1, it->side, &column) || it->rule.count == GM_MOST_RULE_CELLS)
        return false;
    it->weights[it->rule.count] = (int8_t)weight;
    it->cells[it->rule.count++] = (uint16_t)((row - 1) * it->side + column - 1);
    return true;
}

static bool take_cells(reader *it, gm_span *text) {
    if (!take_cell(it, text, 1))
        return false;
    for (gm_span ahead = *text;; *text = ahead) {
        bool starts_part = gm_take_text(&ahead, ";");
        gm_take_text(&ahead, " +");
        if (!gm_take_text(&ahead, " ") || !take_cell(it, &ahead, starts_part))
            return true;
    }
}

/* Only a jigsaw's houses do not follow from the board. Its other cells get the last label. */
static bool take_houses(reader *it, gm_span *text) {
    uint16_t labels[GM_MAX_CELLS];
    size_t cells = gm_cells(it->shape);
    if (!gm_take_text(text, "none") && !take_cells(it, text))
        return false;
    for (size_t cell = 0; cell < cells; cell++)
        labels[cell] = (uint16_t)it->side;
    for (size_t i = 0; i < it->rule.count && i < cells; i++)
        labels[it->cells[i]] = (uint16_t)(i / (size_t)it->side);
    it->rule.count = it->rule.kind == GM_JIGSAW ? cells : 0;
    memcpy(it->cells, labels, it->rule.count * sizeof *labels);
    return true;
}

static bool take_digits(reader *it, gm_span *text, bool is_mask) {
    int32_t *number = &it->rule.number, digit;
    for (int32_t place = 1;
         place < 1000000000 && gm_take_number(text, *number ? " " : "", 1, it->side, &digit);
         place *= is_mask ? 1 : 10)
        *number = is_mask ? *number | 1 << (digit - 1) : *number + place * digit;
    return *number;
}

static bool take_line(reader *it, gm_span *text) {
    int32_t line;
    bool is_column = gm_starts_with(*text, "column");
    if (!gm_take_number(text, is_column ? "column " : "row ", 1, it->side, &line))
        return false;
    for (int32_t i = 0; i < it->side; i++)
        it->cells[it->rule.count++] =
            (uint16_t)(is_column ? i * it->side + line - 1 : (line - 1) * it->side + i);
    return true;
}

static bool take_end(reader *it, gm_span *text) {
    const char *const *ends = gm_ends_of_lines[it->cells[1] != it->cells[0] + 1];
    if (!gm_take_text(text, ends[1]))
        return gm_take_text(text, ends[0]);
    gm_reverse_cells(it->cells, it->rule.count);
    return true;
}

static bool take_rule(reader *it, gm_span *text);

static void put_rule(const reader *it, gm_rule rule) {
    gm_put_rules(it->to, &(gm_rules){.shape = it->shape, .count = 1, .rule = &rule});
}

/* Puts the Or or And and its inner rules, and leaves the End as the rule that was read. */
static bool take_inner_rules(reader *it, gm_span *text) {
    const char *link = it->rule.kind == GM_OR ? " or (" : " and (";
    int32_t count;
    if (!gm_take_number(text, "", 0, GM_MOST_RULES, &count) || ++it->depth > GM_DEEPEST_CHOICE)
        return false;
    put_rule(it, it->rule);
    for (int32_t i = 0; i < count; i++)
        if (!gm_take_text(text, i ? link : ": (") || !take_rule(it, text) ||
            !gm_take_text(text, ")"))
            return false;
    it->depth--;
    it->rule = (gm_rule){.kind = GM_END};
    return true;
}

static bool take_part(reader *it, gm_span *text, char part) {
    int32_t table;
    switch (part) {
    case 'n':
        return gm_take_number(text, "", -INT32_MAX, INT32_MAX, &it->rule.number);
    case 'd':
    case 'q':
        return take_digits(it, text, part == 'd');
    case 't':
        return gm_take_number(text, "", 1, GM_MOST_RULES, &table) && it->tables[table].at &&
               gm_encode_table(&it->code, it->rule.kind, (unsigned)it->side, it->tables[table]);
    case 'p':
        gm_encode_pattern(&it->code, (gm_span){text->at, gm_find_any(*text, ' ', ' ', ' ')});
        text->at = gm_find_any(*text, ' ', ' ', ' ');
        return true;
    case 'f':
        return take_cell(it, text, 1);
    case 'j':
        return (gm_take_text(text, GM_JOINS_TWO) || gm_take_text(text, GM_JOINS_MANY)) &&
               take_cells(it, text);
    case 'c':
        return take_cells(it, text);
    case 'h':
        return take_houses(it, text);
    case 'l':
        return take_line(it, text);
    case 'e':
        return take_end(it, text);
    case 'b':
        return gm_take_box_in_words(text, &it->shape);
    default:
        return take_inner_rules(it, text);
    }
}

static bool take_phrase(reader *it, gm_span *text, gm_rule_kind kind, gm_phrase phrase) {
    gm_span rest = *text;
    it->rule = (gm_rule){kind, phrase.number, .cells = it->cells,
                         .weights = kind == GM_EQUAL_SUM ? it->weights : NULL};
    it->code.length = 0;
    for (const char *at = phrase.text; *at; at++)
        if (*at == '%' ? !take_part(it, &rest, *++at) : !gm_length(rest) || *rest.at++ != *at)
            return false;
    it->rule.code = it->code.data;
    it->rule.code_length = it->rule.kind == kind ? it->code.length : 0;
    if (it->rule.code_length > GM_MOST_CODE)
        return false;
    put_rule(it, it->rule);
    *text = rest;
    return true;
}

/* A choice that fails has put its first rules already. That does no harm, since no other phrase
 * starts like it, and so the whole line fails. */
static bool take_rule(reader *it, gm_span *text) {
    for (gm_rule_kind kind = 0; kind < GM_RULE_KINDS; kind++) {
        const gm_wording *wording = &gm_wordings[kind];
        if ((wording->usual.text && take_phrase(it, text, kind, wording->usual)) ||
            (wording->special.text && take_phrase(it, text, kind, wording->special)))
            return true;
    }
    return false;
}

static bool read_line(reader *it, gm_span line) {
    int32_t number;
    if (gm_take_text(&line, GM_BULLET))
        return take_rule(it, &line);
    if (gm_take_number(&line, "", 2, GM_RULE_KINDS, &number) && gm_take_text(&line, ". "))
        for (gm_rule_kind kind = 0; kind < GM_RULE_KINDS; kind++)
            if (kind != GM_END && !gm_wordings[kind].usual.text &&
                gm_starts_with(line, gm_wordings[kind].meaning))
                put_rule(it, (gm_rule){.kind = kind});
    return true;
}

bool gm_translate_rules(gm_buffer *to, gm_span text, gm_shape *shape, gm_span *line) {
    reader it = {.to = to, .shape = *shape, .side = (int32_t)gm_side(*shape)};
    bool is_read = true;
    for (gm_span rest = text; gm_length(rest);) {
        gm_span table = gm_trim(gm_take_line(&rest));
        int32_t number;
        if (gm_take_number(&table, GM_TABLE, 1, GM_MOST_RULES, &number) &&
            gm_take_text(&table, ": "))
            it.tables[number] = table;
    }
    /* No rules that are within the limits take more room, and a table may be named many times. */
    while (is_read && gm_length(text))
        is_read =
            read_line(&it, *line = gm_trim(gm_take_line(&text))) && to->length < GM_MAX_RULES_TEXT;
    *shape = it.shape;
    to->failed |= it.code.failed;
    gm_buffer_free(&it.code);
    return is_read;
}
