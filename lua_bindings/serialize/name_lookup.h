/* Finds the values that one save names, and keeps track of those that the scripts no longer have.
 * It changes nothing that a script can see. */
#ifndef STANCE_NAME_LOOKUP_H
#define STANCE_NAME_LOOKUP_H

#include "names/names.h"

/* The ints are Lua stack indexes. */
typedef struct NameLookup {
    int found;           /* the first of one table for each NameUse, by name */
    int missing, copied; /* lists of names, of what became a placeholder or a copy */
    int overwrites;      /* undoes run-time changes to the values found; see overwrite.h */
    bool ran_files;
} NameLookup;

/* Pushes its tables. */
void stance_name_lookup_begin(lua_State *lua, NameLookup *lookup);

/* Replaces the name on top with its value, or else with a placeholder. */
void stance_name_lookup_resolve(lua_State *lua, NameLookup *lookup, NameUse use);

/* The same for a table whose content is in the save. If it is gone, this only pops the name. */
bool stance_name_lookup_resolve_entry(lua_State *lua, NameLookup *lookup);

/* Writes a warning for each kind of loss that occurred. Never raises. */
void stance_name_lookup_describe(lua_State *lua, const NameLookup *lookup, Text *missing,
                                 Text *copied);

#endif
