/* Rebuilds a Play and its entities. An entity's spawner and its scene's owner are older than it, so
 * they have been read already, and scenes cannot form a cycle. */
#include <float.h>

#include "entity/roster.h"
#include "entity/scenes.h"
#include "snapshot/snapshot_format.h"
#include "time/clock.h"
#include "time/timers.h"

/* Far beyond any real game, and far enough from the ends of their fields to go on counting. */
#define MAX_ORDERS (UINT64_C(1) << 55)
#define MAX_NUMBERS (UINT64_C(1) << 41)
#define MAX_TICKETS (UINT64_C(1) << 62)
enum { MAX_INDEXES = 1 << 29 };

static const char BAD_COUNTER[] = "a counter is out of range";
static const char BAD_INDEX[] = "an entity's index is out of range or used twice";
static const char BAD_SCENE[] = "a scene is unsound";

/* ---- Small parts ---------------------------------------------------------------------------- */

Symbol stance_rebuild_name(Rebuild *rebuild) {
    Core *core = rebuild->core;
    size_t number = read_up_to(rebuild->in, rebuild->names.count + 1, "a name is out of range");
    if (number <= rebuild->names.count) return number ? rebuild->names.items[number - 1] : 0;
    size_t length;
    const char *text = stance_read_text(rebuild->in, &length);
    Symbol name = stance_symbols_intern(&core->symbols, core->memory, text, length);
    reader_check_memory(rebuild->in, name && LIST_APPEND(core->memory, rebuild->names, name));
    return name;
}

static Payload add_payload(Rebuild *rebuild, PayloadCell cell) {
    Payload payload = stance_payloads_add(&rebuild->core->payloads, rebuild->core->memory, cell);
    reader_check_memory(rebuild->in, payload);
    return payload;
}

static Payload add_object(Rebuild *rebuild, PayloadKind kind) {
    Object object = {.payload = add_payload(rebuild, (PayloadCell){.kind = kind})};
    reader_check_memory(rebuild->in,
                        LIST_APPEND(rebuild->core->memory, rebuild->snapshot->objects, object));
    return object.payload;
}

Payload stance_rebuild_payload(Rebuild *rebuild) {
    Reader *in = rebuild->in;
    Carried carried = (Carried)read_up_to(in, CARRIES_OBJECT, "a payload is of an unknown kind");
    PayloadCell cell = {.as.integer = carried == CARRIES_TRUE, .kind = PAYLOAD_BOOLEAN};
    switch (carried) {
    case CARRIES_NIL: return 0;
    case CARRIES_OBJECT: return add_object(rebuild, PAYLOAD_OBJECT);
    case CARRIES_INTEGER:
        cell = (PayloadCell){.as.integer = read_int(in), .kind = PAYLOAD_INTEGER};
        break;
    case CARRIES_FLOAT:
        cell = (PayloadCell){.as.number = read_float(in), .kind = PAYLOAD_NUMBER};
        break;
    default: break;
    }
    return add_payload(rebuild, cell);
}

static Entity *entity_at(Rebuild *rebuild, uint64_t index) {
    const Simulation *play = &rebuild->core->play;
    if (!reader_check(rebuild->in, index - 1 < play->index_count, BAD_INDEX)) return NULL;
    return play_entity_at(play, (uint32_t)index);
}

Entity *stance_rebuild_known(Rebuild *rebuild, uint64_t index) {
    Entity *entity = entity_at(rebuild, index);
    bool is_known = entity && (entity->flags & ENTITY_IN_USE) && entity != rebuild->entity;
    return reader_check(rebuild->in, is_known, "it refers to an entity that is not there") ? entity
                                                                                           : NULL;
}

/* ---- One entity ----------------------------------------------------------------------------- */

static void read_spawner(Rebuild *rebuild) {
    uint64_t written = read_uint(rebuild->in);
    if (written == SPAWNER_NONE) return;
    if (written == SPAWNER_GONE) {
        rebuild->entity->spawner = add_object(rebuild, PAYLOAD_ENTITY);
        return;
    }
    Entity *spawner = stance_rebuild_known(rebuild, written - SPAWNER_GONE);
    if (!spawner) return;
    if (!spawner->as_payload) {
        PayloadCell cell = {.as.entity = entity_id(spawner), .kind = PAYLOAD_ENTITY};
        spawner->as_payload = add_payload(rebuild, cell);
    }
    rebuild->entity->spawner = payload_retain(&rebuild->core->payloads, spawner->as_payload);
}

static void read_membership(Rebuild *rebuild) {
    Entity *owner = stance_rebuild_known(rebuild, read_uint(rebuild->in));
    uint64_t state = read_uint(rebuild->in);
    Scene *scene = owner ? owner->scenes : NULL;
    while (scene && scene->state != state) scene = scene->next;
    if (reader_check(rebuild->in, scene, BAD_SCENE)) {
        stance_scenes_join(rebuild->core, scene, rebuild->entity);
    }
}

static double read_scale(Rebuild *rebuild) {
    double scale = read_float(rebuild->in);
    bool is_sound = scale >= 0 && scale <= DBL_MAX;
    return reader_check(rebuild->in, is_sound, "a time scale is out of range") ? scale : 1;
}

static void read_pace(Rebuild *rebuild) {
    Memory *memory = rebuild->core->memory;
    Pace *pace = rebuild->entity->pace = stance_memory_new(memory, 1, sizeof *pace);
    if (!reader_check_memory(rebuild->in, pace)) return;
    pace->lasting = read_scale(rebuild);
    uint32_t count = stance_read_count(rebuild->in, WORD_SIZE);
    if (!reader_check_memory(rebuild->in, LIST_RESERVE(memory, pace->passing, count))) return;
    Ticks from = rebuild->entity->flags & ENTITY_FROZEN ? 0 : rebuild->core->play.now;
    while (pace->passing.count < count) {
        PassingScale *passing = &pace->passing.items[pace->passing.count++];
        passing->scale = read_scale(rebuild);
        passing->until = from + rebuild_ticks(rebuild);
        passing->order = rebuild_order(rebuild);
    }
}

static void read_clock(Rebuild *rebuild) {
    Entity *entity = rebuild->entity;
    Ticks now = rebuild->core->play.now;
    entity->rate = entity->flags & ENTITY_NOT_RUNNING ? 0 : stance_core_scale(entity);
    entity->anchor = rebuild_ticks(rebuild);
    uint64_t oldest = entity->rate == 0 || entity->rate == 1 ? 0 : (uint64_t)now;
    entity->anchored_at = now - (Ticks)read_up_to(rebuild->in, oldest, "a clock is unsound");
    entity->executed_to = rebuild->clock = clock_now(rebuild->core, entity);
}

static void read_scenes(Rebuild *rebuild) {
    Entity *owner = rebuild->entity;
    for (uint32_t left = stance_read_count(rebuild->in, 1); left > 0; left--) {
        StateId state = rebuild_state(rebuild);
        Scene **link = &owner->scenes;
        while (*link && (*link)->state != state) link = &(*link)->next;
        if (!reader_check(rebuild->in, !*link && entity_has(owner, state), BAD_SCENE)) return;
        Scene *scene = *link = stance_memory_new(rebuild->core->memory, 1, sizeof *scene);
        if (!reader_check_memory(rebuild->in, scene)) return;
        *scene = (Scene){.owner = owner,
                         .state = state,
                         .frozen = (owner->flags & ENTITY_FROZEN) || !entity_is_in(owner, state),
                         .scale = stance_core_scale(owner)};
    }
}

/* Reads an index that has not come up yet, and its generation. NULL if the reader fails. */
static Entity *read_handle(Rebuild *rebuild) {
    Entity *entity = entity_at(rebuild, read_uint(rebuild->in));
    if (!reader_check(rebuild->in, entity && !entity->flags && !entity->position, BAD_INDEX)) {
        return NULL;
    }
    entity->generation = (uint32_t)read_up_to(rebuild->in, UINT32_MAX, BAD_COUNTER);
    return entity;
}

static Entity *enlist(Rebuild *rebuild) {
    Reader *in = rebuild->in;
    Snapshot *snapshot = rebuild->snapshot;
    Entity *entity = read_handle(rebuild);
    uint64_t chart = read_uint(in);
    if (!reader_check(in, entity && chart < snapshot->charts.count, "an entity has no machine")) {
        return NULL;
    }
    bool enlisted = stance_roster_enlist(rebuild->core, entity, snapshot->charts.items[chart]);
    if (!reader_check_memory(in, enlisted)) return NULL;

    uint64_t previous = rebuild->entity ? rebuild->entity->number : 0;
    entity->number =
        previous + read_up_to(in, rebuild->core->play.last_number - previous, BAD_COUNTER);
    reader_check(in, entity->number > previous, BAD_COUNTER);
    return snapshot->entities.items[snapshot->entities.count++] = entity;
}

static void read_entity(Rebuild *rebuild) {
    Reader *in = rebuild->in;
    Entity *entity = rebuild->entity = enlist(rebuild);
    if (!entity) return;
    entity->chain = rebuild_chain(rebuild);
    uint64_t traits = read_up_to(in, ALL_TRAITS, "an entity has unknown traits");
    if (traits & IS_HELD) entity->flags |= ENTITY_HELD;
    if (traits & FAILED_TO_DRAW) entity->flags |= ENTITY_DRAW_FAILED;
    read_spawner(rebuild);
    if (traits & HAS_SCENE) read_membership(rebuild);
    if (traits & HAS_PACE) read_pace(rebuild);
    if (traits & HAS_HEARD) entity->heard = (uint32_t)read_up_to(in, UINT32_MAX, BAD_COUNTER);
    read_clock(rebuild);
    stance_rebuild_states(rebuild);
    if (traits & OWNS_SCENES) read_scenes(rebuild);
    if (traits & HAS_PENDING) stance_rebuild_pending(rebuild);
    if (traits & HAS_EVENTS) stance_rebuild_events(rebuild);
    if (in->fault) return;
    stance_roster_refresh(rebuild->core, entity);
    stance_timers_schedule(rebuild->core, entity);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void read_free_list(Rebuild *rebuild, uint32_t count) {
    uint32_t *link = &rebuild->core->play.first_free;
    for (; count > 0; count--) {
        Entity *entity = read_handle(rebuild);
        if (!entity) return;
        *link = entity->index;
        link = &entity->position;
        *link = UINT32_MAX; /* so that it shows as taken, until it has a successor */
    }
    *link = 0;
}

static void read_roster(Rebuild *rebuild) {
    Core *core = rebuild->core;
    Reader *in = rebuild->in;
    uint32_t indexes = stance_read_count(in, 2);
    reader_check(in, indexes <= MAX_INDEXES, BAD_INDEX);
    uint32_t living = (uint32_t)read_up_to(in, indexes, BAD_INDEX);
    if (!reader_check_limit(in, living <= core->limits.entities,
                            "it has more entities than max_entities allows")) {
        return;
    }
    reader_check_memory(in, LIST_RESERVE(core->memory, rebuild->snapshot->entities, living) &&
                                stance_wheel_reserve(&core->play.wheel, core->memory, indexes));
    for (uint32_t i = 0; i < indexes && !in->fault; i++) {
        reader_check_memory(in, stance_roster_grow(core));
    }
    for (uint32_t i = 0; i < living && !in->fault; i++) read_entity(rebuild);
    rebuild->entity = NULL;
    read_free_list(rebuild, indexes - living);
}

void stance_snapshot_read(Core *core, Snapshot *snapshot, Reader *in) {
    Simulation *play = &core->play;
    Rebuild rebuild = {.core = core, .snapshot = snapshot, .in = in};
    play->now = rebuild_ticks(&rebuild);
    play->wheel.next_bucket = play->now >> WHEEL_BUCKET_SHIFT;
    play->last_order = read_up_to(in, MAX_ORDERS, BAD_COUNTER);
    play->last_number = read_up_to(in, MAX_NUMBERS, BAD_COUNTER);
    play->last_ticket = read_up_to(in, MAX_TICKETS, BAD_COUNTER);
    size_t buttons = read_up_to(in, BUTTON_COUNT, BAD_COUNTER);
    for (size_t i = 0; i < buttons; i++) play->buttons[i] = stance_rebuild_name(&rebuild);
    read_roster(&rebuild);
    stance_rebuild_queue(&rebuild, &play->queue);
    stance_rebuild_queue(&rebuild, &play->woken);
    LIST_FREE(core->memory, rebuild.names);
}
