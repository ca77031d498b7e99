/* Sequences. A running sequence is just a position among its chart's beats and a counter for each
 * list, so it can be saved and migrated like any other data. */
#ifndef STANCE_SEQUENCE_H
#define STANCE_SEQUENCE_H

#include "step/select.h"

/* Makes a sequence ready to move from its first beat. Its record must hold no payload. */
void stance_sequence_start(Core *core, Entity *entity, uint32_t sequence, Payload payload);

/* Flags that some of `sequences` may be able to continue. The range must not be empty. */
void stance_sequence_wake(Entity *entity, Range sequences);

/* Runs the first ready sequence as far as it can go, as one step. False if none is ready. */
bool stance_sequence_move(Core *core, Entity *entity);

/* Unblocks the first sequence whose `wait_until` condition is true. False if there is none. */
bool stance_sequence_poll(Core *core, Entity *entity);

/* Unblocks each sequence whose `wait_for` matches the event. False if there is none. */
bool stance_sequence_offer(Core *core, Entity *entity, const Offer *offer);

/* Call when the time of a `wait` or a `during` is up. */
void stance_sequence_end_wait(Core *core, Entity *entity, uint32_t sequence);

/* The lap count of a running list whose `times` function must be called again. */
#define LAPS_UNKNOWN (-1)

/* Calls again the functions for seconds and laps that failed, or whose results an edit has
 * invalidated. */
void stance_sequence_ask_again(Core *core, Entity *entity, uint32_t sequence);

/* Calls the `during` beats that a state's sequences are at. */
void stance_sequence_tween(Core *core, Entity *entity, StateId state);

#endif
