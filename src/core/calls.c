#include "calls.h"

#include <float.h>

#include "time/clock.h"

void stance_calls_hold(Core *core, Entity *entity) {
    core->failures++;
    if (entity->flags & ENTITY_HELD) return;
    entity->flags |= ENTITY_HELD;
    stance_clock_refresh(core, entity);
}

void stance_calls_fault(Core *core, Entity *entity, StateId state, Place place, const char *format,
                        ...) {
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    if (core->scripts.fault)
        core->scripts.fault(core->scripts.context, entity, state, place, buffer);
    stance_calls_hold(core, entity);
}

Result stance_calls_refuse(Core *core, Result result, const char *format, ...) {
    Text text = stance_text_over(core->refusal, sizeof core->refusal);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    return result;
}

Result stance_calls_refuse_memory(Core *core) {
    if (!core->memory->over_limit) {
        return stance_calls_refuse(core, RESULT_NO_MEMORY, "not enough memory");
    }
    return stance_calls_refuse(core, RESULT_NO_MEMORY,
                               "not enough memory: the game has reached its limit (max_memory)");
}

static bool laps_from_number(double number, int64_t *laps) {
    if (!(number >= 0 && number < (double)TICKS_MAX)) return false;
    *laps = (int64_t)number;
    return (double)*laps == number;
}

static bool length_from_number(double seconds, Ticks *length) {
    if (seconds <= DBL_MAX) return ticks_from_seconds(seconds < 0 ? 0 : seconds, length);
    *length = TICKS_NEVER;
    return seconds == seconds;
}

bool stance_calls_ask(Core *core, Entity *entity, StateId state, CallKind kind, Amount amount,
                      Place place, int64_t *answer) {
    *answer = amount.fixed;
    if (!amount.ask) return true;
    if (call_slot(core, entity, state, kind, amount.ask, 0) == ANSWER_FAILED) return false;
    double number = core->call.number;
    if (kind == CALL_TIMES ? laps_from_number(number, answer)
                           : length_from_number(number, answer)) {
        return true;
    }
    char buffer[32];
    Text given = stance_text_over(buffer, sizeof buffer);
    stance_text_add_number(&given, number);
    stance_calls_fault(
        core, entity, state, place, "the function for %s gave %s; it must return a %s",
        kind == CALL_TIMES ? "`times`" : "the seconds", number == number ? buffer : "no number",
        kind == CALL_TIMES ? "whole number, 0 or more" : "number");
    return false;
}

/* The leaf entered last, which is the one that a loop keeps entering. */
static StateId newest_leaf(const Entity *entity) {
    StateId newest = ROOT;
    if (!entity_is_in(entity, ROOT)) return newest;
    EACH_ACTIVE(state, entity) {
        if (entity->states[state].since >= entity->states[newest].since) newest = state;
    }
    return newest;
}

void stance_calls_describe_loop(const Core *core, Text *text) {
    uint32_t limit = core->limits.chain;
    stance_text_add(text, "a loop: more than %u steps in one instant, each caused by the last:",
                    (unsigned)limit);
    for (uint32_t chain = limit < LOOP_SHOWN ? 1 : limit - LOOP_SHOWN + 1; chain <= limit;
         chain++) {
        const LoopLink *link = &core->loop[chain % LOOP_SHOWN];
        if (!link->machine) continue;
        stance_text_add(text, " %s%s%s", core_text(core, link->machine), link->state ? "." : "",
                        core_text(core, link->state));
        if (link->event) stance_text_add(text, " on '%s'", core_text(core, link->event));
        stance_text_add(text, " ->");
    }
    stance_text_add(text, " ...");
}

bool stance_calls_watch_chain(Core *core, Entity *entity, Symbol event) {
    StateId leaf = newest_leaf(entity);
    const State *state = &entity->chart->states.items[leaf];
    if (core->chain <= core->limits.chain) {
        core->loop[core->chain % LOOP_SHOWN] = (LoopLink){entity->chart->name, state->path, event};
        return true;
    }
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    stance_calls_describe_loop(core, &text);
    stance_calls_fault(core, entity, leaf, state->place, "%s", buffer);
    core->agenda.loops += core->agenda.is_running;
    entity->chain = 0;
    return false;
}
