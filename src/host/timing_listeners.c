/* Telling profilers how long each callback ran. */
#include "host.h"

static void on_call(void *context, const Call *call, Slot slot, double start, double end);

/* Callbacks are timed only while someone listens. */
static void follow_listeners(stance_host *host) {
    stance_call_timing_observe(host->runtime, host->timing_listeners.list.count ? on_call : NULL,
                               host);
}

static void tell_timing(Listener listener, const void *timing) {
    ((stance_timing_listener)listener.function)(listener.context, timing);
}

/* "a guard" gives "guard". */
static const char *last_word(const char *words) {
    const char *space = strrchr(words, ' ');
    return space ? space + 1 : words;
}

static void on_call(void *context, const Call *call, Slot slot, double start, double end) {
    stance_host *host = context;
    const Core *core = &host->core;
    const Chart *chart = call->entity->chart;
    bool is_of_machine = call->state == ROOT || call->state == NO_STATE;
    const State *state = &chart->states.items[is_of_machine ? ROOT : call->state];
    Place place = stance_values_slot_place(host->runtime, slot);
    if (!place.file) place = state->place;
    stance_timing timing = {.machine = core_text(core, chart->name),
                            .state = is_of_machine ? "" : core_text(core, state->path),
                            .callback = last_word(call_kind(call->kind)->name),
                            .file = core_text(core, place.file),
                            .line = (int)place.line,
                            .start = start,
                            .seconds = end - start,
                            .batch = host->runtime->timing.frame};
    Callout callout = stance_callout_begin(host, "a timing listener");
    stance_listeners_call(&host->timing_listeners, tell_timing, &timing);
    stance_callout_end(host, callout);
    follow_listeners(host);
}

stance_status stance_add_timing(stance_host *host, stance_timing_listener listener, void *context) {
    if (!host) return STANCE_BAD_ARGUMENT;
    if (!listener) return stance_host_fail_null(host, __func__, "listener");
    Listener added = {(AnyFunction)listener, context, false};
    if (!stance_listeners_put(&host->timing_listeners, &host->memory, added)) {
        return stance_host_fail_memory(host, __func__);
    }
    follow_listeners(host);
    return STANCE_OK;
}

void stance_remove_timing(stance_host *host, stance_timing_listener listener, void *context) {
    if (!host) return;
    Listener removed = {(AnyFunction)listener, context, false};
    stance_listeners_remove(&host->timing_listeners, removed);
    follow_listeners(host);
}
