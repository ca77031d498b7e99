#include "player/media_fixture.h"

#define PI 3.14159265

static void a_frame_starts_black_with_a_fresh_pen(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.rectangle('fill', 0, 0, 10, 10) gfx.set_color(1, 0, 0) "
                                "gfx.push() gfx.translate(50, 50)");
    for (int frame = 0; frame < 300; frame++) media_fixture_frame(fixture);
    assert_pixel(fixture, 5, 5, WHITE);
    assert_ink(fixture, 100, 0);
}

static void a_rectangle_covers_exactly_its_pixels(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.rectangle('fill', 40, 60, -30, -40)");
    assert_ink(fixture, 30 * 40, 0);
    SDL_Rect bounds = media_fixture_bounds(fixture);
    assert_true(SDL_RectEquals(&bounds, &(SDL_Rect){10, 20, 30, 40}));
}

static void tiles_meet_without_seam_or_overlap_at_any_scale(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 137, 137);
    media_fixture_draw(fixture,
                       "gfx.set_color(1, 0, 0, 0.6) for x = -3.3, 100, 7 do "
                       "for y = -1.7, 100, 7 do gfx.rectangle('fill', x, y, 7, 7) end end");
    for (int y = 0; y < 137; y++)
        for (int x = 0; x < 137; x++) assert_pixel(fixture, x, y, 0x990000);
}

static void each_shape_covers_its_area(void **state) {
    static const struct {
        const char *script;
        double area;
    } shapes[] = {
        {"gfx.circle('fill', 50, 50, 30)", PI * 900},
        {"gfx.circle('line', 50, 50, 30)", PI * 60},
        {"gfx.ellipse('fill', 50, 50, 40, 20)", PI * 800},
        {"gfx.arc('fill', 50, 50, 40, 0, math.pi * 1.5)", PI * 1600 * 0.75},
        {"gfx.arc('fill', 50, 50, 40, 0, 100)", PI * 1600},
        {"gfx.arc('fill', 50, 50, 40, 1, 1)", 0},
        {"gfx.arc('line', 'open', 50, 50, 40, 0, -math.pi)", PI * 40},
        {"gfx.arc('line', 'closed', 50, 50, 40, 0, -math.pi)", PI * 40 + 80},
        {"gfx.rectangle('fill', 10, 10, 60, 60, 20)", 3600 - (4 - PI) * 400},
        {"gfx.rectangle('fill', 10, 10, 60, 60, 999)", PI * 900},
        {"gfx.set_line_width(4) gfx.rectangle('line', 10, 10, 50, 30)", 4 * 160},
        {"gfx.translate(50, 50) gfx.rotate(1) gfx.rectangle('fill', -20, -20, 40, 40)", 1600},
        {"gfx.polygon('fill', 10, 10, 90, 20, 10, 70)", 2400},
        {"gfx.set_line_width(6) gfx.line(10, 10, 70, 90)", 600},
        {"gfx.set_line_width(0.5) gfx.line({ 10, 10, 70, 90 })", 50},
        {"gfx.scale(2) gfx.line(5, 5, 45, 5)", 160},
        {"gfx.set_line_width(0) gfx.line(5, 5, 45, 5) gfx.circle('line', 50, 50, 9)", 0},
        {"gfx.set_point_size(3) gfx.points(10, 10, 20, 20)", 18},
    };
    MediaFixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(shapes); i++) {
        media_fixture_draw(fixture, shapes[i].script);
        assert_ink(fixture, shapes[i].area, shapes[i].area / 50);
    }
}

static void a_curved_edge_is_smooth_and_a_level_line_is_sharp(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.circle('fill', 50, 50, 20.5) gfx.line(0, 5.3, 100, 5.3)");
    assert_in_range(media_fixture_pixel(fixture, 70, 50) >> 16, 64, 192);
    assert_pixel(fixture, 50, 4, BLACK);
    assert_pixel(fixture, 50, 5, WHITE);
    assert_pixel(fixture, 50, 6, BLACK);
}

static void a_concave_polygon_is_filled_once_whichever_way_it_winds(void **state) {
    MediaFixture *fixture = *state;
    for (int flip = -1; flip <= 1; flip += 2) {
        char script[512];
        SDL_snprintf(script, sizeof script,
                     "gfx.translate(50, 0) gfx.scale(%d, 1) gfx.set_color(1, 0, 0, 0.6) "
                     "gfx.polygon('fill', { -40,10, -20,10, -20,70, 0,70, 20,70, 20,10, 40,10, "
                     "40,90, -40,90, -40,10 })",
                     flip);
        media_fixture_draw(fixture, script);
        assert_pixel(fixture, 50, 40, BLACK);
        assert_pixel(fixture, 20, 40, 0x990000);
        assert_ink(fixture, 4000 * 0.6, 2);
    }
}

static void colours_are_numbers_or_a_list_and_are_clamped(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.set_color({ 2, -1, 0.5 }) print(gfx.get_color()) "
                                "gfx.set_color({ 1, 1, 1, 1 }, 0.25) print(gfx.get_color()) "
                                "gfx.clear({ 0, 0, 1 })");
    assert_output(fixture, "1.0\t0.0\t0.5\t1.0\n1.0\t1.0\t1.0\t0.25\n");
    assert_pixel(fixture, 99, 99, BLUE);
}

static void blend_modes_cover_add_and_multiply(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.clear(0.4, 0.4, 1) gfx.set_color(1, 0, 0.2) "
                                "for x, mode in ipairs { 'alpha', 'add', 'multiply' } do "
                                "gfx.set_blend_mode(mode) gfx.rectangle('fill', x, 0, 1, 1) end");
    assert_pixel(fixture, 1, 0, 0xff0033);
    assert_pixel(fixture, 2, 0, 0xff66ff);
    assert_pixel(fixture, 3, 0, 0x660033);
}

static void a_vast_shape_still_shows_the_part_on_screen(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.rectangle('fill', -1e300, -1e300, 3e300, 3e300)");
    assert_ink(fixture, 10000, 0);
    media_fixture_draw(fixture, "gfx.polygon('fill', -1e9, -1e9, 1e9, 1e9, -1e9, 1e9)");
    assert_ink(fixture, 5000, 60);
    assert_pixel(fixture, 10, 90, WHITE);
}

static void what_is_not_a_number_is_not_drawn(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(
        fixture, "local nan = 0/0 gfx.rectangle('fill', nan, 0, 9, 9) "
                 "gfx.circle('fill', 9, 9, nan) gfx.line(0, 0, 9, 9, nan, 9) "
                 "gfx.line(0, 5, nan, 5) gfx.points(nan, 3) gfx.print('x', nan, 0) "
                 "gfx.arc('fill', 50, 50, 9, 0, nan) gfx.scale(nan) gfx.circle('fill', 9, 9, 9)");
    assert_ink(fixture, 0, 0);
}

/* Under the sanitizers, this also finds a conversion that overflows. */
static void no_numbers_harm_the_frame_after_them(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_write_image(fixture, "i.png", (Uint32[]){0xffff0000, 0x8000ff00}, 2);
    media_fixture_draw(
        fixture,
        "local odd = { 0/0, 1/0, -1/0, 1e308, -1e308, 1e18, -4e9, 40000, 1e-300, 0, -1 } "
        "local function n() "
        "  return math.random(3) == 1 and odd[math.random(#odd)] or math.random() * 60 end "
        "for i = 1, 1500 do gfx.push('all') local mode = i % 2 == 0 and 'fill' or 'line' "
        "  if i % 3 == 0 then gfx.rotate(n()) gfx.scale(n(), n()) gfx.translate(n(), n()) end "
        "  if i % 5 == 0 then gfx.set_scissor(n(), n(), n(), n()) gfx.set_filter('nearest') end "
        "  gfx.set_color(n(), n(), n(), n()) gfx.set_line_width(n()) gfx.set_point_size(n()) "
        "  pcall(gfx.set_font, n()) gfx.points(n(), n()) "
        "  gfx.rectangle(mode, n(), n(), n(), n(), n(), n()) gfx.ellipse(mode, n(), n(), n(), n()) "
        "  gfx.arc(mode, n(), n(), n(), n(), n()) gfx.line(n(), n(), n(), n()) "
        "  gfx.polygon(mode, n(), n(), n(), n(), n(), n(), n(), n(), n(), n()) "
        "  gfx.print('a', n(), n()) gfx.printf('a b', n(), n(), n(), 'center', n(), n()) "
        "  gfx.draw('i.png', { n() % 2, 0, n(), n() }, n(), n(), n(), n(), n(), n(), n()) "
        "gfx.pop() end");
    assert_output(fixture, "");
    media_fixture_draw(fixture, "gfx.polygon('fill', 10, 10, 90, 20, 10, 70)");
    assert_ink(fixture, 2400, 10);
}

static void a_frame_that_paints_without_end_is_cut_off_and_overlays_still_show(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_play(fixture,
                       "return machine 'main' { draw = function() "
                       "for _ = 1, 30000 do gfx.clear(1, 0, 0) end gfx.clear(0, 1, 0) end }");
    assert_true(canvas_begin(fixture->canvas, 100, 100));
    stance_draw(fixture->host);
    canvas_overlay(fixture->canvas);
    canvas_rectangle(fixture->canvas, DRAW_FILL, (Box){0, 0, 10, 10}, 0);
    canvas_end(fixture->canvas);
    assert_pixel(fixture, 50, 50, RED);
    assert_pixel(fixture, 5, 5, WHITE);
}

static void a_wrong_argument_names_the_function_and_what_it_wanted(void **state) {
    static const char *const mistakes[][2] = {
        {"gfx.rectangle(1, 2, 3, 4)", "main.lua:1: gfx.rectangle: mode must be 'fill' or 'line'"},
        {"gfx.circle()", "gfx.circle: mode must be 'fill' or 'line', not nil"},
        {"gfx.circle('fill', 1, 2)", "gfx.circle: radius must be a number, not nil"},
        {"local f = gfx.translate f('1', 2)", "gfx.translate: x must be a number, not '1'"},
        {"gfx.set_color('red')", "the colour must be three numbers from 0 to 1"},
        {"gfx.set_color({ 1, 1 })", "blue must be a number, not nil"},
        {"gfx.line(1, 2, 3)", "each of 2 to 10000 points, not 3 values"},
        {"gfx.polygon('fill', { 1, 2, 3, 4, {}, 6 })",
         "coordinate 5 must be a number, not a table"},
        {"gfx.printf('a', 0, 0, 9, 'centre')", "'left', 'center' or 'right', not 'centre'"},
        {"gfx.print(nil)", "gfx.print: text must be a string or a number, not nil"},
        {"gfx.set_font(-1)", "size must be a finite number, 0 or more, not -1"},
        {"gfx.draw('a.png', { x = 1, y = 1, w = 1 })", "the quad's width must be a number"},
        {"gfx.draw('a.png', nil, 5, 5)", "must be a quad or x, not nil"},
        {"gfx.use_camera({ x = 1 })", "gfx.use_camera: the field y must be a number, not nil"},
        {"gfx.pop()", "gfx.pop: this entity has no gfx.push to undo"},
        {"while true do gfx.push() end", "gfx.push: too many pushes"},
    };
    MediaFixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(mistakes); i++) {
        media_fixture_draw(fixture, mistakes[i][0]);
        assert_complaint(fixture, mistakes[i][1]);
    }
}

static void a_half_clear_line_is_no_darker_where_it_overlaps_itself(void **state) {
    static const char *const shapes[] = {
        "gfx.line(10, 10, 90, 90, 90, 10, 10, 90)",
        "gfx.line(10, 50, 90, 52, 10, 56)",
        "gfx.line(20, 20, 50, 20, 52, 23, 50, 26, 52, 29, 20, 70)",
        "gfx.circle('line', 50, 50, 4)",
        "gfx.polygon('line', 10, 10, 90, 90, 90, 10, 10, 90)",
        "gfx.arc('line', 50, 50, 30, 0, 6.1)",
        "gfx.rectangle('line', 20, 20, 60, 60, 3)",
        "gfx.circle('line', 50, 50, 30)",
        "gfx.polygon('line', 10, 50, 50, 47, 90, 50, 50, 53)",
    };
    MediaFixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(shapes); i++) {
        char script[FIXTURE_PATH_SIZE];
        SDL_snprintf(script, sizeof script, "gfx.set_line_width(14) gfx.set_color(1, 0, 0, 0.5) %s",
                     shapes[i]);
        media_fixture_draw(fixture, script);
        int brightest = 0;
        for (int y = 0; y < FIXTURE_SIDE; y++)
            for (int x = 0; x < FIXTURE_SIDE; x++)
                brightest = SDL_max(brightest, media_fixture_pixel(fixture, x, y) >> 16);
        assert_int_equal(brightest, 128);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(a_frame_starts_black_with_a_fresh_pen),
        MEDIA_TEST(a_rectangle_covers_exactly_its_pixels),
        MEDIA_TEST(tiles_meet_without_seam_or_overlap_at_any_scale),
        MEDIA_TEST(each_shape_covers_its_area),
        MEDIA_TEST(a_curved_edge_is_smooth_and_a_level_line_is_sharp),
        MEDIA_TEST(a_concave_polygon_is_filled_once_whichever_way_it_winds),
        MEDIA_TEST(colours_are_numbers_or_a_list_and_are_clamped),
        MEDIA_TEST(blend_modes_cover_add_and_multiply),
        MEDIA_TEST(a_vast_shape_still_shows_the_part_on_screen),
        MEDIA_TEST(what_is_not_a_number_is_not_drawn),
        MEDIA_TEST(no_numbers_harm_the_frame_after_them),
        MEDIA_TEST(a_frame_that_paints_without_end_is_cut_off_and_overlays_still_show),
        MEDIA_TEST(a_wrong_argument_names_the_function_and_what_it_wanted),
        MEDIA_TEST(a_half_clear_line_is_no_darker_where_it_overlaps_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
