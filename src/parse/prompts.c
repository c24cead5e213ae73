#include "parse/prompts.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "grid/units.h"
#include "parse/chat.h"
#include "parse/rule_words.h"
#include "words/codes.h"
#include "words/reading.h"

typedef struct search {
    gm_span prompt;
    char *fault;
} search;

/* Looks through a turn. Whatever else the model is told must not speak of a variant. */
static bool find_in_turn(search *it, gm_span value, unsigned depth) {
    if (gm_length(value) && gm_json_opens(*value.at) && depth < GM_MAX_NESTING) {
        gm_span inside = gm_json_inside(value);
        for (gm_json_member member; gm_json_next_member(&inside, &member);)
            if (!find_in_turn(it, member.value, depth + 1))
                return false;
        return true;
    }
    if (!gm_has_marks_of_prompt(value)) {
        const gm_mention *found = gm_next_mention(&value);
        return !found || gm_refuse(it->fault, "a message beside the prompt speaks of '%.*s'",
                                   (int)strcspn(found->word, "."), found->word);
    }
    if (it->prompt.at)
        return gm_refuse(it->fault, "the chat holds several prompts");
    it->prompt = gm_unquoted(value);
    return true;
}

static bool find_prompt(search *it, gm_span text) {
    gm_prompts turns = gm_prompts_in(text);
    it->prompt = turns.is_chat ? (gm_span){0} : text;
    for (gm_span turn; turns.is_chat && gm_next_prompt(&turns, &turn);)
        if (!find_in_turn(it, turn, 0))
            return false;
    return it->prompt.at || gm_refuse(it->fault, "only the model's own turn holds a prompt");
}

/* No prompt has a backslash or a curly quote of its own, so those can be undone in any syntax. */
static gm_span as_plain(gm_span text, gm_buffer *room) {
    char *to = gm_room(room, gm_length(text));
    if (!to)
        return text;
    while (text.at < text.end) {
        int c =
            (signed char)*text.at > 0 && *text.at != '\\' ? *text.at++ : gm_take_unescaped(&text);
        *to++ = (char)(c > '~' ? '?' : c);
    }
    return (gm_span){room->data, to};
}

static bool read_field(const gm_layout *layout, const gm_syntax *syntax, gm_span field,
                       gm_puzzle_store *puzzle, char *fault) {
    gm_buffer value = {0}, plain = {0};
    search it = {.fault = fault};
    syntax->put_value(&value, &layout->dialect, field);
    bool is_read = find_prompt(&it, gm_trim(gm_contents(&value))) &&
                   gm_read_prompt(as_plain(it.prompt, &plain), puzzle, fault);
    if (value.failed || plain.failed)
        is_read = gm_refuse(fault, "out of memory");
    gm_buffer_free(&value);
    gm_buffer_free(&plain);
    if (!is_read)
        return false;
    gm_shape own = puzzle->board.shape, given = layout->hints->box;
    bool needs_boxes = !puzzle->rules || !gm_has_rule(puzzle->rules, GM_NO_BOXES);
    return !layout->side_is_fixed ||
           (gm_side(own) == gm_side(given) && (own.box_rows == given.box_rows || !needs_boxes)) ||
           gm_refuse(fault, "the prompt is for %ux%u boxes, but --box says %ux%u", own.box_rows,
                     own.box_cols, given.box_rows, given.box_cols);
}

/* A puzzle with rules of its own has its candidates among them. */
static bool turn_marks_into_rules(gm_puzzle_store *puzzle, char *fault) {
    if (!puzzle->rules || !puzzle->has_marks)
        return true;
    puzzle->has_marks = false;
    for (uint16_t cell = 0; cell < 81; cell++) {
        uint16_t marks = puzzle->marks[cell];
        gm_rule rule = {GM_GIVEN, marks, 1, .cells = &cell};
        if (!marks || (marks != 0x1ff && !gm_is_single(marks) &&
                       !gm_add_rule(&puzzle->rule_store.rules, rule)))
            return gm_refuse(fault, "these pencilmarks cannot have rules of their own");
    }
    return true;
}

bool gm_read_prompt_field(const gm_layout *layout, gm_span field, gm_puzzle_store *puzzle,
                          char fault[GM_DETAIL_SIZE]) {
    return read_field(layout, layout->dialect.syntax, field, puzzle, fault) &&
           turn_marks_into_rules(puzzle, fault);
}

/* Whether two rules are the same, with their inner ones, in whatever codes. */
static bool is_same_rule(const gm_rules *rules, const gm_rule *a, const gm_rule *b) {
    for (const gm_rule *end = gm_next_rule(a); a < end; a++, b++) {
        gm_rule bare[] = {*a, *b};
        bare[0].code_length = bare[1].code_length = 0;
        if (!gm_are_same_rules(&(gm_rules){.count = 1, .rule = bare},
                               &(gm_rules){.count = 1, .rule = bare + 1}) ||
            !gm_have_same_meaning(rules, a, b))
            return false;
    }
    return true;
}

static bool has_rule(const gm_rules *rules, const gm_rule *wanted) {
    FOR_EACH_OUTER_RULE (rule, rules)
        if (rule->kind == wanted->kind && is_same_rule(rules, rule, wanted))
            return true;
    return false;
}

static bool check_grid(const gm_puzzle_store *own, const gm_puzzle_store *stated, char *fault) {
    size_t cells = gm_cells(own->board.shape);
    return (cells == gm_cells(stated->board.shape) && !memcmp(own->cells, stated->cells, cells) &&
            (!own->has_marks ||
             (stated->has_marks && !memcmp(own->marks, stated->marks, sizeof own->marks)))) ||
           gm_refuse(fault, "the prompt has another grid than the puzzle beside it");
}

static bool check_rules(const gm_rules *own, const gm_rules *stated, char *fault) {
    FOR_EACH_OUTER_RULE (rule, own)
        if (!has_rule(stated, rule))
            return gm_refuse(fault, "the prompt lacks a rule of the puzzle beside it: %s",
                             gm_rule_kinds[rule->kind].name);
    return true;
}

/* The second puzzle is allocated, since reading rules takes most of the stack that there is. */
bool gm_adopt_prompt_field(const gm_layout *layout, const gm_syntax *syntax, gm_span field,
                           gm_puzzle_store *puzzle, char fault[GM_DETAIL_SIZE]) {
    gm_puzzle_store *stated = calloc(1, sizeof *stated);
    if (!stated)
        return gm_refuse(fault, "out of memory");
    gm_rules *rules = &stated->rule_store.rules;
    bool is_read = read_field(layout, syntax, field, stated, fault) &&
                   check_grid(puzzle, stated, fault) && turn_marks_into_rules(stated, fault) &&
                   check_rules(&puzzle->rule_store.rules, rules, fault);
    if (is_read) {
        gm_rules *own = gm_clear_rules(&puzzle->rule_store, stated->board.shape);
        for (size_t i = 0; i < rules->count; i++)
            gm_add_rule(own, rules->rule[i]);
        puzzle->board = stated->board;
        puzzle->states_boxes = true;
        puzzle->has_marks = stated->has_marks;
        memcpy(puzzle->marks, stated->marks, sizeof puzzle->marks);
    }
    free(stated);
    return is_read;
}
