#include "parse/detect/steps.h"

#include "base/unicode.h"
#include "parse/puzzle.h"
#include "parse/syntax/blocks.h"

enum {
    SAMPLE_LINES = 256,
    WIDEST_GAP = 4,
    GRIDS_TRIED = 16,
    NOTES_KEPT = 2,
    FEWEST_CANDIDATE_ROWS = 3
};

typedef struct lines {
    size_t count;
    gm_span line[SAMPLE_LINES];
} lines;

/* Finds the side that the most lines are rows of. Returns their share of all lines with text. */
static unsigned commonest_side(const lines *sample, uint32_t boxless_sides, gm_blocks *blocks) {
    unsigned rows[GM_MAX_SIDE + 1] = {0}, with_text = 0;
    bool has_empty[GM_MAX_SIDE + 1] = {0}, has_strokes[GM_MAX_SIDE + 1] = {0};
    for (size_t i = 0; i < sample->count; i++) {
        gm_symbols row;
        if (gm_classify_line(blocks, sample->line[i], &row) <= GM_LINE_RULE)
            continue;
        with_text++;
        for (unsigned side = 0; side <= GM_MAX_SIDE; side++) {
            if (!(boxless_sides >> side & 1 ? gm_is_row_of_any_board : gm_is_row)(&row, side))
                continue;
            rows[side]++;
            has_empty[side] |= memchr(row.symbol, GM_EMPTY_SYMBOL, side) != NULL;
            for (const char *stroke = "-_*"; *stroke; stroke++)
                has_strokes[side] |= memchr(row.symbol, *stroke, side) != NULL;
        }
    }
    unsigned side = 0;
    for (unsigned other = 0; other <= GM_MAX_SIDE; other++)
        side = rows[other] > rows[side] ? other : side;
    blocks->side = side;
    blocks->empty_cells = has_empty[side];
    blocks->stroke_blanks = has_strokes[side];
    return rows[side] >= 2 ? 100 * rows[side] / with_text : 0;
}

/* What stands between one run of rows and the next. */
typedef struct gaps {
    unsigned after_whole, after_band; /* how many runs were about a grid, and how many a band */
    unsigned overlong;                /* rows in runs of several grids */
    unsigned shortest;                /* empty lines after a band */
    unsigned longer, titles;
} gaps;

static void end_run(gaps *seen, unsigned side, unsigned rows, unsigned empty, bool titled) {
    if (rows >= 2 * side) {
        seen->overlong += rows;
    } else if (gm_is_most(rows, side)) {
        seen->after_whole++;
    } else if (rows && side % rows == 0) {
        seen->after_band++;
        seen->longer += titled || (seen->shortest && empty > seen->shortest);
        if (!titled && empty && (!seen->shortest || empty < seen->shortest))
            seen->shortest = empty;
    }
}

static void measure_gaps(const lines *sample, gm_blocks *blocks) {
    gaps seen = {0};
    unsigned side = blocks->side, rows = 0, empty = 0, rules = 0, marks[256] = {0};
    uint8_t mark = 0, commonest = 0;
    for (size_t i = 0; i < sample->count; i++) {
        gm_symbols row;
        gm_line_kind kind = gm_classify_line(blocks, sample->line[i], &row);
        empty += kind == GM_LINE_EMPTY;
        rules += kind == GM_LINE_RULE;
        if (kind == GM_LINE_COMMENT || kind >= GM_LINE_OTHER_ROW)
            mark = mark ? mark : (uint8_t)*gm_trim(sample->line[i]).at;
        if (kind != GM_LINE_ROW)
            continue;
        /* Text where a grid cannot have ended is a bad row, not a title. */
        bool titled = mark && (rows % side == 0 || marks[mark] || empty);
        if (titled && ++marks[mark] > marks[commonest])
            commonest = mark;
        if (empty || titled || rules > 1 || (rules && rows == side)) {
            end_run(&seen, side, rows, empty, titled);
            rows = 0;
        } else {
            rows += mark != 0 && mark != '#';
        }
        rows++;
        empty = rules = mark = 0;
    }
    end_run(&seen, side, rows, 0, false);
    bool by_bands = seen.after_band > seen.after_whole && seen.shortest;
    blocks->inner_gap = by_bands ? seen.shortest : 0;
    blocks->separated = by_bands ? seen.longer > 0 : seen.after_whole * side >= seen.overlong;
    blocks->title_mark = (char)(blocks->separated && marks[commonest] > 1 ? commonest : 0);
}

/* How many grids this dialect gives, less the records that are none, clash or are empty. */
static int count_sound_grids(const gm_prefix *prefix, const gm_dialect *dialect) {
    gm_layout layout = {.dialect = *dialect};
    gm_shape shape = gm_any_shape_of_side(dialect->blocks.side);
    gm_framer framer = {.dialect = dialect, .line = 1};
    gm_span rest = prefix->text;
    gm_record record;
    int sound = 0;
    for (int i = 0; i < GRIDS_TRIED && gm_next_record(&framer, &rest, prefix->is_whole, &record);
         i++) {
        char unused[GM_DETAIL_SIZE];
        gm_symbols symbols;
        if (!gm_record_symbols(&layout, record.text, &symbols, unused))
            sound -= 2;
        else if (dialect->blocks.frame.stacks && !gm_families_that_fit(&symbols, gm_side(shape)))
            continue;
        else if (gm_is_empty_line(record.text))
            sound -= !dialect->blocks.separated;
        else
            sound += symbols.count == gm_cells(shape) && !gm_symbols_clash(&symbols, shape) ? 2 : 1;
    }
    return sound;
}

static bool has_whole_grid(const gm_prefix *prefix, const gm_dialect *dialect) {
    gm_layout layout = {.dialect = *dialect};
    gm_framer framer = {.dialect = dialect, .line = 1};
    gm_span rest = prefix->text;
    gm_symbols symbols;
    char unused[GM_DETAIL_SIZE];
    for (gm_record record; gm_next_record(&framer, &rest, prefix->is_whole, &record);)
        if (gm_record_symbols(&layout, record.text, &symbols, unused))
            return true;
    return false;
}

/* A wrong count of a spreadsheet's gaps leaves rows over, or shifts them out of their boxes. */
static void count_gaps_of_rows(const gm_prefix *prefix, gm_dialect *best) {
    gm_dialect tried = *best;
    gm_blocks *counts = &tried.blocks;
    int most = count_sound_grids(prefix, best);
    counts->separated = true;
    for (counts->gap_below = 0; counts->gap_below <= WIDEST_GAP; counts->gap_below++) {
        for (counts->gap_above = !counts->gap_below; counts->gap_above <= WIDEST_GAP;
             counts->gap_above++) {
            int sound = count_sound_grids(prefix, &tried);
            *best = sound > most ? tried : *best;
            most = sound > most ? sound : most;
        }
    }
}

/* A first row of `1,2,3` may label the columns. It does if the grids are sounder without it. */
static void look_for_labels(const gm_prefix *prefix, const lines *sample, gm_dialect *best) {
    gm_symbols row;
    size_t first = 0;
    while (first < sample->count &&
           gm_classify_line(&best->blocks, sample->line[first], &row) != GM_LINE_ROW)
        first++;
    if (first == sample->count || row.count != best->blocks.side || row.per_word != 1 ||
        !gm_are_labels(row.symbol, row.count))
        return;
    gm_dialect tried = *best;
    for (gm_labels labels = GM_LABELS_ONCE; labels <= GM_LABELS_ABOVE_EACH; labels++) {
        tried.blocks.labels = labels;
        if (count_sound_grids(prefix, &tried) > count_sound_grids(prefix, best))
            *best = tried;
    }
}

/* Words that cannot be a row of letters. */
static bool is_only_note(gm_span line) {
    gm_symbols row;
    if (!gm_is_note(line) || gm_is_comment(line))
        return false;
    gm_scan_symbols(line, &row);
    return row.count > GM_MAX_SIDE || !gm_is_row(&row, (unsigned)row.count);
}

/* Leaves out other sections than the puzzle's, and most of each long run of notes, since either
 * could outnumber the rows. */
static void take_lines(const gm_prefix *prefix, lines *sample, gm_dialect *dialect) {
    gm_span rest = prefix->text, line;
    gm_skip_blank_lines(&(gm_framer){0}, &rest);
    bool is_aside = false, has_sections = false;
    for (gm_span ahead = rest; !has_sections && (ahead.at = gm_find_char(ahead, '[')) != NULL;)
        has_sections = gm_is_word(gm_trim(gm_take_line(&ahead)), "[Puzzle]");
    size_t notes = 0;
    while (sample->count < SAMPLE_LINES && gm_take_whole_line(&rest, prefix->is_whole, &line)) {
        bool is_section = has_sections && gm_is_section(line, &is_aside);
        notes = is_only_note(line) ? notes + 1 : 0;
        dialect->has_notes |= notes > NOTES_KEPT;
        dialect->blocks.has_sections |= is_aside;
        if ((is_section || !is_aside) && notes <= NOTES_KEPT &&
            (sample->count || !gm_is_comment(line)))
            sample->line[sample->count++] = line;
    }
}

/* The share of the lines with text that are rows, in percent. */
static unsigned share_of_rows(const lines *sample, const gm_blocks *blocks) {
    unsigned rows = 0, with_text = 0;
    for (size_t i = 0; i < sample->count; i++) {
        gm_symbols row;
        gm_line_kind kind = gm_classify_line(blocks, sample->line[i], &row);
        rows += kind == GM_LINE_ROW;
        with_text += kind > GM_LINE_RULE;
    }
    return rows ? 100 * rows / with_text : 0;
}

/* A few rows, since one may be a row of a full grid with a slip in it. */
static bool has_candidates(const lines *sample) {
    size_t rows = 0;
    for (size_t i = 0; i < sample->count; i++) {
        gm_candidates row = gm_scan_candidates(sample->line[i]);
        rows += row.count == GM_COUNT(row.cell) && row.open && !row.odd;
    }
    return rows >= FEWEST_CANDIDATE_ROWS;
}

/* A grid's last row counts as a row, whatever note follows it. */
static void drop_notes(lines *sample, const gm_blocks *blocks) {
    for (size_t i = 1; i < sample->count; i++) {
        gm_symbols above;
        gm_span row = gm_without_note(blocks->side, sample->line[i]);
        if (row.end != sample->line[i].end &&
            gm_classify_line(blocks, sample->line[i - 1], &above) == GM_LINE_ROW)
            sample->line[i] = row;
    }
}

/* In rows, since the bands of one large grid may pass for several small ones. */
static int count_sound_rows(const gm_prefix *prefix, const gm_dialect *dialect) {
    return count_sound_grids(prefix, dialect) * (int)dialect->blocks.side;
}

/* Reads cells by their columns if that gives more sound grids. The bars do not show how many cells
 * stand between them, so each side is tried. */
static bool look_for_frame(const gm_prefix *prefix, const lines *sample, gm_dialect *best) {
    gm_frame frame = gm_detect_frame(sample->line, sample->count);
    int most = frame.stacks && best->blocks.side ? count_sound_rows(prefix, best) : 0;
    most = most > 0 ? most : 0;
    for (unsigned side = frame.stacks; side && side <= GM_MAX_SIDE; side += frame.stacks) {
        if (!gm_side(gm_shape_of_side(side)) || side / frame.stacks >= frame.pitch)
            continue;
        gm_dialect tried = *best;
        tried.blocks =
            (gm_blocks){.side = side, .frame = frame, .has_sections = best->blocks.has_sections};
        measure_gaps(sample, &tried.blocks);
        int sound = count_sound_rows(prefix, &tried);
        *best = sound > most ? tried : *best;
        most = sound > most ? sound : most;
    }
    return best->blocks.frame.stacks;
}

unsigned gm_detect_blocks(const gm_prefix *prefix, gm_dialect *dialect) {
    lines sample = {0};
    gm_blocks *blocks = &dialect->blocks;
    *dialect = (gm_dialect){.syntax = &gm_blocks_syntax};
    take_lines(prefix, &sample, dialect);
    unsigned share = commonest_side(&sample, gm_boxless_sides(prefix->hints), blocks);
    if ((!share || blocks->side == 9) && has_candidates(&sample)) {
        blocks->side = 9;
        blocks->has_candidates = true;
        share = share_of_rows(&sample, blocks);
    }
    if (share) {
        drop_notes(&sample, blocks);
        measure_gaps(&sample, blocks);
        look_for_labels(prefix, &sample, dialect);
    }
    if (share && blocks->empty_cells)
        count_gaps_of_rows(prefix, dialect);
    if (!blocks->has_candidates && look_for_frame(prefix, &sample, dialect))
        share = share_of_rows(&sample, blocks);
    if (blocks->has_sections) {
        blocks->side = blocks->side ? blocks->side : 9;
        blocks->separated = true;
        blocks->title_mark = '[';
    }
    /* Titles, notes and steps may outnumber the rows. */
    return share && (gm_is_most(share, 100) || has_whole_grid(prefix, dialect)) ? share : 0;
}
