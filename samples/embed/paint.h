/* Shapes and a small pixel font over SDL's renderer, measured in tiles. */
#ifndef VAULT_PAINT_H
#define VAULT_PAINT_H

#include "world.h"

#include <SDL.h>

enum { TILE = 40 }; /* pixels */

SDL_Color paint_fade(SDL_Color colour, double opacity);
SDL_Color paint_mix(SDL_Color from, SDL_Color to, double share);

void paint_box(SDL_Renderer *renderer, Point corner, double width, double height, SDL_Color colour);

/* Triangles from `centre` to each pair of neighbours among at most MAX_RIM points. Each point's
 * opacity falls with its distance, to nothing at `fade_by`; 0 means no fading. */
enum { MAX_RIM = 65 };
void paint_fan(SDL_Renderer *renderer, Point centre, const Point *rim, int count, SDL_Color colour,
               double fade_by);

/* A regular polygon with a corner at `heading`. */
void paint_polygon(SDL_Renderer *renderer, Point centre, double radius, int sides, double heading,
                   SDL_Color colour);
void paint_disc(SDL_Renderer *renderer, Point centre, double radius, SDL_Color colour);
void paint_glow(SDL_Renderer *renderer, Point centre, double radius, SDL_Color colour);

/* Capitals of 3 by 5 dots, each `dot` pixels wide, centred on `centre`. */
void paint_text(SDL_Renderer *renderer, Point centre, int dot, SDL_Color colour, const char *text);

#endif
