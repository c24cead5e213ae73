#include "words/wording.h"

#define MAY_REPEAT " Digits may repeat there if the other rules allow it."
#define ALSO_UNMARKED " Cells without one may do the same if the other rules allow it."

const char *const gm_ends_of_lines[2][2] = {{"left", "right"}, {"top", "bottom"}};

const gm_wording gm_wordings[GM_RULE_KINDS] = {
    [GM_DIAGONAL] = {"A marked diagonal holds every digit exactly once.",
                     {"falling diagonal: %h", -1},
                     {"rising diagonal: %h", 1}},
    [GM_WINDOKU] = {"Each window holds every digit exactly once.", {"windows of %b: %h"}},
    [GM_DISJOINT_SETS] = {"The cells that have the same place within their blocks form a set, "
                          "which holds every digit exactly once.",
                          {"sets for blocks of %b: %h"}},
    [GM_JIGSAW] = {"Each region holds every digit exactly once.", {"regions: %h"}},
    [GM_NO_BOXES] = {"The usual boxes of Sudoku do not apply."},
    [GM_ALL_DIFFERENT] = {"No digit is in two cells of a group.", {"group: %c"}},
    [GM_ANTI_KNIGHT] = {"Cells that are a chess knight's move apart (two rows and one column, or "
                        "one row and two columns) hold different digits."},
    [GM_ANTI_KING] = {"Cells that touch, even at a corner only, hold different digits."},
    [GM_ANTI_CONSECUTIVE] = {"Cells that share an edge never hold digits that differ by exactly "
                             "1."},
    [GM_WHITE_DOT] = {"Two cells that a white dot joins hold digits that differ by exactly "
                      "1." ALSO_UNMARKED,
                      {"white dot %j"}},
    [GM_BLACK_DOT] = {"Two cells that a black dot joins hold digits of which one is double the "
                      "other." ALSO_UNMARKED,
                      {"black dot %j"}},
    [GM_STRICT_KROPKI] = {"Where two cells share an edge and no white or black dot joins them, "
                          "their digits do not differ by exactly 1, and neither is double the "
                          "other."},
    [GM_X] = {"Two cells that an X joins hold digits that add up to 10." ALSO_UNMARKED, {"X %j"}},
    [GM_V] = {"Two cells that a V joins hold digits that add up to 5." ALSO_UNMARKED, {"V %j"}},
    [GM_STRICT_XV] = {"Where two cells share an edge and no X or V joins them, their digits add up "
                      "to neither 10 nor 5."},
    [GM_GREATER_THAN] = {"A greater-than sign joins two cells, and points at the one with the "
                         "smaller digit.",
                         {"greater-than sign, pointing at the cell named later, %j"}},
    [GM_THERMO] = {"Along a thermometer, starting at its bulb, each digit is greater than the one "
                   "before it, by any amount.",
                   {"thermometer from its bulb: %c"}},
    [GM_WHISPER] = {"Along a whisper line, each digit differs from the next by at least the line's "
                    "difference." MAY_REPEAT,
                    {"whisper line with difference %n: %c"}},
    [GM_RENBAN] = {"The digits on a renban line are all different, and are consecutive numbers in "
                   "any order, such as 3 1 2.",
                   {"renban line: %c"}},
    [GM_PALINDROME] = {"The digits along a palindrome line read the same from both ends.",
                       {"palindrome line: %c"}},
    [GM_CAGE] = {"The digits in a cage are all different, and add up to the cage's sum if it has "
                 "one.",
                 {"cage with sum %n: %c"},
                 {"cage without a sum: %c", 0}},
    [GM_SUM] = {"An equation holds when each cell in it is replaced by its digit." MAY_REPEAT,
                {"equation: %c = %n"}},
    [GM_ARROW] = {"The digits along an arrow add up to the digit in its circle." MAY_REPEAT,
                  {"arrow with its circle at %f: %c"}},
    [GM_LITTLE_KILLER] = {"The digits along a diagonal with a sum add up to that sum." MAY_REPEAT,
                          {"diagonal with sum %n: %c"}},
    [GM_SANDWICH] = {"A sandwich sum is the total of the digits that lie between the 1 and the "
                     "greatest digit in its row or column, without those two. It is 0 if they are "
                     "side by side.",
                     {"sandwich sum %n in %l"}},
    [GM_GIVEN] = {"A cell with a list of candidates holds one of them.", {"candidates of %f: %d"}},
    [GM_PAIR] = {"Along a chain, each digit and the next, in that order, are one of the pairs in "
                 "the chain's table.",
                 {"chain with table %t: %c"}},
    [GM_PAIR_X] = {"In a series, each digit and every later one, in that order, are one of the "
                   "pairs in the series' table.",
                   {"series with table %t: %c"}},
    [GM_NFA] =
        {"The digits along a path are checked with its table, where 1 2 to state 3 is a step "
         "for the digits 1 and 2. Start in state 1, and for each digit in turn take a step "
         "that the present state has for that digit. There must be a way to do so for all "
         "the digits, and to end in a final state.",
         {"path with table %t: %c"}},
    [GM_REGEX] = {"The digits of a pattern's cells, in order, match the whole pattern. There a "
                  "digit stands for itself, a dot for any digit, [124] or [1-3] for one of those, "
                  "and [^12] for any other. Round brackets group, and | separates alternatives. "
                  "What comes before * occurs any number of times, before + at least once, before "
                  "? at most once, before {2} twice, before {2,} at least twice, and before {2,4} "
                  "two to four times.",
                  {"pattern %p for the cells: %c"}},
    [GM_OR] = {"A choice lists alternatives in brackets, of which at least one holds. What is "
               "named within an alternative need not hold otherwise, and counts for no other rule.",
               {"choice among %i"}},
    [GM_AND] = {"A combination holds if all its parts do.", {"combination of %i"}},
    [GM_REGION_SUM_LINE] =
        {"The borders of the boxes, or of the regions if there are no boxes, cut "
         "a region sum line into stretches, whose digits all have the same "
         "sum." MAY_REPEAT,
         {"region sum line, by stretches: %c"}},
    [GM_EQUAL_SUM] = {"The digits in each segment of an equal sum line have the same "
                      "sum." MAY_REPEAT,
                      {"equal sum line, by segments: %c"}},
    [GM_DOUBLE_ARROW] = {"The digits at the two ends of a double arrow have the same sum as all "
                         "its other digits." MAY_REPEAT,
                         {"double arrow: %c"}},
    [GM_ZIPPER] = {"On a zipper line, every two digits that are equally far from the middle have "
                   "the same sum. If there is a middle cell, it holds that sum." MAY_REPEAT,
                   {"zipper line: %c"}},
    [GM_SAME_VALUES] = {"Matching sets of cells hold the same digits, each equally often, in any "
                        "order.",
                        {"%n matching sets: %c"}},
    [GM_QUAD] = {"Each digit of a quadruple is in its four cells, at least as often as it is "
                 "listed.",
                 {"quadruple with %q: %c"}},
    [GM_ENTROPIC] = {"Along an entropic line, no two of any three successive digits are both low "
                     "(1 2 3), both middle (4 5 6) or both high (7 8 9).",
                     {"entropic line: %c"}},
    [GM_MODULAR] = {"Along a line with modulus n, digits that are fewer than n places apart leave "
                    "different remainders when they are divided by n.",
                    {"line with modulus %n: %c"}},
    [GM_BETWEEN] = {"On a between line, every digit but those at the two ends is greater than one "
                    "end's digit and less than the other's." MAY_REPEAT,
                    {"between line: %c"}},
    [GM_X_SUM] = {"An X-sum is the total of the first x digits of its row or column, seen from its "
                  "side, where x is the first of those digits.",
                  {"X-sum %n in %l from the %e"}},
    [GM_SKYSCRAPER] = {"A skyscraper clue counts the digits of its row or column, seen from its "
                       "side, that are greater than all before them. The first always counts.",
                       {"skyscraper clue %n in %l from the %e"}},
    [GM_NUMBERED_ROOM] = {"A room clue is the digit in place x of its row or column, seen from its "
                          "side, where x is the digit in place 1.",
                          {"room clue %n in %l from the %e"}},
    [GM_INDEXING] = {"If a column index at row r, column c holds the digit d, then row r, column d "
                     "holds the digit c. If a row index at row r, column c holds d, then row d, "
                     "column c holds r.",
                     {"column index at each of: %c", 'C'},
                     {"row index at each of: %c", 'R'}},
    [GM_PILL_ARROW] =
        {"The first cells of a pill arrow are its pill. Their digits, read row by row "
         "and from left to right, spell a number that is the sum of its other digits." MAY_REPEAT,
         {"arrow with a pill of %n cells: %c"}},
    [GM_LOCKOUT] =
        {"The digits at the two ends of a lockout line differ, by at least its gap. Each "
         "other digit on it is less than both or greater than both." MAY_REPEAT,
         {"lockout line with gap %n: %c"}},
    [GM_SUM_LINE] =
        {"A sum line can be cut into stretches of successive cells, in each of which the "
         "digits add up to its sum." MAY_REPEAT,
         {"sum line with sum %n: %c"}},
    [GM_VALUE_INDEXING] =
        {"If the second cell of a pointer holds n, then the digit of its first cell "
         "comes again n places after the second.",
         {"pointer: %c"}},
    [GM_RELLIK_CAGE] =
        {"The digits in a rellik cage differ, and no choice of one or more of them adds "
         "up to its number.",
         {"rellik cage with number %n: %c"}},
    [GM_EQUALITY_CAGE] =
        {"The digits in an equality cage differ. Half of them are odd and half even. "
         "Half are below the mean of the board's least and greatest digit, and half above it.",
         {"equality cage: %c"}},
    [GM_HIDDEN_SKYSCRAPER] =
        {"A hidden skyscraper is the first digit of its row or column, seen from "
         "its side, that is less than one before it.",
         {"hidden skyscraper %n in %l from the %e"}},
    [GM_GLOBAL_ENTROPY] =
        {"Every square of 2 by 2 cells has a low digit (1 2 3), a middle digit (4 5 6) "
         "and a high digit (7 8 9)."},
    [GM_GLOBAL_MOD] =
        {"In every square of 2 by 2 cells, the digits leave all three remainders when "
         "they are divided by 3."},
    [GM_SUM_LOOP] =
        {"On a sum loop, the first cell follows the last. It can be cut into stretches of "
         "successive cells, in each of which the digits add up to its sum." MAY_REPEAT,
         {"sum loop with sum %n: %c"}},
    [GM_CONTAIN_AT_LEAST] =
        {"Each required digit is in its cells at least as often as it is listed.",
         {"required digits %q in: %c"}},
    [GM_CONTAIN_EXACT] = {"Each counted digit is in its cells exactly as often as it is listed.",
                          {"counted digits %q in: %c"}},
};
