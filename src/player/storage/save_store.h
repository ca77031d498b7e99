/* What a game keeps on disk: saves, and in the user's data folder its slots and `storage`.
 *
 * All that is read here reaches the game through the gate. A storage file that cannot be read is
 * never written over. Each function says why if it fails. */
#ifndef STANCE_SAVE_STORE_H
#define STANCE_SAVE_STORE_H

#include "app/session.h"

typedef struct SaveStore {
    Session *session;
    Buffer folder;    /* the game's data folder; empty if the user has none */
    Buffer path;      /* the last that was made */
    Buffer stored;    /* `storage` as it last could be encoded */
    Buffer complaint; /* the last made about `storage`, so that none is made over and over */
    bool unwritten;   /* `stored` is newer than the file */
    bool read_only;
    bool away; /* the game is in the past, so its `storage` is not the one to keep */
    double written_at;
    void (*before_save)(void *context, const char *slot); /* or NULL */
    void *context;
} SaveStore;

/* Call it once conf.lua has loaded. Passes `storage` and the names of the slots. */
void save_store_open(SaveStore *store, Session *session, const char *game_folder);
void save_store_free(SaveStore *store);

/* Writes `storage` if it has changed. Unless `now`, not more often than a disk likes. */
void save_store_write_storage(SaveStore *store, bool now);

/* Does what game.save or game.load asked. */
void save_store_grant(SaveStore *store, const SlotRequest *request);

/* Leaves `save` empty, and says nothing, if the slot cannot be read. */
void save_store_read_slot(SaveStore *store, const char *slot, Buffer *save);

/* The path of a file in the data folder, whose folders are made. NULL if that fails. */
const char *save_store_make_path(SaveStore *store, const char *name);

bool save_file_write(Session *session, const char *path);
bool save_file_load(Session *session, const char *path);

#endif
