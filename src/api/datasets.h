/* Dedup, audit and splitting of whole batches. These solve what they must, on the threads of the
 * options and within their max_guesses. Call one for each batch in turn, with the same state: see
 * the headers of dataset/ for how that starts and is freed. After an error the failure has its
 * sentence, and the state can only be freed. */
#pragma once

#include "dataset/audit.h"
#include "dataset/dedup.h"
#include "dataset/split.h"

/* Consecutive records: puzzles, and any malformed ones among them. */
typedef struct gm_dataset_batch {
    gm_puzzles puzzles;
    size_t records;             /* the count of the puzzles, unless there are reasons */
    const char *const *reasons; /* optional, by record, as in gm_parsed_batch */
    const uint8_t *answers;     /* optional, by puzzle: the grid that is stored beside it */
    uint64_t records_before; /* in its file. Findings call a record's number, from 1, its line. */
    bool *gave_up; /* optional, by record: gets whether the guesses ran out before a verdict */
} gm_dataset_batch;

/* Sets a flag for each record. For the records that later ones are to be checked against, which
 * come first, `is_kept` is NULL; if one of those gives up and its solution is needed, that is
 * GM_ERROR_GAVE_UP. */
gm_error gm_dedup_batch(const gm_options *options, gm_deduplicator *dedup,
                        const gm_dataset_batch *batch, bool *is_kept, gm_failure *failure);

/* Call gm_audit_file before the first batch of each file. The findings come in order, on the
 * calling thread. */
gm_error gm_audit_batch(const gm_options *options, gm_auditor *auditor,
                        const gm_dataset_batch *batch, gm_audit_fn *report, void *context,
                        gm_failure *failure);

/* Gives each record its gm_split_name. It checks the shares. `strata` is optional, and by record
 * too. */
gm_error gm_split_batch(const gm_options *options, gm_splitter *splitter,
                        const gm_dataset_batch *batch, const gm_span *strata, uint8_t *splits,
                        gm_failure *failure);
