#include "gridmill/gridmill.h"
#include "rating/grade.h"

#define LOOK_UP(table, index)                                                                      \
    ((size_t)(index) < sizeof(table) / sizeof *(table) ? (table)[index] : "unknown")

const char *gm_version(void) {
    return GM_VERSION;
}

const char *gm_status_name(gm_status status) {
    static const char *const names[] = {
        [GM_UNIQUE] = "unique",         [GM_MULTIPLE] = "multiple",   [GM_SOLVED] = "solved",
        [GM_UNSOLVABLE] = "unsolvable", [GM_GAVE_UP] = "gave_up",     [GM_VALID] = "valid",
        [GM_INVALID] = "invalid",       [GM_MALFORMED] = "malformed", [GM_OK] = "ok",
    };
    return LOOK_UP(names, status);
}

const char *gm_grade_name(uint32_t tenths) {
    return gm_grade_of(tenths)->name;
}

const char *gm_error_text(gm_error error) {
    static const char *const texts[] = {
        [GM_SUCCESS] = "success",
        [GM_ERROR_ARGUMENT] = "an argument is missing or out of range",
        [GM_ERROR_CANCELLED] = "cancelled",
        [GM_ERROR_ISA] = "this processor or build lacks the instruction set asked for",
        [GM_ERROR_MEMORY] = "out of memory",
        [GM_ERROR_BRANCH] =
            "the branching rule chose an illegal move: no candidate of an open cell",
        [GM_ERROR_SIZE] = "boards of this size are not supported here",
        [GM_ERROR_CLASH] = "two givens clash",
        [GM_ERROR_OUT_OF_REACH] = "the target is out of reach",
        [GM_ERROR_RULES] = "a rule is unknown or ill-formed, or does not suit the board",
        [GM_ERROR_INPUT] = "the input cannot be read",
        [GM_ERROR_GAVE_UP] = "the guesses ran out",
        [GM_ERROR_OVERFLOW] = "the count does not fit 64 bits",
        [GM_ERROR_STACK] = "too little stack: allow 2 MiB (ulimit -s 2048, OMP_STACKSIZE=2M)",
    };
    return LOOK_UP(texts, error);
}
