/* Rebuilds a Simulation and its entities. An entity's spawner and its scene's owner are older than
 * it, so they have been read already, and scenes cannot form a cycle. */
#include <float.h>

#include "entity/roster.h"
#include "entity/scenes.h"
#include "snapshot/snapshot_format.h"
#include "step/press.h"
#include "time/clock.h"
#include "time/timers.h"

/* Far beyond any real game, yet low enough that the counters can keep growing without overflow. */
#define MAX_ORDERS (UINT64_C(1) << 55)
#define MAX_NUMBERS (UINT64_C(1) << 41)
#define MAX_TICKETS (UINT64_C(1) << 62)
enum { MAX_INDEXES = 1 << 29 };

static const char BAD_COUNTER[] = "a counter is out of range";
static const char BAD_INDEX[] = "an entity's index is out of range or used twice";
static const char BAD_PLAYER[] = "a player's number is out of range";
static const char BAD_SCENE[] = "a scene is unsound";

/* ---- Small parts ---------------------------------------------------------------------------- */

Symbol stance_snapshot_read_transient_name(SnapshotReader *reader) {
    Core *core = reader->core;
    size_t number = read_up_to(reader->in, reader->names.count + 1, "a name is out of range");
    if (number <= reader->names.count) return number ? reader->names.items[number - 1] : 0;
    size_t length;
    const char *text = stance_read_text(reader->in, &length);
    Symbol name = stance_symbols_intern_transient(&core->symbols, core->memory, text, length);
    reader_check_memory(reader->in, name && LIST_APPEND(core->memory, reader->names, name));
    return name;
}

Symbol stance_snapshot_read_name(SnapshotReader *reader) {
    return symbols_keep(&reader->core->symbols, stance_snapshot_read_transient_name(reader));
}

static Payload add_payload(SnapshotReader *reader, PayloadCell cell) {
    Payload payload = stance_payloads_add(&reader->core->payloads, reader->core->memory, cell);
    reader_check_memory(reader->in, payload);
    return payload;
}

static Payload add_object(SnapshotReader *reader, PayloadKind kind) {
    Object object = {.payload = add_payload(reader, (PayloadCell){.kind = kind})};
    reader_check_memory(reader->in,
                        LIST_APPEND(reader->core->memory, reader->snapshot->objects, object));
    return object.payload;
}

Payload stance_snapshot_read_payload(SnapshotReader *reader) {
    Reader *in = reader->in;
    PayloadTag tag = (PayloadTag)read_up_to(in, TAG_OBJECT, "a payload is of an unknown kind");
    PayloadCell cell = {.as.integer = tag == TAG_TRUE, .kind = PAYLOAD_BOOLEAN};
    switch (tag) {
    case TAG_NIL: return 0;
    case TAG_OBJECT: return add_object(reader, PAYLOAD_OBJECT);
    case TAG_INTEGER:
        cell = (PayloadCell){.as.integer = read_int(in), .kind = PAYLOAD_INTEGER};
        break;
    case TAG_FLOAT:
        cell = (PayloadCell){.as.number = read_float(in), .kind = PAYLOAD_NUMBER};
        break;
    default: break;
    }
    return add_payload(reader, cell);
}

static Entity *entity_at(SnapshotReader *reader, uint64_t index) {
    const Simulation *play = &reader->core->play;
    if (!reader_check(reader->in, index - 1 < play->index_count, BAD_INDEX)) return NULL;
    return play_entity_at(play, (uint32_t)index);
}

Entity *stance_snapshot_read_known(SnapshotReader *reader, uint64_t index) {
    Entity *entity = entity_at(reader, index);
    bool is_known = entity && (entity->flags & ENTITY_IN_USE) && entity != reader->entity;
    return reader_check(reader->in, is_known, "it refers to an entity that is not there") ? entity
                                                                                          : NULL;
}

/* ---- One entity ----------------------------------------------------------------------------- */

static void read_spawner(SnapshotReader *reader) {
    uint64_t written = read_uint(reader->in);
    if (written == SPAWNER_NONE) return;
    if (written == SPAWNER_GONE) {
        reader->entity->spawner = add_object(reader, PAYLOAD_ENTITY);
        return;
    }
    Entity *spawner = stance_snapshot_read_known(reader, written - SPAWNER_GONE);
    if (!spawner) return;
    if (!spawner->as_payload) {
        PayloadCell cell = {.as.entity = entity_id(spawner), .kind = PAYLOAD_ENTITY};
        spawner->as_payload = add_payload(reader, cell);
    }
    reader->entity->spawner = payload_retain(&reader->core->payloads, spawner->as_payload);
}

static void read_membership(SnapshotReader *reader) {
    Entity *owner = stance_snapshot_read_known(reader, read_uint(reader->in));
    uint64_t state = read_uint(reader->in);
    Scene *scene = owner ? owner->scenes : NULL;
    while (scene && scene->state != state) scene = scene->next;
    if (reader_check(reader->in, scene, BAD_SCENE)) {
        stance_scenes_join(reader->core, scene, reader->entity);
    }
}

static double read_scale(SnapshotReader *reader) {
    double scale = read_float(reader->in);
    bool is_sound = scale >= 0 && scale <= DBL_MAX;
    return reader_check(reader->in, is_sound, "a time scale is out of range") ? scale : 1;
}

static void read_scales(SnapshotReader *reader) {
    Memory *memory = reader->core->memory;
    TimeScales *scales = reader->entity->scales = stance_memory_new(memory, 1, sizeof *scales);
    if (!reader_check_memory(reader->in, scales)) return;
    scales->lasting = read_scale(reader);
    uint32_t count = stance_read_count(reader->in, WORD_SIZE);
    if (!reader_check_memory(reader->in, LIST_RESERVE(memory, scales->timed, count))) return;
    Ticks from = reader->entity->flags & ENTITY_FROZEN ? 0 : reader->core->play.now;
    while (scales->timed.count < count) {
        TimedScale *timed = &scales->timed.items[scales->timed.count++];
        timed->scale = read_scale(reader);
        timed->until = from + snapshot_read_ticks(reader);
        timed->order = snapshot_read_order(reader);
    }
}

static void read_heard_mask(SnapshotReader *reader, size_t first) {
    Simulation *play = &reader->core->play;
    uint64_t mask = read_up_to(reader->in, UINT32_MAX, BAD_COUNTER);
    for (; mask; mask &= mask - 1) {
        size_t slot = first + lowest_bit(mask);
        if (slot >= play->down.count || !play->down.items[slot].name) continue;
        reader_check_memory(
            reader->in,
            stance_buttons_hear(reader->core->memory, &play->down.items[slot], reader->entity));
    }
}

static void read_heard(SnapshotReader *reader, bool has_more) {
    read_heard_mask(reader, 0);
    size_t more = has_more ? stance_read_count(reader->in, 1) : 0;
    for (size_t i = 1; i <= more; i++) read_heard_mask(reader, i * MASKED_BUTTONS);
}

static void read_clock(SnapshotReader *reader) {
    Entity *entity = reader->entity;
    Ticks now = reader->core->play.now;
    entity->rate = entity->flags & ENTITY_NOT_RUNNING ? 0 : stance_core_scale(entity);
    entity->anchor = snapshot_read_ticks(reader);
    uint64_t oldest = entity->rate == 0 || entity->rate == 1 ? 0 : (uint64_t)now;
    entity->anchored_at = now - (Ticks)read_up_to(reader->in, oldest, "a clock is unsound");
    entity->executed_to = reader->clock = clock_now(reader->core, entity);
}

static void read_scenes(SnapshotReader *reader) {
    Entity *owner = reader->entity;
    for (uint32_t left = stance_read_count(reader->in, 1); left > 0; left--) {
        StateId state = snapshot_read_state(reader);
        Scene **link = &owner->scenes;
        while (*link && (*link)->state != state) link = &(*link)->next;
        if (!reader_check(reader->in, !*link && entity_has(owner, state), BAD_SCENE)) return;
        Scene *scene = *link = stance_memory_new(reader->core->memory, 1, sizeof *scene);
        if (!reader_check_memory(reader->in, scene)) return;
        *scene = (Scene){.owner = owner,
                         .state = state,
                         .frozen = (owner->flags & ENTITY_FROZEN) || !entity_is_in(owner, state),
                         .scale = stance_core_scale(owner)};
    }
}

/* Reads an index that has not come up yet, and its generation. NULL if the reader fails. */
static Entity *read_handle(SnapshotReader *reader) {
    Entity *entity = entity_at(reader, read_uint(reader->in));
    if (!reader_check(reader->in, entity && !entity->flags && !entity->position, BAD_INDEX)) {
        return NULL;
    }
    entity->generation = (uint32_t)read_up_to(reader->in, UINT32_MAX, BAD_COUNTER);
    return entity;
}

static Entity *read_identity(SnapshotReader *reader) {
    Reader *in = reader->in;
    Snapshot *snapshot = reader->snapshot;
    Entity *entity = read_handle(reader);
    uint64_t chart = read_uint(in);
    if (!reader_check(in, entity && chart < snapshot->charts.count, "an entity has no machine")) {
        return NULL;
    }
    bool is_added = stance_roster_add(reader->core, entity, snapshot->charts.items[chart]);
    if (!reader_check_memory(in, is_added)) return NULL;

    uint64_t previous = reader->entity ? reader->entity->number : 0;
    entity->number =
        previous + read_up_to(in, reader->core->play.last_number - previous, BAD_COUNTER);
    reader_check(in, entity->number > previous, BAD_COUNTER);
    return snapshot->entities.items[snapshot->entities.count++] = entity;
}

static void read_entity(SnapshotReader *reader) {
    Reader *in = reader->in;
    Entity *entity = reader->entity = read_identity(reader);
    if (!entity) return;
    entity->chain = snapshot_read_chain(reader);
    uint64_t parts = read_up_to(in, ALL_PARTS, "an entity has unknown parts");
    if (parts & IS_HELD) entity->flags |= ENTITY_HELD;
    if (parts & FAILED_TO_DRAW) entity->flags |= ENTITY_DRAW_FAILED;
    read_spawner(reader);
    if (parts & HAS_SCENE) read_membership(reader);
    if (parts & HAS_SCALES) read_scales(reader);
    if (parts & HAS_HEARD) read_heard(reader, parts & HAS_HEARD_MORE);
    if (parts & HAS_PLAYER) entity->player = (uint8_t)read_up_to(in, MAX_PLAYER, BAD_PLAYER);
    if (parts & HAS_OWN_FIELDS) entity->own_fields = stance_snapshot_read_name(reader);
    read_clock(reader);
    stance_snapshot_read_states(reader);
    if (parts & HAS_VERDICTS) stance_snapshot_read_verdicts(reader);
    if (parts & OWNS_SCENES) read_scenes(reader);
    if (parts & HAS_PENDING) stance_snapshot_read_moves(reader, 1);
    if (parts & HAS_MORE_PENDING) stance_snapshot_read_moves(reader, stance_read_count(in, 1));
    if (parts & HAS_EVENTS) stance_snapshot_read_events(reader);
    if (in->fault) return;
    stance_roster_recount(entity);
    roster_refresh(reader->core, entity);
    stance_timers_schedule(reader->core, entity);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void read_free_list(SnapshotReader *reader, uint32_t count) {
    uint32_t *link = &reader->core->play.first_free;
    for (; count > 0; count--) {
        Entity *entity = read_handle(reader);
        if (!entity) return;
        *link = entity->index;
        link = &entity->position;
        *link = UINT32_MAX; /* marks it as taken, until the next link is set */
    }
    *link = 0;
}

static void read_roster(SnapshotReader *reader) {
    Core *core = reader->core;
    Reader *in = reader->in;
    uint32_t indexes = stance_read_count(in, 2);
    reader_check(in, indexes <= MAX_INDEXES, BAD_INDEX);
    uint32_t living = (uint32_t)read_up_to(in, indexes, BAD_INDEX);
    if (!reader_check_limit(in, living <= core->limits.entities,
                            "it has more entities than max_entities allows")) {
        return;
    }
    reader_check_memory(in, LIST_RESERVE(core->memory, reader->snapshot->entities, living) &&
                                stance_wheel_reserve(&core->play.wheel, core->memory, indexes));
    for (uint32_t i = 0; i < indexes && !in->fault; i++) {
        reader_check_memory(in, stance_roster_grow(core));
    }
    for (uint32_t i = 0; i < living && !in->fault; i++) read_entity(reader);
    reader->entity = NULL;
    read_free_list(reader, indexes - living);
}

static void read_buttons(SnapshotReader *reader) {
    Simulation *play = &reader->core->play;
    Reader *in = reader->in;
    uint64_t written = read_uint(in);
    uint64_t count = written & ~(uint64_t)BUTTONS_HAVE_PLAYERS;
    reader_check(in, count <= reader_left(in), BAD_COUNTER);
    for (; count > 0 && !in->fault; count--) {
        Button button = {.name = stance_snapshot_read_name(reader)};
        if (button.name && (written & BUTTONS_HAVE_PLAYERS)) {
            button.player = (uint8_t)read_up_to(in, MAX_PLAYER, BAD_PLAYER);
        }

        reader_check_memory(in, LIST_APPEND(reader->core->memory, play->down, button));
    }
}

void stance_snapshot_read(Core *core, Snapshot *snapshot, Reader *in) {
    Simulation *play = &core->play;
    SnapshotReader reader = {.core = core, .snapshot = snapshot, .in = in};
    play->now = snapshot_read_ticks(&reader);
    play->wheel.next_bucket = play->now >> WHEEL_BUCKET_SHIFT;
    play->last_order = read_up_to(in, MAX_ORDERS, BAD_COUNTER);
    play->last_number = read_up_to(in, MAX_NUMBERS, BAD_COUNTER);
    play->last_ticket = read_up_to(in, MAX_TICKETS, BAD_COUNTER);
    read_buttons(&reader);
    read_roster(&reader);
    stance_snapshot_read_queue(&reader, &play->queue);
    stance_snapshot_read_queue(&reader, &play->woken);
    LIST_FREE(core->memory, reader.names);
}
