/* Writes a Simulation and its entities. */
#include "heapsort.h"
#include "snapshot/snapshot_writer.h"
#include "step/backlog.h"
#include "step/press.h"
#include "time/clock.h"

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

void stance_snapshot_write_name(SnapshotWriter *writer, Symbol name) {
    uint32_t number = name ? stance_index_map_get(&writer->names, name) : 0;
    if (number || !name) {
        write_uint(writer->out, number);
        return;
    }
    number = (uint32_t)writer->names.count + 1;
    snapshot_note_memory(writer,
                         stance_index_map_put(&writer->names, writer->core->memory, name, number));
    const SymbolEntry *entry = &writer->core->symbols.entries.items[name - 1];
    write_uint(writer->out, number);
    stance_write_text(writer->out, entry->text, entry->length);
}

static void add_object(SnapshotWriter *writer, Payload payload, Use use, Symbol name) {
    Object object = {payload, use, name, writer->entity};
    snapshot_note_memory(writer,
                         LIST_APPEND(writer->core->memory, writer->snapshot->objects, object));
}

void stance_snapshot_write_payload(SnapshotWriter *writer, Payload payload, Use use, Symbol name) {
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

/* ---- Entities ------------------------------------------------------------------------------- */

/* A mask of the buttons, from slot `first` on, whose press the entity received. */
static uint32_t heard_mask(const SnapshotWriter *writer, size_t first) {
    const Simulation *play = &writer->core->play;
    uint32_t mask = 0;
    for (size_t i = first; i < play->down.count && i < first + MASKED_BUTTONS; i++) {
        mask |= (uint32_t)button_was_heard(&play->down.items[i], writer->entity) << (i - first);
    }
    return mask;
}

/* How many masks are needed to cover every press that the entity received. */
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

static bool has_events(const SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    return entity->raised.last || entity->kept.last || entity->delayed || writer->backlog.count;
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
        snapshot_write_ticks(writer, scales->timed.items[i].until - from);
        write_uint(writer->out, scales->timed.items[i].order);
    }
}

/* The anchor is saved only for a scaled clock, whose rounding depends on it. */
static void write_clock(SnapshotWriter *writer) {
    const Entity *entity = writer->entity;
    bool is_scaled = entity->rate != 0 && entity->rate != 1;
    snapshot_write_ticks(writer, is_scaled ? entity->anchor : writer->clock);
    snapshot_write_ticks(writer, is_scaled ? writer->core->play.now - entity->anchored_at : 0);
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
    snapshot_note_memory(writer, stance_backlog_list(writer->core, entity, &writer->backlog));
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
    if (parts & HAS_OWN_FIELDS) stance_snapshot_write_name(writer, entity->own_fields);
    write_clock(writer);
    stance_snapshot_write_states(writer);
    if (parts & HAS_VERDICTS) write_verdicts(writer);
    if (parts & OWNS_SCENES) write_scenes(writer);
    if (parts & (HAS_PENDING | HAS_MORE_PENDING)) stance_snapshot_write_moves(writer);
    if (parts & HAS_EVENTS) stance_snapshot_write_events(writer);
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
        stance_snapshot_write_name(writer, buttons[i].name);
        if (has_players && buttons[i].name) write_uint(writer->out, buttons[i].player);
    }
}

void stance_snapshot_write(const Core *core, Snapshot *snapshot, Buffer *out) {
    const Simulation *play = &core->play;
    SnapshotWriter writer = {
        .core = core, .messages = &play->messages, .snapshot = snapshot, .out = out};
    snapshot_write_ticks(&writer, play->now);
    write_uint(out, play->last_order);
    write_uint(out, play->last_number);
    write_uint(out, play->last_ticket);
    write_buttons(&writer);
    write_roster(&writer);
    stance_snapshot_write_queue(&writer, play->queue);
    stance_snapshot_write_queue(&writer, play->woken);
    stance_index_map_free(&writer.names, core->memory);
    LIST_FREE(core->memory, writer.listed);
    LIST_FREE(core->memory, writer.backlog);
}
