#include "step/queue.h"

MessageList stance_list_join(Messages *messages, MessageList front, MessageList back) {
    if (!front.last) return back;
    if (!back.last) return front;
    MessageId first = list_first(messages, front);
    message_at(messages, front.last)->next = list_first(messages, back);
    message_at(messages, back.last)->next = first;
    return back;
}

static uint64_t first_order(const Messages *messages, MessageList list) {
    return message_at(messages, list_first(messages, list))->order;
}

static MessageList merge(Messages *messages, MessageList a, MessageList b) {
    MessageList merged = {0};
    while (a.last && b.last) {
        MessageList *from = first_order(messages, a) <= first_order(messages, b) ? &a : &b;
        list_append(messages, &merged, list_take(messages, from));
    }
    return stance_list_join(messages, merged, a.last ? a : b);
}

MessageList stance_list_sort(Messages *messages, MessageList list) {
    enum { LEVELS = 33 };
    MessageList runs[LEVELS] = {{0}}; /* run n is empty, or holds 2^n messages */
    while (list.last) {
        MessageList run = {0};
        list_append(messages, &run, list_take(messages, &list));
        size_t level = 0;
        for (; runs[level].last; level++) {
            run = merge(messages, runs[level], run);
            runs[level].last = 0;
        }
        runs[level] = run;
    }
    for (size_t level = 0; level < LEVELS; level++) list = merge(messages, runs[level], list);
    return list;
}

static bool is_due_before(const Message *a, const Message *b) {
    if (a->as.delayed.due != b->as.delayed.due) return a->as.delayed.due < b->as.delayed.due;
    return a->order < b->order;
}

/* Joins two roots. A first child's `previous` is its parent. */
static MessageId meld(Messages *messages, MessageId a, MessageId b) {
    if (!a || !b) return a ? a : b;
    bool a_first = is_due_before(message_at(messages, a), message_at(messages, b));
    MessageId root = a_first ? a : b;
    MessageId child = a_first ? b : a;
    MessageId sibling = message_at(messages, root)->as.delayed.child;
    message_at(messages, child)->next = sibling;
    message_at(messages, child)->as.delayed.previous = root;
    if (sibling) message_at(messages, sibling)->as.delayed.previous = child;
    message_at(messages, root)->as.delayed.child = child;
    return root;
}

/* Detaches the first of `siblings` as a root, and advances `siblings` to the next. */
static MessageId detach(Messages *messages, MessageId *siblings) {
    MessageId id = *siblings;
    if (!id) return 0;
    Message *message = message_at(messages, id);
    *siblings = message->next;
    message->next = message->as.delayed.previous = 0;
    return id;
}

static MessageId meld_siblings(Messages *messages, MessageId siblings) {
    MessageId pairs = 0;
    while (siblings) {
        MessageId first = detach(messages, &siblings);
        MessageId pair = meld(messages, first, detach(messages, &siblings));
        message_at(messages, pair)->next = pairs;
        pairs = pair;
    }
    MessageId root = 0;
    while (pairs) root = meld(messages, root, detach(messages, &pairs));
    return root;
}

MessageId stance_delayed_add(Messages *messages, MessageId root, MessageId id) {
    Message *message = message_at(messages, id);
    message->next = message->as.delayed.child = message->as.delayed.previous = 0;
    return meld(messages, root, id);
}

MessageId stance_delayed_remove(Messages *messages, MessageId root, MessageId id) {
    const Message *message = message_at(messages, id);
    MessageId children = meld_siblings(messages, message->as.delayed.child);
    if (id == root) return children;

    Message *previous = message_at(messages, message->as.delayed.previous);
    if (previous->as.delayed.child == id) {
        previous->as.delayed.child = message->next;
    } else {
        previous->next = message->next;
    }
    if (message->next) {
        message_at(messages, message->next)->as.delayed.previous = message->as.delayed.previous;
    }
    return meld(messages, root, children);
}

static MessageId parent_of(const Messages *messages, MessageId id) {
    for (;;) {
        MessageId previous = message_at(messages, id)->as.delayed.previous;
        if (!previous || message_at(messages, previous)->as.delayed.child == id) return previous;
        id = previous;
    }
}

MessageId stance_delayed_next(const Messages *messages, MessageId id) {
    MessageId child = message_at(messages, id)->as.delayed.child;
    if (child) return child;
    while (id && !message_at(messages, id)->next) id = parent_of(messages, id);
    return id ? message_at(messages, id)->next : 0;
}
