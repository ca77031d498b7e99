#include <inttypes.h>

#include "runtime/runtime.h"

#define SLOW_FRAME_SECONDS 1.0
#define TIMED_SECONDS 1.0
/* A busy machine or a debugger makes a normal frame slow too, so require this much CPU time. */
#define LEAST_WORK_SECONDS 0.25

void stance_call_timing_observe(Runtime *runtime, CallObserver observer, void *context) {
    runtime->timing.observer = observer;
    runtime->timing.observer_context = context;
    runtime_attend_next_call(runtime);
}

void stance_call_timing_look(Runtime *runtime, double now) {
    CallTiming *timing = &runtime->timing;
    if (timing->pace == FRAME_UNSEEN) {
        timing->pace = FRAME_SEEN;
        timing->seen_at = now;
    }
    if (timing->pace != FRAME_SEEN || now - timing->seen_at < SLOW_FRAME_SECONDS) return;
    timing->pace = FRAME_SLOW;
    timing->slow_at = now;
    timing->worked_at = runtime->config.work_clock();
    timing->costliest_slot = NO_SLOT;
    for (size_t i = 0; i < runtime->values.slots.count; i++) {
        runtime->values.slots.items[i].timed_calls = 0;
        runtime->values.slots.items[i].timed_seconds = 0;
    }
    runtime_attend_next_call(runtime);
}

static void report(Runtime *runtime, double now) {
    const CallTiming *timing = &runtime->timing;
    const Core *core = runtime->core;
    const SlotRecord *record = &runtime->values.slots.items[timing->costliest_slot - 1];
    Place place = stance_values_slot_place(runtime, timing->costliest_slot);
    if (!core->watchers.report || !stance_faults_is_first_warning(runtime, place)) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    if (place.file) {
        stance_text_add(&text, "%s:%" PRIu32 ": ", core_text(core, place.file), place.line);
    }
    stance_text_add(&text,
                    "a frame has taken %d s so far, and this is its costliest callback: %d%% of "
                    "the time, over %" PRIu32 " call%s\n  machine '%s'",
                    (int)(now - timing->seen_at),
                    (int)(100 * record->timed_seconds / (now - timing->slow_at) + 0.5),
                    record->timed_calls, record->timed_calls == 1 ? "" : "s",
                    core_text(core, timing->costliest_machine));
    if (timing->costliest_state) {
        stance_text_add(&text, ", state '%s'", core_text(core, timing->costliest_state));
    }
    stance_text_add(&text, ", in %s", call_kind(timing->costliest_kind)->name);
    core->watchers.report(core->watchers.context, true, buffer);
}

static void add_to_slow_frame(Runtime *runtime, Slot slot, double start, double end) {
    CallTiming *timing = &runtime->timing;
    const Call *call = &runtime->core->call;
    SlotRecord *records = runtime->values.slots.items;
    records[slot - 1].timed_calls++;
    records[slot - 1].timed_seconds += end - (start > timing->slow_at ? start : timing->slow_at);
    if (!timing->costliest_slot ||
        records[slot - 1].timed_seconds > records[timing->costliest_slot - 1].timed_seconds) {
        const Chart *chart = call->entity->chart;
        timing->costliest_slot = slot;
        timing->costliest_kind = call->kind;
        timing->costliest_machine = chart->name;
        timing->costliest_state = call->state == NO_STATE || call->state == ROOT
                                      ? 0
                                      : chart->states.items[call->state].path;
    }
    if (end - timing->slow_at < TIMED_SECONDS ||
        runtime->config.work_clock() - timing->worked_at < LEAST_WORK_SECONDS) {
        return;
    }
    timing->pace = FRAME_REPORTED;
    report(runtime, end);
}

void stance_call_timing_add(Runtime *runtime, Slot slot, double start) {
    const CallTiming *timing = &runtime->timing;
    double end = runtime->config.clock();
    if (timing->observer) {
        timing->observer(timing->observer_context, &runtime->core->call, slot, start, end);
    }
    if (timing->pace == FRAME_SLOW) add_to_slow_frame(runtime, slot, start, end);
}
