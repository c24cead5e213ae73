/* The figures of one corpus, which the report and --figures share. */
#pragma once

#include "commands/bench/plot.h"
#include "commands/bench/study.h"

/* Three of all the strategies, and then a scatter for each of the first so many. */
enum { GM_SCATTERS = 13, GM_FIGURES = 3 + GM_SCATTERS };

/* Matches what gm_put_figure_name writes. */
#define GM_FIGURE_NAMES "(ratios|cactus|guesses|scatter-[0-9]+)"

void gm_put_figure_name(gm_buffer *to, size_t figure);

/* Returns false if the corpus has no such figure. Otherwise the caller frees the plot. */
bool gm_draw_figure(gm_plot *plot, const gm_study *study, const gm_corpus_study *corpus,
                    size_t figure);
