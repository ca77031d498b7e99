#include "bindings/media_calls.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <string.h>

#include "bindings_support.h"
#include "gfx/pen.h"
#include "stance_lua.h"

enum { LONGEST_QUOTE = 40 };

bool call_is_drawing(lua_State *lua) {
    return stance_host_phase(call_closure(lua)->host) == STANCE_PHASE_DRAWING;
}

static const char *why_not_now(Allowed allowed, stance_phase phase) {
    if ((allowed == ALLOWED_IN_DRAW || allowed == ALLOWED_TO_PAINT) &&
        phase != STANCE_PHASE_DRAWING)
        return "works only in a state's draw or draw_after";
    if (allowed != ALLOWED_IN_PLAY) return NULL;
    switch (phase) {
    case STANCE_PHASE_LOADING: return "cannot be called while a file loads; call it in an enter";
    case STANCE_PHASE_DECIDING: return "cannot be called in a guard or a condition";
    case STANCE_PHASE_DRAWING: return "cannot be called in draw, which runs every frame";
    default: return NULL;
    }
}

static int run_if_allowed(lua_State *lua) {
    const MediaClosure *closure = call_closure(lua);
    const MediaFunction *function = closure->function;
    const char *why = why_not_now(function->allowed, stance_host_phase(closure->host));
    if (why) return call_fail(lua, "%s", why);
    if (function->allowed == ALLOWED_IN_DRAW) canvas_save_scopes(closure->canvas);
    int results = function->run(lua);
    if (closure->canvas->device.tracks_bounds && function->allowed == ALLOWED_TO_PAINT) {
        const char *machine;
        media_credit_drawing(closure->media, stance_host_caller(closure->host, &machine));
    }
    return results;
}

void call_register(lua_State *lua, Media *media, const char *library,
                   const MediaFunction *functions) {
    for (const MediaFunction *function = functions; function->name; function++) {
        MediaClosure *closure = lua_newuserdatauv(lua, sizeof *closure, 0);
        *closure =
            (MediaClosure){function, library, stance_lua_host(lua), media, media_canvas(media)};
        lua_pushlightuserdata(lua, closure);
        lua_pushcclosure(lua, run_if_allowed, CLOSURE_ADDRESS);
        lua_setfield(lua, -2, function->name);
    }
}

/* ---- Errors --------------------------------------------------------------------------------- */

int call_fail(lua_State *lua, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    const MediaClosure *closure = call_closure(lua);
    return luaL_error(lua, "%s.%s: %s", closure->library, closure->function->name, message);
}

static const char *describe(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index)) return "nil";
    if (lua_type(lua, index) == LUA_TNUMBER) return lua_tostring(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING && lua_rawlen(lua, index) <= LONGEST_QUOTE)
        return lua_pushfstring(lua, "'%s'", lua_tostring(lua, index));
    return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
}

int call_refuse(lua_State *lua, int index, const char *name, const char *wanted) {
    return call_fail(lua, "%s must be %s, not %s", name, wanted, describe(lua, index));
}

/* ---- Arguments ------------------------------------------------------------------------------ */

double call_read_number(lua_State *lua, int index, const char *name, const double *fallback) {
    int type = lua_type(lua, index);
    if (fallback && type <= LUA_TNIL) return *fallback;
    if (type != LUA_TNUMBER) call_refuse(lua, index, name, "a number");
    return lua_tonumber(lua, index);
}

Point call_point(lua_State *lua, int index) {
    double x = call_number(lua, index, "x");
    return (Point){x, call_number(lua, index + 1, "y")};
}

Box call_box(lua_State *lua, int index) {
    Point corner = call_point(lua, index);
    double width = call_number(lua, index + 2, "width");
    return (Box){corner.x, corner.y, width, call_number(lua, index + 3, "height")};
}

static bool is_text(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING &&
           strlen(lua_tostring(lua, index)) == lua_rawlen(lua, index);
}

int call_choice(lua_State *lua, int index, const char *name, const char *const *choices,
                int fallback) {
    if (fallback >= 0 && lua_isnoneornil(lua, index)) return fallback;
    for (int i = 0; choices[i] && is_text(lua, index); i++)
        if (strcmp(choices[i], lua_tostring(lua, index)) == 0) return i;

    /* Fill a missing argument's slot, so that the strings pushed below do not land in it. */
    lua_settop(lua, index);
    const char *wanted = lua_pushfstring(lua, "'%s'", choices[0]);
    for (int i = 1; choices[i]; i++)
        wanted =
            lua_pushfstring(lua, choices[i + 1] ? "%s, '%s'" : "%s or '%s'", wanted, choices[i]);
    return call_refuse(lua, index, name, wanted);
}

const char *call_path(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING)
        call_refuse(lua, index, "path", "the name of a file in the game's folder");
    size_t length = 0;
    const char *path = lua_tolstring(lua, index, &length);
    if (strlen(path) != length) call_fail(lua, "path must hold no zero byte");
    return path;
}

double call_field(lua_State *lua, int index, const char *field, const double *fallback) {
    int type = lua_getfield(lua, index, field);
    double number = type == LUA_TNIL && fallback ? *fallback : lua_tonumber(lua, -1);
    if (type != LUA_TNUMBER && (type != LUA_TNIL || !fallback))
        call_fail(lua, "the field %s must be a number, not %s", field, describe(lua, -1));
    lua_pop(lua, 1);
    return number;
}
