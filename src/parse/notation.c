#include "parse/notation.h"

#include "parse/chat.h"
#include "parse/prose.h"

/* A number in a link that is shorter than a 4x4 is an id or a date. */
enum { SHORTEST_IN_LINK = 16 };

/* Takes up to two digits. */
static unsigned take_number(gm_span *text) {
    unsigned number = 0;
    for (int i = 0; i < 2 && text->at < text->end && gm_is_digit(*text->at); i++)
        number = 10 * number + (unsigned)(*text->at++ - '0');
    return number;
}

static bool take_prefix(gm_span *text, const char *prefix) {
    bool has_it = gm_starts_with(*text, prefix);
    text->at += has_it ? strlen(prefix) : 0;
    return has_it;
}

/* Takes `3x3`, or `9j` for a jigsaw, which gives no box. */
static bool take_solo_size(gm_span *text, gm_shape *box) {
    *box = (gm_shape){(uint8_t)take_number(text), 0};
    if (take_prefix(text, "x"))
        box->box_cols = (uint8_t)take_number(text);
    return box->box_rows && (box->box_cols || gm_starts_with(*text, "j"));
}

static bool is_solo_id(gm_span text) {
    gm_shape box;
    if (!take_solo_size(&text, &box))
        return false;
    while (text.at < text.end && gm_is_letter(*text.at))
        text.at++;
    return text.at < text.end && gm_is_one_of(*text.at, ":#%");
}

static bool may_hold_solo_ids(gm_span text) {
    for (const char *at = text.at + 1; at < text.end; at++)
        if (*at == 'x' && is_solo_id((gm_span){at - 1, text.end}))
            return true;
    return false;
}

/* `3x3:1a6_8e`: numbers, `_` between two of them, and a letter for a run of blanks. */
static const char *scan_solo_id(gm_span text, gm_symbols *symbols) {
    gm_shape box;
    take_solo_size(&text, &box);
    if (!take_prefix(&text, ":") && !take_prefix(&text, "%3A"))
        return "this Solo id is of a variant, or has a seed in place of the givens";
    if (!gm_box_is_legal(box.box_rows, box.box_cols))
        return "the boxes of this Solo id make no board that can be read";
    size_t count = 0, cells = gm_cells(box);
    memset(symbols->symbol, '.', cells);
    while (text.at < text.end && count <= cells) {
        if (*text.at >= 'a' && *text.at <= 'z') {
            count += (size_t)(*text.at++ - 'a' + 1);
        } else if (!take_prefix(&text, "_")) {
            unsigned number = take_number(&text);
            if (!number || number > gm_side(box))
                return "this Solo id holds something that is neither a digit nor a run of blanks";
            symbols->symbol[count++] = gm_symbol_of_number(number);
        }
    }
    gm_set_cells(symbols, cells);
    symbols->box = box;
    return count == cells  ? NULL
           : count < cells ? "this Solo id has too few cells for its boxes"
                           : "this Solo id has too many cells for its boxes";
}

static bool is_link(gm_span text) {
    return gm_starts_with(text, "http:") || gm_starts_with(text, "https:") ||
           gm_starts_with(text, "www.");
}

static bool may_hold_links(gm_span text) {
    return gm_contains(text, "http") || gm_contains(text, "www.");
}

static size_t count_blanks(const gm_symbols *symbols) {
    size_t blanks = 0;
    for (size_t i = 0; i < symbols->count && i < GM_MAX_SYMBOLS; i++)
        blanks += gm_may_be_blank(symbols->symbol[i]);
    return blanks;
}

/* The grid is the part of the path, query or fragment with the most blanks, so that a damaged
 * puzzle does not give way to the solution beside it. */
static const char *scan_link(gm_span text, gm_symbols *symbols) {
    gm_symbols other;
    for (gm_span part = {text.at, text.at}; part.end < text.end; part.at = ++part.end) {
        while (part.end < text.end && !gm_is_one_of(*part.end, "/\\?&=# \t"))
            part.end++;
        if (is_solo_id(part))
            return scan_solo_id(part, symbols);
        if (gm_length(part) >= SHORTEST_IN_LINK) {
            gm_scan_symbols(part, &other);
            if (!symbols->count || count_blanks(&other) > count_blanks(symbols))
                *symbols = other;
        }
        if (part.end == text.end)
            break;
    }
    symbols->box = (gm_shape){0};
    return NULL;
}

/* The puzzle is the largest grid in the text, since an example may be smaller, and has blanks,
 * since a solution may follow. Anything less clear is refused. In a chat, the model's own turns
 * hold its working. */
static const char *scan_prose(gm_span text, gm_symbols *symbols) {
    const char *doubt = NULL;
    unsigned best = 0; /* twice the side, and 1 for blanks */
    gm_prose_grid grid;
    grid.boxless_sides = 0;
    for (gm_prompts prompts = gm_prompts_in(text); gm_next_prompt(&prompts, &text);) {
        while (gm_next_grid_in_prose(&text, &grid)) {
            if (!grid.side)
                return grid.has_no_boxes ? "a grid in the text has a side, such as 5 or 7, that "
                                           "boxes cannot divide"
                                         : "a grid in the text has a cell or a row that is wrong, "
                                           "missing or extra";
            unsigned rank = 2 * grid.side + !gm_is_full(&grid.symbols, grid.side);
            if (rank > best) {
                best = rank;
                *symbols = grid.symbols;
                doubt = NULL;
            } else if (rank == best &&
                       memcmp(symbols->symbol, grid.symbols.symbol, symbols->count) != 0) {
                doubt = "the prompt holds several grids, such as an example, that could each be "
                        "the puzzle";
            }
        }
    }
    symbols->box = (gm_shape){0};
    if (best % 2)
        return doubt;
    gm_set_cells(symbols, 0);
    return NULL;
}

/* The word must stand apart from the cells: in `AB..CDE.` it is none. */
static bool is_prose(gm_span text) {
    return gm_has_long_word(text) && (gm_find_char(text, ' ') || gm_find_char(text, '\n') ||
                                      gm_find_char(text, ':') || gm_contains(text, "\\n"));
}

static const struct {
    const char *description;
    bool (*may_be_in)(gm_span file);
    bool (*matches)(gm_span field);
    const char *(*scan)(gm_span field, gm_symbols *symbols); /* which starts with no symbols */
} notations[GM_NOTATIONS] = {
    [GM_CELLS] = {.description = ""},
    [GM_LINKS] = {", in a link", may_hold_links, is_link, scan_link},
    [GM_SOLO_IDS] = {", as an id of Solo", may_hold_solo_ids, is_solo_id, scan_solo_id},
    [GM_PROSE] = {", inside text", is_prose, is_prose, scan_prose},
};

const char *gm_describe_notation(gm_notation notation) {
    return notations[notation].description;
}

bool gm_may_hold_notation(gm_notation notation, gm_span text) {
    return notation == GM_CELLS || notations[notation].may_be_in(text);
}

static bool matches(gm_notation notation, gm_span text) {
    return notation != GM_CELLS && notations[notation].matches(gm_unquoted(text));
}

bool gm_is_in_notation(gm_notation notation, gm_span text) {
    return notation != GM_PROSE && matches(notation, text);
}

const char *gm_scan_field(gm_notation notation, gm_span text, gm_symbols *symbols) {
    symbols->box = (gm_shape){0};
    if (!matches(notation, text)) {
        gm_scan_symbols(text, symbols);
        return NULL;
    }
    gm_set_cells(symbols, 0);
    return notations[notation].scan(gm_unquoted(text), symbols);
}
