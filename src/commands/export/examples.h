/* A puzzle and its copies, as a layout holds them. Any thread may make them. */
#pragma once

#include "commands/export/layouts.h"

typedef struct gm_example_order {
    const gm_export_layout *layout;
    uint64_t copies;
    bool knows_boxes;       /* a reader is told any unusual boxes, as the run was by --box */
    const char *kept_rules; /* the name of a kept field of the input that holds rules, or NULL */
} gm_example_order;

/* Returns the row's unique puzzle and then its copies, which last as long as the chunk. Returns
 * NULL after failing the chunk, as it does if the layout cannot hold the puzzle. */
gm_example *gm_make_examples(gm_worker *worker, const gm_example_order *order, const gm_row *row);

/* Fails the chunk: the layout cannot hold `what` the row has. Returns false. */
bool gm_refuse_example(gm_worker *worker, const gm_export_layout *layout, const gm_row *row,
                       const char *what);
