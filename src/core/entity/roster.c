#include "entity/roster.h"

#include <string.h>

#include "entity/scenes.h"
#include "step/events.h"
#include "step/press.h"
#include "step/stack.h"
#include "time/clock.h"
#include "time/wait_tree.h"

Entity *stance_roster_grow(Core *core) {
    Simulation *play = &core->play;
    uint32_t index = play->index_count + 1;
    if (!stance_wheel_reserve(&play->wheel, core->memory, index)) return NULL;
    if (index > play->pages.count * ENTITIES_PER_PAGE) {
        if (!LIST_RESERVE(core->memory, play->pages, play->pages.count + 1)) return NULL;
        Entity *page = stance_memory_new(core->memory, ENTITIES_PER_PAGE, sizeof *page);
        if (!page) return NULL;
        play->pages.items[play->pages.count++] = page;
    }
    play->index_count = index;
    Entity *entity = play_entity_at(play, index);
    entity->index = index;
    return entity;
}

bool stance_roster_add(Core *core, Entity *entity, Chart *chart) {
    Simulation *play = &core->play;
    size_t words = play->roster.count / 64 + 1;
    if (!LIST_RESERVE_UNSET(core->memory, play->roster, play->roster.count + 1) ||
        !LIST_RESERVE(core->memory, play->moving.words, words) ||
        !LIST_RESERVE(core->memory, play->deciding.words, words)) {
        return false;
    }
    entity->states = stance_memory_new(core->memory, chart->layout.size, 1);
    if (!entity->states) return false;
    entity->chart = chart;
    entity->flags = ENTITY_IN_USE;
    entity->position = (uint32_t)play->roster.count;
    play->roster.items[play->roster.count++] = entity;
    play->in_use++;
    play->living++;
    return true;
}

void stance_roster_release(Core *core, Entity *entity) {
    Simulation *play = &core->play;
    for (size_t state = 0; state < entity->chart->states.count; state++) {
        if (entity_has(entity, (StateId)state)) stance_stack_forget(core, entity, (StateId)state);
    }
    stance_events_drop_all(core, entity);
    stance_clock_forget(core, entity);
    stance_scenes_forget(core, entity);
    stance_buttons_forget(play, entity);
    payload_release(&core->payloads, entity->spawner);
    payload_release(&core->payloads, entity->as_payload);
    stance_memory_free(core->memory, entity->states, entity->chart->layout.size, 1);

    bit_set_put(&play->moving, entity->position, false);
    bit_set_put(&play->deciding, entity->position, false);
    play->roster.items[entity->position] = NULL;
    play->in_use--;
    play->living -= entity_is_alive(entity);
    *entity = (Entity){
        .index = entity->index, .generation = entity->generation + 1, .position = play->first_free};
    play->first_free = entity->index;
}

void stance_roster_recount(Entity *entity) {
    entity->movers = entity->deciders = entity->decider = 0;
    memset(entity_tag_counts(entity), 0, entity->chart->tags.count * sizeof(uint16_t));
    EACH_STATE(id, entity->chart) {
        if (entity_is_in(entity, id)) roster_count(entity, &entity->chart->states.items[id], id, 1);
    }
    if (entity->chart->sequences.count)
        *entity_ready(entity) = (Range){0, (uint32_t)entity->chart->sequences.count};
    if (entity->chart->flags & CHART_HAS_WAIT_TREE) stance_wait_tree_build(entity);
}

static void move_bit(BitSet *set, uint32_t from, uint32_t to) {
    bool is_in = set->words.items[from / 64] >> from % 64 & 1;
    bit_set_put(set, from, false);
    bit_set_put(set, to, is_in);
}

void stance_roster_compact(Core *core) {
    Simulation *play = &core->play;
    if (play->roster.count <= 2 * play->in_use) return;
    uint32_t count = 0;
    for (size_t i = 0; i < play->roster.count; i++) {
        Entity *entity = play->roster.items[i];
        if (!entity) continue;
        move_bit(&play->moving, entity->position, count);
        move_bit(&play->deciding, entity->position, count);
        entity->position = count;
        play->roster.items[count++] = entity;
    }
    play->roster.count = count;
}
