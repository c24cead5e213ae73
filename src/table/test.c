#include "table/test.h"

#include "base/unicode.h"
#include "rating/grade.h"
#include "table/sinks.h"

#define NO_RANK SIZE_MAX

/* In the order of gm_comparison, in which no sign comes before a longer one that starts with it. */
static const char *const signs[] = {"<=", ">=", "!=", "<", ">", "=", " has "};

/* Letters in any case, and a dash for a space. */
static bool is_same_name(gm_span text, const char *name) {
    for (; text.at < text.end && *name; text.at++, name++)
        if (*text.at != *name && !(gm_is_letter(*name) && (*text.at ^ 0x20) == *name) &&
            !(gm_is_one_of(*text.at, " -") && gm_is_one_of(*name, " -")))
            return false;
    return text.at == text.end && !*name;
}

static size_t rank_among(gm_choice_fn *choice, gm_span text) {
    for (size_t i = 0; choice(i); i++)
        if (is_same_name(text, choice(i)))
            return i;
    return NO_RANK;
}

static bool refuse_value(const gm_column *column, const gm_test *test, gm_failure *failure) {
    gm_buffer list = {0};
    for (size_t i = 0; column->choice(i); i++)
        gm_put_format(&list, "%s%s", i ? ", " : "", column->choice(i));
    gm_fail(failure, "--where: %s is never '%s'; choose from %s", column->name, test->value.at,
            gm_buffer_string(&list));
    gm_buffer_free(&list);
    return false;
}

static bool check_value(gm_test *test, const gm_column *column, gm_failure *failure) {
    bool is_order = test->comparison != GM_EXACTLY && test->comparison != GM_UNEQUAL &&
                    test->comparison != GM_HAS;
    bool is_input = column->type == GM_TYPE_CARRIED || column->type == GM_TYPE_TEXT;
    test->is_number =
        (is_input || gm_is_numeric(column->type)) && gm_read_numeral(test->value, &test->number);
    if (gm_is_numeric(column->type) && test->comparison == GM_HAS)
        return gm_fail(failure,
                       "--where: %s is a number; choose from =, !=, <, <=, > and >=", column->name);
    if (gm_is_numeric(column->type))
        return test->is_number || gm_fail(failure, "--where: %s is a number, and '%s' is none",
                                          column->name, test->value.at);
    if (is_order && !is_input && !column->is_ordered)
        return gm_fail(failure, "--where: %s has no order; choose from =, != and has",
                       column->name);
    if (!column->choice || (column->is_list && test->comparison != GM_HAS))
        return true;
    if ((test->rank = rank_among(column->choice, test->value)) == NO_RANK)
        return refuse_value(column, test, failure);
    test->value = gm_span_of(column->choice(test->rank));
    return true;
}

static gm_span unquoted(gm_span text) {
    bool is_quoted =
        gm_length(text) >= 2 && gm_is_one_of(*text.at, "'\"") && text.end[-1] == *text.at;
    return is_quoted ? (gm_span){text.at + 1, text.end - 1} : text;
}

bool gm_read_test(gm_test *test, const char *text, gm_table *table, const gm_column *const *known,
                  gm_arena *arena, gm_failure *failure) {
    const char *sign = NULL;
    for (size_t i = 0; i < GM_COUNT(signs); i++) {
        const char *at = strstr(text, signs[i]);
        if (at && (!sign || at < sign)) {
            sign = at;
            test->comparison = (gm_comparison)i;
        }
    }
    gm_span name = gm_trim((gm_span){text, sign ? sign : text});
    gm_span rest = sign ? gm_trim(gm_span_of(sign + strlen(signs[test->comparison]))) : name,
            value = unquoted(rest);
    if (!gm_length(name) || !gm_length(value) || gm_is_one_of(*rest.at, "<=>"))
        return gm_fail(failure,
                       "--where takes 'COLUMN OP VALUE' in quotes, where OP is =, !=, <, <=, >, >= "
                       "or has; not '%s'",
                       text);
    const char *own_name = gm_copy(arena, name.at, gm_length(name), failure);
    char *own_value = gm_copy(arena, value.at, gm_length(value), failure);
    test->column = table->count;
    if (!own_name || !own_value || !gm_add_column(table, known, "--where", own_name, failure))
        return false;
    const gm_column *column = &table->column[test->column];
    bool is_small_grid = column->type == GM_TYPE_GRID && gm_length(value) <= 81 &&
                         !own_value[strspn(own_value, ".0123456789")];
    for (char *zero = own_value; is_small_grid && (zero = strchr(zero, '0')) != NULL;)
        *zero = '.';
    test->value = gm_span_of(own_value);
    if (!check_value(test, column, failure))
        return false;
    if (!column->is_list || test->comparison != GM_HAS || !column->choice)
        return true;
    /* In a list, a choice has dashes for its spaces. It is as long as the value that named it. */
    for (size_t i = 0; i < gm_length(test->value); i++)
        own_value[i] = (char)(test->value.at[i] == ' ' ? '-' : test->value.at[i]);
    test->value = gm_span_of(own_value);
    return true;
}

static bool is_in_word(char c) {
    return gm_is_letter(c) || gm_is_digit(c) || gm_is_one_of(c, "-_") || (uint8_t)c >= 0x80;
}

static bool has_words(gm_span text, gm_span words) {
    for (const char *at = text.at;
         (at = memmem(at, (size_t)(text.end - at), words.at, gm_length(words))) != NULL; at++) {
        const char *end = at + gm_length(words);
        if (!(at > text.at && is_in_word(at[-1]) && is_in_word(*at)) &&
            !(end < text.end && is_in_word(*end) && is_in_word(end[-1])))
            return true;
    }
    return false;
}

static int compare_texts(gm_span a, gm_span b) {
    int order = memcmp(a.at, b.at, gm_length(a) < gm_length(b) ? gm_length(a) : gm_length(b));
    return order ? order : (gm_length(a) > gm_length(b)) - (gm_length(a) < gm_length(b));
}

/* The input's words are ranked as grades. */
static size_t rank_in(const gm_column *column, gm_span text) {
    if (column->type == GM_TYPE_CARRIED)
        return rank_among(gm_grade_at, text);
    return column->choice ? rank_among(column->choice, text) : NO_RANK;
}

int gm_compare_values(const gm_column *column, gm_span a, gm_span b) {
    gm_numeral first, second;
    bool is_first_number = gm_read_numeral(a, &first),
         is_second_number = gm_read_numeral(b, &second);
    if (!gm_length(a) || !gm_length(b))
        return !gm_length(a) - !gm_length(b);
    if (is_first_number != is_second_number)
        return is_second_number - is_first_number;
    size_t first_rank = rank_in(column, a), second_rank = rank_in(column, b);
    int order = is_first_number ? gm_compare_numerals(&first, &second)
                                : (first_rank > second_rank) - (first_rank < second_rank);
    return order ? order : compare_texts(a, b);
}

static bool holds(gm_comparison comparison, int order) {
    if (!order)
        return comparison == GM_EXACTLY || comparison == GM_AT_MOST || comparison == GM_AT_LEAST;
    return comparison == GM_UNEQUAL ||
           (order < 0 ? comparison == GM_LESS || comparison == GM_AT_MOST
                      : comparison == GM_MORE || comparison == GM_AT_LEAST);
}

bool gm_passes(const gm_test *test, const gm_table *table, const gm_row *row, gm_buffer *store) {
    const gm_column *column = &table->column[test->column];
    gm_span text = gm_trim(gm_text_of_value(table, test->column, row, store));
    gm_numeral number;
    if (!gm_length(text))
        return false;
    if (test->comparison == GM_HAS)
        return has_words(text, test->value);
    /* Values of different kinds are unequal, and have no order. */
    if (test->is_number)
        return gm_read_numeral(text, &number)
                   ? holds(test->comparison, gm_compare_numerals(&number, &test->number))
                   : test->comparison == GM_UNEQUAL;
    if (test->comparison == GM_EXACTLY || test->comparison == GM_UNEQUAL)
        return gm_is_same(text, test->value) == (test->comparison == GM_EXACTLY);
    size_t bound = rank_in(column, test->value), rank = rank_in(column, text);
    if (bound != NO_RANK)
        return rank != NO_RANK && holds(test->comparison, (rank > bound) - (rank < bound));
    return holds(test->comparison, compare_texts(text, test->value));
}
