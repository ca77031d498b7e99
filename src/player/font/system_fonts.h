/* Finds DejaVu, beside the program or where systems keep it. If a face is missing, another DejaVu
 * face is used, or else a small font that is built into the player. */
#ifndef STANCE_SYSTEM_FONTS_H
#define STANCE_SYSTEM_FONTS_H

#include "font/face.h"
#include "font/typeface.h"

/* Prints a warning if a fallback font is used. NULL only when memory runs out. */
Face *system_font_open(Typeface typeface, AssetError *error);
void system_font_close(Face *face);

#endif
