#include "player/media_fixture.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bindings/media_bindings.h"
#include "gfx/pen.h"

#define OPAQUE(color) (0xff000000U | (color))

static void write_sheet(MediaFixture *fixture) {
    media_fixture_write_image(fixture, "sheet.png",
                              (Uint32[]){OPAQUE(RED), OPAQUE(GREEN), OPAQUE(BLUE)}, 3);
}

static void write_dot(MediaFixture *fixture, const char *name, Uint32 color) {
    media_fixture_write_image(fixture, name, (Uint32[]){OPAQUE(color)}, 1);
}

static void an_image_is_placed_scaled_flipped_and_turned(void **state) {
    MediaFixture *fixture = *state;
    write_sheet(fixture);
    media_fixture_draw(fixture,
                       "print(gfx.get_image_size('sheet.png')) gfx.draw('./sheet.png', 1, 0) "
                       "gfx.set_filter('nearest') gfx.draw('sheet.png', 30, 10, 0, -10, 10) "
                       "gfx.draw('sheet.png', 50, 50, math.pi / 2, 10, 10, 1.5, 0.5)");
    assert_output(fixture, "3\t1\n");
    assert_pixel(fixture, 2, 0, GREEN);
    assert_pixel(fixture, 9, 19, BLUE);
    assert_pixel(fixture, 10, 19, GREEN);
    assert_pixel(fixture, 50, 40, RED);
    assert_pixel(fixture, 50, 60, BLUE);
}

static void a_smoothed_quad_takes_nothing_from_its_neighbours(void **state) {
    MediaFixture *fixture = *state;
    write_sheet(fixture);
    media_fixture_draw(
        fixture, "gfx.draw('sheet.png', { 1, 0, 1, 1 }, 0, 0, 0, 100, 50) "
                 "gfx.draw('sheet.png', { x = 1, y = 0, width = 1, height = 1 }, 0, 50, 0, 100)");
    for (int x = 0; x < 100; x++) assert_pixel(fixture, x, x, GREEN);
}

/* There are more of them than the sheet has room to keep padded copies of. */
static void every_smoothed_quad_of_a_sheet_keeps_to_its_own_texels(void **state) {
    enum { TEXELS = 20 };
    MediaFixture *fixture = *state;
    Uint32 stripes[TEXELS];
    for (int i = 0; i < TEXELS; i++) stripes[i] = OPAQUE(i % 2 ? RED : BLUE);
    media_fixture_write_image(fixture, "sheet.png", stripes, TEXELS);
    media_fixture_draw(fixture, "for i = 0, 19 do "
                                "  gfx.draw('sheet.png', { i, 0, 1, 1 }, i * 5, 0, 0, 5) end");
    for (int x = 0; x < TEXELS * 5; x++) assert_pixel(fixture, x, x % 5, x / 5 % 2 ? RED : BLUE);
}

static void a_quad_past_the_edge_shows_only_what_there_is(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "dot.png", RED);
    media_fixture_draw(fixture, "gfx.draw('dot.png', { -1, 0, 5, 5 }, 0, 0, 0, 10)");
    assert_pixel(fixture, 15, 5, RED);
    assert_ink(fixture, 100, 0);
}

static void an_image_is_tinted_and_fades_with_no_dark_fringe(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_write_image(fixture, "edge.png", (Uint32[]){OPAQUE(WHITE), 0}, 2);
    media_fixture_draw(
        fixture, "gfx.clear(1, 0, 0) gfx.set_color(1, 0, 1) gfx.draw('edge.png', 0, 0, 0, 50)");
    assert_pixel(fixture, 0, 0, RED | BLUE);
    assert_in_range(media_fixture_pixel(fixture, 50, 0) & BLUE, 120, 135);
    assert_in_range(media_fixture_pixel(fixture, 50, 0) >> 16, 254, 255);
}

static void a_missing_asset_is_named_with_the_nearest_spelling(void **state) {
    MediaFixture *fixture = *state;
    assert_int_equal(mkdir(media_fixture_path(fixture, "art"), 0700), 0);
    write_dot(fixture, "art/hero.png", RED);
    media_fixture_draw(fixture, "gfx.draw('Art/heor.png')");
    assert_complaint(fixture,
                     "main.lua:1: gfx.draw: cannot load the image 'Art/heor.png': there is "
                     "no such file in the game's folder; did you mean 'art/hero.png'?");
    media_fixture_draw(fixture, "gfx.set_font('title.ttf', 9)");
    assert_complaint(fixture, "the font 'title.ttf': there is no such file in the game's folder\n");
}

static void nothing_outside_the_folder_is_read(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "../game.png", RED);
    write_dot(fixture, "inside.png", RED);
    assert_int_equal(symlink("../game.png", media_fixture_path(fixture, "out.png")), 0);
    assert_int_equal(symlink("inside.png", media_fixture_path(fixture, "in.png")), 0);
    media_fixture_enter(fixture, "gfx.get_image_size('../game.png')");
    assert_complaint(fixture, "must start in the game's folder");
    char script[FIXTURE_TEXT_SIZE];
    SDL_snprintf(script, sizeof script, "gfx.get_image_size('%s/game.png')", fixture->root);
    media_fixture_enter(fixture, script);
    assert_complaint(fixture, "must start in the game's folder");
    media_fixture_enter(fixture, "gfx.get_image_size('out.png')");
    assert_complaint(fixture, "it links to outside the game's folder");
    media_fixture_enter(fixture, "print(gfx.get_image_size('in.png'))");
    assert_output(fixture, "1\t1\n");
}

static void a_file_that_is_no_image_says_why(void **state) {
    static const char *const files[][2] = {
        {"empty.png", "the file is empty"},     {"text.png", "it is not a PNG, JPEG or BMP"},
        {"half.png", "it is damaged"},          {"half.jpg", "it is cut short"},
        {"wide.png", "it is 8193 by 1 pixels"}, {"pipe.png", "it is not a file"},
        {"", "its path names no file"},         {"a\\0b", "no zero byte"},
    };
    static const Uint32 row[8193];
    MediaFixture *fixture = *state;
    media_fixture_write_text(fixture, "empty.png", "");
    media_fixture_write_text(fixture, "text.png", "hello");
    media_fixture_write_image(fixture, "wide.png", row, 8193);
    media_fixture_write_image(fixture, "half.png", row, 8000);
    media_fixture_write_image(fixture, "half.jpg", row, 8000);
    media_fixture_cut_short(fixture, "half.png");
    media_fixture_cut_short(fixture, "half.jpg");
    assert_int_equal(mkfifo(media_fixture_path(fixture, "pipe.png"), 0600), 0);
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        char script[FIXTURE_PATH_SIZE];
        SDL_snprintf(script, sizeof script, "gfx.get_image_size('%s')", files[i][0]);
        media_fixture_enter(fixture, script);
        assert_complaint(fixture, files[i][1]);
    }
}

static void a_saved_image_shows_and_a_half_written_one_does_not(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "dot.png", RED);
    media_fixture_draw(fixture, "gfx.draw('dot.png')");
    assert_false(media_poll(fixture->media, NULL, NULL));

    write_dot(fixture, "dot.png", GREEN);
    media_fixture_cut_short(fixture, "dot.png");
    assert_false(media_fixture_await_asset(fixture));
    assert_complaint(fixture, "cannot load the image 'dot.png'");
    media_fixture_draw(fixture, "gfx.draw('dot.png')");
    assert_pixel(fixture, 0, 0, RED);

    write_dot(fixture, "dot.png", BLUE);
    assert_true(media_fixture_await_asset(fixture));
    media_fixture_frame(fixture);
    assert_pixel(fixture, 0, 0, BLUE);
}

static void a_missing_file_is_noticed_when_it_arrives(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "gfx.draw('dot.png')");
    assert_complaint(fixture, "no such file");
    write_dot(fixture, "dot.png", BLUE);
    assert_true(media_fixture_await_asset(fixture));
}

static void a_font_comes_from_the_folder_and_survives_a_bad_save(void **state) {
    static const char script[] = "gfx.set_font('own.ttf', 9) gfx.set_font(20) gfx.print('iiii')";
    MediaFixture *fixture = *state;
    const double ink = 4 * 6 * 2.5 * 2.5; /* an i has six squares, each an eighth of the size */
    media_fixture_copy_font(fixture, "own.ttf");
    media_fixture_draw(fixture, script);
    assert_ink(fixture, ink, 15);

    media_fixture_cut_short(fixture, "own.ttf");
    assert_false(media_fixture_await_asset(fixture));
    assert_complaint(fixture, "it is not a whole TrueType or OpenType font");
    media_fixture_draw(fixture, script);
    assert_ink(fixture, ink, 15);

    media_fixture_copy_font(fixture, "own.ttf");
    assert_true(media_fixture_await_asset(fixture));
    media_fixture_frame(fixture);
    assert_ink(fixture, ink, 15);
}

static void the_cache_is_bounded_and_keeps_what_is_in_use(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "dot.png", GREEN);
    media_fixture_copy_font(fixture, "own.ttf");
    media_fixture_draw(fixture,
                       "gfx.set_font('own.ttf', 9) gfx.draw('dot.png') "
                       "local width = gfx.get_text_size('iiii') "
                       "for i = 1, 4200 do pcall(gfx.draw, i .. '.png') end "
                       "print(gfx.get_text_size('iiii') == width) gfx.draw('dot.png', 1, 0)");
    assert_output(fixture, "true\n");
    assert_pixel(fixture, 1, 0, GREEN);
    assert_int_equal(fixture->canvas->assets->count, MAX_ASSETS);
}

static void a_name_in_another_letter_case_is_refused(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "dot.png", RED);
    media_fixture_draw(fixture, "gfx.draw('Dot.png')");
    assert_complaint(fixture, "as letter case counts; did you mean 'dot.png'?");
}

static void assets_follow_the_scripts_to_another_folder(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "dot.png", RED);
    media_fixture_draw(fixture, "gfx.draw('dot.png')");
    assert_int_equal(mkdir(media_fixture_path(fixture, "../other"), 0700), 0);
    SDL_strlcpy(fixture->folder, fixture->path, sizeof fixture->folder);
    write_dot(fixture, "dot.png", GREEN);
    media_fixture_draw(fixture, "gfx.draw('dot.png')");
    assert_true(media_fixture_await_asset(fixture));
    media_fixture_frame(fixture);
    assert_pixel(fixture, 0, 0, GREEN);
}

static void the_tables_of_a_data_file_serve_wherever_a_table_does(void **state) {
    MediaFixture *fixture = *state;
    write_sheet(fixture);
    media_fixture_write_sound(fixture, "shot.wav", 1, 0.01);
    media_fixture_write_text(
        fixture, "look.json",
        "{ \"red\": [1, 0, 0], \"corners\": [0, 0, 10, 0, 10, 10, 0, 10], \"quad\": [1, 0, 1, 1],"
        "  \"frame\": { \"x\": 2, \"y\": 0, \"width\": 1, \"height\": 1 }, \"dots\": [70, 70],"
        "  \"camera\": { \"x\": 40, \"y\": 50 }, \"sound\": { \"volum\": 1 } }");
    media_fixture_draw(fixture, "local look = read_data('look.json') gfx.use_camera(look.camera) "
                                "gfx.draw('sheet.png', look.quad, 0, 50) "
                                "gfx.draw('sheet.png', look.frame, 0, 60) gfx.set_color(look.red) "
                                "gfx.line(look.corners) gfx.polygon('fill', look.corners) "
                                "gfx.set_point_size(4) gfx.points(look.dots)");
    assert_pixel(fixture, 10, 50, GREEN);
    assert_pixel(fixture, 10, 60, BLUE);
    assert_pixel(fixture, 15, 5, RED);
    assert_pixel(fixture, 80, 70, RED);
    media_fixture_enter(fixture, "audio.play('shot.wav', read_data('look.json').sound)");
    assert_complaint(fixture, "not 'volum'");
}

enum { THREADS = 4, GAMES_PER_THREAD = 3 };

/* Returns how many games drew the picture. */
static int play_games(void *folder) {
    int drawn = 0;
    for (int i = 0; i < GAMES_PER_THREAD; i++) {
        Media *media = media_open(false);
        stance_host *host = stance_create(NULL);
        Canvas *canvas = media_canvas(media);
        media_bindings_open(host, media);
        stance_load(host, folder);
        stance_spawn(host, "main", NULL, NULL, 0);
        canvas_begin(canvas, FIXTURE_SIDE, FIXTURE_SIDE);
        stance_draw(host);
        canvas_end(canvas);
        drawn += !stance_problem(host) && (*surface_row(canvas->device.frame, 0) & WHITE) == GREEN;
        stance_destroy(host);
        media_close(media);
    }
    return drawn;
}

static void games_on_several_threads_each_load_and_draw(void **state) {
    MediaFixture *fixture = *state;
    write_dot(fixture, "dot.png", GREEN);
    media_fixture_copy_font(fixture, "own.ttf");
    media_fixture_write_sound(fixture, "shot.wav", 1, 0.01);
    media_fixture_write_text(
        fixture, "main.lua",
        "return machine 'main' {"
        "  enter = function() audio.play('shot.wav') audio.play_music('shot.wav') end,"
        "  draw = function() gfx.draw('dot.png') gfx.print('a', 9, 9)"
        "    gfx.set_font('own.ttf', 9) gfx.print('b', 9, 9) end }");
    SDL_Thread *threads[THREADS];
    int drawn[THREADS] = {0};
    for (int i = 0; i < THREADS; i++)
        threads[i] = SDL_CreateThread(play_games, "game", fixture->folder);
    for (int i = 0; i < THREADS; i++) SDL_WaitThread(threads[i], &drawn[i]);
    for (int i = 0; i < THREADS; i++) assert_int_equal(drawn[i], GAMES_PER_THREAD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(an_image_is_placed_scaled_flipped_and_turned),
        MEDIA_TEST(a_smoothed_quad_takes_nothing_from_its_neighbours),
        MEDIA_TEST(every_smoothed_quad_of_a_sheet_keeps_to_its_own_texels),
        MEDIA_TEST(a_quad_past_the_edge_shows_only_what_there_is),
        MEDIA_TEST(an_image_is_tinted_and_fades_with_no_dark_fringe),
        MEDIA_TEST(a_missing_asset_is_named_with_the_nearest_spelling),
        MEDIA_TEST(nothing_outside_the_folder_is_read),
        MEDIA_TEST(a_file_that_is_no_image_says_why),
        MEDIA_TEST(a_saved_image_shows_and_a_half_written_one_does_not),
        MEDIA_TEST(a_missing_file_is_noticed_when_it_arrives),
        MEDIA_TEST(a_font_comes_from_the_folder_and_survives_a_bad_save),
        MEDIA_TEST(the_cache_is_bounded_and_keeps_what_is_in_use),
        MEDIA_TEST(a_name_in_another_letter_case_is_refused),
        MEDIA_TEST(assets_follow_the_scripts_to_another_folder),
        MEDIA_TEST(the_tables_of_a_data_file_serve_wherever_a_table_does),
        MEDIA_TEST(games_on_several_threads_each_load_and_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
