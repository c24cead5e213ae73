#include "commands/export/examples.h"

#include <inttypes.h>

#include "base/escape.h"
#include "canon/classes.h"
#include "canon/copies.h"
#include "grid/rules/writing.h"
#include "words/prompt.h"

bool gm_refuse_example(gm_worker *worker, const gm_export_layout *layout, const gm_row *row,
                       const char *what) {
    return gm_fail(&worker->chunk->failure,
                   "%s, line %" PRIu64 " has %s, which the layout %s cannot hold; give --layout "
                   "jsonl or --layout chat",
                   gm_input_name(row->input), row->record->line, what, layout->name);
}

static bool add_prompt(gm_worker *worker, const gm_row *row, gm_example *example) {
    gm_chunk *chunk = worker->chunk;
    gm_buffer *text = &worker->field, messages = {0};
    text->length = 0;
    const char *refusal = gm_put_prompt(text, &example->puzzle);
    if (refusal)
        return gm_fail(&chunk->failure, "%s, line %" PRIu64 ": %s; give --layout jsonl",
                       gm_input_name(row->input), row->record->line, refusal);
    gm_put_string(&messages, "[{\"role\":\"user\",\"content\":");
    gm_put_json_text(&messages, gm_contents(text));
    gm_put_string(&messages, "}]");
    messages.failed |= text->failed;
    example->prompt = gm_move_text(&chunk->arena, &messages, &chunk->failure);
    return example->prompt;
}

static bool spell_out_boxes(gm_chunk *chunk, const gm_row *row, gm_puzzle *puzzle) {
    gm_shape shape = puzzle->board->shape;
    const gm_rules *rules = puzzle->rules ? puzzle->rules : &(gm_rules){.shape = shape};
    gm_rule_store store;
    if (!(rules = gm_with_boxes_as_regions(rules, &store)))
        return gm_fail(&chunk->failure,
                       "%s, line %" PRIu64 ": with its %ux%u boxes written out, it is past the "
                       "limit of %d rules, or of %d cells named in them",
                       gm_input_name(row->input), row->record->line, shape.box_rows, shape.box_cols,
                       GM_MOST_OUTER_RULES, GM_MOST_RULE_CELLS);
    puzzle->rules = gm_copy_rules(&chunk->arena, rules, &chunk->failure);
    puzzle->has_own_rules = true;
    return puzzle->rules;
}

static bool needs_boxes_spelled(const gm_example_order *order, const gm_puzzle *puzzle) {
    return order->layout->holds_any_puzzle && !gm_has_usual_boxes(puzzle->board->shape) &&
           (puzzle->rules || order->layout->has_prompts || !order->knows_boxes);
}

/* The original has the usual alphabet, and carries all its rules. */
static bool make_original(gm_worker *worker, const gm_export_layout *layout, const gm_row *row,
                          uint8_t *cells, gm_puzzle *puzzle) {
    gm_chunk *chunk = worker->chunk;
    gm_shape shape = row->puzzle.board->shape;
    *puzzle = gm_with_cells(row->puzzle, memcpy(cells, row->puzzle.cells, gm_cells(shape)));
    if (puzzle->rules && !layout->holds_any_puzzle) {
        if (!gm_amounts_to_plain(&row->puzzle, &shape, cells))
            return gm_refuse_example(worker, layout, row, "rules");
        puzzle->rules = NULL;
    }
    puzzle->has_own_rules = puzzle->rules;
    gm_board board = {shape, gm_usual_alphabet(GM_FROM_ONE, gm_side(shape), false)};
    if (memcmp(&board, puzzle->board, sizeof board) != 0)
        puzzle->board = gm_copy(&chunk->arena, &board, sizeof board, &chunk->failure);
    return puzzle->board;
}

gm_example *gm_make_examples(gm_worker *worker, const gm_example_order *order, const gm_row *row) {
    gm_chunk *chunk = worker->chunk;
    size_t count = 1 + order->copies, cells = gm_cells(row->puzzle.board->shape);
    gm_example *all = gm_allocate(&chunk->arena, count, sizeof *all, &chunk->failure);
    uint8_t *grids = gm_allocate(&chunk->arena, count, 2 * cells, &chunk->failure);
    gm_puzzle original;
    gm_copier copier;
    if (!all || !grids || !make_original(worker, order->layout, row, grids, &original) ||
        !gm_begin_copies(&copier, &original, worker->run->solver.seed, row->record->id,
                         order->copies, &chunk->arena, &chunk->failure))
        return NULL;
    memcpy(grids + cells, row->solution, cells);
    for (size_t i = 0; i < count; i++, grids += 2 * cells) {
        all[i] = (gm_example){i ? gm_make_copy(&copier, i - 1, row->solution, grids, grids + cells)
                                : original,
                              grids + cells, .starts_group = i == 0};
        if (order->kept_rules && all[i].puzzle.rules != original.rules) {
            gm_fail(&chunk->failure,
                    "--keep: %s does not hold for the --copies of %s, line %" PRIu64
                    "; our column rules does",
                    order->kept_rules, gm_input_name(row->input), row->record->line);
            return NULL;
        }
        if ((needs_boxes_spelled(order, &original) &&
             !spell_out_boxes(chunk, row, &all[i].puzzle)) ||
            (order->layout->has_prompts && !add_prompt(worker, row, &all[i])))
            return NULL;
    }
    return all;
}
