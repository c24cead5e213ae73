#include "base/unicode.h"

static bool is_scalar_value(uint32_t character) {
    return character <= 0x10ffff && (character < 0xd800 || character > 0xdfff);
}

static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t from_0x80[] =
        u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

uint32_t gm_take_character(gm_span *text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint8_t first = (uint8_t)*text->at++;
    size_t more = first >= 0xf8 ? 0 : first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0;
    if (!more || more > gm_length(*text))
        return from_windows_1252(first);
    uint32_t character = first & (0x3fU >> more);
    for (size_t i = 0; i < more; i++) {
        if ((text->at[i] & 0xc0) != 0x80)
            return from_windows_1252(first);
        character = character << 6 | (text->at[i] & 0x3f);
    }
    if (character < smallest[more] || !is_scalar_value(character))
        return from_windows_1252(first);
    text->at += more;
    return character;
}

char *gm_encode_utf8(uint32_t character, char *to) {
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    if (!is_scalar_value(character))
        character = GM_REPLACEMENT;
    unsigned more = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80;
    *to++ = (char)(lead[more] | character >> 6 * more);
    while (more--)
        *to++ = (char)(0x80 | (character >> 6 * more & 0x3f));
    return to;
}

uint32_t gm_fold(uint32_t character) {
    static const struct {
        uint16_t first, last;
        char plain;
    } ranges[] = {
        {0x00a0, 0x00a0, ' '},  {0x2000, 0x200f, ' '}, {0x202f, 0x202f, ' '}, /* spaces */
        {0x2060, 0x2060, ' '},  {0x3000, 0x3000, ' '}, {0xfeff, 0xfeff, ' '}, /* and the BOM */
        {0x00b7, 0x00b7, '.'},  {0x2022, 0x2022, '.'}, {0x25a1, 0x25a1, '.'}, /* dots, a square */
        {0x3002, 0x3002, '.'},  {0x30fb, 0x30fb, '.'}, {0x00d7, 0x00d7, 'x'},
        {0x2010, 0x2015, '-'},  {0x2212, 0x2212, '-'}, {0x3001, 0x3001, ','},
        {0x2018, 0x201b, '\''}, {0x201c, 0x201f, '"'}, {0x2500, 0x257f, '|'}, /* box drawing */
    };
    if (character >= 0xff01 && character <= 0xff5e)
        return character - 0xff01 + '!';
    for (size_t i = 0; i < GM_COUNT(ranges); i++)
        if (character >= ranges[i].first && character <= ranges[i].last)
            return (uint32_t)ranges[i].plain;
    return character;
}

gm_span gm_trim(gm_span text) {
    gm_span trimmed = {text.at, text.at};
    while (text.at < text.end) {
        bool is_leading = trimmed.at == text.at;
        if (!gm_is_space(gm_take_folded(&text)))
            trimmed.end = text.at;
        else if (is_leading)
            trimmed.at = trimmed.end = text.at;
    }
    return trimmed;
}
