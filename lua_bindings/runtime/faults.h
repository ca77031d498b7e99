/* Faults: what went wrong in a script, in words that a designer can act on. They are written into
 * the runtime's `fault` without allocating, so that running out of memory can be reported too. */
#ifndef STANCE_FAULTS_H
#define STANCE_FAULTS_H

#include <lua.h>

#include "core.h"

typedef struct Runtime Runtime;

enum { FAULT_SIZE = 4096 };

typedef struct Fault {
    char text[FAULT_SIZE]; /* "file:line: message", then lines of detail and the traceback */
    Place place;           /* zeroes if there is none */
    EntityId entity;       /* whose callback it was, or 0 */
    bool no_memory;
    uint64_t gist; /* a hash of the message, without the numbers that tell entities apart */
} Fault;

/* The message handler of every protected call. It writes the fault. */
int stance_faults_handle(lua_State *lua);

/* Writes the fault. With no `place` it takes that of the innermost script frame, else that of the
 * running callback. Never raises. */
void stance_faults_write(lua_State *lua, Place place, const char *message, bool no_memory);

/* Reports the fault just written to the host. Faults with the same `origin` and `gist` count as
 * repeats. */
void stance_faults_report(Runtime *runtime, Place origin);

/* True once for each place, until stance_runtime_forget_faults. */
bool stance_faults_is_first_warning(Runtime *runtime, Place place);

/* The core's `fault` hook. */
void stance_faults_from_core(void *context, const Entity *entity, StateId state, Place place,
                             const char *message);

/* The place of a frame or, for a function that is not running, of its first line; zeroes for C.
 * `frame` needs its "S" and "l" filled in. Never raises. */
Place stance_faults_place(Runtime *runtime, const lua_Debug *frame);

#endif
