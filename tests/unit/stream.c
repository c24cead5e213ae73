/* A compressed file that is cut anywhere gives whole records only, and then an error. */
#include <zlib.h>

#include "io/bgzf.h"
#include "support/reading.h"
#include "support/reference.h"
#include "support/unit.h"

static gm_buffer make_text(void) {
    const gm_board board = {{3, 3}, gm_usual_alphabet(GM_FROM_ONE, 9, false)};
    gm_random random = {1};
    gm_buffer text = {0};
    for (int i = 0; i < 12; i++) {
        uint8_t grid[81];
        random_solution(board.shape, &random, grid);
        keep_clues(board.shape, &random, grid, 30);
        gm_advance_to(&text, gm_spell_grid(&board, grid, gm_room(&text, 81)));
        gm_put_char(&text, '\n');
    }
    return text;
}

static void assert_every_cut_is_noticed(gm_buffer text, gm_buffer packed) {
    size_t most = 0;
    for (size_t cut = 1; cut <= packed.length; cut++) {
        reading got = read_bytes(packed.data, cut, &(gm_hints){0}, 5);
        assert_int_equal(strstr(got.failure.message, "cut short") != NULL, cut < packed.length);
        assert_in_range(got.lines.length, most, text.length);
        assert_memory_equal(gm_contents(&got.lines).at, text.data, got.lines.length);
        most = got.lines.length;
        gm_buffer_free(&got.lines);
    }
    assert_int_equal(most, text.length);
    gm_buffer_free(&text);
    gm_buffer_free(&packed);
}

TEST(gzip_cut_at_every_byte) {
    gm_buffer text = make_text(), packed = {0};
    z_stream stream = {.next_in = (Bytef *)text.data,
                       .avail_in = (uInt)text.length,
                       .next_out = gm_room(&packed, 4096),
                       .avail_out = 4096};
    gz_header header = {.name = (Bytef *)"name", .comment = (Bytef *)"comment", .hcrc = 1};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflateSetHeader(&stream, &header), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    gm_advance_to(&packed, stream.next_out);
    deflateEnd(&stream);
    assert_every_cut_is_noticed(text, packed);
}

TEST(bgzf_cut_at_every_byte) {
    gm_buffer text = make_text(), packed = {0};
    gm_deflater *deflater = gm_deflater_new();
    gm_put_bgzf(&packed, deflater, (gm_span){text.data, text.data + 400});
    gm_put_bgzf(&packed, deflater, (gm_span){text.data + 400, text.data + text.length});
    gm_put_span(&packed, gm_bgzf_end_marker());
    gm_deflater_free(deflater);
    assert_every_cut_is_noticed(text, packed);
}

RUN_TESTS(cmocka_unit_test(gzip_cut_at_every_byte), cmocka_unit_test(bgzf_cut_at_every_byte))
