#include <string.h>

#include "runtime/runtime.h"

/* ---- Names ---------------------------------------------------------------------------------- */

static Symbol intern(Runtime *runtime, const char *text, size_t length) {
    return stance_symbols_intern_transient(&runtime->core->symbols, runtime->heap.memory, text,
                                           length);
}

Symbol stance_values_to_event(lua_State *lua, int index) {
    Runtime *runtime = runtime_of(lua);
    const void *string = lua_topointer(lua, index);
    CachedName *cached = values_cached_name(&runtime->values, string);
    if (cached->string == string) return cached->symbol;

    size_t length = 0;
    const char *text = lua_tolstring(lua, index, &length);
    Symbol symbol = intern(runtime, text, length);
    if (!symbol) {
        stance_heap_collect_all(runtime);
        symbol = intern(runtime, text, length);
        if (!symbol) stance_heap_fail(lua);
    }
    if (!*text) return symbol; /* not cached, so that every cached string is a valid name */
    lua_pushvalue(lua, index);
    anchor_set_item(lua, ANCHOR_CACHED_NAMES, cached - runtime->values.names + 1);
    *cached = (CachedName){string, symbol};
    runtime->values.has_cached_events = true;
    return symbol;
}

Symbol stance_values_to_symbol(lua_State *lua, int index) {
    return symbols_keep(&runtime_of(lua)->core->symbols, stance_values_to_event(lua, index));
}

/* Names are freed many at a time, so the first empties the cache for all of them. */
void stance_values_forget_name(void *context, Symbol name) {
    Runtime *runtime = context;
    Values *values = &runtime->values;
    if (values->has_cached_events) memset(values->names, 0, sizeof values->names);
    values->has_cached_events = false;
    if (lua_rawgeti(runtime->anchors, ANCHOR_NAMES, name) != LUA_TNIL) {
        lua_pushnil(runtime->anchors);
        lua_rawseti(runtime->anchors, ANCHOR_NAMES, name);
    }
    lua_pop(runtime->anchors, 1);
}

/* ---- Slots ---------------------------------------------------------------------------------- */

static void add_free_slot(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    Values *values = &runtime->values;
    size_t count = values->slots.count + 1;
    stance_anchors_extend(lua, ANCHOR_SLOTS, &values->slots_length, count);
    stance_anchors_extend(lua, ANCHOR_CALLED, &values->called_length, count);
    if (!LIST_RESERVE(runtime->heap.memory, values->slots, count)) {
        stance_heap_collect_all(runtime);
        if (!LIST_RESERVE(runtime->heap.memory, values->slots, count)) stance_heap_fail(lua);
    }
    values->slots.items[values->slots.count++] = (SlotRecord){0};
    values->first_free = (Slot)count;
}

Slot stance_values_to_slot(lua_State *lua, int index) {
    Values *values = &runtime_of(lua)->values;
    if (!values->first_free) add_free_slot(lua);
    Slot slot = values->first_free;
    SlotRecord *record = &values->slots.items[slot - 1];
    values->first_free = record->next_free;

    lua_Debug function;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">uf", &function);
    anchor_set_item(lua, ANCHOR_SLOTS, slot);
    *record = (SlotRecord){.parameters = function.isvararg ? UINT8_MAX : function.nparams};
    return slot;
}

void stance_values_push_slot(lua_State *lua, Slot slot) {
    if (slot == NO_SLOT || slot == LOST_SLOT) {
        lua_pushnil(lua);
    } else {
        anchor_push_item(lua, ANCHOR_SLOTS, slot);
    }
}

static void put_quicker_copy(lua_State *lua, void *context) {
    Slot slot = *(const Slot *)context;
    anchor_push_item(lua, ANCHOR_SLOTS, slot);
    runtime_of(lua)->skip_safepoint(lua);
    anchor_set_item(lua, ANCHOR_CALLED, slot);
}

void stance_values_prepare_slot(Runtime *runtime, Slot slot) {
    lua_rawgeti(runtime->anchors, ANCHOR_SLOTS, slot);
    lua_rawseti(runtime->anchors, ANCHOR_CALLED, slot);
    if (runtime->skip_safepoint) (void)stance_runtime_protect(runtime, put_quicker_copy, &slot);
    lua_rawgeti(runtime->anchors, ANCHOR_CALLED, slot);
    if (runtime->knows_layout && direct_top(runtime->anchors)->tag == LAYOUT_LUA_FUNCTION)
        runtime->values.slots.items[slot - 1].function = lua_topointer(runtime->anchors, -1);
    lua_pop(runtime->anchors, 1);
}

static Place find_slot_place(Runtime *runtime, Slot slot) {
    if (lua_rawgeti(runtime->anchors, ANCHOR_SLOTS, slot) != LUA_TFUNCTION) {
        lua_pop(runtime->anchors, 1);
        return (Place){0};
    }
    lua_Debug function;
    lua_getinfo(runtime->anchors, ">Sl", &function);
    return stance_faults_place(runtime, &function);
}

Place stance_values_slot_place(Runtime *runtime, Slot slot) {
    if (slot == NO_SLOT || slot > runtime->values.slots.count) return (Place){0};
    Place *place = &runtime->values.slots.items[slot - 1].place;
    if (!place->file) *place = find_slot_place(runtime, slot);
    return *place;
}

void stance_values_forget_slot(void *context, Slot slot) {
    Runtime *runtime = context;
    if (slot == NO_SLOT || slot == LOST_SLOT) return;
    anchor_drop_item(runtime, ANCHOR_SLOTS, slot);
    anchor_drop_item(runtime, ANCHOR_CALLED, slot);
    runtime->values.slots.items[slot - 1] = (SlotRecord){.next_free = runtime->values.first_free};
    runtime->values.first_free = slot;
}

/* ---- Payloads ------------------------------------------------------------------------------- */

static Payload add_cell(lua_State *lua, PayloadCell cell) {
    Runtime *runtime = runtime_of(lua);
    Payload payload = stance_payloads_add(&runtime->core->payloads, runtime->heap.memory, cell);
    if (payload) return payload;
    stance_heap_collect_all(runtime);
    payload = stance_payloads_add(&runtime->core->payloads, runtime->heap.memory, cell);
    if (!payload) stance_heap_fail(lua);
    return payload;
}

static void make_room_for_object(lua_State *lua, size_t payload) {
    size_t *length = &runtime_of(lua)->values.objects_length;
    if (payload > *length) stance_anchors_extend(lua, ANCHOR_OBJECTS, length, payload);
}

Payload stance_values_to_payload(lua_State *lua, int index) {
    PayloadCell cell = {.kind = PAYLOAD_OBJECT};
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return 0;
    case LUA_TBOOLEAN:
        cell.kind = PAYLOAD_BOOLEAN;
        cell.as.integer = lua_toboolean(lua, index);
        return add_cell(lua, cell);
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index)) {
            cell.kind = PAYLOAD_INTEGER;
            cell.as.integer = lua_tointeger(lua, index);
        } else {
            cell.kind = PAYLOAD_NUMBER;
            cell.as.number = lua_tonumber(lua, index);
        }
        return add_cell(lua, cell);
    default: break;
    }
    /* Reserve room first, so that an error cannot leak the cell. */
    make_room_for_object(lua, runtime_of(lua)->core->payloads.cells.count + 1);
    Payload payload = add_cell(lua, cell);
    lua_pushvalue(lua, index);
    anchor_set_item(lua, ANCHOR_OBJECTS, payload);
    return payload;
}

void stance_values_push_payload(lua_State *lua, Payload payload) {
    if (!values_push_scalar(lua, &runtime_of(lua)->core->payloads, payload)) {
        anchor_push_item(lua, ANCHOR_OBJECTS, payload);
    }
}

void stance_values_set_payload(lua_State *lua, Payload payload) {
    make_room_for_object(lua, payload);
    anchor_set_item(lua, ANCHOR_OBJECTS, payload);
}

void stance_values_forget_payload(void *context, Payload payload) {
    Runtime *runtime = context;
    if (payload <= runtime->values.objects_length)
        anchor_drop_item(runtime, ANCHOR_OBJECTS, payload);
}

void stance_values_push_world(lua_State *lua) {
    anchor_push(lua, ANCHOR_WORLD);
}
