#include "runtime/callbacks.h"

#include <math.h>

#include "runtime/runtime.h"

enum { CALLS_BETWEEN_LOOKS = 256 };

static SlotRecord *called(const Runtime *runtime) {
    return &runtime->values.slots.items[runtime->values.called - 1];
}

static void keep_name(lua_State *lua, void *context) {
    Symbol event = *(const Symbol *)context;
    anchor_push(lua, ANCHOR_NAMES);
    lua_pushstring(lua, core_text(runtime_of(lua)->core, event));
    lua_rawseti(lua, -2, event);
}

/* False if there is no memory for a name that scripts have not seen before. */
static bool push_event(Runtime *runtime, Symbol event) {
    lua_State *lua = runtime->callbacks;
    if (lua_rawgeti(lua, ANCHOR_NAMES, event) != LUA_TNIL || !event) return true;
    lua_pop(lua, 1);
    if (!stance_runtime_protect(runtime, keep_name, &event)) return false;
    lua_rawgeti(lua, ANCHOR_NAMES, event);
    return true;
}

static NEVER_INLINE Answer fail(Runtime *runtime, Place origin) {
    lua_settop(runtime->callbacks, ANCHOR_NAMES);
    stance_faults_report(runtime, origin);
    return ANSWER_FAILED;
}

static void begin_probation(Runtime *runtime) {
    const SlotRecord *record = called(runtime);
    if (!record->strikes && runtime->watchdog.recent_runaways < RUNAWAYS_TOLERATED) return;
    stance_watchdog_begin_probation(runtime, record->strikes);
    if (record->is_greedy) stance_heap_ration(&runtime->heap, record->strikes);
}

static void strike(Runtime *runtime, StopReason stop) {
    SlotRecord *record = called(runtime);
    runtime->watchdog.has_struck = true;
    runtime_attend_next_call(runtime);
    if (record->strikes < UINT16_MAX) record->strikes++;
    if (stop == STOP_MEMORY) record->is_greedy = true;
    runtime->watchdog.recent_runaways++;
}

/* False if the call failed, which it then reports. */
static NEVER_INLINE bool settle(Runtime *runtime, int status) {
    StopReason stop = stance_watchdog_settle(runtime->callbacks, status);
    if (!stop && status == LUA_OK) return true;
    Place origin = runtime->fault.place;
    if (stop) {
        /* A loop can be stopped at any of its lines, and with different messages, so identify the
         * fault by its callback. */
        strike(runtime, stop);
        origin = stance_values_slot_place(runtime, runtime->values.called);
        runtime->fault.gist = 0;
    }
    fail(runtime, origin);
    return false;
}

static NEVER_INLINE double read_number(lua_State *lua, CallResult result) {
    if (lua_type(lua, -1) == LUA_TNUMBER) return lua_tonumber(lua, -1);
    bool is_truth = lua_isnil(lua, -1) || lua_isboolean(lua, -1);
    return result == RETURNS_WEIGHT && is_truth ? (double)lua_toboolean(lua, -1) : NAN;
}

static ALWAYS_INLINE Answer take_answer(lua_State *lua, Call *call, CallResult result) {
    if (result == RETURNS_TRUTH && layout_is_known(lua))
        return direct_pop_truth(lua) ? ANSWER_TRUE : ANSWER_FALSE;
    bool answer = lua_toboolean(lua, -1);
    if (RARELY(result != RETURNS_TRUTH)) call->number = read_number(lua, result);
    lua_settop(lua, ANCHOR_NAMES);
    return answer ? ANSWER_TRUE : ANSWER_FALSE;
}

/* Pushes the payload, and the event if the function takes that too. Returns how many arguments that
 * makes with `self`, or 0 when memory runs out. */
static NEVER_INLINE int push_payload(Runtime *runtime, const Call *call, int parameters) {
    lua_State *lua = runtime->callbacks;
    if (!values_push_scalar(lua, &runtime->core->payloads, call->payload)) {
        lua_rawgeti(lua, ANCHOR_OBJECTS, call->payload);
    }
    if (parameters < 3 || call_kind(call->kind)->arguments != ARGUMENTS_PAYLOAD_AND_EVENT) return 2;
    return push_event(runtime, call->event) ? 3 : 0;
}

static ALWAYS_INLINE void push_directly(lua_State *lua, const void *function, const Call *call) {
    const void *self = call->entity->self;
    LuaValue *slots = direct_extend(lua, 2);
    value_set(&slots[0], (LuaWord){.address = function}, LAYOUT_LUA_FUNCTION);
    value_set(&slots[1], (LuaWord){.address = self}, LAYOUT_TABLE);
}

static NEVER_INLINE void push_from_anchors(lua_State *lua, Slot slot, const Call *call) {
    if (lua_rawgeti(lua, ANCHOR_CALLED, slot) != LUA_TFUNCTION) {
        lua_pop(lua, 1);
        stance_values_prepare_slot(runtime_of(lua), slot);
        lua_rawgeti(lua, ANCHOR_CALLED, slot);
    }
    lua_rawgeti(lua, ANCHOR_ENTITY_TABLES, call->entity->index);
}

static ALWAYS_INLINE bool takes_payload(const SlotRecord *record, const Call *call) {
    return record->parameters > 1 && call_kind(call->kind)->arguments != ARGUMENTS_NONE;
}

static NEVER_INLINE Answer call_protected(Runtime *runtime, Slot slot, Call *call) {
    lua_State *lua = runtime->callbacks;
    Watchdog *watchdog = &runtime->watchdog;
    const CallTraits *kind = call_kind(call->kind);
    if (called(runtime)->function) {
        push_directly(lua, called(runtime)->function, call);
    } else {
        push_from_anchors(lua, slot, call);
    }

    int count = 1;
    if (kind->arguments == ARGUMENTS_NUMBER) {
        lua_pushnumber(lua, call->number);
        count = 2;
    } else if (takes_payload(called(runtime), call)) {
        count = push_payload(runtime, call, called(runtime)->parameters);
        if (!count) return fail(runtime, runtime->fault.place);
    }

    CallResult result = kind->result;
    sig_atomic_t outer = watchdog->running;
    watchdog_begin_call(watchdog);
    int status = lua_pcall(lua, count, result != RETURNS_NOTHING, ANCHOR_HANDLER);
    watchdog->running = outer;

    if (RARELY(status | watchdog->unsettled) && !settle(runtime, status)) return ANSWER_FAILED;
    return result == RETURNS_NOTHING ? ANSWER_TRUE : take_answer(lua, call, result);
}

static NEVER_INLINE Answer call_attended(Runtime *runtime, Slot slot, Call *call) {
    bool has_struck = runtime->watchdog.has_struck;
    double start = runtime->config.clock();
    stance_call_timing_look(runtime, start);
    bool is_timed = call_timing_is_on(&runtime->timing);
    runtime->unattended = has_struck || is_timed ? 0 : CALLS_BETWEEN_LOOKS;
    if (has_struck) begin_probation(runtime);
    Answer answer = call_protected(runtime, slot, call);
    if (is_timed) stance_call_timing_add(runtime, slot, start);
    return answer;
}

static ALWAYS_INLINE bool needs_attention(Runtime *runtime, Slot slot) {
    runtime->values.called = slot;
    return RARELY(--runtime->unattended < 0);
}

Answer stance_callbacks_call(void *context, Slot slot, Call *call) {
    Runtime *runtime = context;
    if (needs_attention(runtime, slot)) return call_attended(runtime, slot, call);
    return call_protected(runtime, slot, call);
}

/* ---- Batches -------------------------------------------------------------------------------- */

/* A batch runs on the callbacks' thread, with the same values at the bottom of its frame. */
static int run_batch(lua_State *lua) {
    const Runtime *runtime = runtime_of(lua);
    runtime->batch.work(runtime->batch.job);
    return 0;
}

bool stance_callbacks_protect(void *context, void (*work)(void *job), void *job) {
    Runtime *runtime = context;
    lua_State *lua = runtime->callbacks;
    runtime->batch = (CallBatch){.work = work, .job = job, .outer_call = runtime->watchdog.running};
    lua_pushcfunction(lua, run_batch);
    for (int anchor = ANCHOR_HANDLER; anchor <= ANCHOR_NAMES; anchor++) lua_pushvalue(lua, anchor);
    int status = lua_pcall(lua, ANCHOR_NAMES, 0, ANCHOR_HANDLER);
    if (status == LUA_OK) return true;
    runtime->watchdog.running = runtime->batch.outer_call;
    if (runtime->core->call.entity) settle(runtime, status);
    lua_settop(lua, ANCHOR_NAMES);
    return false;
}

/* Only the usual call is batched: of a Lua function that can be pushed directly. Any other is
 * protected by itself. */
static ALWAYS_INLINE Answer call_batched(Runtime *runtime, Slot slot, Call *call, bool has_number,
                                         bool has_answer) {
    if (needs_attention(runtime, slot)) return call_attended(runtime, slot, call);
    const SlotRecord *record = called(runtime);
    if (RARELY(!record->function)) return call_protected(runtime, slot, call);

    lua_State *lua = runtime->callbacks;
    int count = 1;
    push_directly(lua, record->function, call);
    if (has_number) {
        value_set(direct_extend(lua, 1), (LuaWord){.number = call->number}, LAYOUT_FLOAT);
        count = 2;
    } else if (takes_payload(record, call)) {
        count = push_payload(runtime, call, record->parameters);
        if (RARELY(!count)) return fail(runtime, runtime->fault.place);
    }

    Watchdog *watchdog = &runtime->watchdog;
    watchdog_begin_call(watchdog);
    lua_call(lua, count, has_answer);
    watchdog->running = runtime->batch.outer_call;
    if (RARELY(watchdog->unsettled) && !settle(runtime, LUA_OK)) return ANSWER_FAILED;
    return !has_answer || direct_pop_truth(runtime->callbacks) ? ANSWER_TRUE : ANSWER_FALSE;
}

Answer stance_callbacks_execute(void *context, Slot slot, Call *call) {
    return call_batched(context, slot, call, true, false);
}

Answer stance_callbacks_effect(void *context, Slot slot, Call *call) {
    return call_batched(context, slot, call, false, false);
}

Answer stance_callbacks_test(void *context, Slot slot, Call *call) {
    return call_batched(context, slot, call, false, true);
}
