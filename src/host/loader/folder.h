/* A game's files as they are now, on disk or in the game's own reader.
 *
 * It compares content. Stamps only spare it the reading of files that cannot have changed, and one
 * is believed only once the file system's clock has moved past it. */
#ifndef STANCE_FOLDER_H
#define STANCE_FOLDER_H

#include "diagnostics/sources.h"
#include "host.h"
#include "system.h"

/* A script or a folder. */
typedef struct Entry {
    const char *path; /* within the game; interned */
    Source *source;   /* NULL for a folder that is searched */
    size_t parent;    /* the index of its folder, during a scan */
    bool via_link;
    Stamp stamp;
    double stamped_at; /* when the stamp was first seen */
    bool believed;
} Entry;

typedef LIST(Entry) Entries;

typedef struct Folder {
    stance_host *host;
    bool of_tests;        /* it finds the test files, in place of the game's */
    char name[PATH_SIZE]; /* as the game gave it */
    char root[PATH_SIZE]; /* resolved once, so the game may change its working folder; else "" */
    Entries entries;      /* in order of path */
    Sources sources;
    stance_status status; /* of the last scan; after a failure there are no sources */
    char why[MESSAGE_SIZE];
} Folder;

/* Looks at all files again. Returns whether `sources` or `status` changed. With `reread` it
 * believes no stamp. */
bool stance_folder_scan(Folder *folder, bool reread);

/* Cheap. If true, a scan would find nothing new. */
bool stance_folder_is_current(const Folder *folder);

/* How long ago the last scan's newest change was, by its stamp; 0 if that is unknown. The change is
 * known to be under `most` seconds old, so more means another machine's clock. */
double stance_folder_quiet_for(const Folder *folder, double most);

void stance_folder_free(Folder *folder);

#endif
