/* What the user asks of the picked entity. Each leaves a record in the inspector's `commands` and
 * returns true, or says in its remark why that cannot be done. */
#ifndef STANCE_INSPECTOR_COMMANDS_H
#define STANCE_INSPECTOR_COMMANDS_H

#include "inspector/inspector.h"

bool order_send(Inspector *inspector, const char *event, const char *payload);
bool order_force(Inspector *inspector, const char *path);

/* The field is one of those showing, of `self` or of `world`. */
bool order_change(Inspector *inspector, const Buffer *path, const char *value);

/* Whether a field could be changed. If not, it says why. */
bool order_may_change(Inspector *inspector);

/* NULL if no field that is showing has this path. */
const FieldRow *order_find_field(const Inspector *inspector, const Buffer *path);

#endif
