/* Writes the events and the moves that are on their way. */
#include "heapsort.h"
#include "snapshot/snapshot_writer.h"
#include "step/backlog.h"

typedef bool (*IsStale)(const SnapshotWriter *writer, const Message *message);
typedef void (*WriteMessage)(SnapshotWriter *writer, const Message *message);

static bool has_no_receiver(const SnapshotWriter *writer, const Message *message) {
    return !core_entity(writer->core, message->as.to);
}

static void write_event(SnapshotWriter *writer, const Message *message) {
    stance_snapshot_write_name(writer, message->event);
    stance_snapshot_write_payload(writer, message->payload, USE_EVENT, message->event);
    write_uint(writer->out, message->chain + (message->sender ? HAS_SENDER : 0U));
    if (message->sender) {
        write_uint(writer->out, message->sender);
        stance_snapshot_write_name(writer, message->sender_machine);
    }
    write_uint(writer->out, message->order);
}

static void write_queued(SnapshotWriter *writer, const Message *message) {
    writer->entity = core_entity(writer->core, message->as.to);
    write_uint(writer->out, writer->entity->index);
    write_event(writer, message);
}

static void write_done_state(SnapshotWriter *writer, const Message *message) {
    write_uint(writer->out, message->state == NO_STATE ? 0 : message->state + 1U);
}

static void write_raised(SnapshotWriter *writer, const Message *message) {
    write_event(writer, message);
    write_done_state(writer, message);
    if (message->state != NO_STATE) write_uint(writer->out, message->as.by_name_only);
}

static void write_deferred(SnapshotWriter *writer, const Message *message) {
    write_event(writer, message);
    write_done_state(writer, message);
    snapshot_write_ticks(writer, message->as.deferred.arrived);
    bool expires = message->as.deferred.expires != TICKS_NEVER;
    write_uint(writer->out, expires);
    if (expires) snapshot_write_ticks(writer, message->as.deferred.expires - writer->clock);
}

static void write_delayed(SnapshotWriter *writer, const Message *message) {
    write_event(writer, message);
    snapshot_write_ticks(writer, message->as.delayed.due - writer->clock);
    write_uint(writer->out, message->as.delayed.ticket);
}

static void write_listed(SnapshotWriter *writer, WriteMessage write) {
    write_uint(writer->out, writer->listed.count);
    for (size_t i = 0; i < writer->listed.count; i++) {
        write(writer, message_at(writer->messages, writer->listed.items[i]));
    }
    writer->listed.count = 0;
}

/* `is_stale` may be NULL. */
static void write_list(SnapshotWriter *writer, MessageList list, IsStale is_stale,
                       WriteMessage write) {
    const Messages *messages = writer->messages;
    for (MessageId id = list_first(messages, list); id; id = list_next(messages, list, id)) {
        if (is_stale && is_stale(writer, message_at(messages, id))) continue;
        snapshot_note_memory(writer, LIST_APPEND(writer->core->memory, writer->listed, id));
    }
    write_listed(writer, write);
}

static bool was_sent_first(const void *context, const void *left, const void *right) {
    return message_at(context, *(const MessageId *)left)->as.delayed.ticket <
           message_at(context, *(const MessageId *)right)->as.delayed.ticket;
}

/* Writes the events that are yet to be offered, then the older ones. */
static void write_backlog(SnapshotWriter *writer) {
    const Messages *messages = writer->messages;
    const Lane *next = stance_backlog_next_lane(messages, writer->entity);
    uint64_t first_to_offer =
        next ? message_at(messages, list_first(messages, next->to_offer))->as.deferred.rank
             : UINT64_MAX;
    const MessageId *ids = writer->backlog.items;
    size_t count = writer->backlog.count, offered = 0;
    while (offered < count && message_at(messages, ids[offered])->as.deferred.rank < first_to_offer)
        offered++;
    write_uint(writer->out, count - offered);
    for (size_t i = offered; i < count; i++) write_deferred(writer, message_at(messages, ids[i]));
    write_uint(writer->out, offered);
    for (size_t i = 0; i < offered; i++) write_deferred(writer, message_at(messages, ids[i]));
}

void stance_snapshot_write_events(SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    write_list(writer, entity->raised, NULL, write_raised);
    write_backlog(writer);
    write_list(writer, entity->kept, NULL, write_event);
    for (MessageId id = entity->delayed; id; id = stance_delayed_next(writer->messages, id)) {
        snapshot_note_memory(writer, LIST_APPEND(writer->core->memory, writer->listed, id));
    }
    stance_heapsort(writer->listed.items, writer->listed.count, sizeof(MessageId), was_sent_first,
                    writer->messages);
    write_listed(writer, write_delayed);
}

static void write_move(SnapshotWriter *writer, const Message *message) {
    write_uint(writer->out, message->as.pending.move);
    if (message->as.pending.move != MOVE_POP) write_uint(writer->out, message->as.pending.target);
    write_uint(writer->out, message->state);
    stance_snapshot_write_payload(writer, message->payload, USE_MOVE, 0);
    stance_snapshot_write_name(writer, message->as.pending.place.file);
    write_uint(writer->out, message->as.pending.place.line);
}

void stance_snapshot_write_moves(SnapshotWriter *writer) {
    MessageList moves = writer->entity->pending;
    if (list_first(writer->messages, moves) == moves.last) {
        write_move(writer, message_at(writer->messages, moves.last));
    } else {
        write_list(writer, moves, NULL, write_move);
    }
}

void stance_snapshot_write_queue(SnapshotWriter *writer, MessageList queue) {
    write_list(writer, queue, has_no_receiver, write_queued);
}
