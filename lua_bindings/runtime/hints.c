#include "runtime/hints.h"

#include <string.h>

#include "runtime/read_only.h"
#include "runtime/runtime.h"

enum { LONGEST_NAME = 64, MAX_KEYS = 256, MAX_VARIABLES = 32, MAX_CLASSES = 4, STACK_NEEDED = 16 };

typedef struct Absence {
    char name[16], reason[96];
} Absence;

static const Absence absences[] = {
    {"io", "scripts cannot reach files; use print, require or storage"},
    {"os", "scripts cannot reach the system; for time, use now() or elapsed()"},
    {"coroutine", "a coroutine cannot be saved or reloaded; use a sequence"},
    {"debug", "scripts have no debug library; errors come with a traceback"},
    {"package", "scripts have no package library; use require"},
    {"load", "only files under lib/ can compile code; use require"},
    {"loadstring", "scripts cannot compile code; use require"},
    {"loadfile", "scripts cannot reach files; use require"},
    {"dofile", "scripts cannot reach files; use require"},
    {"collectgarbage", "the host runs the collector"},
    {"warn", "use print or error"},
    {"unpack", "in Lua 5.4 it is table.unpack"},
    {"self", "a callback gets it as its first parameter: function(self)"},
    {"dt", "execute gets it as its second parameter: function(self, dt)"}};

static bool add_absence(const char *name, Text *text) {
    for (size_t index = 0; index < sizeof absences / sizeof *absences; index++) {
        if (strcmp(absences[index].name, name) == 0) {
            stance_text_add(text, ": %s", absences[index].reason);
            return true;
        }
    }
    return false;
}

/* ---- Candidates ----------------------------------------------------------------------------- */

static void offer(Spelling *spelling, const char *candidate) {
    if (strcmp(candidate, spelling->wanted) == 0 || strcmp(candidate, SAFEPOINT_NAME) == 0) return;
    stance_spelling_offer(spelling, candidate);
}

/* Swaps the value on top for its __index. Lua keeps that name, so it needs no memory. */
static bool swap_for_class(lua_State *lua) {
    if (!lua_getmetatable(lua, -1)) return false;
    lua_pushliteral(lua, "__index");
    lua_rawget(lua, -2);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return lua_istable(lua, -1);
}

/* Pushes the table to look into. A part of a data file that has been read has its fields in its
 * __index. */
static int push_fields(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    lua_pushvalue(lua, table);
    if (stance_read_only_is(lua, table) && !swap_for_class(lua)) lua_copy(lua, table, -1);
    return lua_gettop(lua);
}

static void offer_keys(lua_State *lua, int table, Spelling *spelling) {
    int top = lua_gettop(lua);
    table = push_fields(lua, table);
    lua_pushnil(lua);
    for (int count = 0; count < MAX_KEYS && lua_next(lua, table); count++) {
        if (lua_type(lua, -2) == LUA_TSTRING && lua_rawlen(lua, -2) < LONGEST_NAME) {
            offer(spelling, lua_tostring(lua, -2));
        }
        lua_pop(lua, 1);
    }
    lua_settop(lua, top);
}

static void offer_inner_keys(lua_State *lua, int table, Spelling *spelling) {
    int top = lua_gettop(lua);
    table = push_fields(lua, table);
    lua_pushnil(lua);
    for (int count = 0; count < MAX_VARIABLES && lua_next(lua, table); count++) {
        if (lua_istable(lua, -1)) offer_keys(lua, -1, spelling);
        lua_pop(lua, 1);
    }
    lua_settop(lua, top);
}

/* Pops a value, and offers its fields, those of the tables in it, and those of its classes. */
static void offer_fields(lua_State *lua, Spelling *spelling) {
    if (lua_istable(lua, -1)) {
        offer_keys(lua, -1, spelling);
        offer_inner_keys(lua, -1, spelling);
    }
    for (int depth = 0; depth < MAX_CLASSES && swap_for_class(lua); depth++) {
        offer_keys(lua, -1, spelling);
    }
    lua_pop(lua, 1);
}

/* Pops its value. */
static void offer_variable(lua_State *lua, const char *name, Spelling *spelling) {
    if (strcmp(name, "_ENV") == 0 || strcmp(name, SAFEPOINT_NAME) == 0) {
        lua_pop(lua, 1);
    } else {
        offer_fields(lua, spelling);
    }
}

/* Lua does not say which table lacked the field, so offer the fields of all the function's locals
 * and upvalues. */
static void offer_variables(lua_State *lua, lua_Debug *frame, Spelling *spelling) {
    const char *name = NULL;
    for (int index = 1; index <= MAX_VARIABLES && (name = lua_getlocal(lua, frame, index));
         index++) {
        offer_variable(lua, name, spelling);
    }
    lua_getinfo(lua, "f", frame);
    for (int index = 1; index <= MAX_VARIABLES && (name = lua_getupvalue(lua, -1, index));
         index++) {
        offer_variable(lua, name, spelling);
    }
    lua_pop(lua, 1);
}

static void offer_libraries(lua_State *lua, Spelling *spelling) {
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_istable(lua, -1) && !lua_rawequal(lua, -1, -3)) offer_keys(lua, -1, spelling);
    }
    lua_pop(lua, 1);
}

/* ---- Hints ---------------------------------------------------------------------------------- */

static void offer_local_names(lua_State *lua, Spelling *spelling) {
    lua_Debug frame;
    if (!lua_getstack(lua, 1, &frame)) return;
    const char *name = NULL;
    for (int index = 1; (name = lua_getlocal(lua, &frame, index)); index++) {
        if (name[0] != '(') offer(spelling, name);
        lua_pop(lua, 1);
    }
    lua_getinfo(lua, "f", &frame);
    for (int index = 1; (name = lua_getupvalue(lua, -1, index)); index++) {
        offer(spelling, name);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

void stance_hints_add_for_global(lua_State *lua, int globals, int fallbacks, const char *name,
                                 Text *text) {
    if (add_absence(name, text) || strlen(name) >= LONGEST_NAME) return;
    if (!lua_checkstack(lua, STACK_NEEDED)) return;
    Spelling spelling = {.wanted = name};
    offer_keys(lua, globals, &spelling);
    offer_keys(lua, fallbacks, &spelling);
    offer(&spelling, "world");
    offer_local_names(lua, &spelling);
    stance_text_add_suggestion(text, &spelling);
}

static void add_for_field(lua_State *lua, const char *name, bool was_called, Text *text) {
    lua_Debug frame;
    if (!lua_checkstack(lua, STACK_NEEDED) || !lua_getstack(lua, 1, &frame)) return;
    Spelling spelling = {.wanted = name};
    offer_variables(lua, &frame, &spelling);
    stance_values_push_world(lua);
    offer_fields(lua, &spelling);
    if (was_called) offer_libraries(lua, &spelling);
    stance_text_add_suggestion(text, &spelling);
}

/* Extracts the name from "a nil value (field 'name')". `lead` is the text before the name. */
static bool find_blamed(const char *message, const char *lead, char name[LONGEST_NAME]) {
    const char *start = strstr(message, lead);
    if (!start) return false;
    start += strlen(lead);
    size_t length = strcspn(start, "'");
    if (length >= LONGEST_NAME || strcmp(start + length, "')") != 0) return false;
    memcpy(name, start, length);
    name[length] = '\0';
    return true;
}

/* Pops the value of a variable, and tells whether it is `wanted` and holds true. */
static bool pop_true(lua_State *lua, const char *name, const char *wanted) {
    bool found = strcmp(name, wanted) == 0 && lua_isboolean(lua, -1) && lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return found;
}

static bool holds_true(lua_State *lua, const char *wanted) {
    lua_Debug frame;
    if (!lua_checkstack(lua, STACK_NEEDED) || !lua_getstack(lua, 1, &frame)) return false;
    const char *name = NULL;
    bool found = false;
    for (int index = 1; (name = lua_getlocal(lua, &frame, index)); index++) {
        found |= pop_true(lua, name, wanted);
    }
    lua_getinfo(lua, "f", &frame);
    for (int index = 1; (name = lua_getupvalue(lua, -1, index)); index++) {
        found |= pop_true(lua, name, wanted);
    }
    lua_pop(lua, 1);
    return found;
}

static bool blames_true(lua_State *lua, const char *message) {
    char name[LONGEST_NAME];
    return (find_blamed(message, "index a boolean value (local '", name) ||
            find_blamed(message, "index a boolean value (upvalue '", name)) &&
           holds_true(lua, name);
}

void stance_hints_add_for_error(lua_State *lua, const char *message, Text *text) {
    char name[LONGEST_NAME];
    if (find_blamed(message, "a nil value (global '", name)) {
        add_absence(name, text);
    } else if (find_blamed(message, "a nil value (field '", name) ||
               find_blamed(message, "a nil value (method '", name)) {
        add_for_field(lua, name, strstr(message, "attempt to call") != NULL, text);
    } else if (blames_true(lua, message)) {
        stance_text_add(text, "; `require` gives true for a file that lacks its `return`");
    } else if (runtime_of(lua)->loading && strstr(message, "a nil value (local 'self')")) {
        stance_text_add(text, "; a chart names a callback and does not call it: jump, not jump()");
    }
}
