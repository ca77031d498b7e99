#include "bindings/player_bindings.h"

#include <lauxlib.h>
#include <stdio.h>

#include "stance_lua.h"

static const Controls *controls_for(lua_State *lua, const char *function) {
    const Controls *controls = lua_touserdata(lua, lua_upvalueindex(1));
    if (stance_tools_phase(controls->host) == STANCE_PHASE_LOADING)
        luaL_error(lua, "%s: there is no input while a file loads; ask in a callback", function);
    return controls;
}

static Pressure check_pressure(lua_State *lua, const char *function, int index) {
    const Controls *controls = controls_for(lua, function);
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "%s: argument %d must be the name of an action, not %s", function, index,
                   luaL_typename(lua, index));
    const char *name = lua_tostring(lua, index);
    Pressure pressure;
    if (controls_poll(controls, name, &pressure)) return pressure;

    char message[512]; /* an error would leak the buffer */
    Buffer why = {0};
    binding_explain_unknown(stance_tools_conf(controls->host), name, &why);
    snprintf(message, sizeof message, "%s", buffer_text(&why));
    stance_buffer_free(&why);
    luaL_error(lua, "%s: %s", function, message);
    return pressure;
}

static int input_down(lua_State *lua) {
    lua_pushboolean(lua, check_pressure(lua, "input.down", 1).down);
    return 1;
}

static int input_axis(lua_State *lua) {
    int negative = check_pressure(lua, "input.axis", 1).tilt;
    int positive = check_pressure(lua, "input.axis", 2).tilt;
    lua_pushnumber(lua, (double)(positive - negative) / FULL_TILT);
    return 1;
}

static int input_mouse(lua_State *lua) {
    const Controls *controls = controls_for(lua, "input.mouse");
    lua_pushnumber(lua, controls->mouse_x);
    lua_pushnumber(lua, controls->mouse_y);
    return 2;
}

static int define_input(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"down", input_down}, {"axis", input_axis}, {"mouse", input_mouse}, {NULL, NULL}};
    luaL_newlibtable(lua, functions);
    lua_insert(lua, 1);
    luaL_setfuncs(lua, functions, 1);
    stance_tools_define_library(lua, "input");
    return 0;
}

bool input_bindings_open(InputRouter *router) {
    lua_State *lua = stance_lua(router->host);
    lua_pushcfunction(lua, define_input);
    lua_pushlightuserdata(lua, &router->controls);
    if (lua_pcall(lua, 1, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}
