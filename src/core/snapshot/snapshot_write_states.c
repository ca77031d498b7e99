/* Writes an entity's states, with their timers, sequences, histories and picks. */
#include "chart/route.h"
#include "snapshot/snapshot_writer.h"

static void write_length(SnapshotWriter *writer, Ticks length) {
    write_uint(writer->out, (uint64_t)(length == TICKS_NEVER ? SAVED_NEVER : length));
}

static void write_timer(SnapshotWriter *writer, const Wait *wait) {
    write_uint(writer->out, wait->status);
    if (wait->status == WAIT_OVER) return;
    snapshot_write_ticks(writer, wait->start);
    write_length(writer, wait->length);
    write_uint(writer->out, wait->order);
}

static void write_sequence(SnapshotWriter *writer, uint32_t index, Symbol state) {
    Buffer *out = writer->out;
    const Entity *entity = writer->entity;
    const SequenceRun *run = &entity_sequences(entity)[index];
    write_uint(out, run->wait.status);
    if (run->wait.status == WAIT_OVER) return;
    write_uint(out, run->beat);
    stance_snapshot_write_payload(writer, run->payload, USE_SEQUENCE, state);

    uint32_t first = entity->chart->sequences.items[index].beats.first;
    for (uint32_t at = 0; at < run->beat; at++) {
        const Beat *beats = entity->chart->beats.items + first;
        if (!list_is_open(beats, at, run->beat)) continue;
        write_uint(out, (uint64_t)entity_laps(entity)[beats[at].lap].done);
        write_int(out, entity_laps(entity)[beats[at].lap].wanted);
    }
    if (run->wait.status == WAIT_READY) return;
    const Beat *beat = &entity->chart->beats.items[first + run->beat];
    if (beat->kind == BEAT_LIST) return;
    snapshot_write_ticks(writer, run->wait.start);
    if (!beat_is_timed(beat)) return;
    write_length(writer, run->wait.length);
    write_uint(out, run->wait.order);
    write_uint(out, run->wait.reached_one);
}

static void write_records(SnapshotWriter *writer, StateId id) {
    const Entity *entity = writer->entity;
    const State *state = &entity->chart->states.items[id];
    const StateRun *run = &entity->states[id];
    uint8_t mark = entity_marks(entity)[id];
    write_uint(writer->out, (mark & MARK_ENTER_FAILED ? SAVED_ENTER_FAILED : 0U) |
                                (mark & MARK_DONE_OWED ? SAVED_DONE_OWED : 0U));
    snapshot_write_ticks(writer, mark & MARK_SUSPENDED ? run->since : writer->clock - run->since);
    stance_snapshot_write_payload(writer, run->payload, USE_ENTRY, state->name);
    EACH_IN(i, state->timers) write_timer(writer, &entity_timers(entity)[i]);
    EACH_IN(i, state->sequences) write_sequence(writer, i, state->name);
    EACH_IN(i, state->whens) {
        if (!rule_latches(&entity->chart->rules.items[entity->chart->whens.items[i]])) continue;
        write_uint(writer->out, (entity_verdicts(entity)[i] & WHEN_HAS_PUSHED) != 0);
    }
}

/* A present state, and all that is present inside it. */
static void write_state(SnapshotWriter *writer, StateId id) {
    const Entity *entity = writer->entity;
    const Chart *chart = entity->chart;
    write_records(writer, id);
    if (chart->states.items[id].flags & STATE_COMPOUND) {
        StateId child = entity->states[id].top;
        for (; child != NO_STATE; child = entity->states[child].beneath) {
            write_uint(writer->out, child);
            write_state(writer, child);
        }
        write_uint(writer->out, ROOT);
        return;
    }
    EACH_CHILD(region, chart, id) {
        if (!(chart->states.items[region].flags & STATE_HISTORY)) write_state(writer, region);
    }
}

static void write_memories(SnapshotWriter *writer) {
    const Chart *chart = writer->entity->chart;
    if (chart->layout.memories == chart->layout.size) return;
    for (size_t id = 0; id < chart->states.count; id++) {
        const State *history = &chart->states.items[id];
        if (!(history->flags & STATE_HISTORY)) continue;
        const uint8_t *memory = entity_memory(writer->entity, (StateId)id);
        write_uint(writer->out, memory_has(memory, 0));
        if (!memory_has(memory, 0)) continue;
        unsigned parent = history->parent;
        for (unsigned state = parent + 1; state < chart->states.items[parent].end; state++) {
            if (memory_has(memory, state - parent)) write_uint(writer->out, state);
        }
        write_uint(writer->out, ROOT);
    }
}

static void write_last_picks(SnapshotWriter *writer) {
    const Chart *chart = writer->entity->chart;
    if (!chart->varied_count) return;
    EACH_STATE(state, chart) {
        if (chart->states.items[state].pick != PICK_VARIED) continue;
        write_uint(writer->out, *entity_last_pick(writer->entity, state));
    }
}

void stance_snapshot_write_states(SnapshotWriter *writer) {
    write_state(writer, ROOT);
    write_memories(writer);
    write_last_picks(writer);
}
