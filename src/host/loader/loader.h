/* The scripts now playing, the files on disk, and why the second have not become the first. */
#ifndef STANCE_LOADER_H
#define STANCE_LOADER_H

#include "loader/conf.h"
#include "loader/folder.h"
#include "loader/load_hooks.h"
#include "loading/modules.h"

typedef LIST(Symbol) FileList;

struct Loader {
    stance_host *host;
    Folder folder;
    bool has_folder;
    Modules modules;
    Player player;
    void (*on_load)(stance_host *host, bool begins);
    KeptFault fault;
    uint64_t failed_files;    /* their hash */
    const Conf *loading_conf; /* while files run */
    /* Of the last good load. */
    uint64_t revision;
    Sources playing;
    FileList edited;
    Conf conf;
    /* For the watch. */
    bool unsettled; /* the folder has changed, and no load has tried it yet */
    bool retrying;  /* unchanged files run again too */
    double last_look, next_look;
};

/* Runs the folder's files as last scanned and, if nothing is wrong, makes them the game. Otherwise
 * it changes nothing, and `problems` says why. */
bool stance_loader_take_in(Loader *loader, Problems *problems);

static inline bool chart_is_written_in(const Chart *chart, Symbol file) {
    for (size_t i = 0; i < chart->states.count; i++) {
        if (chart->states.items[i].place.file == file) return true;
    }
    return chart->file == file;
}

/* Logs the warnings or the errors, by `level`, and says so if there were too many to keep. */
void stance_loader_log_problems(stance_host *host, const Problems *problems, stance_level level);

#endif
