/* Finds DejaVu, beside the program or where systems keep it. No text goes undrawn for want of it:
 * another of its faces stands in, or else a small font that is built into the player. */
#ifndef STANCE_SYSTEM_FONTS_H
#define STANCE_SYSTEM_FONTS_H

#include "font/face.h"
#include "font/typeface.h"

/* Prints a warning if a stand-in is used. NULL only when memory runs out. */
Face *system_font_open(Typeface typeface, AssetError *error);
void system_font_close(Face *face);

#endif
