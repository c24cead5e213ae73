#include "parse/detect/steps.h"

#include "parse/csv.h"
#include "parse/variant_forms.h"

static bool is_table(const gm_sample *sample, const gm_place *place) {
    const gm_dialect *dialect = &sample->dialect;
    if (gm_has_members(dialect) || dialect->fields < 2 || !gm_is_one_of(dialect->separator, ",;\t"))
        return false;
    size_t first = gm_first_grid(sample, place), regular = 0, tried = gm_tried_count(sample);
    for (size_t i = 0; i < tried; i++)
        regular += gm_count_fields(dialect, gm_tried_record(sample, i)) == dialect->fields;
    return first && gm_count_fields(dialect, sample->record[first - 1].text) == dialect->fields &&
           gm_is_nearly_all(regular, tried);
}

/* Samples the file in one dialect, and finds its number of fields and the grid's place. */
static gm_reading try_dialect(gm_sample *sample, gm_dialect dialect) {
    gm_take_sample(sample, dialect);
    dialect.fields = gm_typical_fields(sample);
    dialect.is_literal = false;
    /* With their number of fields known, rows may be framed otherwise. */
    if (dialect.syntax == &gm_delimited_syntax && dialect.fields > 1)
        gm_take_sample(sample, dialect);
    sample->dialect = dialect;
    unsigned number;
    gm_wanted_field(sample, &number);
    gm_reading way = {sample->dialect, gm_choose_place(sample, number), .records = sample->count};
    way.is_table = way.choice.grids && is_table(sample, &way.choice.place);
    /* In a short file the header is among the records tried, and is not to be held against it. */
    way.choice.tried -= way.is_table && sample->count <= GM_TRIED_RECORDS;
    return way;
}

/* Returns more than 0 if `a` is the better, and 0 for a tie. Dialects that frame other records are
 * tried on other ones, so between those a slightly higher score means nothing. */
static int compare(const gm_reading *a, const gm_reading *b) {
    unsigned of_a = a->choice.score * b->choice.tried, of_b = b->choice.score * a->choice.tried;
    if (!of_a || !of_b)
        return (int)a->choice.score - (int)b->choice.score;
    bool is_close = of_a == of_b || (a->records != b->records && gm_is_nearly_all(of_a, of_b) &&
                                     gm_is_nearly_all(of_b, of_a));
    return is_close && a->is_table != b->is_table ? a->is_table - b->is_table
                                                  : (int)of_a - (int)of_b;
}

static bool splits_any(const gm_sample *sample) {
    for (size_t i = 0; i < gm_tried_count(sample); i++)
        if (gm_count_fields(&sample->dialect, gm_tried_record(sample, i)) > 1)
            return true;
    return false;
}

/* Any reading that ties displaces the first, which allows for a separator that comes only later. */
static void consider(gm_reading *best, const gm_reading *way) {
    int lead = compare(way, best);
    bool is_first = best->dialect.separator == GM_ANY_SEPARATOR || !best->dialect.syntax;
    if (lead > 0 || !best->dialect.syntax || (is_first && !lead && way->choice.score))
        *best = *way;
}

/* Whether a reading in which brackets hide no separator is of a table, and has not merely cut a
 * list to pieces. */
static bool is_real_csv(const gm_sample *sample, const gm_reading *way) {
    const gm_place *place = &way->choice.place;
    if (way->dialect.fields < 2 || place->width > 1 || way->records < 2)
        return false;
    for (size_t i = 0; i < gm_tried_count(sample); i++) {
        gm_span record = gm_tried_record(sample, i), grid;
        if (gm_weight_at(sample, place, record) &&
            gm_find_place(&way->dialect, place, record, &grid))
            return gm_csv_is_quoted(grid) ? way->is_table
                                          : gm_find_any(grid, '[', '{', ']') == grid.end;
    }
    return false;
}

static void consider_separators(gm_sample *sample, gm_dialect dialect, gm_reading *best) {
    gm_span text = sample->prefix->text;
    bool has_full_width_forms = gm_find_char(text, '\xef') && gm_contains(text, "\xef\xbc");
    for (const char *separator = ",;\t|: "; *separator; separator++) {
        if (*separator != ' ' && !gm_find_char(text, *separator) && !has_full_width_forms)
            continue;
        dialect.separator = *separator;
        dialect.is_literal = false;
        gm_reading way = try_dialect(sample, dialect);
        if (splits_any(sample))
            consider(best, &way);
        if (dialect.syntax != &gm_delimited_syntax || !gm_is_one_of(*separator, ",;\t"))
            continue;
        dialect.is_literal = true;
        way = try_dialect(sample, dialect);
        if (is_real_csv(sample, &way))
            consider(best, &way);
    }
}

/* Whether records of JSON leave no room for a better reading: they are searched as they are, or a
 * member holds a sound puzzle in each. */
static bool is_settled(const gm_choice *choice) {
    return gm_has_enough_grids(choice) &&
           (choice->place.is_searched ||
            (*choice->place.path && choice->score == GM_OPEN_GRID * choice->tried));
}

/* The user's name for a member shows that records are JSON, though none of them holds a grid. */
static bool has_wanted_member(gm_sample *sample, const gm_reading *as_json) {
    unsigned number;
    const char *wanted = gm_wanted_field(sample, &number);
    if (!wanted)
        return false;
    gm_take_sample(sample, as_json->dialect);
    return gm_locate_field(sample, gm_span_of(""), wanted).width;
}

gm_reading gm_try_fields(gm_sample *sample, gm_dialect plain, const gm_syntax *json) {
    gm_dialect members = plain, whole = plain;
    gm_reading best = {0}, as_json = {0};
    plain.separator = GM_ANY_SEPARATOR;
    members.separator = ',';
    members.syntax = json;
    whole.syntax = plain.syntax ? plain.syntax : json;

    for (int is_keyed = 0; is_keyed <= !members.document.depth; is_keyed++) {
        members.is_keyed |= is_keyed;
        gm_reading way = try_dialect(sample, members);
        consider(&as_json, &way);
    }
    if (is_settled(&as_json.choice) || (as_json.choice.place.is_searched && !plain.syntax))
        return as_json;
    if (plain.syntax)
        best = try_dialect(sample, plain);
    consider(&best, &as_json);
    if (plain.syntax)
        consider_separators(sample, plain, &best);
    if (plain.syntax && !best.choice.score && has_wanted_member(sample, &as_json))
        return as_json;
    if (whole.is_keyed)
        return best;
    /* A record that is nothing but cells is best read whole: it may then be of any size. */
    gm_reading as_one = try_dialect(sample, whole);
    bool is_only_cells =
        gm_form_of_variant(gm_typical_record(sample)) == GM_SHORT_KILLER ||
        best.choice.place.width > 1 ||
        (gm_has_members(&best.dialect) && best.dialect.fields <= 1 && !*best.choice.place.path);
    int lead = compare(&as_one, &best);
    return lead > 0 || (!lead && is_only_cells) ? as_one : best;
}
