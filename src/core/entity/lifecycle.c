#include "entity/lifecycle.h"

#include "entity/roster.h"
#include "entity/scenes.h"
#include "step/agenda.h"
#include "step/events.h"
#include "step/step.h"
#include "time/timers.h"

/* A spawn loop that branches would hit the chain limit again in every branch. So a run of the
 * agenda refuses further spawns once it has stopped this many loops. */
enum { MAX_LOOPS = 64 };

/* The entity's `self` as a payload, which the entity holds. 0 when memory runs out. */
static Payload self_of(Core *core, Entity *entity) {
    if (entity->as_payload) return entity->as_payload;
    PayloadCell cell = {.as.entity = entity_id(entity), .kind = PAYLOAD_ENTITY};
    Payload payload = stance_payloads_add(&core->payloads, core->memory, cell);
    if (payload && core->scripts.keep_self &&
        !core->scripts.keep_self(core->scripts.context, entity, payload)) {
        payload_release(&core->payloads, payload);
        return 0;
    }
    return entity->as_payload = payload;
}

static Result check_limits(Core *core, const Chart *chart) {
    if (chart->flags & CHART_OUTLINE) {
        return stance_calls_refuse(core, RESULT_LIMIT,
                                   "no script defines machine '%s'; only a save knew of it",
                                   core_text(core, chart->name));
    }
    Overflow *overflow = &core->play.overflow;
    bool is_overflowing =
        chart->name == overflow->machine && core->play.now == overflow->machine_at;
    if (core->play.living >= core->limits.entities || is_overflowing) {
        if (core->call.entity) {
            overflow->machine = chart->name;
            overflow->machine_at = core->play.now;
        }
        return stance_calls_refuse(core, RESULT_LIMIT,
                                   "no room for another '%s': there are %u entities (max_entities)",
                                   core_text(core, chart->name), (unsigned)core->limits.entities);
    }
    if (core->chain < core->limits.chain && core->agenda.loops < MAX_LOOPS) return RESULT_OK;
    core->agenda.loops += core->agenda.is_running;
    Text text = stance_text_over(core->refusal, sizeof core->refusal);
    stance_calls_describe_loop(core, &text);
    return RESULT_LIMIT;
}

static Entity *take_unused(Core *core, Chart *chart) {
    Simulation *play = &core->play;
    if (!play->first_free) {
        const Entity *grown = stance_roster_grow(core);
        if (!grown) return NULL;
        play->first_free = grown->index;
    }
    Entity *entity = play_entity_at(play, play->first_free);
    uint32_t next_free = entity->position;
    if (!stance_roster_add(core, entity, chart)) return NULL;
    play->first_free = next_free;
    return entity;
}

/* An entity spawned into a scene that is already over ends without entering. */
static Task first_task(const Entity *entity) {
    return entity->scene && !entity->scene->owner ? TASK_END : TASK_SETTLE;
}

Result stance_core_spawn(Core *core, Chart *chart, Entity *beside, Entity **spawned) {
    Result result = check_limits(core, chart);
    if (result != RESULT_OK) return result;
    Entity *spawner = core->call.entity;
    Scene *scene = beside ? beside->scene : NULL;
    if (spawner && (!self_of(core, spawner) || (!beside && !stance_scenes_pick(core, &scene)))) {
        return stance_calls_refuse_memory(core);
    }
    Entity *entity = take_unused(core, chart);
    if (!entity) return stance_calls_refuse_memory(core);

    entity->flags |= ENTITY_UNENTERED;
    entity->number = ++core->play.last_number;
    entity->chain = (uint16_t)(core->chain + 1);
    entity->spawner = spawner ? payload_retain(&core->payloads, spawner->as_payload) : 0;
    if (scene) stance_scenes_join(core, scene, entity);
    entity->anchored_at = core->play.now;
    entity->rate = entity->flags & ENTITY_FROZEN ? 0 : stance_core_scale(entity);
    stance_agenda_ask(core, entity, first_task(entity));
    *spawned = entity;
    return RESULT_OK;
}

static void mark_dead(Core *core, Entity *entity) {
    if (!entity_is_alive(entity)) return;
    entity->flags |= ENTITY_DEAD;
    core->play.living--;
    stance_clock_refresh(core, entity);
}

void stance_core_write_off(Core *core, Entity *entity) {
    mark_dead(core, entity);
    entity->flags |= ENTITY_ENDED;
}

void stance_lifecycle_kill(Core *core, Entity *entity) {
    if (!entity_is_alive(entity)) return;
    mark_dead(core, entity);
    /* Ending an entity spawned in this same run lengthens the chain, or a loop through `exit` would
     * never hit the limit. Ending an older entity does not, since there are only so many. */
    bool is_link = core->agenda.is_running && entity->number > core->agenda.last_old &&
                   core->chain < core->limits.chain;
    entity->chain = (uint16_t)(core->chain + is_link);
    stance_agenda_ask(core, entity, TASK_END);
}

void stance_core_despawn(Core *core, Entity *entity) {
    if (!entity_is_alive(entity)) return;
    entity->flags |= ENTITY_TELLS_SPAWNER;
    stance_lifecycle_kill(core, entity);
}

void stance_lifecycle_begin(Core *core, Entity *entity) {
    chain_allows(core, entity, entity->chain, 0);
    if (core->watchers.entering) core->watchers.entering(core->watchers.context, entity);
    entity->flags &= ~(uint32_t)ENTITY_UNENTERED;
    entity->flags |= ENTITY_UNSETTLED | ENTITY_RESCHEDULE;
    stance_step_begin_life(core, entity);
}

static void tell_spawner(Core *core, Entity *entity) {
    if (!(entity->flags & ENTITY_TELLS_SPAWNER) || !entity->spawner) return;
    Entity *spawner = core_entity(core, payload_cell(&core->payloads, entity->spawner)->as.entity);
    if (!entity_is_alive(spawner)) return;
    Symbol event = entity->chart->ended_event;
    Payload self = self_of(core, entity);
    if (self && stance_events_post(core, &core->play.queue, spawner, event, self)) {
        message_set_sender(message_at(&core->play.messages, core->play.queue.last), entity);
        return;
    }
    stance_calls_fault(core, entity, NO_STATE, entity->chart->states.items[ROOT].place,
                       "not enough memory to send '%s'", core_text(core, event));
}

void stance_lifecycle_end(Core *core, Entity *entity) {
    mark_dead(core, entity);
    uint32_t chain = entity->chain;
    bool has_entered = !(entity->flags & ENTITY_UNENTERED);
    if (has_entered) step_catch_up(core, entity);
    core->chain = entity->chain = (uint16_t)chain;
    core->call.event = 0;
    if (has_entered) stance_step_end_life(core, entity);
    entity->flags |= ENTITY_ENDED;
    tell_spawner(core, entity);
    if (core->watchers.ended) core->watchers.ended(core->watchers.context, entity);
}

void stance_lifecycle_release(Core *core, Entity *entity) {
    if (core->scripts.forget_entity) core->scripts.forget_entity(core->scripts.context, entity);
    stance_roster_release(core, entity);
}
