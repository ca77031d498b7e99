/* Which names of files every system accepts. */
#ifndef STANCE_PORTABLE_NAMES_H
#define STANCE_PORTABLE_NAMES_H

#include "append.h"

/* Why Windows cannot have a file of this name, or NULL. */
const char *name_fault_on_windows(const char *name);

/* Whether Windows and macOS take the two for one file. It knows only ASCII's letter case. */
bool names_collide(const char *name, const char *other);

/* Adds the name nearest to `title` that is one plain, visible file's on every system. */
void name_add_from_title(Buffer *name, const char *title);

#endif
