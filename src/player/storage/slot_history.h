/* What the save slots held in each frame, so that the past can save and load with no file. */
#ifndef STANCE_SLOT_HISTORY_H
#define STANCE_SLOT_HISTORY_H

#include "bindings/player_bindings.h"

/* All zeroes is an empty one. */
typedef struct Shelf {
    Buffer saves;
} Shelf;

void shelf_free(Shelf *shelf);
size_t shelf_memory(const Shelf *shelf);

/* Saves must come in order of frame for each slot. A size of 0 means that it was empty. */
void shelf_put(Shelf *shelf, const char *slot, int64_t frame, const void *bytes, size_t size);

/* The last save put in a slot up to and including `frame`, or NULL. */
const Buffer *shelf_find(const Shelf *shelf, const char *slot, int64_t frame);

/* Drops the saves of `frame` and after. */
void shelf_cut(Shelf *shelf, int64_t frame);

/* Drops those that nothing from `frame` on can find. */
void shelf_trim(Shelf *shelf, int64_t frame);

/* Empties `other` onto the end of `shelf`. */
void shelf_move(Shelf *shelf, Shelf *other);

#endif
