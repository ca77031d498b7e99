/* What is drawn, by the game and by the player's own overlays.
 *
 * A frame goes:
 *
 *     canvas_begin(canvas, conf->width, conf->height);
 *     stance_draw(host);                  in the game's logical space, centred and letterboxed
 *     canvas_overlay(canvas);             from here on, in the window's points
 *     ...
 *     canvas_end(canvas);
 *     canvas_save_png(canvas, path);      if wanted
 *     SDL_RenderPresent(renderer);        if there is one
 *
 * Outside a frame the drawing calls do nothing, so a run that wants no pixels may call stance_draw
 * alone. No number is harmful: what is not finite is not drawn. */
#ifndef STANCE_CANVAS_H
#define STANCE_CANVAS_H

#include <stdbool.h>
#include <stddef.h>

#include "font/typeface.h"

#include "geometry.h"

struct Assets;
struct SDL_Renderer;
struct SDL_Window;

typedef struct Canvas Canvas;

/* `assets` may be NULL if it draws no files. Free the assets before the canvas. NULL when memory
 * runs out. */
Canvas *canvas_create(struct Assets *assets);
void canvas_destroy(Canvas *canvas);

/* ---- Frames --------------------------------------------------------------------------------- */

/* Draws to a renderer from now on. Call it once, before the first frame, and set no
 * logical size, scale or viewport on the renderer. A canvas with none draws in memory, a pixel to
 * each logical unit, and needs no SDL_Init. */
void canvas_attach(Canvas *canvas, struct SDL_Renderer *renderer);

/* The same for a window that has a renderer. Its points may be larger than pixels. */
void canvas_attach_window(Canvas *canvas, struct SDL_Window *window);

/* Call on SDL_RENDER_DEVICE_RESET, which loses all textures. */
void canvas_forget_textures(Canvas *canvas);

/* Reserves `width` points at the window's right side, from the next frame on. The game and the
 * overlays use the rest. */
void canvas_reserve(Canvas *canvas, double width);

/* Clears to black and resets the pen. The size is that of the game's logical space. */
bool canvas_begin(Canvas *canvas, int width, int height);

/* Resets the pen and draws in window points from now on, over the whole window. Returns the
 * window's size in them. */
Point canvas_overlay(Canvas *canvas);

void canvas_end(Canvas *canvas);

/* The frame just ended. With a renderer, call it before presenting. */
bool canvas_save_png(Canvas *canvas, const char *path);

/* The error message of the last call that returned false or NULL. */
const char *canvas_error(const Canvas *canvas);

/* From window points, as in SDL's mouse events, to the logical space of the last frame. */
Point canvas_to_logical(const Canvas *canvas, Point window);

/* ---- The pen -------------------------------------------------------------------------------- */

void canvas_set_color(Canvas *canvas, Color color);
void canvas_set_line_width(Canvas *canvas, double width);

void canvas_translate(Canvas *canvas, double x, double y);
void canvas_rotate(Canvas *canvas, double angle);
void canvas_scale(Canvas *canvas, double x, double y);

/* Draws only within `box` and the clip so far, until the pen is popped. It follows the transform,
 * but stays upright. */
void canvas_clip(Canvas *canvas, Box box);

/* Save and restore the whole pen (colour, line width, font, transform and clip). False if the stack
 * is full, or empty. */
bool canvas_push(Canvas *canvas);
bool canvas_pop(Canvas *canvas);

/* ---- Shapes --------------------------------------------------------------------------------- */

typedef enum DrawMode { DRAW_FILL, DRAW_LINE } DrawMode;

/* Paints all within the clip. */
void canvas_clear(Canvas *canvas, Color color);

/* `radius` rounds the corners. */
void canvas_rectangle(Canvas *canvas, DrawMode mode, Box box, double radius);
void canvas_circle(Canvas *canvas, DrawMode mode, Point center, double radius);

/* It may be concave. */
void canvas_polygon(Canvas *canvas, DrawMode mode, const Point *points, size_t count);
void canvas_line(Canvas *canvas, const Point *points, size_t count);

/* ---- Text ----------------------------------------------------------------------------------- */

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* False when memory runs out. A reset pen has TYPEFACE_SANS at 16. */
bool canvas_set_font(Canvas *canvas, Typeface typeface, double size);

/* Text is UTF-8, and breaks at "\n". `at` is its top left corner. Returns its width. */
double canvas_print(Canvas *canvas, const char *text, Point at);

/* Wraps at `width`. Returns the height. */
double canvas_print_wrapped(Canvas *canvas, const char *text, Point at, double width, Align align);

/* One line, cut short with an ellipsis if it is wider than `width`. Returns its width. */
double canvas_print_fitted(Canvas *canvas, const char *text, Point at, double width);

/* These work outside a frame too. */
double canvas_text_width(Canvas *canvas, const char *text);
double canvas_wrapped_height(Canvas *canvas, const char *text, double width);
double canvas_line_height(Canvas *canvas);

#endif
