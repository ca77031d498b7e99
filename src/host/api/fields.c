/* Fields of `self` and `world`. A key is the index of its Lua string in the table of keys, so using
 * one hashes no text. That table also maps each string back to its key. */
#include "marshalling.h"

enum { KEYS = 1 }; /* on the scratch stack */

typedef struct KeyRequest {
    const char *name;
    stance_key key;
} KeyRequest;

static void find_or_add_key(lua_State *lua, void *context) {
    KeyRequest *request = context;
    lua_State *scratch = host_of(lua)->scratch;
    lua_pushvalue(scratch, KEYS);
    lua_xmove(scratch, lua, 1);
    int keys = lua_gettop(lua);
    if (lua_getfield(lua, keys, request->name) == LUA_TNIL) {
        lua_Integer key = (lua_Integer)lua_rawlen(lua, keys) + 1;
        lua_pushstring(lua, request->name);
        lua_rawseti(lua, keys, key);
        lua_pushinteger(lua, key);
        lua_pushinteger(lua, key);
        lua_setfield(lua, keys, request->name);
    }
    request->key = (stance_key)lua_tointeger(lua, -1);
}

stance_key stance_key_id(stance_host *host, const char *name) {
    if (!host) return 0;
    KeyRequest request = {.name = name};
    if (name) {
        (void)stance_host_protect(host, __func__, find_or_add_key, &request);
    } else {
        stance_host_fail_null(host, __func__, "name");
    }
    return request.key;
}

static inline stance_status push_owner(stance_host *host, const char *function,
                                       stance_entity owner) {
    if (!host) return STANCE_BAD_ARGUMENT;
    if (owner == STANCE_WORLD) {
        stance_values_push_world(host->scratch);
        return STANCE_OK;
    }
    const Entity *entity = host_entity(host, function, owner);
    if (!entity) return STANCE_STALE;
    stance_entity_tables_push(host->scratch, entity);
    return STANCE_OK;
}

/* Pushes the owner's table and then the key on the scratch stack. Pushes nothing on failure. */
static inline stance_status push_place(stance_host *host, const char *function, stance_entity owner,
                                       stance_key key) {
    stance_status status = push_owner(host, function, owner);
    if (status != STANCE_OK) return status;
    if (lua_rawgeti(host->scratch, KEYS, key) == LUA_TSTRING) return STANCE_OK;
    lua_pop(host->scratch, 2);
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: %lu is no key; get one from this host's stance_key_id", function,
                            (unsigned long)key);
}

stance_status stance_get(stance_host *host, stance_entity owner, stance_key key,
                         stance_value *value) {
    if (!value) return host ? stance_host_fail_null(host, __func__, "value") : STANCE_BAD_ARGUMENT;
    *value = stance_nil();
    stance_status status = push_place(host, __func__, owner, key);
    if (status != STANCE_OK) return status;
    lua_rawget(host->scratch, -2);
    status = stance_marshal_take(host, __func__, value);
    lua_pop(host->scratch, 1);
    return status;
}

double stance_get_number(stance_host *host, stance_entity owner, stance_key key, double fallback) {
    if (push_place(host, __func__, owner, key) != STANCE_OK) return fallback;
    lua_State *scratch = host->scratch;
    int type = lua_rawget(scratch, -2);
    double number = type == LUA_TNUMBER ? lua_tonumber(scratch, -1) : fallback;
    if (type != LUA_TNUMBER) {
        lua_rawgeti(scratch, KEYS, key);
        stance_host_fail(host, STANCE_BAD_ARGUMENT,
                         "%s: field '%s' is a %s value, not a number; stance_get reads any type",
                         __func__, lua_tostring(scratch, -1), lua_typename(scratch, type));
        lua_pop(scratch, 1);
    }
    lua_pop(scratch, 2);
    return number;
}

static void set_from_scratch(lua_State *lua, void *context) {
    lua_State *scratch = host_of(lua)->scratch;
    lua_pushvalue(scratch, -2);
    lua_pushvalue(scratch, -2);
    lua_xmove(scratch, lua, 2);
    stance_marshal_push(lua, context);
    lua_rawset(lua, -3);
}

/* Overwriting an existing field does not allocate, so it needs no protected call. */
static bool overwrite(lua_State *scratch, const stance_value *value) {
    if (!value_needs_no_memory(value)) return false;
    lua_pushvalue(scratch, -1);
    if (lua_rawget(scratch, -3) == LUA_TNIL) {
        lua_pop(scratch, 1);
        return false;
    }
    lua_copy(scratch, -2, -1);
    stance_marshal_push(scratch, value);
    lua_rawset(scratch, -4);
    return true;
}

stance_status stance_set(stance_host *host, stance_entity owner, stance_key key,
                         stance_value value) {
    stance_status status = host_check_change(host, __func__);
    if (status == STANCE_OK) status = stance_marshal_check(host, __func__, &value);
    if (status == STANCE_OK) status = push_place(host, __func__, owner, key);
    if (status != STANCE_OK) return status;
    if (!overwrite(host->scratch, &value)) {
        status = stance_host_protect(host, __func__, set_from_scratch, &value);
    }
    lua_pop(host->scratch, 2);
    return status;
}

stance_table stance_table_of(stance_host *host, stance_entity owner) {
    stance_table table = 0;
    if (push_owner(host, __func__, owner) == STANCE_OK) {
        (void)stance_table_handles_add(host, __func__, &table);
    }
    return table;
}
