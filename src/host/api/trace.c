/* Telling the game of each step. */
#include "host.h"

enum { USUAL_CHANGES = 64 };

_Static_assert((int)CAUSE_FORCED == (int)STANCE_CAUSE_FORCED, "causes are cast");
_Static_assert((int)OUTCOME_HELD == (int)STANCE_OUTCOME_HELD, "outcomes are cast");
_Static_assert((int)CHANGE_RESUME == (int)STANCE_CHANGE_RESUME, "changes are cast");

/* A step cannot fail, so without memory its report is cut short. */
static size_t list_changes(stance_host *host, const Trace *trace) {
    Tracer *tracer = &host->tracer;
    size_t count = trace->change_count;
    if (!LIST_RESERVE(&host->memory, tracer->changes, count)) {
        stance_host_log(host, STANCE_WARNING, "out of memory: a traced step lacks some changes");
        count = tracer->changes.capacity;
    }
    const Chart *chart = trace->entity->chart;
    for (size_t i = 0; i < count; i++) {
        StateId state = trace->changes[i].state;
        tracer->changes.items[i] = (stance_change){
            .kind = (stance_change_kind)trace->changes[i].kind,
            .state = state,
            .path = state == ROOT ? "" : core_text(&host->core, chart->states.items[state].path)};
    }
    return count;
}

static void on_step(void *context, const Trace *trace) {
    stance_host *host = context;
    const Core *core = &host->core;
    size_t change_count = list_changes(host, trace);
    if (!host->tracer.hear) return;
    stance_step step = {.time = stance_time(host),
                        .entity = entity_id(trace->entity),
                        .number = trace->entity->number,
                        .machine = core_text(core, trace->entity->chart->name),
                        .cause = (stance_cause)trace->cause,
                        .event = trace->event ? core_text(core, trace->event) : NULL,
                        .outcome = (stance_outcome)trace->outcome,
                        .rule = trace->rule == NO_RULE ? STANCE_NONE : (int)trace->rule,
                        .changes = host->tracer.changes.items,
                        .change_count = (int)change_count};
    Callout callout = stance_callout_begin(host, "the trace");
    host->tracer.hear(host->tracer.context, &step);
    stance_callout_end(host, callout);
}

stance_status stance_set_trace(stance_host *host,
                               void (*trace)(void *context, const stance_step *step),
                               void *context) {
    if (!host) return STANCE_BAD_ARGUMENT;
    if (trace && !LIST_RESERVE(&host->memory, host->tracer.changes, (size_t)USUAL_CHANGES)) {
        return stance_host_fail_memory(host, __func__);
    }
    host->tracer.hear = trace;
    host->tracer.context = context;
    host->core.watchers.trace = trace ? on_step : NULL;
    if (!trace) host->core.trace.change_count = 0; /* of a step under way, which goes untold */
    return STANCE_OK;
}
