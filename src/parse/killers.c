#include "parse/killers.h"

#include "parse/puzzle.h"

enum { NO_CAGE = -1, CAGE_NUMBERS = 256 };

static bool add_cages(gm_rule_reader *reader, const int cage_of[81], const int sum_of[81]) {
    bool is_taken[81] = {false};
    for (uint16_t first = 0; first < 81; first++) {
        uint16_t cells[81];
        gm_rule cage = {GM_CAGE, sum_of[first], 0, .cells = cells};
        for (uint16_t cell = first; cell < 81 && !is_taken[first] && cage_of[first] != NO_CAGE;
             cell++) {
            if (cage_of[cell] != cage_of[first])
                continue;
            if (sum_of[cell] != cage.number)
                return gm_refuse(reader->fault,
                                 "Cage: r%dc%d and r%dc%d share one, but not its sum",
                                 first / 9 + 1, first % 9 + 1, cell / 9 + 1, cell % 9 + 1);
            cells[cage.count++] = cell;
            is_taken[cell] = cell != first;
        }
        if (cage.count && !gm_add_rule(reader->rules, cage))
            return gm_refuse(reader->fault, "Cage: past the limit of %d rules",
                             GM_MOST_OUTER_RULES);
    }
    return true;
}

/* The cell that an arrow points at, the same one if it holds none, or NO_CAGE off the board. */
static int follow(const char *text, int cell) {
    static const char arrows[] = "`^'<_>,v.";
    const char *arrow = text[cell] ? strchr(arrows, text[cell]) : NULL;
    int way = arrow ? (int)(arrow - arrows) : 4, row = cell / 9 + way / 3 - 1,
        column = cell % 9 + way % 3 - 1;
    return row >= 0 && row < 9 && column >= 0 && column < 9 ? 9 * row + column : NO_CAGE;
}

bool gm_read_short_killer(gm_rule_reader *reader, gm_span text) {
    static const char sums[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
    int cage_of[81], sum_of[81];
    if (gm_length(text) != 81)
        return gm_refuse(reader->fault, "Cage: a short killer has 81 cells, and this has %zu",
                         gm_length(text));
    for (int cell = 0; cell < 81; cell++) {
        int head = cell;
        for (int steps = 0; steps < 81 && head != NO_CAGE && follow(text.at, head) != head; steps++)
            head = follow(text.at, head);
        const char *sum = head == NO_CAGE ? NULL : memchr(sums, text.at[head], strlen(sums));
        if (!sum)
            return gm_refuse(reader->fault, "Cage: r%dc%d leads to no sum", cell / 9 + 1,
                             cell % 9 + 1);
        cage_of[cell] = head;
        sum_of[cell] = (int)(sum - sums);
    }
    /* A lone 0 is a cell in no cage. */
    for (int cell = 0; cell < 81; cell++) {
        int members = 0;
        for (int other = 0; other < 81 && !sum_of[cell]; other++)
            members += cage_of[other] == cage_of[cell];
        cage_of[cell] = members == 1 ? NO_CAGE : cage_of[cell];
    }
    return add_cages(reader, cage_of, sum_of);
}

bool gm_read_long_killer(gm_rule_reader *reader, gm_span text) {
    bool has_diagonals = gm_starts_with(text, "3x3:d:");
    int cage_of[81], sum_of[81];
    size_t count = 0;
    for (text.at += strlen("3x3::k:") + has_diagonals; text.at < text.end; count++) {
        gm_span word = {text.at, gm_find_any(text, ':', ':', ':')};
        uint64_t number;
        text.at = word.end + (word.end < text.end);
        if (!gm_read_count(word, &number) || number > UINT16_MAX)
            return gm_refuse(reader->fault,
                             "Cage: cell %zu of this long killer is no number up to 65535",
                             count + 1);
        sum_of[count % 81] = (int)(number / CAGE_NUMBERS);
        cage_of[count % 81] = number < CAGE_NUMBERS ? NO_CAGE : (int)(number % CAGE_NUMBERS);
    }
    if (count != 81)
        return gm_refuse(reader->fault, "Cage: a long killer has 81 cells, and this has %zu",
                         count);
    return gm_read_rules(reader, gm_span_of(has_diagonals ? "diagonal" : "")) &&
           add_cages(reader, cage_of, sum_of);
}
