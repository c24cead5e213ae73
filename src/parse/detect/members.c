#include "parse/detect/members.h"

#include <stdio.h>

#include "base/hash.h"
#include "parse/fpuzzles/forms.h"
#include "parse/syntax/members.h"

typedef struct walk {
    const gm_sample *sample;
    gm_members *members;
    unsigned field;  /* how many of this record's have been passed */
    unsigned wanted; /* if not 0, only the field with this number is listed */
} walk;

static unsigned depth_of(const gm_place *place) {
    unsigned depth = place->levels;
    for (const char *at = place->path; *at; at++)
        depth += *at == '.';
    return depth;
}

static uint64_t spelling_of(gm_span name) {
    return gm_hash(0, name.at, gm_length(name));
}

static void list(walk *along, const gm_place *place, gm_span value) {
    gm_members *members = along->members;
    for (size_t i = 0; i < members->count; i++)
        if (gm_is_word(gm_span_of(place->path), members->choice[i].place.path))
            return;
    bool is_listed = along->wanted ? place->field + 1 == along->wanted
                                   : gm_names_a_puzzle(gm_span_of(gm_last_name(place))) ||
                                         gm_weight_of(along->sample, value);
    if (is_listed && members->count < GM_MAX_MEMBERS)
        members->choice[members->count++] = gm_try_place(along->sample, place);
}

/* `parent` is the path of the value, which is an object or the record's own array. */
static void visit(walk *along, gm_span value, const char *parent) {
    gm_json_member member;
    for (gm_span inside = gm_json_inside(value); gm_json_next_member(&inside, &member);) {
        char store[GM_MAX_NAME];
        gm_span name = gm_json_name(member.name, store);
        gm_place place = {
            .field = along->field, .width = 1, .spelling = spelling_of(gm_unquoted(member.name))};
        int length = snprintf(place.path, GM_MAX_PATH, "%s%s%.*s", parent, *parent ? "." : "",
                              (int)gm_length(name), name.at);
        if (length >= GM_MAX_PATH)
            continue;
        if (*member.value.at == '{' && !gm_is_fpuzzles_json(member.value)) {
            visit(along, member.value, place.path);
            continue;
        }
        along->field++;
        if (gm_length(name))
            list(along, &place, member.value);
    }
}

static void visit_record(walk *along, gm_span record) {
    gm_json_member entry = gm_entry_of(&along->sample->dialect, record);
    along->field = 0;
    if (!gm_is_fpuzzles_json(
            entry.value)) /* whose unfinished `solution` would pass for the puzzle */
        visit(along, entry.value, "");
    if (gm_length(entry.name)) {
        list(along, &(gm_place){.width = 1, .path = GM_ENTRY_VALUE}, entry.value);
        list(along, &(gm_place){.field = 1, .width = 1, .path = GM_ENTRY_KEY}, entry.name);
    }
}

/* Where each record has its own name for the object around the grid, no one path finds most. */
static void ignore_parents(const gm_sample *sample, gm_members *members) {
    for (size_t i = 0; i < members->count; i++)
        if (gm_is_mostly_grids(&members->choice[i]))
            return;
    for (gm_choice *choice = members->choice; choice < members->choice + members->count; choice++) {
        gm_place place = choice->place;
        place.levels = depth_of(&place);
        snprintf(place.path, GM_MAX_PATH, "%s", gm_last_name(&choice->place));
        gm_choice anywhere = gm_try_place(sample, &place);
        *choice = anywhere.grids > choice->grids ? anywhere : *choice;
    }
}

/* A member gives way to a deeper one only if it falls short by most of that one's score, as a
 * solution does beside a puzzle. A few damaged records must not be enough. */
static bool outranks(const gm_choice *shallow, const gm_choice *deep) {
    unsigned shortfall = deep->score > shallow->score ? deep->score - shallow->score : 0;
    return depth_of(&shallow->place) < depth_of(&deep->place) &&
           !gm_is_most(shortfall, deep->score);
}

static bool is_hidden(const gm_members *members, const gm_choice *choice) {
    for (const gm_choice *other = members->choice; other < members->choice + members->count;
         other++) {
        bool is_repeat = other < choice && other->place.levels == choice->place.levels &&
                         strcmp(other->place.path, choice->place.path) == 0;
        bool is_namesake =
            gm_is_word(gm_span_of(gm_last_name(&other->place)), gm_last_name(&choice->place));
        if (is_repeat || (is_namesake && outranks(other, choice)))
            return true;
    }
    return false;
}

void gm_list_members(const gm_sample *sample, gm_members *members) {
    gm_members all;
    walk along = {.sample = sample, .members = &all};
    all.count = members->count = 0;
    for (size_t i = 0; i < gm_tried_count(sample); i++)
        visit_record(&along, gm_tried_record(sample, i));
    ignore_parents(sample, &all);
    for (size_t i = 0; i < all.count; i++)
        if (!is_hidden(&all, &all.choice[i]))
            members->choice[members->count++] = all.choice[i];
}

bool gm_is_of_objects(const gm_sample *sample) {
    gm_span value = gm_entry_of(&sample->dialect, gm_typical_record(sample)).value;
    gm_span inside = gm_json_inside(value);
    gm_json_skip_space(&inside);
    gm_json_skip_space(&value);
    return !gm_starts_with(value, "[") || gm_starts_with(inside, "{");
}

bool gm_has_names(const gm_sample *sample) {
    return sample->dialect.is_keyed || *sample->dialect.document.list ||
           gm_starts_with(gm_typical_record(sample), "{");
}

gm_choice gm_choose_member(const gm_sample *sample, unsigned field) {
    gm_members members = {.count = 0};
    if (field)
        visit_record(&(walk){sample, &members, 0, field}, gm_typical_record(sample));
    else
        gm_list_members(sample, &members);
    gm_choice best = {.place.width = 1, .tried = (unsigned)gm_tried_count(sample)};
    for (size_t i = 0; i < members.count; i++)
        gm_keep_better(&best, &members.choice[i]);
    return field && members.count ? members.choice[0] : best;
}

gm_choice gm_choose_named_member(const gm_sample *sample) {
    gm_members members;
    gm_choice best = {0};
    gm_list_members(sample, &members);
    for (const gm_choice *one = members.choice; one < members.choice + members.count; one++) {
        if (!gm_names_a_puzzle(gm_span_of(gm_last_name(&one->place))) ||
            (best.place.width && outranks(&best, one)))
            continue;
        bool is_twin = strcmp(gm_last_name(&one->place), gm_last_name(&best.place)) == 0;
        if (!best.place.width || outranks(one, &best) || (!is_twin && one->score > best.score))
            best = *one;
        else if (is_twin)
            gm_keep_better(&best, one); /* `left.puzzle` and `right.puzzle` are rivals */
    }
    return best;
}

/* The number of the first field with this name, however deep, or 0. Stored runs depend on it. */
static unsigned position_of(const gm_sample *sample, const char *name) {
    for (size_t i = 0; i < sample->count; i++) {
        gm_fields fields = gm_fields_of(&sample->dialect, sample->record[i].text);
        gm_field field;
        for (unsigned position = 0; gm_next_field(&fields, &field); position++)
            if (gm_is_word(gm_unquoted(field.name), name))
                return position;
    }
    return 0;
}

gm_place gm_locate_member(const gm_sample *sample, const char *name) {
    gm_place place = {.width = 1, .spelling = spelling_of(gm_span_of(name))};
    snprintf(place.path, GM_MAX_PATH, "%s", name);
    for (; place.levels < GM_MAX_NESTING; place.levels++) {
        for (size_t i = 0; i < sample->count; i++) {
            gm_span text;
            if (gm_find_place(&sample->dialect, &place, sample->record[i].text, &text)) {
                place.field = position_of(sample, name);
                return place;
            }
        }
    }
    return (gm_place){0};
}
