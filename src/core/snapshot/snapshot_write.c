#include "chart/route.h"
#include "heapsort.h"
#include "snapshot/snapshot_format.h"
#include "step/backlog.h"
#include "step/press.h"
#include "time/clock.h"

typedef struct SnapshotWriter {
    const Core *core;
    const Messages *messages;
    Snapshot *snapshot;
    Buffer *out;
    IndexMap names; /* from a symbol to its number in the bytes */
    MessageIds listed;
    MessageIds backlog;   /* of the entity being written */
    const Entity *entity; /* being written */
    Ticks clock;          /* its time */
} SnapshotWriter;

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

static void note_memory(SnapshotWriter *writer, bool allocated) {
    if (!allocated) writer->out->no_memory = true;
}

/* Only a clock that has been sped past its 100 years strays outside the range. */
static void write_ticks(SnapshotWriter *writer, Ticks ticks) {
    write_uint(writer->out, ticks < 0 ? 0 : (uint64_t)(ticks < TICKS_MAX ? ticks : TICKS_MAX));
}

static void write_length(SnapshotWriter *writer, Ticks length) {
    write_uint(writer->out, (uint64_t)(length == TICKS_NEVER ? SAVED_NEVER : length));
}

static void write_name(SnapshotWriter *writer, Symbol name) {
    uint32_t number = name ? stance_index_map_get(&writer->names, name) : 0;
    if (number || !name) {
        write_uint(writer->out, number);
        return;
    }
    number = (uint32_t)writer->names.count + 1;
    note_memory(writer, stance_index_map_put(&writer->names, writer->core->memory, name, number));
    const SymbolEntry *entry = &writer->core->symbols.entries.items[name - 1];
    write_uint(writer->out, number);
    stance_write_text(writer->out, entry->text, entry->length);
}

static void add_object(SnapshotWriter *writer, Payload payload, Use use, Symbol name) {
    Object object = {payload, use, name, writer->entity};
    note_memory(writer, LIST_APPEND(writer->core->memory, writer->snapshot->objects, object));
}

static void write_payload(SnapshotWriter *writer, Payload payload, Use use, Symbol name) {
    Buffer *out = writer->out;
    if (!payload) {
        write_uint(out, TAG_NIL);
        return;
    }
    const PayloadCell *cell = payload_cell(&writer->core->payloads, payload);
    switch (cell->kind) {
    case PAYLOAD_BOOLEAN: write_uint(out, cell->as.integer ? TAG_TRUE : TAG_FALSE); break;
    case PAYLOAD_INTEGER:
        write_uint(out, TAG_INTEGER);
        write_int(out, cell->as.integer);
        break;
    case PAYLOAD_NUMBER:
        write_uint(out, TAG_FLOAT);
        write_float(out, cell->as.number);
        break;
    default:
        write_uint(out, TAG_OBJECT);
        add_object(writer, payload, use, name);
        break;
    }
}

/* ---- States --------------------------------------------------------------------------------- */

static void write_timer(SnapshotWriter *writer, const Wait *wait) {
    write_uint(writer->out, wait->status);
    if (wait->status == WAIT_OVER) return;
    write_ticks(writer, wait->start);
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
    write_payload(writer, run->payload, USE_SEQUENCE, state);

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
    write_ticks(writer, run->wait.start);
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
    write_ticks(writer, mark & MARK_SUSPENDED ? run->since : writer->clock - run->since);
    write_payload(writer, run->payload, USE_ENTRY, state->name);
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

/* ---- Events --------------------------------------------------------------------------------- */

typedef bool (*IsStale)(const SnapshotWriter *writer, const Message *message);
typedef void (*WriteMessage)(SnapshotWriter *writer, const Message *message);

static bool has_no_receiver(const SnapshotWriter *writer, const Message *message) {
    return !core_entity(writer->core, message->as.to);
}

static void write_event(SnapshotWriter *writer, const Message *message) {
    write_name(writer, message->event);
    write_payload(writer, message->payload, USE_EVENT, message->event);
    write_uint(writer->out, message->chain + (message->sender ? HAS_SENDER : 0U));
    if (message->sender) {
        write_uint(writer->out, message->sender);
        write_name(writer, message->sender_machine);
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
    write_ticks(writer, message->as.deferred.arrived);
    bool expires = message->as.deferred.expires != TICKS_NEVER;
    write_uint(writer->out, expires);
    if (expires) write_ticks(writer, message->as.deferred.expires - writer->clock);
}

static void write_delayed(SnapshotWriter *writer, const Message *message) {
    write_event(writer, message);
    write_ticks(writer, message->as.delayed.due - writer->clock);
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
        note_memory(writer, LIST_APPEND(writer->core->memory, writer->listed, id));
    }
    write_listed(writer, write);
}

static bool was_sent_first(const void *context, const void *left, const void *right) {
    return message_at(context, *(const MessageId *)left)->as.delayed.ticket <
           message_at(context, *(const MessageId *)right)->as.delayed.ticket;
}

/* Those yet to be offered, and then the older ones. */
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

static void write_events(SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    write_list(writer, entity->raised, NULL, write_raised);
    write_backlog(writer);
    write_list(writer, entity->kept, NULL, write_event);
    for (MessageId id = entity->delayed; id; id = stance_delayed_next(writer->messages, id)) {
        note_memory(writer, LIST_APPEND(writer->core->memory, writer->listed, id));
    }
    stance_heapsort(writer->listed.items, writer->listed.count, sizeof(MessageId), was_sent_first,
                    writer->messages);
    write_listed(writer, write_delayed);
}

static bool has_events(const SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    return entity->raised.last || entity->kept.last || entity->delayed || writer->backlog.count;
}

static void write_move(SnapshotWriter *writer, const Message *message) {
    write_uint(writer->out, message->as.pending.move);
    if (message->as.pending.move != MOVE_POP) write_uint(writer->out, message->as.pending.target);
    write_uint(writer->out, message->state);
    write_payload(writer, message->payload, USE_MOVE, 0);
    write_name(writer, message->as.pending.place.file);
    write_uint(writer->out, message->as.pending.place.line);
}

/* ---- Entities ------------------------------------------------------------------------------- */

/* The slots from `first` on of the buttons whose press it heard, as a mask. */
static uint32_t heard_mask(const SnapshotWriter *writer, size_t first) {
    const Simulation *play = &writer->core->play;
    uint32_t mask = 0;
    for (size_t i = first; i < play->down.count && i < first + MASKED_BUTTONS; i++) {
        mask |= (uint32_t)button_was_heard(&play->down.items[i], writer->entity) << (i - first);
    }
    return mask;
}

/* How many masks it takes to hold them all. */
static size_t heard_mask_count(const SnapshotWriter *writer) {
    size_t count = (writer->core->play.down.count + MASKED_BUTTONS - 1) / MASKED_BUTTONS;
    while (count && !heard_mask(writer, (count - 1) * MASKED_BUTTONS)) count--;
    return count;
}

static void write_heard(SnapshotWriter *writer) {
    size_t count = heard_mask_count(writer);
    write_uint(writer->out, heard_mask(writer, 0));
    if (count > 1) write_uint(writer->out, count - 1);
    for (size_t i = 1; i < count; i++)
        write_uint(writer->out, heard_mask(writer, i * MASKED_BUTTONS));
}

static bool has_verdicts(const Entity *entity) {
    const Chart *chart = entity->chart;
    for (size_t i = 0; i < chart->whens.count; i++) {
        StateId state = chart->rules.items[chart->whens.items[i]].state;
        if ((entity_verdicts(entity)[i] & VERDICT_BITS) && entity_has(entity, state)) return true;
    }
    return false;
}

static void write_verdicts(SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    const Chart *chart = entity->chart;
    for (size_t i = 0; i < chart->whens.count; i++) {
        if (!entity_has(entity, chart->rules.items[chart->whens.items[i]].state)) continue;
        write_uint(writer->out, entity_verdicts(entity)[i] & VERDICT_BITS);
    }
}

static unsigned parts_of(const SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    const TimeScales *scales = entity->scales;
    unsigned parts = 0;
    if (entity->flags & ENTITY_HELD) parts |= IS_HELD;
    if (entity->flags & ENTITY_DRAW_FAILED) parts |= FAILED_TO_DRAW;
    if (entity->scene) parts |= HAS_SCENE;
    if (scales && (scales->lasting != 1 || scales->timed.count)) parts |= HAS_SCALES;
    size_t masks = heard_mask_count(writer);
    if (masks) parts |= masks > 1 ? HAS_HEARD | HAS_HEARD_MORE : HAS_HEARD;
    if (entity->player) parts |= HAS_PLAYER;
    if (entity->own_fields) parts |= HAS_OWN_FIELDS;
    if (has_verdicts(entity)) parts |= HAS_VERDICTS;
    if (entity->scenes) parts |= OWNS_SCENES;
    if (entity->pending.last) {
        bool is_one = list_first(writer->messages, entity->pending) == entity->pending.last;
        parts |= is_one ? HAS_PENDING : HAS_MORE_PENDING;
    }
    if (has_events(writer)) parts |= HAS_EVENTS;
    return parts;
}

static void write_spawner(SnapshotWriter *writer) {
    const Core *core = writer->core;
    Payload payload = writer->entity->spawner;
    if (!payload) {
        write_uint(writer->out, SPAWNER_NONE);
        return;
    }
    const Entity *spawner = core_entity(core, payload_cell(&core->payloads, payload)->as.entity);
    write_uint(writer->out, SPAWNER_GONE + (spawner ? spawner->index : 0));
    if (!spawner) add_object(writer, payload, USE_SPAWNER, 0);
}

static void write_scales(SnapshotWriter *writer) {
    const TimeScales *scales = writer->entity->scales;
    Ticks from = writer->entity->flags & ENTITY_FROZEN ? 0 : writer->core->play.now;
    write_float(writer->out, scales->lasting);
    write_uint(writer->out, scales->timed.count);
    for (size_t i = 0; i < scales->timed.count; i++) {
        write_float(writer->out, scales->timed.items[i].scale);
        write_ticks(writer, scales->timed.items[i].until - from);
        write_uint(writer->out, scales->timed.items[i].order);
    }
}

/* A scaled clock rounds from its anchor, so only then does it matter where that lies. */
static void write_clock(SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    bool is_scaled = entity->rate != 0 && entity->rate != 1;
    write_ticks(writer, is_scaled ? entity->anchor : writer->clock);
    write_ticks(writer, is_scaled ? writer->core->play.now - entity->anchored_at : 0);
}

static void write_scenes(SnapshotWriter *writer) {
    size_t count = 0;
    for (const Scene *scene = writer->entity->scenes; scene; scene = scene->next) count++;
    write_uint(writer->out, count);
    for (const Scene *scene = writer->entity->scenes; scene; scene = scene->next) {
        write_uint(writer->out, scene->state);
    }
}

static void write_entity(SnapshotWriter *writer, const Entity *entity, uint64_t previous_number) {
    Buffer *out = writer->out;
    writer->entity = entity;
    writer->clock = clock_now(writer->core, entity);
    writer->backlog.count = 0;
    note_memory(writer, stance_backlog_list(writer->core, entity, &writer->backlog));
    unsigned parts = parts_of(writer);
    write_uint(out, entity->index);
    write_uint(out, entity->generation);
    write_uint(out,
               stance_index_map_get(&writer->snapshot->chart_numbers, entity->chart->revision) - 1);
    write_uint(out, entity->number - previous_number);
    write_uint(out, entity->chain);
    write_uint(out, parts);
    write_spawner(writer);
    if (parts & HAS_SCENE) {
        write_uint(out, entity->scene->owner->index);
        write_uint(out, entity->scene->state);
    }
    if (parts & HAS_SCALES) write_scales(writer);
    if (parts & HAS_HEARD) write_heard(writer);
    if (parts & HAS_PLAYER) write_uint(out, entity->player);
    if (parts & HAS_OWN_FIELDS) write_name(writer, entity->own_fields);
    write_clock(writer);
    write_state(writer, ROOT);
    write_memories(writer);
    write_last_picks(writer);
    if (parts & HAS_VERDICTS) write_verdicts(writer);
    if (parts & OWNS_SCENES) write_scenes(writer);
    if (parts & HAS_PENDING) write_move(writer, message_at(writer->messages, entity->pending.last));
    if (parts & HAS_MORE_PENDING) write_list(writer, entity->pending, NULL, write_move);
    if (parts & HAS_EVENTS) write_events(writer);
}

static void write_roster(SnapshotWriter *writer) {
    const Simulation *play = &writer->core->play;
    const Snapshot *snapshot = writer->snapshot;
    write_uint(writer->out, play->index_count);
    write_uint(writer->out, snapshot->entities.count);
    for (size_t i = 0; i < snapshot->entities.count; i++) {
        uint64_t previous_number = i ? snapshot->entities.items[i - 1]->number : 0;
        write_entity(writer, snapshot->entities.items[i], previous_number);
    }
    for (uint32_t index = play->first_free; index; index = play_entity_at(play, index)->position) {
        write_uint(writer->out, index);
        write_uint(writer->out, play_entity_at(play, index)->generation);
    }
}

static void write_buttons(SnapshotWriter *writer) {
    const Button *buttons = writer->core->play.down.items;
    size_t count = writer->core->play.down.count;
    while (count && !buttons[count - 1].name) count--;
    bool has_players = false;
    for (size_t i = 0; i < count; i++) has_players |= buttons[i].name && buttons[i].player;
    write_uint(writer->out, count + (has_players ? BUTTONS_HAVE_PLAYERS : 0U));
    for (size_t i = 0; i < count; i++) {
        write_name(writer, buttons[i].name);
        if (has_players && buttons[i].name) write_uint(writer->out, buttons[i].player);
    }
}

void stance_snapshot_write(const Core *core, Snapshot *snapshot, Buffer *out) {
    const Simulation *play = &core->play;
    SnapshotWriter writer = {
        .core = core, .messages = &play->messages, .snapshot = snapshot, .out = out};
    write_ticks(&writer, play->now);
    write_uint(out, play->last_order);
    write_uint(out, play->last_number);
    write_uint(out, play->last_ticket);
    write_buttons(&writer);
    write_roster(&writer);
    write_list(&writer, play->queue, has_no_receiver, write_queued);
    write_list(&writer, play->woken, has_no_receiver, write_queued);
    stance_index_map_free(&writer.names, core->memory);
    LIST_FREE(core->memory, writer.listed);
    LIST_FREE(core->memory, writer.backlog);
}
