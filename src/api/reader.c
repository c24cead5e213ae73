#include "api/reader.h"

#include <stdlib.h>

#include "api/hints.h"
#include "api/spelling.h"
#include "api/texts.h"
#include "grid/rules/writing.h"
#include "io/corpus.h"

enum {
    RUN = 4096,              /* records that are framed at once; their text stays in the cache */
    STACK_BYTES = 1300 << 10 /* detection may solve grids, to tell their boxes */
};

struct gm_reader {
    gm_corpus corpus;
    gm_hints hints;
    gm_input input;
    gm_failure failure;        /* of the input; it counts once its whole records are used up */
    gm_failure memory_failure; /* this counts at once */
    const volatile int *cancel;
    char *message;
    gm_arena settings, batch_memory;
    gm_buffer text, scratch;
    gm_record records[RUN];
    size_t first, end, framed; /* the latest batch has the records from `first` to `end` */
    uint64_t read;             /* how many there have been */
    gm_records batch;
};

static const char *keep(gm_reader *reader, const char *text) {
    return text ? gm_copy(&reader->settings, text, strlen(text), &reader->memory_failure) : NULL;
}

static bool check_going(gm_call *call, const gm_reader *reader) {
    if (gm_has_failed(&reader->memory_failure))
        return gm_end_call(call, GM_ERROR_MEMORY), false;
    return !gm_is_cancelled(&(gm_options){.cancel = reader->cancel}) ||
           !gm_end_call(call, GM_ERROR_CANCELLED);
}

static gm_error input_error(gm_call *call, const gm_reader *reader) {
    if (check_going(call, reader) && gm_has_failed(&reader->failure))
        gm_reject(call, GM_ERROR_INPUT, "%s", reader->failure.message);
    return call->error;
}

gm_error gm_open_hinted_reader(gm_call *call, const gm_hints *hints, const char *path,
                               gm_reader **reader) {
    *reader = NULL;
    if (!gm_check_stack(call, STACK_BYTES))
        return call->error;
    gm_reader *it = calloc(1, sizeof *it);
    if (!it)
        return gm_end_call(call, GM_ERROR_MEMORY);
    it->cancel = call->options.cancel;
    it->message = call->message;
    it->hints = *hints;
    it->hints.field = keep(it, hints->field);
    it->hints.answer_field = keep(it, hints->answer_field);
    it->hints.rules = keep(it, hints->rules);
    for (size_t i = 0; i < hints->carried_count; i++)
        it->hints.carried[i] = keep(it, hints->carried[i]);
    it->input.path = keep(it, path);
    if (!check_going(call, it)) {
        gm_arena_free(&it->settings);
        free(it);
        return call->error;
    }
    if (gm_corpus_open(&it->corpus, &it->input, &it->hints, it->cancel, &it->failure)) {
        *reader = it;
        return GM_SUCCESS;
    }
    input_error(call, it);
    gm_close_reader(it);
    return call->error;
}

void gm_close_reader(gm_reader *reader) {
    if (!reader)
        return;
    gm_corpus_close(&reader->corpus);
    gm_arena_free(&reader->settings);
    gm_arena_free(&reader->batch_memory);
    gm_buffer_free(&reader->text);
    gm_buffer_free(&reader->scratch);
    free(reader);
}

gm_error gm_read_parsed_batch(gm_call *call, gm_reader *reader, size_t most,
                              gm_parsed_batch *batch) {
    *batch = (gm_parsed_batch){0};
    if (!check_going(call, reader) || !gm_check_stack(call, STACK_BYTES))
        return call->error;
    if (reader->end == reader->framed) {
        reader->end = 0;
        reader->framed = gm_corpus_read(&reader->corpus, reader->records, RUN, &reader->text);
    }
    reader->first = reader->end;
    size_t left = reader->framed - reader->first;
    if (!left)
        return input_error(call, reader);
    gm_arena *memory = &reader->batch_memory;
    gm_arena_clear(memory);
    if (!gm_parse_records(&reader->corpus.layout, reader->records + reader->first,
                          most < left ? most : left,
                          (gm_batch_memory){memory, memory, &reader->memory_failure}, batch))
        return gm_end_call(call, GM_ERROR_MEMORY);
    reader->end += batch->records;
    reader->read += batch->records;
    return GM_SUCCESS;
}

uint64_t gm_line_of_record(const gm_reader *reader, size_t record) {
    return reader->records[reader->first + record].line;
}

gm_field_type gm_put_field(gm_buffer *to, const gm_reader *reader, size_t record, size_t field) {
    return gm_put_carried(to, &reader->corpus.layout, &reader->hints, field,
                          reader->records[reader->first + record].text);
}

gm_error gm_open_reader(const gm_parsing *known, const char *path, gm_reader **reader) {
    gm_call call;
    gm_hints hints;
    if (reader)
        *reader = NULL;
    if (!gm_begin_parsing(&call, known, &hints) || !gm_check_pointer(&call, path, 1, "path") ||
        !gm_check_pointer(&call, reader, 1, "reader") || !gm_check_stack(&call, STACK_BYTES) ||
        !gm_check_hinted_rules(&call, &hints))
        return call.error;
    return gm_open_hinted_reader(&call, &hints, path, reader);
}

static void *allocate(gm_reader *reader, size_t count, size_t item_size) {
    return gm_allocate(&reader->batch_memory, count, item_size, &reader->memory_failure);
}

/* Moves what the scratch holds to the batch. */
static gm_string take_scratch(gm_reader *reader) {
    gm_span text = gm_contents(&reader->scratch);
    reader->scratch.length = 0;
    if (reader->scratch.failed)
        gm_fail_memory(&reader->memory_failure);
    return (gm_string){
        gm_copy(&reader->batch_memory, text.at, gm_length(text), &reader->memory_failure),
        gm_length(text)};
}

static const char *const *spell_rules(gm_reader *reader, const gm_puzzles *puzzles) {
    const char **texts = allocate(reader, puzzles->count, sizeof *texts);
    for (size_t i = 0; texts && i < puzzles->count; i++) {
        bool is_repeated = i && puzzles->rules[i] == puzzles->rules[i - 1];
        if (!is_repeated)
            gm_put_rules(&reader->scratch, puzzles->rules[i]);
        texts[i] = is_repeated ? texts[i - 1] : take_scratch(reader).bytes;
    }
    return texts;
}

static const gm_string *copy_fields(gm_reader *reader, size_t records) {
    size_t each = reader->hints.carried_count;
    gm_string *fields = each ? allocate(reader, records * each, sizeof *fields) : NULL;
    for (size_t i = 0; fields && i < records * each; i++) {
        gm_field_type type = gm_put_field(&reader->scratch, reader, i / each, i % each);
        gm_string text = take_scratch(reader);
        fields[i] = type == GM_FIELD_ABSENT ? (gm_string){NULL, 0} : text;
    }
    return fields;
}

static gm_records publish(gm_reader *reader, gm_parsed_batch *read) {
    gm_puzzles *puzzles = &read->puzzles;
    uint64_t *lines = allocate(reader, read->records, sizeof *lines);
    if (puzzles->rules && !reader->hints.rules) {
        for (size_t i = 0; i < read->records; i++)
            read->reasons[i] = read->reasons[i] ? read->reasons[i] : GM_RULES_REFUSED;
        *puzzles = (gm_puzzles){.board = puzzles->board};
    }
    for (size_t i = 0; lines && i < read->records; i++)
        lines[i] = reader->records[reader->first + i].line;
    return (gm_records){.size = sizeof(gm_records),
                        .count = read->records,
                        .first_id = reader->read - read->records + 1,
                        .lines = lines,
                        .reasons = read->reasons,
                        .fields = copy_fields(reader, read->records),
                        .puzzle_count = puzzles->count,
                        .spelling = gm_spelling_of(puzzles->board),
                        .cells = puzzles->cells,
                        .marks = puzzles->marks,
                        .rules = puzzles->rules ? spell_rules(reader, puzzles) : NULL};
}

gm_error gm_read_batch(gm_reader *reader, size_t most, const gm_records **batch) {
    gm_call call = {.message = reader ? reader->message : NULL};
    gm_parsed_batch read;
    if (!gm_check_pointer(&call, batch, 1, "batch"))
        return call.error;
    *batch = NULL;
    if (!gm_check_pointer(&call, reader, 1, "reader") ||
        gm_read_parsed_batch(&call, reader, most ? most : RUN, &read) || !read.records)
        return call.error;
    reader->batch = publish(reader, &read);
    *batch = check_going(&call, reader) ? &reader->batch : NULL;
    return call.error;
}
