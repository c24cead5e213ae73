/* The records of one input, in runs. This is where bytes, text, detection and framing meet.
 * The members of an archive are read in turn, each with a layout of its own. */
#pragma once

#include "io/text.h"
#include "parse/detect/detect.h"

enum { GM_LENGTHS = 1 << 13 };

/* What is known of the file, or of the member that is being read. */
typedef struct gm_part {
    bool is_open;
    bool has_count;
    uint64_t announced; /* by a count line */
    uint64_t records;
    bool has_readable;
    char first_detail[GM_DETAIL_SIZE]; /* what is wrong with the first record, until one is right */
    uint64_t first_line;
} gm_part;

typedef struct gm_corpus {
    gm_text text;
    const gm_hints *hints;
    gm_layout layout; /* of the records last read, as is `header` */
    gm_framer framer;
    gm_buffer header;
    uint64_t records;
    size_t usual_length; /* of a record, to know how much to read ahead */
    gm_part part;
    uint64_t
        lengths_met[GM_LENGTHS / 64]; /* a bit for each length that a record of the part has had */
    size_t closed_parts;
    gm_buffer description; /* of the first few of those */
} gm_corpus;

/* Opens the input and detects its layout. It must not move once open. Close it whether or not this
 * succeeds. */
GM_MUST_CHECK bool gm_corpus_open(gm_corpus *corpus, const gm_input *input, const gm_hints *hints,
                                  const volatile int *cancel, gm_failure *failure);
void gm_corpus_close(gm_corpus *corpus);

/* Lets those who help with `ahead` do most of the reading, until the corpus is closed. */
static inline void gm_corpus_share(gm_corpus *corpus, gm_lookahead *ahead) {
    corpus->text.stream.ahead = ahead;
}

/* Reads up to `wanted` records, whose text goes to `store`. It returns fewer rather than wait for a
 * slow pipe, and 0 only at the end. Every whole record before any damage is delivered, even once
 * the failure is set; an input with records but no readable one fails at its end, unless they are
 * predictions. */
size_t gm_corpus_read(gm_corpus *corpus, gm_record *records, size_t wanted, gm_buffer *store);

/* Appends what was detected, for the summary. */
void gm_describe_corpus(const gm_corpus *corpus, gm_buffer *to);
