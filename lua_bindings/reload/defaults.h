/* Updates a `self` from one version of its machine's `data` to the next: a field takes its new
 * default unless it has ever been seen to differ from the old one. Tables merge key by key, a list
 * is one value, and nothing is removed. A table that is shared with others is left alone. */
#ifndef STANCE_DEFAULTS_H
#define STANCE_DEFAULTS_H

#include "migrate/migrate.h"
#include "runtime/runtime.h"

/* Sets the core's `merge_data` hook. */
void stance_defaults_open(lua_State *lua);

/* As stance_migration_run, for a migration that may bring new defaults. */
void stance_defaults_migrate(Runtime *runtime, Migration *migration);

#endif
