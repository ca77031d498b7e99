/* read_data, and what it has read for each generation of the scripts.
 *
 * A file is parsed once for each set of options. A reload keeps the very same result while the
 * file's content is unchanged. */
#ifndef STANCE_DATA_FILES_H
#define STANCE_DATA_FILES_H

#include "data/parse.h"
#include "diagnostics/dependencies.h"
#include "diagnostics/problems.h"

enum { DATA_PATH_SIZE = 256 };

/* Callbacks for reading the host's files. The message in `why` is worded to follow the file's
 * name. */
typedef struct DataReader {
    void *context;
    bool (*tidy_path)(const char *path, char tidy[DATA_PATH_SIZE], Text *why);
    /* Gives a hash of the content, which is 0 if there is none to read. */
    uint64_t (*read)(void *context, const char *path, Buffer *bytes, Text *why);
} DataReader;

/* One file with one set of options. */
typedef struct DataRead {
    Symbol name; /* "enemies.csv?key=kind" */
    Symbol file;
    Symbol user;   /* the script that last asked for it, if any */
    uint64_t hash; /* of the content as first read */
    bool is_good;
    bool by_load; /* a file asked for it while loading */
} DataRead;

typedef LIST(DataRead) DataReads;

typedef struct DataFiles {
    DataReader reader;
    Dependencies *dependencies;
    DataReads current;  /* of the load under way, or else of the scripts now playing */
    DataReads previous; /* until the next load begins */
    bool is_loading;
    Parse parse; /* here, so that an error cannot leak its buffers */
} DataFiles;

/* Set `reader` and `dependencies` first. `files` must last as long as scripts run. */
void stance_data_files_open(lua_State *lua, DataFiles *files);
void stance_data_files_free(DataFiles *files, Memory *memory);

/* Call these two around a load. `end` never raises, and must be called even if `begin` raised. */
void stance_data_files_begin(lua_State *lua, DataFiles *files);
void stance_data_files_end(lua_State *lua, DataFiles *files, bool keep);

/* Rereads the files that only callbacks have read, so that a broken edit to one fails the load
 * too. */
void stance_data_files_recheck(lua_State *lua, DataFiles *files, const Sources *playing,
                               Problems *problems);

#endif
