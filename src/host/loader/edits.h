/* What a successful load changed: which files were edited, and so which machines to re-enter. */
#ifndef STANCE_EDITS_H
#define STANCE_EDITS_H

#include "loader/loader.h"

/* Increments the revision, clears the loader's fault, and logs what was loaded. `playing` must
 * already hold the new scripts, and `old` holds the previous ones. Cannot fail. */
void stance_edits_commit(Loader *loader, const Sources *old);

/* Warns of a new or edited script that loads, but perhaps not as its author meant. */
void stance_edits_warn(const Sources *old, Problems *problems);

#endif
