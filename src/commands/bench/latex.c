/* --format latex: a booktabs table for each corpus, and how it was made in comments. */
#include "base/escape.h"
#include "commands/bench/study.h"

static const char paper_heading[] =
    "\\begin{tabular}{lrrrrrrrrr}\n\\toprule\n"
    " & & \\multicolumn{3}{c}{guesses} & \\multicolumn{3}{c}{time} & & \\\\\n"
    "\\cmidrule(lr){3-5} \\cmidrule(lr){6-8}\n"
    "strategy & gave up & mean & median & PAR-2 & mean & median & PAR-2 & ratio & 95\\% interval";
static const char *const paper_columns[] = {
    "strategy",     "gave_up",        "guesses_mean", "guesses_median", "guesses_par2",
    "time_ns_mean", "time_ns_median", "time_ns_par2", "ratio",          "ratio_low"};

/* Our own figure, in which two signs have a better form. */
static void put_figure(gm_buffer *to, gm_span text) {
    while (text.at < text.end) {
        const char *sign = gm_starts_with(text, ">=")   ? "$\\geq$"
                           : gm_starts_with(text, "us") ? "$\\mu$s"
                                                        : NULL;
        if (sign)
            gm_put_string(to, sign);
        else
            gm_put_char(to, *text.at);
        text.at += sign ? 2 : 1;
    }
}

static void put_paper_row(gm_buffer *to, const gm_corpus_study *corpus, size_t strategy,
                          gm_buffer *cell) {
    gm_put_latex_text(to, gm_span_of(corpus->stats[strategy].strategy->name));
    for (size_t i = 1; i < GM_COUNT(paper_columns); i++) {
        cell->length = 0;
        gm_put_readable_cell(cell, corpus, strategy + 1, gm_readable_column(paper_columns[i]));
        gm_put_string(to, " & ");
        put_figure(to, gm_contents(cell));
    }
}

static void put_chosen_heading(gm_buffer *to, const gm_table *table) {
    gm_put_string(to, "\\begin{tabular}{");
    for (size_t i = 0; i < table->count; i++)
        gm_put_char(to, gm_is_numeric(table->column[i].type) ? 'r' : 'l');
    gm_put_string(to, "}\n\\toprule\n");
    for (size_t i = 0; i < table->count; i++) {
        gm_put_string(to, i ? " & " : "");
        gm_put_latex_text(to, gm_span_of(table->column[i].name));
    }
}

static void put_chosen_row(gm_buffer *to, const gm_table *table, const gm_strategy_stats *own,
                           gm_buffer *cell) {
    for (size_t i = 0; i < table->count; i++) {
        gm_span text = gm_text_of_value(table, i, &(gm_row){.own = own}, cell);
        gm_put_string(to, i ? " & " : "");
        if (gm_length(text) && gm_is_lower_bound(own, gm_readable_column(table->column[i].name)))
            gm_put_string(to, "$\\geq$");
        gm_put_latex_text(to, text);
    }
}

/* Makes a comment of each of the lines, and empties them. */
static void put_comments(gm_buffer *to, gm_buffer *lines) {
    for (gm_span rest = gm_contents(lines); rest.at < rest.end;) {
        gm_put_string(to, "% ");
        gm_put_printable(to, gm_take_line(&rest));
        gm_put_char(to, '\n');
    }
    lines->length = 0;
}

static void put_table(gm_buffer *to, const gm_run *run, const gm_corpus_study *corpus,
                      gm_buffer *text) {
    const gm_study *study = run->own;
    const gm_table *chosen = run->columns ? &run->table[GM_RESULTS] : NULL;
    if (chosen)
        put_chosen_heading(to, chosen);
    else
        gm_put_string(to, paper_heading);
    gm_put_string(to, " \\\\\n\\midrule\n");
    for (size_t i = 0; i < study->strategy_count; i++) {
        if (chosen)
            put_chosen_row(to, chosen, &corpus->stats[i], text);
        else
            put_paper_row(to, corpus, i, text);
        gm_put_string(to, " \\\\\n");
    }
    gm_put_format(to, "\\bottomrule\n\\multicolumn{%zu}{l}{\\footnotesize ",
                  chosen ? chosen->count : GM_COUNT(paper_columns));
    text->length = 0;
    gm_put_corpus_size(text, corpus);
    gm_put_latex_text(to, gm_contents(text));
    gm_put_string(to, "} \\\\\n\\end{tabular}\n");
    text->length = 0;
    gm_put_comparison(text, study, corpus);
    put_comments(to, text);
}

void gm_put_bench_latex(gm_buffer *to, const gm_run *run) {
    const gm_study *study = run->own;
    gm_buffer text = {0};
    gm_put_string(to, "% Needs \\usepackage{booktabs}.\n");
    gm_put_provenance(&text, run);
    gm_put_doubts(&text, study);
    put_comments(to, &text);
    for (size_t i = 0; i < study->corpus_count; i++) {
        gm_put_string(to, i ? "\n\\bigskip\n" : "");
        put_table(to, run, &study->corpus[i], &text);
    }
    to->failed |= text.failed;
    gm_buffer_free(&text);
}
