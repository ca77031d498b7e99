/* Copies the records of the surviving states from an entity's old block to its new one. A duration
 * that needs a function call is left as WAIT_FAILED, to be evaluated once callbacks may run. */
#include "migrate/refit.h"
#include "step/backlog.h"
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

/* One sequence, before and after. */
typedef struct BeatLists {
    const Beat *olds, *news;
    const uint32_t *new_beat;
    uint32_t old_count, new_count;
} BeatLists;

static BeatLists beats_of(const Match *match, uint32_t old, uint32_t fresh) {
    Range olds = match->old->sequences.items[old].beats;
    Range news = match->fresh->sequences.items[fresh].beats;
    return (BeatLists){match->old->beats.items + olds.first, match->fresh->beats.items + news.first,
                       match->new_beat + olds.first, olds.count, news.count};
}

/* A list that encloses both the old position and the new one keeps its lap count. Other lists
 * around the new position start at their first lap. */
static void carry_laps(const Carrier *carrier, const BeatLists *beats, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < to; i++) {
        const Beat *list = &beats->news[i];
        if (!list_is_open(beats->news, i, to)) continue;
        entity_laps(carrier->fresh)[list->lap] =
            (Laps){0, list->amount.ask ? LAPS_UNKNOWN : list->amount.fixed};
    }
    for (uint32_t i = 0; i < from; i++) {
        uint32_t at = beats->new_beat[i];
        if (!list_is_open(beats->olds, i, from) || at >= to || !list_is_open(beats->news, at, to))
            continue;
        Laps old = entity_laps(carrier->old)[beats->olds[i].lap];
        Laps *laps = &entity_laps(carrier->fresh)[beats->news[at].lap];
        laps->done = old.done;
        if (beats->news[at].amount.ask && beats->olds[i].amount.ask) laps->wanted = old.wanted;
    }
}

/* The new place of the first beat from `old` on that is still there, or the end. */
static uint32_t place_from(const BeatLists *beats, uint32_t old) {
    while (old < beats->old_count && beats->new_beat[old] == UNMATCHED) old++;
    return old < beats->old_count ? beats->new_beat[old] : beats->new_count;
}

static void carry_sequence(const Carrier *carrier, uint32_t sequence, Payload entry_payload) {
    uint32_t old = carrier->match->old_sequence[sequence];
    Entity *entity = carrier->fresh;
    if (old == UNMATCHED) {
        stance_sequence_start(carrier->core, entity, sequence, entry_payload);
        entity->flags |= ENTITY_UNSETTLED;
        return;
    }
    SequenceRun *run = &entity_sequences(entity)[sequence];
    *run = entity_sequences(carrier->old)[old];
    payload_retain(&carrier->core->payloads, run->payload);
    uint32_t from = run->beat;
    bool has_begun = from > 0 || run->wait.status != WAIT_READY;
    if (!has_begun || !carrier->match->fresh->sequences.items[sequence].beats.count) return;

    BeatLists beats = beats_of(carrier->match, old, sequence);
    run->beat = place_from(&beats, from);
    carry_laps(carrier, &beats, from, run->beat);
    if (from == beats.old_count) return;
    if (beats.new_beat[from] == UNMATCHED) {
        run->wait = (Wait){.status = WAIT_READY};
        entity->flags |= ENTITY_CAN_MOVE | ENTITY_UNSETTLED;
    } else if (beat_is_timed(&beats.olds[from])) {
        retime(&run->wait, beats.olds[from].amount, beats.news[run->beat].amount);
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

/* Whether a history could restore `state` together with the states that it already remembers. */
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

/* False if the move's target no longer exists, or if the state that requested it will be entered
 * again. */
static bool carry_pending(const Carrier *carrier, Message *message) {
    const Match *match = carrier->match;
    StateId source = message->state;
    while (match->new_state[source] == NO_STATE) source = match->old->states.items[source].parent;
    message->state = match->new_state[source];
    message->as.pending.lowest = message->as.pending.highest = ROOT; /* unknown */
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

/* Updates the state ids that are stored outside the entity's block. */
static void carry_references(const Carrier *carrier) {
    Core *core = carrier->core;
    Entity *entity = carrier->fresh;
    carry_done_events(carrier, entity->raised);
    carry_done_events(carrier, entity->backlog.to_offer);
    carry_done_events(carrier, entity->backlog.offered);
    stance_backlog_spread(core, entity);
    MessageList pending = entity->pending;
    for (entity->pending.last = 0; pending.last;) {
        MessageId id = list_take(&core->play.messages, &pending);
        if (carry_pending(carrier, message_at(&core->play.messages, id))) {
            list_append(&core->play.messages, &entity->pending, id);
        } else {
            events_free(core, id);
        }
    }
    for (Scene *scene = entity->scenes; scene; scene = scene->next) {
        if (scene->state != NO_STATE) scene->state = carrier->match->new_state[scene->state];
    }
}

void stance_refit_swap(Core *core, Refit *refit) {
    const Match *match = refit->match;
    Entity *entity = refit->entity;
    stance_backlog_gather(core, entity);
    StateRun *old_block = entity->states;
    entity->states = refit->block;
    entity->chart = match->fresh;
    refit->block = old_block;
    Entity old = refit_other(refit, match->old);
    Carrier carrier = {core, match, &old, entity};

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
    stance_roster_recount(entity);
}
