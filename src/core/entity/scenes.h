/* Scenes: who belongs where, and how freezing, time scales and ending pass from an owner to its
 * members. Each passes down one level a task, so it takes linear time at any depth. */
#ifndef STANCE_SCENES_H
#define STANCE_SCENES_H

#include "core.h"

/* Finds the scene for what the running callback spawns, or NULL. False when memory runs out. */
bool stance_scenes_pick(Core *core, Scene **scene);

/* Makes an entity the last member, frozen if the scene is. */
void stance_scenes_join(Core *core, Scene *scene, Entity *entity);

/* Whether an entity counts as running for a broadcast. Members are told to freeze or thaw only once
 * the step ends, so this goes by their owners' states. Ask it of every entity, in spawn order. */
bool stance_scenes_admit_broadcast(const Entity *entity);

/* Marks the scene states that a leg is about to exit, down to `beneath` on its stack. */
void stance_scenes_mark_leaving(Entity *entity, Leg leg, StateId beneath);

/* A state has exited. It may own a scene without STATE_SCENE, if an edit took that away. */
void stance_scenes_close(Core *core, Entity *owner, StateId state);

/* The task: tells the members of an owner's scenes what has changed. */
void stance_scenes_sync(Core *core, Entity *owner);

/* Takes an entity that is being released out of its scene, and disowns its own. */
void stance_scenes_forget(Core *core, Entity *entity);

#endif
