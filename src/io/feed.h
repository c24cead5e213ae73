/* Reading a stream. If it has a lookahead, this keeps that full of pieces, and reads from them. */
#pragma once

#include "io/stream.h"

/* Returns at least one byte, or 0 at the end. What precedes a failure is delivered first. */
size_t gm_stream_read(gm_stream *stream, char *to, size_t room);

/* The piece that the next bytes will come from, loaded; NULL if they come from none. */
gm_piece *gm_stream_next_piece(gm_stream *stream);
