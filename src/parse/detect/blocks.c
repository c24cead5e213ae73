#include "parse/detect/steps.h"

#include "base/unicode.h"
#include "parse/puzzle.h"
#include "parse/syntax/blocks.h"

enum { SAMPLE_LINES = 256, WIDEST_GAP = 4, GRIDS_TRIED = 16 };

typedef struct lines {
    size_t count;
    gm_span line[SAMPLE_LINES];
} lines;

/* Finds the side that the most lines are rows of. Returns their share of all lines with text. */
static unsigned vote_on_side(const lines *sample, gm_blocks *blocks) {
    unsigned votes[GM_MAX_SIDE + 1] = {0}, with_text = 0;
    bool has_empty[GM_MAX_SIDE + 1] = {0}, has_strokes[GM_MAX_SIDE + 1] = {0};
    for (size_t i = 0; i < sample->count; i++) {
        gm_symbols row;
        if (gm_classify_line(blocks, sample->line[i], &row) <= GM_LINE_RULE)
            continue;
        with_text++;
        for (unsigned side = 0; side <= GM_MAX_SIDE; side++) {
            if (!gm_is_row(&row, side))
                continue;
            votes[side]++;
            has_empty[side] |= memchr(row.symbol, GM_EMPTY_SYMBOL, side) != NULL;
            for (const char *stroke = "-_*"; *stroke; stroke++)
                has_strokes[side] |= memchr(row.symbol, *stroke, side) != NULL;
        }
    }
    unsigned side = 0;
    for (unsigned other = 0; other <= GM_MAX_SIDE; other++)
        side = votes[other] > votes[side] ? other : side;
    blocks->side = side;
    blocks->empty_cells = has_empty[side];
    blocks->stroke_blanks = has_strokes[side];
    return votes[side] >= 2 ? 100 * votes[side] / with_text : 0;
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
    } else if (2 * rows > side) {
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
    gm_shape shape = gm_shape_of_side(dialect->blocks.side);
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
        else if (gm_is_empty_line(record.text))
            sound -= !dialect->blocks.separated;
        else
            sound += symbols.count == gm_cells(shape) && !gm_symbols_clash(&symbols, shape) ? 2 : 1;
    }
    return sound;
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

unsigned gm_detect_blocks(const gm_prefix *prefix, gm_dialect *dialect) {
    lines sample = {0};
    gm_span rest = prefix->text, line;
    while (sample.count < SAMPLE_LINES && gm_take_whole_line(&rest, prefix->is_whole, &line))
        if (sample.count || !gm_is_comment(line))
            sample.line[sample.count++] = line;
    *dialect = (gm_dialect){.syntax = &gm_blocks_syntax};
    unsigned share = vote_on_side(&sample, &dialect->blocks);
    if (!share)
        return 0;
    measure_gaps(&sample, &dialect->blocks);
    look_for_labels(prefix, &sample, dialect);
    if (dialect->blocks.empty_cells)
        count_gaps_of_rows(prefix, dialect);
    return share;
}
