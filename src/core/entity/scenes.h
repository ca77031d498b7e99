/* Scenes: which entities belong to each, and how freezing, time scales and ending propagate from an
 * owner to its members. Each task propagates one level, so the total time is linear at any
 * depth. */
#ifndef STANCE_SCENES_H
#define STANCE_SCENES_H

#include "core.h"

/* Finds the scene for what the running callback spawns, or NULL. False when memory runs out. */
bool stance_scenes_pick(Core *core, Scene **scene);

/* Makes an entity the last member, frozen if the scene is. */
void stance_scenes_join(Core *core, Scene *scene, Entity *entity);

/* Whether an entity counts as running for a broadcast. Members are frozen or thawed only once the
 * step ends, so this looks at their owners' states instead. Call it for every entity, in spawn
 * order. */
bool stance_scenes_admit_broadcast(const Entity *entity);

/* Marks the scene states that a leg is about to exit, down to `beneath` on its stack. */
void stance_scenes_mark_leaving(Entity *entity, Leg leg, StateId beneath);

/* Closes the scene of a state that has exited. The state may own one without STATE_SCENE, if an
 * edit removed that flag. */
void stance_scenes_close(Core *core, Entity *owner, StateId state);

/* Runs TASK_SCENES: propagates an owner's changes to the members of its scenes. */
void stance_scenes_sync(Core *core, Entity *owner);

/* Removes an entity that is being released from its scene, and detaches the scenes that it owns. */
void stance_scenes_forget(Core *core, Entity *entity);

#endif
