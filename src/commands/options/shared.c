/* The options that several commands take. */
#include "api/hints.h"
#include "commands/command.h"

static bool parse_field(const gm_argument *it, gm_buffer *expected) {
    uint64_t number;
    bool is_sound = gm_read_count(gm_span_of(it->given), &number)
                        ? number && number <= UINT16_MAX
                        : *it->given && strlen(it->given) < GM_MAX_KEY;
    return is_sound ? gm_parse_text(it, expected)
                    : gm_expect(expected, "a name of up to 63 bytes, or a number from 1");
}

static bool parse_box(const gm_argument *it, gm_buffer *expected) {
    const char *fault = gm_read_box(it->given, it->setting);
    return !fault || gm_expect(expected, fault);
}

static bool parse_side(const gm_argument *it, gm_buffer *expected) {
    uint64_t side;
    gm_shape *shape = it->setting;
    return (gm_read_count(gm_span_of(it->given), &side) &&
            gm_side(*shape = gm_any_shape_of_side(side))) ||
           gm_expect(expected, "a number from 3 to 25");
}

static bool parse_alphabet(const gm_argument *it, gm_buffer *expected) {
    const char *fault = gm_read_alphabet(it->given, it->setting);
    if (fault)
        gm_put_format(expected, "an alphabet (%s)", fault);
    return !fault;
}

static bool parse_no_rules(const gm_argument *it, gm_buffer *expected) {
    return strcmp(it->given, "none") == 0
               ? gm_parse_text(it, expected)
               : gm_expect(expected, "only none here, since this command cannot honour rules");
}

bool gm_parse_format(const gm_argument *it, gm_buffer *expected) {
    *(const gm_sink **)it->setting = gm_sink_named(gm_span_of(it->given));
    return gm_parse_choice(&(gm_argument){it->option, &(uint64_t){0}, it->given}, expected);
}

#define AT(member) offsetof(gm_run, member)

const gm_option gm_shared_options[] = {
    {"limit", "N", "stop at N solutions; 0 counts them all (default 2, which proves uniqueness)",
     gm_parse_count, AT(solver.limit), GM_BY_VALUE, .initial = 2, .most = UINT64_MAX,
     .flag = GM_TAKES_SEARCH},
    {"max-guesses", "N", "give up on a puzzle when a search for it needs more than N guesses",
     gm_parse_count, AT(solver.max_guesses), GM_BY_VALUE, .initial = GM_UNLIMITED,
     .most = UINT64_MAX, .flag = GM_TAKES_BUDGET | GM_TAKES_SEARCH},
    {"plugin", "FILE.so", "a branching rule of your own, for branch=plugin; bench takes several",
     gm_parse_texts, AT(plugins), GM_BY_VALUE, .flag = GM_TAKES_SEARCH},
    {"symmetry", "none|rotate180|rotate90|mirror|flip|diagonal|full",
     "of the clues; mirror is left to right, flip top to bottom", gm_parse_choice, AT(symmetry),
     GM_BY_VALUE, .flag = GM_TAKES_SYMMETRY},
    {"answer-field", "NAME|N", "the field that holds the answer", parse_field,
     AT(hints.answer_field), GM_BY_VALUE, .flag = GM_TAKES_ANSWER_FIELD},
    {"seed", "N", "default: a fresh one, which the summary reports", gm_parse_count,
     AT(solver.seed), .most = UINT64_MAX, .flag = GM_TAKES_SEED},
    {"puzzle", NULL, "the arguments are one puzzle: a line, or one argument a row", gm_parse_switch,
     AT(is_one_puzzle), .letter = 'p', .flag = GM_TAKES_PUZZLE},
    {"interactive", NULL, "a puzzle a line on standard input, each answered at once",
     gm_parse_switch, AT(pipeline.is_interactive), .flag = GM_TAKES_INTERACTIVE},
    {"field", "NAME|N", "the field that holds the grid, by name or from 1", parse_field,
     AT(hints.field), GM_BY_VALUE, .flag = GM_TAKES_FIELD},
    {"box", "RxC", "the rows and columns of one box: 3x3 for a 9x9 board, 4x4 for a 16x16",
     parse_box, AT(hints.box), GM_BY_VALUE, .flag = GM_TAKES_BOARD},
    {"side", "N", "the side of the board, from 3 to 25, with its usual boxes if it has any",
     parse_side, AT(hints.box), GM_BY_VALUE, .flag = GM_TAKES_BOARD},
    {"alphabet", "CHARS", "the digits in order, such as 0123456789ABCDEF or 0-9A-F", parse_alphabet,
     AT(hints.alphabet), GM_BY_VALUE, .flag = GM_TAKES_BOARD},
    {"rules", "A,B",
     "of every puzzle: diagonal, windoku, disjoint, antiknight, antiking, nonconsecutive, latin; "
     "or a constraint string. none ignores the input's fields of rules",
     gm_parse_text, AT(hints.rules), GM_BY_VALUE, .flag = GM_TAKES_RULES},
    {"rules", "none", "ignore the input's fields of rules", parse_no_rules, AT(hints.rules),
     .effect = GM_BY_VALUE},
    {"output", "FILE",
     "the results (default: standard output); its ending selects the format, and .gz compresses",
     gm_parse_text, AT(pipeline.output[GM_RESULTS]), .letter = 'o', .flag = GM_TAKES_OUTPUT},
    {"columns", "A,B", "which columns, in which order; in.NAME and in.3 are the input's own",
     gm_parse_text, AT(columns), GM_BY_VALUE, .flag = GM_TAKES_COLUMNS},
    {"where", "'COLUMN OP VALUE'",
     "keep the rows that meet this; OP is =, !=, <, <=, >, >= or has. It may repeat, and name any "
     "column",
     gm_parse_texts, AT(question.where), GM_BY_VALUE, .flag = GM_TAKES_WHERE},
    {"format", "csv|tsv|json|jsonl|line|grid",
     "a table (default: CSV), the main result alone, or a ruled grid", gm_parse_format, AT(format),
     GM_BY_VALUE, .flag = GM_TAKES_FORMAT},
    {"format", "csv|tsv|json|jsonl|line|grid|html",
     "a table (default: CSV), the main result alone, a ruled grid, or pages to print",
     gm_parse_format, AT(format), GM_BY_VALUE, .flag = GM_TAKES_PAGE_FORMAT},
    {"format", "csv|tsv|json|jsonl", "of the table (default: CSV)", gm_parse_format, AT(format),
     GM_BY_VALUE, .flag = GM_TAKES_TABLE_FORMAT},
    {"invalid", "FILE", "report each clash and each malformed or unsolvable record", gm_parse_text,
     AT(pipeline.output[GM_REPORT]), GM_BY_PRESENCE, .flag = GM_TAKES_INVALID},
    {"summary", "FILE", "the closing summary as JSON", gm_parse_text,
     .offset = AT(pipeline.summary)},
    {"strict", NULL, "exit 1 unless every status is unique, solved, valid or ok", gm_parse_switch,
     AT(strict), .flag = GM_TAKES_STRICT},
    {"shard", "K/N",
     "do part K of N; `auto` asks Slurm or mpirun. {shard} in an output's name becomes K",
     gm_parse_text, AT(shard), .flag = GM_TAKES_SHARD},
    {"resume", NULL, "go on after an interrupted run with the same -o", gm_parse_switch,
     AT(pipeline.resume), .flag = GM_TAKES_RESUME},
    {"overwrite", NULL, "replace an unfinished run, a saved search or another shard's output",
     gm_parse_switch, .offset = AT(pipeline.overwrite)},
    {"threads", "N", "default: the processors that this process may use", gm_parse_count,
     AT(threads), .least = 1, .most = GM_MAX_THREADS, .letter = 'j', .flag = GM_TAKES_THREADS},
    {"quiet", NULL, "no progress and no summary", gm_parse_switch, AT(quiet), .letter = 'q'},
    {0},
};
