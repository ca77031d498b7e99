#include "runtime/runtime.h"

enum { FIRST_BUDGET = 20000000, SMALLEST_BUDGET = 10000 };

static void on_count(lua_State *lua, lua_Debug *frame);

/* An interval of 0 takes the hook away. */
static void set_hooks(Runtime *runtime, int interval) {
    lua_sethook(runtime->lua, on_count, interval ? LUA_MASKCOUNT : 0, interval);
    lua_sethook(runtime->callbacks, on_count, interval ? LUA_MASKCOUNT : 0, interval);
}

static bool is_timed(const Runtime *runtime) {
    return runtime->config.watchdog_seconds > 0 && runtime->config.clock;
}

bool stance_watchdog_wants_safepoints(const Runtime *runtime) {
    return is_timed(runtime) && !runtime->watchdog.needs_hook;
}

void stance_watchdog_need_hook(Runtime *runtime) {
    if (runtime->watchdog.needs_hook) return;
    runtime->watchdog.needs_hook = true;
    if (!runtime->watchdog.alerted) stance_watchdog_start(runtime);
}

void stance_watchdog_start(Runtime *runtime) {
    Watchdog *watchdog = &runtime->watchdog;
    bool counts = watchdog->budget || (watchdog->needs_hook && is_timed(runtime));
    watchdog->alerted = false;
    set_hooks(runtime, counts ? WATCHDOG_INTERVAL : 0);
    /* A signal may have come while the hooks were being set. */
    if (watchdog->interrupted) set_hooks(runtime, 1);
}

void stance_watchdog_begin_probation(Runtime *runtime, uint32_t strikes) {
    Watchdog *watchdog = &runtime->watchdog;
    size_t budget = FIRST_BUDGET / (strikes ? strikes : 1);
    watchdog->budget = budget > SMALLEST_BUDGET ? budget : SMALLEST_BUDGET;
    watchdog->spent = watchdog->unchecked = 0;
    watchdog->unsettled = true;
    stance_watchdog_start(runtime);
}

void stance_watchdog_restart_clock(Runtime *runtime) {
    Watchdog *watchdog = &runtime->watchdog;
    if (watchdog->running && watchdog->running != runtime->heap.hosted_call)
        watchdog_begin_call(watchdog);
}

void stance_watchdog_alert(Runtime *runtime) {
    Watchdog *watchdog = &runtime->watchdog;
    if (watchdog->alerted) return;
    watchdog->alerted = true;
    watchdog->unsettled = true;
    set_hooks(runtime, 1);
}

void stance_runtime_interrupt(Runtime *runtime) {
    if (!runtime->watchdog.running) return;
    runtime->watchdog.interrupted = true;
    runtime->watchdog.unsettled = true;
    set_hooks(runtime, 1);
}

/* A game's timer polls this in place of the watchdog's own clock checks, so it also triggers a
 * check for a slow frame. */
uint32_t stance_runtime_running(Runtime *runtime) {
    runtime_attend_next_call(runtime);
    return (uint32_t)runtime->watchdog.running;
}

/* ---- Looking -------------------------------------------------------------------------------- */

static bool is_over_budget(const Watchdog *watchdog) {
    return watchdog->budget && watchdog->spent > watchdog->budget;
}

/* A busy machine or a debugger makes a correct script late too, so most of the time must have been
 * the script's own CPU time. That clock is expensive, and is read only in a call that is already
 * slow. A loop that sleeps in a game's function is still stopped, but later. */
static bool is_overdue(Runtime *runtime) {
    enum { SLOW_PART = 16, LONGEST_STALL = 4 };
    Watchdog *watchdog = &runtime->watchdog;
    if (!is_timed(runtime)) return false;
    double now = runtime->config.clock();
    if (runtime->core->call.entity) stance_call_timing_look(runtime, now);
    if (watchdog->timed_call != watchdog->running) {
        watchdog->timed_call = watchdog->running;
        watchdog->timed_from = now;
        watchdog->is_slow = false;
    }
    double limit = runtime->config.watchdog_seconds;
    double passed = now - watchdog->timed_from;
    if (!watchdog->is_slow && passed > limit / SLOW_PART) {
        watchdog->is_slow = true;
        watchdog->worked_from = runtime->config.work_clock();
    }
    if (passed <= limit) return false;
    return passed > limit * LONGEST_STALL ||
           runtime->config.work_clock() - watchdog->worked_from > limit - limit / SLOW_PART;
}

/* A loop that only allocates may meet either limit first. */
static void add_memory_in_use(const Memory *memory, Text *text) {
    enum { MIB = 1 << 20, WORTH_TELLING = 32 * MIB };
    if (memory->used < WORTH_TELLING) return;
    stance_text_add(text, " (with %zu MiB of memory in use)", memory->used / MIB);
}

static void write_fault(lua_State *lua, StopReason why, Place place) {
    Runtime *runtime = runtime_of(lua);
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    if (why == STOP_MEMORY) {
        stance_heap_add_refusal(&runtime->heap, &text);
    } else if (runtime->watchdog.interrupted) {
        stance_text_add(&text, "runaway loop: the script ran too long, and was interrupted");
    } else if (is_over_budget(&runtime->watchdog)) {
        stance_text_add(&text, "runaway loop: stopped early, as it was not the first");
    } else {
        stance_text_add(&text, "runaway loop: the script ran for more than ");
        stance_text_add_number(&text, runtime->config.watchdog_seconds);
        stance_text_add(&text, " s");
    }
    if (why != STOP_MEMORY) add_memory_in_use(runtime->heap.memory, &text);
    stance_faults_write(lua, place, buffer, why == STOP_MEMORY);
}

/* By the time that a failed allocation is noticed, the stack has unwound. So blame the place of the
 * last large allocation, which is most likely what kept growing. */
static Place place_of_refusal(const Runtime *runtime) {
    return runtime->heap.refused ? runtime->heap.large_place : (Place){0};
}

int stance_watchdog_stop(lua_State *lua, StopReason why) {
    Runtime *runtime = runtime_of(lua);
    if (!runtime->watchdog.stop) {
        runtime->watchdog.stop = why;
        write_fault(lua, why, place_of_refusal(runtime));
    }
    stance_watchdog_alert(runtime);
    lua_pushliteral(lua, "the script was stopped");
    return lua_error(lua);
}

void stance_watchdog_check(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    Watchdog *watchdog = &runtime->watchdog;
    watchdog->spent += watchdog->unchecked;
    watchdog->unchecked = 0;
    if (!watchdog->running) return;
    if (watchdog->stop) stance_watchdog_stop(lua, watchdog->stop);
    if (watchdog->alerted) {
        if (stance_heap_is_exhausted(lua)) stance_watchdog_stop(lua, STOP_MEMORY);
        stance_watchdog_start(runtime);
    }
    if (watchdog->interrupted || is_over_budget(watchdog) || is_overdue(runtime)) {
        stance_watchdog_stop(lua, STOP_RUNAWAY);
    }
}

static void on_count(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    runtime_of(lua)->watchdog.unchecked += (size_t)lua_gethookcount(lua);
    stance_watchdog_check(lua);
}

/* ---- After a call --------------------------------------------------------------------------- */

void stance_watchdog_pass_on(lua_State *lua, int status) {
    enum { COST_OF_CATCHING = 32 };
    if (runtime_of(lua)->watchdog.unsettled) stance_watchdog_check(lua);
    if (status != LUA_OK) runtime_spend(lua, COST_OF_CATCHING);
}

StopReason stance_watchdog_settle(lua_State *lua, int status) {
    Runtime *runtime = runtime_of(lua);
    Watchdog *watchdog = &runtime->watchdog;
    StopReason stop = watchdog->stop;
    if (!stop && status != LUA_OK && (runtime->heap.refused || status == LUA_ERRMEM)) {
        stop = STOP_MEMORY;
        write_fault(lua, stop, place_of_refusal(runtime));
    } else if (!stop && status == LUA_ERRERR) {
        stance_faults_write(lua, (Place){0}, "stack overflow", false);
    }
    watchdog->stop = STOP_NONE;
    watchdog->budget = 0;
    watchdog->unsettled = false;
    watchdog->interrupted = false;
    stance_watchdog_start(runtime);
    stance_heap_settle(runtime, stop == STOP_MEMORY);
    return stop;
}
