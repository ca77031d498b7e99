/* The files other than scripts that the game has requested, and the last content seen in each.
 *
 * As with scripts, changes are detected by content. A stamp only avoids reading a file that cannot
 * have changed. */
#ifndef STANCE_WATCHED_FILES_H
#define STANCE_WATCHED_FILES_H

#include "data/data_files.h"
#include "loader/folder.h"

typedef struct WatchedFile {
    Symbol file;
    Stamp stamp;
    double stamped_at; /* when the stamp was first seen */
    bool is_settled;   /* `hash` is known to match the stamp */
    bool is_unread;    /* memory ran out reading it, so `hash` may be out of date */
    bool is_data;
    uint64_t hash; /* 0 if it cannot be read */
    uint64_t version;
    size_t max_size;
    Memory *memory; /* to read it into */
} WatchedFile;

typedef struct WatchedFiles {
    const Folder *folder;
    LIST(WatchedFile) list;
    IndexMap places; /* from a file's symbol to its place in the list, from 1 */
    uint64_t changes;
    bool is_unsettled; /* some file must be checked again, even with no notification */
    bool must_poll;    /* some file lies where no notification covers it */
    bool data_changed; /* since the loader last cleared this */
} WatchedFiles;

DataReader stance_watched_files_reader(WatchedFiles *files);

/* Checks the files, and picks up the edits that have settled. */
void stance_watched_files_look(WatchedFiles *files);

/* Reads every data file now, whatever its stamp. */
void stance_watched_files_reread_data(WatchedFiles *files);

/* Whether the file's content has changed since `read`. */
bool stance_watched_files_differs(const WatchedFiles *files, const DataRead *read);

void stance_watched_files_free(WatchedFiles *files);

#endif
