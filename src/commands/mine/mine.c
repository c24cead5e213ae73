#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/mine.h"
#include "base/hash.h"
#include "commands/mine/search.h"
#include "commands/options/against.h"
#include "commands/rows/batch.h"
#include "solver/search.h"

enum { USUAL_SECONDS = 60 };
enum { OUTSIDE_PATTERN = GM_OWN_COUNTERS };

/* A puzzle to start from, or the class of one from --against. */
typedef struct entry {
    uint8_t puzzle[81];
    gm_key key;
} entry;

/* The limits shape the rows, but a resumed run may have others. */
static const gm_option options[] = {
    {"goal", "hard|few-clues", "what to search for (default hard)", gm_parse_choice,
     offsetof(gm_mine_run, goal), .effect = GM_BY_VALUE},
    {"count", "N", "how many of the best to write (default 100)", gm_parse_count,
     offsetof(gm_mine_run, count), GM_BY_VALUE, .initial = 100, .least = 1, .most = GM_MOST_MINED,
     .letter = 'n'},
    {"rounds", "R", "stop after R rounds, with a result that the seed fixes", gm_parse_count,
     offsetof(gm_mine_run, rounds), .least = 1, .most = UINT32_MAX},
    {"seconds", "S", "stop after S seconds (default 60, without --rounds)", gm_parse_count,
     offsetof(gm_mine_run, seconds), .least = 1, .most = UINT32_MAX},
    {"pattern", "MASK", "clues only in this grid's filled cells", gm_parse_mask,
     offsetof(gm_mine_run, mask), .effect = GM_BY_VALUE},
    {"against", "FILE", "leave out what this file holds; may repeat", gm_parse_texts,
     offsetof(gm_mine_run, against), .effect = GM_BY_PRESENCE},
    {0},
};

static bool name_search_file(gm_run *run, gm_failure *failure) {
    gm_mine_run *own = run->own;
    gm_output results;
    if (gm_output_plan(&results, run->pipeline.output[GM_RESULTS], failure) && results.path) {
        gm_buffer path = {0};
        gm_put_format(&path, "%s" GM_SEARCH_SUFFIX, results.path);
        own->file.path = gm_move_text(&run->arena, &path, failure);
    }
    gm_output_close(&results);
    if (own->file.path && !run->pipeline.resume && !run->pipeline.overwrite &&
        access(own->file.path, F_OK) == 0)
        return gm_fail(failure,
                       "a search is saved in %s; give --resume to go on with it, or --overwrite to "
                       "start afresh",
                       own->file.path);
    return own->file.path ? gm_guard_companion(run, strdup(own->file.path), failure)
                          : !gm_has_failed(failure);
}

static bool prepare(gm_run *run, gm_failure *failure) {
    gm_mine_run *own = run->own;
    run->uses_chance = run->pipeline.shares_records = true;
    own->seconds = own->seconds || own->rounds ? own->seconds : USUAL_SECONDS;
    if (!run->operand_count)
        run->pipeline.input_count = 0;
    return (!own->mask.side || gm_check_mask(&own->mask, (gm_shape){3, 3}, failure)) &&
           name_search_file(run, failure) && gm_read_first(run, &own->against, failure);
}

static void read_puzzles(gm_worker *worker) {
    const gm_mine_run *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    entry *kept = chunk->kept;
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            if (row.puzzle.cells && batch.cells != 81) {
                gm_refuse_size(worker, &row, "only 9x9 puzzles can be mined");
                return;
            }
            if (!gm_is_from_against(row.record))
                gm_count_row(worker, &row);
            /* One that gave up may be unique, so --against must still keep it out. */
            bool may_count = row.status == GM_GAVE_UP && gm_is_from_against(row.record);
            if (!row.puzzle.cells || (row.status != GM_UNIQUE && !may_count))
                continue;
            if (gm_is_from_against(row.record))
                kept[chunk->kept_count++].key =
                    gm_class_key(row.puzzle.board->shape, row.puzzle.cells);
            else if (gm_is_within_pattern(own->mask.side ? own->mask.cells : NULL,
                                          row.puzzle.cells))
                memcpy(kept[chunk->kept_count++].puzzle, row.puzzle.cells, 81);
            else
                chunk->tally.counter[OUTSIDE_PATTERN]++;
        }
    }
}

static void collect(gm_worker *worker) {
    gm_mine_run *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const entry *kept = chunk->kept;
    own->records += chunk->count;
    chunk->progress = -1;
    for (const entry *it = kept; it < kept + chunk->kept_count; it++) {
        if (!gm_is_from_against(chunk->records)) {
            gm_put(&own->starts, it->puzzle, sizeof it->puzzle);
            own->input_hash = gm_hash(own->input_hash, it->puzzle, sizeof it->puzzle);
        } else if (gm_remember(worker, it->key, NULL) == GM_ADDED) {
            own->input_hash = gm_hash_word(own->input_hash, it->key.low);
        }
    }
}

/* An interrupted search writes its best too. */
static void write_best(gm_worker *worker) {
    gm_run *run = worker->run;
    gm_mine_run *own = run->own;
    gm_board board = {{3, 3}, gm_usual_alphabet(GM_FROM_ONE, 9, false)};
    gm_mined *finds = gm_scratch(worker, own->count, sizeof *finds);
    size_t count;
    if (!finds || !gm_succeeded(worker, gm_list_finds(&own->miner, finds, &count)))
        return;
    if (count || !gm_is_cancelled(&run->solver))
        gm_put_header(&worker->chunk->rows[GM_RESULTS], &run->table[GM_RESULTS]);
    for (const gm_mined *it = finds; it < finds + count; it++)
        gm_write_result(worker, &(gm_row){.record = &(gm_record){.id = ++own->listed},
                                          .status = GM_UNIQUE,
                                          .puzzle = {&board, .cells = it->puzzle},
                                          .solution = it->solution,
                                          .own = it});
    if (gm_is_cancelled(&run->solver))
        gm_fail(&worker->chunk->failure, "interrupted");
}

static void put_progress(const gm_run *run, gm_buffer *line) {
    const gm_mine_run *own = run->own;
    if (own->best_clues)
        gm_put_format(line, "  best %u, %u clues", own->best_score, own->best_clues);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const gm_mine_run *own = run->own;
    uint64_t outside_pattern = run->outcome.tally.counter[OUTSIDE_PATTERN];
    if (!own->miner.rounds) /* a finished shard was resumed */
        return;
    gm_tell_count(facts, "rounds", "rounds ", own->miner.rounds);
    gm_note_count(facts, "resumed_rounds", own->resumed_rounds);
    if (own->resumed_rounds)
        gm_put_format(&facts->text, " (resumed after %" PRIu64 ")", own->resumed_rounds);
    gm_tell_count(facts, "scored", ", puzzles scored ", own->miner.scored);
    gm_tell_count(facts, "written", ", written ", own->listed);
    gm_put_char(&facts->text, '\n');
    if (outside_pattern)
        gm_warn(facts,
                "%" PRIu64 " of the starting puzzles had clues outside the pattern, and "
                "were left out",
                outside_pattern);
    if (own->listed < own->count)
        gm_warn(facts, "only %" PRIu64 " puzzles were found; a longer search may find more",
                own->listed);
}

static void release(gm_run *run) {
    gm_mine_run *own = run->own;
    if (own->file.path && own->miner.rounds && !gm_has_failed(&run->outcome.failure))
        unlink(own->file.path);
    gm_free_miner(&own->miner);
    gm_buffer_free(&own->starts);
}

GM_OWN_COLUMN(score, COUNT, gm_mined, own->score);

static const gm_column *const columns[] = {
    &gm_id_column, &gm_puzzle_column, &gm_solution_column, &gm_clues_column, &score_column, NULL,
};

const gm_command gm_mine_command = {
    .name = "mine",
    .purpose = "search for very hard puzzles, or for few clues",
    .about =
        "Starts from the puzzles of the files, or without files from nothing. Writes minimal,\n"
        "unique, inequivalent 9x9 puzzles, best first.\n",
    .examples = "gridmill mine -n 200 --seconds 60 | gridmill rate --format se\n"
                "gridmill mine --goal few-clues --rounds 2000 --seed 1 -o few.csv\n",
    .options = options,
    .shared_options = GM_TAKES_FIELD | GM_TAKES_THREADS | GM_TAKES_INVALID | GM_TAKES_STRICT |
                      GM_WRITES_ROWS | GM_TAKES_PUZZLE | GM_TAKES_SEED | GM_TAKES_SHARD |
                      GM_TAKES_BUDGET,
    .own_size = sizeof(gm_mine_run),
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,puzzle,solution,clues,score",
    .main_column = &gm_puzzle_column,
    .concludes_with_table = true,
    .on_giving_up = "is not started from",
    .prepare = prepare,
    .steps = {.parallel = read_puzzles,
              .ordered = collect,
              .after_input = gm_run_search,
              .conclude = write_best,
              .kept_size = sizeof(entry)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .put_progress = put_progress,
    .summarise = summarise,
    .release = release,
};
