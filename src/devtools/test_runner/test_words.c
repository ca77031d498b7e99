#include "test_runner/test_words.h"

#include <lauxlib.h>

#include "api/bindings_support.h"
#include "api/exact_time.h"
#include "api/last_failure.h"
#include "runtime/arguments.h"

/* The watchdog sees only one stretch of a test's own code at a time, so a loop that waits for what
 * never comes meets these. The count is the same on every machine; the time is for heavy games. */
enum { MAX_TURNS = 1000000, MAX_SECONDS = 30, TURNS_BETWEEN_LOOKS = 64 };

enum { FRAME_TICKS = STANCE_TICKS_PER_SECOND / 60 };

static TestDriver *tester_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static bool is_in_test(lua_State *lua) {
    return stance_tools_phase(host_of(lua)) == STANCE_PHASE_IDLE;
}

static void check_in_test(lua_State *lua, const char *word) {
    if (is_in_test(lua)) return;
    luaL_error(lua, "%s: only a test can call this, not %s", word,
               runtime_of(lua)->loading ? "a file as it loads" : "a callback of the game");
}

/* ---- The game's turns ----------------------------------------------------------------------- */

/* No pcall in the test can catch this. */
static void stop_test(lua_State *lua, const char *why) {
    stance_faults_write(lua, (Place){0}, why, false);
    runtime_of(lua)->watchdog.stop = STOP_RUNAWAY;
    stance_watchdog_stop(lua, STOP_RUNAWAY);
}

static bool is_overdue(TestDriver *tester) {
    if (tester->turns % TURNS_BETWEEN_LOOKS != 0) return false;
    double now = stance_system_work_clock();
    if (tester->turns == 0) tester->started = now;
    return now - tester->started > MAX_SECONDS;
}

static void begin_turn(lua_State *lua) {
    TestDriver *tester = tester_of(lua);
    stance_watchdog_check(lua);
    if (is_overdue(tester)) {
        stop_test(lua, lua_pushfstring(lua, "runaway test: it has run for more than %d s",
                                       (int)MAX_SECONDS));
    }
    if (++tester->turns > MAX_TURNS) {
        stop_test(lua, lua_pushfstring(lua, "runaway test: it has played %d frames and events",
                                       (int)MAX_TURNS));
    }
    runtime_of(lua)->watchdog.running = 0;
}

static void end_turn(lua_State *lua, const char *problem) {
    watchdog_begin_call(&runtime_of(lua)->watchdog);
    if (stance_tools_play_fault(host_of(lua))) {
        stop_test(lua, "the test stopped here, as a callback of the game failed");
    }
    if (problem) stop_test(lua, problem);
}

/* Its second upvalue is the verb, which has none of its own. */
static int call_and_finish(lua_State *lua) {
    int results = lua_tocfunction(lua, lua_upvalueindex(2))(lua);
    if (!is_in_test(lua)) return results;
    stance_host *host = host_of(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    begin_turn(lua);
    if (stance_host_begin(host, __func__) == STANCE_OK) {
        stance_core_finish(&host->core, true);
        (void)stance_host_end(host, STANCE_OK);
    }
    end_turn(lua, NULL);
    return results;
}

void stance_test_words_hasten_verbs(lua_State *lua, TestDriver *tester) {
    const char *const verbs[] = {"spawn", "despawn", "send", "broadcast", "set_time_scale"};
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        lua_pushlightuserdata(lua, tester);
        lua_getglobal(lua, verbs[i]);
        lua_pushcclosure(lua, call_and_finish, 2);
        lua_setglobal(lua, verbs[i]);
    }
}

static int word_advance(lua_State *lua) {
    check_in_test(lua, "advance");
    const TestDriver *tester = tester_of(lua);
    Ticks left = stance_arguments_seconds(lua, "advance", 1);
    do {
        Ticks frame = left < FRAME_TICKS ? left : FRAME_TICKS;
        left -= frame;
        begin_turn(lua);
        end_turn(lua, tester->play_frame(tester->context, frame));
    } while (left > 0);
    return 0;
}

static int change_input(lua_State *lua, const char *word, bool down) {
    check_in_test(lua, word);
    const TestDriver *tester = tester_of(lua);
    stance_arguments_name(lua, word, 1, "the name of an action or a key");
    begin_turn(lua);
    end_turn(lua, tester->press(tester->context, lua_tostring(lua, 1), down));
    return 0;
}

static int word_press(lua_State *lua) {
    return change_input(lua, "press", true);
}

static int word_release(lua_State *lua) {
    return change_input(lua, "release", false);
}

static int word_tap(lua_State *lua) {
    change_input(lua, "tap", true);
    return change_input(lua, "tap", false);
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
    check_in_test(lua, "expect");
    const Core *core = runtime_of(lua)->core;
    const Entity *entity = stance_arguments_entity(lua, "expect", 1);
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
    tester_of(lua)->suspect = stance_entity_tables_number(lua, 1);
    return luaL_error(lua, "expected %s to be in '%s', but it %s", stance_display_push(lua, 1),
                      core_text(core, target), buffer);
}

/* ---- test ----------------------------------------------------------------------------------- */

static int word_test(lua_State *lua) {
    TestDriver *tester = tester_of(lua);
    if (!runtime_of(lua)->loading) {
        return luaL_error(lua, "test: call it from the file itself, not from inside a test");
    }
    stance_arguments_name(lua, "test", 1, "the test's name");
    if (!lua_isfunction(lua, 2)) return stance_arguments_fail(lua, "test", 2, "a function");
    tester->declare(tester->context, lua_tostring(lua, 1));
    if (tester->declared++ != tester->wanted) return 0;
    lua_settop(lua, 2);
    lua_rawseti(lua, lua_upvalueindex(2), 1);
    return 0;
}

void stance_test_words_push(lua_State *lua, TestDriver *tester, int holder) {
    const luaL_Reg words[] = {
        {"test", word_test},   {"advance", word_advance}, {"expect", word_expect},
        {"press", word_press}, {"release", word_release}, {"tap", word_tap},
        {NULL, NULL}};
    holder = lua_absindex(lua, holder);
    lua_newtable(lua);
    lua_pushlightuserdata(lua, tester);
    lua_pushvalue(lua, holder);
    luaL_setfuncs(lua, words, 2);
}
