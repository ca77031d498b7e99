#include "step/sequence.h"

#include "step/done.h"
#include "step/step.h"
#include "time/wait_tree.h"

/* Laps of a `times` do not count towards the chain limit, so they need a limit of their own. */
enum { MAX_LAPS_WITHOUT_WAITING = 1000000 };

/* One sequence of one entity. */
typedef struct BeatCursor {
    Core *core;
    Entity *entity;
    const Sequence *sequence;
    SequenceRun *run;
    uint32_t index;
    size_t laps_run;
} BeatCursor;

static BeatCursor cursor_at(Core *core, Entity *entity, uint32_t sequence) {
    return (BeatCursor){core,
                        entity,
                        &entity->chart->sequences.items[sequence],
                        &entity_sequences(entity)[sequence],
                        sequence,
                        0};
}

static const Beat *beat_at(const BeatCursor *cursor, uint32_t beat) {
    return &cursor->entity->chart->beats.items[cursor->sequence->beats.first + beat];
}

static const Beat *waiting_at(const BeatCursor *cursor, BeatKind kind) {
    if (cursor->run->wait.status != WAIT_RUNNING) return NULL;
    const Beat *beat = beat_at(cursor, cursor->run->beat);
    return beat->kind == kind ? beat : NULL;
}

static Answer call(const BeatCursor *cursor, CallKind kind, Slot slot) {
    return call_slot(cursor->core, cursor->entity, cursor->sequence->state, kind, slot,
                     cursor->run->payload);
}

static Ticks elapsed(const BeatCursor *cursor) {
    return stance_core_elapsed(cursor->core, cursor->entity, cursor->sequence->state);
}

void stance_sequence_wake(Entity *entity, Range sequences) {
    Range *ready = entity_ready(entity);
    if (!ready->count) *ready = sequences;
    uint32_t end = ready->first + ready->count;
    if (sequences.first + sequences.count > end) end = sequences.first + sequences.count;
    if (sequences.first < ready->first) ready->first = sequences.first;
    ready->count = end - ready->first;
    entity->flags |= ENTITY_CAN_MOVE;
}

static void pass_beat(const BeatCursor *cursor) {
    cursor->run->beat++;
    cursor->run->wait = (Wait){.status = WAIT_READY};
    wait_tree_update_sequence(cursor->entity, cursor->index);
    stance_sequence_wake(cursor->entity, (Range){cursor->index, 1});
}

void stance_sequence_start(Core *core, Entity *entity, uint32_t sequence, Payload payload) {
    entity_sequences(entity)[sequence] = (SequenceRun){
        .wait.status = WAIT_READY, .payload = payload_retain(&core->payloads, payload)};
    stance_sequence_wake(entity, (Range){sequence, 1});
}

static bool ask(const BeatCursor *cursor, const Beat *beat, CallKind kind, int64_t *answer) {
    if (stance_calls_ask(cursor->core, cursor->entity, cursor->sequence->state, kind, beat->amount,
                         beat->place, answer)) {
        return true;
    }
    cursor->run->wait.status = WAIT_FAILED;
    return false;
}

static void set_length(const BeatCursor *cursor, const Beat *beat) {
    Wait *wait = &cursor->run->wait;
    Ticks length = 0;
    if (!ask(cursor, beat, CALL_SECONDS, &length)) return;
    wait->length = length;
    wait->status = WAIT_RUNNING;
    if (!wait->order) wait->order = ++cursor->core->play.last_order;
    wait_tree_update_sequence(cursor->entity, cursor->index);
    cursor->entity->flags |= ENTITY_RESCHEDULE;
}

static void begin_wait(const BeatCursor *cursor, const Beat *beat) {
    cursor->run->wait = (Wait){elapsed(cursor), TICKS_NEVER, .status = WAIT_RUNNING};
    if (beat_is_timed(beat)) set_length(cursor, beat);
}

void stance_sequence_ask_again(Core *core, Entity *entity, uint32_t sequence) {
    BeatCursor cursor = cursor_at(core, entity, sequence);
    SequenceRun *run = cursor.run;
    for (uint32_t i = 0; i < run->beat; i++) {
        const Beat *list = beat_at(&cursor, i);
        if (list->kind != BEAT_LIST || list->partner < run->beat) continue;
        Laps *laps = &entity_laps(entity)[list->lap];
        if (laps->wanted != LAPS_UNKNOWN) continue;
        bool is_known = stance_calls_ask(core, entity, cursor.sequence->state, CALL_TIMES,
                                         list->amount, list->place, &laps->wanted);
        if (!is_known) laps->wanted = 0;
    }
    if (run->wait.status != WAIT_FAILED) return;
    const Beat *beat = beat_at(&cursor, run->beat);
    if (beat_is_timed(beat)) {
        set_length(&cursor, beat);
    } else {
        run->wait.status = WAIT_READY;
        stance_sequence_wake(entity, (Range){sequence, 1});
    }
}

/* Goes into the list that starts at `first` for another lap, or past it. */
static void try_lap(const BeatCursor *cursor, uint32_t first) {
    const Beat *list = beat_at(cursor, first);
    const Laps *laps = &entity_laps(cursor->entity)[list->lap];
    bool goes_on = laps->done < laps->wanted &&
                   (!list->call || call(cursor, CALL_GUARD, list->call) == ANSWER_TRUE);
    cursor->run->beat = (goes_on ? first : list->partner) + 1;
}

static void begin_list(const BeatCursor *cursor, const Beat *list) {
    Laps laps = {0};
    if (!ask(cursor, list, CALL_TIMES, &laps.wanted)) return;
    entity_laps(cursor->entity)[list->lap] = laps;
    try_lap(cursor, cursor->run->beat);
}

static void end_lap(BeatCursor *cursor, const Beat *end) {
    Laps *laps = &entity_laps(cursor->entity)[end->lap];
    if (laps->wanted == LAPS_FOREVER) {
        if (!chain_allows(cursor->core, cursor->entity, cursor->core->chain + 1, 0)) return;
    } else if (++cursor->laps_run > MAX_LAPS_WITHOUT_WAITING) {
        stance_calls_fault(cursor->core, cursor->entity, cursor->sequence->state,
                           beat_at(cursor, end->partner)->place,
                           "a sequence ran more than %d laps without waiting",
                           MAX_LAPS_WITHOUT_WAITING);
        return;
    }
    laps->done++;
    try_lap(cursor, end->partner);
}

static void play_beat(BeatCursor *cursor) {
    const Beat *beat = beat_at(cursor, cursor->run->beat);
    switch (beat->kind) {
    case BEAT_CALL:
        cursor->run->beat++;
        call(cursor, CALL_BEAT, beat->call);
        break;
    case BEAT_LIST: begin_list(cursor, beat); break;
    case BEAT_LIST_END: end_lap(cursor, beat); break;
    default: begin_wait(cursor, beat); break;
    }
}

static void play(BeatCursor cursor) {
    Entity *entity = cursor.entity;
    StateId state = cursor.sequence->state;
    while (cursor.run->wait.status == WAIT_READY) {
        if (cursor.run->beat == cursor.sequence->beats.count) {
            cursor.run->wait.status = WAIT_OVER;
            if (stance_done_by_sequences(entity, state))
                stance_done_announce(cursor.core, entity, state);
        } else if (entity->pending.last || !entity_is_running(entity)) {
            return; /* a `go` comes before the next beat */
        } else {
            play_beat(&cursor);
        }
    }
}

bool stance_sequence_move(Core *core, Entity *entity) {
    const Chart *chart = entity->chart;
    for (Range *ready = entity_ready(entity); chart->sequences.count && ready->count;
         ready->first++, ready->count--) {
        BeatCursor cursor = cursor_at(core, entity, ready->first);
        if (cursor.run->wait.status != WAIT_READY || !entity_is_in(entity, cursor.sequence->state))
            continue;
        core->chain = entity->chain;
        core->call.event = 0;
        play(cursor);
        step_trace(core, entity, CAUSE_SEQUENCE, OUTCOME_TAKEN, NULL);
        return true;
    }
    entity->flags &= ~(uint32_t)ENTITY_CAN_MOVE;
    return false;
}

bool stance_sequence_poll(Core *core, Entity *entity) {
    for (uint32_t i = 0; (i = stance_entity_next_sequence(entity, 0, i)) != NO_ITEM; i++) {
        BeatCursor cursor = cursor_at(core, entity, i);
        const Beat *beat = waiting_at(&cursor, BEAT_WAIT_UNTIL);
        if (!beat ||
            !call_allows(core, entity, cursor.sequence->state, CALL_CONDITION, beat->call, 0))
            continue;
        if (chain_allows(core, entity, entity->chain + 1U, 0)) pass_beat(&cursor);
        return true;
    }
    return false;
}

bool stance_sequence_offer(Core *core, Entity *entity, const Offer *offer) {
    bool is_wanted = false;
    for (uint32_t i = 0; (i = stance_entity_next_sequence(entity, offer->event, i)) != NO_ITEM;
         i++) {
        BeatCursor cursor = cursor_at(core, entity, i);
        const Beat *beat = waiting_at(&cursor, BEAT_WAIT_FOR);
        if (!beat || !offer_matches(core, entity->chart, beat->events, offer)) continue;
        payload_retain(&core->payloads, offer->payload);
        payload_release(&core->payloads, cursor.run->payload);
        cursor.run->payload = offer->payload;
        pass_beat(&cursor);
        is_wanted = true;
    }
    return is_wanted;
}

static void tween(const BeatCursor *cursor) {
    const Beat *beat = waiting_at(cursor, BEAT_DURING);
    Wait *wait = &cursor->run->wait;
    if (!beat || wait->reached_one) return;
    Ticks passed = elapsed(cursor) - wait->start;
    wait->reached_one = passed >= wait->length;
    if (wait->length == TICKS_NEVER) passed = 0;
    cursor->core->call.number = wait->reached_one ? 1 : (double)passed / (double)wait->length;
    call(cursor, CALL_DURING, beat->call);
}

void stance_sequence_tween(Core *core, Entity *entity, StateId state) {
    EACH_IN(i, entity->chart->states.items[state].sequences) {
        BeatCursor cursor = cursor_at(core, entity, i);
        tween(&cursor);
    }
}

void stance_sequence_end_wait(Core *core, Entity *entity, uint32_t sequence) {
    BeatCursor cursor = cursor_at(core, entity, sequence);
    tween(&cursor); /* a `during` of zero length, or cut short by an edit, has not run yet */
    pass_beat(&cursor);
}
