/* The data set card, which tells Hugging Face `datasets` the files of the splits and the types of
 * their columns. Without one it takes any file with a likely name, and guesses from the first rows.
 */
#pragma once

#include "table/table.h"

/* Start from zeros. */
typedef struct gm_card {
    uint8_t types[GM_MAX_COLUMNS]; /* of a carried column: a bit for each that its values had */
    gm_buffer files;
} gm_card;

/* Call it for each row. `field` is room for a carried value. */
void gm_card_note_row(gm_card *card, const gm_table *table, const gm_row *row, gm_buffer *field);
void gm_card_note_file(gm_card *card, const char *split, const char *name);

/* Writes it as YAML. The table is that of every split. */
void gm_put_card(gm_buffer *to, const gm_card *card, const gm_table *table);
void gm_card_free(gm_card *card);
