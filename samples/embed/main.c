/* Vault: a C game with its own loop, whose enemies think in Stance. See README.md. */
#include "draw.h"
#include "saves.h"

#include <stance_debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double STEP = 1.0 / 60;
static const double LONGEST_FRAME = 0.1; /* the rest of a stall is dropped */
static const char SAVE_FILE[] = "vault.save";

static int fail(const char *what) {
    fprintf(stderr, "vault: %s: %s\n", what, SDL_GetError());
    return 1;
}

/* All that comes from outside is in `controls`, so that a rewind can play a frame again. */
static void step(void *world, const void *controls) {
    world_update(world, *(const Controls *)controls, STEP);
    stance_update(brains, STEP);
}

/* ---- In a window ---------------------------------------------------------------------------- */

static Controls read_keys(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (Controls){.move = {down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT],
                               down[SDL_SCANCODE_DOWN] - down[SDL_SCANCODE_UP]},
                      .fire = down[SDL_SCANCODE_SPACE],
                      .restart = down[SDL_SCANCODE_R]};
}

/* Returns false when the player leaves. */
static bool handle_events(World *world) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key == SDLK_F5)
            fputs(saves_write(world, SAVE_FILE) ? "saved\n" : "cannot save\n", stderr);
        if (key == SDLK_F9)
            fputs(saves_read(world, SAVE_FILE) ? "loaded\n" : "cannot load\n", stderr);
    }
    return true;
}

static void run_loop(World *world, SDL_Renderer *renderer) {
    Controls controls = {0};
    stance_debug_config tools = {.size = sizeof tools, .context = world, .step = step};
    tools.save = saves_pack, tools.restore = saves_unpack;
    tools.input = &controls, tools.input_size = sizeof controls;
    stance_debug *debug = stance_debug_open(brains, &tools);
    Uint64 last = SDL_GetPerformanceCounter();
    double owed = 0;
    while (handle_events(world)) {
        Uint64 now = SDL_GetPerformanceCounter();
        owed += (double)(now - last) / (double)SDL_GetPerformanceFrequency();
        owed = SDL_min(owed, LONGEST_FRAME);
        last = now;
        if (owed < STEP) {
            SDL_Delay(1);
            continue;
        }
        stance_watch(brains);
        controls = read_keys();
        while (owed >= STEP) {
            if (stance_debug_frame(debug)) step(world, &controls);
            owed -= STEP;
        }
        draw_world(renderer, world);
        SDL_RenderPresent(renderer);
    }
    stance_debug_close(debug);
}

static int play(World *world) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail("no display (--demo needs none)");
    SDL_Window *window =
        SDL_CreateWindow("Vault", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                         SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    int status = renderer ? 0 : fail("no window");
    if (renderer) {
        SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
        run_loop(world, renderer);
        SDL_DestroyRenderer(renderer);
    }
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}

/* ---- Without a display ---------------------------------------------------------------------- */

static int save_picture(const World *world, const char *path) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 24, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    if (renderer) {
        draw_world(renderer, world);
        SDL_RenderFlush(renderer);
        SDL_DestroyRenderer(renderer);
    }
    int status = renderer && SDL_SaveBMP(surface, path) == 0 ? 0 : fail(path);
    SDL_FreeSurface(surface);
    return status;
}

/* The hero walks into the hall and, once shot at, shoots back. */
static int demo(World *world, long frames, const char *picture) {
    for (long frame = 0; frame < frames; frame++) {
        bool is_walking = frame < 55;
        step(world, &(Controls){.move.x = is_walking, .fire = world->enemy_shots != 0});
    }
    printf("enemy shots: %d, enemies down: %d, hero's health: %d\n", world->enemy_shots,
           world->enemies_down, world->hero.hp);
    return picture ? save_picture(world, picture) : 0;
}

int main(int argc, char **argv) {
    bool is_demo = (argc == 4 || argc == 5) && strcmp(argv[2], "--demo") == 0;
    long frames = is_demo ? strtol(argv[3], NULL, 10) : 0;
    if (argc != 2 && frames <= 0) {
        fputs("usage: vault SCRIPTS [--demo FRAMES [PICTURE.bmp]]\n", stderr);
        return 2;
    }

    static World world;
    int status = 1;
    if (brains_open(&world, argv[1])) {
        world_start(&world);
        status = is_demo ? demo(&world, frames, argv[4]) : play(&world);
    }
    stance_destroy(brains);
    return status;
}
