#include "api/input_actions.h"

#include <lauxlib.h>

#include "api/presses.h"
#include "declarations/globals.h"
#include "sandbox/sandbox.h"

enum { MAX_ACTION_LENGTH = 200 };

#define RELEASE_SUFFIX ".released"

/* 0 for an action that has never been down. Does not allocate, since it runs on every frame. */
static Symbol find_button(const Core *core, const char *action) {
    char name[sizeof ACTION_PREFIX + MAX_ACTION_LENGTH] = ACTION_PREFIX;
    size_t start = strlen(ACTION_PREFIX), length = strlen(action);
    if (length > MAX_ACTION_LENGTH) return 0;
    memcpy(name + start, action, length + 1);
    return stance_symbols_find(&core->symbols, name, start + length);
}

/* ---- The game's side ------------------------------------------------------------------------ */

stance_press stance_host_action(stance_host *host, const char *action, int player, bool down,
                                stance_field *payload) {
    Buffer name = {.memory = &host->memory};
    stance_write_bytes(&name, ACTION_PREFIX, strlen(ACTION_PREFIX));
    stance_write_bytes(&name, action, strlen(action));
    size_t length = name.size;
    stance_write_bytes(&name, RELEASE_SUFFIX, strlen(RELEASE_SUFFIX));
    *payload = (stance_field){NULL, stance_integer(player)};
    stance_press press = {.payload = payload, .count = player ? 1 : 0, .player = player};
    Symbols *symbols = &host->core.symbols;
    if (!name.no_memory) {
        press.button = stance_symbols_intern(symbols, &host->memory, name.bytes, length);
    }
    if (press.button) {
        press.event = down ? press.button
                           : stance_symbols_intern(symbols, &host->memory, name.bytes, name.size);
    }
    stance_buffer_free(&name);
    return press;
}

static bool is_down_for(const stance_host *host, Symbol button, int player) {
    stance_press down;
    for (size_t position = 0; stance_host_button_at(host, &position, &down);) {
        if (down.button == button && down.player == player) return true;
    }
    return false;
}

stance_status stance_input(stance_host *host, const char *action, int player, bool down) {
    stance_status status = host_check_outside(host, __func__);
    if (status == STANCE_OK) status = stance_host_check_player(host, __func__, player);
    if (status != STANCE_OK) return status;
    if (!action || !*action || strlen(action) > MAX_ACTION_LENGTH) {
        return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                                "%s: `action` must be a name of 1 to %d bytes, such as \"jump\"",
                                __func__, MAX_ACTION_LENGTH);
    }
    if (is_down_for(host, find_button(&host->core, action), player) == down) return STANCE_OK;
    stance_field payload;
    stance_press press = stance_host_action(host, action, player, down, &payload);
    if (!press.event) return stance_host_fail_memory(host, __func__);
    return (down ? stance_host_press : stance_host_release)(host, &press, 1);
}

/* ---- The scripts' side ---------------------------------------------------------------------- */

static stance_pressure check_pressure(lua_State *lua, const char *function, int index) {
    const stance_host *host = host_of(lua);
    if (host->runtime->loading) {
        luaL_error(lua, "%s: there is no input while a file loads; ask in a callback", function);
    }
    if (lua_type(lua, index) != LUA_TSTRING) {
        luaL_error(lua, "%s: argument %d must be the name of an action, not %s", function, index,
                   luaL_typename(lua, index));
    }
    const char *name = lua_tostring(lua, index);
    const Entity *entity = host->core.call.entity;
    uint8_t player = entity ? entity->player : 0;
    if (!host->poll) {
        bool down = stance_core_is_down(&host->core, find_button(&host->core, name), player);
        return (stance_pressure){.down = down, .tilt = down, .full_tilt = 1};
    }
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    stance_pressure pressure = {0};
    if (!host->poll(host->poll_context, name, player, &pressure, &why)) {
        luaL_error(lua, "%s: %s", function, buffer);
    }
    return pressure;
}

static int input_down(lua_State *lua) {
    lua_pushboolean(lua, check_pressure(lua, "input.down", 1).down);
    return 1;
}

static int input_axis(lua_State *lua) {
    stance_pressure negative = check_pressure(lua, "input.axis", 1);
    stance_pressure positive = check_pressure(lua, "input.axis", 2);
    lua_pushnumber(lua, (double)(positive.tilt - negative.tilt) / positive.full_tilt);
    return 1;
}

static void push_functions(lua_State *lua) {
    const luaL_Reg functions[] = {{"down", input_down}, {"axis", input_axis}, {0}};
    luaL_newlib(lua, functions);
}

void stance_input_actions_open(lua_State *lua) {
    push_functions(lua);
    stance_globals_make_group(lua);
    stance_sandbox_define_fallback(lua, "input");
}

void stance_bindings_push_input(lua_State *lua, stance_poll poll, void *context) {
    host_of(lua)->poll = poll;
    host_of(lua)->poll_context = context;
    push_functions(lua);
}
