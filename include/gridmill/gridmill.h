/* gridmill: Sudoku in bulk.
 *
 * Every function is thread-safe, needs no set-up call, keeps no pointer after it returns and
 * reports failure by its return value.
 *
 * A grid is side * side bytes in reading order: 0 for a blank, otherwise 1 to side. A batch is
 * such grids back to back. */
#ifndef GRIDMILL_GRIDMILL_H
#define GRIDMILL_GRIDMILL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GM_API __attribute__((visibility("default")))

typedef enum gm_error {
    GM_SUCCESS = 0,
    GM_ERROR_ARGUMENT = 1,  /* a null pointer, a cell above the side, an option out of range */
    GM_ERROR_CANCELLED = 2, /* the cancel flag was raised; results are undefined */
    GM_ERROR_ISA = 3,       /* this processor or build lacks the instruction set asked for */
    GM_ERROR_STACK = 4, /* the calling thread has too little stack left; 2 MiB is always enough */
    GM_ERROR_MEMORY = 5,
    GM_ERROR_BRANCH = 6,       /* a gm_branch_fn chose an illegal move */
    GM_ERROR_SIZE = 7,         /* the function does not take boards of this size */
    GM_ERROR_CLASH = 8,        /* two givens clash */
    GM_ERROR_OUT_OF_REACH = 9, /* no attempt met the order */
    GM_ERROR_RULES = 10,       /* a rule is unknown or ill-formed, or does not suit the board */
    GM_ERROR_INPUT = 11,       /* a file is absent, damaged or ambiguous */
    GM_ERROR_GAVE_UP = 12,     /* max_guesses ran out, in a function that has no status for that */
    GM_ERROR_OVERFLOW = 13     /* a count does not fit 64 bits */
} gm_error;

/* The verdict on one record. */
typedef enum gm_status {
    GM_UNIQUE = 0,     /* exactly one solution, proven */
    GM_MULTIPLE = 1,   /* at least two */
    GM_SOLVED = 2,     /* a solution; others were not looked for */
    GM_UNSOLVABLE = 3, /* no givens clash, yet there is no solution */
    GM_GAVE_UP = 4,    /* the guesses ran out before a second solution or a proof */
    GM_VALID = 5,      /* no givens clash */
    GM_INVALID = 6,    /* two givens clash, or the givens break a rule */
    GM_MALFORMED = 7,  /* not a grid */
    GM_OK = 8          /* a readable grid of numbers */
} gm_status;

/* Results are the same on each instruction set; only the speed differs. */
typedef enum gm_isa {
    GM_ISA_AUTO = 0,
    GM_ISA_BASELINE = 1, /* SSE2 or NEON */
    GM_ISA_AVX2 = 2,
    GM_ISA_AVX512 = 3
} gm_isa;

/* What a branching rule sees: a grid that propagation has left with open cells. */
typedef struct gm_position {
    size_t size;                /* sizeof(gm_position) in the library, which may add to its end */
    const uint32_t *candidates; /* by cell; bit d - 1 allows the digit d */
    const uint8_t *digits;      /* by cell; 0 while it is open */
    uint64_t random;            /* fresh at each call, and repeatable for a seed */
    uint32_t box_rows, box_cols, side;
    uint32_t depth; /* how many guesses are standing */
    /* The geometry, under the puzzle's rules. A house holds each digit once; peers must differ. */
    const uint32_t *houses; /* `side` cells for each: the rows, the columns, then any others */
    const uint32_t *peers;  /* of cell c: from peers[first_peer[c]] to before first_peer[c + 1] */
    const uint32_t *first_peer; /* side * side + 1 of them */
    uint32_t house_count;
} gm_position;

/* An open cell, and the candidate to try first there, or 0 to leave that to the strategy. */
typedef struct gm_branch {
    uint32_t cell, digit;
} gm_branch;

/* Many threads may call a rule at once. A plug-in for the command defines gm_plugin_branch. */
typedef gm_branch gm_branch_fn(const gm_position *position);
GM_API gm_branch_fn gm_plugin_branch;

/* What long work is counted in. Later releases may add to these. */
typedef enum gm_measure {
    GM_SOLUTIONS = 0, /* that a long count has found */
    GM_GUESSES = 1,   /* in a long search */
    GM_ATTEMPTS = 2,  /* at a puzzle that meets an order */
    GM_STEPS = 3      /* of nested chains, in a rating */
} gm_measure;

/* Hears that `more` has been done. Short searches, and the end of a long one, go untold, so sums
 * are lower bounds. Many threads may call it at once, thousands of times a second. */
typedef void gm_progress_fn(void *context, gm_measure measure, uint64_t more);

#define GM_UNLIMITED UINT64_MAX

/* Room for the sentence of any error, with its terminator. */
#define GM_MESSAGE_SIZE 1024

/* Start from GM_OPTIONS_INIT. Where options are taken, NULL means the defaults. */
typedef struct gm_options {
    size_t size;                 /* sizeof(gm_options), so that the struct can grow */
    uint64_t limit;              /* stop at this many solutions; 0 counts them all */
    uint64_t max_guesses;        /* for each search */
    const volatile int *cancel;  /* optional: work stops soon after this turns non-zero */
    uint32_t box_rows, box_cols; /* each 2 or more, 25 cells at most; or 1 and a prime side */
    int32_t isa;                 /* a gm_isa */
    uint32_t threads;            /* for a batch; 0 is all that the process may use */
    const char *engine;          /* "lanes", which NULL means; "general"; or a strategy */
    gm_branch_fn *branch;        /* the rule of a strategy with branch=plugin */
    uint64_t seed;               /* where chance is involved */
    gm_progress_fn *progress;    /* optional */
    void *progress_context;
    /* Optional: the rules of a variant, as a constraint string such as ".Cage~3~R1C1~R1C2.AntiKing"
     * or as short names such as "diagonal,antiknight". Solving, counting, gm_validate_batch,
     * scoring, grading, generating, minimizing and analyzing honour them. Other functions give
     * GM_ERROR_ARGUMENT. */
    const char *rules;
    const char *const *each_rules; /* optional, in their place: those of each puzzle of a batch */
    /* Optional: GM_MESSAGE_SIZE bytes, in which a call that fails says why, as the command would.
     * Calls that run at the same time each need their own. */
    char *message;
} gm_options;

#define GM_OPTIONS_INIT                                                                            \
    {                                                                                              \
        sizeof(gm_options), 2, GM_UNLIMITED, NULL, 3, 3, GM_ISA_AUTO, 0, NULL, NULL, 0, NULL,      \
            NULL, NULL, NULL, NULL                                                                 \
    }

typedef struct gm_result {
    int32_t status;        /* a gm_status */
    int32_t complete;      /* 1 where `solutions` is exact, 0 where a limit stopped the count */
    uint64_t solutions;    /* how many were found */
    uint64_t guesses;      /* how often the search split a grid in two */
    uint64_t time_ns;      /* this puzzle's share of the elapsed solving time */
    uint64_t backtracks;   /* dead ends */
    uint64_t propagations; /* in the engine's own unit */
    uint32_t depth;        /* the most guesses that stood at once */
    /* Zeros, but for a count past 64 bits. That is exact here, lowest word first, while `solutions`
     * is UINT64_MAX and `complete` is 0. */
    uint32_t large_count[3];
} gm_result;

typedef enum gm_unit { GM_ROW = 0, GM_COLUMN = 1, GM_BOX = 2 } gm_unit;

/* One digit that stands more than once in one unit. */
typedef struct gm_clash {
    uint8_t unit;       /* a gm_unit */
    uint8_t index;      /* which row, column or box, from 0 */
    uint8_t digit;      /* from 1 */
    uint8_t count;      /* how often it stands there */
    uint16_t cells[25]; /* where: row * side + column, ascending */
} gm_clash;

/* Receives one solution, valid during the call only. Returns non-zero to stop the search. */
typedef int gm_solution_fn(void *context, const uint8_t *solution);

/* GM_OPTIONS_INIT for other languages. `size` is that of the caller's struct. */
GM_API gm_error gm_default_options(gm_options *options, size_t size);

/* Solves one puzzle. `solution` gets the first solution found, or zeros. */
GM_API gm_error gm_solve(const gm_options *options, const uint8_t *puzzle, uint8_t *solution,
                         gm_result *result);

/* Counts all the solutions of one puzzle, whatever the limits in `options`. A count past 64 bits
 * gives UINT64_MAX and GM_ERROR_OVERFLOW; gm_solve with a limit of 0 has it exactly. */
GM_API gm_error gm_count(const gm_options *options, const uint8_t *puzzle, uint64_t *count);

#define GM_COUNT_SIZE 32

/* Writes a result's count of solutions in decimal, however large it is. */
GM_API gm_error gm_spell_solutions(const gm_result *result, char text[GM_COUNT_SIZE]);

/* Solves `count` puzzles. Each grid of `solutions` gets the first solution found, or zeros.
 * Batches of a few hundred puzzles or more are many times faster, per puzzle, than single ones. */
GM_API gm_error gm_solve_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                               uint8_t *solutions, gm_result *results);

/* Hands each solution of one puzzle to `receive`, up to the limit in `options`. */
GM_API gm_error gm_enumerate(const gm_options *options, const uint8_t *puzzle,
                             gm_solution_fn *receive, void *context, gm_result *result);

/* The same two for 9x9 pencilmarks: 81 masks a puzzle, in which bit d - 1 allows the digit d. */
GM_API gm_error gm_solve_marks_batch(const gm_options *options, size_t count, const uint16_t *marks,
                                     uint8_t *solutions, gm_result *results);
GM_API gm_error gm_enumerate_marks(const gm_options *options, const uint16_t *marks,
                                   gm_solution_fn *receive, void *context, gm_result *result);

/* Checks the givens only. `*count` gets the number of clashes, and `clashes` the first `capacity`
 * of them, in the order in which a reader of the grid meets them. */
GM_API gm_error gm_validate(const gm_options *options, const uint8_t *puzzle, gm_clash *clashes,
                            size_t capacity, size_t *count);

/* The same for many, without the clashes: each puzzle gets GM_VALID or GM_INVALID. */
GM_API gm_error gm_validate_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                                  int32_t *statuses);

typedef struct gm_score {
    uint32_t is_correct;   /* 1 if the answer is full, obeys the rules and keeps the givens */
    uint32_t cells_right;  /* all, if it is correct; otherwise those that equal the solver's */
    uint32_t blanks_right; /* the same, without the givens */
    uint32_t gave_up;      /* 1 if max_guesses ran out, so that those two are lower bounds */
} gm_score;

/* Scores an answer to each puzzle. */
GM_API gm_error gm_score_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                               const uint8_t *answers, gm_score *scores);

typedef enum gm_symmetry {
    GM_SYMMETRY_NONE = 0,
    GM_SYMMETRY_ROTATE180 = 1,
    GM_SYMMETRY_ROTATE90 = 2,
    GM_SYMMETRY_MIRROR = 3,   /* left to right */
    GM_SYMMETRY_FLIP = 4,     /* top to bottom */
    GM_SYMMETRY_DIAGONAL = 5, /* the main one */
    GM_SYMMETRY_FULL = 6
} gm_symmetry;

/* What to generate. Start from GM_ORDER_INIT; NULL means that too: any minimal puzzle. */
typedef struct gm_order {
    size_t size;
    uint32_t symmetry;               /* a gm_symmetry */
    uint32_t min_clues, max_clues;   /* a maximum of 0 is none */
    uint32_t min_rating, max_rating; /* in tenths, for 9x9; a maximum of 0 asks for no rating */
    uint32_t reserved;
    /* Optional, up to 9x9: a grid that is not 0 just where the clues are to stand. It takes the
     * place of a symmetry and a number of clues. */
    const uint8_t *pattern;
    /* For gm_generate_variants: the bytes for each puzzle's rules. 0 is GM_MADE_RULES_SIZE. */
    uint32_t rules_size;
    /* Not 0 for solutions that are each as likely as any other, on 4x4, 6x6 and 9x9. The clues are
     * still no uniform draw. */
    int32_t is_uniform;
    /* Optional, in place of a rating, on any board and with any rules: "easy", "medium", "hard",
     * "diabolical" or "extreme". */
    const char *grade;
    /* Optional: unique puzzles or solved grids of this board. No solution will be equivalent to one
     * of theirs. `against_rules` may give each its own rules. */
    const uint8_t *against;
    const char *const *against_rules;
    size_t against_count;
} gm_order;

#define GM_ORDER_INIT                                                                              \
    { sizeof(gm_order), GM_SYMMETRY_NONE, 0, 0, 0, 0, 0, NULL, 0, 0, NULL, NULL, NULL, 0 }

/* Makes the unique puzzles with these ids, and their solutions. Each depends only on its id, the
 * seed, the shape and the order, so max_guesses has no effect. `made`, if given, gets how many of
 * the first are done. */
GM_API gm_error gm_generate(const gm_options *options, const gm_order *order, const uint64_t *ids,
                            size_t count, uint8_t *puzzles, uint8_t *solutions, size_t *made);

/* Room for a jigsaw, one other kind of rule that is made up, and any short names beside them. Twice
 * as much holds all the kinds together. */
#define GM_MADE_RULES_SIZE 1024

/* The same where the short names of the rules may include "jigsaw", "killer", "thermo", "arrow" and
 * "kropki", which are drawn anew for each puzzle. Each puzzle's own rules go to `rules`, as a
 * string in every `rules_size` bytes of the order. */
GM_API gm_error gm_generate_variants(const gm_options *options, const gm_order *order,
                                     const uint64_t *ids, size_t count, uint8_t *puzzles,
                                     uint8_t *solutions, char *rules, size_t *made);

/* Removes redundant clues, in place, in an order that the seed fixes. The puzzles must be unique.
 * After GM_ERROR_GAVE_UP they all still are, but those that gave up may have redundant clues. */
GM_API gm_error gm_minimize(const gm_options *options, gm_symmetry symmetry, size_t count,
                            uint8_t *puzzles);

/* The smallest equivalent of a 4x4, 6x6 or 9x9 grid, a blank sorting first. */
GM_API gm_error gm_canonical(const gm_options *options, const uint8_t *puzzle, uint8_t *canonical);

/* The same for many. Each gets GM_VALID; or GM_INVALID, and zeros for its form. */
GM_API gm_error gm_canonical_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                                   uint8_t *canonical, int32_t *statuses);

/* Writes `copies` random equivalent forms of each grid, one after the other. They depend on the
 * seed and the grid's id alone, so a puzzle and its solution with one id stay a pair. */
GM_API gm_error gm_augment(const gm_options *options, const uint64_t *ids, size_t count,
                           const uint8_t *grids, size_t copies, uint8_t *forms);

/* A puzzle that is not unique has only its status. */
typedef struct gm_graded {
    const char *grade; /* "easy" to "extreme", a constant string; or NULL */
    int32_t status;    /* a gm_status */
    int32_t level;     /* the same from 0 to 4; or -1 */
} gm_graded;

/* Grades puzzles of any board, with any rules. Plain 9x9 has the grade of its rating, and the
 * others that of the least strength of deduction that solves them. */
GM_API gm_error gm_grade_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                               gm_graded *grades);

/* On the scale of Sudoku Explainer 1.2.1. A puzzle that is not unique has only its status. */
typedef struct gm_rating {
    const char *technique; /* of the dearest step; a constant string */
    int32_t status;        /* a gm_status */
    uint32_t tenths;       /* 72 is 7.2 */
    int32_t is_exact;      /* 0 where the puzzle is beyond the techniques, and this a lower bound */
    uint32_t pearl;        /* in tenths: the dearest step up to the first placed digit */
    uint32_t diamond;      /* the first step */
    uint32_t reserved;
} gm_rating;

/* The last figure that a rating works out. With a nearer goal it stops early, `tenths` is the
 * dearest step so far, and `is_exact` says whether the goal was reached. */
typedef enum gm_rating_goal { GM_TO_RATING = 0, GM_TO_PEARL = 1, GM_TO_DIAMOND = 2 } gm_rating_goal;

/* One claim in a chain: that a candidate is true, or that it is false. */
typedef struct gm_link {
    /* "assumed", which begins a branch; "cell", "row", "column" or "box", if it follows within
     * that; the name of a technique; or, in a nested chain, "contradiction" or "cases", whose
     * causes are inner assumptions and the ends of their branches. */
    const char *rule;
    uint32_t first_cause, cause_count; /* its part of the step's `causes` */
    uint8_t cell, digit, is_true;
    uint8_t depth; /* how many inner assumptions stand, in a nested chain */
    uint8_t reserved[4];
} gm_link;

/* How a step's links prove it. */
typedef enum gm_reasoning {
    GM_BY_PATTERN = 0,       /* it has none */
    GM_BY_CONTRADICTION = 1, /* the last link denies an earlier one */
    GM_BY_CASES = 2,         /* one of the assumptions must hold, and all branches end alike */
    GM_BY_CYCLE = 3          /* the first link follows from the last */
} gm_reasoning;

/* One step of a solve path. The arrays of 81 are by cell. Pointers are valid during the call only.
 */
typedef struct gm_step {
    size_t size; /* sizeof(gm_step) in the library, which may add to its end */
    const char *technique;
    uint32_t tenths;
    uint16_t eliminated[81]; /* bit d - 1 for the digit d, apart from what a placement implies */
    uint8_t placed[81];      /* a digit, or 0 */
    uint8_t in_pattern[81];  /* 1 or 0 */
    const char *explanation; /* one sentence in English */
    const gm_link *links;    /* each after those that it follows from */
    const uint32_t *causes;  /* indices in `links` */
    uint32_t link_count;
    int32_t reasoning; /* a gm_reasoning */
} gm_step;

typedef void gm_step_fn(void *context, const gm_step *step);

/* Rates 9x9 puzzles. `receive`, if given, gets the steps of each in turn, on the calling thread. */
GM_API gm_error gm_rate(const gm_options *options, size_t count, const uint8_t *puzzles,
                        gm_step_fn *receive, void *context, gm_rating *ratings);

/* The same with nested chains, which reach the top of the scale and take far longer. */
GM_API gm_error gm_rate_nested(const gm_options *options, gm_rating_goal goal, size_t count,
                               const uint8_t *puzzles, gm_step_fn *receive, void *context,
                               gm_rating *ratings);

/* All that a rating can be asked. Start from GM_RATING_TASK_INIT, and set `puzzles` or `marks`. */
typedef struct gm_rating_task {
    size_t size;
    const uint8_t *puzzles;
    const uint16_t *marks; /* pencilmarks, as for gm_solve_marks_batch: paths start from them */
    uint32_t goal;         /* a gm_rating_goal */
    int32_t is_nested;     /* 0 gives a lower bound in place of nested chains */
    gm_step_fn *receive;   /* optional, as for gm_rate */
    void *context;
    /* Optional: gets a set for each puzzle, with bit i if its path used gm_technique_name(i). */
    uint64_t *techniques;
} gm_rating_task;

#define GM_RATING_TASK_INIT                                                                        \
    { sizeof(gm_rating_task), NULL, NULL, GM_TO_RATING, 1, NULL, NULL, NULL }

GM_API gm_error gm_rate_task(const gm_options *options, const gm_rating_task *task, size_t count,
                             gm_rating *ratings);

/* The names that steps can have, from the cheapest technique up, and then NULL. A later release may
 * number them otherwise. */
GM_API const char *gm_technique_name(size_t index);

/* A measure of search that is the same for equivalent 9x9 puzzles, and in every release. */
GM_API gm_error gm_effort(const gm_options *options, const uint8_t *puzzle, double *effort);

/* What gm_analyze can work out. A plain puzzle is one without rules. */
typedef enum gm_topic {
    GM_REDUNDANT = 1,        /* of a unique puzzle */
    GM_AUTOMORPHISMS = 2,    /* of a plain 4x4, 6x6 or 9x9 whose givens do not clash */
    GM_TRIAL_DEPTH = 4,      /* of a unique plain 9x9 */
    GM_BACKDOORS = 8,        /* of a unique plain 9x9 */
    GM_CONFLICT = 16,        /* of an unsolvable or invalid puzzle */
    GM_SUSPECTS = 32,        /* of an unsolvable or invalid puzzle */
    GM_TRUE_CANDIDATES = 64, /* of a puzzle with a solution */
    GM_EXPANDED = 128,       /* of a plain puzzle whose singles do not contradict each other */
    GM_MINIMAL = 256         /* of a unique puzzle */
} gm_topic;

#define GM_LARGEST_BACKDOOR 8

typedef struct gm_analysis {
    uint64_t backdoors;     /* how many sets of that size there are */
    int32_t status;         /* a gm_status */
    uint32_t known;         /* the topics that were wanted and apply; other members are 0 */
    uint32_t automorphisms; /* at least 1, for the identity */
    uint32_t trial_depth;   /* Denis Berthier's; 0 if singles solve the puzzle */
    uint32_t backdoor_size; /* the fewest true placements after which singles finish */
    uint8_t backdoor[GM_LARGEST_BACKDOOR]; /* the cells of the first such set */
    uint32_t is_minimal;                   /* 1 if every clue is needed */
    uint32_t reserved[6];
} gm_analysis;

/* `wanted` is a sum of topics. If it has GM_REDUNDANT, `redundant` gets a grid for each puzzle,
 * with the clues that could each be left out; otherwise it may be NULL. */
GM_API gm_error gm_analyze(const gm_options *options, uint32_t wanted, size_t count,
                           const uint8_t *puzzles, uint8_t *redundant, gm_analysis *analyses);

/* Room for the topics that are grids: one for each puzzle, back to back. Those that are not wanted
 * may be NULL, and those that do not apply get zeros. A set of givens is a grid with just those. */
typedef struct gm_analysis_grids {
    size_t size;        /* sizeof(gm_analysis_grids), so that the struct can grow */
    uint8_t *redundant; /* the clues that could each be left out */
    uint8_t *conflict;  /* givens with no solution, of which none can be spared; none at all if the
                           rules have no solution */
    uint8_t *suspects;  /* the givens whose removal alone gives a solution */
    uint8_t *expanded;  /* the puzzle with all singles placed */
    uint32_t *candidates; /* by cell; bit d - 1 is set if some solution has the digit d there */
} gm_analysis_grids;

/* gm_analyze, with room for all the topics. */
GM_API gm_error gm_analyze_into(const gm_options *options, uint32_t wanted, size_t count,
                                const uint8_t *puzzles, const gm_analysis_grids *grids,
                                gm_analysis *analyses);

#define GM_MOST_CHANGES 3

/* Hands `receive` the unique puzzles that come of taking `minus` clues from a 4x4, 6x6 or 9x9, and
 * then placing `plus`: one of each class, apart from the puzzle's own. It uses one thread.
 * After GM_ERROR_GAVE_UP, what it handed over is right, but may not be all. */
GM_API gm_error gm_neighbours(const gm_options *options, const uint8_t *puzzle, unsigned minus,
                              unsigned plus, gm_solution_fn *receive, void *context);

typedef enum gm_goal { GM_HARD = 0, GM_FEW_CLUES = 1 } gm_goal;

/* What to search for, among 9x9 puzzles. Start from GM_MINING_INIT; NULL means that too. */
typedef struct gm_mining {
    size_t size;
    uint32_t goal; /* a gm_goal */
    uint32_t reserved;
    /* It stops at the first of these that is not 0. Only rounds give the same result every time. */
    uint64_t rounds;
    double seconds;
    const uint8_t *pattern; /* optional: clues stand only where this grid is not 0 */
    const uint8_t *starts;  /* unique, and within the pattern; with none, it starts from nothing */
    size_t start_count;
    const uint8_t *known; /* no result is equivalent to one of these */
    size_t known_count;
} gm_mining;

#define GM_MINING_INIT                                                                             \
    { sizeof(gm_mining), GM_HARD, 0, 0, 60, NULL, NULL, 0, NULL, 0 }

typedef struct gm_mined {
    uint32_t score; /* higher is better */
    uint8_t puzzle[81], solution[81];
    uint8_t reserved[2];
} gm_mined;

#define GM_MOST_MINED 1000000

/* Searches, and lists the best: up to `capacity` minimal, unique, inequivalent puzzles. */
GM_API gm_error gm_mine(const gm_options *options, const gm_mining *mining, size_t capacity,
                        gm_mined *finds, size_t *count);

#define GM_MAX_ORDER 1000

/* Finds the windows of `order` x `order` cells that hold 1 to order * order once each, with equal
 * sums along their rows, columns and both diagonals. `*count` gets their number, and `positions`
 * the top-left cells (row * cols + column) of the first `capacity`, in reading order. */
GM_API gm_error gm_find_magic(const int32_t *cells, size_t rows, size_t cols, unsigned order,
                              size_t *positions, size_t capacity, size_t *count);

/* How many processors this process may use, given its affinity and any container's CPU quota. */
GM_API unsigned gm_processors(void);

/* Constant strings. An unknown value gives "unknown". */
GM_API const char *gm_version(void);
GM_API const char *gm_status_name(gm_status status);
GM_API const char *gm_grade_name(uint32_t tenths); /* "easy" to "extreme" */
GM_API const char *gm_error_text(gm_error error);

#ifdef __cplusplus
}
#endif

#endif
