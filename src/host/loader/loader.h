/* The scripts now playing, the files on disk, and the error if those files do not load. */
#ifndef STANCE_LOADER_H
#define STANCE_LOADER_H

#include "loader/conf.h"
#include "loader/folder.h"
#include "loader/load_hooks.h"
#include "loader/watch.h"
#include "loading/modules.h"

struct Loader {
    stance_host *host;
    Folder folder;
    bool has_folder;
    WatchedFiles files;
    FileWatch watch;
    bool retrying; /* unchanged files run again too */
    Modules modules;
    Player player;
    void (*on_load)(stance_host *host, bool begins);
    KeptFault fault;
    uint64_t failed_files;    /* a hash of the files that gave `fault` */
    const Conf *loading_conf; /* while files run */
    /* Of the last good load. */
    uint64_t revision;
    Sources playing;
    FileList edited;
    Conf conf;
};

/* `create` returns NULL when memory runs out. `destroy` accepts NULL, and must be called before the
 * core and the runtime are destroyed. */
Loader *stance_loader_create(stance_host *host);
void stance_loader_destroy(Loader *loader);

/* The scripts now playing, and their hash. */
const Sources *stance_loader_sources(const Loader *loader);
uint64_t stance_loader_fingerprint(const Loader *loader);

/* Runs the folder's files as last scanned and, if there are no errors, switches the game to them.
 * Otherwise it changes nothing, and `problems` says why. */
bool stance_loader_take_in(Loader *loader, Problems *problems);

/* Logs the warnings or the errors, by `level`, and says so if there were too many to keep. */
void stance_loader_log_problems(stance_host *host, const Problems *problems, stance_level level);

#endif
