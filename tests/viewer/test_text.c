// Players' names may hold any bytes.
#include "hud/canvas.h"
#include "hud/utf8.h"
#include "support/check.h"

#include <stdlib.h>

enum { BAD = RP_REPLACEMENT_CHARACTER };

static void assert_decodes(const char *text, const uint32_t *codes) {
    for (; *codes != 0; codes++) {
        assert_int_not_equal(*text, '\0');
        assert_int_equal(rp_utf8_take_printable(&text), *codes);
    }
    assert_int_equal(*text, '\0');
}

TEST(characters_of_every_length_are_read) {
    assert_decodes("a\u00eb\u65e5\U0001f600", (uint32_t[]){'a', 0xeb, 0x65e5, 0x1f600, 0});
}

TEST(malformed_bytes_are_replaced_and_swallow_nothing) {
    assert_decodes("\xe6\x97z", (uint32_t[]){BAD, 'z', 0});
    assert_decodes("\x80\xffz\xf0\x9f", (uint32_t[]){BAD, BAD, 'z', BAD, 0});
    assert_decodes("\xc0\xaf\xed\xa0\x80\xf4\x90\x80\x80", (uint32_t[]){BAD, BAD, BAD, 0});
}

TEST(control_characters_are_replaced) {
    assert_decodes("\n\x1b\x7f\xc2\x9b\xe2\x80\xa8", (uint32_t[]){BAD, BAD, BAD, BAD, BAD, 0});
}

static int set_up(void **state) {
    rp_canvas *canvas = calloc(1, sizeof *canvas);
    *state = canvas;
    canvas->font = rp_font_create(
        (const char *const[]){SOURCE_FOLDER "/no-such-font.ttf", SOURCE_FOLDER "/LICENSE", NULL});
    rp_canvas_begin(canvas, 2);
    return 0;
}

static int tear_down(void **state) {
    rp_canvas *canvas = *state;
    rp_font_destroy(canvas->font);
    free(canvas);
    return 0;
}

static int ink_of(rp_font *font, uint32_t code) {
    rp_glyph glyph = rp_font_glyph(font, code);
    rp_atlas_rows rows = rp_font_take_changes(font);
    int ink = 0;
    for (int y = glyph.atlas_y; y < glyph.atlas_y + glyph.height; y++) {
        assert_in_range(y - rows.first, 0, rows.count - 1);
        for (int x = glyph.atlas_x; x < glyph.atlas_x + glyph.width; x++) {
            ink += rows.texels[(y - rows.first) * RP_ATLAS_TEXELS + x] > 128;
        }
    }
    return ink;
}

TEST(without_a_font_file_there_are_still_letters) {
    rp_font *font = ((rp_canvas *)*state)->font;
    assert_int_equal(ink_of(font, ' '), 0);
    int dot = ink_of(font, '.');
    assert_true(dot > 0);
    assert_true(ink_of(font, 'W') > 5 * dot);
    assert_int_equal(ink_of(font, 0x65e5), ink_of(font, '?'));
}

TEST(a_full_atlas_recovers_in_the_next_frame) {
    rp_canvas *canvas = *state;
    for (uint32_t code = 0x4e00; code < 0x4e00 + 5000; code++) {
        rp_font_glyph(canvas->font, code);
    }
    rp_canvas_begin(canvas, 2);
    assert_true(ink_of(canvas->font, 'A') > 0);
}

TEST(long_text_is_cut_to_its_width) {
    rp_canvas *canvas = *state;
    rp_pen pen = {.size = RP_FONT_LINE_TEXELS, .most_width = 100};
    rp_canvas_text(canvas, 0, 0, pen, "%s", "WWWWWWWWWWWWWWWW\n%n%s\xff");
    assert_in_range(canvas->quad_count, 4, 15);
    for (size_t index = 0; index < canvas->quad_count; index++) {
        assert_true(canvas->quads[index].box.x < 100);
    }
}

static float lines_of(rp_canvas *canvas, const char *text, float characters_across) {
    rp_pen pen = {.size = 20};
    pen.most_width = characters_across * rp_canvas_measure(canvas, pen, "?");
    return rp_canvas_measure_paragraph(canvas, pen, text).y / (RP_LINE_SPACING * pen.size);
}

// The built-in font shows each Japanese character as a question mark.
TEST(a_paragraph_breaks_between_words_and_within_japanese_but_not_before_its_commas) {
    assert_near(lines_of(*state, "?? ?? ????", 6), 2, 0.01);
    assert_near(lines_of(*state, "????????", 3.5F), 1, 0.01);
    assert_near(lines_of(*state, "今日は晴れだ", 3.5F), 2, 0.01);
    assert_near(lines_of(*state, "今日は、晴れ", 3.5F), 3, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_of_every_length_are_read),
        cmocka_unit_test(malformed_bytes_are_replaced_and_swallow_nothing),
        cmocka_unit_test(control_characters_are_replaced),
        cmocka_unit_test_setup_teardown(without_a_font_file_there_are_still_letters, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_full_atlas_recovers_in_the_next_frame, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_paragraph_breaks_between_words_and_within_japanese_but_not_before_its_commas, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(long_text_is_cut_to_its_width, set_up, tear_down)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
