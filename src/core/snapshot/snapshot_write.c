#include "chart/route.h"
#include "heapsort.h"
#include "snapshot/snapshot_format.h"
#include "time/clock.h"

typedef struct Scribe {
    const Core *core;
    const Messages *messages;
    Snapshot *snapshot;
    Buffer *out;
    IndexMap names; /* from a symbol to its number in the bytes */
    LIST(MessageId) listed;
    const Entity *entity; /* being written */
    Ticks clock;          /* its time */
} Scribe;

/* ---- The survey ----------------------------------------------------------------------------- */

static bool chart_precedes(const void *context, const void *left, const void *right) {
    return strcmp(core_text(context, (*(Chart *const *)left)->name),
                  core_text(context, (*(Chart *const *)right)->name)) < 0;
}

static bool add_chart(const Core *core, Snapshot *snapshot, Chart *chart) {
    return stance_index_map_get(&snapshot->chart_numbers, chart->revision) ||
           (LIST_APPEND(core->memory, snapshot->charts, chart) &&
            stance_index_map_put(&snapshot->chart_numbers, core->memory, chart->revision, 1));
}

static bool number_charts(const Core *core, Snapshot *snapshot) {
    stance_heapsort(snapshot->charts.items, snapshot->charts.count, sizeof(Chart *), chart_precedes,
                    core);
    for (uint32_t number = 1; number <= snapshot->charts.count; number++) {
        uint64_t revision = snapshot->charts.items[number - 1]->revision;
        if (!stance_index_map_put(&snapshot->chart_numbers, core->memory, revision, number)) {
            return false;
        }
    }
    return true;
}

bool stance_snapshot_survey(const Core *core, Snapshot *snapshot) {
    const Simulation *play = &core->play;
    if (!LIST_RESERVE(core->memory, snapshot->entities, play->in_use)) return false;
    for (size_t i = 0; i < play->roster.count; i++) {
        Entity *entity = play->roster.items[i];
        if (!entity) continue;
        snapshot->entities.items[snapshot->entities.count++] = entity;
        if (entity->flags & ENTITY_HELD) snapshot->has_held = true;
        if (!add_chart(core, snapshot, entity->chart)) return false;
    }
    return number_charts(core, snapshot);
}

void stance_snapshot_free(Memory *memory, Snapshot *snapshot) {
    LIST_FREE(memory, snapshot->charts);
    stance_index_map_free(&snapshot->chart_numbers, memory);
    LIST_FREE(memory, snapshot->entities);
    LIST_FREE(memory, snapshot->objects);
}

/* ---- Small parts ---------------------------------------------------------------------------- */

static void note_memory(Scribe *scribe, bool allocated) {
    if (!allocated) scribe->out->no_memory = true;
}

/* Only a clock that has been sped past its 100 years strays outside the range. */
static void write_ticks(Scribe *scribe, Ticks ticks) {
    write_uint(scribe->out, ticks < 0 ? 0 : (uint64_t)(ticks < TICKS_MAX ? ticks : TICKS_MAX));
}

static void write_name(Scribe *scribe, Symbol name) {
    uint32_t number = name ? stance_index_map_get(&scribe->names, name) : 0;
    if (number || !name) {
        write_uint(scribe->out, number);
        return;
    }
    number = (uint32_t)scribe->names.count + 1;
    note_memory(scribe, stance_index_map_put(&scribe->names, scribe->core->memory, name, number));
    const SymbolEntry *entry = &scribe->core->symbols.entries.items[name - 1];
    write_uint(scribe->out, number);
    stance_write_text(scribe->out, entry->text, entry->length);
}

static void add_object(Scribe *scribe, Payload payload, Use use, Symbol name) {
    Object object = {payload, use, name, scribe->entity};
    note_memory(scribe, LIST_APPEND(scribe->core->memory, scribe->snapshot->objects, object));
}

static void write_payload(Scribe *scribe, Payload payload, Use use, Symbol name) {
    Buffer *out = scribe->out;
    if (!payload) {
        write_uint(out, CARRIES_NIL);
        return;
    }
    const PayloadCell *cell = payload_cell(&scribe->core->payloads, payload);
    switch (cell->kind) {
    case PAYLOAD_BOOLEAN: write_uint(out, cell->as.integer ? CARRIES_TRUE : CARRIES_FALSE); break;
    case PAYLOAD_INTEGER:
        write_uint(out, CARRIES_INTEGER);
        write_int(out, cell->as.integer);
        break;
    case PAYLOAD_NUMBER:
        write_uint(out, CARRIES_FLOAT);
        write_float(out, cell->as.number);
        break;
    default:
        write_uint(out, CARRIES_OBJECT);
        add_object(scribe, payload, use, name);
        break;
    }
}

/* ---- States --------------------------------------------------------------------------------- */

static void write_timer(Scribe *scribe, const Wait *wait) {
    write_uint(scribe->out, wait->status);
    if (wait->status == WAIT_OVER) return;
    write_ticks(scribe, wait->start);
    write_ticks(scribe, wait->length);
    write_uint(scribe->out, wait->order);
}

static void write_sequence(Scribe *scribe, uint32_t index, Symbol state) {
    Buffer *out = scribe->out;
    const Entity *entity = scribe->entity;
    const SequenceRun *run = &entity_sequences(entity)[index];
    write_uint(out, run->wait.status);
    if (run->wait.status == WAIT_OVER) return;
    write_uint(out, run->beat);
    write_payload(scribe, run->payload, USE_SEQUENCE, state);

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
    write_ticks(scribe, run->wait.start);
    if (!beat_is_timed(beat)) return;
    write_ticks(scribe, run->wait.length);
    write_uint(out, run->wait.order);
    write_uint(out, run->wait.reached_one);
}

static void write_records(Scribe *scribe, StateId id) {
    const Entity *entity = scribe->entity;
    const State *state = &entity->chart->states.items[id];
    const StateRun *run = &entity->states[id];
    uint8_t mark = entity_marks(entity)[id];
    write_uint(scribe->out, (mark & MARK_ENTER_FAILED ? NOTE_ENTER_FAILED : 0U) |
                                (mark & MARK_DONE_OWED ? NOTE_DONE_OWED : 0U));
    write_ticks(scribe, mark & MARK_SUSPENDED ? run->since : scribe->clock - run->since);
    write_payload(scribe, run->payload, USE_ENTRY, state->name);
    EACH_IN(i, state->timers) write_timer(scribe, &entity_timers(entity)[i]);
    EACH_IN(i, state->sequences) write_sequence(scribe, i, state->name);
    if (!(state->flags & STATE_LATCHES)) return;
    EACH_IN(i, state->rules) {
        const Rule *rule = &entity->chart->rules.items[i];
        if (rule_latches(rule)) write_uint(scribe->out, entity_latches(entity)[rule->latch]);
    }
}

/* A present state, and all that is present inside it. */
static void write_state(Scribe *scribe, StateId id) {
    const Entity *entity = scribe->entity;
    const Chart *chart = entity->chart;
    write_records(scribe, id);
    if (chart->states.items[id].flags & STATE_COMPOUND) {
        StateId child = entity->states[id].top;
        for (; child != NO_STATE; child = entity->states[child].beneath) {
            write_uint(scribe->out, child);
            write_state(scribe, child);
        }
        write_uint(scribe->out, ROOT);
        return;
    }
    EACH_CHILD(region, chart, id) {
        if (!(chart->states.items[region].flags & STATE_HISTORY)) write_state(scribe, region);
    }
}

static void write_memories(Scribe *scribe) {
    const Chart *chart = scribe->entity->chart;
    if (chart->layout.memories == chart->layout.size) return;
    for (size_t id = 0; id < chart->states.count; id++) {
        const State *history = &chart->states.items[id];
        if (!(history->flags & STATE_HISTORY)) continue;
        const uint8_t *memory = entity_memory(scribe->entity, (StateId)id);
        write_uint(scribe->out, memory_has(memory, 0));
        if (!memory_has(memory, 0)) continue;
        unsigned parent = history->parent;
        for (unsigned state = parent + 1; state < chart->states.items[parent].end; state++) {
            if (memory_has(memory, state - parent)) write_uint(scribe->out, state);
        }
        write_uint(scribe->out, ROOT);
    }
}

/* ---- Events --------------------------------------------------------------------------------- */

typedef bool (*IsStale)(const Scribe *scribe, const Message *message);
typedef void (*WriteMessage)(Scribe *scribe, const Message *message);

static bool has_expired(const Scribe *scribe, const Message *message) {
    return message->as.deferred.expires < scribe->clock;
}

static bool has_no_receiver(const Scribe *scribe, const Message *message) {
    return !core_entity(scribe->core, message->as.to);
}

static void write_event(Scribe *scribe, const Message *message) {
    write_name(scribe, message->event);
    write_payload(scribe, message->payload, USE_EVENT, message->event);
    write_uint(scribe->out, message->chain);
    write_uint(scribe->out, message->order);
}

static void write_queued(Scribe *scribe, const Message *message) {
    scribe->entity = core_entity(scribe->core, message->as.to);
    write_uint(scribe->out, scribe->entity->index);
    write_event(scribe, message);
}

static void write_done_state(Scribe *scribe, const Message *message) {
    write_uint(scribe->out, message->state == NO_STATE ? 0 : message->state + 1U);
}

static void write_raised(Scribe *scribe, const Message *message) {
    write_event(scribe, message);
    write_done_state(scribe, message);
    if (message->state != NO_STATE) write_uint(scribe->out, message->as.by_name_only);
}

static void write_deferred(Scribe *scribe, const Message *message) {
    write_event(scribe, message);
    write_done_state(scribe, message);
    write_ticks(scribe, message->as.deferred.arrived);
    bool expires = message->as.deferred.expires != TICKS_NEVER;
    write_uint(scribe->out, expires);
    if (expires) write_ticks(scribe, message->as.deferred.expires - scribe->clock);
}

static void write_delayed(Scribe *scribe, const Message *message) {
    write_event(scribe, message);
    write_ticks(scribe, message->as.delayed.due - scribe->clock);
    write_uint(scribe->out, message->as.delayed.ticket);
}

static void write_listed(Scribe *scribe, WriteMessage write) {
    write_uint(scribe->out, scribe->listed.count);
    for (size_t i = 0; i < scribe->listed.count; i++) {
        write(scribe, message_at(scribe->messages, scribe->listed.items[i]));
    }
    scribe->listed.count = 0;
}

/* `is_stale` may be NULL. */
static void write_list(Scribe *scribe, MessageList list, IsStale is_stale, WriteMessage write) {
    const Messages *messages = scribe->messages;
    for (MessageId id = list_first(messages, list); id; id = list_next(messages, list, id)) {
        if (is_stale && is_stale(scribe, message_at(messages, id))) continue;
        note_memory(scribe, LIST_APPEND(scribe->core->memory, scribe->listed, id));
    }
    write_listed(scribe, write);
}

static bool was_sent_first(const void *context, const void *left, const void *right) {
    return message_at(context, *(const MessageId *)left)->as.delayed.ticket <
           message_at(context, *(const MessageId *)right)->as.delayed.ticket;
}

static void write_events(Scribe *scribe) {
    const Entity *entity = scribe->entity;
    write_list(scribe, entity->raised, NULL, write_raised);
    write_list(scribe, entity->to_offer, has_expired, write_deferred);
    write_list(scribe, entity->deferred, has_expired, write_deferred);
    write_list(scribe, entity->kept, NULL, write_event);
    for (MessageId id = entity->delayed; id; id = stance_delayed_next(scribe->messages, id)) {
        note_memory(scribe, LIST_APPEND(scribe->core->memory, scribe->listed, id));
    }
    stance_heapsort(scribe->listed.items, scribe->listed.count, sizeof(MessageId), was_sent_first,
                    scribe->messages);
    write_listed(scribe, write_delayed);
}

static bool any_unexpired(const Scribe *scribe, MessageList list) {
    const Messages *messages = scribe->messages;
    for (MessageId id = list_first(messages, list); id; id = list_next(messages, list, id)) {
        if (!has_expired(scribe, message_at(messages, id))) return true;
    }
    return false;
}

static bool has_events(const Scribe *scribe) {
    const Entity *entity = scribe->entity;
    return entity->raised.last || entity->kept.last || entity->delayed ||
           any_unexpired(scribe, entity->to_offer) || any_unexpired(scribe, entity->deferred);
}

static void write_pending(Scribe *scribe) {
    const Message *message = message_at(scribe->messages, scribe->entity->pending);
    write_uint(scribe->out, message->as.pending.move);
    if (message->as.pending.move != MOVE_POP) write_uint(scribe->out, message->as.pending.target);
    write_uint(scribe->out, message->state);
    write_payload(scribe, message->payload, USE_MOVE, 0);
    write_name(scribe, message->as.pending.place.file);
    write_uint(scribe->out, message->as.pending.place.line);
}

/* ---- Entities ------------------------------------------------------------------------------- */

static unsigned traits_of(const Scribe *scribe) {
    const Entity *entity = scribe->entity;
    const Pace *pace = entity->pace;
    unsigned traits = 0;
    if (entity->flags & ENTITY_HELD) traits |= IS_HELD;
    if (entity->flags & ENTITY_DRAW_FAILED) traits |= FAILED_TO_DRAW;
    if (entity->scene) traits |= HAS_SCENE;
    if (pace && (pace->lasting != 1 || pace->passing.count)) traits |= HAS_PACE;
    if (entity->heard) traits |= HAS_HEARD;
    if (entity->scenes) traits |= OWNS_SCENES;
    if (entity->pending) traits |= HAS_PENDING;
    if (has_events(scribe)) traits |= HAS_EVENTS;
    return traits;
}

static void write_spawner(Scribe *scribe) {
    const Core *core = scribe->core;
    Payload payload = scribe->entity->spawner;
    if (!payload) {
        write_uint(scribe->out, SPAWNER_NONE);
        return;
    }
    const Entity *spawner = core_entity(core, payload_cell(&core->payloads, payload)->as.entity);
    write_uint(scribe->out, SPAWNER_GONE + (spawner ? spawner->index : 0));
    if (!spawner) add_object(scribe, payload, USE_SPAWNER, 0);
}

static void write_pace(Scribe *scribe) {
    const Pace *pace = scribe->entity->pace;
    Ticks from = scribe->entity->flags & ENTITY_FROZEN ? 0 : scribe->core->play.now;
    write_float(scribe->out, pace->lasting);
    write_uint(scribe->out, pace->passing.count);
    for (size_t i = 0; i < pace->passing.count; i++) {
        write_float(scribe->out, pace->passing.items[i].scale);
        write_ticks(scribe, pace->passing.items[i].until - from);
        write_uint(scribe->out, pace->passing.items[i].order);
    }
}

/* A scaled clock rounds from its anchor, so only then does it matter where that lies. */
static void write_clock(Scribe *scribe) {
    const Entity *entity = scribe->entity;
    bool is_scaled = entity->rate != 0 && entity->rate != 1;
    write_ticks(scribe, is_scaled ? entity->anchor : scribe->clock);
    write_ticks(scribe, is_scaled ? scribe->core->play.now - entity->anchored_at : 0);
}

static void write_scenes(Scribe *scribe) {
    size_t count = 0;
    for (const Scene *scene = scribe->entity->scenes; scene; scene = scene->next) count++;
    write_uint(scribe->out, count);
    for (const Scene *scene = scribe->entity->scenes; scene; scene = scene->next) {
        write_uint(scribe->out, scene->state);
    }
}

static void write_entity(Scribe *scribe, const Entity *entity, uint64_t previous_number) {
    Buffer *out = scribe->out;
    scribe->entity = entity;
    scribe->clock = clock_now(scribe->core, entity);
    unsigned traits = traits_of(scribe);
    write_uint(out, entity->index);
    write_uint(out, entity->generation);
    write_uint(out,
               stance_index_map_get(&scribe->snapshot->chart_numbers, entity->chart->revision) - 1);
    write_uint(out, entity->number - previous_number);
    write_uint(out, entity->chain);
    write_uint(out, traits);
    write_spawner(scribe);
    if (traits & HAS_SCENE) {
        write_uint(out, entity->scene->owner->index);
        write_uint(out, entity->scene->state);
    }
    if (traits & HAS_PACE) write_pace(scribe);
    if (traits & HAS_HEARD) write_uint(out, entity->heard);
    write_clock(scribe);
    write_state(scribe, ROOT);
    write_memories(scribe);
    if (traits & OWNS_SCENES) write_scenes(scribe);
    if (traits & HAS_PENDING) write_pending(scribe);
    if (traits & HAS_EVENTS) write_events(scribe);
}

static void write_roster(Scribe *scribe) {
    const Simulation *play = &scribe->core->play;
    const Snapshot *snapshot = scribe->snapshot;
    write_uint(scribe->out, play->index_count);
    write_uint(scribe->out, snapshot->entities.count);
    for (size_t i = 0; i < snapshot->entities.count; i++) {
        uint64_t previous_number = i ? snapshot->entities.items[i - 1]->number : 0;
        write_entity(scribe, snapshot->entities.items[i], previous_number);
    }
    for (uint32_t index = play->first_free; index; index = play_entity_at(play, index)->position) {
        write_uint(scribe->out, index);
        write_uint(scribe->out, play_entity_at(play, index)->generation);
    }
}

void stance_snapshot_write(const Core *core, Snapshot *snapshot, Buffer *out) {
    const Simulation *play = &core->play;
    Scribe scribe = {.core = core, .messages = &play->messages, .snapshot = snapshot, .out = out};
    write_ticks(&scribe, play->now);
    write_uint(out, play->last_order);
    write_uint(out, play->last_number);
    write_uint(out, play->last_ticket);
    size_t buttons = BUTTON_COUNT;
    while (buttons && !play->buttons[buttons - 1]) buttons--;
    write_uint(out, buttons);
    for (size_t i = 0; i < buttons; i++) write_name(&scribe, play->buttons[i]);
    write_roster(&scribe);
    write_list(&scribe, play->queue, has_no_receiver, write_queued);
    write_list(&scribe, play->woken, has_no_receiver, write_queued);
    stance_index_map_free(&scribe.names, core->memory);
    LIST_FREE(core->memory, scribe.listed);
}
