/* The five commands under `gridmill dataset`. */
#include "cli/command.h"
#include "jobs/jobs.h"

#define DATASET_OPTIONS GM_RUN_OPTIONS GM_READ_OPTIONS "invalid "

const gm_command gm_dedup_command = {
    .name = "dataset dedup",
    .purpose = "keep the first puzzle of each equivalence class",
    .operands = "[FILE...]",
    .about = "Writes the input's own header and records. Malformed records are kept.\n",
    .examples = "gridmill dataset dedup train.csv --against test.csv -o clean.csv\n",
    .options = DATASET_OPTIONS "against by strict resume",
    .recipe = &gm_dedup_recipe,
};

static bool settle_audit(gm_request *request, gm_failure *failure) {
    (void)failure;
    request->settings.hints.wants_answers = true;
    return true;
}

const gm_command gm_audit_command = {
    .name = "dataset audit",
    .purpose = "find what is wrong with a data set",
    .operands = "[FILE...]",
    .about =
        "Writes a row for each finding, and exits 1 if there is any: malformed, invalid,\n"
        "unsolvable, multiple, wrong_answer, duplicate (within a file), leak (between files).\n",
    .examples = "gridmill dataset audit train.csv test.csv\n",
    .options = DATASET_OPTIONS "answer-field columns resume",
    .recipe = &gm_audit_recipe,
    .settle = settle_audit,
};

static bool settle_augment(gm_request *request, gm_failure *failure) {
    request->settings.uses_chance = true;
    if (!gm_given(request, "copies"))
        request->settings.copies = 1;
    return request->settings.copies || gm_fail(failure, "--copies must be at least 1");
}

const gm_command gm_augment_command = {
    .name = "dataset augment",
    .purpose = "make equivalent forms of each puzzle",
    .operands = "[FILE...]",
    .about = "`source` is the record's id. A record without a solution gets one row, with none.\n",
    .examples = "gridmill dataset augment train.csv --copies 100 --seed 1 -o more.csv.gz\n",
    .options = GM_PUZZLE_OPTIONS "copies seed",
    .recipe = &gm_augment_recipe,
    .settle = settle_augment,
};

static bool settle_export(gm_request *request, gm_failure *failure) {
    gm_settings *settings = &request->settings;
    settings->uses_chance = settings->copies || settings->test > 0;
    return strcmp(settings->output[GM_RESULTS], "-") != 0 ||
           gm_fail(failure, "dataset export needs a folder, named with -o");
}

const gm_command gm_export_command = {
    .name = "dataset export",
    .purpose = "write arrays for training, split without leaks",
    .operands = "-o FOLDER [FILE...]",
    .about = "Exports the unique puzzles with their solutions, and counts the rest. Equivalent\n"
             "puzzles always land in the same split. Only the training split gets copies.\n",
    .examples = "gridmill dataset export puzzles.csv.gz -o set --layout hrm --test 0.1 --seed 1\n",
    .options = DATASET_OPTIONS "layout test copies seed strict",
    .recipe = &gm_export_recipe,
    .settle = settle_export,
};

static bool settle_score(gm_request *request, gm_failure *failure) {
    const char *predictions = request->settings.predictions;
    bool reads_standard_input = !request->operand_count;
    for (size_t i = 0; i < request->operand_count; i++)
        reads_standard_input |= strcmp(request->operands[i], "-") == 0;
    if (!predictions)
        return gm_fail(failure, "dataset score needs --predictions FILE");
    return !reads_standard_input || strcmp(predictions, "-") != 0 ||
           gm_fail(failure, "the puzzles and the predictions cannot both be standard input");
}

const gm_command gm_score_command = {
    .name = "dataset score",
    .purpose = "score a model's predictions",
    .operands = "--predictions FILE [FILE...]",
    .about =
        "Pairs puzzles and predictions in order. A prediction is correct if it obeys the rules\n"
        "and keeps the givens, so any right solution counts. An unreadable one is wrong.\n",
    .examples = "gridmill dataset score test.csv --predictions model.txt --summary accuracy.json\n",
    .options = DATASET_OPTIONS "predictions answer-field columns format strict",
    .recipe = &gm_score_recipe,
    .settle = settle_score,
};
