/* The library's functions as jobs. Each comment names a job's arguments. */
#include "python/core/call.h"

#define ARRAY(index) (call->argument[index].array)
#define NUMBER(index) (call->argument[index].number)
#define TEXTS(index) (call->argument[index].texts)

static size_t cells_of(const gm_call *call) {
    size_t side = (size_t)call->options.box_rows * call->options.box_cols;
    return side * side;
}

enum { NO_EXTRA, MARKS, RULES /* with a terminator */ };

/* Consecutive texts of one spelling, or one that is malformed. RUN in _puzzles.py is the same. */
typedef struct run {
    uint64_t first, offset; /* of its first text, and of that one's cells */
    gm_spelling spelling;
    uint64_t extra; /* what follows each grid's cells */
    char reason[GM_REASON_SIZE];
} run;

typedef struct parsing {
    const gm_call *call;
    run latest;
    size_t used;
} parsing;

static void keep(parsing *it, const void *bytes, size_t length) {
    const gm_call_argument *store = &it->call->argument[2];
    if (it->used + length <= store->bytes)
        memcpy((char *)store->array + it->used, bytes, length);
    it->used += length;
}

static void take_parsed(void *context, size_t index, const gm_parsed *grid) {
    parsing *it = context;
    size_t side = (size_t)grid->spelling.box_rows * grid->spelling.box_cols;
    uint64_t extra = grid->marks ? MARKS : grid->rules ? RULES : NO_EXTRA;
    if (grid->reason || it->latest.extra != extra ||
        memcmp(&it->latest.spelling, &grid->spelling, sizeof grid->spelling) != 0) {
        it->latest = (run){index, it->used, grid->spelling, extra, ""};
        snprintf(it->latest.reason, GM_REASON_SIZE, "%s", grid->reason ? grid->reason : "");
        fwrite(&it->latest, sizeof(run), 1, it->call->out);
    }
    if (!grid->reason)
        keep(it, grid->cells, side * side);
    if (grid->marks)
        keep(it, grid->marks, 81 * sizeof *grid->marks);
    if (grid->rules)
        keep(it, grid->rules, strlen(grid->rules) + 1);
}

/* texts, alphabet, store. It writes runs, and a last one whose offset is what the store needs. */
static gm_error parse(const gm_call *call) {
    gm_parsing known = {sizeof known, call->options.box_rows, call->options.box_cols,
                        ARRAY(1),     call->options.cancel,   .rules = call->options.rules};
    parsing it = {.call = call};
    gm_error error = gm_parse_batch(&known, call->count, TEXTS(0), take_parsed, &it);
    fwrite(&(run){.first = call->count, .offset = it.used}, sizeof(run), 1, call->out);
    return error;
}

static const char *rules_of(const gm_call *call, size_t index) {
    return call->options.each_rules ? call->options.each_rules[index] : call->options.rules;
}

/* puzzles, spelling. It writes a constraint string on a line for each. */
static gm_error spell_variants(const gm_call *call) {
    for (size_t i = 0; i < call->count; i++) {
        const uint8_t *puzzle = (uint8_t *)ARRAY(0) + i * cells_of(call);
        size_t length = gm_spell_variant(ARRAY(1), rules_of(call, i), puzzle, NULL, 0);
        char *text = length ? malloc(length + 1) : NULL;
        bool is_spelled =
            text && gm_spell_variant(ARRAY(1), rules_of(call, i), puzzle, text, length + 1);
        fprintf(call->out, "%s\n", is_spelled ? text : "");
        free(text);
        if (!is_spelled)
            return GM_ERROR_MEMORY;
    }
    return GM_SUCCESS;
}

/* puzzles, spelling. It writes a line for each, which may be what is wrong with the rules. */
static gm_error describe_clashes(const gm_call *call) {
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < call->count && !error && !gm_call_is_cancelled(call); i++) {
        char reason[GM_REASON_SIZE] = "";
        error = gm_describe_breach(ARRAY(1), rules_of(call, i),
                                   (uint8_t *)ARRAY(0) + i * cells_of(call), reason);
        error = error == GM_ERROR_RULES ? GM_SUCCESS : error;
        fprintf(call->out, "%s\n", reason);
    }
    return error;
}

/* puzzles, marks or None, solutions, results */
static gm_error solve(const gm_call *call) {
    return ARRAY(1)
               ? gm_solve_marks_batch(&call->options, call->count, ARRAY(1), ARRAY(2), ARRAY(3))
               : gm_solve_batch(&call->options, call->count, ARRAY(0), ARRAY(2), ARRAY(3));
}

/* puzzles, statuses */
static gm_error validate(const gm_call *call) {
    return gm_validate_batch(&call->options, call->count, ARRAY(0), ARRAY(1));
}

/* order, pattern or None, ids, puzzles, solutions, room for rules or None */
static gm_error generate(const gm_call *call) {
    gm_order order;
    memcpy(&order, ARRAY(0), sizeof order);
    order.pattern = ARRAY(1);
    if (ARRAY(5))
        return gm_generate_variants(&call->options, &order, ARRAY(2), call->count, ARRAY(3),
                                    ARRAY(4), ARRAY(5), NULL);
    return gm_generate(&call->options, &order, ARRAY(2), call->count, ARRAY(3), ARRAY(4), NULL);
}

static int write_grid(void *context, const uint8_t *grid) {
    const gm_call *call = context;
    return fwrite(grid, cells_of(call), 1, call->out) != 1;
}

/* puzzle, minus, plus. It writes the grids. */
static gm_error neighbours(const gm_call *call) {
    return gm_neighbours(&call->options, ARRAY(0), (unsigned)NUMBER(1), (unsigned)NUMBER(2),
                         write_grid, (void *)call);
}

/* mining, pattern or None, starts, known, finds, their count */
static gm_error mine(const gm_call *call) {
    gm_mining mining;
    memcpy(&mining, ARRAY(0), sizeof mining);
    mining.pattern = ARRAY(1);
    mining.starts = ARRAY(2);
    mining.known = ARRAY(3);
    return gm_mine(&call->options, &mining, call->count, ARRAY(4), ARRAY(5));
}

/* symmetry, puzzles */
static gm_error minimize(const gm_call *call) {
    return gm_minimize(&call->options, (gm_symmetry)NUMBER(0), call->count, ARRAY(1));
}

/* puzzles, forms, statuses */
static gm_error canon(const gm_call *call) {
    return gm_canonical_batch(&call->options, call->count, ARRAY(0), ARRAY(1), ARRAY(2));
}

/* ids, grids, copies, forms */
static gm_error augment(const gm_call *call) {
    return gm_augment(&call->options, ARRAY(0), call->count, ARRAY(1), NUMBER(2), ARRAY(3));
}

/* topics, puzzles, redundant, analyses */
static gm_error analyze(const gm_call *call) {
    return gm_analyze(&call->options, (uint32_t)NUMBER(0), call->count, ARRAY(1), ARRAY(2),
                      ARRAY(3));
}

/* puzzles, ratings, whether nested, goal. It writes a line with the technique of each. */
static gm_error rate(const gm_call *call) {
    gm_rating *ratings = ARRAY(1);
    gm_error error = NUMBER(2)
                         ? gm_rate_nested(&call->options, (gm_rating_goal)NUMBER(3), call->count,
                                          ARRAY(0), NULL, NULL, ratings)
                         : gm_rate(&call->options, call->count, ARRAY(0), NULL, NULL, ratings);
    for (size_t i = 0; i < call->count && !error; i++)
        fprintf(call->out, "%s\n", ratings[i].technique ? ratings[i].technique : "");
    return error;
}

typedef struct path {
    FILE *out;
    const char *separator;
    bool lacks_memory;
} path;

static void take_step(void *context, const gm_step *step) {
    path *it = context;
    size_t length = gm_describe_step(step, NULL, 0);
    char *json = malloc(length + 1);
    it->lacks_memory |= !length || !json || gm_describe_step(step, json, length + 1) != length;
    if (!it->lacks_memory)
        fprintf(it->out, "%s%s", it->separator, json);
    it->separator = ",";
    free(json);
}

/* puzzles, whether nested. It writes a line with a JSON list for each. */
static gm_error steps(const gm_call *call) {
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < call->count && !error; i++) {
        path it = {call->out, "", false};
        gm_rating unused;
        fputs("[", call->out);
        const uint8_t *puzzle = (uint8_t *)ARRAY(0) + 81 * i;
        error = NUMBER(1) ? gm_rate_nested(&call->options, GM_TO_RATING, 1, puzzle, take_step, &it,
                                           &unused)
                          : gm_rate(&call->options, 1, puzzle, take_step, &it, &unused);
        fputs("]\n", call->out);
        error = it.lacks_memory ? GM_ERROR_MEMORY : error;
    }
    return error;
}

/* puzzles, efforts */
static gm_error effort(const gm_call *call) {
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < call->count && !error && !gm_call_is_cancelled(call); i++)
        error = gm_effort(&call->options, (uint8_t *)ARRAY(0) + 81 * i, (double *)ARRAY(1) + i);
    return error;
}

/* puzzles, texts, spelling, whether to extract, answers. It writes a reason for each. */
static gm_error read_answers(const gm_call *call) {
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < call->count && !error && !gm_call_is_cancelled(call); i++) {
        char reason[GM_REASON_SIZE] = "";
        size_t at = i * cells_of(call);
        error = gm_read_answer(ARRAY(2), (uint8_t *)ARRAY(0) + at, TEXTS(1)[i], (int)NUMBER(3),
                               (uint8_t *)ARRAY(4) + at, reason);
        fprintf(call->out, "%s\n", reason);
    }
    return error;
}

/* puzzles, answers, scores */
static gm_error score(const gm_call *call) {
    return gm_score_batch(&call->options, call->count, ARRAY(0), ARRAY(1), ARRAY(2));
}

/* texts, cells, shapes. The cells of each follow those before. It writes a reason for each. */
static gm_error parse_matrices(const gm_call *call) {
    gm_error error = GM_SUCCESS;
    int32_t *cells = ARRAY(1);
    size_t(*shape)[2] = ARRAY(2);
    for (size_t i = 0; i < call->count && !error && !gm_call_is_cancelled(call); i++) {
        char reason[GM_REASON_SIZE];
        error = gm_parse_matrix(TEXTS(0)[i], cells, &shape[i][0], &shape[i][1], reason);
        fprintf(call->out, "%s\n", error || shape[i][0] ? "" : reason);
        cells += shape[i][0] * shape[i][1];
    }
    return error;
}

/* cells, shapes, order, counts, room for the positions in any one grid. It writes them all. */
static gm_error magic(const gm_call *call) {
    gm_error error = GM_SUCCESS;
    const int32_t *cells = ARRAY(0);
    size_t(*shape)[2] = ARRAY(1), *counts = ARRAY(3);
    for (size_t i = 0; i < call->count && !error && !gm_call_is_cancelled(call); i++) {
        size_t area = shape[i][0] * shape[i][1];
        error = gm_find_magic(cells, shape[i][0], shape[i][1], (unsigned)NUMBER(2), ARRAY(4), area,
                              &counts[i]);
        fwrite(ARRAY(4), sizeof(size_t), counts[i], call->out);
        cells += area;
    }
    return error;
}

#define JOB(name)                                                                                  \
    { #name, name }

static const struct {
    const char *name;
    gm_job_fn *job;
} jobs[] = {
    JOB(parse),          JOB(describe_clashes), JOB(solve),
    JOB(validate),       JOB(generate),         JOB(minimize),
    JOB(canon),          JOB(augment),          JOB(rate),
    JOB(steps),          JOB(effort),           JOB(parse_matrices),
    JOB(magic),          JOB(read_answers),     JOB(score),
    JOB(analyze),        JOB(neighbours),       JOB(mine),
    JOB(spell_variants),
};

gm_job_fn *gm_job_named(const char *name) {
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        if (!strcmp(jobs[i].name, name))
            return jobs[i].job;
    return NULL;
}
