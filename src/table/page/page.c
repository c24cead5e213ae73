#include "table/page/page.h"

#include "base/escape.h"
#include "table/page/board.h"
#include "table/page/marks.h"
#include "words/rules.h"

/* Six puzzles or twelve solutions fit on A4 and on Letter. Lengths in the drawings are in
 * hundredths of a cell. */
static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Sudoku</title>\n<style>\n"
    "@page{margin:12mm}\n"
    "body{font:9pt/1.2 sans-serif;color:#000;background:#fff;max-width:180mm;margin:0 auto}\n"
    "section{font-size:0}section+section{break-before:page}\n"
    "h2{font-size:12pt;height:7mm;margin:0 7mm}\n"
    "figure{display:inline-block;vertical-align:top;break-inside:avoid;font-size:9pt;"
    "width:74mm;margin:2mm 8mm}\n"
    "#solutions figure{width:52mm;margin:1mm 4mm;font-size:8pt}\n"
    "figure.large{width:164mm}#solutions figure.large{width:82mm}\n"
    "figcaption{min-height:4.5mm;overflow-wrap:anywhere}figcaption b{margin-right:.6em}\n"
    "svg{display:block;width:100%}\n"
    "path,polyline,circle,rect{fill:none;stroke:#000;stroke-linecap:round;stroke-linejoin:round}\n"
    "text{text-anchor:middle;font-size:62px;font-weight:bold}\n"
    ".solved text{font-weight:normal;fill:#1a4f9c}\n"
    ".note{font-size:26px;font-weight:normal;paint-order:stroke;stroke:#fff;stroke-width:10px}\n"
    ".sum{text-anchor:start}.clue{font-size:42px;font-weight:normal}.mark{font-size:36px}\n"
    ".thin{stroke:#666;stroke-width:1.5px}.thick{stroke-width:8px}.pen{stroke-width:4px}\n"
    ".shade{fill:#e2e2e2;stroke:none}.cage{stroke-width:2.5px;stroke-dasharray:7 8}\n"
    ".loose{stroke:#b45309}.diagonal{stroke:#999;stroke-width:3px}.region{stroke:#1a4f9c}\n"
    ".thermo{stroke:#ccc;stroke-width:28px}.bulb{fill:#ccc;stroke:none}\n"
    ".arrow{stroke:#888;stroke-width:5px}circle.arrow,.white{fill:#fff}.black{fill:#000}\n"
    ".whisper{stroke:#9bd69b;stroke-width:22px}.renban{stroke:#dcb5ec;stroke-width:22px}\n"
    ".palindrome{stroke:#aaa;stroke-width:12px}\n"
    ".stretches{stroke:#a9ccf5;stroke-width:22px}.entropic{stroke:#fbc58f;stroke-width:22px}\n"
    ".modular{stroke:#8fdcd6;stroke-width:22px}.zipper{stroke:#b3a5ee;stroke-width:14px}\n"
    ".between{stroke:#b08d6a;stroke-width:10px}circle.between{fill:#fff}circle.zipper{fill:#b3a5ee}"
    "\n"
    ".small{font-size:24px;font-weight:normal}\n"
    "figure p{margin:1mm 0 0;font-size:8pt;overflow-wrap:anywhere}\n"
    "</style>\n<section id=\"puzzles\">\n";

void gm_begin_pages(gm_buffer *to) {
    gm_put_string(to, head);
}

/* The grade, each kind of rule, and anything that is amiss. */
static void put_remarks(gm_buffer *to, const gm_row *row, const gm_rules *rules,
                        const char *grade) {
    const char *separator = grade ? ", " : "", *last = "";
    gm_put_string(to, grade ? grade : "");
    FOR_EACH_BIT (kind, rules->kinds) {
        const char *title = gm_rule_kinds[kind].title;
        if (!title || strcmp(title, last) == 0)
            continue;
        gm_put_format(to, "%s%s", separator, last = title);
        separator = ", ";
    }
    if (row->status != GM_UNIQUE)
        gm_put_format(to, "%s<i>%s</i>", separator, gm_status_name(row->status));
    if (row->detail) {
        gm_put_string(to, ": ");
        gm_put_html_text(to, gm_span_of(row->detail));
    }
}

static void put_lines(gm_buffer *to, gm_span text) {
    for (const char *end; (end = gm_find_char(text, '\n')) != NULL; text.at = end + 1) {
        gm_put_html_text(to, (gm_span){text.at, end});
        gm_put_string(to, "<br>");
    }
    gm_put_html_text(to, text);
}

/* Under the board: each kind that is not known by sight, and each rule that is not drawn. */
static void put_kind_in_words(gm_buffer *to, const gm_rules *rules, gm_rule_kind kind) {
    gm_buffer words = {0}, list = {0};
    bool has_drawing = false;
    FOR_EACH_OUTER_RULE (rule, rules) {
        bool is_drawn = rule->kind == kind && gm_is_drawn(rules, rule);
        has_drawing |= is_drawn;
        words.length = 0;
        if (rule->kind == kind && !is_drawn && gm_put_rule_in_words(&words, rules, rule)) {
            gm_put_string(&list, "<br>• ");
            gm_put_html_text(&list, gm_contents(&words));
        }
    }
    const char *legend = has_drawing ? gm_legend_of(kind) : NULL;
    bool is_named = kind < GM_PAIR && !gm_has_rule(rules, GM_OR);
    if (list.length || legend || (!is_named && kind != GM_END)) {
        gm_put_format(to, legend ? "<p>%s: " : "<p>", legend);
        words.length = 0;
        gm_put_meaning(&words, rules, kind);
        put_lines(to, gm_contents(&words));
        gm_put_span(to, gm_contents(&list));
        gm_put_string(to, "</p>\n");
    }
    to->failed |= words.failed || list.failed;
    gm_buffer_free(&words);
    gm_buffer_free(&list);
}

void gm_put_figure(gm_buffer *to, const gm_row *row, const char *grade, const uint8_t *solution) {
    gm_shape shape = row->puzzle.cells ? row->puzzle.board->shape : (gm_shape){3, 3};
    const gm_rules *rules = row->puzzle.rules ? row->puzzle.rules : &(gm_rules){.shape = shape};
    gm_put_format(to, "<figure%s><figcaption><b>", gm_side(shape) > 12 ? " class=\"large\"" : "");
    gm_put_count(to, row->record->id);
    gm_put_string(to, "</b> ");
    if (!solution || row->status != GM_UNIQUE)
        put_remarks(to, row, rules, grade);
    gm_put_string(to, "</figcaption>\n");
    if (row->puzzle.cells)
        gm_draw_board(to, row, rules, solution);
    FOR_EACH_BIT (kind, solution ? 0 : rules->kinds)
        put_kind_in_words(to, rules, (gm_rule_kind)kind);
    gm_put_string(to, "</figure>\n");
}

void gm_end_pages(gm_buffer *to, gm_span solutions) {
    gm_put_string(to, "</section>\n");
    if (gm_length(solutions)) {
        gm_put_string(to, "<section id=\"solutions\">\n<h2>Solutions</h2>\n");
        gm_put_span(to, solutions);
        gm_put_string(to, "</section>\n");
    }
    gm_put_string(to, "</html>\n");
}
