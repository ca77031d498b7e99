/* What a good load changed: which files were edited, and so which machines to enter afresh. */
#ifndef STANCE_EDITS_H
#define STANCE_EDITS_H

#include "loader/loader.h"

/* Counts a good load, clears the loader's fault, and logs what was taken in. The new scripts are
 * `playing` already, and `old` has those before them. It cannot fail. */
void stance_edits_commit(Loader *loader, const Sources *old);

/* Warns of a new or edited script that loads, but perhaps not as its author meant. */
void stance_edits_warn(const Sources *old, Problems *problems);

#endif
