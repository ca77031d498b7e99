/* Telling the game of each step. */
#include "host.h"

enum { USUAL_CHANGES = 64 };

_Static_assert((int)CAUSE_FORCED == (int)STANCE_CAUSE_FORCED, "causes are cast");
_Static_assert((int)OUTCOME_HELD == (int)STANCE_OUTCOME_HELD, "outcomes are cast");
_Static_assert((int)CHANGE_RESUME == (int)STANCE_CHANGE_RESUME, "changes are cast");

/* A step cannot fail, so without memory its report is cut short. */
static size_t list_changes(stance_host *host, const Trace *trace) {
    size_t count = trace->change_count;
    if (!LIST_RESERVE(&host->memory, host->traced_changes, count)) {
        stance_host_log(host, STANCE_WARNING, "out of memory: a traced step lacks some changes");
        count = host->traced_changes.capacity;
    }
    const Chart *chart = trace->entity->chart;
    for (size_t i = 0; i < count; i++) {
        StateId state = trace->changes[i].state;
        host->traced_changes.items[i] = (stance_change){
            .kind = (stance_change_kind)trace->changes[i].kind,
            .state = state,
            .path = state == ROOT ? "" : core_text(&host->core, chart->states.items[state].path)};
    }
    return count;
}

static void on_step(void *context, const Trace *trace);

/* The core traces only while someone listens. */
static void follow_listeners(stance_host *host) {
    bool is_heard = host->trace_listeners.list.count > 0;
    host->core.watchers.trace = is_heard ? on_step : NULL;
    if (!is_heard) host->core.trace.change_count = 0; /* of a step under way */
}

static void tell_step(Listener listener, const void *step) {
    ((stance_trace_listener)listener.function)(listener.context, step);
}

static void on_step(void *context, const Trace *trace) {
    stance_host *host = context;
    const Core *core = &host->core;
    size_t change_count = list_changes(host, trace);
    stance_step step = {.time = stance_time(host),
                        .entity = entity_id(trace->entity),
                        .number = trace->entity->number,
                        .machine = core_text(core, trace->entity->chart->name),
                        .cause = (stance_cause)trace->cause,
                        .event = trace->event ? core_text(core, trace->event) : NULL,
                        .outcome = (stance_outcome)trace->outcome,
                        .rule = trace->rule == NO_RULE ? STANCE_NONE : (int)trace->rule,
                        .changes = host->traced_changes.items,
                        .change_count = (int)change_count};
    Callout callout = stance_callout_begin(host, "the trace");
    stance_listeners_call(&host->trace_listeners, tell_step, &step);
    stance_callout_end(host, callout);
    follow_listeners(host);
}

static stance_status put_listener(stance_host *host, const char *function, Listener listener) {
    if (!LIST_RESERVE(&host->memory, host->traced_changes, (size_t)USUAL_CHANGES) ||
        !stance_listeners_put(&host->trace_listeners, &host->memory, listener)) {
        return stance_host_fail_memory(host, function);
    }
    follow_listeners(host);
    return STANCE_OK;
}

static void remove_listener(stance_host *host, Listener listener) {
    stance_listeners_remove(&host->trace_listeners, listener);
    follow_listeners(host);
}

stance_status stance_add_trace(stance_host *host, stance_trace_listener listener, void *context) {
    if (!host) return STANCE_BAD_ARGUMENT;
    if (!listener) return stance_host_fail_null(host, __func__, "listener");
    return put_listener(host, __func__, (Listener){(AnyFunction)listener, context, false});
}

void stance_remove_trace(stance_host *host, stance_trace_listener listener, void *context) {
    if (host) remove_listener(host, (Listener){(AnyFunction)listener, context, false});
}

stance_status stance_set_trace(stance_host *host, stance_trace_listener listener, void *context) {
    if (!host) return STANCE_BAD_ARGUMENT;
    Listener replacement = {(AnyFunction)listener, context, true};
    if (listener) return put_listener(host, __func__, replacement);
    remove_listener(host, replacement);
    return STANCE_OK;
}
