#include "player/media_fixture.h"

/* With the monospaced font, `size(text, columns)` gives the columns and lines that text takes. */
#define IN_CELLS                                                                                   \
    "local cw, ch = gfx.get_text_size('m', nil, 'mono') "                                          \
    "local function size(text, columns) "                                                          \
    "  local w, h = gfx.get_text_size(text, columns and columns * cw, 'mono') "                    \
    "  print(('%.0fx%.0f'):format(w / cw, h / ch)) end "

static void text_lies_within_its_measured_size(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.set_font(20) gfx.print('Hugo\\nÉh', 10, 10)");
    SDL_Rect ink = media_fixture_bounds(fixture);
    assert_true(canvas_set_font(fixture->canvas, TYPEFACE_SANS, 20));
    int right = 10 + (int)canvas_text_width(fixture->canvas, "Hugo");
    int bottom = 10 + (int)(2 * canvas_line_height(fixture->canvas));
    assert_in_range(ink.x, 10, 13);
    assert_in_range(ink.y, 10, 15);
    assert_in_range(ink.x + ink.w, right - 2, right + 1);
    assert_in_range(ink.y + ink.h, bottom - 6, bottom);
}

static void text_measures_the_same_in_any_window_and_outside_draw(void **state) {
    static const char script[] = "print(('%a %a'):format(gfx.get_text_size('A wavy tale', 70)))";
    MediaFixture *fixture = *state;
    char headless[FIXTURE_TEXT_SIZE];
    media_fixture_enter(fixture, script);
    SDL_strlcpy(headless, fixture->printed, sizeof headless);
    media_fixture_use_window(fixture, 333, 217);
    media_fixture_draw(fixture, script);
    assert_output(fixture, headless);
}

static void measuring_outside_draw_forgets_the_last_font_drawn_with(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_play(fixture,
                       "local before = gfx.get_text_size('abc') return machine 'main' { "
                       "draw = function() gfx.set_font('bold', 50) end, "
                       "execute = function() print(gfx.get_text_size('abc') == before) end }");
    media_fixture_frame(fixture);
    stance_update(fixture->host, 1);
    assert_output(fixture, "true\n");
}

static void text_is_rasterised_at_the_size_it_shows(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 800, 800);
    media_fixture_draw(fixture, "gfx.print('H', 10, 10)");
    SDL_Rect ink = media_fixture_bounds(fixture);
    /* A stretched picture would take several pixels to go from black to white. */
    assert_pixel(fixture, ink.x + 1, ink.y + 1, WHITE);
    assert_in_range(ink.h, 90, 97);
}

static void lines_break_at_spaces_hyphens_and_if_need_be_anywhere(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_enter(fixture,
                        IN_CELLS "size('one two three', 7) size('one two three', 6) "
                                 "size('well-known', 7) size('abcdefgh', 3) size('abc', 0) "
                                 "size('one     two', 4) size('a\\r\\n\\nbc\\n') size('') "
                                 "size('a\\tb') size('ab  ')");
    assert_output(fixture, "7x2\n5x3\n5x2\n3x3\n1x3\n3x2\n2x4\n0x1\n5x1\n4x1\n");
}

static void printf_aligns_within_its_column(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.printf('H', 20, 0, 60, 'center')");
    SDL_Rect ink = media_fixture_bounds(fixture);
    assert_in_range(2 * ink.x + ink.w, 99, 101);
    media_fixture_draw(fixture, "gfx.printf('H', 20, 0, 60, 'right')");
    ink = media_fixture_bounds(fixture);
    assert_in_range(ink.x + ink.w, 78, 80);
}

static void bytes_that_are_not_utf8_each_show_as_one_mark(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_enter(fixture,
                        IN_CELLS "size('añЖ€') size('a\\xffb') size('\\xe2\\x82') "
                                 "size('\\xc0\\xafb') size('\\xed\\xa0\\x80') size('a\\0b')");
    assert_output(fixture, "4x1\n3x1\n1x1\n2x1\n1x1\n2x1\n");
}

static void text_is_the_same_after_the_glyph_cache_has_overflowed(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.print('Stance', 5, 5)");
    double ink = media_fixture_ink(fixture);
    assert_true(ink > 100);
    media_fixture_draw(fixture,
                       "gfx.set_color(0, 0, 0) "
                       "for size = 200, 320 do gfx.set_font(size) gfx.print('WM', -90, -90) end "
                       "gfx.set_font(16) gfx.set_color(1, 1, 1) gfx.print('Stance', 5, 5)");
    assert_ink(fixture, ink, 0);
}

static void a_long_text_is_drawn_and_an_endless_one_refused(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.printf(('word '):rep(200000), 0, 0, 100)");
    assert_output(fixture, "");
    assert_true(media_fixture_ink(fixture) > 100);
    media_fixture_draw(fixture, "gfx.print(('x'):rep(1000001))");
    assert_complaint(fixture, "gfx.print: text must be at most 1000000 bytes long");
}

static void fitted_text_is_cut_only_if_it_is_too_wide(void **state) {
    MediaFixture *fixture = *state;
    Canvas *canvas = fixture->canvas;
    assert_true(canvas_begin(canvas, 100, 100));
    double whole = canvas_text_width(canvas, "patrol");
    assert_float_equal(canvas_print_fitted(canvas, "patrol", (Point){0, 0}, whole), whole, 0);
    assert_float_equal(canvas_print_fitted(canvas, "patrol", (Point){0, 0}, 2), 0, 0);
    assert_in_range(canvas_print_fitted(canvas, "patrolling the wall", (Point){0, 30}, 60), 45, 60);
    canvas_end(canvas);
    assert_in_range(media_fixture_bounds(fixture).w, 45, 60);
}

static void text_with_no_spaces_fills_its_lines_and_keeps_its_punctuation(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_enter(fixture, IN_CELLS
                        "size('a 一二三四五六', 4) size('一二三。', 3) size('一二「三四', 3) "
                        "size('ab\\u{200b}cd', 3) size('ab กขคงจฉชซ', 6)");
    assert_output(fixture, "4x2\n2x2\n3x2\n2x2\n6x2\n");
}

static void a_font_that_kerns_only_through_gpos_is_kerned(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_copy(fixture, "tests/fixtures/media/gpos.ttf", "own.ttf");
    media_fixture_enter(
        fixture,
        "local function width(text) return (gfx.get_text_size(text, nil, 'own.ttf', 8)) end "
        "for a, b in ('AV VA To WA LT oo'):gmatch('(%a)(%a)') do "
        "  print(width(a .. b) - width(a) - width(b)) end");
    assert_output(fixture, "-2.0\n0.0\n-1.0\n-1.0\n-4.0\n0.0\n");
}

static void text_is_drawn_though_no_font_is_installed(void **state) {
    MediaFixture *fixture = *state;
    SDL_setenv("STANCE_FONTS", fixture->folder, 1);
    media_fixture_draw(fixture, "gfx.set_font('mono', 16) gfx.print('i')");
    SDL_setenv("STANCE_FONTS", "", 1);
    assert_ink(fixture, 6 * 2 * 2, 0.5);
}

static void the_face_that_is_there_stands_in_for_one_that_is_not(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_copy(fixture, "tests/fixtures/media/gpos.ttf", "DejaVuSans.ttf");
    SDL_setenv("STANCE_FONTS", fixture->folder, 1);
    media_fixture_enter(fixture, "print((gfx.get_text_size('AV', nil, 'mono', 8)))");
    SDL_setenv("STANCE_FONTS", "", 1);
    assert_output(fixture, "10.0\n");
}

static void a_letter_that_the_font_lacks_leaves_a_mark(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_copy(fixture, "tests/fixtures/media/gpos.ttf", "own.ttf");
    media_fixture_draw(fixture, "gfx.set_font('own.ttf', 30) gfx.print('z')");
    assert_int_equal(media_fixture_bounds(fixture).h, 18);
    media_fixture_draw(fixture, "gfx.set_font('own.ttf', 30) gfx.print('\\u{a0}\\u{200d}')");
    assert_ink(fixture, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(text_lies_within_its_measured_size),
        MEDIA_TEST(text_measures_the_same_in_any_window_and_outside_draw),
        MEDIA_TEST(measuring_outside_draw_forgets_the_last_font_drawn_with),
        MEDIA_TEST(text_is_rasterised_at_the_size_it_shows),
        MEDIA_TEST(lines_break_at_spaces_hyphens_and_if_need_be_anywhere),
        MEDIA_TEST(printf_aligns_within_its_column),
        MEDIA_TEST(bytes_that_are_not_utf8_each_show_as_one_mark),
        MEDIA_TEST(text_is_the_same_after_the_glyph_cache_has_overflowed),
        MEDIA_TEST(a_long_text_is_drawn_and_an_endless_one_refused),
        MEDIA_TEST(fitted_text_is_cut_only_if_it_is_too_wide),
        MEDIA_TEST(text_with_no_spaces_fills_its_lines_and_keeps_its_punctuation),
        MEDIA_TEST(a_font_that_kerns_only_through_gpos_is_kerned),
        MEDIA_TEST(text_is_drawn_though_no_font_is_installed),
        MEDIA_TEST(the_face_that_is_there_stands_in_for_one_that_is_not),
        MEDIA_TEST(a_letter_that_the_font_lacks_leaves_a_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
