/* The cards that lie over a game: errors, toasts, the timeline's bar and the help. */
#ifndef STANCE_CARD_H
#define STANCE_CARD_H

#include "ui/draw_list.h"

enum { CARD_MARGIN = 14, CARD_PADDING = 22, KEY_CAP_HEIGHT = 22 };

/* Darkens what lies behind a card. */
void card_backdrop(DrawList *list, Box screen);

/* With a stripe of `accent` down its left side. */
void card_frame(DrawList *list, Box box, Color accent, double opacity);

/* A key's name on a cap, cut off the left of `row`. */
void card_key(DrawList *list, Box *row, const char *name);
double card_key_width(const DrawList *list, const char *name);

#endif
