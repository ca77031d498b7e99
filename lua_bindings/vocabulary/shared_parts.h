/* An error may lie in a part that many machines share: a base, or a list from a module. Its message
 * then has to name the machine that was being read, and the line where that machine uses the
 * part. */
#ifndef STANCE_SHARED_PARTS_H
#define STANCE_SHARED_PARTS_H

#include "diagnostics/problems.h"

/* Where a machine's own source uses a shared part. All zeroes for what is written in place. */
typedef struct UseSite {
    Place state;
    lua_Integer position; /* in that state's list, or 0 for its `extends` */
} UseSite;

typedef struct PartUse {
    Place item;
    UseSite site;
} PartUse;

/* Every item that one machine has read. */
typedef LIST(PartUse) PartUses;

void stance_shared_parts_note(PartUses *uses, Problems *problems, Place item, UseSite site);

/* Moves one machine's problems from `own` to the load's `all`, and frees `own`. `file` is the file
 * that returned the machine. */
void stance_shared_parts_report(const PartUses *uses, const char *machine, Symbol file,
                                Problems *own, Problems *all);

#endif
