#include "step/done.h"

#include "calls.h"
#include "step/events.h"

static void raise_done(Core *core, Entity *entity, StateId id, bool by_name_only) {
    const State *state = &entity->chart->states.items[id];
    /* `done` events may exceed the event limit, so that a full queue loses none. Only a branching
     * loop reaches twice the limit. */
    if (core->play.messages.used / 2 >= core->limits.events) {
        stance_calls_fault(core, entity, id, state->place,
                           "no room for '%s': more than %u events would be queued (max_events); "
                           "is there a loop in which each `done` raises several?",
                           core_text(core, state->done_event), (unsigned)core->limits.events);
        return;
    }
    MessageId message = events_new(core, state->done_event, 0);
    if (!message) {
        stance_calls_fault(core, entity, id, state->place, "not enough memory to raise '%s'",
                           core_text(core, state->done_event));
        return;
    }
    message_at(&core->play.messages, message)->state = id;
    message_set_sender(message_at(&core->play.messages, message), entity);
    message_at(&core->play.messages, message)->as.by_name_only = by_name_only;
    list_append(&core->play.messages, &entity->raised, message);
}

bool stance_done_by_finals(const Entity *entity, StateId id) {
    const Chart *chart = entity->chart;
    const State *states = chart->states.items;
    if (!entity_has(entity, id)) return false;
    StateId top = entity->states[id].top;
    if (top != NO_STATE) return states[top].flags & STATE_FINAL;
    if (!(states[id].flags & STATE_PARALLEL) || states[id].end == id + 1) return false;
    EACH_CHILD(region, chart, id) {
        if (states[region].flags & STATE_HISTORY) continue;
        if (!stance_done_by_finals(entity, region)) return false;
    }
    return true;
}

bool stance_done_by_sequences(const Entity *entity, StateId state) {
    Range sequences = entity->chart->states.items[state].sequences;
    /* From the last, which is the likeliest to be running still. */
    for (uint32_t i = sequences.first + sequences.count; i-- > sequences.first;) {
        if (entity_sequences(entity)[i].wait.status != WAIT_OVER) return false;
    }
    return sequences.count > 0;
}

void stance_done_reach_final(Core *core, Entity *entity, StateId state) {
    const State *states = entity->chart->states.items;
    StateId finished = states[state].parent;
    if (finished == ROOT) {
        stance_core_despawn(core, entity);
        return;
    }
    do {
        entity_marks(entity)[finished] |= MARK_DONE_OWED;
        raise_done(core, entity, finished, false);
        finished = states[finished].parent;
    } while (finished != NO_STATE && (states[finished].flags & STATE_PARALLEL) &&
             stance_done_by_finals(entity, finished));
}

void stance_done_announce(Core *core, Entity *entity, StateId state) {
    if (!(entity->chart->states.items[state].flags & (STATE_HAS_DONE | STATE_DONE_NAMED))) return;
    entity_marks(entity)[state] |= MARK_DONE_OWED;
    if (entity_is_in(entity, state)) raise_done(core, entity, state, true);
}
