/* Stops scripts that run too long or take too much memory.
 *
 * It gets its turn at the safepoints that scripts are compiled with (see sandbox/safepoints.h), and
 * in C functions that loop. Lua's count hook slows every instruction, so it is set only for a call
 * on probation, to act on an alert, or once there is Lua code without safepoints.
 *
 * Once a script is stopped, every instruction raises again until the host has control back, so
 * nothing that catches errors lets it go on. A callback that has run away is on probation until the
 * next reload: it gets a budget of instructions, which shrinks with each further strike, so that a
 * crowd of entities does not cost the full time each. */
#ifndef STANCE_WATCHDOG_H
#define STANCE_WATCHDOG_H

#include <lua.h>
#include <signal.h>

#include "core.h"

typedef struct Runtime Runtime;

/* The name of an upvalue that the compiler may add to any function. It is no part of the game. */
#define SAFEPOINT_NAME "_stance_safepoint_"

enum {
    WATCHDOG_INTERVAL = 256, /* instructions between two looks */
    /* After this many in one update, all callbacks are on probation for the rest of it. */
    RUNAWAYS_TOLERATED = 2
};

typedef enum StopReason { STOP_NONE, STOP_RUNAWAY, STOP_MEMORY } StopReason;

typedef struct Watchdog {
    volatile sig_atomic_t running;   /* 0, or the number of the script's call */
    volatile sig_atomic_t unsettled; /* the call must end with stance_watchdog_settle */
    volatile sig_atomic_t interrupted;
    unsigned calls;
    uint32_t recent_runaways; /* in this update */
    bool has_struck;          /* some callback has been stopped, so any may be on probation */
    bool alerted;             /* the hook is set for the next instruction */
    bool needs_hook;          /* scripts may call Lua code that has no safepoints */
    StopReason stop;
    size_t unchecked; /* instructions since the last look */
    size_t budget;    /* of a call on probation, else 0 */
    size_t spent;
    int timed_call; /* the clock is first read when a call has run for a while */
    double timed_from;
    bool is_slow;
    double worked_from; /* the work clock when that call was first seen to be slow */
} Watchdog;

static inline void watchdog_begin_call(Watchdog *watchdog) {
    watchdog->running = (sig_atomic_t)(++watchdog->calls & 0x3fffffff) + 1;
}

bool stance_watchdog_wants_safepoints(const Runtime *runtime);
void stance_watchdog_need_hook(Runtime *runtime);

void stance_watchdog_start(Runtime *runtime);
void stance_watchdog_begin_probation(Runtime *runtime, uint32_t strikes);

/* Gives the running script its full time again. For work that is slow but cannot be repeated
 * without end, as the first reading of a large file is. */
void stance_watchdog_restart_clock(Runtime *runtime);

/* Has the running script looked at before its next instruction. Safe in the allocator. */
void stance_watchdog_alert(Runtime *runtime);

/* Raises if the running script must stop. */
void stance_watchdog_check(lua_State *lua);

/* Writes the fault, and raises an error that scripts cannot catch. */
int stance_watchdog_stop(lua_State *lua, StopReason why);

/* After a protected call that a script made: raises if the error was not the script's to catch. */
void stance_watchdog_pass_on(lua_State *lua, int status);

/* Ends a call from the host that is unsettled or has failed, and writes its fault if nothing has
 * yet. Never raises. */
StopReason stance_watchdog_settle(lua_State *lua, int status);

#endif
