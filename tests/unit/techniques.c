/* The techniques, against the single steps of the HoDoKu project's regression library. */
#include <stdio.h>
#include <zlib.h>

#include "rating/technique.h"
#include "support/unit.h"

/* Its codes that have a technique here. Its other variants allow missing candidates or groups. */
static const struct {
    const char *codes, *technique;
} matches[] = {
    {"0000", "last cell"},
    {"0002", "hidden single"},
    {"0003", "naked single"},
    {"0100", "pointing"},
    {"0101", "claiming"},
    {"0110-1 0200", "naked pair"},
    {"0111-1 0201", "naked triple"},
    {"0202", "naked quad"},
    {"0210", "hidden pair"},
    {"0211", "hidden triple"},
    {"0212", "hidden quad"},
    {"0300", "X-wing"},
    {"0301", "swordfish"},
    {"0302", "jellyfish"},
    {"0600-1 0601-1 0602-1 0603-1", "unique rectangle"},
    {"0610", "bivalue"},
    {"0800", "XY-wing"},
    {"0801", "XYZ-wing"},
    {"0400 0401 0403 0404 0701 0702 0703 0706 0707-1 0707-2 0708-1 0708-2 0803", "chain"},
};

/* Collects what finds remove. A placement removes the rest of its cell, and its digit's peers. */
static void collect(void *context, const gm_find *find) {
    gm_cell_set *removed = context;
    for (unsigned digit = 0; digit < 9; digit++) {
        removed[digit] |= find->removed[digit];
        if (find->cell != GM_NO_CELL)
            removed[digit] |= digit == find->digit ? gm_peers[find->cell] : gm_only(find->cell);
    }
    if (find->cell != GM_NO_CELL)
        removed[9 + find->digit] |= gm_only(find->cell);
}

/* Takes a candidate like 436, for 4 in r3c6, off a list. */
static bool take_candidate(char **list, unsigned *cell, unsigned *digit) {
    unsigned number = (unsigned)strtoul(*list, list, 10);
    *digit = number / 100 - 1;
    *cell = (number / 10 % 10 - 1) * 9 + number % 10 - 1;
    return number;
}

static bool finds_the_step(const char *technique, char *fields[7]) {
    static gm_technique_search search;
    uint8_t givens[81] = {0}, *given = givens;
    gm_cell_set removed[18] = {0};
    gm_candidate_grid grid;
    unsigned cell, digit;
    for (const char *at = fields[3]; *at; at++)
        if (*at != '+')
            *given++ = (uint8_t)(*at == '.' ? 0 : *at - '0');
    gm_start_candidates(&grid, givens);
    while (take_candidate(&fields[4], &cell, &digit))
        gm_remove_candidate(&grid, cell, digit);
    search = (gm_technique_search){.options = &(gm_options)GM_OPTIONS_INIT,
                                   .grid = &grid,
                                   .region = GM_EVERYWHERE,
                                   .limit = UINT8_MAX,
                                   .watch = collect,
                                   .context = removed};
    for (search.technique = gm_techniques; search.technique->name; search.technique++)
        if (strncmp(search.technique->name, technique, strlen(technique)) == 0)
            search.technique->find(&search);
    bool has_all = true;
    for (unsigned placed = 0; placed < 2; placed++)
        while (take_candidate(&fields[5 + placed], &cell, &digit))
            has_all &= (removed[9 * placed + digit] & gm_only(cell)) != 0;
    return has_all;
}

static const char *technique_for(const char *code) {
    for (size_t i = 0; i < sizeof matches / sizeof *matches; i++) {
        const char *at = strstr(matches[i].codes, code);
        if (at && at[strlen(code)] != '-')
            return matches[i].technique;
    }
    return NULL;
}

TEST(each_listed_step_is_found) {
    const char *folder = getenv("GRIDMILL_CORPORA");
    char line[4096];
    snprintf(line, sizeof line, "%s/techniques.txt.gz", folder ? folder : "../shared/corpora");
    gzFile file = gzopen(line, "r");
    if (!file) {
        print_message("the public corpora are absent; set GRIDMILL_CORPORA\n");
        skip();
    }
    unsigned tried = 0, missed = 0;
    for (unsigned number = 1; gzgets(file, line, sizeof line); number++) {
        char *rest = line, *fields[7];
        for (size_t i = 0; i < 7; i++)
            fields[i] = strsep(&rest, ":");
        const char *technique = line[0] == '\0' && fields[6] ? technique_for(fields[1]) : NULL;
        tried += technique != NULL;
        if (technique && !finds_the_step(technique, fields)) {
            print_message("line %u: no %s (%s)\n", number, technique, fields[1]);
            missed++;
        }
    }
    gzclose(file);
    print_message("%u steps tried\n", tried);
    assert_true(tried > 600);
    assert_int_equal(missed, 0);
}

RUN_TESTS(cmocka_unit_test(each_listed_step_is_found))
