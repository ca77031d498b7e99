/* The fixed order of a table's keys: numbers, strings bytewise, false, true, entities in spawn
 * order, and then all others, in no fixed order. */
#ifndef STANCE_KEY_ORDER_H
#define STANCE_KEY_ORDER_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* Pushes the list of a table's keys, in the order of `pairs`. */
void stance_order_push_keys(lua_State *lua, int index);

int stance_order_pairs(lua_State *lua);

typedef bool (*ComesFirst)(lua_State *lua, const void *context, uint32_t left, uint32_t right);

/* Sorts the numbers below `count`, and keeps ties in order. It ends whatever `precedes` answers.
 * `room` holds twice `count`, and the result is one of its halves. */
uint32_t *stance_order_sort(lua_State *lua, uint32_t *room, size_t count, ComesFirst precedes,
                            const void *context);

#endif
