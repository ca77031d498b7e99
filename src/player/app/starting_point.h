/* Reads the state of a game from a save, or from the end of a recording. */
#ifndef STANCE_STARTING_POINT_H
#define STANCE_STARTING_POINT_H

#include "append.h"

/* Adds a snapshot for session_restore to `snapshot`. It touches none of the user's data, and is
 * silent unless it fails. A recording is played to its end, even if the replay diverges. */
bool starting_point_read(const char *folder, const char *path, Buffer *snapshot);

#endif
