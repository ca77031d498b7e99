#include "bindings/game_bindings.h"

#include "bindings/call_phase.h"

enum { CONTROLS = 1, SLOT_NAMES, REQUESTS, UPVALUE_COUNT = REQUESTS };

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
    if (!slot_name_is_valid(name, size))
        luaL_error(lua,
                   "%s: '%s' cannot name a slot; a name is 1 to %d bytes, does not start with a "
                   "dot, and has none of / \\ : * ? \" < > |",
                   function, name, SLOT_NAME_SIZE - 1);
    return name;
}

static Requests *requests_for(lua_State *lua, const char *function) {
    call_phase_require_playing(lua, function);
    return lua_touserdata(lua, lua_upvalueindex(REQUESTS));
}

static int request_slot(lua_State *lua, const char *function, bool load) {
    Requests *requests = requests_for(lua, function);
    const char *slot = check_slot(lua, function);
    /* Ignore a repeated request, unless a load lies between the two. */
    for (size_t i = requests->count; i-- > 0;) {
        const SlotRequest *earlier = &requests->slots[i];
        if (earlier->load == load && strcmp(earlier->slot, slot) == 0) return 0;
        if (earlier->load || load) break;
    }
    if (requests->count == MAX_REQUESTS)
        return luaL_error(lua, "%s: more than %d saves and loads in one frame", function,
                          MAX_REQUESTS);
    SlotRequest *request = &requests->slots[requests->count++];
    *request = (SlotRequest){.load = load};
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
    const Buffer *names = lua_touserdata(lua, lua_upvalueindex(SLOT_NAMES));
    call_phase_require_loaded(lua, "game.has_save", "not known");
    lua_pushboolean(lua, names_have(names, check_slot(lua, "game.has_save")));
    return 1;
}

static int game_is_fullscreen(lua_State *lua) {
    call_phase_require_loaded(lua, "game.is_fullscreen", "not known");
    lua_pushboolean(lua, controls_is_fullscreen(lua_touserdata(lua, lua_upvalueindex(CONTROLS))));
    return 1;
}

static int game_set_fullscreen(lua_State *lua) {
    call_phase_require_playing(lua, "game.set_fullscreen");
    if (!lua_isboolean(lua, 1))
        return luaL_error(lua, "game.set_fullscreen: argument 1 must be true or false, not %s",
                          luaL_typename(lua, 1));
    controls_set_fullscreen(lua_touserdata(lua, lua_upvalueindex(CONTROLS)), lua_toboolean(lua, 1));
    return 0;
}

static int define_game(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"quit", game_quit},
        {"save", game_save},
        {"load", game_load},
        {"has_save", game_has_save},
        {"is_fullscreen", game_is_fullscreen},
        {"set_fullscreen", game_set_fullscreen},
        {NULL, NULL},
    };
    luaL_newlibtable(lua, functions);
    lua_insert(lua, 1);
    luaL_setfuncs(lua, functions, UPVALUE_COUNT);
    stance_bindings_define_library(lua, "game");
    return 0;
}

bool game_bindings_open(Controls *controls, Buffer *slot_names, Requests *requests) {
    lua_State *lua = stance_lua(controls->host);
    lua_pushcfunction(lua, define_game);
    lua_pushlightuserdata(lua, controls);
    lua_pushlightuserdata(lua, slot_names);
    lua_pushlightuserdata(lua, requests);
    if (lua_pcall(lua, UPVALUE_COUNT, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}
