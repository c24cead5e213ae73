/* The kinds of value that options take. */
#ifndef GM_CLI_VALUES_H
#define GM_CLI_VALUES_H

#include "cli/options.h"

gm_parse_fn gm_parse_switch, gm_parse_text, gm_parse_count, gm_parse_choice;
gm_parse_fn gm_parse_field, gm_parse_box, gm_parse_alphabet, gm_parse_texts;
gm_parse_fn gm_parse_clues, gm_parse_rating, gm_parse_grade, gm_parse_fraction;

/* The setting of a count or a choice; 0 for other options. */
uint64_t gm_number_in(const gm_settings *settings, const gm_option *option);

/* Where a word stands in a list, from 0; or -1. */
int gm_index_in(const char *list, char separator, const char *word);

#endif
