/* For games that bind to Lua by hand. Most need only stance_declare, in stance.h.
 *
 * Include this first, and then <lua.h> and <lauxlib.h>, whose flags come with the CMake targets and
 * with `pkg-config stance-lua`. Where Stance's Lua is private, a source file uses either that or
 * the game's own, never both.
 *
 * The state is the host's: do not close it, and leave its allocator, hooks, collector and extra
 * space alone. Leave its stack as you found it. The functions here may raise a Lua error when
 * memory runs out, like Lua's own, so call them from a lua_CFunction or under lua_pcall.
 *
 * Once a game has called stance_lua, the watchdog uses a hook of Lua's, which slows all scripts.
 * Lua that you call yourself, outside any callback, runs with no watchdog. What it spawns or
 * despawns enters or exits first thing in the next call that saves or may run scripts. */
#ifndef STANCE_LUA_H
#define STANCE_LUA_H

#include "stance.h"

#if defined(LUA_VERSION_NUM) && LUA_VERSION_NUM != 504
#error "stance_lua.h needs the headers of Lua 5.4; use your other Lua in a source file of its own"
#endif
#if defined(STANCE_PRIVATE_LUA) && defined(LUA_VERSION_NUM) && !defined(STANCE_PRIVATE_LUA_NAMES)
#error "Stance's Lua is private: include stance_lua.h before lua.h, so that it brings that one"
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifdef STANCE_PRIVATE_LUA
#include <stance_private_lua/lauxlib.h>
#include <stance_private_lua/lualib.h>
#endif

struct lua_State;

/* The host's state, or NULL for a NULL host. It lasts as long as the host. */
STANCE_API struct lua_State *stance_lua(stance_host *host);

/* The host that a lua_CFunction was called by. */
STANCE_API stance_host *stance_lua_host(struct lua_State *lua);

/* Pops a value and makes it a global of every script, which outlives reloads. A dotted name
 * puts it in a table. It replaces whatever had that name. */
STANCE_API void stance_lua_define(struct lua_State *lua, const char *name);

/* Pushes an entity's `self`, or `world` for STANCE_WORLD, or nil for a stale entity. */
STANCE_API void stance_lua_push(struct lua_State *lua, stance_entity entity);

/* The living entity whose `self` is at `index`, else 0. */
STANCE_API stance_entity stance_lua_entity(struct lua_State *lua, int index);

#ifdef __cplusplus
}
#endif
#endif
