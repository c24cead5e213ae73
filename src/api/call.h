/* One call of a public function: the checks that stand between a caller and the code below, and the
 * sentence for an error. A check that fails keeps its error in the call, and returns false. */
#pragma once

#include "base/failure.h"
#include "solver/search.h"

typedef struct gm_call {
    gm_options options; /* complete; without the message, so that threads may share them */
    char *message;      /* the caller's, or NULL */
    gm_error error;
} gm_call;

/* Copies a caller's options, of this release or an earlier one, over the defaults. */
bool gm_begin_call(gm_call *call, const gm_options *given);

/* The same for a function that cannot honour rules. */
bool gm_begin_plain_call(gm_call *call, const gm_options *given);

/* Keeps the first error only. */
bool gm_reject(gm_call *call, gm_error error, const char *format, ...) GM_PRINTF(3);

/* Returns the call's error; or else this one, which gets its general text as the sentence. */
gm_error gm_end_call(gm_call *call, gm_error error);

/* Copies a struct that begins with its size over `complete`, which holds the defaults. */
bool gm_adopt_struct(gm_call *call, const char *name, const void *given, size_t smallest,
                     void *complete, size_t size);

/* That a pointer is there, unless it is for no items. */
static inline bool gm_check_pointer(gm_call *call, const void *pointer, size_t count,
                                    const char *name) {
    if (pointer || !count)
        return true;
    gm_reject(call, GM_ERROR_ARGUMENT, "%s is NULL", name);
    return false;
}

/* Fails with GM_ERROR_ARGUMENT and this sentence unless something holds. */
static inline bool gm_require(gm_call *call, bool holds, const char *otherwise) {
    if (!holds)
        gm_reject(call, GM_ERROR_ARGUMENT, "%s", otherwise);
    return holds;
}

bool gm_check_box(gm_call *call, uint32_t rows, uint32_t cols);

/* That `count` grids of the call's board are there, and no cell is above the side. */
bool gm_check_grids(gm_call *call, const uint8_t *grids, size_t count, const char *name);

/* That the board is 9x9, and none of `count` pencilmarks allows a digit above 9. */
bool gm_check_marks(gm_call *call, const uint16_t *marks, size_t count);

/* Fails with GM_ERROR_SIZE unless the board `fits`. `limit` says which do. */
bool gm_check_size(gm_call *call, bool fits, const char *limit);

bool gm_check_no_clash(gm_call *call, const uint8_t *puzzle);
bool gm_check_stack(gm_call *call, size_t bytes);

static inline gm_shape gm_shape_of_call(const gm_call *call) {
    return gm_shape_in(&call->options);
}

bool gm_has_rules(const gm_options *options);
