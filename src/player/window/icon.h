/* The window's icon, from the picture that conf.lua names. */
#ifndef STANCE_ICON_H
#define STANCE_ICON_H

#include <SDL.h>

#include "app/session.h"

/* A picture that cannot be used gets a warning, and the window keeps the icon that it had. */
void icon_follow_conf(SDL_Window *window, Session *session);

#endif
