/* Events in flight. Each is a message in one pool, and is in one place at a time: the queue, or one
 * of its entity's lists. The pool moves as it grows, so hold on to ids, not pointers. */
#ifndef STANCE_QUEUE_H
#define STANCE_QUEUE_H

#include "chart/chart.h"

typedef uint32_t MessageId; /* 0 is none */

typedef LIST(MessageId) MessageIds;

/* A circular list, identified by its last message. */
typedef struct MessageList {
    MessageId last;
} MessageList;

/* Who sent an event, in a form that stays valid after the entity is gone. */
typedef struct Sender {
    uint64_t number; /* 0 if not sent by an entity */
    Symbol machine;
} Sender;

typedef struct Message {
    MessageId next;
    Symbol event;
    Payload payload; /* owned */
    uint16_t chain;  /* how many steps in this instant led to it */
    StateId state;   /* the state that is `done`, or that requested a pending move; else NO_STATE */
    uint64_t order;  /* of sending */
    uint64_t sender; /* its number, or 0 */
    Symbol sender_machine;
    uint32_t delayed_for; /* of a delayed event: its entity's index */
    union {
        uint64_t to; /* in the queue: an EntityId */
        /* Set on a `done` that only rules without a wildcard may match, as when sequences end. */
        bool by_name_only;
        struct {
            Ticks arrived, expires; /* on the entity's clock */
            uint64_t rank;          /* in order of deferring */
        } deferred;
        struct {
            Ticks due; /* on the entity's clock */
            uint64_t ticket;
            MessageId child, previous; /* in the heap, where `next` is a sibling */

        } delayed;
        struct {
            Move move;
            StateId target;
            StateId lowest, highest; /* of the states that requested this and earlier moves */
            Place place;
        } pending;
    } as;
} Message;

typedef struct Messages {
    LIST(Message) pool; /* message n is item n - 1 */
    MessageId first_free;
    size_t used;
} Messages;

static inline Message *message_at(const Messages *messages, MessageId id) {
    return &messages->pool.items[id - 1];
}

static inline MessageId list_first(const Messages *messages, MessageList list) {
    return list.last ? message_at(messages, list.last)->next : 0;
}

static inline MessageId list_next(const Messages *messages, MessageList list, MessageId id) {
    return id == list.last ? 0 : message_at(messages, id)->next;
}

static inline void list_append(Messages *messages, MessageList *list, MessageId id) {
    MessageId *link = &message_at(messages, list->last ? list->last : id)->next;
    message_at(messages, id)->next = *link;
    *link = id;
    list->last = id;
}

/* The list must not be empty. */
static inline MessageId list_take(Messages *messages, MessageList *list) {
    Message *last = message_at(messages, list->last);
    MessageId first = last->next;
    last->next = message_at(messages, first)->next;
    if (first == list->last) list->last = 0;
    return first;
}

MessageList stance_list_join(Messages *messages, MessageList front, MessageList back);
/* Sorts into the order of sending. */
MessageList stance_list_sort(Messages *messages, MessageList list);

/* Delayed events form a pairing heap by due time and order, which needs no memory of its own. Each
 * of these returns the new root, which is due first. */
MessageId stance_delayed_add(Messages *messages, MessageId root, MessageId id);
MessageId stance_delayed_remove(Messages *messages, MessageId root, MessageId id);

/* Walks a heap from its root, in no useful order. */
MessageId stance_delayed_next(const Messages *messages, MessageId id);

#endif
