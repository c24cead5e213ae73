/* The reader of an interactive run. The other side waits for each answer, so there is no sample to
 * detect a layout in, and no line may be skipped. Each line is read as a file of its own. */
#pragma once

#include "pipeline/pipeline.h"

/* Start with zeros. */
typedef struct gm_line_reader {
    gm_source source;
    char block[4096];
    gm_span unread; /* in the block */
    gm_buffer line;
    uint64_t lines;
    bool is_open, has_ended;
} gm_line_reader;

/* Waits for a line, and makes it the chunk's one record. The chunk stays empty at the end. */
void gm_line_reader_read(gm_line_reader *reader, const gm_pipeline *pipeline, gm_chunk *chunk,
                         gm_failure *failure);

/* Closes it, and tells the outcome what was read. */
void gm_line_reader_close(gm_line_reader *reader, gm_outcome *outcome);
