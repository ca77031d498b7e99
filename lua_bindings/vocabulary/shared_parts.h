/* An error may lie in a part that many machines share: a base, or a list from a module. It then
 * has to name the machine that was being read, and the line at which that brings the part in. */
#ifndef STANCE_SHARED_PARTS_H
#define STANCE_SHARED_PARTS_H

#include "diagnostics/problems.h"

/* Where a machine's own text brings in a part. All zeroes for what is written in place. */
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

/* Moves the problems of one machine to those of the load, and frees them. `file` returned it. */
void stance_shared_parts_report(const PartUses *uses, const char *machine, Symbol file,
                                Problems *own, Problems *all);

#endif
