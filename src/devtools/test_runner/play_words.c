/* The functions with which a test plays the game: time, presses, and the wrapped verbs. */
#include <lauxlib.h>

#include "api/exact_time.h"
#include "api/last_failure.h"
#include "bindings_support.h"
#include "runtime/arguments.h"
#include "sandbox/sandbox.h"
#include "stand_ins/stand_ins.h"
#include "test_runner/test_words.h"

/* These limits stop a test that loops forever, since the watchdog times only each stretch between
 * actions. The count is the same on every machine; the time limit is for heavy games. */
enum { MAX_ACTIONS = 1000000, MAX_SECONDS = 30, ACTIONS_PER_CLOCK_READ = 64 };

enum { FRAME_TICKS = STANCE_TICKS_PER_SECOND / 60 };

/* No pcall in the test can catch this. */
static void stop_test(lua_State *lua, const char *why) {
    stance_faults_write(lua, (Place){0}, why, false);
    runtime_of(lua)->watchdog.stop = STOP_RUNAWAY;
    stance_watchdog_stop(lua, STOP_RUNAWAY);
}

static bool is_overdue(TestRun *run) {
    if (run->actions % ACTIONS_PER_CLOCK_READ != 0) return false;
    double now = stance_system_work_clock();
    if (run->actions == 0) run->started = now;
    return now - run->started > MAX_SECONDS;
}

static void begin_action(lua_State *lua) {
    TestRun *run = test_run_of(lua);
    stance_watchdog_check(lua);
    if (is_overdue(run)) {
        stop_test(lua, lua_pushfstring(lua, "runaway test: it has run for more than %d s",
                                       (int)MAX_SECONDS));
    }
    if (++run->actions > MAX_ACTIONS) {
        stop_test(lua, lua_pushfstring(lua, "runaway test: it has played %d frames and events",
                                       (int)MAX_ACTIONS));
    }
    runtime_of(lua)->watchdog.running = 0;
}

static void end_action(lua_State *lua, const char *problem) {
    watchdog_begin_call(&runtime_of(lua)->watchdog);
    if (stance_host_play_fault(host_of(lua))) {
        stop_test(lua, "the test stopped here, as a callback of the game failed");
    }
    if (problem) stop_test(lua, problem);
}

/* Upvalues: the run, the verb (which has no upvalues), and whether the verb is `spawn`. */
static int call_and_finish(lua_State *lua) {
    int results = lua_tocfunction(lua, lua_upvalueindex(2))(lua);
    if (stance_host_phase(host_of(lua)) != STANCE_PHASE_IDLE) return results;
    stance_host *host = host_of(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (lua_toboolean(lua, lua_upvalueindex(3))) stand_ins_fill_body(lua, -1);
    begin_action(lua);
    if (stance_host_begin(host, __func__) == STANCE_OK) {
        stance_core_finish(&host->core, true);
        (void)stance_host_end(host, STANCE_OK);
    }
    end_action(lua, NULL);
    return results;
}

/* ---- Presses -------------------------------------------------------------------------------- */

static void send_input(lua_State *lua, const char *name, bool down) {
    const TestDriver *driver = &test_run_of(lua)->driver;
    begin_action(lua);
    end_action(lua, driver->press(driver->context, name, down));
}

static void send_shifted_if_due(lua_State *lua) {
    TestRun *run = test_run_of(lua);
    ShiftedPress *shifted = &run->shifted;
    int frame = shifted->frames - run->search->delay;
    if (!shifted->is_pressed && frame >= 0) {
        shifted->is_pressed = true;
        send_input(lua, shifted->name.bytes, true);
    }
    if (!shifted->is_released && shifted->release_frame >= 0 && frame >= shifted->release_frame) {
        shifted->is_released = true;
        send_input(lua, shifted->name.bytes, false);
    }
}

/* Whether this is the first press in a window's function, or the release of that. */
static bool shift_input(TestRun *run, const char *name, bool down) {
    ShiftedPress *shifted = &run->shifted;
    if (!run->is_in_window || down == (shifted->name.size > 0)) return false;
    if (down) {
        buffer_add(&shifted->name, name, strlen(name) + 1);
        shifted->release_frame = -1;
        return true;
    }
    if (shifted->release_frame >= 0 || strcmp(name, shifted->name.bytes) != 0) return false;
    shifted->release_frame = shifted->frames;
    return true;
}

static int change_input(lua_State *lua, const char *word, bool down) {
    test_words_check_caller(lua, word);
    stance_arguments_name(lua, word, 1, "the name of an action or a key");
    if (shift_input(test_run_of(lua), lua_tostring(lua, 1), down)) {
        send_shifted_if_due(lua);
    } else {
        send_input(lua, lua_tostring(lua, 1), down);
    }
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

/* ---- Time ----------------------------------------------------------------------------------- */

static int word_advance(lua_State *lua) {
    test_words_check_caller(lua, "advance");
    TestRun *run = test_run_of(lua);
    Ticks left = stance_arguments_seconds(lua, "advance", 1);
    do {
        Ticks frame = left < FRAME_TICKS ? left : FRAME_TICKS;
        left -= frame;
        begin_action(lua);
        end_action(lua, run->driver.play_frame(run->driver.context, frame));
        if (!run->shifted.name.size || frame == 0) continue;
        run->shifted.frames++;
        send_shifted_if_due(lua);
    } while (left > 0);
    return 0;
}

static void probe_window(lua_State *lua, TestRun *run) {
    run->is_in_window = true;
    lua_settop(lua, 1);
    lua_call(lua, 0, 1);
    if (!run->shifted.name.size) stop_test(lua, "window: its function must press or tap something");
    if (!run->shifted.frames) stop_test(lua, "window: its function must advance after the press");
    window_search_report(run->search, lua_toboolean(lua, -1), run->shifted.frames);
}

static int word_window(lua_State *lua) {
    test_words_check_caller(lua, "window");
    TestRun *run = test_run_of(lua);
    WindowSearch *search = run->search;
    if (!lua_isfunction(lua, 1)) return stance_arguments_fail(lua, "window", 1, "a function");
    if (run->is_in_window) stop_test(lua, "window: one cannot lie inside another");
    if (run->windows == search->found.count) {
        if (search->is_probing) {
            probe_window(lua, run);
        } else {
            window_search_begin(search);
        }
        run->is_unfinished = true;
        stop_test(lua, "the test is to run again");
    }
    const TimingWindow *window = &search->found.items[run->windows++];
    if (run->windows == search->found.count && !search->is_probing)
        run->driver.unmute(run->driver.context);
    lua_newtable(lua);
    for (size_t i = 0; i < window->delays.count; i++) {
        lua_pushinteger(lua, window->delays.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void play_words_open(lua_State *lua, TestRun *run) {
    const char *const verbs[] = {"spawn", "despawn", "send", "broadcast", "set_time_scale"};
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        lua_pushlightuserdata(lua, run);
        lua_getglobal(lua, verbs[i]);
        lua_pushboolean(lua, strcmp(verbs[i], "spawn") == 0);
        lua_pushcclosure(lua, call_and_finish, 3);
        lua_setglobal(lua, verbs[i]);
    }
    lua_pushlightuserdata(lua, run);
    lua_pushcclosure(lua, word_window, 1);
    stance_sandbox_define_fallback(lua, "window");
}

void play_words_add(lua_State *lua, TestRun *run) {
    const luaL_Reg words[] = {{"advance", word_advance},
                              {"press", word_press},
                              {"release", word_release},
                              {"tap", word_tap},
                              {NULL, NULL}};
    lua_pushlightuserdata(lua, run);
    luaL_setfuncs(lua, words, 1);
}
