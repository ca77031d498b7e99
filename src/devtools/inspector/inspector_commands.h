/* What the user asks of the picked entity. Each applies a debug command and returns true, or says
 * in the status line why that cannot be done. */
#ifndef STANCE_INSPECTOR_COMMANDS_H
#define STANCE_INSPECTOR_COMMANDS_H

#include "inspector/inspector.h"

bool inspector_send(Inspector *inspector, const char *event, const char *payload);
bool inspector_force(Inspector *inspector, const char *path);

/* The field is one of those showing, of `self` or of `world`. */
bool inspector_change(Inspector *inspector, Buffer *path, const char *value);

/* Whether fields can be changed now. If not, the status line says why. */
bool inspector_may_change(Inspector *inspector);

/* NULL if no field that is showing has this path. */
const FieldRow *inspector_find_field(const Inspector *inspector, const Buffer *path);

#endif
