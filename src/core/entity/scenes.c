#include "entity/scenes.h"

#include "entity/lifecycle.h"
#include "step/agenda.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `Entity *member` is a declaration */
#define EACH_MEMBER(member, core, scene)                                                           \
    for (Entity *member = member_at(core, (scene)->first_member); member;                          \
         (member) = member_at(core, (member)->next_member))
/* NOLINTEND(bugprone-macro-parentheses) */

static Entity *member_at(const Core *core, uint32_t index) {
    return index ? play_entity_at(&core->play, index) : NULL;
}

/* Higher is better: first scenes that are not in another region than the caller, then those of the
 * nearest other region, and among equals the innermost. */
static uint32_t scene_rank(const Chart *chart, StateId caller, StateId scene) {
    const State *states = chart->states.items;
    StateId meeting = chart_meeting(chart, caller, scene);
    bool is_apart = chart_are_apart(chart, caller, scene);
    uint32_t nearness = is_apart ? states[meeting].depth + 1U : UINT16_MAX;
    return nearness << 16 | states[scene].depth;
}

/* Whether a present state would be active if `caller` were active and had nothing pushed over
 * it. */
static bool goes_with(const Entity *entity, StateId caller, StateId state) {
    const State *states = entity->chart->states.items;
    StateId meeting = chart_meeting(entity->chart, caller, state);
    if (meeting == state) return true;
    if (meeting != caller && !(states[meeting].flags & STATE_PARALLEL)) return false;
    if (entity_is_in(entity, state)) return true;
    for (; state != meeting; state = states[state].parent) {
        bool is_stacked = states[state].flags & STATE_STACKED;
        if (is_stacked && entity->states[states[state].parent].top != state) return false;
    }
    return true;
}

static StateId scene_state_for(const Core *core, const Entity *entity, StateId caller) {
    const Chart *chart = entity->chart;
    StateId best = NO_STATE;
    for (size_t i = 0; i < chart->scenes.count; i++) {
        StateId state = chart->scenes.items[i];
        uint8_t mark = entity_marks(entity)[state];
        if (!(mark & MARK_PRESENT) || (mark & MARK_LEAVING)) continue;
        if (core->is_refitting ? !goes_with(entity, caller, state) : !(mark & MARK_ACTIVE))
            continue;
        if (best == NO_STATE ||
            scene_rank(chart, caller, state) > scene_rank(chart, caller, best)) {
            best = state;
        }
    }
    return best;
}

static bool should_be_frozen(const Scene *scene) {
    return (scene->owner->flags & ENTITY_FROZEN) || !entity_is_in(scene->owner, scene->state);
}

bool stance_scenes_pick(Core *core, Scene **scene) {
    Entity *owner = core->call.entity;
    StateId state = scene_state_for(core, owner, core->call.state);
    if (state == NO_STATE) {
        *scene = owner->scene;
        return true;
    }
    Scene **link = &owner->scenes;
    while (*link && (*link)->state != state) link = &(*link)->next;
    if (!*link) {
        *link = stance_memory_new(core->memory, 1, sizeof **link);
        if (!*link) return false;
        **link = (Scene){.owner = owner, .state = state, .scale = stance_core_scale(owner)};
        (*link)->frozen = should_be_frozen(*link);
    }
    *scene = *link;
    return true;
}

void stance_scenes_join(Core *core, Scene *scene, Entity *entity) {
    Entity *last = member_at(core, scene->last_member);
    entity->scene = scene;
    entity->previous_member = scene->last_member;
    entity->next_member = 0;
    *(last ? &last->next_member : &scene->first_member) = entity->index;
    scene->last_member = entity->index;
    if (scene->frozen) entity->flags |= ENTITY_FROZEN;
}

bool stance_scenes_admit_broadcast(const Entity *entity) {
    const Scene *home = entity->scene;
    bool frozen = home && (home->owner ? home->bars_broadcast : home->frozen);
    for (Scene *scene = entity->scenes; scene; scene = scene->next) {
        scene->bars_broadcast = scene->state == NO_STATE
                                    ? scene->frozen
                                    : frozen || !entity_is_in(entity, scene->state);
    }
    return !frozen && !(entity->flags & (ENTITY_HELD | ENTITY_DEAD));
}

static void mark_range(Entity *entity, StateId first, StateId end) {
    for (StateId state = first; state < end; state++) {
        bool is_scene = entity->chart->states.items[state].flags & STATE_SCENE;
        if (is_scene && entity_has(entity, state)) entity_marks(entity)[state] |= MARK_LEAVING;
    }
}

void stance_scenes_mark_leaving(Entity *entity, Leg leg, StateId beneath) {
    if (beneath == NO_STATE) {
        mark_range(entity, leg.first, leg.end);
        return;
    }
    StateId state = entity->states[leg.parent].top;
    for (; state != beneath; state = entity->states[state].beneath) {
        mark_range(entity, state, entity->chart->states.items[state].end);
    }
}

void stance_scenes_close(Core *core, Entity *owner, StateId state) {
    for (Scene *scene = owner->scenes; scene; scene = scene->next) {
        if (scene->state != state) continue;
        scene->state = NO_STATE;
        stance_agenda_ask(core, owner, TASK_SCENES);
    }
}

static void free_if_unused(Core *core, Scene *scene) {
    if (!scene->owner && !scene->first_member)
        stance_memory_free(core->memory, scene, 1, sizeof *scene);
}

static void disown(Core *core, Scene **link) {
    Scene *scene = *link;
    *link = scene->next;
    scene->owner = NULL;
    scene->next = NULL;
    scene->state = NO_STATE;
    free_if_unused(core, scene);
}

static void retime_members(Core *core, Scene *scene) {
    bool frozen = should_be_frozen(scene);
    double scale = stance_core_scale(scene->owner);
    if (frozen == scene->frozen && scale == scene->scale) return;
    scene->frozen = frozen;
    scene->scale = scale;
    EACH_MEMBER(member, core, scene) {
        if (!entity_is_alive(member)) continue;
        member->flags |= ENTITY_RETIME;
        if (!(member->flags & ENTITY_UNENTERED)) member->chain = scene->owner->chain;
        stance_agenda_ask(core, member, TASK_SETTLE);
    }
}

void stance_scenes_sync(Core *core, Entity *owner) {
    core->chain = owner->chain;
    for (Scene **link = &owner->scenes; *link;) {
        Scene *scene = *link;
        if (scene->state == NO_STATE) {
            EACH_MEMBER(member, core, scene) stance_lifecycle_kill(core, member);
            disown(core, link);
        } else {
            retime_members(core, scene);
            link = &scene->next;
        }
    }
}

void stance_scenes_forget(Core *core, Entity *entity) {
    while (entity->scenes) disown(core, &entity->scenes);
    Scene *scene = entity->scene;
    if (!scene) return;
    Entity *previous = member_at(core, entity->previous_member);
    Entity *next = member_at(core, entity->next_member);
    *(previous ? &previous->next_member : &scene->first_member) = entity->next_member;
    *(next ? &next->previous_member : &scene->last_member) = entity->previous_member;
    entity->scene = NULL;
    free_if_unused(core, scene);
}
