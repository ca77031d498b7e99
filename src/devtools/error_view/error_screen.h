/* A fault, shown with its source line: over a stopped game, or as a banner on one that plays on. */
#ifndef STANCE_ERROR_SCREEN_H
#define STANCE_ERROR_SCREEN_H

#include "append.h"
#include "gfx/canvas.h"
#include "stance.h"

typedef struct ErrorScreen {
    const stance_problem_info *fault;
    const char *title, *advice;
    const char *note; /* or NULL */
    bool banner;
} ErrorScreen;

/* Its card keeps within `height` of the top. */
void error_screen_draw(const ErrorScreen *error, Canvas *canvas, Point screen, double height);

/* All of it, for the clipboard. */
void error_screen_copy(const ErrorScreen *error, Buffer *text);

#endif
