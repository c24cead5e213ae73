#include "base/unicode.h"

#include <arpa/inet.h>

enum { LONGEST = 4 };

/* UTF-8 sorts as its characters do, so a range is known by the bytes of its two ends. */
static const struct {
    char first[LONGEST], last[LONGEST];
    int plain;
    bool counts_up; /* each character of the range stands for the next plain one */
} look_alikes[] = {
    {"！", "＿", '!', true},
    {"｀", "～", '`', true},
    {"─", "╿", '|', false},
    {"\u00a0", "\u00a0", ' ', false},
    {"\u2000", "\u200f", ' ', false},
    {"\u202f", "\u202f", ' ', false},
    {"\u2060", "\u2060", ' ', false},
    {"\u3000", "\u3000", ' ', false},
    {"\ufeff", "\ufeff", ' ', false},
    {"·", "·", '.', false},
    {"•", "•", '.', false},
    {"□", "□", '.', false},
    {"。", "。", '.', false},
    {"・", "・", '.', false},
    {"×", "×", 'x', false},
    {"‐", "―", '-', false},
    {"−", "−", '-', false},
    {"、", "、", ',', false},
    {"‘", "‛", '\'', false},
    {"“", "‟", '"', false},
    {"…", "…", GM_ELLIPSIS, false},
    /* Those of them that Windows-1252 has. */
    {"\xa0", "\xa0", ' ', false},
    {"\xb7", "\xb7", '.', false},
    {"\x95", "\x95", '.', false},
    {"\xd7", "\xd7", 'x', false},
    {"\x96", "\x97", '-', false},
    {"\x91", "\x92", '\'', false},
    {"\x82", "\x82", '\'', false},
    {"\x93", "\x94", '"', false},
    {"\x84", "\x84", '"', false},
    {"\x85", "\x85", GM_ELLIPSIS, false},
};

static bool continues_character(char c) {
    return (c & 0xc0) == 0x80;
}

/* The first byte of a UTF-8 sequence begins with as many ones as the sequence has bytes. */
static size_t character_length(gm_span text) {
    size_t length = (size_t)__builtin_clz(~((uint32_t)(uint8_t)*text.at << 24));
    if (length > LONGEST || length > gm_length(text))
        return 1;
    for (size_t i = 1; i < length; i++)
        if (!continues_character(text.at[i]))
            return 1;
    return length;
}

/* A number that orders characters as their bytes do. */
static uint32_t rank_of(const char bytes[LONGEST]) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return ntohl(word);
}

int gm_take_look_alike(gm_span *text) {
    char bytes[LONGEST] = {0};
    size_t length = character_length(*text);
    memcpy(bytes, text->at, length);
    text->at += length;
    uint32_t rank = rank_of(bytes);
    for (size_t i = 0; i < GM_COUNT(look_alikes); i++) {
        const char *first = look_alikes[i].first, *last = look_alikes[i].last;
        if (rank >= rank_of(first) && rank <= rank_of(last))
            return look_alikes[i].plain +
                   (look_alikes[i].counts_up ? bytes[length - 1] - first[length - 1] : 0);
    }
    return GM_OTHER_CHARACTER;
}

static gm_span last_character(gm_span text) {
    gm_span last = {text.end - 1, text.end};
    while (last.at > text.at && gm_length(last) < LONGEST && continues_character(*last.at))
        last.at--;
    bool is_whole = (signed char)*last.at < 0 && character_length(last) == gm_length(last);
    return is_whole ? last : (gm_span){text.end - 1, text.end};
}

gm_span gm_trim_start(gm_span text) {
    for (gm_span rest = text; rest.at < rest.end && gm_is_space(gm_take_folded(&rest));)
        text = rest;
    return text;
}

gm_span gm_trim(gm_span text) {
    text = gm_trim_start(text);
    while (text.at < text.end) {
        gm_span last = last_character(text), taken = last;
        if (!gm_is_space(gm_take_folded(&taken)))
            break;
        text.end = last.at;
    }
    return text;
}
