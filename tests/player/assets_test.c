#include "player/media_fixture.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gfx/pen.h"

#define OPAQUE(color) (0xff000000U | (color))

static void write_sheet(Studio *studio) {
    studio_write_image(studio, "sheet.png", (Uint32[]){OPAQUE(RED), OPAQUE(GREEN), OPAQUE(BLUE)},
                       3);
}

static void write_dot(Studio *studio, const char *name, Uint32 color) {
    studio_write_image(studio, name, (Uint32[]){OPAQUE(color)}, 1);
}

static void an_image_is_placed_scaled_flipped_and_turned(void **state) {
    Studio *studio = *state;
    write_sheet(studio);
    studio_draw(studio, "print(gfx.get_image_size('sheet.png')) gfx.draw('./sheet.png', 1, 0) "
                        "gfx.set_filter('nearest') gfx.draw('sheet.png', 30, 10, 0, -10, 10) "
                        "gfx.draw('sheet.png', 50, 50, math.pi / 2, 10, 10, 1.5, 0.5)");
    assert_output(studio, "3\t1\n");
    assert_pixel(studio, 2, 0, GREEN);
    assert_pixel(studio, 9, 19, BLUE);
    assert_pixel(studio, 10, 19, GREEN);
    assert_pixel(studio, 50, 40, RED);
    assert_pixel(studio, 50, 60, BLUE);
}

static void a_smoothed_quad_takes_nothing_from_its_neighbours(void **state) {
    Studio *studio = *state;
    write_sheet(studio);
    studio_draw(studio,
                "gfx.draw('sheet.png', { 1, 0, 1, 1 }, 0, 0, 0, 100, 50) "
                "gfx.draw('sheet.png', { x = 1, y = 0, width = 1, height = 1 }, 0, 50, 0, 100)");
    for (int x = 0; x < 100; x++) assert_pixel(studio, x, x, GREEN);
}

static void a_quad_past_the_edge_shows_only_what_there_is(void **state) {
    Studio *studio = *state;
    write_dot(studio, "dot.png", RED);
    studio_draw(studio, "gfx.draw('dot.png', { -1, 0, 5, 5 }, 0, 0, 0, 10)");
    assert_pixel(studio, 15, 5, RED);
    assert_ink(studio, 100, 0);
}

static void an_image_is_tinted_and_fades_with_no_dark_fringe(void **state) {
    Studio *studio = *state;
    studio_write_image(studio, "edge.png", (Uint32[]){OPAQUE(WHITE), 0}, 2);
    studio_draw(studio,
                "gfx.clear(1, 0, 0) gfx.set_color(1, 0, 1) gfx.draw('edge.png', 0, 0, 0, 50)");
    assert_pixel(studio, 0, 0, RED | BLUE);
    assert_in_range(studio_pixel(studio, 50, 0) & BLUE, 120, 135);
    assert_in_range(studio_pixel(studio, 50, 0) >> 16, 254, 255);
}

static void a_missing_asset_is_named_with_the_nearest_spelling(void **state) {
    Studio *studio = *state;
    assert_int_equal(mkdir(studio_path(studio, "art"), 0700), 0);
    write_dot(studio, "art/hero.png", RED);
    studio_draw(studio, "gfx.draw('Art/heor.png')");
    assert_complaint(studio, "main.lua:1: gfx.draw: cannot load the image 'Art/heor.png': there is "
                             "no such file in the game's folder; did you mean 'art/hero.png'?");
    studio_draw(studio, "gfx.set_font('title.ttf', 9)");
    assert_complaint(studio, "the font 'title.ttf': there is no such file in the game's folder\n");
}

static void nothing_outside_the_folder_is_read(void **state) {
    Studio *studio = *state;
    write_dot(studio, "../game.png", RED);
    write_dot(studio, "inside.png", RED);
    assert_int_equal(symlink("../game.png", studio_path(studio, "out.png")), 0);
    assert_int_equal(symlink("inside.png", studio_path(studio, "in.png")), 0);
    studio_enter(studio, "gfx.get_image_size('../game.png')");
    assert_complaint(studio, "must start in the game's folder");
    char script[STUDIO_TEXT_SIZE];
    SDL_snprintf(script, sizeof script, "gfx.get_image_size('%s/game.png')", studio->root);
    studio_enter(studio, script);
    assert_complaint(studio, "must start in the game's folder");
    studio_enter(studio, "gfx.get_image_size('out.png')");
    assert_complaint(studio, "it links to outside the game's folder");
    studio_enter(studio, "print(gfx.get_image_size('in.png'))");
    assert_output(studio, "1\t1\n");
}

static void a_file_that_is_no_image_says_why(void **state) {
    static const char *const files[][2] = {
        {"empty.png", "the file is empty"},     {"text.png", "it is not a PNG, JPEG or BMP"},
        {"half.png", "it is damaged"},          {"half.jpg", "it is cut short"},
        {"wide.png", "it is 8193 by 1 pixels"}, {"pipe.png", "it is not a file"},
        {"", "its path names no file"},         {"a\\0b", "no zero byte"},
    };
    static const Uint32 row[8193];
    Studio *studio = *state;
    studio_write_text(studio, "empty.png", "");
    studio_write_text(studio, "text.png", "hello");
    studio_write_image(studio, "wide.png", row, 8193);
    studio_write_image(studio, "half.png", row, 8000);
    studio_write_image(studio, "half.jpg", row, 8000);
    studio_cut_short(studio, "half.png");
    studio_cut_short(studio, "half.jpg");
    assert_int_equal(mkfifo(studio_path(studio, "pipe.png"), 0600), 0);
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        char script[STUDIO_PATH_SIZE];
        SDL_snprintf(script, sizeof script, "gfx.get_image_size('%s')", files[i][0]);
        studio_enter(studio, script);
        assert_complaint(studio, files[i][1]);
    }
}

static void a_saved_image_shows_and_a_half_written_one_does_not(void **state) {
    Studio *studio = *state;
    write_dot(studio, "dot.png", RED);
    studio_draw(studio, "gfx.draw('dot.png')");
    assert_false(media_poll(studio->media, NULL, NULL));

    write_dot(studio, "dot.png", GREEN);
    studio_cut_short(studio, "dot.png");
    assert_false(studio_await_asset(studio));
    assert_complaint(studio, "cannot load the image 'dot.png'");
    studio_draw(studio, "gfx.draw('dot.png')");
    assert_pixel(studio, 0, 0, RED);

    write_dot(studio, "dot.png", BLUE);
    assert_true(studio_await_asset(studio));
    studio_frame(studio);
    assert_pixel(studio, 0, 0, BLUE);
}

static void a_missing_file_is_noticed_when_it_arrives(void **state) {
    Studio *studio = *state;
    studio_draw(studio, "gfx.draw('dot.png')");
    assert_complaint(studio, "no such file");
    write_dot(studio, "dot.png", BLUE);
    assert_true(studio_await_asset(studio));
}

static void a_font_comes_from_the_folder_and_survives_a_bad_save(void **state) {
    static const char script[] = "gfx.set_font('own.ttf', 9) gfx.set_font(20) gfx.print('iiii')";
    Studio *studio = *state;
    studio_draw(studio, "gfx.set_font('mono', 20) gfx.print('iiii')");
    double ink = studio_ink(studio);
    studio_copy_font(studio, "own.ttf");
    studio_draw(studio, script);
    assert_ink(studio, ink, 0);

    studio_cut_short(studio, "own.ttf");
    assert_false(studio_await_asset(studio));
    assert_complaint(studio, "it is not a whole TrueType or OpenType font");
    studio_draw(studio, script);
    assert_ink(studio, ink, 0);

    studio_copy_font(studio, "own.ttf");
    assert_true(studio_await_asset(studio));
    studio_frame(studio);
    assert_ink(studio, ink, 0);
}

static void the_cache_is_bounded_and_keeps_what_is_in_use(void **state) {
    Studio *studio = *state;
    write_dot(studio, "dot.png", GREEN);
    studio_copy_font(studio, "own.ttf");
    studio_draw(studio, "gfx.set_font('own.ttf', 9) gfx.draw('dot.png') "
                        "local width = gfx.get_text_size('iiii') "
                        "for i = 1, 4200 do pcall(gfx.draw, i .. '.png') end "
                        "print(gfx.get_text_size('iiii') == width) gfx.draw('dot.png', 1, 0)");
    assert_output(studio, "true\n");
    assert_pixel(studio, 1, 0, GREEN);
    assert_int_equal(studio->canvas->assets->count, MOST_ASSETS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_image_is_placed_scaled_flipped_and_turned),
        STUDIO_TEST(a_smoothed_quad_takes_nothing_from_its_neighbours),
        STUDIO_TEST(a_quad_past_the_edge_shows_only_what_there_is),
        STUDIO_TEST(an_image_is_tinted_and_fades_with_no_dark_fringe),
        STUDIO_TEST(a_missing_asset_is_named_with_the_nearest_spelling),
        STUDIO_TEST(nothing_outside_the_folder_is_read),
        STUDIO_TEST(a_file_that_is_no_image_says_why),
        STUDIO_TEST(a_saved_image_shows_and_a_half_written_one_does_not),
        STUDIO_TEST(a_missing_file_is_noticed_when_it_arrives),
        STUDIO_TEST(a_font_comes_from_the_folder_and_survives_a_bad_save),
        STUDIO_TEST(the_cache_is_bounded_and_keeps_what_is_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
