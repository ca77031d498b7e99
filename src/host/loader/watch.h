/* Decides when stance_watch checks the game's files, and when an edit has settled.
 *
 * Where the system has change notifications, an idle check only reads those. Elsewhere, and
 * occasionally in any case, a check polls the stamp of every file. */
#ifndef STANCE_WATCH_H
#define STANCE_WATCH_H

#include "loader/watched_files.h"

typedef enum WatchMode {
    WATCH_POLLING,
    WATCH_COVERED,    /* the notifier covers every folder, and one more poll is due */
    WATCH_NOTIFIED,   /* nothing has changed unless the notifier says so */
    WATCH_UNCOVERABLE /* the notifier cannot cover the current folders */
} WatchMode;

typedef struct FileWatch {
    ChangeNotifier notifier;
    WatchMode mode;
    bool is_untried; /* scripts have changed, and no load has tried them yet */
    double last_look, next_look, next_poll, next_place_check;
} FileWatch;

/* Returns whether an edit has settled, so that a load is due. */
bool stance_file_watch_look(FileWatch *watch, Folder *folder, WatchedFiles *files);

/* Scans the scripts and reads the data files now, ignoring stamps. */
void stance_file_watch_reread(FileWatch *watch, Folder *folder, WatchedFiles *files);

#endif
