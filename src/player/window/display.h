/* SDL's window and renderer, kept in step with conf.lua. */
#ifndef STANCE_DISPLAY_H
#define STANCE_DISPLAY_H

#include <SDL.h>

#include "app/session.h"

typedef struct Display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    int width, height; /* that conf.lua last asked for */
} Display;

/* Starts SDL, if there is a screen to show a window on. These two say why if they fail. */
bool display_connect(Session *session);
bool display_open(Display *display, Session *session, const char *folder);

/* A size that conf.lua has not changed is left as the user made it. */
void display_follow_conf(Display *display, const stance_conf *conf, const char *folder);

bool display_is_hidden(const Display *display);

/* Stops SDL too. Call it after closing the session, whatever has failed. */
void display_close(Display *display);

#endif
