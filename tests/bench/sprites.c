/* Moving and drawing sprites, beside LÖVE where that is installed.
 *
 * Both draw through OpenGL, and both hand the driver a frame only when it is presented. What is
 * measured is the thread's processor time up to then, in the quickest frame. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "bench.h"
#include "bindings/media_bindings.h"
#include "bindings_support.h"
#include "system.h"

enum { ROUNDS = 3, SPRITE_FRAMES = 10, WIDTH = 800, HEIGHT = 600 };

typedef struct SpriteRun {
    double seconds; /* 0 if it could not run */
    double sum;     /* of every x, to show that both did the same */
} SpriteRun;

static double time_frame(BenchFixture *fixture, Canvas *canvas, SDL_Renderer *renderer) {
    require(canvas_begin(canvas, WIDTH, HEIGHT), "cannot draw");
    SDL_RenderFlush(renderer); /* clearing is the driver's work */
    double started = stance_system_work_clock();
    fixture_play(fixture, 1);
    fixture_check(fixture, stance_draw(fixture->host));
    canvas_end(canvas);
    return stance_system_work_clock() - started;
}

static SpriteRun run_stance(SDL_Renderer *renderer, const char *kind) {
    BenchFixture fixture = {.host = stance_create(NULL)};
    Media *media = media_open(false);
    if (fixture.host) stance_bindings_use_only_c(fixture.host);
    require(fixture.host && media && media_bindings_open(fixture.host, media), "out of memory");
    canvas_attach(media_canvas(media), renderer);
    fixture_check(&fixture, stance_load(fixture.host, "tests/bench/sprites/stance"));
    for (int i = 1; i <= USUAL_COUNT; i++)
        stance_spawn(fixture.host, kind, NULL, &(stance_field){"number", stance_integer(i)}, 1);

    SpriteRun run = {0};
    for (int frame = 0; frame < SPRITE_FRAMES; frame++) {
        keep_least(&run.seconds, time_frame(&fixture, media_canvas(media), renderer));
        SDL_RenderPresent(renderer);
    }
    stance_key x = stance_key_id(fixture.host, "x");
    for (uint64_t i = 1; i <= USUAL_COUNT; i++)
        run.sum += stance_get_number(fixture.host, stance_entity_numbered(fixture.host, i), x, 0);
    fixture_close(&fixture);
    media_close(media);
    return run;
}

static SpriteRun run_love(const char *kind) {
    char line[256];
    SDL_snprintf(line, sizeof line, "love tests/bench/sprites/love %s %d %d %d 2>/dev/null", kind,
                 USUAL_COUNT, SPRITE_FRAMES, (int)CLOCK_THREAD_CPUTIME_ID);
    SpriteRun run = {0};
    FILE *output = popen(line, "r"); /* NOLINT(cert-env33-c): the shell finds it, if it is there */
    if (output && fgets(line, sizeof line, output)) {
        char *rest = NULL;
        run.seconds = strtod(line, &rest);
        run.sum = strtod(rest, NULL);
    }
    if (output) pclose(output);
    return run;
}

static void compare(SDL_Renderer *renderer, const char *kind, const char *title) {
    double ours = 0, theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        SpriteRun stance = run_stance(renderer, kind), love = run_love(kind);
        keep_least(&ours, stance.seconds);
        if (love.seconds == 0) continue;
        keep_least(&theirs, love.seconds);
        require(stance.sum == love.sum, "the sprites went elsewhere than LÖVE's");
    }
    printf("| %s | %.0f | ", title, ours * 1e9 / USUAL_COUNT);
    if (theirs > 0)
        printf("%.0f | %.2f |\n", theirs * 1e9 / USUAL_COUNT, ours / theirs);
    else
        printf("not installed | |\n");
}

void bench_sprites(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_Window *window = SDL_CreateWindow("bench", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_HIDDEN);
    SDL_Renderer *renderer =
        window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (renderer) {
        printf("| Moving and drawing a sprite | Stance, ns | LÖVE, ns | Ratio |\n| --- | --- | --- "
               "| --- |\n");
        compare(renderer, "plain", "a whole picture");
        compare(renderer, "fancy", "a quad, tinted, turned and scaled");
        SDL_DestroyRenderer(renderer);
    } else {
        printf("Sprites need OpenGL, as under xvfb-run: %s\n", SDL_GetError());
    }
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
}
