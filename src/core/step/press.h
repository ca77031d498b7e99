/* The buttons that are down, and who is owed the release of each. There is no limit on them. */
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

/* The entity's index is about to be free. */
void stance_buttons_forget(Simulation *play, const Entity *entity);

#endif
