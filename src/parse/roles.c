#include "parse/roles.h"

#include "parse/json.h"

/* clang-format off */
#define NAME(name, role) {name, GM_ROLE_##role, false}
#define STEM(name, role) {name, GM_ROLE_##role, true}

const gm_field_name gm_field_names[] = {
    NAME("puzzle", PUZZLE), NAME("quiz", PUZZLE), NAME("quizze", PUZZLE), NAME("sudoku", PUZZLE),
    NAME("grid", PUZZLE), NAME("board", PUZZLE), NAME("given", PUZZLE), NAME("mission", PUZZLE),
    NAME("clue", PUZZLE), NAME("unsolved", PUZZLE),
    NAME("question", QUESTION), NAME("input", QUESTION), NAME("problem", QUESTION),
    NAME("task", QUESTION), NAME("prompt", QUESTION),
    NAME("query", PROMPT), NAME("user", PROMPT), NAME("human", PROMPT), NAME("system", PROMPT),
    NAME("request", PROMPT), NAME("doc", PROMPT), NAME("example", PROMPT), NAME("demo", PROMPT),
    NAME("argument", PROMPT), NAME("context", PROMPT),
    NAME("rule", RULES), NAME("constraint", RULES), NAME("cage", RULES), NAME("jigsaw", RULES),
    NAME("variant", RULES), NAME("ruleset", RULES), NAME("rule_text", RULES),
    NAME("rules_text", RULES), NAME("extra_rule", RULES), NAME("special_rule", RULES),
    NAME("additional_rule", RULES), NAME("variant_rule", RULES), NAME("puzzle_rule", RULES),
    NAME("game_rule", RULES), NAME("extra_constraint", RULES), NAME("variant_constraint", RULES),
    NAME("additional_constraint", RULES), NAME("sudoku_variant", RULES), NAME("extra_region", RULES),
    NAME("kind", KIND), NAME("category", KIND), NAME("title", KIND), NAME("box", KIND),
    NAME("boxe", KIND), NAME("mode", KIND), NAME("style", KIND), NAME("line", KIND),
    NAME("solved", REFERENCE), NAME("target", REFERENCE), NAME("label", REFERENCE),
    NAME("gt", REFERENCE), NAME("ref", REFERENCE), NAME("ideal", REFERENCE),
    NAME("answer_key", REFERENCE),
    NAME("solution", SOLUTION),
    NAME("answer", ANSWER), NAME("final_answer", ANSWER),
    NAME("prediction", PREDICTION), NAME("predicted", PREDICTION), NAME("pred", PREDICTION),
    NAME("predicted_solution", PREDICTION), NAME("predicted_answer", PREDICTION),
    NAME("predicted_grid", PREDICTION), NAME("pred_solution", PREDICTION),
    NAME("pred_answer", PREDICTION), NAME("model_prediction", PREDICTION),
    NAME("model_output", PREDICTION), NAME("model_answer", PREDICTION),
    NAME("model_solution", PREDICTION), NAME("model_response", PREDICTION),
    NAME("model_completion", PREDICTION), NAME("llm_output", PREDICTION),
    NAME("llm_answer", PREDICTION), NAME("llm_response", PREDICTION),
    NAME("generation", PREDICTION), NAME("generated", PREDICTION),
    NAME("generated_text", PREDICTION),
    NAME("response", RESPONSE), NAME("completion", RESPONSE), NAME("choice", RESPONSE),
    NAME("candidate", RESPONSE), NAME("reply", RESPONSE), NAME("assistant", RESPONSE),
    NAME("resp", RESPONSE), NAME("raw_response", RESPONSE), NAME("response_text", RESPONSE),
    NAME("raw_output", RESPONSE), NAME("output_text", RESPONSE),
    NAME("output", OUTPUT),
    NAME("content", TEXT), NAME("text", TEXT), NAME("part", TEXT), NAME("body", TEXT),
    NAME("result", TEXT), NAME("value", TEXT),
    NAME("message", CHAT), NAME("conversation", CHAT), NAME("chat", CHAT), NAME("dialogue", CHAT),
    NAME("history", CHAT), NAME("turn", CHAT),
    NAME("role", SPEAKER), NAME("from", SPEAKER), NAME("speaker", SPEAKER), NAME("author", SPEAKER),
    NAME("type", SPEAKER),
    NAME("analysis", REASONING), NAME("cot", REASONING), NAME("scratchpad", REASONING),
    NAME("explanation", REASONING),
    NAME("custom_id", ID), NAME("puzzle_id", ID), NAME("question_id", ID), NAME("problem_id", ID),
    NAME("id", ID), NAME("task_id", ID), NAME("doc_id", ID), NAME("uid", ID), NAME("idx", ID),
    NAME("index", ID),
    NAME("status", STATUS),
    NAME("detail", REMARK), NAME("error", REMARK), NAME("model", REMARK), NAME("usage", REMARK),
    NAME("refusal", REMARK), NAME("finish_reason", REMARK), NAME("tool_call", REMARK),

    /* A stem can only rule a field out as the prediction, so a false match costs a question. */
    STEM("reasoning", REASONING), STEM("think", REASONING), STEM("thought", REASONING),
    STEM("rationale", REASONING),
    STEM("prompt", PROMPT), STEM("instruction", PROMPT), STEM("shot", PROMPT),
    STEM("truth", REFERENCE), STEM("true", REFERENCE), STEM("gold", REFERENCE),
    STEM("expected", REFERENCE), STEM("correct", REFERENCE), STEM("reference", REFERENCE),
    STEM("target", REFERENCE),
    STEM("token", REMARK), STEM("logprob", REMARK), STEM("symmetr", REMARK),
    STEM("rule", KIND), STEM("constraint", KIND), STEM("region", KIND), STEM("variant", KIND),
    STEM("layout", KIND), STEM("type", KIND), STEM("description", KIND),
    /* These leave the role open, and only show that a word is a field's name. */
    STEM("pred", UNKNOWN), STEM("answer", UNKNOWN), STEM("solution", UNKNOWN),
    STEM("output", UNKNOWN), STEM("response", UNKNOWN), STEM("complet", UNKNOWN),
    STEM("generat", UNKNOWN), STEM("guess", UNKNOWN), STEM("result", UNKNOWN), STEM("text", UNKNOWN),
    {"", GM_ROLE_UNKNOWN, false},
};
/* clang-format on */

static bool is_spelling_of(const char *plain, const char *name) {
    for (; *name; name++)
        if (*name != '_' && *plain++ != *name)
            return false;
    return !plain[*plain == 's'];
}

const gm_field_name *gm_look_up_name(gm_span name) {
    char plain[GM_MAX_NAME] = "";
    for (size_t length = 0; name.at < name.end && length + 1 < sizeof plain; name.at++)
        if (*name.at != '_' && *name.at != '-' && *name.at != ' ')
            plain[length++] = (char)(gm_is_letter(*name.at) ? *name.at | 0x20 : *name.at);
    const gm_field_name *row = gm_field_names;
    /* Two letters rule out nearly every row. No name has `_` among them. */
    for (; !row->is_stem; row++)
        if (memcmp(row->name, plain, 2) == 0 && is_spelling_of(plain, row->name))
            return row;
    while (*row->name && !strstr(plain, row->name))
        row++;
    return row;
}

bool gm_names_a_puzzle(gm_span name) {
    gm_role role = gm_role_of(name);
    return role == GM_ROLE_PUZZLE || role == GM_ROLE_QUESTION;
}

/* A model may well answer "error", and a sentence may have a stem in it. */
bool gm_is_known_name(gm_span name) {
    const gm_field_name *row = gm_look_up_name(name);
    return *row->name && row->role != GM_ROLE_REMARK && !(row->is_stem && gm_find_char(name, ' '));
}

bool gm_names_an_answer(gm_span name) {
    gm_role role = gm_role_of(name);
    return role >= GM_ROLE_REFERENCE && role <= GM_ROLE_OUTPUT;
}
