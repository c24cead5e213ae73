#include "io/bgzf.h"

/* Text that does not compress at all still fits a member. */
enum { MEMBER_TEXT = 0xff00, SIZE_AT = 16, EXTRA_AT = 10 };

/* The end marker. Its first SIZE_AT bytes begin every other member too. */
static const char empty_member[28] = "\x1f\x8b\x08\x04" /* gzip, deflate, an extra field */
                                     "\0\0\0\0\0\xff"   /* no time, no system */
                                     "\x06\0BC\x02\0"   /* the extra field, of 2 bytes: */
                                     "\x1b\0"           /* the member's size less one */
                                     "\x03\0";          /* an empty block; then CRC and length */

static char *put_little_endian(char *to, size_t value, size_t bytes) {
    for (; bytes--; value >>= 8)
        *to++ = (char)(value & 0xff);
    return to;
}

void gm_put_bgzf(gm_buffer *to, gm_deflater *deflater, gm_span text) {
    enum { FRAME = GM_BGZF_HEADER + GM_BGZF_TRAILER };
    while (text.at < text.end) {
        gm_span piece = {text.at, gm_length(text) > MEMBER_TEXT ? text.at + MEMBER_TEXT : text.end};
        char *member = deflater ? gm_room(to, GM_BGZF_MEMBER) : NULL;
        size_t packed =
            member ? gm_deflate(deflater, piece, member + GM_BGZF_HEADER, GM_BGZF_MEMBER - FRAME)
                   : 0;
        if (!packed) {
            to->failed = true;
            return;
        }
        memcpy(member, empty_member, SIZE_AT);
        char *at = put_little_endian(member + SIZE_AT, packed + FRAME - 1, 2) + packed;
        at = put_little_endian(at, gm_crc32(0, piece.at, gm_length(piece)), 4);
        gm_advance_to(to, put_little_endian(at, gm_length(piece), 4));
        text.at = piece.end;
    }
}

gm_span gm_bgzf_end_marker(void) {
    return (gm_span){empty_member, empty_member + sizeof empty_member};
}

size_t gm_bgzf_member_size(gm_span data) {
    if (gm_length(data) < GM_BGZF_HEADER || memcmp(data.at, empty_member, 4) != 0 ||
        memcmp(data.at + EXTRA_AT, empty_member + EXTRA_AT, SIZE_AT - EXTRA_AT) != 0)
        return 0;
    return (size_t)((uint8_t)data.at[SIZE_AT] | (uint8_t)data.at[SIZE_AT + 1] << 8) + 1;
}

size_t gm_bgzf_text_size(gm_span member) {
    size_t size = 0;
    for (int i = 1; i <= 4; i++)
        size = size << 8 | (uint8_t)member.end[-i];
    return size;
}
