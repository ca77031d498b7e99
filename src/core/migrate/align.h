/* Aligns the beats of a sequence whose beats were added or removed, as a diff aligns lines. */
#ifndef STANCE_ALIGN_H
#define STANCE_ALIGN_H

#include "migrate/match.h"

/* Whether two beats are of one kind, with the same seconds and events. */
bool stance_align_same_wait(const Match *match, const Beat *old, const Beat *fresh);

/* Fills in the match's `new_beat` for the beats of sequence `old`. False when memory runs out. */
bool stance_align_beats(Memory *memory, Match *match, uint32_t old, uint32_t fresh);

#endif
