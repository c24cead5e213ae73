/* What follows a rule's name in a constraint string. */
#include "grid/rules/draft.h"
#include "grid/rules/expansion.h"
#include "grid/rules/reading.h"
#include "grid/units.h"

enum { LARGEST_NUMBER = 999999, LARGEST_WEIGHT = 100 };

/* Reads R3 or Ca, where the letters go on from 9. Returns the line from 0, or at least the side. */
static unsigned read_line(const char *at, char letter) {
    unsigned number = gm_is_digit(at[1])    ? (unsigned)(at[1] - '0')
                      : gm_is_letter(at[1]) ? (unsigned)((at[1] | 0x20) - 'a' + 10)
                                            : 0;
    return (*at | 0x20) == letter && number ? number - 1 : GM_MAX_SIDE;
}

static bool read_cell(draft *it, gm_span text, uint16_t *cell) {
    unsigned row = gm_length(text) == 4 ? read_line(text.at, 'r') : GM_MAX_SIDE;
    unsigned column = row < it->side ? read_line(text.at + 2, 'c') : GM_MAX_SIDE;
    *cell = (uint16_t)(row * it->side + column);
    return column < it->side ||
           REFUSE(it, "'%.*s' is no cell of a %ux%u board", CITED(text), it->side, it->side);
}

/* After a Sum's total, `_=_1_-2` gives its cells weights. */
static bool read_weights(draft *it, parts *words) {
    gm_span word;
    if (it->rule.kind != GM_SUM || !take_part(words, &word) || !gm_is_same(word, gm_span_of("=")))
        return false;
    for (int32_t weight; take_part(words, &word); it->weights[it->weight_count++] = (int8_t)weight)
        if (it->weight_count == GM_MOST_RULE_CELLS || !read_number(word, LARGEST_WEIGHT, &weight))
            return false;
    it->rule.weights = it->weights;
    return true;
}

static bool read_leading_number(draft *it) {
    gm_rule_kind kind = it->rule.kind;
    gm_span text = gm_span_of(""), word = text;
    if (kind == GM_WHISPER && gm_length(it->arguments.rest) &&
        gm_is_letter(*it->arguments.rest.at)) {
        it->rule.number = GM_USUAL_WHISPER;
        return true;
    }
    bool has_text = take_part(&it->arguments, &text);
    parts words = {text, '_', false};
    take_part(&words, &word);
    if (kind == GM_CAGE && has_text && !gm_length(text))
        return true;
    return (read_number(word, LARGEST_NUMBER, &it->rule.number) &&
            (kind == GM_SUM || it->rule.number >= 0) &&
            (words.has_ended || read_weights(it, &words))) ||
           REFUSE(it, "'%.*s' is no number that it can take", CITED(text));
}

static bool has_adjacent_cells(const draft *it) {
    for (size_t i = 0; i < it->rule.count; i++)
        for (size_t k = 0; k < i; k++)
            if (gm_are_adjacent(it->side, it->cells[i], it->cells[k]))
                return true;
    return false;
}

static bool read_cells(draft *it, gm_arguments arguments) {
    uint64_t named[(GM_MAX_CELLS + 63) / 64] = {0};
    for (gm_span text; take_part(&it->arguments, &text);) {
        uint16_t cell;
        if (it->rule.kind == GM_SUM_LINE && it->arguments.has_ended &&
            gm_is_same(text, gm_span_of("LOOP"))) {
            it->rule.kind = GM_SUM_LOOP;
            break;
        }
        if (it->rule.count == GM_MOST_RULE_CELLS)
            return gm_refuse_excess(it->reader, it->rule.kind);
        if (!read_cell(it, text, &cell))
            return false;
        bool is_repeat = named[cell / 64] >> cell % 64 & 1;
        if (is_repeat && arguments == GM_DISTINCT_CELLS)
            return REFUSE(it, "it names %.*s twice", CITED(text));
        named[cell / 64] |= (uint64_t)1 << cell % 64;
        it->cells[it->rule.count] = cell;
        it->rule.count += !is_repeat || arguments != GM_ADJACENT_CELLS;
    }
    if (arguments == GM_ADJACENT_CELLS && !has_adjacent_cells(it))
        return REFUSE(it, "no two of its cells are side by side");
    if (it->rule.weights && it->weight_count != it->rule.count)
        return REFUSE(it, "it has %zu weights for %zu cells", it->weight_count, it->rule.count);
    return (it->rule.count && it->rule.count >= gm_rule_kinds[it->rule.kind].fewest_cells) ||
           REFUSE(it, "it names too few cells");
}

static void walk(draft *it, int row, int column, int down, int across) {
    for (int side = (int)it->side; row >= 0 && row < side && column >= 0 && column < side;
         row += down, column += across)
        it->cells[it->rule.count++] = (uint16_t)(row * side + column);
}

/* The arrows turn round the board: down and right from its left edge, down and left from its top.
 */
static bool read_diagonal(draft *it, gm_span text) {
    uint16_t cell;
    if (!read_cell(it, text, &cell))
        return false;
    int last = (int)it->side - 1, row = cell / (last + 1), column = cell % (last + 1);
    if (column == 0)
        walk(it, row, column, 1, 1);
    else if (row == 0)
        walk(it, row, column, 1, -1);
    else if (row == last)
        walk(it, row, column, -1, 1);
    else if (column == last)
        walk(it, row, column, -1, -1);
    return it->rule.count > 1 || REFUSE(it, "no diagonal starts at %.*s", CITED(text));
}

static bool read_row_or_column(draft *it, gm_span text) {
    unsigned row = gm_length(text) == 2 ? read_line(text.at, 'r') : GM_MAX_SIDE;
    unsigned column = gm_length(text) == 2 ? read_line(text.at, 'c') : GM_MAX_SIDE;
    if (row < it->side)
        walk(it, (int)row, 0, 0, 1);
    else
        walk(it, 0, (int)column, 1, 0);
    return it->rule.count || REFUSE(it, "'%.*s' is no row or column", CITED(text));
}

static bool read_given(draft *it, gm_span text) {
    parts words = {text, '_', false};
    gm_span word = text;
    uint16_t cell;
    uint32_t digits = 0;
    if (!take_part(&words, &word) || !read_cell(it, word, &cell))
        return false;
    for (int32_t digit; take_part(&words, &word); digits |= 1U << (digit - 1))
        if (!read_number(word, it->side, &digit) || digit < 1)
            return REFUSE(it, "'%.*s' has no digit from 1 to %u", CITED(text), it->side);
    if (!digits)
        return REFUSE(it, "'%.*s' has no digit", CITED(text));
    uint8_t *given = it->reader->givens && !it->depth ? &it->reader->givens[cell] : NULL;
    if (!given || !gm_is_single(digits) || (*given && *given != gm_lowest_digit(digits)))
        return gm_take_rule(it->reader, (gm_rule){GM_GIVEN, (int32_t)digits, 1, .cells = &cell});
    *given = gm_lowest_digit(digits);
    return true;
}

static bool append_cell(draft *it, gm_span text) {
    return it->rule.count == GM_MOST_RULE_CELLS ? gm_refuse_excess(it->reader, it->rule.kind)
                                                : read_cell(it, text, &it->cells[it->rule.count++]);
}

static bool read_code(draft *it) {
    gm_span text = gm_span_of("");
    take_part(&it->arguments, &text);
    while (gm_length(text) && text.end[-1] == '=')
        text.end--;
    it->rule.code = text.at;
    it->rule.code_length = gm_length(text);
    if (gm_length(text) > GM_MOST_CODE)
        return gm_refuse_excess(it->reader, it->rule.kind);
    if (it->has_old_key && gm_length(text) <= sizeof it->key) {
        for (size_t i = 0; i < gm_length(text); i++)
            it->key[i] = (char)(text.at[i] == '-' ? '_' : text.at[i] == '_' ? '-' : text.at[i]);
        it->rule.code = it->key;
    }
    const char *fault = gm_fault_of_code(&it->rule, it->side);
    return !fault || REFUSE(it, "%s", fault);
}

/* An empty argument ends a line, and so does a label, which starts with _ and is not kept. */
static bool read_coded_lines(draft *it) {
    if (!read_code(it))
        return false;
    gm_span text = gm_span_of("");
    bool has_line = false;
    for (bool has_more = true; has_more;) {
        has_more = take_part(&it->arguments, &text);
        if (has_more && it->rule.kind == GM_NFA && gm_is_same(text, gm_span_of("-")))
            return REFUSE(it, "an automaton over several segments is not read");
        if (has_more && gm_length(text) && *text.at != '_') {
            if (!append_cell(it, text))
                return false;
        } else if (it->rule.count) {
            if (!gm_take_rule(it->reader, it->rule))
                return false;
            it->rule.count = 0;
            has_line = true;
        }
    }
    return has_line || REFUSE(it, "it names too few cells");
}

static bool read_segments(draft *it) {
    bool is_start = true;
    it->rule.weights = it->weights;
    for (gm_span text; take_part(&it->arguments, &text);) {
        bool is_break = !is_start && gm_is_same(text, gm_span_of("-"));
        if (!is_break && !append_cell(it, text))
            return false;
        if (!is_break)
            it->weights[it->rule.count - 1] = (int8_t)is_start;
        is_start = is_break;
    }
    return !is_start || REFUSE(it, "it names too few cells");
}

/* They become the decimal places of the rule's number, from the lowest up. */
static bool read_digits(draft *it, parts *from, int most) {
    gm_span text;
    for (int32_t digit, place = 1; most-- && take_part(from, &text); place *= 10) {
        if (!read_number(text, it->side, &digit) || digit < 1 || digit > 9)
            return REFUSE(it, "'%.*s' is no digit from 1 to %u", CITED(text), it->side);
        it->rule.number += place * digit;
    }
    return it->rule.number || REFUSE(it, "it has no digit");
}

static bool read_digits_and_cells(draft *it) {
    parts digits = {gm_span_of(""), '_', false};
    take_part(&it->arguments, &digits.rest);
    return read_digits(it, &digits, 9) &&
           (digits.has_ended || REFUSE(it, "past the limit of 9 digits")) &&
           read_cells(it, GM_ANY_CELLS);
}

static bool read_quad(draft *it) {
    gm_span text = gm_span_of("");
    uint16_t corner;
    take_part(&it->arguments, &text);
    if (!read_cell(it, text, &corner))
        return false;
    if (corner / it->side + 1 == it->side || corner % it->side + 1 == it->side)
        return REFUSE(it, "no 2x2 square starts at %.*s", CITED(text));
    for (unsigned i = 0; i < 4; i++)
        it->cells[it->rule.count++] = (uint16_t)(corner + i / 2 * it->side + i % 2);
    return read_digits(it, &it->arguments, 4);
}

/* The first clue is at the left or the top. Either may be empty. */
static bool read_outside_clues(draft *it) {
    gm_span text = gm_span_of("");
    take_part(&it->arguments, &text);
    if (!read_row_or_column(it, text))
        return false;
    unsigned largest = it->rule.kind == GM_X_SUM ? it->side * (it->side + 1) / 2 : it->side;
    for (int end = 0; end < 2 && take_part(&it->arguments, &text); end++) {
        if (gm_length(text) &&
            (!read_number(text, largest, &it->rule.number) || it->rule.number < 1))
            return REFUSE(it, "'%.*s' is no number from 1 to %u", CITED(text), largest);
        if (gm_length(text) && !gm_take_rule(it->reader, it->rule))
            return false;
        gm_reverse_cells(it->cells, it->side);
    }
    return it->rule.number || REFUSE(it, "it has no clue");
}

static bool has_pill(const gm_rule *rule) {
    const uint16_t *cells = rule->cells;
    return rule->count > 2 && rule->count > (size_t)rule->number && cells[0] != cells[1] &&
           (rule->number == 2 ||
            (rule->number == 3 && cells[2] != cells[0] && cells[2] != cells[1]));
}

static bool check_number(draft *it) {
    const gm_rule *rule = &it->rule;
    if (rule->kind == GM_SAME_VALUES && (!rule->number || rule->count % (size_t)rule->number))
        return REFUSE(it, "its %zu cells are not %d sets of one size", rule->count, rule->number);
    if (rule->kind == GM_MODULAR && rule->number < 1)
        return REFUSE(it, "its modulus must be at least 1");
    if (rule->kind == GM_PILL_ARROW && !has_pill(rule))
        return REFUSE(it, "it needs a pill of two or three cells, and an arrow");
    bool needs_nine =
        rule->kind == GM_ENTROPIC || rule->kind == GM_GLOBAL_ENTROPY || rule->kind == GM_GLOBAL_MOD;
    return !needs_nine || it->side == 9 || REFUSE(it, "this rule is for 9x9 boards");
}

static bool read_one_rule(draft *it, const gm_kind_of_rule *kind) {
    gm_span text = gm_span_of("");
    if (kind->has_number && !read_leading_number(it))
        return false;
    switch (kind->arguments) {
    case GM_NO_ARGUMENTS:
        return true;
    case GM_DIRECTION:
        return (take_part(&it->arguments, &text) && read_number(text, 1, &it->rule.number) &&
                it->rule.number) ||
               REFUSE(it, "its direction must be 1 or -1");
    case GM_EDGE_CELL:
    case GM_ROW_OR_COLUMN:
        take_part(&it->arguments, &text);
        return (kind->arguments == GM_EDGE_CELL ? read_diagonal : read_row_or_column)(it, text);
    case GM_SEGMENTS:
        return read_segments(it);
    case GM_CORNER_AND_DIGITS:
        return read_quad(it);
    case GM_DIGITS_AND_CELLS:
        return read_digits_and_cells(it);
    case GM_AXIS_AND_CELLS:
        take_part(&it->arguments, &text);
        it->rule.number = gm_length(text) == 1 ? *text.at : 0;
        return it->rule.number == 'R' || it->rule.number == 'C'
                   ? read_cells(it, kind->arguments)
                   : REFUSE(it, "'%.*s' is neither R nor C", CITED(text));
    default:
        return read_cells(it, kind->arguments);
    }
}

bool gm_read_arguments(draft *it) {
    const gm_kind_of_rule *kind = &gm_rule_kinds[it->rule.kind];
    gm_span text = gm_span_of("");
    switch (kind->arguments) {
    case GM_CELLS_WITH_DIGITS:
        while (take_part(&it->arguments, &text))
            if (!read_given(it, text))
                return false;
        return true;
    case GM_CODE_AND_LINES:
        return read_coded_lines(it);
    case GM_OUTSIDE_CLUES:
        return read_outside_clues(it);
    case GM_REGIONS:
        /* Older strings have the board's size first. */
        if (take_part(&it->arguments, &text) && gm_length(text) <= strlen("25x25"))
            take_part(&it->arguments, &text);
        return gm_read_regions(it->reader, (const uint8_t *)text.at, gm_length(text));
    default:
        return read_one_rule(it, kind) && check_number(it) && gm_take_rule(it->reader, it->rule);
    }
}
