/* Paints the tools' draw lists on a canvas, for the player's window and for `stance attach`. */
#ifndef STANCE_DRAW_LIST_PAINTER_H
#define STANCE_DRAW_LIST_PAINTER_H

#include "gfx/canvas.h"
#include "ui/draw_list.h"

void draw_list_paint(const DrawList *list, Canvas *canvas);

/* Measures text as it will be painted. Measuring changes the canvas's font. */
TextMeasure painter_measure(Canvas *canvas);

#endif
