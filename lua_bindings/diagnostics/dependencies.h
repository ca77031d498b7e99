/* Which files use which, by `require` or `read_data`, so that an edit can be traced to the machines
 * that it affects. If memory runs out, the dependency is not recorded. */
#ifndef STANCE_DEPENDENCIES_H
#define STANCE_DEPENDENCIES_H

#include "runtime/runtime.h"

typedef LIST(Symbol) FileList;

typedef struct Dependencies {
    IndexMap uses; /* from a pair of files to the last load that saw it */
    uint32_t load, last_good_load;
    Symbol running; /* the innermost file that is being run, or 0 */
} Dependencies;

/* Records that `file` is used by the running file, or else by the file of the running function.
 * Returns that user. Never raises. */
Symbol stance_dependencies_add(lua_State *lua, Dependencies *dependencies, Symbol file);

/* Adds to a set of files all that use one of them, however indirectly. The set's keys are symbols.
 * False when memory runs out. */
bool stance_dependencies_add_users(const Dependencies *dependencies, Memory *memory,
                                   IndexMap *files);

#endif
