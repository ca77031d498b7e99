/* Where a save, or the end of a recording, leaves a game. */
#ifndef STANCE_STARTING_POINT_H
#define STANCE_STARTING_POINT_H

#include "append.h"

/* Adds to `snapshot` what session_restore takes. It touches none of the user's data, and is silent
 * unless it fails. A recording is played to its end, whether or not it still goes as it did. */
bool starting_point_read(const char *folder, const char *path, Buffer *snapshot);

#endif
