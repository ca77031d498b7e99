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
    bool is_plain; /* there is nothing worth copying */
} ErrorCard;

/* In the middle of `room`. */
void error_card_draw(const ErrorCard *error, DrawList *list, Box room);

/* Draws at the top of `room`, and returns the height used. */
double error_card_draw_banner(const ErrorCard *error, DrawList *list, Box room);

/* The whole error as text, for the clipboard. */
void error_card_copy(const ErrorCard *error, Buffer *text);

#endif
