#include "bindings/media_bindings.h"

#include "bindings/media_calls.h"
#include "bindings_support.h"
#include "gfx/pen.h"
#include "stance_lua.h"

static int define_globals(lua_State *lua) {
    Media *media = lua_touserdata(lua, 1);
    lua_newtable(lua);
    call_register(lua, media, "gfx", gfx_pen_functions);
    call_register(lua, media, "gfx", gfx_shape_functions);
    call_register(lua, media, "gfx", gfx_asset_functions);
    stance_bindings_define_library(lua, "gfx");
    lua_newtable(lua);
    call_register(lua, media, "audio", audio_functions);
    stance_bindings_define_library(lua, "audio");
    return 0;
}

static void scope_entity(void *canvas, bool begins) {
    if (begins)
        canvas_open_scope(canvas);
    else
        canvas_close_scope(canvas);
}

bool media_bindings_open(stance_host *host, Media *media) {
    media_use_host(media, host);
    stance_host_on_draw(host, scope_entity, media_canvas(media));
    lua_State *lua = stance_lua(host);
    lua_pushcfunction(lua, define_globals);
    lua_pushlightuserdata(lua, media);
    if (lua_pcall(lua, 1, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}
