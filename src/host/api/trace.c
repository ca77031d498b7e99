/* Telling the game of each step. */
#include "marshalling.h"

enum { USUAL_CHANGES = 64 };

_Static_assert((int)CAUSE_FORCED == (int)STANCE_CAUSE_FORCED, "causes are cast");
_Static_assert((int)OUTCOME_HELD == (int)STANCE_OUTCOME_HELD, "outcomes are cast");
_Static_assert((int)CHANGE_RESUME == (int)STANCE_CHANGE_RESUME, "changes are cast");

static const char *path_of(const stance_host *host, const Trace *trace, StateId state) {
    const State *states = trace->entity->chart->states.items;
    return state == ROOT ? "" : core_text(&host->core, states[state].path);
}

static int at_most(size_t count, size_t capacity) {
    return (int)(count < capacity ? count : capacity);
}

/* A step cannot fail, so if memory runs out the traced lists are truncated. */
static void fill_lists(stance_host *host, const Trace *trace, stance_step *step) {
    TracedLists *lists = &host->traced;
    if (!LIST_RESERVE(&host->memory, lists->changes, trace->change_count) ||
        !LIST_RESERVE(&host->memory, lists->rules, trace->rule_count) ||
        !LIST_RESERVE(&host->memory, lists->weights, trace->weight_count)) {
        stance_host_log(host, STANCE_WARNING, "out of memory: a traced step lacks some changes");
    }
    step->changes = lists->changes.items;
    step->change_count = at_most(trace->change_count, lists->changes.capacity);
    for (int i = 0; i < step->change_count; i++) {
        const Change *change = &trace->changes[i];
        lists->changes.items[i] = (stance_change){(stance_change_kind)change->kind, change->state,
                                                  path_of(host, trace, change->state)};
    }
    step->rules = lists->rules.items;
    step->rule_count = at_most(trace->rule_count, lists->rules.capacity);
    for (int i = 0; i < step->rule_count; i++) lists->rules.items[i] = (int)trace->rules[i];
    step->weights = lists->weights.items;
    step->weight_count = at_most(trace->weight_count, lists->weights.capacity);
    for (int i = 0; i < step->weight_count; i++) {
        const Weighing *weighing = &trace->weights[i];
        lists->weights.items[i] =
            (stance_weight){weighing->state, path_of(host, trace, weighing->state),
                            weighing->weight, weighing->is_picked};
    }
}

static void on_step(void *context, const Trace *trace);

/* The core traces only while someone listens. */
static void follow_listeners(stance_host *host) {
    bool is_heard = host->trace_listeners.list.count > 0;
    if (is_heard != (host->core.watchers.trace != NULL)) {
        stance_core_set_trace(&host->core, is_heard ? on_step : NULL);
    }
}

static void tell_step(Listener listener, const void *step) {
    ((stance_trace_listener)listener.function)(listener.context, step);
}

static void on_step(void *context, const Trace *trace) {
    stance_host *host = context;
    const Core *core = &host->core;
    stance_step step = {.time = stance_time(host),
                        .entity = entity_id(trace->entity),
                        .number = trace->entity->number,
                        .machine = core_text(core, trace->entity->chart->name),
                        .cause = (stance_cause)trace->cause,
                        .event = trace->event ? core_text(core, trace->event) : NULL,
                        .outcome = (stance_outcome)trace->outcome,
                        .rule = trace->rule == NO_RULE ? STANCE_NONE : (int)trace->rule,
                        .sender = trace->sender.number};
    if (step.sender) step.sender_machine = core_text(core, trace->sender.machine);
    fill_lists(host, trace, &step);
    Callout callout = stance_callout_begin(host, "the trace");
    step.payload = stance_marshal_view(host, trace->payload);
    stance_listeners_call(&host->trace_listeners, tell_step, &step);
    stance_callout_end(host, callout);
    follow_listeners(host);
}

static stance_status put_listener(stance_host *host, const char *function, Listener listener) {
    if (!LIST_RESERVE(&host->memory, host->traced.changes, (size_t)USUAL_CHANGES) ||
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
