#include "step/backlog.h"

#include "heapsort.h"
#include "step/events.h"
#include "time/clock.h"

static Lane *lane_at(const Entity *entity, uint32_t lane) {
    Lane *others = entity_records(entity, entity->chart->layout.lanes);
    return lane ? &others[lane - 1] : (Lane *)&entity->backlog;
}

static uint32_t lane_for(const Core *core, const Chart *chart, const Message *message) {
    if (message->state != NO_STATE) return 0; /* a `done` matches different rules */
    uint32_t found = stance_index_map_get(&chart->lanes, message->event);
    if (found) return found - 1;
    size_t longest = 0;
    for (size_t i = 0; i < chart->lane_wildcards.count; i++) {
        Symbol pattern = chart->lane_wildcards.items[i];
        size_t length = core->symbols.entries.items[pattern - 1].length;
        if (length <= longest || !stance_symbols_match(&core->symbols, pattern, message->event))
            continue;
        longest = length;
        found = stance_index_map_get(&chart->lanes, pattern) - 1;
    }
    return found;
}

static uint64_t first_rank(const Messages *messages, MessageList list) {
    return message_at(messages, list_first(messages, list))->as.deferred.rank;
}

Lane *stance_backlog_next_lane(const Messages *messages, const Entity *entity) {
    Lane *next = NULL;
    for (uint32_t i = 0; i <= entity->chart->lane_count; i++) {
        Lane *lane = lane_at(entity, i);
        if (!lane->to_offer.last) continue;
        if (!next || first_rank(messages, lane->to_offer) < first_rank(messages, next->to_offer))
            next = lane;
    }
    return next;
}

Lane *stance_backlog_next_unexpired(Core *core, Entity *entity) {
    Messages *messages = &core->play.messages;
    if (!(entity->flags & ENTITY_HAS_TO_OFFER)) return NULL;
    for (Lane *lane; (lane = stance_backlog_next_lane(messages, entity)) != NULL;) {
        const Message *oldest = message_at(messages, list_first(messages, lane->to_offer));
        if (oldest->as.deferred.expires >= clock_now(core, entity)) return lane;
        events_free(core, list_take(messages, &lane->to_offer));
    }
    entity->flags &= ~(uint32_t)ENTITY_HAS_TO_OFFER;
    return NULL;
}

/* Drops the events of this name, and any that have expired. */
static void drop_outdated(Core *core, MessageList *list, Symbol event, Ticks now) {
    Messages *messages = &core->play.messages;
    MessageList others = {0};
    while (list->last) {
        MessageId id = list_take(messages, list);
        const Message *message = message_at(messages, id);
        if (message->event == event || message->as.deferred.expires < now) {
            events_free(core, id);
        } else {
            list_append(messages, &others, id);
        }
    }
    *list = others;
}

/* Whether the selection would give the same result for the other events in this event's lane. A
 * sequence may reach its `wait_for` with no change of state. */
static bool holds_for_lane(const Selection *selection) {
    return !selection->has_asked_guard && selection->deferring->seconds.fixed == TICKS_NEVER &&
           stance_entity_next_sequence(selection->entity, selection->offer.event, 0) == NO_ITEM;
}

void stance_backlog_defer(const Selection *selection, MessageId id, bool is_arrival) {
    Core *core = selection->core;
    Entity *entity = selection->entity;
    Messages *messages = &core->play.messages;
    Message *message = message_at(messages, id);
    Lane *lane = lane_at(entity, lane_for(core, entity->chart, message));
    Ticks now = clock_now(core, entity);
    if (is_arrival) {
        message->as.deferred.arrived = now;
        message->as.deferred.expires = TICKS_NEVER;
        message->as.deferred.rank = ++core->play.last_rank;
    }
    if (selection->deferring->seconds.fixed != TICKS_NEVER) {
        Ticks expires = message->as.deferred.arrived + selection->deferring->seconds.fixed;
        if (expires < message->as.deferred.expires) message->as.deferred.expires = expires;
        drop_outdated(core, &lane->offered, message->event, now);
        if (is_arrival) drop_outdated(core, &lane->to_offer, message->event, now);
    }
    /* A new event goes behind those still to be offered, so that the oldest stays first. */
    if (is_arrival && stance_backlog_next_unexpired(core, entity)) {
        list_append(messages, &lane->to_offer, id);
        return;
    }
    list_append(messages, &lane->offered, id);
    entity->flags |= ENTITY_HAS_OFFERED;
    if (is_arrival || lane == &entity->backlog || !holds_for_lane(selection)) return;
    lane->offered = stance_list_join(messages, lane->offered, lane->to_offer);
    lane->to_offer.last = 0;
}

void stance_backlog_restart(Core *core, Entity *entity) {
    for (uint32_t i = 0; i <= entity->chart->lane_count; i++) {
        Lane *lane = lane_at(entity, i);
        *lane = (Lane){.to_offer =
                           stance_list_join(&core->play.messages, lane->offered, lane->to_offer)};
    }
    entity->flags = (entity->flags & ~(uint32_t)ENTITY_HAS_OFFERED) | ENTITY_HAS_TO_OFFER;
}

static bool may_have_any(const Entity *entity) {
    return entity->flags & (ENTITY_HAS_OFFERED | ENTITY_HAS_TO_OFFER);
}

void stance_backlog_gather(Core *core, Entity *entity) {
    if (!may_have_any(entity)) return;
    Messages *messages = &core->play.messages;
    Lane *lane = stance_backlog_next_lane(messages, entity);
    uint64_t first_to_offer = lane ? first_rank(messages, lane->to_offer) : UINT64_MAX;
    Lane all = {{0}, {0}};
    stance_backlog_restart(core, entity);
    while ((lane = stance_backlog_next_lane(messages, entity)) != NULL) {
        bool was_offered = first_rank(messages, lane->to_offer) < first_to_offer;
        list_append(messages, was_offered ? &all.offered : &all.to_offer,
                    list_take(messages, &lane->to_offer));
    }
    entity->backlog = all;
    entity->flags &= ~(uint32_t)ENTITY_HAS_TO_OFFER;
}

void stance_backlog_spread(Core *core, Entity *entity) {
    Messages *messages = &core->play.messages;
    Lane all = entity->backlog;
    entity->backlog = (Lane){{0}, {0}};
    while (all.offered.last || all.to_offer.last) {
        bool was_offered = all.offered.last;
        MessageId id = list_take(messages, was_offered ? &all.offered : &all.to_offer);
        Lane *lane = lane_at(entity, lane_for(core, entity->chart, message_at(messages, id)));
        message_at(messages, id)->as.deferred.rank = ++core->play.last_rank;
        list_append(messages, was_offered ? &lane->offered : &lane->to_offer, id);
        entity->flags |= was_offered ? ENTITY_HAS_OFFERED : ENTITY_HAS_TO_OFFER;
    }
}

void stance_backlog_drop(Core *core, Entity *entity) {
    for (uint32_t i = 0; may_have_any(entity) && i <= entity->chart->lane_count; i++) {
        stance_events_drop_list(core, &lane_at(entity, i)->offered);
        stance_events_drop_list(core, &lane_at(entity, i)->to_offer);
    }
}

static bool list_unexpired(const Core *core, MessageList list, Ticks now, MessageIds *ids) {
    const Messages *messages = &core->play.messages;
    for (MessageId id = list_first(messages, list); id; id = list_next(messages, list, id)) {
        if (message_at(messages, id)->as.deferred.expires < now) continue;
        if (!LIST_APPEND(core->memory, *ids, id)) return false;
    }
    return true;
}

static bool is_older(const void *messages, const void *left, const void *right) {
    return message_at(messages, *(const MessageId *)left)->as.deferred.rank <
           message_at(messages, *(const MessageId *)right)->as.deferred.rank;
}

bool stance_backlog_list(const Core *core, const Entity *entity, MessageIds *ids) {
    if (!may_have_any(entity)) return true;
    size_t first = ids->count;
    Ticks now = clock_now(core, entity);
    for (uint32_t i = 0; i <= entity->chart->lane_count; i++) {
        const Lane *lane = lane_at(entity, i);
        if (!list_unexpired(core, lane->offered, now, ids) ||
            !list_unexpired(core, lane->to_offer, now, ids))
            return false;
    }
    if (ids->count > first) {
        stance_heapsort(ids->items + first, ids->count - first, sizeof(MessageId), is_older,
                        &core->play.messages);
    }
    return true;
}
