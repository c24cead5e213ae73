/* A condition on one cell becomes its candidates, and one on two cells a relation, of which each
 * pair has only one. Cells that must differ, for whatever reason, are rivals. */
#include "canon/normal.h"

#include "base/hash.h"
#include "grid/units.h"

typedef struct builder {
    gm_normal_form *form;
    uint8_t digit[GM_MAX_SIDE + 1];
    bool is_identity, is_complement;
    uint16_t pair_after[81][81]; /* one past the index of two cells' pair, or 0 */
} builder;

static uint32_t renamed(const builder *it, uint32_t digits) {
    uint32_t mask = 0;
    if (it->is_identity)
        return digits;
    FOR_EACH_BIT (bit, digits)
        mask |= 1U << (it->digit[bit + 1] - 1);
    return mask;
}

/* Rivals. */

static uint64_t *rivals_of(gm_normal_form *form, size_t cell) {
    return form->rivals + cell * form->words;
}

static bool are_rivals(const gm_normal_form *form, size_t a, size_t b) {
    return form->rivals[a * form->words + b / 64] >> b % 64 & 1;
}

/* Makes each two of the cells rivals, or no rivals. Until the end, a cell is its own rival too. */
static void set_rivals(gm_normal_form *form, const uint16_t *cells, size_t count, bool are) {
    uint64_t set[GM_CELL_WORDS] = {0};
    for (size_t i = 0; i < count; i++)
        set[cells[i] / 64] |= (uint64_t)1 << cells[i] % 64;
    for (size_t i = 0; i < count; i++) {
        uint64_t *rivals = rivals_of(form, cells[i]);
        for (size_t word = 0; word < form->words; word++)
            rivals[word] = are ? rivals[word] | set[word] : rivals[word] & ~set[word];
    }
}

static void list_unit(gm_shape shape, unsigned unit, uint16_t *cells) {
    for (unsigned i = 0; i < gm_side(shape); i++)
        cells[i] = (uint16_t)gm_unit_cell(shape, unit, i);
}

static bool has_boxes(const gm_normal_form *form, gm_shape shape) {
    bool has = gm_side(shape) == form->side && gm_box_is_legal(shape.box_rows, shape.box_cols);
    for (unsigned box = 0; has && box < form->side; box++) {
        uint16_t cells[GM_MAX_SIDE];
        list_unit(shape, 2 * form->side + box, cells);
        for (unsigned i = 0; i < form->side; i++)
            for (unsigned k = 0; k < i; k++)
                has &= are_rivals(form, cells[i], cells[k]);
    }
    return has;
}

static gm_shape find_boxes(const gm_normal_form *form) {
    gm_shape shape = gm_shape_of_side(form->side);
    for (unsigned rows = form->side; rows && !has_boxes(form, shape); rows--)
        shape = (gm_shape){(uint8_t)rows, (uint8_t)(form->side / rows)};
    return shape;
}

static void drop_units(gm_normal_form *form) {
    for (unsigned unit = 0; unit < 3 * form->side; unit++) {
        uint16_t cells[GM_MAX_SIDE];
        list_unit(form->boxes, unit, cells);
        set_rivals(form, cells, form->side, false);
    }
    for (size_t word = 0; word < (size_t)form->cells * form->words; word++)
        form->has_rivals |= form->rivals[word] != 0;
}

/* Candidates and pairs. */

static void narrow(builder *it, unsigned cell, uint32_t digits) {
    it->form->has_narrowed |= digits != (1U << it->form->side) - 1;
    it->form->candidates[cell] &= renamed(it, digits);
}

static gm_relation reversed(const gm_relation *relation) {
    gm_relation back = {{0}};
    for (unsigned first = 0; first < 9; first++)
        FOR_EACH_BIT (second, relation->partners[first])
            back.partners[second] |= (uint16_t)(1U << first);
    return back;
}

static void relate(builder *it, unsigned a, unsigned b, gm_relation relation) {
    gm_normal_form *form = it->form;
    if (a == b) {
        uint32_t digits = 0;
        for (unsigned d = 0; d < form->side; d++)
            digits |= relation.partners[d] & 1U << d;
        narrow(it, a, digits);
        return;
    }
    unsigned low = a < b ? a : b, high = a + b - low;
    relation = a < b ? relation : reversed(&relation);
    bool is_new = !it->pair_after[low][high];
    if (is_new) {
        form->pairs[form->pair_count] = (gm_related_pair){.cell = {(uint8_t)low, (uint8_t)high}};
        it->pair_after[low][high] = (uint16_t)++form->pair_count;
    }
    uint16_t *partners = form->pairs[it->pair_after[low][high] - 1].relation.partners;
    for (unsigned d = 0; d < form->side; d++) {
        uint16_t *own = &partners[it->digit[d + 1] - 1];
        *own = (uint16_t)(renamed(it, relation.partners[d]) & (is_new ? UINT16_MAX : *own));
    }
}

/* Cells are rivals if their relation keeps them apart, or if a chain of relations orders them. So a
 * thermometer is the same as its pieces. */
static void derive_rivals(gm_normal_form *form) {
    uint64_t below[81][2] = {{0}};
    for (const gm_related_pair *it = form->pairs; it < form->pairs + form->pair_count; it++) {
        unsigned lower = 0, equal = 0, higher = 0;
        for (unsigned d = 0; d < form->side; d++) {
            lower |= it->relation.partners[d] & ((1U << d) - 1);
            equal |= it->relation.partners[d] >> d & 1;
            higher |= (unsigned)it->relation.partners[d] >> (d + 1);
        }
        if (equal)
            continue;
        set_rivals(form, (uint16_t[]){it->cell[0], it->cell[1]}, 2, true);
        unsigned greater = it->cell[!lower], less = it->cell[!!lower];
        if (!lower != !higher)
            below[greater][less / 64] |= (uint64_t)1 << less % 64;
    }
    for (size_t middle = 0; middle < form->cells; middle++) {
        for (size_t top = 0; top < form->cells && (below[middle][0] | below[middle][1]); top++) {
            if (below[top][middle / 64] >> middle % 64 & 1) {
                below[top][0] |= below[middle][0];
                below[top][1] |= below[middle][1];
            }
        }
    }
    for (size_t top = 0; top < form->cells; top++)
        for (size_t word = 0; word < 2; word++)
            FOR_EACH_BIT (bit, below[top][word])
                set_rivals(form, (uint16_t[]){(uint16_t)top, (uint16_t)(64 * word + bit)}, 2, true);
}

/* Keeps those that say more than the rivals do. */
static void finish_pairs(gm_normal_form *form) {
    size_t kept = 0;
    derive_rivals(form);
    for (size_t i = 0; i < form->pair_count; i++) {
        gm_related_pair it = form->pairs[i];
        unsigned differ = are_rivals(form, it.cell[0], it.cell[1]), all = (1U << form->side) - 1;
        bool says_more = false;
        for (unsigned d = 0; d < form->side; d++) {
            it.relation.partners[d] &= (uint16_t) ~(differ << d);
            says_more |= it.relation.partners[d] != (all & ~(differ << d));
        }
        gm_relation back = reversed(&it.relation);
        it.hash[0] = gm_hash(0, &it.relation, sizeof back);
        it.hash[1] = gm_hash(0, &back, sizeof back);
        if (says_more)
            form->pairs[kept++] = it;
    }
    form->pair_count = kept;
}

/* Terms. */

/* Lists the cells after those of the earlier terms. A sum has each cell once, with its weight. */
static gm_term list_cells(gm_normal_form *form, const gm_condition *of) {
    gm_term term = {of->demand, of->number, .first = form->term_cell_count};
    struct gm_term_cell *cells = form->term_cells + term.first;
    int32_t weight[81] = {0};
    for (size_t i = 0; i < of->count; i++)
        weight[of->cells[i]] += of->demand == GM_TOTAL && of->weights ? of->weights[i] : 1;
    for (size_t i = 0; i < of->count; weight[of->cells[i++]] = 0)
        if (weight[of->cells[i]])
            cells[term.count++] = (struct gm_term_cell){of->cells[i], weight[of->cells[i]]};
    return term;
}

/* A sum of at most two cells. */
static void tabulate(builder *it, const gm_term *term) {
    const struct gm_term_cell *cells = it->form->term_cells + term->first;
    struct gm_term_cell a = term->count ? cells[0] : (struct gm_term_cell){0, 0};
    struct gm_term_cell b = term->count == 2 ? cells[1] : (struct gm_term_cell){a.cell, 0};
    gm_relation relation = {{0}};
    for (int first = 1; first <= (int)it->form->side; first++)
        for (int second = 1; second <= (int)it->form->side; second++)
            if (a.weight * first + b.weight * second == term->number)
                relation.partners[first - 1] |= (uint16_t)(1U << (second - 1));
    relate(it, a.cell, b.cell, relation);
}

static void rename_term(builder *it, gm_term *term, const gm_condition *of) {
    gm_normal_form *form = it->form;
    if (of->demand == GM_ACCEPTED || of->demand == GM_CHOSEN) {
        gm_edge_block *block = form->diagrams.blocks + form->diagrams.block_count;
        term->demand = GM_ACCEPTED;
        term->number = gm_add_diagrams(&form->diagrams, of);
        for (; block < form->diagrams.blocks + form->diagrams.block_count; block++)
            for (size_t lane = 0; lane < GM_BLOCK_LANES; lane++)
                block->digits[lane] = (uint16_t)renamed(it, block->digits[lane]);
    } else if (it->is_complement && of->demand == GM_TOTAL) {
        term->number = -term->number;
        for (size_t i = 0; i < term->count; i++)
            term->number += (form->side + 1) * (int64_t)form->term_cells[term->first + i].weight;
    } else if (!it->is_identity) {
        /* No condition says that, so it gets a number that none has. */
        term->number = (int64_t)(gm_hash((uint64_t)term->number, it->digit, sizeof it->digit) / 2);
    }
}

static void add_term(builder *it, const gm_condition *of) {
    gm_normal_form *form = it->form;
    gm_term term = list_cells(form, of);
    if (of->demand == GM_TOTAL && term.count <= 2) {
        tabulate(it, &term);
        return;
    }
    rename_term(it, &term, of);
    term.hash = gm_hash_term(form, &term, NULL);
    for (size_t i = 0; i < form->term_count; i++)
        if (form->terms[i].hash == term.hash)
            return;
    form->terms[form->term_count++] = term;
    form->term_cell_count += term.count;
}

/* Whether it holds of any house, and its cells are one. */
static bool is_idle(const gm_normal_form *form, const gm_term *term) {
    const struct gm_term_cell *cells = form->term_cells + term->first;
    bool holds = term->demand == GM_TOTAL && term->count == form->side &&
                 2 * term->number == (int64_t)cells->weight * form->side * (form->side + 1);
    for (size_t i = 0; holds && i < term->count; i++)
        for (size_t k = 0; k < i; k++)
            holds &= cells[i].weight == cells[k].weight &&
                     are_rivals(form, cells[i].cell, cells[k].cell);
    return holds;
}

static void add_condition(void *context, const gm_condition *of) {
    builder *it = context;
    if (of->part == GM_IMPLIED)
        return;
    if (of->demand == GM_DISTINCT)
        set_rivals(it->form, of->cells, of->count, true);
    else if (of->demand == GM_ALLOWED)
        narrow(it, of->cells[0], (uint32_t)of->number);
    else if (of->demand == GM_RELATED)
        relate(it, of->cells[0], of->cells[1], *of->relation);
    else
        add_term(it, of);
}

static void begin(builder *it, const gm_puzzle *puzzle, const uint8_t *digit) {
    gm_normal_form *form = it->form;
    unsigned side = form->side = gm_side(puzzle->board->shape);
    form->cells = side * side;
    form->words = (form->cells + 63) / 64;
    form->has_narrowed = form->has_rivals = false;
    form->pair_count = form->term_count = form->term_cell_count = 0;
    memset(form->rivals, 0, sizeof *form->rivals * form->cells * form->words);
    gm_clear_diagrams(&form->diagrams);

    it->is_identity = it->is_complement = true;
    for (unsigned d = 1; d <= side; d++) {
        it->digit[d] = digit ? digit[d] : (uint8_t)d;
        it->is_identity &= it->digit[d] == d;
        it->is_complement &= it->digit[d] == side + 1 - d;
    }
    for (unsigned cell = 0; cell < form->cells; cell++) {
        unsigned given = puzzle->cells ? puzzle->cells[cell] : 0;
        form->candidates[cell] = puzzle->marks ? renamed(it, puzzle->marks[cell])
                                 : given       ? 1U << (it->digit[given] - 1)
                                               : (1U << side) - 1;
    }
}

void gm_normalise(gm_normal_form *form, const gm_puzzle *puzzle, const uint8_t *digit) {
    builder it = {.form = form};
    begin(&it, puzzle, digit);
    gm_each_condition(puzzle->rules ? puzzle->rules : &(gm_rules){.shape = puzzle->board->shape},
                      add_condition, &it);
    if (form->pair_count)
        finish_pairs(form);
    size_t kept = 0;
    for (size_t i = 0; i < form->term_count; i++)
        if (!is_idle(form, &form->terms[i]))
            form->terms[kept++] = form->terms[i];
    form->term_count = kept;
    form->boxes = find_boxes(form);
    drop_units(form);
}

/* One swap and one rotation generate all the renamings. */
bool gm_has_free_digits(gm_normal_form *form, const gm_puzzle *puzzle) {
    for (size_t i = 0; i < form->term_count; i++)
        if (form->terms[i].demand != GM_ACCEPTED)
            return false;
    if (!form->pair_count && !form->term_count)
        return true;
    uint64_t digest = gm_digest_conditions(form, NULL);
    unsigned lengths[] = {2, form->side};
    bool is_free = true;
    for (size_t i = 0; i < GM_COUNT(lengths) && is_free; i++) {
        uint8_t digit[GM_MAX_SIDE + 1] = {0};
        for (unsigned d = 1; d <= form->side; d++)
            digit[d] = (uint8_t)(d <= lengths[i] ? d % lengths[i] + 1 : d);
        gm_normalise(form, puzzle, digit);
        is_free = gm_digest_conditions(form, NULL) == digest;
    }
    gm_normalise(form, puzzle, NULL);
    return is_free;
}
