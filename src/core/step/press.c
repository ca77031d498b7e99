/* Presses and releases, which unlike broadcasts must neither act twice nor get lost in a pause. */
#include "step/press.h"

#include "calls.h"
#include "entity/roster.h"
#include "step/deliver.h"
#include "step/events.h"

bool stance_buttons_hear(Memory *memory, Button *button, const Entity *entity) {
    if (!LIST_RESERVE(memory, button->heard_by.words, entity->index / 64 + 1)) return false;
    bit_set_put(&button->heard_by, entity->index, true);
    return true;
}

/* Returns whether the entity had received the press. */
static bool forget_press(Button *button, const Entity *entity) {
    if (!button || !button_was_heard(button, entity)) return false;
    bit_set_put(&button->heard_by, entity->index, false);
    return true;
}

void stance_buttons_forget(Simulation *play, const Entity *entity) {
    for (size_t i = 0; i < play->down.count; i++) forget_press(&play->down.items[i], entity);
}

static Button *find_button(const Simulation *play, Symbol name, uint8_t player) {
    for (size_t i = 0; i < play->down.count; i++) {
        Button *button = &play->down.items[i];
        if (button->name == name && (!name || button->player == player)) return button;
    }
    return NULL;
}

/* NULL when memory runs out. */
static Button *hold_down(Core *core, const Input *input) {
    Simulation *play = &core->play;
    Button *button = find_button(play, input->button, input->player);
    if (!button) button = find_button(play, 0, 0);
    if (!button) {
        if (!LIST_APPEND(core->memory, play->down, (Button){0})) return NULL;
        button = &play->down.items[play->down.count - 1];
    }
    button->name = symbols_keep(&core->symbols, input->button);
    button->player = input->player;

    return button;
}

static bool players_meet(uint8_t a, uint8_t b) {
    return !a || !b || a == b;
}

bool stance_core_is_down(const Core *core, Symbol button, uint8_t player) {
    for (size_t i = 0; button && i < core->play.down.count; i++) {
        const Button *down = &core->play.down.items[i];
        if (down->name == button && players_meet(down->player, player)) return true;
    }
    return false;
}

static bool is_in_audience(const Entity *entity, const Input *input) {
    return (entity->flags & ENTITY_IN_PRESS) && players_meet(entity->player, input->player);
}

/* False when memory runs out. */
static bool give(Core *core, Entity *entity, const Input *input) {
    MessageList one = {0};
    core->chain = 0;
    if (!stance_events_post(core, &one, entity, input->event, input->payload)) return false;
    stance_deliver_arrival(core, entity, one.last);
    return true;
}

static void press_on(Core *core, Entity *entity, const Input *input, Button *button) {
    EntityId id = entity_id(entity);
    bool is_noted = !input->button || (button && stance_buttons_hear(core->memory, button, entity));
    entity->flags &= ~(uint32_t)ENTITY_CHANGED;
    if (!is_noted || !give(core, entity, input)) {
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
        Button *button = inputs[i].button ? hold_down(core, &inputs[i]) : NULL;
        for (size_t at = 0; at < play->roster.count; at++) {
            Entity *entity = play->roster.items[at];
            if (entity && is_in_audience(entity, &inputs[i]) && entity_is_running(entity)) {
                press_on(core, entity, &inputs[i], button);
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
        Button *button =
            inputs[i].button ? find_button(play, inputs[i].button, inputs[i].player) : NULL;
        if (button) button->name = 0;

        for (size_t at = 0; at < play->roster.count; at++) {
            Entity *entity = play->roster.items[at];
            if (!entity || !(forget_press(button, entity) || is_in_audience(entity, &inputs[i])))
                continue;
            all_given &= give(core, entity, &inputs[i]);
        }
    }
    mark_audience(play, false);
    stance_deliver_queue(core);
    core_end(core);
    return all_given ? RESULT_OK : stance_calls_refuse_memory(core);
}
