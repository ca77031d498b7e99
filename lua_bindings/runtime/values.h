/* Lua values as the core knows them: names as symbols, functions as slots, the rest as payloads. */
#ifndef STANCE_VALUES_H
#define STANCE_VALUES_H

#include <lua.h>

#include "core.h"
#include "hash.h"

typedef struct Runtime Runtime;

enum { CACHED_NAME_BITS = 8, CACHED_NAMES = 1 << CACHED_NAME_BITS, CACHED_TARGETS = 64 };

typedef struct SlotRecord {
    /* The address of its item of ANCHOR_CALLED, if that can be pushed directly; else NULL. */
    const void *function;
    uint8_t parameters; /* that the function takes */
    bool is_greedy;     /* it has run out of memory since the last reload */
    uint16_t strikes;   /* how often it has been stopped since then */
    Slot next_free;
    Place place;          /* computed on first use */
    uint32_t timed_calls; /* these two in a slow frame */
    double timed_seconds;
} SlotRecord;

typedef struct CachedName {
    const void *string; /* as lua_topointer gives it */
    Symbol symbol;
} CachedName;

typedef struct CachedTarget {
    const Chart *chart;
    uint64_t revision;
    Symbol name;
    StateId from, found;
} CachedTarget;

typedef struct Values {
    LIST(SlotRecord) slots; /* slot n is item n - 1 */
    Slot first_free;
    Slot called;                                        /* the slot called last */
    size_t slots_length, called_length, objects_length; /* of their anchored lists */
    bool has_cached_events;                             /* since `names` was last emptied */
    CachedName names[CACHED_NAMES];
    CachedTarget targets[CACHED_TARGETS];
} Values;

static inline CachedName *values_cached_name(Values *values, const void *string) {
    return &values->names[hash_address(string, CACHED_NAME_BITS)];
}

/* A name, interned. The value must be a string. */
Symbol stance_values_to_symbol(lua_State *lua, int index);

/* The same for an event that is being sent: its name may be freed once no message holds it. */
Symbol stance_values_to_event(lua_State *lua, int index);

/* A new slot for the function at `index`. The core gives it back through its hook. */
Slot stance_values_to_slot(lua_State *lua, int index);
void stance_values_push_slot(lua_State *lua, Slot slot); /* never raises */

/* Before a slot's first call: fills its item of ANCHOR_CALLED. Never raises. */
void stance_values_prepare_slot(Runtime *runtime, Slot slot);

/* Where a slot's function was written. */
Place stance_values_slot_place(Runtime *runtime, Slot slot);

/* A payload, which the caller releases. */
Payload stance_values_to_payload(lua_State *lua, int index);
void stance_values_push_payload(lua_State *lua, Payload payload); /* never raises */

/* Pops a value, and puts it in place of that of a PAYLOAD_OBJECT or PAYLOAD_ENTITY. */
void stance_values_set_payload(lua_State *lua, Payload payload);

void stance_values_push_world(lua_State *lua); /* never raises */

/* Whether this is an ordinary data table: not an entity, `world` or a registered value. Never
 * raises. */
bool stance_values_is_plain(lua_State *lua, int index);

/* Pushes a deep copy, with shared parts and cycles as they were. Only plain tables are copied, and
 * not their metatables. */
void stance_values_push_copy(lua_State *lua, int index);

/* The same, but the table at `index` is copied even if it is not plain, with room for `extra` more
 * fields. */
void stance_values_push_table_copy(lua_State *lua, int index, size_t extra);

/* Hooks of the core and of its payloads. */
void stance_values_forget_slot(void *context, Slot slot);
void stance_values_forget_name(void *context, Symbol name);
void stance_values_forget_payload(void *context, Payload payload);

/* Pushes a nil, boolean or number. False, with nothing pushed, for a payload whose value is
 * anchored. */
static inline bool values_push_scalar(lua_State *lua, const Payloads *payloads, Payload payload) {
    if (!payload) {
        lua_pushnil(lua);
        return true;
    }
    const PayloadCell *cell = payload_cell(payloads, payload);
    switch (cell->kind) {
    case PAYLOAD_BOOLEAN: lua_pushboolean(lua, cell->as.integer != 0); return true;
    case PAYLOAD_INTEGER: lua_pushinteger(lua, cell->as.integer); return true;
    case PAYLOAD_NUMBER: lua_pushnumber(lua, cell->as.number); return true;
    default: return false;
    }
}

#endif
