/* The colours and text styles that all the tools share. */
#ifndef STANCE_THEME_H
#define STANCE_THEME_H

#include "geometry.h"

#define NO_COLOR ((Color){0, 0, 0, 0})
#define THEME_BACK ((Color){0.105f, 0.115f, 0.15f, 1})
#define THEME_SUNKEN ((Color){0.055f, 0.06f, 0.085f, 1})
#define THEME_RAISED ((Color){0.16f, 0.175f, 0.225f, 1})
#define THEME_HOVER ((Color){1, 1, 1, 0.06f})
#define THEME_EDGE ((Color){0.25f, 0.27f, 0.34f, 1})
#define THEME_TEXT ((Color){0.93f, 0.94f, 0.96f, 1})
#define THEME_MUTED ((Color){0.62f, 0.66f, 0.74f, 1})
#define THEME_FAINT ((Color){0.47f, 0.51f, 0.59f, 1})
#define THEME_RED ((Color){1, 0.44f, 0.42f, 1})
#define THEME_AMBER ((Color){1, 0.76f, 0.33f, 1})
#define THEME_GREEN ((Color){0.42f, 0.85f, 0.58f, 1})
#define THEME_BLUE ((Color){0.47f, 0.7f, 1, 1})
#define THEME_VIOLET ((Color){0.78f, 0.62f, 1, 1})

typedef enum TextStyle {
    STYLE_BODY,
    STYLE_SMALL,
    STYLE_BOLD,
    STYLE_HEADING,
    STYLE_TITLE,
    STYLE_MONO,
    /* Cards are read from further away than the inspector. */
    STYLE_CARD,
    STYLE_CARD_TITLE,
    STYLE_CARD_HEADLINE,
    STYLE_CARD_CODE
} TextStyle;

static inline Color color_faded(Color color, double opacity) {
    color.a *= (float)opacity;
    return color;
}

#endif
