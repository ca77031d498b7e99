/* Notices callbacks that keep game state in a file's locals, which a reload sets back.
 *
 * After a load it notes each local that a function can reach, and a digest of the tables in it. The
 * next reload compares. The work is capped, so in a huge table a change may go unseen. */
#ifndef STANCE_LOCALS_H
#define STANCE_LOCALS_H

#include "diagnostics/problems.h"

/* Fills the empty table at `notes` from the `root_count` values above it on the stack, and the
 * callbacks of `charts`. */
void stance_locals_note(lua_State *lua, int notes, int root_count, Chart *const *charts,
                        size_t chart_count);

/* Warns of each local that has changed since. `sources` are the files that declared them. */
void stance_locals_check(lua_State *lua, int notes, const Sources *sources, Problems *problems);

#endif
