/* Stops scripts that run too long or take too much memory.
 *
 * The watchdog runs at the safepoints that scripts are compiled with (see sandbox/safepoints.h),
 * and in C functions that loop. Lua's count hook slows every instruction, so it is set only for a
 * call on probation, to act on an alert, or once there is Lua code without safepoints.
 *
 * Once a script is stopped, every instruction raises again until the host has control back, so
 * catching the error does not let it continue. A callback that has run away is on probation until
 * the next reload: it gets a budget of instructions, which shrinks each time it is stopped again,
 * so that many entities do not each cost the full time limit. */
#ifndef STANCE_WATCHDOG_H
#define STANCE_WATCHDOG_H

#include <lua.h>
#include <signal.h>

#include "core.h"

typedef struct Runtime Runtime;

/* The name of an upvalue that the compiler may add to any function. It is no part of the game. */
#define SAFEPOINT_NAME "_stance_safepoint_"

enum {
    WATCHDOG_INTERVAL = 256, /* instructions between two checks */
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
    size_t unchecked; /* instructions since the last check */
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

/* Resets the running script's time limit. For work that is slow but cannot repeat forever, such as
 * the first read of a large file. */
void stance_watchdog_restart_clock(Runtime *runtime);

/* Makes the watchdog check the running script before its next instruction. Safe in the
 * allocator. */
void stance_watchdog_alert(Runtime *runtime);

/* Raises if the running script must stop. */
void stance_watchdog_check(lua_State *lua);

/* Writes the fault, and raises an error that scripts cannot catch. */
int stance_watchdog_stop(lua_State *lua, StopReason why);

/* Call after a protected call that a script made. Raises again if the error is one that scripts may
 * not catch. */
void stance_watchdog_pass_on(lua_State *lua, int status);

/* Ends a call from the host that is unsettled or has failed, and writes its fault if nothing has
 * yet. Never raises. */
StopReason stance_watchdog_settle(lua_State *lua, int status);

#endif
