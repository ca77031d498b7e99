#include "loading/compiler.h"

#include <lauxlib.h>

#include "diagnostics/syntax_hints.h"
#include "sandbox/safepoints.h"

static const char CHUNKS = 'c'; /* in the registry: compiled files, by their hash */

void stance_compiler_keep(lua_State *lua, const Sources *sources) {
    lua_createtable(lua, 0, (int)sources->count);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &CHUNKS) == LUA_TTABLE) {
        for (size_t i = 0; i < sources->count; i++) {
            lua_rawgeti(lua, -1, (lua_Integer)sources->items[i]->hash);
            lua_rawseti(lua, -3, (lua_Integer)sources->items[i]->hash);
        }
    }
    lua_pop(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &CHUNKS);
}

/* Takes "name:line: " off Lua's message, in which a long name is cut short. */
static const char *split_message(const char *message, const char *path, uint32_t *line) {
    size_t name_length = strlen(path) < LUA_IDSIZE ? strlen(path) : LUA_IDSIZE - 1;
    *line = 1;
    if (strlen(message) <= name_length || message[name_length] != ':') return message;
    uint32_t number = 0;
    const char *at = message + name_length + 1;
    for (; *at >= '0' && *at <= '9'; at++) number = number * 10 + (uint32_t)(*at - '0');
    if (number == 0 || strncmp(at, ": ", 2) != 0) return message;
    *line = number;
    return at + 2;
}

/* Lua shows an unexpected byte as '<\226>'. */
static bool blames_foreign_byte(const char *message) {
    const char *shown = strstr(message, " near '<\\");
    return shown && strspn(shown + strlen(" near '<\\"), "0123456789") == 3;
}

static void set_fault(Fault *fault, const Source *source, const char *message, bool no_memory) {
    Text text = stance_text_over(fault->text, sizeof fault->text);
    fault->no_memory = no_memory;
    fault->place.file = source->file;
    message = split_message(message, source->path, &fault->place.line);
    stance_text_add(&text, "%s:%u: %s", source->path, (unsigned)fault->place.line, message);
    if (blames_foreign_byte(message)) {
        stance_text_add(&text, "; outside strings and comments Lua allows only ASCII, so look for "
                               "a curly quote, a no-break space or an accent");
    } else if (!no_memory) {
        stance_syntax_hints_add(&text, source, fault->place.line, message);
    }
}

static bool compile(lua_State *lua, const Source *source) {
    const char *code = stance_source_code(source);
    const char *name = lua_pushfstring(lua, "@%s", source->path);
    size_t size = source->size - (size_t)(code - source->text);
    int status = stance_safepoints_load(lua, code, size, name);
    lua_remove(lua, -2);
    if (status == LUA_OK) return true;
    const char *message = lua_tostring(lua, -1);
    set_fault(&runtime_of(lua)->fault, source, message ? message : "the file cannot be compiled",
              status == LUA_ERRMEM);
    lua_pop(lua, 1);
    return false;
}

/* The functions of the last run share the chunk's _ENV and may still be in use. So the chunk gets a
 * new upvalue, from an empty chunk, and not just a new value. */
static void bind_environment(lua_State *lua, int environment) {
    if (luaL_loadbufferx(lua, "", 0, "=", "t") != LUA_OK) lua_error(lua);
    lua_pushvalue(lua, environment);
    lua_setupvalue(lua, -2, 1);
    lua_upvaluejoin(lua, -2, 1, -1, 1);
    lua_pop(lua, 1);
}

bool stance_compiler_push(lua_State *lua, const Source *source, int environment) {
    environment = lua_absindex(lua, environment);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &CHUNKS);
    if (lua_rawgeti(lua, -1, (lua_Integer)source->hash) == LUA_TNIL) {
        lua_pop(lua, 1);
        if (!compile(lua, source)) {
            lua_pop(lua, 1);
            return false;
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)source->hash);
    }
    lua_remove(lua, -2);
    bind_environment(lua, environment);
    return true;
}
