/* Sending events, now or later, and the life of the messages that carry them. */
#ifndef STANCE_EVENTS_H
#define STANCE_EVENTS_H

#include "entity/roster.h"

/* Puts one more message on the pool's free list. */
bool stance_events_grow(Core *core);

static inline void message_set_sender(Message *message, const Entity *sender) {
    message->sender = sender ? sender->number : 0;
    message->sender_machine = sender ? sender->chart->name : 0;
}

/* A message that is in no list yet, or 0 when memory runs out. The limit on events is for callers
 * to check, since the core's own events are exempt. */
static inline MessageId events_new(Core *core, Symbol event, Payload payload) {
    Messages *messages = &core->play.messages;
    if (!messages->first_free && !stance_events_grow(core)) return 0;
    MessageId id = messages->first_free;
    Message *message = message_at(messages, id);
    messages->first_free = message->next;
    messages->used++;
    message->event = event;
    message->payload = payload_retain(&core->payloads, payload);
    message->chain = (uint16_t)(core->chain + 1);
    message->state = NO_STATE;
    message->order = ++core->play.last_order;
    message_set_sender(message, core->call.entity);
    return id;
}

static inline void events_free(Core *core, MessageId id) {
    Messages *messages = &core->play.messages;
    Message *message = message_at(messages, id);
    payload_release(&core->payloads, message->payload);
    message->event = message->payload = 0;
    message->next = messages->first_free;
    messages->first_free = id;
    messages->used--;
}

/* Requests made in `execute` or `during` are handled only after every entity has executed. */
static inline void events_ask_to_decide(Core *core, const Entity *entity) {
    if (core->call.kind == CALL_EXECUTE || core->call.kind == CALL_DURING) {
        bit_set_put(&core->play.deciding, entity->position, true);
    }
}

/* Makes a message for an entity and puts it last in `list`. False when memory runs out. */
bool stance_events_post(Core *core, MessageList *list, const Entity *to, Symbol event,
                        Payload payload);

/* Returns the events kept while the entity was not running to the front of the queue. */
void stance_events_wake(Core *core, Entity *entity);

void stance_events_take_delayed(Core *core, Entity *entity, MessageId id);

void stance_events_drop_list(Core *core, MessageList *list);
void stance_events_drop_all(Core *core, Entity *entity);

#endif
