#include "sandbox/safepoints.h"

#include <lauxlib.h>

#include "diagnostics/lexer.h"
#include "runtime/runtime.h"
#include "sandbox/callback_copy.h"

#define NAME SAFEPOINT_NAME
#define SAFEPOINT " " NAME "=" NAME "." NAME ";"
#define PROLOGUE "local " NAME "=('')." NAME ";"

enum { RING_SIZE = 48 };

/* ---- The ring ------------------------------------------------------------------------------- */

static int close_ring(lua_State *lua) {
    stance_watchdog_check(lua);
    anchor_push(lua, ANCHOR_SAFEPOINTS);
    return 1;
}

static void push_ring(lua_State *lua) {
    anchor_push(lua, ANCHOR_SAFEPOINTS);
    if (!lua_isnil(lua, -1)) return;
    runtime_of(lua)->skip_safepoint = stance_callback_copy_without_safepoint;
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, close_ring);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    for (int links = 1; links < RING_SIZE; links++) {
        lua_createtable(lua, 0, 1);
        lua_insert(lua, -2);
        lua_setfield(lua, -2, NAME);
    }
    lua_copy(lua, -1, -2);
    anchor_replace(lua, ANCHOR_SAFEPOINTS);
}

/* Answers only the prologue, which runs before the chunk has any local, so that no script can get
 * the ring and break it. */
bool stance_safepoints_answer(lua_State *lua, int index) {
    lua_Debug caller;
    if (lua_type(lua, index) != LUA_TSTRING || strcmp(lua_tostring(lua, index), NAME) != 0 ||
        !lua_getstack(lua, 1, &caller) || !lua_getinfo(lua, "S", &caller) ||
        strcmp(caller.what, "main") != 0) {
        return false;
    }
    const char *local = lua_getlocal(lua, &caller, 1);
    if (local && strcmp(local, NAME) == 0) return false;
    runtime_spend(lua, WATCHDOG_INTERVAL); /* a chunk is a function too, and may call itself */
    push_ring(lua);
    return true;
}

/* ---- Rewriting ------------------------------------------------------------------------------ */

/* Gives Lua the text piece by piece, so the rewritten whole takes no memory. */
typedef struct Rewriter {
    Lexer lexer;
    const char *given; /* Lua has been given the text up to here */
    const char *owed;  /* the text to insert at `given`, or NULL */
    bool in_parameters;
} Rewriter;

/* Where the next safepoint belongs, or NULL. */
static const char *find_place(Rewriter *rewriter) {
    for (Token token; (token = stance_lexer_next(&rewriter->lexer)).kind != TOKEN_END;) {
        if (token_is_word(token, "goto")) return token.start;
        if (token_is_word(token, "function")) rewriter->in_parameters = true;
        if (token_is_word(token, "do") || token_is_word(token, "repeat") ||
            (token.kind == ')' && rewriter->in_parameters)) {
            rewriter->in_parameters = false;
            return rewriter->lexer.at;
        }
    }
    return NULL;
}

static const char *give_piece(lua_State *lua, void *context, size_t *size) {
    (void)lua;
    Rewriter *rewriter = context;
    const char *piece = rewriter->given;
    if (!rewriter->owed) {
        const char *place = find_place(rewriter);
        rewriter->owed = place ? SAFEPOINT : NULL;
        rewriter->given = place ? place : rewriter->lexer.at;
        *size = (size_t)(rewriter->given - piece);
        if (*size || !place) return piece;
    }
    piece = rewriter->owed;
    rewriter->owed = NULL;
    *size = strlen(piece);
    return piece;
}

/* The text is first compiled unchanged, so that a syntax error quotes the script's own text. */
int stance_safepoints_load(lua_State *lua, const char *text, size_t size, const char *name) {
    Runtime *runtime = runtime_of(lua);
    int status = luaL_loadbufferx(lua, text, size, name, "t");
    if (status != LUA_OK || !stance_watchdog_wants_safepoints(runtime)) return status;
    if (strlen(text) != size || strstr(text, NAME)) {
        stance_watchdog_need_hook(runtime);
        return LUA_OK;
    }
    Rewriter rewriter = {.lexer = {text, 1}, .given = text, .owed = PROLOGUE};
    status = lua_load(lua, give_piece, &rewriter, name, "t");
    if (status == LUA_OK || status == LUA_ERRMEM) {
        lua_remove(lua, -2);
        return status;
    }
    lua_pop(lua, 1);
    stance_watchdog_need_hook(runtime);
    return LUA_OK;
}
