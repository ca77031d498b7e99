/* What the functions of `gfx` and `audio` share: when each may be called, and the checking of
 * arguments. Every error begins with the function's own name, whatever the script calls it. */
#ifndef STANCE_MEDIA_CALLS_H
#define STANCE_MEDIA_CALLS_H

#include <lua.h>

#include "bindings/media.h"
#include "direct_access.h"

typedef enum Allowed {
    ALLOWED_ANYWHERE,
    ALLOWED_IN_PLAY,
    ALLOWED_IN_DRAW, /* and it may change the pen */
    ALLOWED_TO_PAINT /* only in a draw too, but it leaves the pen as it is */
} Allowed;

/* An array of these ends with a NULL name. */
typedef struct MediaFunction {
    const char *name;
    lua_CFunction run;
    Allowed allowed;
} MediaFunction;

extern const MediaFunction gfx_pen_functions[], gfx_shape_functions[], gfx_asset_functions[],
    audio_functions[];

/* Adds functions to the table on top of the stack, which is to be the global `library`, a static
 * string. */
void call_register(lua_State *lua, Media *media, const char *library,
                   const MediaFunction *functions);

/* The rest are helpers for the registered functions. */

typedef struct MediaClosure {
    const MediaFunction *function;
    const char *library;
    const stance_host *host;
    Media *media;
    Canvas *canvas;
} MediaClosure;

/* A function's upvalues: the userdata that holds its MediaClosure, and the address of that. */
enum { CLOSURE_OWNER = 1, CLOSURE_ADDRESS };

static inline const MediaClosure *call_closure(lua_State *lua) {
    return direct_upvalue_pointer(lua, CLOSURE_ADDRESS);
}

static inline Media *call_media(lua_State *lua) {
    return call_closure(lua)->media;
}

static inline Canvas *call_canvas(lua_State *lua) {
    return call_closure(lua)->canvas;
}

bool call_is_drawing(lua_State *lua);

/* These two raise a Lua error. The format is that of lua_pushfstring. */
int call_fail(lua_State *lua, const char *format, ...);
int call_refuse(lua_State *lua, int index, const char *name, const char *wanted);

/* The slow path of the next two. With no `fallback` the number must be there. */
double call_read_number(lua_State *lua, int index, const char *name, const double *fallback);

static ALWAYS_INLINE double call_number(lua_State *lua, int index, const char *name) {
    double number = 0;
    return RARELY(!direct_number(lua, index, &number)) ? call_read_number(lua, index, name, NULL)
                                                       : number;
}

static ALWAYS_INLINE double call_optional(lua_State *lua, int index, const char *name,
                                          double fallback) {
    double number = fallback;
    bool is_settled = direct_number(lua, index, &number) || index > direct_gettop(lua);
    return RARELY(!is_settled) ? call_read_number(lua, index, name, &(double){fallback}) : number;
}

/* Read two arguments (`x`, `y`), or four (also `width`, `height`). */
Point call_point(lua_State *lua, int index);
Box call_box(lua_State *lua, int index);

/* The argument's index in `choices`, which ends with NULL. A missing argument gives `fallback`, or
 * an error if that is negative. */
int call_choice(lua_State *lua, int index, const char *name, const char *const *choices,
                int fallback);

const char *call_path(lua_State *lua, int index);

/* A number in the table at `index`. With no `fallback` it must be there. */
double call_field(lua_State *lua, int index, const char *field, const double *fallback);

#endif
