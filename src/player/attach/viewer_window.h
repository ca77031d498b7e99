/* The window of `stance attach`. It knows nothing of the tools: it paints the shapes that the game
 * sends, and sends back the mouse and the keys. */
#ifndef STANCE_VIEWER_WINDOW_H
#define STANCE_VIEWER_WINDOW_H

#include "attach/game_link.h"

/* Returns when the window is closed: NULL, or an error message. */
const char *viewer_window_run(GameLink *link);

#endif
