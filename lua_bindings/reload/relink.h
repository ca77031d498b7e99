/* After a reload, points lasting data at the new versions of named values. Planning allocates the
 * memory and changes nothing, so a reload that fails afterwards leaves the data as it was. */
#ifndef STANCE_RELINK_H
#define STANCE_RELINK_H

#include "diagnostics/problems.h"

/* Walks every `self`, `world` and held payload, and warns of the functions and metatables there
 * that have no name. `fresh` are the charts about to be taken in. */
void stance_relink_plan(lua_State *lua, Chart *const *fresh, size_t fresh_count,
                        Problems *problems);

/* Carries the plan out or drops it. If memory runs out, a named value used as a key keeps its old
 * version. */
void stance_relink_end(Runtime *runtime, bool carry_out);

#endif
