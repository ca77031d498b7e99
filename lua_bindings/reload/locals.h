/* Detects callbacks that keep game state in a file's locals, which survives no save or reload.
 *
 * After a load it records each local that a function can reach, and a digest of the tables in it,
 * to compare with later. The work is capped, so in a huge table a change may go unseen. */
#ifndef STANCE_LOCALS_H
#define STANCE_LOCALS_H

#include "diagnostics/problems.h"

typedef struct ChangedLocal {
    const char *name; /* lasts until the next reload */
    Place place;      /* of its declaration */
    bool is_inside;   /* it holds the same table as before, but that has changed */
} ChangedLocal;

/* `watch` records the locals of the scripts that are loading; call it after stance_names_record.
 * `end` keeps or drops that record, and never raises. */
void stance_locals_watch(lua_State *lua);
void stance_locals_end(lua_State *lua, bool keep);

/* Fills in up to `room` locals of the scripts now playing, which are `sources`, in order of file,
 * line and name. Returns how many. */
size_t stance_locals_changed(lua_State *lua, const Sources *sources, ChangedLocal *found,
                             size_t room);

/* Warns of each changed local, before a reload resets it. */
void stance_locals_warn(lua_State *lua, const Sources *sources, Problems *problems);

#endif
