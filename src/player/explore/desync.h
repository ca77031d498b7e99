/* Finds a game that goes differently after a save and a load. One copy plays an input straight
 * through. Another, with freshly loaded scripts, starts from the first one's save and gets the same
 * input, and their steps, prints and fields are compared. */
#ifndef STANCE_DESYNC_H
#define STANCE_DESYNC_H

#include "explore/findings.h"
#include "explore/search.h"

/* Checks the inputs that lead to some of the search's situations. Returns the frames played. */
uint64_t desync_round(Search *search, Findings *findings);

/* For an input at whose end the game could not be saved. */
void desync_confirm_unsaved(Workers *workers, Findings *findings, InputTrack *track);

#endif
