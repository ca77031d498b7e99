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

enum { STUDIO_SIDE = 100, STUDIO_TEXT_SIZE = 8192, STUDIO_PATH_SIZE = 512 };
enum { BLACK = 0, BLUE = 0xff, GREEN = 0xff00, RED = 0xff0000, WHITE = 0xffffff };

typedef struct Studio {
    char root[STUDIO_PATH_SIZE / 4];
    char folder[STUDIO_PATH_SIZE / 2]; /* the game's, inside `root` */
    char path[STUDIO_PATH_SIZE];
    Media *media;
    Canvas *canvas;
    stance_host *host;
    SDL_Surface *window; /* NULL if the canvas draws in memory */
    SDL_Renderer *renderer;
    /* Since the last script began, with "\n" after each entry. */
    char printed[STUDIO_TEXT_SIZE], errors[STUDIO_TEXT_SIZE];
} Studio;

/* A test whose `*state` is a new studio. */
#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_set_up, studio_tear_down)
int studio_set_up(void **state);
int studio_tear_down(void **state);

/* Each starts the media afresh: with a stand-in for a window of that many pixels, or with sound
 * through an SDL audio driver. */
void studio_use_window(Studio *studio, int width, int height);
void studio_use_audio(Studio *studio, const char *driver);

/* A file of the game. The path lasts until the next call. */
const char *studio_path(Studio *studio, const char *name);
void studio_write(Studio *studio, const char *name, const void *bytes, size_t size);
void studio_write_text(Studio *studio, const char *name, const char *text);
/* One row of ARGB pixels. */
void studio_write_image(Studio *studio, const char *name, const Uint32 *pixels, int count);
/* A WAV in which every sample is `level`. */
void studio_write_sound(Studio *studio, const char *name, int level, double seconds);
void studio_copy_font(Studio *studio, const char *name);
/* Leaves the first half of a file. */
void studio_cut_short(Studio *studio, const char *name);

/* Polls until a file is reported, and returns whether it was taken in. A problem goes to `errors`.
 */
bool studio_await_asset(Studio *studio);

/* Each starts a new host on the same media: with a whole main.lua, with the body of main's `enter`,
 * or with the body of its `draw`, and then a frame. */
void studio_play(Studio *studio, const char *script);
void studio_enter(Studio *studio, const char *body);
void studio_draw(Studio *studio, const char *body);

void studio_frame(Studio *studio);

/* Of the last frame, as RGB. */
int studio_pixel(const Studio *studio, int x, int y);
/* How many whole pixels of red there are, counting parts. */
double studio_ink(const Studio *studio);
/* The box around all that is not black. */
SDL_Rect studio_bounds(const Studio *studio);

/* These three also check that no script failed. */
#define assert_pixel(studio, x, y, color)                                                          \
    (assert_string_equal((studio)->errors, ""), assert_int_equal(studio_pixel(studio, x, y), color))
#define assert_ink(studio, pixels, give)                                                           \
    do {                                                                                           \
        assert_string_equal((studio)->errors, "");                                                 \
        assert_float_equal(studio_ink(studio), pixels, give);                                      \
    } while (0)
#define assert_output(studio, text)                                                                \
    (assert_string_equal((studio)->errors, ""), assert_string_equal((studio)->printed, text))

#define assert_complaint(studio, words) studio_check_complaint(studio, words, __FILE__, __LINE__)
void studio_check_complaint(const Studio *studio, const char *words, const char *file, int line);

void studio_remove_tree(const char *path);

#endif
