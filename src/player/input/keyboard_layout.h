/* Which name a physical key has under the keyboard's layout. No two keys share a character's name.
 *
 * A key is named by its label. If the label has no name, as with "ö", it takes the name that a US
 * keyboard has in its place, and if another key has that one, it is named by its place: "scan:-".
 * On a layout with no Latin letters all keys take the US names, so WASD works in any alphabet. */
#ifndef STANCE_KEYBOARD_LAYOUT_H
#define STANCE_KEYBOARD_LAYOUT_H

#include <SDL.h>

#include "input/keys.h"

/* NO_KEY only if SDL knows neither what is on the key nor where it is. */
Key keyboard_layout_key(const SDL_Keysym *symbol);

#endif
