/* SDL's window and renderer, kept in step with conf.lua. */
#ifndef STANCE_DISPLAY_H
#define STANCE_DISPLAY_H

#include <SDL.h>

#include "app/run.h"

typedef struct Display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    int width, height;     /* that conf.lua last asked for */
    bool wants_fullscreen; /* the game's setting, as last seen */
} Display;

/* Starts SDL's video, if there is a screen to show a window on. Returns NULL, or why it cannot. */
const char *display_start_video(void);

/* Starts video and gamepads. These two report their own errors. */
bool display_connect(Session *session);
bool display_open(Display *display, Run *run);

/* After a reload. A size that conf.lua has not changed is left as the user made it. */
void display_follow_conf(Display *display, Run *run);

/* Acts only when `wanted` changes, so as not to undo a switch that the user has just made. */
void display_follow_fullscreen(Display *display, bool wanted);

/* Returns whether it is now meant to be full screen. */
bool display_toggle_fullscreen(Display *display);

/* While text input is off, dead keys and input methods do not intercept the game's keys. */
void display_set_text_input(bool on);

bool display_is_hidden(const Display *display);

/* Stops SDL too. Call it after closing the session, whatever has failed. */
void display_close(Display *display);

#endif
