/* Times callbacks, for a profiler and to name the costliest one in a frame that takes seconds.
 *
 * Usually no callback is timed. The clock is read now and then, and only once a frame has lasted a
 * second is every call timed, for one more second. A frame is one call of the host. */
#ifndef STANCE_CALL_TIMING_H
#define STANCE_CALL_TIMING_H

#include "core.h"

typedef struct Runtime Runtime;

typedef enum FramePace { FRAME_UNSEEN, FRAME_SEEN, FRAME_SLOW, FRAME_REPORTED } FramePace;

/* Called after each callback, with its start and end times in seconds. It must not change the
 * game. */
typedef void (*CallObserver)(void *context, const Call *call, Slot slot, double start, double end);

typedef struct CallTiming {
    FramePace pace;
    uint64_t frame; /* counts them */
    double seen_at, slow_at;
    double worked_at; /* the work clock at `slow_at` */
    CallKind costliest_kind;
    Symbol costliest_machine, costliest_state;
    Slot costliest_slot;
    CallObserver observer;
    void *observer_context;
} CallTiming;

static inline void call_timing_begin_frame(CallTiming *timing) {
    timing->pace = FRAME_UNSEEN;
    timing->frame++;
}

static inline bool call_timing_is_on(const CallTiming *timing) {
    return timing->observer || timing->pace == FRAME_SLOW;
}

/* Call with the current time whenever the clock is read during a callback. */
void stance_call_timing_look(Runtime *runtime, double now);

/* After the callback in the core's `call`, if timing was on before it. */
void stance_call_timing_add(Runtime *runtime, Slot slot, double start);

/* There is one observer at a time. NULL takes it away. */
void stance_call_timing_observe(Runtime *runtime, CallObserver observer, void *context);

#endif
