/* What the person playing has chosen: other keys for an action, and full screen. They are kept as
 * the text of their file: a line for each, with its name, a tab and its value. */
#ifndef STANCE_SETTINGS_H
#define STANCE_SETTINGS_H

#include "append.h"

/* Replaces what `value` held. False if there is no such setting. */
bool settings_get(const Buffer *settings, const char *name, Buffer *value);

/* A NULL `value` removes it. Neither may hold a tab or a line end. */
void settings_set(Buffer *settings, const char *name, const char *value);

/* Applies to `target` the changes from `before` to `after`. */
void settings_merge(Buffer *target, const Buffer *before, const Buffer *after);

#endif
