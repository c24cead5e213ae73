#include "grid/rules/reading.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/failure.h"
#include "grid/rules/diagrams.h"
#include "grid/rules/expansion.h"
#include "grid/units.h"

enum { LONGEST_CITED = 30, LARGEST_NUMBER = 999999, LARGEST_WEIGHT = 100 };

#define CITED(text)                                                                                \
    (int)(gm_length(text) < LONGEST_CITED ? gm_length(text) : LONGEST_CITED), (text).at

/* A text with separators between its parts. */
typedef struct parts {
    gm_span rest;
    char separator;
    bool has_ended;
} parts;

/* One rule on its way. */
typedef struct draft {
    gm_rule_reader *reader;
    unsigned side;
    parts arguments;
    gm_rule rule;
    size_t weight_count;
    unsigned depth;                    /* of the open Or and And, from the outermost Or on */
    bool is_or[GM_DEEPEST_CHOICE + 1]; /* by depth */
    unsigned outer_ands; /* those open outside it, which change nothing and are not kept */
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS];
} draft;

static bool take_part(parts *from, gm_span *part) {
    if (from->has_ended)
        return false;
    *part = (gm_span){from->rest.at, from->rest.at};
    while (part->end < from->rest.end && *part->end != from->separator)
        part->end++;
    from->has_ended = part->end == from->rest.end;
    from->rest.at = part->end + !from->has_ended;
    return true;
}

/* Names the kind of rule, unless that is GM_RULE_KINDS. Returns false. */
static GM_PRINTF(3) bool refuse(gm_rule_reader *reader, gm_rule_kind kind, const char *format,
                                ...) {
    char *to = reader->fault;
    int length =
        kind < GM_RULE_KINDS ? snprintf(to, GM_REASON_SIZE, "%s: ", gm_rule_kinds[kind].name) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to + length, GM_REASON_SIZE - (size_t)length, format, arguments);
    va_end(arguments);
    return false;
}

#define REFUSE(it, ...) refuse((it)->reader, (it)->rule.kind, __VA_ARGS__)

static bool refuse_excess(gm_rule_reader *reader, gm_rule_kind kind) {
    return refuse(reader, kind, "past the limit of %d rules, or of %d cells named in them%s",
                  GM_MOST_RULES, GM_MOST_RULE_CELLS,
                  gm_rule_kinds[kind].arguments == GM_CODE_AND_LINES
                      ? ", or of 16384 characters of codes"
                      : "");
}

static bool add_rule(gm_rule_reader *reader, gm_rule rule) {
    if (gm_side(reader->rules->shape) > 9 && !gm_rule_kinds[rule.kind].suits_any_side)
        return refuse(reader, rule.kind, "this rule is for boards up to 9x9");
    if (gm_lacks_boxes(reader->rules->shape) &&
        (rule.kind == GM_WINDOKU || rule.kind == GM_DISJOINT_SETS))
        return refuse(reader, rule.kind, "this rule needs a board with boxes");
    return gm_add_rule(reader->rules, rule) || refuse_excess(reader, rule.kind);
}

/* What can only be known of the rules as a whole. No Or may be open. */
static bool check_together(gm_rule_reader *reader) {
    const gm_rules *rules = reader->rules;
    const gm_rule *excess = gm_has_general_rules(rules) ? gm_find_excess(rules) : NULL;
    return !excess ||
           refuse(reader, excess->kind,
                  "past the limit of pairs, sums, automata and choices that rules may unfold into");
}

static bool check_regions(gm_rule_reader *reader) {
    return !gm_has_rule(reader->rules, GM_REGION_SUM_LINE) ||
           gm_find_regions(reader->rules, (uint16_t[81]){0}) ||
           refuse(reader, GM_REGION_SUM_LINE, "the board has no boxes, and no whole jigsaw");
}

bool gm_adopt_rule(gm_rule_reader *reader, gm_rule rule) {
    return add_rule(reader, rule) && (rule.kind != GM_JIGSAW || check_regions(reader)) &&
           check_together(reader);
}

static bool read_number(gm_span text, uint64_t largest, int32_t *number) {
    bool is_negative = gm_starts_with(text, "-");
    uint64_t size;
    if (!gm_read_count((gm_span){text.at + is_negative, text.end}, &size) || size > largest)
        return false;
    *number = is_negative ? -(int32_t)size : (int32_t)size;
    return true;
}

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
        if (it->rule.count == GM_MOST_RULE_CELLS)
            return refuse_excess(it->reader, it->rule.kind);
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
        return add_rule(it->reader, (gm_rule){GM_GIVEN, (int32_t)digits, 1, .cells = &cell});
    *given = gm_lowest_digit(digits);
    return true;
}

bool gm_read_regions(gm_rule_reader *reader, const uint8_t *labels, size_t count) {
    unsigned side = gm_side(reader->rules->shape), regions = 0, odd = 0;
    uint16_t cells[GM_MAX_CELLS], size[256] = {0}, number[256] = {0};
    if (count != (size_t)side * side)
        return refuse(reader, GM_JIGSAW, "it has %zu labels for %u cells", count, side * side);
    for (size_t cell = 0; cell < count; cell++) {
        if (!size[labels[cell]]++)
            number[labels[cell]] = (uint16_t)regions++;
        cells[cell] = number[labels[cell]];
    }
    /* As in ISS, one label may stand for all the cells that are in no region. */
    for (size_t label = 0; label < 256; label++)
        if (size[label] && size[label] != side && odd++)
            return refuse(reader, GM_JIGSAW, "region %u has %u cells, expected %u",
                          number[label] + 1U, size[label], side);
    return gm_adopt_rule(reader, (gm_rule){GM_JIGSAW, 0, count, .cells = cells});
}

static bool append_cell(draft *it, gm_span text) {
    return it->rule.count == GM_MOST_RULE_CELLS ? refuse_excess(it->reader, it->rule.kind)
                                                : read_cell(it, text, &it->cells[it->rule.count++]);
}

/* An empty argument ends a line, and so does a label, which starts with _ and is not kept. */
static bool read_coded_lines(draft *it) {
    gm_span text = gm_span_of("");
    take_part(&it->arguments, &text);
    it->rule.code = text.at;
    it->rule.code_length = gm_length(text);
    if (gm_length(text) > GM_MOST_CODE)
        return refuse_excess(it->reader, it->rule.kind);
    const char *fault = gm_fault_of_code(&it->rule, it->side);
    if (fault)
        return REFUSE(it, "%s", fault);
    bool has_line = false;
    for (bool has_more = true; has_more;) {
        has_more = take_part(&it->arguments, &text);
        if (has_more && gm_length(text) && *text.at != '_') {
            if (!append_cell(it, text))
                return false;
        } else if (it->rule.count) {
            if (!add_rule(it->reader, it->rule))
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
    for (int32_t digit, place = 1; place <= 1000 && take_part(&it->arguments, &text); place *= 10) {
        if (!read_number(text, it->side, &digit) || digit < 1)
            return REFUSE(it, "'%.*s' is no digit from 1 to %u", CITED(text), it->side);
        it->rule.number += place * digit;
    }
    return it->rule.number || REFUSE(it, "it has no digit");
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
        if (gm_length(text) && !add_rule(it->reader, it->rule))
            return false;
        for (size_t i = 0, k = it->side - 1; i < k; i++, k--) {
            uint16_t cell = it->cells[i];
            it->cells[i] = it->cells[k];
            it->cells[k] = cell;
        }
    }
    return it->rule.number || REFUSE(it, "it has no clue");
}

static bool check_number(draft *it) {
    const gm_rule *rule = &it->rule;
    if (rule->kind == GM_SAME_VALUES && (rule->number < 2 || rule->count % (size_t)rule->number))
        return REFUSE(it, "its %zu cells are not two or more sets of one size", rule->count);
    if (rule->kind == GM_MODULAR && rule->number < 1)
        return REFUSE(it, "its modulus must be at least 1");
    if (rule->kind == GM_PILL_ARROW &&
        (rule->number < 2 || rule->number > 3 || rule->count <= (size_t)rule->number))
        return REFUSE(it, "it needs a pill of two or three cells, and an arrow");
    bool needs_nine =
        rule->kind == GM_ENTROPIC || rule->kind == GM_GLOBAL_ENTROPY || rule->kind == GM_GLOBAL_MOD;
    return !needs_nine || it->side == 9 || REFUSE(it, "this rule is for 9x9 boards");
}

static bool read_bracket(draft *it) {
    const gm_rules *rules = it->reader->rules;
    gm_rule_kind kind = it->rule.kind;
    if (kind == GM_END && !it->depth)
        return it->outer_ands-- || REFUSE(it, "no Or or And is open");
    if (kind == GM_AND && !it->depth)
        return ++it->outer_ands;
    /* The deepest is never an Or, to which read_item might add an And. */
    if (kind != GM_END && it->depth + (kind == GM_OR) >= GM_DEEPEST_CHOICE)
        return REFUSE(it, "past the limit of %d levels of Or and And", GM_DEEPEST_CHOICE - 1);
    if (kind == GM_END && rules->rule[rules->count - 1].kind == GM_OR)
        return refuse(it->reader, GM_OR, "it has no alternative");
    it->depth = kind == GM_END ? it->depth - 1 : it->depth + 1;
    if (kind != GM_END)
        it->is_or[it->depth] = kind == GM_OR;
    return add_rule(it->reader, it->rule);
}

static bool read_arguments(draft *it, const gm_kind_of_rule *kind) {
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

static bool read_rule(draft *it) {
    const gm_kind_of_rule *kind = &gm_rule_kinds[it->rule.kind];
    gm_span text = gm_span_of("");
    if (kind->arguments == GM_CELLS_WITH_DIGITS) {
        while (take_part(&it->arguments, &text))
            if (!read_given(it, text))
                return false;
        return true;
    }
    if (kind->arguments == GM_CODE_AND_LINES)
        return read_coded_lines(it);
    if (gm_change_of_depth(&it->rule)) {
        if (!read_bracket(it))
            return false;
    } else if (it->depth && (kind->arguments == GM_NO_ARGUMENTS || kind->arguments == GM_REGIONS)) {
        return REFUSE(it, "a rule for the whole board cannot be within an Or");
    } else if (kind->arguments == GM_OUTSIDE_CLUES) {
        if (!read_outside_clues(it))
            return false;
    } else if (kind->arguments == GM_REGIONS) {
        /* Older strings have the board's size first. */
        if (take_part(&it->arguments, &text) && gm_length(text) <= strlen("25x25"))
            take_part(&it->arguments, &text);
        if (!gm_read_regions(it->reader, (const uint8_t *)text.at, gm_length(text)))
            return false;
    } else if (!read_arguments(it, kind) || !check_number(it) || !add_rule(it->reader, it->rule)) {
        return false;
    }
    return it->arguments.has_ended ||
           REFUSE(it, "'%.*s' is one argument too many", CITED(it->arguments.rest));
}

/* The rules that one item stands for, such as two givens, are one alternative of an Or. */
static bool read_item(draft *it) {
    gm_rules *rules = it->reader->rules;
    size_t first = rules->count;
    if (!read_rule(it))
        return false;
    size_t count = rules->count - first;
    if (count < 2 || !it->depth || !it->is_or[it->depth])
        return true;
    if (!add_rule(it->reader, (gm_rule){.kind = GM_AND}))
        return false;
    memmove(rules->rule + first + 1, rules->rule + first, count * sizeof *rules->rule);
    rules->rule[first] = (gm_rule){.kind = GM_AND};
    return add_rule(it->reader, (gm_rule){.kind = GM_END});
}

/* Takes the usual ways to say that the digits are from 1 to the side. */
static bool check_shape(gm_rule_reader *reader, gm_span text) {
    unsigned side = gm_side(reader->rules->shape);
    char spellings[3][32];
    snprintf(spellings[0], sizeof *spellings, "%ux%u", side, side);
    snprintf(spellings[1], sizeof *spellings, "%ux%u~%u", side, side, side);
    snprintf(spellings[2], sizeof *spellings, "%ux%u~1-%u", side, side, side);
    for (size_t i = 0; i < GM_COUNT(spellings); i++)
        if (gm_is_same(text, gm_span_of(spellings[i])))
            return !gm_lacks_boxes(reader->rules->shape) ||
                   gm_adopt_rule(reader, (gm_rule){.kind = GM_NO_BOXES});
    return refuse(reader, GM_RULE_KINDS, "Shape: '%.*s' is not %ux%u with the digits 1 to %u",
                  CITED(text), side, side, side);
}

static gm_rule_kind kind_named(gm_span name) {
    gm_rule_kind kind = gm_length(name) ? 0 : GM_GIVEN;
    while (gm_length(name) && kind < GM_RULE_KINDS &&
           (*gm_rule_kinds[kind].name != *name.at ||
            !gm_is_same(name, gm_span_of(gm_rule_kinds[kind].name))))
        kind++;
    return kind;
}

static bool read_constraints(gm_rule_reader *reader, gm_span text) {
    draft it;
    it.reader = reader;
    it.depth = it.outer_ands = 0;
    it.side = gm_side(reader->rules->shape);
    parts items = {{text.at + 1, text.end}, '.', false};
    for (gm_span item, name; take_part(&items, &item);) {
        it.arguments = (parts){item, '~', false};
        take_part(&it.arguments, &name);
        it.rule = (gm_rule){.kind = kind_named(name), .cells = it.cells};
        it.weight_count = 0;
        if (it.depth && gm_is_same(name, gm_span_of("Shape")))
            return refuse(reader, GM_OR, "a Shape cannot be within it");
        if (it.rule.kind < GM_RULE_KINDS ? !read_item(&it)
            : gm_is_same(name, gm_span_of("Shape"))
                ? !check_shape(reader, it.arguments.rest)
                : !refuse(reader, GM_RULE_KINDS, "unknown rule '%.*s'", CITED(name)))
            return false;
    }
    if (it.depth || it.outer_ands)
        return refuse(reader, it.depth ? GM_OR : GM_AND, "it has no End");
    return check_regions(reader) && check_together(reader);
}

static bool read_name(gm_rule_reader *reader, gm_span name) {
    static const struct {
        const char *name, *rules;
        unsigned random_kind;
    } names[] = {{"diagonal", ".Diagonal~1.Diagonal~-1", 0},
                 {"windoku", ".Windoku", 0},
                 {"disjoint", ".DisjointSets", 0},
                 {"antiknight", ".AntiKnight", 0},
                 {"antiking", ".AntiKing", 0},
                 {"nonconsecutive", ".AntiConsecutive", 0},
                 {"latin", ".NoBoxes", 0},
                 {"jigsaw", ".", GM_RANDOM_REGIONS},
                 {"killer", ".", GM_RANDOM_CAGES},
                 {"thermo", ".", GM_RANDOM_THERMOS},
                 {"arrow", ".", GM_RANDOM_ARROWS},
                 {"kropki", ".", GM_RANDOM_DOTS}};
    if (gm_is_word(name, "none"))
        return true;
    for (size_t i = 0; i < GM_COUNT(names); i++) {
        if (!gm_is_word(name, names[i].name))
            continue;
        if (names[i].random_kind && !reader->takes_random_kinds)
            return refuse(reader, GM_RULE_KINDS,
                          "%s is only for generating; such a puzzle brings its own rules",
                          names[i].name);
        reader->random_kinds |= names[i].random_kind;
        return read_constraints(reader, gm_span_of(names[i].rules));
    }
    return refuse(reader, GM_RULE_KINDS,
                  "unknown rule '%.*s'; give diagonal, windoku, disjoint, antiknight, antiking, "
                  "nonconsecutive, latin%s or a constraint string",
                  CITED(name),
                  reader->takes_random_kinds ? ", jigsaw, killer, thermo, arrow, kropki" : "");
}

/* Takes what comes before the next comma, but for one that labels a jigsaw's region. */
static gm_span take_entry(gm_span *list, size_t cells) {
    const char *comma = gm_find_char(*list, ',');
    for (const char *tilde;
         comma && (tilde = memrchr(list->at, '~', (size_t)(comma - list->at)));) {
        const char *dot = memrchr(list->at, '.', (size_t)(comma - list->at));
        if (!dot || !gm_starts_with((gm_span){dot, comma}, ".Jigsaw~") ||
            (size_t)(comma - tilde) > cells)
            break;
        comma = gm_find_char((gm_span){comma + 1, list->end}, ',');
    }
    gm_span entry = {list->at, comma ? comma : list->end};
    list->at = comma ? comma + 1 : list->end;
    return entry;
}

bool gm_read_rules(gm_rule_reader *reader, gm_span text) {
    gm_rules before = *reader->rules;
    while (text.at < text.end) {
        gm_span entry = take_entry(&text, gm_cells(reader->rules->shape));
        if (!(gm_starts_with(entry, ".") ? read_constraints : read_name)(reader, entry)) {
            *reader->rules = before; /* lest an Or stay open */
            return false;
        }
    }
    return true;
}

unsigned gm_side_of_rules(gm_span text, unsigned otherwise) {
    const char *shape = memmem(text.at, gm_length(text), ".Shape~", strlen(".Shape~"));
    if (!shape)
        return otherwise;
    parts edges = {{shape + strlen(".Shape~"), text.end}, 'x', false};
    gm_span rows = text;
    int32_t side;
    return take_part(&edges, &rows) && read_number(rows, GM_MAX_SIDE, &side) && side > 0
               ? (unsigned)side
               : 0;
}

const gm_rules *gm_parse_rules(gm_rule_store *store, gm_shape shape, const char *text,
                               char *fault) {
    gm_rule_reader reader = {.rules = gm_clear_rules(store, shape)};
    bool is_read = gm_read_rules(&reader, gm_span_of(text ? text : ""));
    if (!is_read && fault)
        memcpy(fault, reader.fault, GM_REASON_SIZE);
    return is_read ? reader.rules : NULL;
}
