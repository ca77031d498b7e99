/* Runs a game's files, and gives them `require`, `register` and `read_data`.
 *
 * All that one load makes (its environment, what its files returned, what they registered) is one
 * generation. The previous generation stays intact until the new one is kept, so a load is undone
 * by dropping the new one. */
#ifndef STANCE_MODULES_H
#define STANCE_MODULES_H

#include "data/data_files.h"
#include "diagnostics/problems.h"

typedef struct Running Running;

typedef struct Modules {
    const Sources *playing; /* the sources of the generation last kept */
    Problems *problems;     /* of the load under way, which has its sources; else NULL */
    Running *running;       /* the innermost file */
    Dependencies dependencies;
    DataFiles data;
} Modules;

/* `modules` must last as long as scripts run. */
void stance_modules_open(lua_State *lua, Modules *modules);
void stance_modules_free(Modules *modules, Memory *memory);

/* Call these two around a load. `end` never raises, and must be called even if `begin` raised. */
void stance_modules_begin(lua_State *lua, Modules *modules, Problems *problems);
void stance_modules_end(lua_State *lua, Modules *modules, bool keep);

/* Runs a file unless it has run, and pushes what it returned. If it fails, that is among the
 * problems and nothing is pushed. */
bool stance_modules_run(lua_State *lua, Modules *modules, const Source *source);

/* Pushes this generation's own table of globals, which backs its environment. */
void stance_modules_push_globals(lua_State *lua);

/* Pushes this generation's environment for third-party code. */
void stance_modules_push_lenient(lua_State *lua);

#endif
