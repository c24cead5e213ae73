#include "grid/rules/reading.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/failure.h"
#include "grid/rules/diagrams.h"
#include "grid/rules/draft.h"

bool gm_refuse_rule(gm_rule_reader *reader, gm_rule_kind kind, const char *format, ...) {
    char *to = reader->fault;
    int length =
        kind < GM_RULE_KINDS ? snprintf(to, GM_REASON_SIZE, "%s: ", gm_rule_kinds[kind].name) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to + length, GM_REASON_SIZE - (size_t)length, format, arguments);
    va_end(arguments);
    return false;
}

bool gm_refuse_excess(gm_rule_reader *reader, gm_rule_kind kind) {
    return gm_refuse_rule(
        reader, kind,
        "past the limit of %d rules (%d with those in an Or), or of %d cells in them%s",
        GM_MOST_OUTER_RULES, GM_MOST_RULES, GM_MOST_RULE_CELLS,
        gm_rule_kinds[kind].arguments == GM_CODE_AND_LINES ? ", or of 16384 characters of codes"
                                                           : "");
}

bool gm_take_rule(gm_rule_reader *reader, gm_rule rule) {
    if (gm_side(reader->rules->shape) > 9 && !gm_rule_kinds[rule.kind].suits_any_side)
        return gm_refuse_rule(reader, rule.kind, "this rule is for boards up to 9x9");
    if (gm_lacks_boxes(reader->rules->shape) &&
        (rule.kind == GM_WINDOKU || rule.kind == GM_DISJOINT_SETS))
        return gm_refuse_rule(reader, rule.kind, "this rule needs a board with boxes");
    return gm_add_rule(reader->rules, rule) || gm_refuse_excess(reader, rule.kind);
}

/* What can only be known of the rules as a whole. No Or may be open. */
static bool check_together(gm_rule_reader *reader) {
    const gm_rules *rules = reader->rules;
    const gm_rule *excess = gm_has_general_rules(rules) ? gm_find_excess(rules) : NULL;
    return !excess ||
           gm_refuse_rule(
               reader, excess->kind,
               "past the limit of pairs, sums, automata and choices that rules may unfold into");
}

bool gm_adopt_rule(gm_rule_reader *reader, gm_rule rule) {
    return gm_take_rule(reader, rule) && check_together(reader);
}

bool gm_read_regions(gm_rule_reader *reader, const uint8_t *labels, size_t count) {
    unsigned side = gm_side(reader->rules->shape), regions = 0, odd = 0;
    uint16_t cells[GM_MAX_CELLS], size[256] = {0}, number[256] = {0};
    if (count != (size_t)side * side)
        return gm_refuse_rule(reader, GM_JIGSAW, "it has %zu labels for %u cells", count,
                              side * side);
    for (size_t cell = 0; cell < count; cell++) {
        if (!size[labels[cell]]++)
            number[labels[cell]] = (uint16_t)regions++;
        cells[cell] = number[labels[cell]];
    }
    /* As in ISS, one label may stand for all the cells that are in no region. */
    for (size_t label = 0; label < 256; label++)
        if (size[label] && size[label] != side && odd++)
            return gm_refuse_rule(reader, GM_JIGSAW, "region %u has %u cells, expected %u",
                                  number[label] + 1U, size[label], side);
    return gm_adopt_rule(reader, (gm_rule){GM_JIGSAW, 0, count, .cells = cells});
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
        return gm_refuse_rule(it->reader, GM_OR, "it has no alternative");
    it->depth = kind == GM_END ? it->depth - 1 : it->depth + 1;
    if (kind != GM_END)
        it->is_or[it->depth] = kind == GM_OR;
    return gm_take_rule(it->reader, it->rule);
}

static bool read_rule(draft *it) {
    gm_arguments arguments = gm_rule_kinds[it->rule.kind].arguments;
    bool is_bracket = gm_change_of_depth(&it->rule);
    if (it->depth && !is_bracket && (arguments == GM_NO_ARGUMENTS || arguments == GM_REGIONS))
        return REFUSE(it, "a rule for the whole board cannot be within an Or");
    return (is_bracket ? read_bracket(it) : gm_read_arguments(it)) &&
           (it->arguments.has_ended ||
            REFUSE(it, "'%.*s' is one argument too many", CITED(it->arguments.rest)));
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
    if (!gm_take_rule(it->reader, (gm_rule){.kind = GM_AND}))
        return false;
    memmove(rules->rule + first + 1, rules->rule + first, count * sizeof *rules->rule);
    rules->rule[first] = (gm_rule){.kind = GM_AND};
    return gm_take_rule(it->reader, (gm_rule){.kind = GM_END});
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
    return gm_refuse_rule(reader, GM_RULE_KINDS,
                          "Shape: '%.*s' is not %ux%u with the digits 1 to %u", CITED(text), side,
                          side, side);
}

static gm_rule_kind kind_named(gm_span name) {
    gm_rule_kind kind = gm_length(name) ? 0 : GM_GIVEN;
    while (gm_length(name) && kind < GM_RULE_KINDS &&
           (*gm_rule_kinds[kind].name != *name.at ||
            !gm_is_same(name, gm_span_of(gm_rule_kinds[kind].name))))
        kind++;
    return kind;
}

/* ISS once called a Pair a Binary, and had - and _ the other way round in its key. */
static void name_rule(draft *it, gm_span name) {
    bool is_binary_x = gm_is_same(name, gm_span_of("BinaryX"));
    it->has_old_key = is_binary_x || gm_is_same(name, gm_span_of("Binary"));
    gm_rule_kind kind = !it->has_old_key ? kind_named(name) : is_binary_x ? GM_PAIR_X : GM_PAIR;
    it->rule = (gm_rule){.kind = kind, .cells = it->cells};
    it->weight_count = 0;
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
        name_rule(&it, name);
        if (it.depth && gm_is_same(name, gm_span_of("Shape")))
            return gm_refuse_rule(reader, GM_OR, "a Shape cannot be within it");
        if (it.rule.kind < GM_RULE_KINDS ? !read_item(&it)
            : gm_is_same(name, gm_span_of("Shape"))
                ? !check_shape(reader, it.arguments.rest)
                : !gm_refuse_rule(reader, GM_RULE_KINDS, "unknown rule '%.*s'", CITED(name)))
            return false;
    }
    if (it.depth || it.outer_ands)
        return gm_refuse_rule(reader, it.depth ? GM_OR : GM_AND, "it has no End");
    return check_together(reader);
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
            return gm_refuse_rule(reader, GM_RULE_KINDS,
                                  "%s is only for generating; such a puzzle brings its own rules",
                                  names[i].name);
        reader->random_kinds |= names[i].random_kind;
        return read_constraints(reader, gm_span_of(names[i].rules));
    }
    return gm_refuse_rule(
        reader, GM_RULE_KINDS,
        "unknown rule '%.*s'; give diagonal, windoku, disjoint, antiknight, antiking, "
        "nonconsecutive, latin%s or a constraint string",
        CITED(name), reader->takes_random_kinds ? ", jigsaw, killer, thermo, arrow, kropki" : "");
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
