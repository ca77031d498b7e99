/* Moves live entities from one set of charts to another. Planning allocates all the memory needed
 * and changes nothing, so a migration is all or nothing. */
#ifndef STANCE_MIGRATE_H
#define STANCE_MIGRATE_H

#include "core.h"

typedef struct Migration Migration;

/* From the core's machines to `fresh` ones, whose names differ from each other. The first load is a
 * reload from none. Both plans return NULL when memory runs out. */
Migration *stance_migration_plan_reload(Core *core, Chart *const *fresh, size_t count);

/* From the `outlines` of a save, which the entities now in the core use, to the core's machines.
 * Entities of a machine that no script defines stay held until one does. Other held entities are
 * released only with `release`. Free the game that was replaced before running this plan. */
Migration *stance_migration_plan_restore(Core *core, Chart *const *outlines, size_t count,
                                         bool release);

/* Both free the plan. Running it takes ownership of the charts given; after cancelling, the caller
 * still owns them. */
void stance_migration_run(Migration *migration);
void stance_migration_cancel(Migration *migration);

#endif
