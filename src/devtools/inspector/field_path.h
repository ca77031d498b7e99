/* The path from `self` or `world` to a field, as bytes: each key's type, and then the key. It
 * outlasts reloads and restores. Recordings hold these; docs/recordings.md has the format. */
#ifndef STANCE_FIELD_PATH_H
#define STANCE_FIELD_PATH_H

#include "append.h"
#include "stance.h"

/* False for a key that no path can hold, such as a table. */
bool field_path_add_key(stance_host *host, Buffer *path, const stance_value *key);

/* The whole path of a bound member. Only C games have those, so no recording holds one. */
void field_path_add_member(Buffer *path, const stance_member_info *member);

/* Nil if there is no such field. `owner` is an entity or STANCE_WORLD. */
stance_value field_path_get(stance_host *host, stance_entity owner, Reader path);

/* Does nothing if `value` has a different type from the field, so that a script never finds a type
 * that it did not store. */
void field_path_set(stance_host *host, stance_entity owner, Reader path, stance_value value);

#endif
