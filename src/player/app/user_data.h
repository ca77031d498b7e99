/* Ties a session to its data folder: its slots, `storage` and settings.
 *
 * All that is read here reaches the game through the router. Several runs may share the folder, so
 * each writes only what it has changed. A storage file that cannot be read is never written over.
 * Each function reports its own errors. */
#ifndef STANCE_USER_DATA_H
#define STANCE_USER_DATA_H

#include "app/session.h"

/* All zeroes is a closed one, which writes nothing. It must not be moved while it is open. */
typedef struct UserData {
    Session *session;
    DataFolder folder;
    Buffer storage;                           /* the present's, as last packed */
    Buffer storage_written, settings_written; /* this run's data at its last write */
    Buffer complaint;                         /* the last error reported, to avoid repeats */
    bool storage_is_unreadable;
    double next_poll; /* in real seconds */
} UserData;

/* Call it once conf.lua has loaded. `identity` may be NULL. */
void user_data_open(UserData *data, Session *session, const char *identity,
                    const char *game_folder);
void user_data_free(UserData *data);

/* Writes `storage` and the settings if they have changed, unless the game is in the past. Unless
 * `now`, it checks rarely enough that even a large table costs little. */
void user_data_write(UserData *data, bool now);

/* The path of a file in the data folder. Creates its parent folders; NULL if that fails. */
const char *user_data_make_path(UserData *data, const char *name);

#endif
