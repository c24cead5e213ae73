/* The reader of gridmill/read.h, for those who take parsed puzzles. */
#pragma once

#include "api/call.h"
#include "gridmill/read.h"
#include "parse/batch.h"

/* gm_open_reader, for checked hints. It copies their texts, and keeps the call's cancel flag. */
gm_error gm_open_hinted_reader(gm_call *call, const gm_hints *hints, const char *path,
                               gm_reader **reader);

/* gm_read_batch. The batch is valid until the next call, and has no records at the end. */
gm_error gm_read_parsed_batch(gm_call *call, gm_reader *reader, size_t most,
                              gm_parsed_batch *batch);

/* Where one of that batch's records starts. */
uint64_t gm_line_of_record(const gm_reader *reader, size_t record);

/* Appends a carried field of one of that batch's records. */
gm_field_type gm_put_field(gm_buffer *to, const gm_reader *reader, size_t record, size_t field);
