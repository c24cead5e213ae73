/* The job that rates. */
#include "python/core/groups.h"

#include "rating/explain.h"
#include "rating/names.h"
#include "rating/rate.h"
#include "rating/strength/grader.h"

static gm_rating_task rating_task(const job *it, const uint8_t *cells, const uint16_t *marks) {
    return (gm_rating_task){sizeof(gm_rating_task), marks ? NULL : cells, marks,
                            .goal =
                                it->nested && !it->techniques ? (uint32_t)it->until : GM_TO_RATING,
                            .is_nested = it->nested};
}

/* A puzzle's set of techniques takes the place of its grid. The records of a group that has no
 * ratings are gm_graded, which is smaller. */
GROUP_FN(rate) {
    if (!gm_has_rating(puzzles->board->shape, gm_puzzle_at(puzzles, 0).rules))
        return gm_grade_puzzles(options, puzzles, records);
    gm_rating_task task = rating_task(it, puzzles->cells, puzzles->marks);
    if (it->techniques)
        task.techniques = gm_block(it, &it->scratch, puzzles->count, sizeof(uint64_t));
    gm_error error = gm_rate_task(options, &task, puzzles->count, records);
    for (size_t i = 0; task.techniques && !error && i < puzzles->count; i++)
        memcpy(grids + 81 * i, &task.techniques[i], sizeof(uint64_t));
    return error;
}

static const char *techniques_of(job *it, const table_row *row) {
    gm_buffer words = {0};
    uint64_t used;
    memcpy(&used, gm_row_grid(it, row), sizeof used);
    gm_put_techniques(&words, used);
    return gm_keep_buffer(it, &words);
}

static void put_step(void *context, const gm_step *step) {
    gm_buffer *to = context;
    gm_put_string(to, to->length > 1 ? ",{" : "{");
    gm_put_step_members(to, step);
    gm_put_char(to, '}');
}

static const char *steps_of(job *it, const gm_puzzle *puzzle) {
    gm_buffer json = {0};
    gm_rating_task task = rating_task(it, puzzle->cells, puzzle->marks);
    task.goal = GM_TO_RATING;
    task.receive = put_step;
    task.context = &json;
    gm_put_char(&json, '[');
    gm_ok(it, gm_rate_task(&it->options, &task, 1, &(gm_rating){0}));
    gm_put_char(&json, ']');
    return gm_keep_buffer(it, &json);
}

static void set_grade(job *it, const table_row *row) {
    const gm_graded *graded = (const gm_graded *)it->records[row->place.group] + row->place.index;
    gm_set_status(it, row->index, &row->puzzle, graded->status);
    if (!graded->grade)
        return;
    SET(it, grade, row->index, graded->grade);
    if (it->steps || it->techniques || it->effort || it->until != GM_TO_RATING)
        SET(it, detail, row->index, "only plain 9x9 has a rating, a solve path and an effort");
}

void gm_rate_job(job *it) {
    gm_judge_groups(it, sizeof(gm_rating), rate);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        if (!gm_has_rating(row.puzzle.board->shape, row.puzzle.rules)) {
            set_grade(it, &row);
            continue;
        }
        const gm_rating *rating = gm_row_record(it, &row);
        double effort;
        gm_set_status(it, row.index, &row.puzzle, rating->status);
        if (rating->status != GM_UNIQUE)
            continue;
        gm_set_real(it, COLUMN_rating, row.index, rating->tenths / 10.0);
        gm_set_real(it, COLUMN_pearl, row.index, rating->pearl / 10.0);
        gm_set_real(it, COLUMN_diamond, row.index, rating->diamond / 10.0);
        SET(it, bound, row.index, rating->is_exact ? "exact" : "lower");
        SET(it, technique, row.index, rating->technique ? rating->technique : "");
        SET(it, grade, row.index, gm_grade_name(rating->tenths));
        if (it->techniques)
            SET(it, techniques, row.index, techniques_of(it, &row));
        if (it->effort && row.puzzle.marks)
            SET(it, detail, row.index, GM_NO_EFFORT_OF_MARKS);
        else if (it->effort && gm_ok(it, gm_effort(&it->options, row.puzzle.cells, &effort)))
            gm_set_real(it, COLUMN_effort, row.index, effort);
        if (it->steps)
            SET(it, steps, row.index, steps_of(it, &row.puzzle));
    }
}
