#include "callbacks.h"

#include <math.h>

#include "runtime.h"

typedef struct Signature {
    uint8_t arguments, results;
} Signature;

static const Signature signatures[] = {
    [CALL_EXECUTE] = {2, 0},   [CALL_DURING] = {2, 0},   [CALL_ENTER] = {2, 0},
    [CALL_RESUME] = {2, 0},    [CALL_BEAT] = {2, 0},     [CALL_EXIT] = {1, 0},
    [CALL_SUSPEND] = {1, 0},   [CALL_SECONDS] = {1, 1},  [CALL_TIMES] = {1, 1},
    [CALL_ACTION] = {3, 0},    [CALL_LISTENER] = {3, 0}, [CALL_GUARD] = {3, 1},
    [CALL_CONDITION] = {1, 1}, [CALL_DRAW] = {1, 0}};

static void keep_name(lua_State *lua, void *context) {
    Symbol event = *(const Symbol *)context;
    shelf_push(lua, SHELF_NAMES);
    lua_pushstring(lua, core_text(runtime_of(lua)->core, event));
    lua_rawseti(lua, -2, event);
}

/* False if there is no memory for a name that scripts have not seen before. */
static bool push_event(Runtime *runtime, Symbol event) {
    lua_State *lua = runtime->callbacks;
    if (lua_rawgeti(lua, SHELF_NAMES, event) != LUA_TNIL || !event) return true;
    lua_pop(lua, 1);
    if (!stance_runtime_protect(runtime, keep_name, &event)) return false;
    lua_rawgeti(lua, SHELF_NAMES, event);
    return true;
}

static Answer fail(Runtime *runtime, Place origin) {
    lua_settop(runtime->callbacks, SHELF_NAMES);
    stance_faults_report(runtime, origin);
    return ANSWER_FAILED;
}

static void begin_probation(Runtime *runtime, const SlotRecord *record) {
    stance_watchdog_begin_probation(runtime, record->strikes);
    if (record->is_greedy) stance_heap_ration(&runtime->heap, record->strikes);
}

static void strike(Runtime *runtime, Slot slot, Stop stop) {
    SlotRecord *record = &runtime->values.slots.items[slot - 1];
    if (record->strikes < UINT16_MAX) record->strikes++;
    if (stop == STOP_MEMORY) record->is_greedy = true;
    runtime->watchdog.recent_runaways++;
}

/* False if the call failed, which it then reports. */
static bool settle(Runtime *runtime, Slot slot, int status) {
    Stop stop = stance_watchdog_settle(runtime->callbacks, status);
    if (!stop && status == LUA_OK) return true;
    Place origin = runtime->fault.place;
    if (stop) {
        /* A loop is stopped at any of its lines, and in more than one way. */
        strike(runtime, slot, stop);
        origin = stance_values_slot_place(runtime, slot);
        runtime->fault.gist = 0;
    }
    fail(runtime, origin);
    return false;
}

static Answer take_answer(lua_State *lua, Call *call) {
    bool answer = lua_toboolean(lua, -1);
    if (call->kind < CALL_GUARD) {
        call->number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    }
    lua_settop(lua, SHELF_NAMES);
    return answer ? ANSWER_TRUE : ANSWER_FALSE;
}

Answer stance_callbacks_call(void *context, Slot slot, Call *call) {
    Runtime *runtime = context;
    lua_State *lua = runtime->callbacks;
    Watchdog *watchdog = &runtime->watchdog;
    const SlotRecord *record = &runtime->values.slots.items[slot - 1];
    Signature signature = signatures[call->kind];
    int count = record->parameters < signature.arguments ? record->parameters : signature.arguments;

    runtime->values.called = slot;
    lua_rawgeti(lua, SHELF_SLOTS, slot);
    if (count > 0) lua_rawgeti(lua, SHELF_SELVES, call->entity->index);
    if (count > 1) {
        if (call->kind <= CALL_DURING) {
            lua_pushnumber(lua, call->number);
        } else if (!values_push_scalar(lua, &runtime->core->payloads, call->payload)) {
            lua_rawgeti(lua, SHELF_OBJECTS, call->payload);
        }
        if (count > 2 && !push_event(runtime, call->event)) {
            return fail(runtime, runtime->fault.place);
        }
    }
    if (record->strikes || watchdog->recent_runaways >= RUNAWAYS_TOLERATED) {
        begin_probation(runtime, record);
    }

    sig_atomic_t outer = watchdog->running;
    watchdog_begin_call(watchdog);
    int status = lua_pcall(lua, count, signature.results, SHELF_HANDLER);
    watchdog->running = outer;

    if ((status != LUA_OK || watchdog->unsettled) && !settle(runtime, slot, status)) {
        return ANSWER_FAILED;
    }
    return signature.results ? take_answer(lua, call) : ANSWER_TRUE;
}
