#include "marshalling.h"

#include <lauxlib.h>
#include <limits.h>

#include "stance_lua.h"

enum { MAX_FIELD_NESTING = 32 };

/* ---- Checking ------------------------------------------------------------------------------- */

typedef struct Check {
    stance_host *host;
    const char *function;
    const char *field; /* the innermost name, or NULL */
    int depth;
} Check;

static stance_status refuse(Check check, stance_status status, const char *why) {
    if (!check.field) return stance_host_fail(check.host, status, "%s: %s", check.function, why);
    return stance_host_fail(check.host, status, "%s: field '%s': %s", check.function, check.field,
                            why);
}

static stance_status check_value(Check check, const stance_value *value);

static stance_status check_fields(Check check, const stance_field *fields, size_t count) {
    if (count && !fields) {
        return refuse(check, STANCE_BAD_ARGUMENT, "the fields are NULL, but their count is not 0");
    }
    if (count > INT_MAX) return refuse(check, STANCE_BAD_ARGUMENT, "there are too many fields");
    if (++check.depth > MAX_FIELD_NESTING) {
        return refuse(check, STANCE_BAD_ARGUMENT,
                      "fields are nested more than 32 deep; do they hold themselves?");
    }
    for (size_t i = 0; i < count; i++) {
        Check inner = check;
        if (fields[i].name) inner.field = fields[i].name;
        stance_status status = check_value(inner, &fields[i].value);
        if (status != STANCE_OK) return status;
    }
    return STANCE_OK;
}

static stance_status check_value(Check check, const stance_value *value) {
    switch (value->type) {
    case STANCE_NIL:
    case STANCE_BOOLEAN:
    case STANCE_INTEGER:
    case STANCE_NUMBER: return STANCE_OK;
    case STANCE_STRING:
        if (value->as.string.text) return STANCE_OK;
        return refuse(check, STANCE_BAD_ARGUMENT, "a string is NULL; for none, use stance_nil()");
    case STANCE_ENTITY:
        if (value->as.entity == STANCE_WORLD) return STANCE_OK;
        if (core_entity(&check.host->core, value->as.entity)) return STANCE_OK;
        return refuse(check, STANCE_STALE,
                      "the entity given as a value has ended; ask stance_alive first");
    case STANCE_TABLE:
        if (stance_table_handles_find(check.host, value->as.table)) return STANCE_OK;
        return refuse(
            check, STANCE_STALE,
            "the table's handle has ended, as such handles do when scripts run; get it again");
    case STANCE_FIELDS: return check_fields(check, value->as.fields.items, value->as.fields.count);
    case STANCE_OTHER:
        return refuse(check, STANCE_BAD_ARGUMENT, "a STANCE_OTHER cannot be given back to Lua");
    }
    return refuse(check, STANCE_BAD_ARGUMENT,
                  "a value has no type; build it with stance_number() or the like");
}

stance_status stance_marshal_check(stance_host *host, const char *function,
                                   const stance_value *value) {
    return check_value((Check){.host = host, .function = function}, value);
}

/* ---- To Lua --------------------------------------------------------------------------------- */

static void push_fields(lua_State *lua, const stance_field *fields, size_t count) {
    int named = 0;
    for (size_t i = 0; i < count; i++) named += fields[i].name != NULL;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_createtable(lua, (int)count - named, named);
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        stance_marshal_push(lua, &fields[i].value);
        if (fields[i].name) {
            lua_setfield(lua, -2, fields[i].name);
        } else {
            lua_rawseti(lua, -2, ++length);
        }
    }
}

void stance_marshal_push(lua_State *lua, const stance_value *value) {
    switch (value->type) {
    case STANCE_BOOLEAN: lua_pushboolean(lua, value->as.boolean); break;
    case STANCE_INTEGER: lua_pushinteger(lua, value->as.integer); break;
    case STANCE_NUMBER: lua_pushnumber(lua, value->as.number); break;
    case STANCE_STRING: lua_pushlstring(lua, value->as.string.text, value->as.string.length); break;
    case STANCE_ENTITY: stance_lua_push(lua, value->as.entity); break;
    case STANCE_TABLE:
        stance_values_push_payload(lua, stance_table_handles_find(host_of(lua), value->as.table));
        break;
    case STANCE_FIELDS: push_fields(lua, value->as.fields.items, value->as.fields.count); break;
    default: lua_pushnil(lua);
    }
}

typedef struct Holding {
    const stance_value *value;
    Payload *payload;
} Holding;

static void hold_in_lua(lua_State *lua, void *context) {
    const Holding *holding = context;
    stance_marshal_push(lua, holding->value);
    *holding->payload = stance_values_to_payload(lua, lua_gettop(lua));
}

static stance_status hold_object(stance_host *host, const char *function, Holding holding) {
    stance_status status = stance_marshal_check(host, function, holding.value);
    if (status != STANCE_OK) return status;
    return stance_host_protect(host, function, hold_in_lua, &holding);
}

stance_status stance_marshal_hold(stance_host *host, const char *function,
                                  const stance_value *value, Payload *payload) {
    *payload = 0;
    PayloadCell cell = {0};
    switch (value->type) {
    case STANCE_NIL: return STANCE_OK;
    case STANCE_BOOLEAN:
        cell = (PayloadCell){.kind = PAYLOAD_BOOLEAN, .as.integer = value->as.boolean};
        break;
    case STANCE_INTEGER:
        cell = (PayloadCell){.kind = PAYLOAD_INTEGER, .as.integer = value->as.integer};
        break;
    case STANCE_NUMBER:
        cell = (PayloadCell){.kind = PAYLOAD_NUMBER, .as.number = value->as.number};
        break;
    default: return hold_object(host, function, (Holding){value, payload});
    }
    *payload = stance_payloads_add(&host->core.payloads, &host->memory, cell);
    return *payload ? STANCE_OK : stance_host_fail_memory(host, function);
}

/* ---- From Lua ------------------------------------------------------------------------------- */

stance_value stance_marshal_peek(lua_State *lua, int index) {
    stance_value value = stance_nil();
    switch (lua_type(lua, index)) {
    case LUA_TNIL: return value;
    case LUA_TBOOLEAN: return stance_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? stance_integer(lua_tointeger(lua, index))
                                         : stance_number(lua_tonumber(lua, index));
    case LUA_TSTRING:
        value.type = STANCE_STRING;
        value.as.string.text = lua_tolstring(lua, index, &value.as.string.length);
        return value;
    case LUA_TTABLE:
        if (stance_entity_tables_number(lua, index)) {
            const Entity *entity = stance_entity_tables_entity(lua, index);
            return stance_self(entity ? entity_id(entity) : 0);
        }
        value.type = STANCE_TABLE;
        return value;
    default: value.type = STANCE_OTHER; return value;
    }
}

stance_value stance_marshal_view(stance_host *host, Payload payload) {
    if (!payload) return stance_nil();
    stance_values_push_payload(host->scratch, payload);
    stance_value value = stance_marshal_peek(host->scratch, -1);
    lua_pop(host->scratch, 1);
    if (value.type != STANCE_TABLE) return value;
    value.as.table = stance_table_handles_share(host, payload);
    return value.as.table ? value : stance_nil();
}

stance_status stance_marshal_take(stance_host *host, const char *function, stance_value *value) {
    *value = stance_marshal_peek(host->scratch, -1);
    if (value->type != STANCE_TABLE) {
        lua_pop(host->scratch, 1);
        return STANCE_OK;
    }
    stance_status status = stance_table_handles_add(host, function, &value->as.table);
    if (status != STANCE_OK) *value = stance_nil();
    return status;
}

stance_status stance_marshal_read(stance_host *host, const char *function, lua_State *lua,
                                  int index, stance_value *value) {
    lua_pushvalue(lua, index);
    lua_xmove(lua, host->scratch, 1);
    return stance_marshal_take(host, function, value);
}
