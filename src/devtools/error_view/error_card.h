/* An error with its source line: over a game that has stopped, or as a banner on one that plays. */
#ifndef STANCE_ERROR_CARD_H
#define STANCE_ERROR_CARD_H

#include "ui/draw_list.h"

typedef struct ErrorCard {
    const char *text;   /* "file:line: message", then lines of details */
    const char *file;   /* or NULL */
    int line;           /* or 0 */
    const char *source; /* that line, or NULL */
    const char *title, *advice;
    const char *note; /* or NULL */
    bool stops_play;
    bool is_plain; /* it has nothing worth copying */
} ErrorCard;

/* In the middle of `room`. */
void error_card_draw(const ErrorCard *error, DrawList *list, Box room);

/* At the top of `room`. Returns how much of that it took. */
double error_card_draw_banner(const ErrorCard *error, DrawList *list, Box room);

/* All of it, for the clipboard. */
void error_card_copy(const ErrorCard *error, Buffer *text);

#endif
