/* The player's own keys, in one table, and the help that lists them. */
#ifndef STANCE_SHORTCUTS_H
#define STANCE_SHORTCUTS_H

#include <SDL.h>

#include "gfx/canvas.h"
#include "stance_tools.h"

#ifdef __APPLE__
#define COPY_KEYS "Cmd+C"
#else
#define COPY_KEYS "Ctrl+C"
#endif

struct Window;

/* Acts on a key that is the player's, and returns true: the game must then not hear it. */
bool shortcuts_take(struct Window *window, const SDL_KeyboardEvent *event);

/* Likewise for Escape while the help shows, which would otherwise pause or quit many a game. */
bool shortcuts_close_help(struct Window *window, const SDL_Event *event);

/* Whether the tools keep the key of this name from the game. */
bool shortcuts_keep(const char *name);

/* The player's keys, and the game's. */
void shortcuts_draw_help(const stance_conf *conf, Canvas *canvas, Point screen);

#endif
