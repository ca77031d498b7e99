/* Rebuilds an entity's block. The bytes follow the tree of present states, so the set that they
 * describe is legal as long as each stack holds children of its state, each at most once. */
#include "chart/route.h"
#include "snapshot/snapshot_format.h"

static const char BAD_WAIT[] = "a timer or a sequence is unsound";

static Ticks read_length(SnapshotReader *reader) {
    Ticks length = (Ticks)read_up_to(reader->in, SAVED_NEVER, "a time is out of range");
    return length == SAVED_NEVER ? TICKS_NEVER : length;
}

static void read_timer(SnapshotReader *reader, Wait *wait) {
    wait->status = read_up_to(reader->in, WAIT_FAILED, BAD_WAIT);
    if (wait->status == WAIT_OVER) return;
    reader_check(reader->in, wait->status != WAIT_READY, BAD_WAIT);
    wait->start = snapshot_read_ticks(reader);
    wait->length = read_length(reader);
    wait->order = snapshot_read_order(reader);
}

static void read_laps(SnapshotReader *reader, Range range, uint32_t place) {
    for (uint32_t at = 0; at < place; at++) {
        const Beat *beats = reader->entity->chart->beats.items + range.first;
        if (!list_is_open(beats, at, place)) continue;
        Laps *laps = &entity_laps(reader->entity)[beats[at].lap];
        laps->done = (int64_t)read_up_to(reader->in, LAPS_FOREVER / 2, BAD_WAIT);
        laps->wanted = read_int(reader->in);
        reader_check(reader->in, laps->wanted >= 0 || laps->wanted == LAPS_UNKNOWN, BAD_WAIT);
    }
}

/* For a sequence that is stopped at a beat. */
static void read_wait(SnapshotReader *reader, const Beat *beat, Wait *wait) {
    if (beat->kind == BEAT_LIST) {
        reader_check(reader->in, wait->status == WAIT_FAILED, BAD_WAIT);
        return;
    }
    wait->start = snapshot_read_ticks(reader);
    if (!beat_is_timed(beat)) {
        bool waits = beat_kind(beat->kind)->waits;
        reader_check(reader->in, waits && wait->status == WAIT_RUNNING, BAD_WAIT);
        wait->length = TICKS_NEVER;
        return;
    }
    wait->length = read_length(reader);
    wait->order = snapshot_read_order(reader);
    wait->reached_one = read_bool(reader->in);
}

static void read_sequence(SnapshotReader *reader, uint32_t index) {
    Entity *entity = reader->entity;
    Range beats = entity->chart->sequences.items[index].beats;
    SequenceRun *run = &entity_sequences(entity)[index];
    run->wait.status = read_up_to(reader->in, WAIT_FAILED, BAD_WAIT);
    run->beat = beats.count;
    if (run->wait.status == WAIT_OVER) return;
    run->beat = (uint32_t)read_up_to(reader->in, beats.count, BAD_WAIT);
    run->payload = stance_snapshot_read_payload(reader);
    read_laps(reader, beats, run->beat);
    if (run->wait.status == WAIT_READY) {
        entity->flags |= ENTITY_CAN_MOVE;
    } else if (reader_check(reader->in, run->beat < beats.count, BAD_WAIT)) {
        read_wait(reader, &entity->chart->beats.items[beats.first + run->beat], &run->wait);
    }
}

static void read_records(SnapshotReader *reader, StateId id, bool is_active) {
    Entity *entity = reader->entity;
    const State *state = &entity->chart->states.items[id];
    uint64_t notes = read_up_to(reader->in, ALL_SAVED_MARKS, "a state has unknown marks");
    entity_marks(entity)[id] = (uint8_t)((is_active ? MARK_ACTIVE : MARK_SUSPENDED) |
                                         (notes & SAVED_ENTER_FAILED ? MARK_ENTER_FAILED : 0) |
                                         (notes & SAVED_DONE_OWED ? MARK_DONE_OWED : 0));
    Ticks elapsed = snapshot_read_ticks(reader);
    entity->states[id] = (StateRun){.since = is_active ? reader->clock - elapsed : elapsed,
                                    .payload = stance_snapshot_read_payload(reader),
                                    .top = NO_STATE,
                                    .beneath = NO_STATE};
    EACH_IN(i, state->timers) read_timer(reader, &entity_timers(entity)[i]);
    EACH_IN(i, state->sequences) read_sequence(reader, i);
    EACH_IN(i, state->whens) {
        if (!rule_latches(&entity->chart->rules.items[entity->chart->whens.items[i]])) continue;
        if (read_bool(reader->in)) entity_verdicts(entity)[i] = WHEN_HAS_PUSHED;
    }
}

static void read_state(SnapshotReader *reader, StateId id, bool is_active);

/* From the top down. */
static void read_stack(SnapshotReader *reader, StateId parent, bool is_active) {
    Entity *entity = reader->entity;
    StateId *link = &entity->states[parent].top;
    for (StateId child; (child = snapshot_read_state(reader)) != ROOT; is_active = false) {
        const State *state = &entity->chart->states.items[child];
        bool fits = state->parent == parent && !(state->flags & STATE_HISTORY);
        if (!reader_check(reader->in, fits && !entity_has(entity, child), "a stack is unsound")) {
            return;
        }
        *link = child;
        read_state(reader, child, is_active);
        link = &entity->states[child].beneath;
    }
    reader_check(reader->in, entity->states[parent].top != NO_STATE, "a stack is empty");
}

static void read_state(SnapshotReader *reader, StateId id, bool is_active) {
    const Chart *chart = reader->entity->chart;
    read_records(reader, id, is_active);
    if (chart->states.items[id].flags & STATE_COMPOUND) {
        read_stack(reader, id, is_active);
        return;
    }
    EACH_CHILD(region, chart, id) {
        if (!(chart->states.items[region].flags & STATE_HISTORY)) {
            read_state(reader, region, is_active);
        }
    }
}

/* Remembered states come in order, each inside another remembered state. So requiring a compound
 * state's child to come straight after it ensures that there is only one. */
static void read_memory(SnapshotReader *reader, StateId history) {
    const Chart *chart = reader->entity->chart;
    const State *states = chart->states.items;
    StateId outer = states[history].parent;
    uint8_t *memory = entity_memory(reader->entity, history);
    memory_add(memory, 0);
    for (StateId previous = outer, state; (state = snapshot_read_state(reader)) != ROOT;
         previous = state) {
        StateId parent = states[state].parent;
        bool fits = state > previous && chart_holds(chart, outer, state) &&
                    !(states[state].flags & STATE_HISTORY) && memory_has(memory, parent - outer) &&
                    (parent == previous || (states[parent].flags & STATE_PARALLEL));
        if (!reader_check(reader->in, fits, "a history is unsound")) return;
        memory_add(memory, state - outer);
    }
}

static void read_last_pick(SnapshotReader *reader, StateId state) {
    StateId child = *entity_last_pick(reader->entity, state) = snapshot_read_state(reader);
    reader_check(reader->in,
                 child == ROOT || reader->entity->chart->states.items[child].parent == state,
                 "a state has picked what is not its child");
}

void stance_snapshot_read_states(SnapshotReader *reader) {
    const Chart *chart = reader->entity->chart;
    read_state(reader, ROOT, true);
    for (StateId id = ROOT; chart->layout.memories < chart->layout.size && id < chart->states.count;
         id++) {
        bool is_history = chart->states.items[id].flags & STATE_HISTORY;
        if (is_history && read_bool(reader->in)) read_memory(reader, id);
    }
    for (StateId id = ROOT; chart->varied_count && id < chart->states.count; id++) {
        if (chart->states.items[id].pick == PICK_VARIED) read_last_pick(reader, id);
    }
}

void stance_snapshot_read_verdicts(SnapshotReader *reader) {
    const Entity *entity = reader->entity;
    const Chart *chart = entity->chart;
    for (size_t i = 0; i < chart->whens.count; i++) {
        if (!entity_has(entity, chart->rules.items[chart->whens.items[i]].state)) continue;
        entity_verdicts(entity)[i] |=
            (uint8_t)read_up_to(reader->in, VERDICT_LATCHED, "a `when` is unsound");
    }
}
