#include "player/media_fixture.h"

#include <SDL_image.h>

static void the_screen_is_scaled_centred_and_letterboxed(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 400, 200);
    media_fixture_draw(fixture, "gfx.clear(0, 0, 1) gfx.rectangle('fill', -50, 0, 60, 10) "
                                "print(gfx.get_dimensions())");
    assert_output(fixture, "100\t100\n");
    assert_pixel(fixture, 99, 0, BLACK);
    assert_pixel(fixture, 299, 199, BLUE);
    assert_pixel(fixture, 300, 199, BLACK);
    assert_ink(fixture, 20 * 20, 0);

    Point mouse = canvas_to_logical(fixture->canvas, (Point){150, 20});
    assert_float_equal(mouse.x, 25, 0);
    assert_float_equal(mouse.y, 10, 0);
}

static void use_window_reaches_the_bars(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 200, 400);
    media_fixture_draw(fixture, "print(gfx.use_window()) gfx.rectangle('fill', gfx.use_window())");
    assert_output(fixture, "0.0\t-50.0\t100.0\t200.0\n");
    assert_ink(fixture, 200 * 400, 0);
}

static void an_overlay_is_in_window_points_and_owes_nothing_to_the_game(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 400, 200);
    Canvas *canvas = fixture->canvas;
    assert_true(canvas_begin(canvas, 100, 100));
    canvas_set_color(canvas, (Color){0, 1, 0, 1});
    canvas_scale(canvas, 9, 9);
    assert_float_equal(canvas_overlay(canvas).x, 400, 0);
    assert_true(canvas_push(canvas));
    canvas_translate(canvas, 10, 10);
    canvas_clip(canvas, (Box){0, 0, 20, 20});
    canvas_clip(canvas, (Box){10, 0, 50, 50});
    canvas_clear(canvas, (Color){1, 0, 0, 1});
    assert_true(canvas_pop(canvas));
    assert_false(canvas_pop(canvas));
    canvas_rectangle(canvas, DRAW_FILL, (Box){390, 190, 10, 10}, 0);
    canvas_end(canvas);
    SDL_RenderPresent(fixture->renderer);
    assert_pixel(fixture, 20, 10, RED);
    assert_pixel(fixture, 399, 199, WHITE);
    assert_ink(fixture, 10 * 20 + 10 * 10, 0);
}

static void the_scissor_is_on_the_screen_whatever_the_transform(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 400, 200);
    media_fixture_draw(fixture,
                       "gfx.translate(7, 7) gfx.set_scissor(-10, 0, 20, 10) gfx.clear(1, 0, 0) "
                       "gfx.set_scissor() gfx.set_color(0, 1, 0) gfx.points(50, 50)");
    assert_ink(fixture, 20 * 20, 0);
    assert_pixel(fixture, 100, 0, RED);
    assert_pixel(fixture, 214, 114, GREEN);
}

static void push_keeps_the_transform_and_with_all_the_rest(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(
        fixture, "gfx.push() gfx.translate(5, 5) gfx.set_line_width(2) gfx.pop() "
                 "print(gfx.get_line_width(), gfx.transform_point(0, 0)) "
                 "gfx.push('all') gfx.set_line_width(3) gfx.pop() print(gfx.get_line_width())");
    assert_output(fixture, "2.0\t0.0\t0.0\n2.0\n");
}

static void the_transform_maps_to_the_screen_not_to_the_window(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_window(fixture, 333, 217);
    media_fixture_draw(fixture,
                       "gfx.translate(10, 20) gfx.scale(2, 4) print(gfx.transform_point(1, 1)) "
                       "print(gfx.inverse_transform_point(12, 24)) "
                       "gfx.origin() print(gfx.transform_point(1, 1))");
    assert_output(fixture, "12.0\t24.0\n1.0\t1.0\n1.0\t1.0\n");
}

static void a_camera_centres_its_point_and_converts_anywhere(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_enter(fixture, "local camera = { x = 1000, y = 0, zoom = 2 } "
                                 "print(gfx.world_to_screen(camera, 1010, 0)) "
                                 "print(gfx.screen_to_world(camera, 0, 0))");
    assert_output(fixture, "70.0\t50.0\n975.0\t-25.0\n");
    media_fixture_draw(fixture,
                       "gfx.use_camera { x = 1000, y = 0, zoom = 2, rotation = math.pi / 2 } "
                       "gfx.circle('fill', 1010, 0, 2)");
    assert_pixel(fixture, 50, 30, WHITE);
}

static void the_size_is_that_of_conf_even_while_files_load(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_write_text(fixture, "conf.lua", "return { width = 320, height = 180 }");
    media_fixture_write_text(fixture, "a.lua", "print(gfx.get_width(), gfx.get_height())");
    media_fixture_play(fixture, "return machine 'main' {}");
    assert_output(fixture, "320\t180\n");
}

static void drawing_outside_draw_is_an_error(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_enter(fixture, "gfx.circle('fill', 1, 1, 1)");
    assert_complaint(fixture, "gfx.circle: works only in a state's draw or draw_after");
    media_fixture_play(fixture, "gfx.set_font(20)");
    assert_complaint(fixture, "gfx.set_font: works only in a state's draw");
}

static void play_scene(MediaFixture *fixture, const char *first_draw) {
    char script[1024];
    SDL_snprintf(script, sizeof script,
                 "return machine 'thing' { draw = function(self) "
                 "if self.z == 1 then %s else gfx.rectangle('fill', 0, 0, 10, 10) end end }",
                 first_draw);
    media_fixture_write_text(fixture, "thing.lua", script);
    media_fixture_play(
        fixture, "return machine 'main' { state 'level' { scene = true, "
                 "enter = function() spawn('thing', { z = 1 }) spawn('thing', { z = 2 }) end, "
                 "draw = function() gfx.push() gfx.translate(50, 50) end, "
                 "draw_after = function() gfx.pop() gfx.rectangle('fill', 0, 0, 10, 10) end } }");
    media_fixture_frame(fixture);
}

static void what_an_entity_sets_reaches_its_scenes_and_no_further(void **state) {
    MediaFixture *fixture = *state;
    play_scene(fixture,
               "gfx.push() gfx.scale(0) gfx.set_color(0, 1, 0) gfx.set_scissor(0, 0, 0, 0)");
    assert_pixel(fixture, 55, 55, WHITE);
    assert_pixel(fixture, 5, 5, WHITE);
    assert_ink(fixture, 200, 0);
}

static void an_entity_that_fails_spoils_no_other(void **state) {
    static const char *const failures[][2] = {
        {"gfx.push() gfx.translate(9, 9) error('oops')", "oops"},
        {"gfx.pop()", "no gfx.push to undo"},
        {"while true do gfx.push() end", "too many pushes"},
    };
    MediaFixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(failures); i++) {
        play_scene(fixture, failures[i][0]);
        assert_complaint(fixture, failures[i][1]);
        assert_int_equal(media_fixture_pixel(fixture, 55, 55), WHITE);
        assert_int_equal(media_fixture_pixel(fixture, 5, 5), WHITE);
    }
}

/* The pen is saved only once it is about to change, so every function that changes it must say so.
 */
static void no_change_of_the_pen_outlasts_an_entity_whose_scene_changed_nothing(void **state) {
    static const char *const changes[] = {"gfx.set_color(0, 0, 0)",
                                          "gfx.translate(50, 0)",
                                          "gfx.rotate(3)",
                                          "gfx.scale(0)",
                                          "gfx.set_scissor(0, 0, 0, 0)",
                                          "gfx.set_blend_mode('multiply')",
                                          "gfx.use_camera { x = 0, y = 0 }",
                                          "gfx.set_font(40)"};
    MediaFixture *fixture = *state;
    media_fixture_write_text(
        fixture, "shown.lua",
        "return machine 'shown' { draw = function() gfx.rectangle('fill', 0, 0, 10, 10) "
        "print(gfx.get_text_size('a') == gfx.get_text_size('a', nil, 'sans', 16)) end }");
    for (size_t i = 0; i < SDL_arraysize(changes); i++) {
        char script[256];
        SDL_snprintf(script, sizeof script, "return machine 'thing' { draw = function() %s end }",
                     changes[i]);
        media_fixture_write_text(fixture, "thing.lua", script);
        media_fixture_play(fixture, "return machine 'main' { state 'level' { scene = true, enter = "
                                    "function() spawn 'thing' spawn 'shown' end } }");
        media_fixture_frame(fixture);
        assert_pixel(fixture, 5, 5, WHITE);
        assert_output(fixture, "true\n");
    }
}

static void draw_may_run_with_no_frame(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_play(fixture,
                       "return machine 'main' { draw = function() gfx.push() gfx.clear() "
                       "gfx.print('a', gfx.use_window()) gfx.circle('fill', 0, 0, 9) end }");
    for (int i = 0; i < 300; i++) assert_int_equal(stance_draw(fixture->host), STANCE_OK);
    assert_false(canvas_save_png(fixture->canvas, media_fixture_path(fixture, "shot.png")));
}

static void a_screenshot_holds_the_frame(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.clear(1, 0.2, 0)");
    assert_true(canvas_save_png(fixture->canvas, media_fixture_path(fixture, "shot.png")));
    SDL_Surface *shot = IMG_Load(fixture->path);
    assert_non_null(shot);
    assert_int_equal(shot->w, FIXTURE_SIDE);
    assert_memory_equal(shot->pixels, "\xff\x33\x00", 3);
    SDL_FreeSurface(shot);

    assert_false(canvas_save_png(fixture->canvas, media_fixture_path(fixture, "nowhere/shot.png")));
    assert_non_null(SDL_strstr(canvas_error(fixture->canvas), "nowhere/shot.png: No such file"));
}

static void a_click_picks_the_smallest_entity_that_drew_there(void **state) {
    MediaFixture *fixture = *state;
    media_track_bounds(fixture->media, true);
    media_fixture_write_text(
        fixture, "dot.lua",
        "return machine 'dot' { draw = function() gfx.rectangle('fill', 10, 20, 5, 6) end }");
    media_fixture_play(fixture, "return machine 'main' { enter = function() spawn('dot') end, "
                                "draw = function() gfx.rectangle('fill', 0, 0, 50, 50) end }");
    media_fixture_frame(fixture);
    assert_int_equal(media_entity_at(fixture->media, (Point){12, 22}), 2);
    assert_int_equal(media_entity_at(fixture->media, (Point){40, 22}), 1);
    assert_int_equal(media_entity_at(fixture->media, (Point){60, 22}), 0);
    Box box;
    assert_true(media_entity_bounds(fixture->media, 2, &box));
    assert_memory_equal(&box, (&(Box){10, 20, 5, 6}), sizeof box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(the_screen_is_scaled_centred_and_letterboxed),
        MEDIA_TEST(use_window_reaches_the_bars),
        MEDIA_TEST(an_overlay_is_in_window_points_and_owes_nothing_to_the_game),
        MEDIA_TEST(the_scissor_is_on_the_screen_whatever_the_transform),
        MEDIA_TEST(push_keeps_the_transform_and_with_all_the_rest),
        MEDIA_TEST(the_transform_maps_to_the_screen_not_to_the_window),
        MEDIA_TEST(a_camera_centres_its_point_and_converts_anywhere),
        MEDIA_TEST(the_size_is_that_of_conf_even_while_files_load),
        MEDIA_TEST(drawing_outside_draw_is_an_error),
        MEDIA_TEST(what_an_entity_sets_reaches_its_scenes_and_no_further),
        MEDIA_TEST(an_entity_that_fails_spoils_no_other),
        MEDIA_TEST(no_change_of_the_pen_outlasts_an_entity_whose_scene_changed_nothing),
        MEDIA_TEST(draw_may_run_with_no_frame),
        MEDIA_TEST(a_screenshot_holds_the_frame),
        MEDIA_TEST(a_click_picks_the_smallest_entity_that_drew_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
