/* Carries the records of the states that go on from an entity's old block to its new one. A
 * duration that has to be asked for is left as WAIT_FAILED, for when callbacks may run. */
#include "migrate/refit.h"
#include "step/done.h"
#include "step/events.h"
#include "step/sequence.h"
#include "step/stack.h"

typedef struct Carrier {
    Core *core;
    const Match *match;
    Entity *old;
    Entity *fresh;
} Carrier;

static void retime(Wait *wait, Amount old, Amount fresh) {
    if (wait->status != WAIT_RUNNING) return;
    if (!fresh.ask) {
        wait->length = fresh.fixed;
    } else if (!old.ask) {
        wait->status = WAIT_FAILED;
    }
}

static Amount seconds_of(const Chart *chart, uint32_t timer) {
    return chart->rules.items[chart->timers.items[timer]].seconds;
}

static void carry_timer(const Carrier *carrier, uint32_t timer) {
    const Match *match = carrier->match;
    uint32_t old = match->old_timer[timer];
    Wait *wait = &entity_timers(carrier->fresh)[timer];
    if (old == UNMATCHED) {
        wait->status = WAIT_FAILED;
        return;
    }
    *wait = entity_timers(carrier->old)[old];
    retime(wait, seconds_of(match->old, old), seconds_of(match->fresh, timer));
}

static void carry_laps(const Carrier *carrier, const Beat *old, const Beat *list) {
    Laps *laps = &entity_laps(carrier->fresh)[list->lap];
    *laps = entity_laps(carrier->old)[old->lap];
    if (!list->amount.ask) {
        laps->wanted = list->amount.fixed;
    } else if (!old->amount.ask) {
        laps->wanted = LAPS_UNKNOWN;
    }
}

static void carry_sequence(const Carrier *carrier, uint32_t sequence, Payload entry_payload) {
    const Match *match = carrier->match;
    uint32_t old = match->old_sequence[sequence];
    if (old == UNMATCHED) {
        stance_sequence_start(carrier->core, carrier->fresh, sequence, entry_payload);
        carrier->fresh->flags |= ENTITY_UNSETTLED;
        return;
    }
    SequenceRun *run = &entity_sequences(carrier->fresh)[sequence];
    *run = entity_sequences(carrier->old)[old];
    payload_retain(&carrier->core->payloads, run->payload);

    Range beats = match->fresh->sequences.items[sequence].beats;
    uint32_t old_first = match->old->sequences.items[old].beats.first;
    for (uint32_t i = 0; i <= run->beat && i < beats.count; i++) {
        const Beat *was = &match->old->beats.items[old_first + i];
        const Beat *beat = &match->fresh->beats.items[beats.first + i];
        if (i == run->beat && beat_is_timed(beat)) retime(&run->wait, was->amount, beat->amount);
        if (i < run->beat && beat->kind == BEAT_LIST && beat->partner >= run->beat) {
            carry_laps(carrier, was, beat);
        }
    }
}

static bool is_newly_done(const Carrier *carrier, StateId old, StateId state) {
    bool is_first_done = (carrier->match->fresh->states.items[state].flags & STATE_HAS_DONE) &&
                         !(carrier->match->old->states.items[old].flags & STATE_HAS_DONE);
    if (stance_done_by_sequences(carrier->fresh, state)) {
        return is_first_done || !stance_done_by_sequences(carrier->old, old);
    }
    return is_first_done && stance_done_by_finals(carrier->fresh, state);
}

static void carry_state(const Carrier *carrier, StateId id) {
    const Match *match = carrier->match;
    const State *state = &match->fresh->states.items[id];
    StateRun *run = &carrier->fresh->states[id];
    run->since = carrier->old->states[match->old_state[id]].since;
    EACH_IN(timer, state->timers) carry_timer(carrier, timer);
    EACH_IN(sequence, state->sequences) carry_sequence(carrier, sequence, run->payload);
    EACH_IN(when, state->whens) {
        if (match->old_when[when] == UNMATCHED) continue;
        entity_verdicts(carrier->fresh)[when] =
            entity_verdicts(carrier->old)[match->old_when[when]];
    }
}

static void carry_last_pick(const Carrier *carrier, StateId old, StateId state) {
    const Match *match = carrier->match;
    if (match->old->states.items[old].pick != PICK_VARIED) return;
    StateId child = match->new_state[*entity_last_pick(carrier->old, old)];
    if (child == NO_STATE || match->fresh->states.items[child].parent != state) return;
    *entity_last_pick(carrier->fresh, state) = child;
}

/* Whether a history could restore `state` along with what it remembers already. */
static bool fits_memory(const Chart *chart, StateId history, const uint8_t *memory, StateId state) {
    const State *states = chart->states.items;
    StateId top = states[history].parent;
    if (state == NO_STATE || state == top || !chart_holds(chart, top, state)) return false;
    if (!(states[history].flags & STATE_DEEP) && states[state].parent != top) return false;
    for (; state != top; state = states[state].parent) {
        StateId parent = states[state].parent;
        if (!(states[parent].flags & STATE_COMPOUND)) continue;
        EACH_CHILD(sibling, chart, parent) {
            if (sibling != state && memory_has(memory, sibling - top)) return false;
        }
    }
    return true;
}

static void carry_memory(const Carrier *carrier, StateId history) {
    const Match *match = carrier->match;
    const State *states = match->fresh->states.items;
    StateId old_history = match->old_state[history];
    StateId old_top = match->old->states.items[old_history].parent;
    StateId top = states[history].parent;
    uint8_t *memory = entity_memory(carrier->fresh, history);
    for (StateId old = old_top + 1; old < match->old->states.items[old_top].end; old++) {
        if (!memory_has(entity_memory(carrier->old, old_history), old - old_top)) continue;
        StateId state = match->new_state[old];
        if (!fits_memory(match->fresh, history, memory, state)) continue;
        for (; state != top; state = states[state].parent) memory_add(memory, state - top);
        memory_add(memory, 0);
    }
}

static void carry_done_events(const Carrier *carrier, MessageList list) {
    const Messages *messages = &carrier->core->play.messages;
    for (MessageId id = list_first(messages, list); id; id = list_next(messages, list, id)) {
        Message *message = message_at(messages, id);
        if (message->state != NO_STATE) message->state = carrier->match->new_state[message->state];
        if (message->state == NO_STATE) continue;
        message->event = carrier->match->fresh->states.items[message->state].done_event;
    }
}

/* False if the move has lost its target, or if the state that asked is to be entered again. */
static bool carry_pending(const Carrier *carrier, Message *message) {
    const Match *match = carrier->match;
    StateId source = message->state;
    while (match->new_state[source] == NO_STATE) source = match->old->states.items[source].parent;
    message->state = match->new_state[source];
    if (entity_marks(carrier->fresh)[message->state] & MARK_WANTED) return false;
    if (message->as.pending.move == MOVE_POP) return true;

    StateId target = match->new_state[message->as.pending.target];
    message->as.pending.target = target;
    if (target == NO_STATE) return false;
    char buffer[1];
    Text unused = stance_text_over(buffer, sizeof buffer);
    return message->as.pending.move == MOVE_TO ||
           stance_chart_can_push(carrier->core, match->fresh, target, &unused);
}

/* What refers to states from outside the block. */
static void carry_references(const Carrier *carrier) {
    Core *core = carrier->core;
    Entity *entity = carrier->fresh;
    carry_done_events(carrier, entity->raised);
    carry_done_events(carrier, entity->to_offer);
    carry_done_events(carrier, entity->deferred);
    if (entity->pending &&
        !carry_pending(carrier, message_at(&core->play.messages, entity->pending))) {
        stance_events_drop_pending(core, entity);
    }
    for (Scene *scene = entity->scenes; scene; scene = scene->next) {
        if (scene->state != NO_STATE) scene->state = carrier->match->new_state[scene->state];
    }
}

void stance_refit_swap(Core *core, Refit *refit) {
    const Match *match = refit->match;
    Entity *entity = refit->entity;
    StateRun *old_block = entity->states;
    entity->states = refit->block;
    entity->chart = match->fresh;
    refit->block = old_block;
    Entity old = refit_other(refit, match->old);
    Carrier carrier = {core, match, &old, entity};

    stance_roster_recount(entity);
    carry_references(&carrier);
    EACH_STATE(state, match->fresh) {
        StateId was = match->old_state[state];
        if (was == NO_STATE) continue;
        if (match->fresh->states.items[state].flags & STATE_HISTORY) carry_memory(&carrier, state);
        if (match->fresh->states.items[state].pick == PICK_VARIED)
            carry_last_pick(&carrier, was, state);
        if (!entity_has(entity, state)) continue;
        carry_state(&carrier, state);
        if (is_newly_done(&carrier, was, state)) {
            stance_done_announce(core, entity, state);
            entity->flags |= ENTITY_UNSETTLED;
        }
        stance_stack_forget(core, &old, was);
    }
}
