/* Draws the vault, with a bar of one tile's height below it. */
#ifndef VAULT_DRAW_H
#define VAULT_DRAW_H

#include "paint.h"

enum { SCREEN_WIDTH = COLUMNS * TILE, SCREEN_HEIGHT = (ROWS + 1) * TILE };

void draw_world(SDL_Renderer *renderer, const World *world);

#endif
