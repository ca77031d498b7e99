#include "bindings/player_bindings.h"

#include <lauxlib.h>

#include "stance_lua.h"

bool slot_name_is_sound(const char *name, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)name[i];
        if (byte < ' ' || byte == 0x7f || strchr("/\\:*?\"<>|", byte)) return false;
    }
    return size > 0 && size < SLOT_NAME_SIZE && name[0] != '.';
}

static const char *check_slot(lua_State *lua, const char *function) {
    if (lua_type(lua, 1) == LUA_TNUMBER) {
        int is_whole = 0;
        lua_Integer number = lua_tointegerx(lua, 1, &is_whole);
        if (is_whole) return lua_pushfstring(lua, "%I", number);
    }
    if (lua_type(lua, 1) != LUA_TSTRING)
        luaL_error(lua, "%s: a slot is a name or a whole number, not %s", function,
                   lua_type(lua, 1) == LUA_TNUMBER ? "a fraction" : luaL_typename(lua, 1));
    size_t size = 0;
    const char *name = lua_tolstring(lua, 1, &size);
    if (!slot_name_is_sound(name, size))
        luaL_error(lua,
                   "%s: '%s' cannot name a slot; a name is 1 to %d bytes, does not start with a "
                   "dot, and has none of / \\ : * ? \" < > |",
                   function, name, SLOT_NAME_SIZE - 1);
    return name;
}

static Requests *requests_for(lua_State *lua, const char *function) {
    stance_phase phase = stance_tools_phase(stance_lua_host(lua));
    const char *when = phase == STANCE_PHASE_LOADING    ? "while a file loads"
                       : phase == STANCE_PHASE_DRAWING  ? "in a draw"
                       : phase == STANCE_PHASE_DECIDING ? "in a guard or a condition"
                                                        : NULL;
    if (when)
        luaL_error(lua, "%s: not allowed %s; call it from an action or an `enter`", function, when);
    return lua_touserdata(lua, lua_upvalueindex(2));
}

static int request_slot(lua_State *lua, const char *function, bool load) {
    Requests *requests = requests_for(lua, function);
    const char *slot = check_slot(lua, function);
    /* Asking again changes nothing, unless a load has come between. */
    for (size_t i = requests->count; i-- > 0;) {
        const SlotRequest *earlier = &requests->slots[i];
        if (earlier->load == load && strcmp(earlier->slot, slot) == 0) return 0;
        if (earlier->load || load) break;
    }
    if (requests->count == MAX_REQUESTS)
        return luaL_error(lua, "%s: more than %d saves and loads in one frame", function,
                          MAX_REQUESTS);
    SlotRequest *request = &requests->slots[requests->count++];
    request->load = load;
    memcpy(request->slot, slot, strlen(slot) + 1);
    return 0;
}

static int game_save(lua_State *lua) {
    return request_slot(lua, "game.save", false);
}

static int game_load(lua_State *lua) {
    return request_slot(lua, "game.load", true);
}

static int game_quit(lua_State *lua) {
    requests_for(lua, "game.quit")->quit = true;
    return 0;
}

static int game_has_save(lua_State *lua) {
    const InputRouter *router = lua_touserdata(lua, lua_upvalueindex(1));
    if (stance_tools_phase(router->host) == STANCE_PHASE_LOADING)
        return luaL_error(lua, "game.has_save: not known while a file loads; ask in a callback");
    lua_pushboolean(lua, names_have(&router->slots, check_slot(lua, "game.has_save")));
    return 1;
}

static int define_game(lua_State *lua) {
    static const luaL_Reg functions[] = {{"quit", game_quit},
                                         {"save", game_save},
                                         {"load", game_load},
                                         {"has_save", game_has_save},
                                         {NULL, NULL}};
    luaL_newlibtable(lua, functions);
    lua_insert(lua, 1);
    luaL_setfuncs(lua, functions, 2);
    stance_tools_define_library(lua, "game");
    return 0;
}

bool game_bindings_open(InputRouter *router, Requests *requests) {
    lua_State *lua = stance_lua(router->host);
    lua_pushcfunction(lua, define_game);
    lua_pushlightuserdata(lua, router);
    lua_pushlightuserdata(lua, requests);
    if (lua_pcall(lua, 2, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}
