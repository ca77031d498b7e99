/* The string functions, where Lua's own would show an address, run without end or mistake garbage
 * for the memory limit. A wrapper has Lua's as its upvalue, and calls that in its own frame, so
 * errors name the function as usual. */
#include <lauxlib.h>
#include <string.h>

#include "runtime/runtime.h"
#include "sandbox/sandbox.h"

/* One call on a long string may outlast millions of instructions, so the watchdog checks at each
 * such call. */
static int call_original(lua_State *lua) {
    size_t length = lua_type(lua, 1) == LUA_TSTRING ? lua_rawlen(lua, 1) : 0;
    runtime_spend(lua, length < WATCHDOG_INTERVAL ? length : WATCHDOG_INTERVAL);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* For a function whose result is about as long as its arguments, in a buffer that doubles. */
static int call_with_room(lua_State *lua) {
    size_t length = 0;
    for (int index = lua_gettop(lua); index > 0; index--) {
        if (lua_type(lua, index) == LUA_TSTRING) length += lua_rawlen(lua, index);
    }
    stance_heap_make_room(runtime_of(lua), 2 * length);
    return call_original(lua);
}

/* Repeats the first `filled` bytes. Lua's string.rep copies once per repeat, which for one letter
 * is so slow that a script filling the memory would hit the time limit first, and get the wrong
 * error. */
static void fill_by_doubling(char *bytes, size_t filled, size_t size) {
    while (filled < size) {
        size_t more = filled < size - filled ? filled : size - filled;
        memcpy(bytes + filled, bytes, more);
        filled += more;
    }
}

static int string_rep(lua_State *lua) {
    size_t length = 0;
    size_t separator_length = 0;
    const char *text = luaL_checklstring(lua, 1, &length);
    lua_Integer count = luaL_checkinteger(lua, 2);
    const char *separator = luaL_optlstring(lua, 3, "", &separator_length);
    size_t each = length + separator_length;
    if (count <= 0 || each == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    /* The string is built in a buffer, and then copied. */
    bool overflows = (lua_Unsigned)count > SIZE_MAX / 2 / each;
    stance_heap_need(lua, overflows ? SIZE_MAX : 2 * each * (size_t)count);
    size_t size = each * (size_t)count;
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(lua, &buffer, size);
    memcpy(bytes, text, length);
    memcpy(bytes + length, separator, separator_length);
    fill_by_doubling(bytes, each, size);
    luaL_pushresultsize(&buffer, size - separator_length);
    return 1;
}

static void swap_for_text(lua_State *lua, int index) {
    stance_value_text_push(lua, index);
    lua_replace(lua, index);
}

/* Turns the conversion at `position` of the format into %s. */
static void convert_as_text(lua_State *lua, size_t position) {
    size_t length = 0;
    const char *format = lua_tolstring(lua, 1, &length);
    luaL_Buffer buffer;
    char *copy = luaL_buffinitsize(lua, &buffer, length);
    memcpy(copy, format, length);
    copy[position] = 's';
    luaL_pushresultsize(&buffer, length);
    lua_replace(lua, 1);
    runtime_spend(lua, length);
}

static int string_format(lua_State *lua) {
    size_t length = 0;
    const char *format = luaL_checklstring(lua, 1, &length);
    int count = lua_gettop(lua);
    int argument = 1;
    for (size_t at = 0; at < length && argument < count; at++) {
        if (format[at] != '%' || format[++at] == '%') continue;
        at += strspn(format + at, "-+ #.0123456789");
        argument++;
        if (format[at] == 'p') {
            convert_as_text(lua, at);
            format = lua_tostring(lua, 1);
        }
        if (format[at] == 's' && !lua_isstring(lua, argument)) swap_for_text(lua, argument);
    }
    return call_with_room(lua);
}

static void wrap(lua_State *lua, const char *name, lua_CFunction function) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
}

void stance_string_library_open(lua_State *lua) {
    static const char builders[][8] = {"lower", "pack", "reverse", "upper"};
    for (size_t index = 0; index < sizeof builders / sizeof *builders; index++) {
        wrap(lua, builders[index], call_with_room);
    }
    stance_pattern_library_open(lua);
    wrap(lua, "format", string_format);
    lua_pushcfunction(lua, string_rep);
    lua_setfield(lua, -2, "rep");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
}

void stance_utf8_library_open(lua_State *lua) {
    wrap(lua, "len", call_original);
    wrap(lua, "offset", call_original);
}
