#include "step/events.h"

#include "calls.h"
#include "entity/roster.h"
#include "entity/scenes.h"
#include "step/backlog.h"
#include "time/clock.h"
#include "time/timers.h"

bool stance_events_grow(Core *core) {
    Messages *messages = &core->play.messages;
    Message spare = {.next = messages->first_free};
    if (!LIST_APPEND(core->memory, messages->pool, spare)) return false;
    messages->first_free = (MessageId)messages->pool.count;
    return true;
}

static ALWAYS_INLINE bool append(Core *core, MessageList *list, const Entity *to, Symbol event,
                                 Payload payload) {
    MessageId id = events_new(core, event, payload);
    if (!id) return false;
    message_at(&core->play.messages, id)->as.to = entity_id(to);
    list_append(&core->play.messages, list, id);
    return true;
}

bool stance_events_post(Core *core, MessageList *list, const Entity *to, Symbol event,
                        Payload payload) {
    return append(core, list, to, event, payload);
}

/* Once one event has filled the queue, other events may use a small reserve, so that the rest of
 * the game keeps running. */
static ALWAYS_INLINE bool has_room(const Core *core, Symbol event) {
    enum { RESERVE_PART = 16 };
    size_t used = core->play.messages.used;
    size_t limit = core->limits.events;
    const Overflow *overflow = &core->play.overflow;
    if (used < limit) return event != overflow->event || core->play.now != overflow->event_at;
    return overflow->backlog && event != overflow->backlog && used - limit < limit / RESERVE_PART;
}

static NEVER_INLINE Result refuse_event(Core *core, Symbol event) {
    if (core->call.entity) {
        Overflow *overflow = &core->play.overflow;
        overflow->event = overflow->backlog = event;
        overflow->event_at = core->play.now;
    }
    return stance_calls_refuse(
        core, RESULT_LIMIT,
        "no room for '%s': more than %u events would be queued (max_events); "
        "is there a loop in which each event sends several?",
        core_text(core, event), (unsigned)core->limits.events);
}

static ALWAYS_INLINE Result post(Core *core, MessageList *list, const Entity *to, Symbol event,
                                 Payload payload) {
    if (!entity_is_alive(to)) return RESULT_OK;
    if (!has_room(core, event)) return refuse_event(core, event);
    if (!append(core, list, to, event, payload)) return stance_calls_refuse_memory(core);
    return RESULT_OK;
}

static NEVER_INLINE Result send_with_checks(Core *core, Entity *to, Symbol event, Payload payload) {
    return post(core, &core->play.queue, to, event, payload);
}

/* The usual send makes no call, and so saves no registers. */
Result stance_core_send(Core *core, Entity *to, Symbol event, Payload payload) {
    Simulation *play = &core->play;
    if (RARELY(!entity_is_alive(to) || !play->messages.first_free || !has_room(core, event)))
        return send_with_checks(core, to, event, payload);
    append(core, &play->queue, to, event, payload);
    return RESULT_OK;
}

Result stance_core_raise(Core *core, Symbol event, Payload payload) {
    Entity *entity = core->call.entity;
    events_ask_to_decide(core, entity);
    return post(core, &entity->raised, entity, event, payload);
}

Result stance_core_broadcast(Core *core, Symbol event, Payload payload) {
    Simulation *play = &core->play;
    MessageList sent = {0};
    for (size_t i = 0; i < play->roster.count; i++) {
        const Entity *to = play->roster.items[i];
        if (!to || !stance_scenes_admit_broadcast(to) || to == core->call.entity) continue;
        Result result = post(core, &sent, to, event, payload);
        if (result == RESULT_OK) continue;
        stance_events_drop_list(core, &sent);
        return result;
    }
    play->queue = stance_list_join(&play->messages, play->queue, sent);
    return RESULT_OK;
}

Result stance_core_send_later(Core *core, Entity *to, Symbol event, Payload payload, Ticks delay,
                              uint64_t *ticket) {
    Simulation *play = &core->play;
    *ticket = ++play->last_ticket;
    if (!entity_is_alive(to)) return RESULT_OK;
    if (!has_room(core, event)) return refuse_event(core, event);
    if (!stance_index_map_reserve(&play->tickets, core->memory, play->tickets.count + 1)) {
        return stance_calls_refuse_memory(core);
    }
    MessageId id = events_new(core, event, payload);
    if (!id) return stance_calls_refuse_memory(core);
    stance_index_map_put(&play->tickets, core->memory, *ticket, id);

    Message *message = message_at(&play->messages, id);
    message->chain = (uint16_t)chain_after_wait(to, delay, core->chain);
    message->as.delayed.due = clock_now(core, to) + delay;
    message->as.delayed.ticket = *ticket;
    message->delayed_for = to->index;
    to->delayed = stance_delayed_add(&play->messages, to->delayed, id);
    if (to->delayed == id) stance_timers_schedule(core, to);
    return RESULT_OK;
}

void stance_events_take_delayed(Core *core, Entity *entity, MessageId id) {
    Simulation *play = &core->play;
    stance_index_map_remove(&play->tickets, message_at(&play->messages, id)->as.delayed.ticket);
    entity->delayed = stance_delayed_remove(&play->messages, entity->delayed, id);
}

bool stance_core_cancel(Core *core, uint64_t ticket) {
    Simulation *play = &core->play;
    MessageId id = stance_index_map_get(&play->tickets, ticket);
    if (!id) return false;
    Entity *entity = play_entity_at(play, message_at(&play->messages, id)->delayed_for);
    bool was_first = entity->delayed == id;
    stance_events_take_delayed(core, entity, id);
    events_free(core, id);
    if (was_first) stance_timers_schedule(core, entity);
    return true;
}

void stance_events_wake(Core *core, Entity *entity) {
    Simulation *play = &core->play;
    while (entity->kept.last) {
        MessageId id = list_take(&play->messages, &entity->kept);
        message_at(&play->messages, id)->chain = (uint16_t)(entity->chain + 1);
        list_append(&play->messages, &play->woken, id);
    }
}

void stance_events_drop_list(Core *core, MessageList *list) {
    while (list->last) events_free(core, list_take(&core->play.messages, list));
}

void stance_events_drop_all(Core *core, Entity *entity) {
    stance_events_drop_list(core, &entity->pending);
    stance_events_drop_list(core, &entity->raised);
    stance_backlog_drop(core, entity);
    stance_events_drop_list(core, &entity->kept);
    while (entity->delayed) {
        MessageId id = entity->delayed;
        stance_events_take_delayed(core, entity, id);
        events_free(core, id);
    }
}
