/* Brings a `self` from one version of its machine's `data` to the next: a field takes its new
 * default where it still equals the old one. Tables merge key by key, a list is one value, and
 * nothing is removed. */
#ifndef STANCE_DEFAULTS_H
#define STANCE_DEFAULTS_H

#include "runtime/runtime.h"

/* Sets the core's `merge_data` hook. */
void stance_defaults_open(lua_State *lua);

#endif
