#include "step/moves.h"

#include "step/events.h"
#include "step/step.h"

/* A shortcut that avoids a search when there are many regions. States are numbered in order, so a
 * state that is outside the range of the requesting states, and in a different region from the
 * nearest of them, is in a different region from all of them. */
static bool is_clear_of_all(const Chart *chart, const Message *last, StateId state) {
    StateId lowest = last->as.pending.lowest, highest = last->as.pending.highest;
    return (state > highest && chart_are_apart(chart, highest, state)) ||
           (state < lowest && chart_are_apart(chart, lowest, state));
}

static void include(Message *message, StateId state) {
    if (state < message->as.pending.lowest) message->as.pending.lowest = state;
    if (state > message->as.pending.highest) message->as.pending.highest = state;
}

static void drop_rivals(Core *core, Entity *entity, Message *added) {
    Messages *messages = &core->play.messages;
    const Message *last = message_at(messages, entity->pending.last);
    if (is_clear_of_all(entity->chart, last, added->state)) {
        include(added, last->as.pending.lowest);
        include(added, last->as.pending.highest);
        return;
    }
    MessageList kept = {0};
    while (entity->pending.last) {
        MessageId id = list_take(messages, &entity->pending);
        StateId state = message_at(messages, id)->state;
        if (chart_are_apart(entity->chart, state, added->state)) {
            include(added, state);
            list_append(messages, &kept, id);
        } else {
            events_free(core, id);
        }
    }
    entity->pending = kept;
}

Result stance_core_move(Core *core, Move move, StateId target, Payload payload, Place place) {
    Entity *entity = core->call.entity;
    if (!entity_is_alive(entity)) return RESULT_OK;
    MessageId id = events_new(core, 0, payload);
    if (!id) return stance_calls_refuse_memory(core);
    Message *message = message_at(&core->play.messages, id);
    message->state = message->as.pending.lowest = message->as.pending.highest = core->call.state;
    message->as.pending.move = move;
    message->as.pending.target = target;
    message->as.pending.place = place;
    if (entity->pending.last) drop_rivals(core, entity, message);
    list_append(&core->play.messages, &entity->pending, id);
    events_ask_to_decide(core, entity);
    return RESULT_OK;
}

static bool may_reach_other_regions(const Chart *chart, Leg leg, StateId source) {
    if (chart_holds(chart, source, leg.parent)) return false;
    if (!chart_holds(chart, leg.parent, source)) return true;
    while (source != leg.parent) {
        source = chart->states.items[source].parent;
        if (chart->states.items[source].flags & STATE_PARALLEL) return true;
    }
    return false;
}

void stance_moves_drop_in(Core *core, Entity *entity, Leg leg, StateId source) {
    if (!entity->pending.last || !may_reach_other_regions(entity->chart, leg, source)) return;
    Messages *messages = &core->play.messages;
    MessageList kept = {0};
    while (entity->pending.last) {
        MessageId id = list_take(messages, &entity->pending);
        StateId holder = entity_nearest_active(entity, message_at(messages, id)->state);
        if (holder >= leg.first && holder < leg.end) {
            events_free(core, id);
        } else {
            list_append(messages, &kept, id);
        }
    }
    entity->pending = kept;
}

void stance_moves_take(Core *core, Entity *entity) {
    Messages *messages = &core->play.messages;
    MessageId id = list_first(messages, entity->pending);
    Message asked = *message_at(messages, id);
    /* Moves requested in the same step do not cause each other, so they do not lengthen the
     * chain. */
    uint32_t chain = asked.chain <= entity->chain ? asked.chain : entity->chain + 1U;
    if (!chain_allows(core, entity, chain, 0)) return;
    core->handling = list_take(messages, &entity->pending);
    stance_step_move(core, entity, asked.state, asked.as.pending.move, asked.as.pending.target,
                     asked.payload, asked.as.pending.place, CAUSE_CALL);
    events_free(core, id);
}
