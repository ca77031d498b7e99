/* The core's way into scripts. Every callback is one protected call on a thread kept for them. */
#ifndef STANCE_CALLBACKS_H
#define STANCE_CALLBACKS_H

#include "core.h"

/* The core's `call` hook, and the hottest code in the library. */
Answer stance_callbacks_call(void *context, Slot slot, Call *call);

#endif
