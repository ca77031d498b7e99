/* What the player has just said, such as the report of a reload, shown for a few seconds. */
#ifndef STANCE_NOTICES_H
#define STANCE_NOTICES_H

#include "append.h"
#include "gfx/canvas.h"
#include "stance.h"

enum { MAX_NOTICES = 6 };

typedef struct Notice {
    stance_level level;
    Buffer text;
} Notice;

/* Lines that come together are shown together, in place of earlier ones. Times are real seconds. */
typedef struct Notices {
    Notice shown[MAX_NOTICES];
    size_t count, left_out;
    stance_level worst;
    double last_added;
} Notices;

void notices_add(Notices *notices, stance_level level, const char *text, double now);
bool notices_are_showing(const Notices *notices, double now);
void notices_draw(Notices *notices, Canvas *canvas, Point screen, double now);
void notices_free(Notices *notices);

#endif
