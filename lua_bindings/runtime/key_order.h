/* The fixed order of a table's keys: numbers, strings bytewise, false, true, entities in spawn
 * order, named values by name, and then all others, in no fixed order. */
#ifndef STANCE_KEY_ORDER_H
#define STANCE_KEY_ORDER_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* Pushes the list of a table's keys, in the order of `pairs`. */
void stance_order_push_keys(lua_State *lua, int index);

/* The same, if they have been counted. These two take absolute indexes. */
void stance_order_push_counted_keys(lua_State *lua, int table, size_t most);

/* Pushes the first key that comes after the value at `previous`, or the very first if that is nil.
 * It looks at each key once. If there is none, it pushes nil and returns false. */
bool stance_order_push_key_after(lua_State *lua, int table, int previous);

typedef bool (*ComesFirst)(lua_State *lua, const void *context, uint32_t left, uint32_t right);

/* A stable sort of the numbers below `count`. It terminates even if `precedes` is inconsistent.
 * `room` holds twice `count`, and the result is one of its halves. */
uint32_t *stance_order_sort(lua_State *lua, uint32_t *room, size_t count, ComesFirst precedes,
                            const void *context);

#endif
