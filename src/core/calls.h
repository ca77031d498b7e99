/* Calling scripts, and what follows when they fail: the step goes on, and the entity is held. */
#ifndef STANCE_CALLS_H
#define STANCE_CALLS_H

#include "core.h"

/* Counts a failure and stops the entity's clock. */
void stance_calls_hold(Core *core, Entity *entity);

/* Reports an error that the core detected, and holds the entity. */
void stance_calls_fault(Core *core, Entity *entity, StateId state, Place place, const char *format,
                        ...) PRINTF_LIKE(5, 6);

/* Stores the error message, and returns `result`. */
Result stance_calls_refuse(Core *core, Result result, const char *format, ...) PRINTF_LIKE(3, 4);
Result stance_calls_refuse_memory(Core *core);

/* Evaluates an Amount: a number of laps, or a duration in ticks, which may be TICKS_NEVER. False if
 * its function failed. */
bool stance_calls_ask(Core *core, Entity *entity, StateId state, CallKind kind, Amount amount,
                      Place place, int64_t *answer);

/* Records a step of a chain that is near the length limit, for the error message. Past the limit it
 * reports the loop, holds the entity and returns false. */
bool stance_calls_watch_chain(Core *core, Entity *entity, Symbol event);
void stance_calls_describe_loop(const Core *core, Text *text);

/* Frees the transient names that no message refers to. */
void stance_core_collect_names(Core *core);

/* Call these two around any entry point that may run scripts. */
static inline void core_begin(Core *core) {
    core->busy = true;
}

static inline void core_end(Core *core) {
    core->busy = false;
    core->chain = 0;
    core->call.event = 0;
    core->play.overflow.event = core->play.overflow.machine = 0;
    if (RARELY(core->symbols.transient_count > core->name_limit)) stance_core_collect_names(core);
}

static ALWAYS_INLINE Answer call_through(ScriptCall through, Core *core, Entity *entity,
                                         StateId state, CallKind kind, Slot slot, Payload payload) {
    Call *call = &core->call;
    call->entity = entity;
    call->kind = kind;
    call->state = state;
    call->payload = payload;
    Answer answer = through(core->scripts.context, slot, call);
    call->entity = NULL;
    if (RARELY(answer == ANSWER_FAILED)) stance_calls_hold(core, entity);
    return answer;
}

static inline Answer call_slot(Core *core, Entity *entity, StateId state, CallKind kind, Slot slot,
                               Payload payload) {
    return call_through(core->scripts.call, core, entity, state, kind, slot, payload);
}

/* A missing guard counts as true, and a guard that fails counts as false. */
static inline bool call_allows(Core *core, Entity *entity, StateId state, CallKind kind, Slot slot,
                               Payload payload) {
    return !slot || call_slot(core, entity, state, kind, slot, payload) == ANSWER_TRUE;
}

/* Starts step number `chain` in a chain of steps that cause each other. False if that exceeds the
 * limit. */
static inline bool chain_allows(Core *core, Entity *entity, uint32_t chain, Symbol event) {
    core->chain = chain;
    core->call.event = event;
    entity->chain = (uint16_t)chain;
    return chain + LOOP_SHOWN <= core->limits.chain ||
           stance_calls_watch_chain(core, entity, event);
}

#endif
