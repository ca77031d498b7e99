/* A game in a temporary folder, with `gfx` and `audio`, whose pixels a test can read. Its screen is
 * 100 by 100. No display is used. */
#ifndef STANCE_TESTS_MEDIA_FIXTURE_H
#define STANCE_TESTS_MEDIA_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <SDL.h>
#include <cmocka.h>

#include "bindings/media.h"
#include "stance.h"

enum { FIXTURE_SIDE = 100, FIXTURE_TEXT_SIZE = 8192, FIXTURE_PATH_SIZE = 512 };
enum { BLACK = 0, BLUE = 0xff, GREEN = 0xff00, RED = 0xff0000, WHITE = 0xffffff };

typedef struct MediaFixture {
    char root[FIXTURE_PATH_SIZE / 4];
    char folder[FIXTURE_PATH_SIZE / 2]; /* the game's, inside `root` */
    char path[FIXTURE_PATH_SIZE];
    Media *media;
    Canvas *canvas;
    stance_host *host;
    SDL_Surface *window; /* NULL if the canvas draws in memory */
    SDL_Renderer *renderer;
    /* Since the last script began, with "\n" after each entry. */
    char printed[FIXTURE_TEXT_SIZE], errors[FIXTURE_TEXT_SIZE];
} MediaFixture;

/* A test whose `*state` is a new fixture. */
#define MEDIA_TEST(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, media_fixture_set_up, media_fixture_tear_down)
int media_fixture_set_up(void **state);
int media_fixture_tear_down(void **state);

/* Each starts the media afresh: with a stand-in for a window of that many pixels, or with sound
 * through an SDL audio driver. */
void media_fixture_use_window(MediaFixture *fixture, int width, int height);
void media_fixture_use_audio(MediaFixture *fixture, const char *driver);

/* A file of the game. The path lasts until the next call. */
const char *media_fixture_path(MediaFixture *fixture, const char *name);
void media_fixture_write(MediaFixture *fixture, const char *name, const void *bytes, size_t size);
void media_fixture_write_text(MediaFixture *fixture, const char *name, const char *text);
/* One row of ARGB pixels. */
void media_fixture_write_image(MediaFixture *fixture, const char *name, const Uint32 *pixels,
                               int count);
/* A WAV in which every sample is `level`. */
void media_fixture_write_sound(MediaFixture *fixture, const char *name, int level, double seconds);
/* `from` starts at the project's root. */
void media_fixture_copy(MediaFixture *fixture, const char *from, const char *name);
void media_fixture_copy_font(MediaFixture *fixture, const char *name);
/* Leaves the first half of a file. */
void media_fixture_cut_short(MediaFixture *fixture, const char *name);

/* Polls until a file is reported, and returns whether it was taken in. A problem goes to `errors`.
 */
bool media_fixture_await_asset(MediaFixture *fixture);

/* Each starts a new host on the same media: with a whole main.lua, with the body of main's `enter`,
 * or with the body of its `draw`, and then a frame. */
void media_fixture_play(MediaFixture *fixture, const char *script);
void media_fixture_enter(MediaFixture *fixture, const char *body);
void media_fixture_draw(MediaFixture *fixture, const char *body);

void media_fixture_frame(MediaFixture *fixture);

/* Of the last frame, as RGB. */
int media_fixture_pixel(const MediaFixture *fixture, int x, int y);
/* How many whole pixels of red there are, counting parts. */
double media_fixture_ink(const MediaFixture *fixture);
/* The box around all that is not black. */
SDL_Rect media_fixture_bounds(const MediaFixture *fixture);

/* These three also check that no script failed. */
#define assert_pixel(fixture, x, y, color)                                                         \
    (assert_string_equal((fixture)->errors, ""),                                                   \
     assert_int_equal(media_fixture_pixel(fixture, x, y), color))
#define assert_ink(fixture, pixels, give)                                                          \
    do {                                                                                           \
        assert_string_equal((fixture)->errors, "");                                                \
        assert_float_equal(media_fixture_ink(fixture), pixels, give);                              \
    } while (0)
#define assert_output(fixture, text)                                                               \
    (assert_string_equal((fixture)->errors, ""), assert_string_equal((fixture)->printed, text))

#define assert_complaint(fixture, words)                                                           \
    media_fixture_check_complaint(fixture, words, __FILE__, __LINE__)
void media_fixture_check_complaint(const MediaFixture *fixture, const char *words, const char *file,
                                   int line);

void media_fixture_remove_tree(const char *path);

#endif
