#include "test_runner/test_words.h"

#include <lauxlib.h>

#include "bindings_support.h"
#include "runtime/arguments.h"
#include "sandbox/sandbox.h"

/* In the registry, by its address: the list of all that scripts have emitted. */
static const char EMITTED = 'e';

void test_words_check_caller(lua_State *lua, const char *word) {
    if (stance_host_phase(host_of(lua)) == STANCE_PHASE_IDLE) return;
    luaL_error(lua, "%s: only a test can call this, not %s", word,
               runtime_of(lua)->loading ? "a file as it loads" : "a callback of the game");
}

/* ---- emitted -------------------------------------------------------------------------------- */

/* The payload is copied, since a C game sees it as it is at this moment. */
static void keep_emit(void *context, lua_State *lua, Entity *from, Symbol event) {
    (void)context;
    int payload = lua_gettop(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &EMITTED);
    lua_createtable(lua, 0, 3);
    lua_pushstring(lua, core_text(runtime_of(lua)->core, event));
    lua_setfield(lua, -2, "event");
    stance_values_push_copy(lua, payload);
    lua_setfield(lua, -2, "payload");
    if (from) {
        stance_entity_tables_push(lua, from);
        lua_setfield(lua, -2, "from");
    }
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_settop(lua, payload);
}

static int word_emitted(lua_State *lua) {
    test_words_check_caller(lua, "emitted");
    lua_settop(lua, 1);
    if (!lua_isnil(lua, 1)) stance_arguments_name(lua, "emitted", 1, "an event's name");
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &EMITTED);
    runtime_spend(lua, lua_rawlen(lua, 2));
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_Integer i = 1; lua_rawgeti(lua, 2, i) != LUA_TNIL; i++, lua_settop(lua, 3)) {
        lua_getfield(lua, 4, "event");
        bool is_wanted = lua_isnil(lua, 1) || lua_rawequal(lua, 1, -1);
        lua_pop(lua, 1);
        if (is_wanted) lua_rawseti(lua, 3, ++count);
    }
    lua_settop(lua, 3);
    return 1;
}

/* ---- expect --------------------------------------------------------------------------------- */

static void add_leaves(Text *text, const Core *core, const Entity *entity) {
    const char *separator = "";
    EACH_ACTIVE(state, entity) {
        StateId next = stance_entity_next_active(entity, state);
        if (next != NO_STATE && chart_holds(entity->chart, state, next)) continue;
        const State *leaf = &entity->chart->states.items[state];
        stance_text_add(text, "%s'%s'", separator,
                        core_text(core, state == ROOT ? leaf->name : leaf->path));
        separator = ", ";
    }
}

static int word_expect(lua_State *lua) {
    test_words_check_caller(lua, "expect");
    const Core *core = runtime_of(lua)->core;
    const Entity *entity = arguments_entity(lua, "expect", 1);
    Symbol target = stance_arguments_name(lua, "expect", 2, "a state's name");
    char buffer[MESSAGE_SIZE];
    Text found = stance_text_over(buffer, sizeof buffer);
    if (entity_is_alive(entity)) {
        StateId state = stance_arguments_state(lua, "expect", 2, entity->chart, ROOT);
        if (entity_is_in(entity, state)) return 0;
        stance_text_add(&found, "is in ");
        add_leaves(&found, core, entity);
        if (entity_has(entity, state)) stance_text_add(&found, ", with that state suspended");
    } else {
        stance_text_add(&found, "has ended; to check for that, write assert(not alive(entity))");
    }
    test_run_of(lua)->suspect = stance_entity_tables_number(lua, 1);
    return luaL_error(lua, "expected %s to be in '%s', but it %s", stance_value_text_push(lua, 1),
                      core_text(core, target), buffer);
}

/* ---- test ----------------------------------------------------------------------------------- */

static int word_test(lua_State *lua) {
    TestRun *run = test_run_of(lua);
    if (!runtime_of(lua)->loading) {
        return luaL_error(lua, "test: call it from the file itself, not from inside a test");
    }
    stance_arguments_name(lua, "test", 1, "the test's name");
    if (!lua_isfunction(lua, 2)) return stance_arguments_fail(lua, "test", 2, "a function");
    run->driver.declare(run->driver.context, lua_tostring(lua, 1));
    if (run->declared++ != run->index) return 0;
    lua_settop(lua, 2);
    lua_rawseti(lua, lua_upvalueindex(2), 1);
    return 0;
}

void test_words_open(lua_State *lua, TestRun *run) {
    play_words_open(lua, run);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &EMITTED);
    runtime_of(lua)->config.hooks.emit = keep_emit;
    lua_pushcfunction(lua, word_emitted);
    stance_sandbox_define_fallback(lua, "emitted");
}

void test_words_push(lua_State *lua, TestRun *run, int holder) {
    const luaL_Reg words[] = {{"test", word_test}, {"expect", word_expect}, {NULL, NULL}};
    holder = lua_absindex(lua, holder);
    lua_newtable(lua);
    lua_pushlightuserdata(lua, run);
    lua_pushvalue(lua, holder);
    luaL_setfuncs(lua, words, 2);
    play_words_add(lua, run);
}
