/* Reads the keys of a table straight from Lua's memory, many times faster than lua_next.
 *
 * Every Lua 5.4 so far has the same table layout, but Lua does not promise it. So the memory is
 * only ever read, and only after a run-time test confirms the layout; otherwise callers use
 * lua_next. */
#ifndef STANCE_TABLE_LAYOUT_H
#define STANCE_TABLE_LAYOUT_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

bool stance_table_layout_is_known(lua_State *lua);

/* Hashes a table's keys and their order in memory. False if it has an array part, or more than a
 * few keys. */
bool stance_table_layout_hash_keys(const void *table, uint64_t *hash);

#endif
