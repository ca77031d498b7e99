/* Sequences. A sequence is a place among its chart's beats and a counter for each list, so it can
 * be saved and migrated like any other data. */
#ifndef STANCE_SEQUENCE_H
#define STANCE_SEQUENCE_H

#include "step/select.h"

/* Makes a sequence ready to move from its first beat. Its record must hold no payload. */
void stance_sequence_start(Core *core, Entity *entity, uint32_t sequence, Payload payload);

/* Some of these, which are at least one, may be able to move. */
void stance_sequence_wake(Entity *entity, Range sequences);

/* Moves the first sequence that can, as a step, as far as it goes. False if none can. */
bool stance_sequence_move(Core *core, Entity *entity);

/* Frees the first sequence whose `wait_until` holds. False if none does. */
bool stance_sequence_poll(Core *core, Entity *entity);

/* Frees each sequence whose `wait_for` wants the event. False if none does. */
bool stance_sequence_offer(Core *core, Entity *entity, const Offer *offer);

/* A `wait` or a `during` is due. */
void stance_sequence_end_wait(Core *core, Entity *entity, uint32_t sequence);

/* In a list that is under way: its function is to be asked again. */
#define LAPS_UNKNOWN (-1)

/* Asks for the seconds and the laps that failed, or that an edit has made unknown. */
void stance_sequence_ask_again(Core *core, Entity *entity, uint32_t sequence);

/* Calls the `during` beats that a state's sequences are at. */
void stance_sequence_tween(Core *core, Entity *entity, StateId state);

#endif
