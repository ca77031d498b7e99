#include "step/agenda.h"

#include "entity/lifecycle.h"
#include "entity/roster.h"
#include "entity/scenes.h"
#include "step/deliver.h"
#include "step/events.h"
#include "step/step.h"
#include "time/timers.h"

enum { ANY_TASK = ENTITY_FIRST_TASK * ((1 << TASK_COUNT) - 1) };

/* An item of the agenda is an entity's index and one of its tasks. */
static uint32_t item_for(const Entity *entity, Task task) {
    return entity->index << 2 | task;
}

static uint32_t *link_of(const Core *core, uint32_t item) {
    return &play_entity_at(&core->play, item >> 2)->next_task[item & 3];
}

void stance_agenda_ask(Core *core, Entity *entity, Task task) {
    Agenda *agenda = &core->agenda;
    uint32_t flag = (uint32_t)ENTITY_FIRST_TASK << task;
    if (entity->flags & flag) return;
    entity->flags |= flag;
    uint32_t item = item_for(entity, task);
    *(agenda->first_asked ? link_of(core, agenda->last_asked) : &agenda->first_asked) = item;
    agenda->last_asked = item;
}

/* Brings an entity in line with its scene. One that is to freeze catches up and settles first. */
static void retime(Core *core, Entity *entity) {
    bool frozen = entity->scene && entity->scene->frozen;
    bool changes = frozen != ((entity->flags & ENTITY_FROZEN) != 0);
    if (changes && entity_is_running(entity) && step_catch_up(core, entity)) {
        entity->flags |= ENTITY_UNSETTLED;
        return;
    }
    entity->flags &= ~(uint32_t)ENTITY_RETIME;
    if (changes) stance_clock_set_frozen(core, entity, frozen);
    stance_clock_refresh(core, entity);
    if (entity->scenes) stance_agenda_ask(core, entity, TASK_SCENES);
    if (!changes || !entity_is_running(entity)) return;
    roster_refresh(core, entity);
    stance_events_wake(core, entity);
    entity->flags |= ENTITY_UNSETTLED;
}

static inline void settle_entity(Core *core, Entity *entity) {
    while (!core->agenda.first_asked) {
        if (entity->flags & ENTITY_UNSETTLED) {
            if (entity_is_running(entity) && stance_deliver_next(core, entity)) continue;
            entity->flags &= ~(uint32_t)ENTITY_UNSETTLED;
        }
        if (!(entity->flags & ENTITY_RETIME)) {
            if (entity->flags & ENTITY_RESCHEDULE) stance_timers_schedule(core, entity);
            entity->flags &= ~(uint32_t)ENTITY_RESCHEDULE;
            return;
        }
        retime(core, entity);
    }
    stance_agenda_ask(core, entity, TASK_SETTLE);
}

static void do_task(Core *core, Entity *entity, Task task) {
    if (task == TASK_SCENES) {
        stance_scenes_sync(core, entity);
    } else if (task == TASK_END) {
        stance_lifecycle_end(core, entity);
    } else if (!(entity->flags & ENTITY_ENDED)) {
        if (entity->flags & ENTITY_UNENTERED) stance_lifecycle_begin(core, entity);
        settle_entity(core, entity);
    }
}

void stance_agenda_run(Core *core) {
    Agenda *agenda = &core->agenda;
    agenda->is_running = true;
    agenda->last_old = core->play.last_number;
    for (;;) {
        if (agenda->first_asked) {
            *link_of(core, agenda->last_asked) = agenda->next;
            agenda->next = agenda->first_asked;
            agenda->first_asked = 0;
        }
        uint32_t item = agenda->next;
        if (!item) break;
        agenda->next = *link_of(core, item);

        Entity *entity = play_entity_at(&core->play, item >> 2);
        entity->flags &= ~((uint32_t)ENTITY_FIRST_TASK << (item & 3));
        do_task(core, entity, (Task)(item & 3));
        if ((entity->flags & (ENTITY_ENDED | ANY_TASK)) == ENTITY_ENDED) {
            stance_lifecycle_release(core, entity);
        }
    }
    agenda->is_running = false;
    agenda->loops = 0;
}

void stance_agenda_settle(Core *core, Entity *entity) {
    entity->flags |= ENTITY_UNSETTLED;
    settle_entity(core, entity);
    if (core->agenda.first_asked) stance_agenda_run(core);
}
