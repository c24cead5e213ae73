/* The format is a kind of LZW. A code is a literal, the end, or a known phrase, and has just enough
 * bits for those. Each step defines a phrase: what it wrote, and the next character. That is a
 * stretch of the output, so a phrase needs no text of its own. */
#include "parse/fpuzzles/lz_string.h"

#include "parse/variant_forms.h"

enum { NARROW_LITERAL, WIDE_LITERAL, END, FIRST_PHRASE };

typedef struct phrase {
    uint32_t start, length;
} phrase;

typedef struct bits {
    gm_span rest;
    unsigned digit, left;
    bool has_failed;
} bits;

/* The library's form for links has `-` for `/`, and a query may turn `+` into a space. */
static int take_digit(gm_span *text) {
    int c = gm_length(*text) ? gm_take_decoded(text) : 0;
    return c >= 'A' && c <= 'Z'    ? c - 'A'
           : c >= 'a' && c <= 'z'  ? c - 'a' + 26
           : gm_is_digit(c)        ? c - '0' + 52
           : gm_is_one_of(c, "+ ") ? 62
           : gm_is_one_of(c, "/-") ? 63
                                   : -1;
}

/* A digit gives its highest bit first, and a number takes its lowest first. */
static uint32_t take_number(bits *from, unsigned width) {
    uint32_t number = 0;
    for (unsigned i = 0; i < width; i++) {
        if (!from->left) {
            int digit = take_digit(&from->rest);
            from->has_failed |= digit < 0;
            from->digit = (unsigned)digit;
            from->left = 6;
        }
        number |= (from->digit >> --from->left & 1) << i;
    }
    return number;
}

static gm_lz_result unpack(bits *from, uint32_t limit, gm_buffer *phrases, gm_buffer *text) {
    phrase open = {0}; /* the last step's, whose last character the next step writes first */
    for (;;) {
        uint32_t known = (uint32_t)(phrases->length / sizeof(phrase));
        uint32_t highest = END + known + (open.length != 0), start = (uint32_t)text->length;
        uint32_t code = take_number(from, 32 - (unsigned)__builtin_clz(highest));
        uint32_t literal = code < END ? take_number(from, code == WIDE_LITERAL ? 16 : 8) : 0;
        if (from->has_failed || code > highest)
            return GM_LZ_DAMAGED;
        if (code == END)
            return GM_LZ_DONE;

        phrase next = code < END ? (phrase){start, 1} : open;
        if (code < END)
            gm_put(phrases, &next, sizeof next);
        else if (code - FIRST_PHRASE < known)
            memcpy(&next, phrases->data + (code - FIRST_PHRASE) * sizeof next, sizeof next);
        if (next.length > limit - start)
            return GM_LZ_TOO_LONG;
        if (open.length)
            gm_put(phrases, &open, sizeof open);
        char *to = gm_room(text, next.length);
        if (!to || phrases->failed)
            return GM_LZ_NO_MEMORY;
        if (code < END)
            *to = (char)(literal < 0x80 ? literal : '?');
        else /* byte by byte, since the open phrase ends in what this step writes */
            for (uint32_t i = 0; i < next.length; i++)
                to[i] = text->data[next.start + i];
        gm_advance_to(text, to + next.length);
        open = (phrase){start, next.length + 1};
    }
}

gm_lz_result gm_unpack_lz_string(gm_span digits, uint32_t limit, gm_buffer *text) {
    gm_buffer phrases = {0};
    gm_lz_result result = unpack(&(bits){.rest = digits}, limit, &phrases, text);
    gm_buffer_free(&phrases);
    return result;
}
