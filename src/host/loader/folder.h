/* A game's scripts as they are now, on disk or in the game's own reader.
 *
 * Changes are detected by content. Stamps only avoid reading files that cannot have changed, and a
 * stamp is trusted only once the file system's clock has moved past it. */
#ifndef STANCE_FOLDER_H
#define STANCE_FOLDER_H

#include "diagnostics/sources.h"
#include "host.h"
#include "system.h"

enum { MAX_FOLDER_NAMES = 200000 };

/* How long an edited file must stay unchanged before it is loaded. */
#define SETTLE_SECONDS 0.030
/* Two writes this close together may get the same stamp. Some file systems have a resolution of one
 * or two seconds. */
#define FINE_STAMP_SECONDS 0.02
#define COARSE_STAMP_SECONDS 2.1

static inline bool stamp_is_coarse(const Stamp *stamp) {
    return stamp->changed % 1000000000 == 0;
}

static inline double stamp_tick(const Stamp *stamp) {
    return stamp_is_coarse(stamp) ? COARSE_STAMP_SECONDS : FINE_STAMP_SECONDS;
}

static inline bool same_stamp(const Stamp *a, const Stamp *b) {
    return a->kind == b->kind && a->is_link == b->is_link && a->device == b->device &&
           a->inode == b->inode && a->size == b->size && a->modified == b->modified &&
           a->changed == b->changed;
}

/* A script or a folder. */
typedef struct FolderEntry {
    const char *path; /* within the game; interned */
    Source *source;   /* NULL for a folder that is searched */
    size_t parent;    /* the index of its folder, during a scan */
    bool via_link;
    Stamp stamp;
    double stamped_at; /* when the stamp was first seen */
    bool believed;
} FolderEntry;

typedef LIST(FolderEntry) FolderEntries;

typedef struct Folder {
    stance_host *host;
    bool of_tests;         /* it finds the test files, in place of the game's */
    char name[PATH_SIZE];  /* as the game gave it */
    char path[PATH_SIZE];  /* absolute, so that the game may change its working folder */
    char root[PATH_SIZE];  /* `path` with its links resolved, as of the last scan */
    FolderEntries entries; /* in order of path */
    Sources sources;
    stance_status status; /* of the last scan; after a failure there are no sources */
    char why[MESSAGE_SIZE];
} Folder;

/* Points the Folder at `name`, which must be shorter than PATH_SIZE. */
void stance_folder_set_name(Folder *folder, const char *name);

/* Scans all files again. Returns whether `sources` or `status` changed. With `reread` it reads
 * every file, whatever its stamp. */
bool stance_folder_scan(Folder *folder, bool reread);

/* Whether the name still resolves to the folder that was scanned, with the same top-level
 * entries. */
bool stance_folder_is_in_place(const Folder *folder);

/* A cheap check. If true, a scan would find nothing new. */
bool stance_folder_is_current(const Folder *folder);

/* Seconds since the newest change that the last scan found, by its stamp; 0 if unknown. The change
 * is known to be under `most` seconds old, so a larger age means that the stamp came from another
 * machine's clock. */
double stance_folder_quiet_for(const Folder *folder, double most);

void stance_folder_free(Folder *folder);

#endif
