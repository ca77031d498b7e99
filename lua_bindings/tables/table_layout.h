/* Reads the keys of a table straight from Lua's memory, many times faster than lua_next gives them.
 *
 * Every 5.4 so far lays tables out alike, but Lua does not promise it. So the layout is only ever
 * read, and only once a trial has shown it to be as expected; otherwise callers use lua_next. */
#ifndef STANCE_TABLE_LAYOUT_H
#define STANCE_TABLE_LAYOUT_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

bool stance_table_layout_is_known(lua_State *lua);

/* Hashes which keys a table has, and how they lie. False if it has room for a list, or more than a
 * few keys. */
bool stance_table_layout_hash_keys(const void *table, uint64_t *hash);

#endif
