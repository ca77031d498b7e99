/* Presses and releases, which unlike broadcasts must neither act twice nor get lost in a pause. */
#include "calls.h"
#include "step/deliver.h"
#include "step/events.h"

/* The bit that stands for a button while it is down, or 0. */
static uint32_t bit_of(const Simulation *play, Symbol button) {
    for (unsigned slot = 0; button && slot < BUTTON_COUNT; slot++) {
        if (play->buttons[slot] == button) return UINT32_C(1) << slot;
    }
    return 0;
}

static uint32_t hold_down(Simulation *play, Symbol button) {
    for (unsigned slot = 0; button && slot < BUTTON_COUNT && !bit_of(play, button); slot++) {
        if (!play->buttons[slot]) play->buttons[slot] = button;
    }
    return bit_of(play, button);
}

static void let_go(Simulation *play, Symbol button) {
    for (unsigned slot = 0; slot < BUTTON_COUNT; slot++) {
        if (play->buttons[slot] == button) play->buttons[slot] = 0;
    }
}

/* False when memory runs out. */
static bool give(Core *core, Entity *entity, const Input *input) {
    MessageList one = {0};
    core->chain = 0;
    if (!stance_events_post(core, &one, entity, input->event, input->payload)) return false;
    stance_deliver_arrival(core, entity, one.last);
    return true;
}

static void press_on(Core *core, Entity *entity, const Input *input, uint32_t bit) {
    EntityId id = entity_id(entity);
    entity->heard |= bit;
    entity->flags &= ~(uint32_t)ENTITY_CHANGED;
    if (!give(core, entity, input)) {
        stance_calls_fault(core, entity, NO_STATE, entity->chart->states.items[ROOT].place,
                           "not enough memory for '%s'", core_text(core, input->event));
    }
    if (core_entity(core, id) && (entity->flags & ENTITY_CHANGED)) {
        entity->flags &= ~(uint32_t)ENTITY_IN_PRESS;
    }
}

static void mark_audience(Simulation *play, bool is_starting) {
    for (size_t i = 0; i < play->roster.count; i++) {
        Entity *entity = play->roster.items[i];
        if (!entity) continue;
        entity->flags &= ~(uint32_t)ENTITY_IN_PRESS;
        if (is_starting && entity_is_running(entity)) entity->flags |= ENTITY_IN_PRESS;
    }
}

void stance_core_press(Core *core, const Input *inputs, size_t count) {
    Simulation *play = &core->play;
    core_begin(core);
    stance_deliver_queue(core);
    mark_audience(play, true);
    for (size_t i = 0; i < count; i++) {
        uint32_t bit = hold_down(play, inputs[i].button);
        for (size_t at = 0; at < play->roster.count; at++) {
            Entity *entity = play->roster.items[at];
            if (entity && (entity->flags & ENTITY_IN_PRESS) && entity_is_running(entity)) {
                press_on(core, entity, &inputs[i], bit);
            }
        }
    }
    mark_audience(play, false);
    stance_deliver_queue(core);
    core_end(core);
}

Result stance_core_release(Core *core, const Input *inputs, size_t count) {
    Simulation *play = &core->play;
    bool all_given = true;
    core_begin(core);
    stance_deliver_queue(core);
    mark_audience(play, true);
    for (size_t i = 0; i < count; i++) {
        uint32_t bit = bit_of(play, inputs[i].button);
        let_go(play, inputs[i].button);
        for (size_t at = 0; at < play->roster.count; at++) {
            Entity *entity = play->roster.items[at];
            if (!entity || !((entity->flags & ENTITY_IN_PRESS) || (entity->heard & bit))) continue;
            entity->heard &= ~bit;
            all_given &= give(core, entity, &inputs[i]);
        }
    }
    mark_audience(play, false);
    stance_deliver_queue(core);
    core_end(core);
    return all_given ? RESULT_OK : stance_calls_refuse_memory(core);
}
