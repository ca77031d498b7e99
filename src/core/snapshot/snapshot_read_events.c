/* Rebuilds events in flight. A message is read whole before it takes a place in the pool, and then
 * goes straight into its list, so that a failure leaves nothing loose. */
#include "snapshot/snapshot_format.h"
#include "step/events.h"

typedef void (*ReadMessage)(Rebuild *rebuild, Message *message);

/* Takes over the message's payload. Returns 0 if the reader has failed, or does now. */
static MessageId admit(Rebuild *rebuild, Message message) {
    Messages *messages = &rebuild->core->play.messages;
    if (rebuild->in->fault ||
        !reader_check_memory(rebuild->in,
                             LIST_APPEND(rebuild->core->memory, messages->pool, message))) {
        payload_release(&rebuild->core->payloads, message.payload);
        return 0;
    }
    messages->used++;
    return (MessageId)messages->pool.count;
}

static void read_event(Rebuild *rebuild, Message *message) {
    message->event = stance_rebuild_name(rebuild);
    reader_check(rebuild->in, message->event, "an event has no name");
    message->payload = stance_rebuild_payload(rebuild);
    message->chain = rebuild_chain(rebuild);
    message->order = rebuild_order(rebuild);
    message->state = NO_STATE;
}

static void read_queued(Rebuild *rebuild, Message *message) {
    const Entity *to = stance_rebuild_known(rebuild, read_uint(rebuild->in));
    if (to) message->as.to = entity_id(to);
    read_event(rebuild, message);
}

static void read_kept(Rebuild *rebuild, Message *message) {
    message->as.to = entity_id(rebuild->entity);
    read_event(rebuild, message);
}

static void read_done_state(Rebuild *rebuild, Message *message) {
    size_t count = rebuild->entity->chart->states.count;
    uint64_t written = read_up_to(rebuild->in, count, "a state is not in its chart");
    if (written) message->state = (StateId)(written - 1);
}

static void read_raised(Rebuild *rebuild, Message *message) {
    read_event(rebuild, message);
    read_done_state(rebuild, message);
    if (message->state != NO_STATE) message->as.by_name_only = read_bool(rebuild->in);
}

static void read_deferred(Rebuild *rebuild, Message *message) {
    read_event(rebuild, message);
    read_done_state(rebuild, message);
    message->as.deferred.arrived = rebuild_ticks(rebuild);
    message->as.deferred.expires =
        read_bool(rebuild->in) ? rebuild->clock + rebuild_ticks(rebuild) : TICKS_NEVER;
}

static void read_list(Rebuild *rebuild, MessageList *list, ReadMessage read) {
    for (uint32_t left = stance_read_count(rebuild->in, 1); left > 0; left--) {
        Message message = {0};
        read(rebuild, &message);
        MessageId id = admit(rebuild, message);
        if (!id) return;
        list_append(&rebuild->core->play.messages, list, id);
    }
}

static void read_delayed(Rebuild *rebuild) {
    static const char bad_ticket[] = "a ticket is out of range or used twice";
    Simulation *play = &rebuild->core->play;
    Memory *memory = rebuild->core->memory;
    Message message = {.as.delayed.entity = rebuild->entity->index};
    read_event(rebuild, &message);
    message.as.delayed.due = rebuild->clock + rebuild_ticks(rebuild);
    uint64_t ticket = read_up_to(rebuild->in, play->last_ticket, bad_ticket);
    message.as.delayed.ticket = ticket;
    reader_check(rebuild->in, ticket && !stance_index_map_get(&play->tickets, ticket), bad_ticket);
    reader_check_memory(rebuild->in,
                        stance_index_map_reserve(&play->tickets, memory, play->tickets.count + 1));
    MessageId id = admit(rebuild, message);
    if (!id) return;
    stance_index_map_put(&play->tickets, memory, ticket, id);
    rebuild->entity->delayed = stance_delayed_add(&play->messages, rebuild->entity->delayed, id);
}

void stance_rebuild_events(Rebuild *rebuild) {
    Entity *entity = rebuild->entity;
    read_list(rebuild, &entity->raised, read_raised);
    read_list(rebuild, &entity->to_offer, read_deferred);
    read_list(rebuild, &entity->deferred, read_deferred);
    read_list(rebuild, &entity->kept, read_kept);
    for (uint32_t left = stance_read_count(rebuild->in, 1); left && !rebuild->in->fault; left--) {
        read_delayed(rebuild);
    }
}

void stance_rebuild_pending(Rebuild *rebuild) {
    static const char fault[] = "a pending move is unsound";
    Reader *in = rebuild->in;
    Message message = {0};
    Move move = message.as.pending.move = (Move)read_up_to(in, MOVE_POP, fault);
    StateId target = message.as.pending.target =
        move == MOVE_POP ? NO_STATE : rebuild_state(rebuild);
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    bool stacks = move == MOVE_PUSH || move == MOVE_REPLACE;
    reader_check(in, move != MOVE_NONE, fault);
    reader_check(
        in, !stacks || stance_chart_can_push(rebuild->core, rebuild->entity->chart, target, &why),
        fault);
    message.state = rebuild_state(rebuild);
    message.payload = stance_rebuild_payload(rebuild);
    message.as.pending.place.file = stance_rebuild_name(rebuild);
    message.as.pending.place.line = (uint32_t)read_up_to(in, UINT32_MAX, fault);
    rebuild->entity->pending = admit(rebuild, message);
}

void stance_rebuild_queue(Rebuild *rebuild, MessageList *queue) {
    read_list(rebuild, queue, read_queued);
}
