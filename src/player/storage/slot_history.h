/* What the save slots held in each frame, so that the past can save and load with no file. */
#ifndef STANCE_SLOT_HISTORY_H
#define STANCE_SLOT_HISTORY_H

#include "bindings/player_bindings.h"

/* All zeroes is an empty one. */
typedef struct SlotHistory {
    Buffer saves;
} SlotHistory;

void slot_history_free(SlotHistory *slot_history);
size_t slot_history_memory(const SlotHistory *slot_history);

/* Saves must come in order of frame for each slot. A size of 0 means that it was empty. */
void slot_history_put(SlotHistory *slot_history, const char *slot, int64_t frame, const void *bytes,
                      size_t size);

/* The last save put in a slot up to and including `frame`, or NULL. */
const Buffer *slot_history_find(const SlotHistory *slot_history, const char *slot, int64_t frame);

/* Drops the saves of `frame` and after. */
void slot_history_cut(SlotHistory *slot_history, int64_t frame);

/* Drops those that nothing from `frame` on can find. */
void slot_history_trim(SlotHistory *slot_history, int64_t frame);

/* Empties `other` onto the end of `slot_history`. */
void slot_history_move(SlotHistory *slot_history, SlotHistory *other);

#endif
