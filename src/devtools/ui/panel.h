/* The look that the player's overlays share. */
#ifndef STANCE_PANEL_H
#define STANCE_PANEL_H

#include "gfx/canvas.h"

#define PANEL_BACK ((Color){0.105f, 0.115f, 0.15f, 0.98f})
#define PANEL_WELL ((Color){0.055f, 0.06f, 0.085f, 1})
#define PANEL_EDGE ((Color){0.25f, 0.27f, 0.34f, 1})
#define PANEL_TEXT ((Color){0.93f, 0.94f, 0.96f, 1})
#define PANEL_MUTED ((Color){0.62f, 0.66f, 0.74f, 1})
#define PANEL_RED ((Color){1, 0.44f, 0.42f, 1})
#define PANEL_AMBER ((Color){1, 0.76f, 0.33f, 1})
#define PANEL_GREEN ((Color){0.42f, 0.85f, 0.58f, 1})
#define PANEL_BLUE ((Color){0.47f, 0.7f, 1, 1})

enum { PANEL_MARGIN = 14, PANEL_PADDING = 22, PANEL_KEY_HEIGHT = 22 };

/* Starts the overlays, shrunk in a small window. Returns the window's size in their units. */
Point panel_begin(Canvas *canvas);

static inline Color panel_faded(Color color, double opacity) {
    color.a *= (float)opacity;
    return color;
}

void panel_dim(Canvas *canvas, Point screen);

/* A card with a stripe of `accent` down its left side. */
void panel_card(Canvas *canvas, Box box, Color accent, double opacity);

void panel_pen(Canvas *canvas, Typeface typeface, double size, Color color);

/* A key's name on a cap. Both return its width, and change the pen. */
double panel_key(Canvas *canvas, const char *name, Point at);
double panel_key_width(Canvas *canvas, const char *name);

#endif
