/* In the scripts of a C game that has declared its names: globals that the game does not have. A
 * stand-in, or the player's own library, would hide that until the real game ran. */
#include <lauxlib.h>

#include "lint/linter.h"
#include "sandbox/sandbox.h"
#include "stand_ins/stand_ins.h"

static const char *const PLAYERS_OWN[] = {
    "gfx", "audio", "game", "storage", "input.mouse", "input.touches", "input.keys", "input.bind"};

/* A module may hold helpers for tests. */
static const char *const ALSO_KNOWN[] = {"world", "_G",      "_ENV", "test",    "advance", "expect",
                                         "press", "release", "tap",  "emitted", "window"};

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Indexes on the stack. */
typedef struct KnownNames {
    int declared, globals, fallbacks;
} KnownNames;

/* Returns the name in `names` that equals `path` or is a parent of it. */
static const char *find_start(const char *const *names, size_t count, const char *path) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(names[i]);
        if (strncmp(path, names[i], length) == 0 && strchr(".(", path[length])) return names[i];
    }
    return NULL;
}

static bool has_key(lua_State *lua, int table, const char *name, size_t length) {
    lua_pushlstring(lua, name, length);
    bool found = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return found;
}

static void offer_keys(lua_State *lua, int table, Spelling *spelling) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING)
            stance_spelling_offer(spelling, lua_tostring(lua, -2));
    }
}

static void warn_of_unknown(Linter *linter, const KnownNames *known, Place place,
                            const char *name) {
    Spelling spelling = {.wanted = name};
    offer_keys(linter->lua, known->declared, &spelling);
    offer_keys(linter->lua, known->globals, &spelling);
    offer_keys(linter->lua, known->fallbacks, &spelling);
    linter_warn(linter, place, spelling.best, "the C game does not define '%s'", name);
}

/* The length of the shortest prefix of `path` that the game does not declare, or 0 if none. */
static size_t undeclared_part(lua_State *lua, const KnownNames *known, const char *path) {
    for (size_t end = strcspn(path, ".");; end += 1 + strcspn(path + end + 1, ".")) {
        lua_pushlstring(lua, path, end);
        bool is_declared = lua_rawget(lua, known->declared) != LUA_TNIL;
        bool is_open = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
        if (!is_declared) return end;
        if (is_open || !path[end]) return 0;
    }
}

/* Pushes "body.hp" for "body().hp". For a function, what follows the call is dropped. */
static const char *push_without_call(lua_State *lua, const KnownNames *known, const char *path) {
    size_t root = strcspn(path, "(");
    lua_pushlstring(lua, path, root);
    bool is_function = lua_rawget(lua, known->globals) == LUA_TFUNCTION;
    lua_pop(lua, 1);
    return path[root] && is_function ? lua_pushlstring(lua, path, root)
                                     : luaL_gsub(lua, path, "()", "");
}

/* Whether the undeclared part is Stance's or Lua's own. A game may add members to their tables. */
static bool is_stances(lua_State *lua, const KnownNames *known, const char *path, size_t root,
                       size_t unknown) {
    if (has_key(lua, known->fallbacks, path, root)) {
        return unknown == root || strncmp(path, "input.", root + 1) == 0;
    }
    if (unknown == root) return has_key(lua, known->globals, path, root);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    return has_key(lua, lua_gettop(lua), path, root);
}

static void check_global(Linter *linter, const KnownNames *known, const Mention *mention) {
    lua_State *lua = linter->lua;
    const char *path = push_without_call(lua, known, linter_text(linter, mention));
    size_t root = strcspn(path, "."), unknown = undeclared_part(lua, known, path);
    const char *players = find_start(PLAYERS_OWN, COUNT(PLAYERS_OWN), path);
    if (!unknown || find_start(ALSO_KNOWN, COUNT(ALSO_KNOWN), path)) return;
    if (players && unknown <= strlen(players)) {
        linter_warn(linter, mention->place, NULL,
                    "'%s' is the player's own, and the C game does not have it", players);
    } else if (!is_stances(lua, known, path, root, unknown)) {
        warn_of_unknown(linter, known, mention->place, lua_pushlstring(lua, path, unknown));
    }
}

void lint_c_game_names(Linter *linter) {
    lua_State *lua = linter->lua;
    int top = lua_gettop(lua);
    KnownNames known = {top + 1, top + 2, top + 3};
    stand_ins_push_names(lua);
    stance_sandbox_push_globals(lua);
    stance_sandbox_push_fallbacks(lua);
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (lua_isnil(lua, known.declared) || linter_is_full(linter)) break;
        const char *file = core_text(linter->core, mention->place.file);
        if (mention->kind != MENTION_GLOBAL || path_is_library(file) ||
            strcmp(file, "conf.lua") == 0) {
            continue;
        }
        check_global(linter, &known, mention);
        lua_settop(lua, known.fallbacks);
    }
    lua_settop(lua, top);
}
