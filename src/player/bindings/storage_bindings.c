#include "bindings/storage_bindings.h"

#include <lauxlib.h>

#include "loader/load_hooks.h"
#include "save/plain_data.h"
#include "stance_lua.h"
#include "storage/storage_digest.h"

/* Registry keys: the table itself, and its contents while they are put aside (else false). */
static const char STORAGE, ASIDE;

/* Calls `function` with the `count` values on top, and drops them. */
static bool call_protected(lua_State *lua, lua_CFunction function, int count) {
    lua_pushcfunction(lua, function);
    lua_insert(lua, -1 - count);
    if (lua_pcall(lua, count, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}

static void copy_fields(lua_State *lua, int from, int to) {
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

/* Needs no memory. */
static void empty(lua_State *lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
}

/* Replaces the contents of `storage` with those of its argument. */
static int refill(lua_State *lua) {
    enum { FRESH = 1, TABLE };
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &STORAGE);
    lua_pushnil(lua);
    lua_setmetatable(lua, TABLE);
    empty(lua, TABLE);
    if (lua_istable(lua, FRESH)) copy_fields(lua, FRESH, TABLE);
    lua_pushboolean(lua, false);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &ASIDE);
    return 0;
}

/* ---- While files load -----------------------------------------------------------------------
 * At startup, the storage file is known only once conf.lua has loaded. A reload refuses
 * `storage` too, or it would accept a game that cannot start. */

static int refuse(lua_State *lua) {
    return luaL_error(lua, "`storage` is not there yet while a file loads; use it in a callback");
}

/* Everything that can fail is done before the table is changed. */
static int put_aside(lua_State *lua) {
    enum { TABLE = 1, COPY };
    static const luaL_Reg refusals[] = {{"__index", refuse},   {"__newindex", refuse},
                                        {"__pairs", refuse},   {"__len", refuse},
                                        {"__metatable", NULL}, /* NULL sets the field to false */
                                        {NULL, NULL}};
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &STORAGE);
    lua_newtable(lua);
    copy_fields(lua, TABLE, COPY);
    luaL_newlib(lua, refusals);
    lua_setmetatable(lua, TABLE);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &ASIDE);
    empty(lua, TABLE);
    return 0;
}

/* If memory runs out, the fields stay aside for the next try. */
static bool bring_back(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &ASIDE) == LUA_TTABLE)
        return call_protected(lua, refill, 1);
    lua_pop(lua, 1);
    return true;
}

static void on_load(stance_host *host, bool begins) {
    lua_State *lua = stance_lua(host);
    if (bring_back(lua) && begins) call_protected(lua, put_aside, 0);
}

/* ---- For the player ------------------------------------------------------------------------- */

static int define_storage(lua_State *lua) {
    lua_pushboolean(lua, false);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &ASIDE);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &STORAGE);
    stance_lua_define(lua, "storage");
    return 0;
}

bool storage_bindings_open(stance_host *host) {
    stance_host_on_load(host, on_load);
    return call_protected(stance_lua(host), define_storage, 0);
}

void storage_table_free(StorageTable *table) {
    stance_buffer_free(&table->packed);
}

/* Pushes `storage`, or the fields put aside if there is no memory to bring them back. */
static void push_table(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, bring_back(lua) ? &STORAGE : &ASIDE);
}

static uint64_t digest_of_storage(lua_State *lua) {
    push_table(lua);
    uint64_t digest = storage_digest(lua);
    lua_pop(lua, 1);
    return digest;
}

bool storage_table_is_unchanged(const StorageTable *table) {
    return table->digest && table->digest == digest_of_storage(stance_lua(table->host));
}

bool storage_table_pack(StorageTable *table) {
    lua_State *lua = stance_lua(table->host);
    uint64_t digest = digest_of_storage(lua);
    if (digest && digest == table->digest) return true;
    const void *bytes;
    size_t size;
    push_table(lua);
    stance_status status = stance_plain_data_encode(table->host, lua, -1, "storage", &bytes, &size);
    lua_pop(lua, 1);
    if (status != STANCE_OK) return false;
    table->digest = digest;
    table->packed.size = 0;
    buffer_add(&table->packed, bytes, size);
    return true;
}

bool storage_table_unpack(StorageTable *table, const void *bytes, size_t size) {
    lua_State *lua = stance_lua(table->host);
    if (size == 0) {
        lua_pushnil(lua);
    } else if (stance_plain_data_decode(table->host, lua, bytes, size) != STANCE_OK) {
        return false;
    }
    return call_protected(lua, refill, 1);
}
