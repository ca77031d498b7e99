#include "storage/storage_digest.h"

#include <lua.h>

#include "append.h"
#include "hash.h"
#include "index_map.h"

enum { MAX_DEPTH = 200 };

typedef struct Digest {
    lua_State *lua;
    uint64_t hash;
    IndexMap tables; /* from each visited table's address to its number */
    bool is_too_deep;
} Digest;

static void add_value(Digest *digest, int index, int depth);

static void add_number(Digest *digest, uint64_t number) {
    digest->hash = hash_number(digest->hash, number);
}

static void add_table(Digest *digest, int index, int depth) {
    lua_State *lua = digest->lua;
    uint64_t address = (uintptr_t)lua_topointer(lua, index);
    uint32_t met = stance_index_map_get(&digest->tables, address);
    add_number(digest, met);
    digest->is_too_deep |= depth == MAX_DEPTH || !lua_checkstack(lua, 3);
    if (met || digest->is_too_deep) return;
    require_memory(
        stance_index_map_put(&digest->tables, NULL, address, (uint32_t)digest->tables.count + 1));
    int key = lua_gettop(lua) + 1;
    add_number(digest, (uint64_t)lua_getmetatable(lua, index));
    lua_settop(lua, key - 1);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        add_value(digest, key, depth + 1);
        add_value(digest, key + 1, depth + 1);
    }
    add_number(digest, LUA_TNIL); /* ends the table, since no key is nil */
}

static void add_value(Digest *digest, int index, int depth) {
    lua_State *lua = digest->lua;
    int type = lua_type(lua, index);
    bool is_integer = type == LUA_TNUMBER && lua_isinteger(lua, index);
    add_number(digest, is_integer ? LUA_NUMTYPES : (uint64_t)type);
    if (is_integer) {
        add_number(digest, (uint64_t)lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        digest->hash = hash_bytes(digest->hash, (const char *)&number, sizeof number);
    } else if (type == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(lua, index, &size);
        digest->hash = hash_number(hash_bytes(digest->hash, text, size), size);
    } else if (type == LUA_TTABLE) {
        add_table(digest, index, depth);
    } else {
        add_number(digest, (uint64_t)lua_toboolean(lua, index));
    }
}

uint64_t storage_digest(lua_State *lua) {
    Digest digest = {.lua = lua, .hash = HASH_START};
    add_value(&digest, lua_gettop(lua), 0);
    stance_index_map_free(&digest.tables, NULL);
    return digest.is_too_deep ? 0 : digest.hash | 1;
}
