/* The buttons that are down, and which entities must get the release of each. Any number may be
 * down. */
#ifndef STANCE_PRESS_H
#define STANCE_PRESS_H

#include "core.h"

static inline bool button_was_heard(const Button *button, const Entity *entity) {
    size_t word = entity->index / 64;
    return word < button->heard_by.words.capacity &&
           (button->heard_by.words.items[word] >> entity->index % 64 & 1);
}

/* False when memory runs out. */
bool stance_buttons_hear(Memory *memory, Button *button, const Entity *entity);

/* Call before the entity's index is freed. */
void stance_buttons_forget(Simulation *play, const Entity *entity);

#endif
