#include "bindings/input_bindings.h"

#include "bindings/call_phase.h"
#include "polling.h"

enum { MAX_BOUND_KEYS = 64 };

static Controls *controls_for(lua_State *lua, const char *function) {
    call_phase_require_loaded(lua, function, "there is no input");
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static const char *check_name(lua_State *lua, const char *function, int index) {
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "%s: argument %d must be the name of an action, not %s", function, index,
                   luaL_typename(lua, index));
    return lua_tostring(lua, index);
}

static void explain_unknown(const Controls *controls, const char *name, Text *why) {
    Buffer words = {0};
    binding_explain_unknown(stance_host_conf(controls->host), name, &words);
    stance_text_add(why, "%s", buffer_text(&words));
    stance_buffer_free(&words);
}

/* ---- Polling -------------------------------------------------------------------------------- */

static bool poll_controls(void *controls, const char *name, int player, stance_pressure *result,
                          Text *why) {
    Pressure pressure;
    bool is_known = controls_poll(controls, name, player, &pressure);
    if (!is_known) explain_unknown(controls, name, why);
    *result = (stance_pressure){pressure.down, pressure.tilt, FULL_TILT};
    return is_known;
}

static int input_mouse(lua_State *lua) {
    const Controls *controls = controls_for(lua, "input.mouse");
    lua_pushnumber(lua, controls->mouse_x);
    lua_pushnumber(lua, controls->mouse_y);
    return 2;
}

static int input_touches(lua_State *lua) {
    const Controls *controls = controls_for(lua, "input.touches");
    lua_newtable(lua);
    for (int finger = 0, count = 0; finger < MAX_TOUCHES; finger++) {
        const Touch *touch = &controls->touches[finger];
        if (!touch->down) continue;
        lua_createtable(lua, 0, 3);
        lua_pushinteger(lua, finger + 1);
        lua_setfield(lua, -2, "id");
        lua_pushnumber(lua, touch->x);
        lua_setfield(lua, -2, "x");
        lua_pushnumber(lua, touch->y);
        lua_setfield(lua, -2, "y");
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

/* ---- The keys of actions -------------------------------------------------------------------- */

static const InputAction *check_action(lua_State *lua, Controls *controls, const char *function) {
    const char *label = check_name(lua, function, 1);
    const InputAction *action = controls_find_action(controls, label);
    if (!action && key_exists(label))
        luaL_error(lua, "%s: '%s' is a key; argument 1 must be an action of conf.lua", function,
                   label);
    if (action) return action;
    char message[MESSAGE_SIZE];
    Text why = stance_text_over(message, sizeof message);
    explain_unknown(controls, label, &why);
    luaL_error(lua, "%s: %s", function, message);
    return NULL;
}

static int input_keys(lua_State *lua) {
    const InputAction *action = check_action(lua, controls_for(lua, "input.keys"), "input.keys");
    Key keys[MAX_BOUND_KEYS]; /* a copy: a finalizer may rebind during the loop */
    int count = action->keys.count < MAX_BOUND_KEYS ? (int)action->keys.count : MAX_BOUND_KEYS;
    for (int i = 0; i < count; i++) keys[i] = action->keys.items[i];
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        char name[KEY_NAME_SIZE];
        lua_pushstring(lua, key_name(keys[i], name));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* Pops a key's name. */
static void add_key(lua_State *lua, Text *keys) {
    if (lua_type(lua, -1) != LUA_TSTRING)
        luaL_error(lua, "input.bind: a key is a name in quotes, such as \"space\", not %s",
                   luaL_typename(lua, -1));
    const char *name = lua_tostring(lua, -1);
    if (!key_exists(name)) {
        const char *nearest = key_nearest(name);
        luaL_error(lua, "input.bind: '%s' is no key%s%s%s", name, nearest ? "; did you mean '" : "",
                   nearest ? nearest : "", nearest ? "'?" : "");
    }
    stance_text_add(keys, "%s%s", keys->length ? " " : "", name);
    lua_pop(lua, 1);
}

static int input_bind(lua_State *lua) {
    char names[MAX_BOUND_KEYS * KEY_NAME_SIZE];
    Text keys = stance_text_over(names, sizeof names);
    call_phase_require_playing(lua, "input.bind");
    lua_settop(lua, 2);
    bool resets = lua_isnil(lua, 2);
    if (lua_istable(lua, 2)) {
        lua_Integer count = luaL_len(lua, 2);
        if (count > MAX_BOUND_KEYS)
            return luaL_error(lua, "input.bind: more than %d keys", MAX_BOUND_KEYS);
        for (lua_Integer i = 1; i <= count; i++) {
            lua_geti(lua, 2, i);
            add_key(lua, &keys);
        }
    } else if (!resets) {
        add_key(lua, &keys);
    }
    Controls *controls = controls_for(lua, "input.bind");
    const InputAction *action = check_action(lua, controls, "input.bind");
    if (strpbrk(action->binding->action, "\t\r\n"))
        return luaL_error(
            lua, "input.bind: the action's name has a tab or a line end, so it cannot be kept");
    controls_rebind(controls, action, resets ? NULL : names);
    return 0;
}

static int define_input(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"mouse", input_mouse}, {"touches", input_touches},
        {"keys", input_keys},   {"bind", input_bind},
        {NULL, NULL},
    };
    stance_bindings_push_input(lua, poll_controls, lua_touserdata(lua, 1));
    lua_insert(lua, 1);
    luaL_setfuncs(lua, functions, 1);
    stance_bindings_define_library(lua, "input");
    return 0;
}

bool input_bindings_open(Controls *controls) {
    lua_State *lua = stance_lua(controls->host);
    lua_pushcfunction(lua, define_input);
    lua_pushlightuserdata(lua, controls);
    if (lua_pcall(lua, 1, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}
