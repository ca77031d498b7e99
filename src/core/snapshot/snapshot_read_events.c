/* Rebuilds events in flight. Each message is read completely, then added to the pool and at once to
 * its list, so that a failure leaks nothing. */
#include "snapshot/snapshot_format.h"
#include "step/backlog.h"
#include "step/events.h"

typedef void (*ReadMessage)(SnapshotReader *reader, Message *message);

/* Takes ownership of the message's payload. Returns 0 if the reader had already failed, or memory
 * runs out. */
static MessageId admit(SnapshotReader *reader, Message message) {
    Messages *messages = &reader->core->play.messages;
    if (reader->in->fault ||
        !reader_check_memory(reader->in,
                             LIST_APPEND(reader->core->memory, messages->pool, message))) {
        payload_release(&reader->core->payloads, message.payload);
        return 0;
    }
    messages->used++;
    return (MessageId)messages->pool.count;
}

static void read_event(SnapshotReader *reader, Message *message) {
    message->event = stance_snapshot_read_transient_name(reader);
    reader_check(reader->in, message->event, "an event has no name");
    message->payload = stance_snapshot_read_payload(reader);
    uint64_t chain = read_up_to(reader->in, HAS_SENDER + UINT16_MAX, "a chain is too long");
    message->chain = (uint16_t)chain;
    if (chain & HAS_SENDER) {
        message->sender =
            read_up_to(reader->in, reader->core->play.last_number, "a sender is unsound");
        message->sender_machine = stance_snapshot_read_name(reader);
    }
    message->order = snapshot_read_order(reader);
    message->state = NO_STATE;
}

static void read_queued(SnapshotReader *reader, Message *message) {
    const Entity *to = stance_snapshot_read_known(reader, read_uint(reader->in));
    if (to) message->as.to = entity_id(to);
    read_event(reader, message);
}

static void read_kept(SnapshotReader *reader, Message *message) {
    message->as.to = entity_id(reader->entity);
    read_event(reader, message);
}

static void read_done_state(SnapshotReader *reader, Message *message) {
    size_t count = reader->entity->chart->states.count;
    uint64_t written = read_up_to(reader->in, count, "a state is not in its chart");
    if (written) message->state = (StateId)(written - 1);
}

static void read_raised(SnapshotReader *reader, Message *message) {
    read_event(reader, message);
    read_done_state(reader, message);
    if (message->state != NO_STATE) message->as.by_name_only = read_bool(reader->in);
}

static void read_deferred(SnapshotReader *reader, Message *message) {
    read_event(reader, message);
    read_done_state(reader, message);
    message->as.deferred.arrived = snapshot_read_ticks(reader);
    message->as.deferred.expires =
        read_bool(reader->in) ? reader->clock + snapshot_read_ticks(reader) : TICKS_NEVER;
}

static void read_messages(SnapshotReader *reader, MessageList *list, ReadMessage read,
                          uint32_t count) {
    for (; count > 0; count--) {
        Message message = {0};
        read(reader, &message);
        MessageId id = admit(reader, message);
        if (!id) return;
        list_append(&reader->core->play.messages, list, id);
    }
}

static void read_list(SnapshotReader *reader, MessageList *list, ReadMessage read) {
    read_messages(reader, list, read, stance_read_count(reader->in, 1));
}

static void read_delayed(SnapshotReader *reader) {
    static const char bad_ticket[] = "a ticket is out of range or used twice";
    Simulation *play = &reader->core->play;
    Memory *memory = reader->core->memory;
    Message message = {.delayed_for = reader->entity->index};
    read_event(reader, &message);
    message.as.delayed.due = reader->clock + snapshot_read_ticks(reader);
    uint64_t ticket = read_up_to(reader->in, play->last_ticket, bad_ticket);
    message.as.delayed.ticket = ticket;
    reader_check(reader->in, ticket && !stance_index_map_get(&play->tickets, ticket), bad_ticket);
    reader_check_memory(reader->in,
                        stance_index_map_reserve(&play->tickets, memory, play->tickets.count + 1));
    MessageId id = admit(reader, message);
    if (!id) return;
    stance_index_map_put(&play->tickets, memory, ticket, id);
    reader->entity->delayed = stance_delayed_add(&play->messages, reader->entity->delayed, id);
}

void stance_snapshot_read_events(SnapshotReader *reader) {
    Entity *entity = reader->entity;
    read_list(reader, &entity->raised, read_raised);
    read_list(reader, &entity->backlog.to_offer, read_deferred);
    read_list(reader, &entity->backlog.offered, read_deferred);
    stance_backlog_spread(reader->core, entity);
    read_list(reader, &entity->kept, read_kept);
    for (uint32_t left = stance_read_count(reader->in, 1); left && !reader->in->fault; left--) {
        read_delayed(reader);
    }
}

static void read_move(SnapshotReader *reader, Message *message) {
    static const char fault[] = "a pending move is unsound";
    Reader *in = reader->in;
    message->chain = 1;
    Move move = message->as.pending.move = (Move)read_up_to(in, MOVE_POP, fault);
    StateId target = message->as.pending.target =
        move == MOVE_POP ? NO_STATE : snapshot_read_state(reader);
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    bool stacks = move == MOVE_PUSH || move == MOVE_REPLACE;
    reader_check(in, move != MOVE_NONE, fault);
    reader_check(
        in, !stacks || stance_chart_can_push(reader->core, reader->entity->chart, target, &why),
        fault);
    message->state = snapshot_read_state(reader);
    message_set_sender(message, reader->entity);
    message->payload = stance_snapshot_read_payload(reader);
    message->as.pending.place.file = stance_snapshot_read_name(reader);
    message->as.pending.place.line = (uint32_t)read_up_to(in, UINT32_MAX, fault);
}

void stance_snapshot_read_moves(SnapshotReader *reader, uint32_t count) {
    read_messages(reader, &reader->entity->pending, read_move, count);
}

void stance_snapshot_read_queue(SnapshotReader *reader, MessageList *queue) {
    read_list(reader, queue, read_queued);
}
