#include "step/deliver.h"

#include "batch.h"
#include "entity/roster.h"
#include "step/agenda.h"
#include "step/backlog.h"
#include "step/events.h"
#include "step/moves.h"
#include "step/step.h"

static Message *message_of(const Core *core, MessageId id) {
    return message_at(&core->play.messages, id);
}

static NEVER_INLINE void tell_listeners(Core *core, Entity *entity, const Offer *offer) {
    const Chart *chart = entity->chart;
    for (uint32_t i = 0;
         (i = stance_entity_next_rule(entity, &chart->listener_index, offer->event, i)) != NO_ITEM;
         i++) {
        const Rule *rule = &chart->rules.items[i];
        if (!offer_matches(core, chart, rule->events, offer)) continue;
        step_note_rule(core, entity, rule);
        call_slot(core, entity, rule->state, CALL_LISTENER, rule->action, offer->payload);
    }
}

static NEVER_INLINE void report_untaken(Core *core, const Entity *entity,
                                        const Selection *selection) {
    if (selection->ignoring) {
        step_note_rule(core, entity, selection->ignoring);
        step_trace(core, entity, CAUSE_EVENT, OUTCOME_IGNORED, selection->ignoring);
    } else {
        step_trace(core, entity, CAUSE_EVENT,
                   selection->refusing ? OUTCOME_GUARD_FALSE : OUTCOME_NO_RULE,
                   selection->refusing);
    }
}

/* Whether a state needs no further `done` event. A suspended state gets it again when it resumes,
 * unless that could only repeat a rule. */
static bool is_done_with(const Entity *entity, StateId state, bool is_taken) {
    return entity_is_in(entity, state) ||
           (is_taken && !(entity->chart->states.items[state].flags & STATE_HAS_DONE));
}

typedef enum OfferKind {
    OFFER_AGAIN, /* of a deferred event */
    OFFER_ARRIVAL,
    OFFER_BATCHED,  /* an arrival from the queue, in a batch */
    OFFER_RECOVERED /* the same, once more after its guard has failed */
} OfferKind;

static ALWAYS_INLINE void offer(Core *core, Entity *entity, MessageId id, OfferKind kind) {
    const Message *message = message_of(core, id);
    bool is_arrival = kind != OFFER_AGAIN;
    Selection selection = {
        .core = core,
        .entity = entity,
        .offer = {.event = message->event, .payload = message->payload, .done = message->state},
        .test = kind == OFFER_BATCHED ? core->scripts.batched_test : core->scripts.call,
        .refusals = kind == OFFER_RECOVERED ? core->tests_made : 0};
    const Offer *offered = &selection.offer;
    core->handling = id;
    bool is_done = offered->done != NO_STATE;
    if (RARELY(is_done)) selection.offer.by_name_only = is_arrival && message->as.by_name_only;
    stance_select_for_event(&selection);

    unsigned flags = entity->chart->flags;
    bool is_awaited = (flags & CHART_HAS_SEQUENCES) && stance_sequence_offer(core, entity, offered);
    if (is_arrival && (flags & CHART_LISTENS)) tell_listeners(core, entity, offered);
    if (selection.deferring && !selection.count && !is_awaited) {
        stance_backlog_defer(&selection, id, is_arrival);
        if (!is_arrival) return;
        step_note_rule(core, entity, selection.deferring);
        step_trace(core, entity, CAUSE_EVENT, OUTCOME_DEFERRED, selection.deferring);
        return;
    }

    if (is_done && is_done_with(entity, offered->done, selection.count || is_awaited)) {
        entity_marks(entity)[offered->done] &= (uint8_t)~MARK_DONE_OWED;
    }
    if (selection.count) {
        stance_step_take(core, entity, selection.count, offered->payload, CAUSE_EVENT,
                         kind == OFFER_BATCHED ? core->scripts.batched_effect : core->scripts.call);
    } else if (is_awaited) {
        step_trace(core, entity, CAUSE_EVENT, OUTCOME_TAKEN, NULL);
    } else {
        report_untaken(core, entity, &selection);
    }
    events_free(core, id);
}

static NEVER_INLINE void offer_unbatched(Core *core, Entity *entity, MessageId id, OfferKind kind) {
    offer(core, entity, id, kind);
}

static NEVER_INLINE void set_aside(Core *core, Entity *entity, MessageId id) {
    if (!entity_is_alive(entity)) {
        events_free(core, id);
        return;
    }
    list_append(&core->play.messages, &entity->kept, id);
    core->call.event = message_of(core, id)->event;
    core->handling = id;
    step_trace(core, entity, CAUSE_EVENT,
               entity->flags & ENTITY_HELD ? OUTCOME_HELD : OUTCOME_FROZEN, NULL);
}

/* Returns the entity, or NULL if catching up ended it. */
static NEVER_INLINE Entity *catch_up(Core *core, Entity *entity) {
    EntityId id = entity_id(entity);
    if (step_catch_up(core, entity)) stance_agenda_settle(core, entity);
    return core_entity(core, id);
}

static ALWAYS_INLINE void arrive(Core *core, Entity *entity, MessageId id, OfferKind kind) {
    if (entity && entity->movers && entity_is_running(entity)) entity = catch_up(core, entity);
    const Message *message = message_of(core, id);
    if (RARELY(!entity || !entity_is_running(entity) ||
               !chain_allows(core, entity, message->chain, message->event))) {
        set_aside(core, entity, id);
        return;
    }
    roster_prefetch(core, entity, PREFETCH_STEP);
    entity->executed_to = clock_now(core, entity);
    offer(core, entity, id, kind);
    agenda_settle(core, entity);
}

void stance_deliver_arrival(Core *core, Entity *entity, MessageId id) {
    arrive(core, entity, id, OFFER_ARRIVAL);
}

/* ---- The queue ------------------------------------------------------------------------------ */

static ALWAYS_INLINE bool has_queued(Simulation *play) {
    if (RARELY(play->woken.last)) {
        MessageList woken = stance_list_sort(&play->messages, play->woken);
        play->queue = stance_list_join(&play->messages, woken, play->queue);
        play->woken.last = 0;
    }
    return play->queue.last;
}

static ALWAYS_INLINE void deliver_first(Core *core, bool is_batched) {
    MessageId id = list_take(&core->play.messages, &core->play.queue);
    Entity *entity = core_entity(core, message_of(core, id)->as.to);
    if (is_batched) {
        arrive(core, entity, id, OFFER_BATCHED);
    } else {
        stance_deliver_arrival(core, entity, id);
    }
}

static void deliver_all(Core *core, void *cursor, bool is_batched) {
    (void)cursor;
    while (is_batched && has_queued(&core->play)) deliver_first(core, true);
    while (has_queued(&core->play)) deliver_first(core, false);
}

static void recover_arrival(Core *core, const Call *failed) {
    MessageId id = core->handling;
    if (failed->kind == CALL_GUARD) {
        offer_unbatched(core, failed->entity, id, OFFER_RECOVERED);
    } else {
        stance_step_recover(core, failed, message_of(core, id)->payload, CAUSE_EVENT);
        events_free(core, id);
    }
    agenda_settle(core, failed->entity);
}

void stance_deliver_queue(Core *core) {
    Simulation *play = &core->play;
    while (has_queued(play)) {
        if (core->is_in_batch || list_first(&play->messages, play->queue) == play->queue.last) {
            deliver_first(core, false);
        } else {
            stance_batch_run(core, (Batch){deliver_all, recover_arrival}, NULL);
        }
    }
}

/* ---- What an entity has to take ------------------------------------------------------------- */

size_t stance_deliver_choose_whens(Core *core, Entity *entity, ScriptCall test, uint32_t refusals) {
    Selection selection = {
        .core = core, .entity = entity, .offer.done = NO_STATE, .test = test, .refusals = refusals};
    stance_select_whens(&selection);
    return selection.count;
}

void stance_deliver_chosen_whens(Core *core, Entity *entity, size_t count) {
    if (chain_allows(core, entity, entity->chain + 1U, 0)) {
        stance_step_take(core, entity, count, 0, CAUSE_WHEN, core->scripts.call);
    }
}

/* An event that exceeds the chain limit stays first in its list, to be retried once a reload fixes
 * the script. */
static NEVER_INLINE void take_from(Core *core, Entity *entity, MessageList *list, bool is_arrival) {
    Message *message = message_of(core, list_first(&core->play.messages, *list));
    /* A deferred event continues the chain that changed the state but does not lengthen it, so that
     * a long backlog is not mistaken for a loop. */
    uint32_t chain = is_arrival ? message->chain : entity->chain;
    if (!chain_allows(core, entity, chain, message->event)) {
        message->chain = 1;
        return;
    }
    offer_unbatched(core, entity, list_take(&core->play.messages, list),
                    is_arrival ? OFFER_ARRIVAL : OFFER_AGAIN);
}

static NEVER_INLINE bool take_deferred(Core *core, Entity *entity) {
    Lane *lane = stance_backlog_next_unexpired(core, entity);
    if (lane) take_from(core, entity, &lane->to_offer, false);
    return lane != NULL;
}

bool stance_deliver_next(Core *core, Entity *entity) {
    if (entity->pending.last) {
        stance_moves_take(core, entity);
        return true;
    }
    if ((entity->flags & ENTITY_CAN_MOVE) && stance_sequence_move(core, entity)) return true;
    if (entity->deciders) {
        if (deliver_whens(core, entity, core->scripts.call, 0)) return true;
        if ((entity->chart->flags & CHART_POLLS) && stance_sequence_poll(core, entity)) return true;
        if (!entity_is_running(entity)) return false;
    }
    if (entity->raised.last) {
        take_from(core, entity, &entity->raised, true);
        return true;
    }
    return (entity->flags & ENTITY_HAS_TO_OFFER) && take_deferred(core, entity);
}
