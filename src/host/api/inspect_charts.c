/* Looking at charts. */
#include "host.h"

_Static_assert((int)TRIGGER_DEFER == (int)STANCE_TRIGGER_DEFER, "triggers are cast");
_Static_assert((int)MOVE_POP == (int)STANCE_MOVE_POP, "moves are cast");
_Static_assert((int)PICK_VARIED == (int)STANCE_PICK_VARIED, "picks are cast");

static const char *file_of(const stance_host *host, Place place) {
    return core_text(&host->core, place.file);
}

const stance_machine_info *stance_machine_at(stance_host *host, int index) {
    if (!host || index < 0 || (size_t)index >= host->core.machines.count) return NULL;
    const Chart *chart = host->core.machines.items[index];
    host->views.machine = (stance_machine_info){.name = core_text(&host->core, chart->name),
                                                .file = core_text(&host->core, chart->file),
                                                .state_count = (int)chart->states.count,
                                                .rule_count = (int)chart->rules.count,
                                                .revision = chart->revision};
    return &host->views.machine;
}

static const int *widen_targets(const Chart *chart, Range targets, int *into) {
    EACH_IN(i, targets) into[i - targets.first] = chart->targets.items[i];
    return into;
}

const stance_state_info *stance_state_at(stance_host *host, const char *machine, int state) {
    const Chart *chart = stance_host_machine(host, __func__, machine);
    if (!chart || state < 0 || (size_t)state >= chart->states.count) return NULL;
    const State *found = &chart->states.items[state];
    ChartViews *views = &host->views;
    if (!LIST_RESERVE(&host->memory, views->initial, found->initial.count) ||
        !LIST_RESERVE(&host->memory, views->tags, found->tags.count)) {
        stance_host_fail_memory(host, __func__);
        return NULL;
    }
    EACH_IN(i, found->tags) {
        views->tags.items[i - found->tags.first] =
            core_text(&host->core, chart->tags.items[chart->state_tags.items[i]]);
    }
    views->state = (stance_state_info){
        .name = core_text(&host->core, found->name),
        .path = state == ROOT ? "" : core_text(&host->core, found->path),
        .file = file_of(host, found->place),
        .line = (int)found->place.line,
        .parent = state == ROOT ? STANCE_NONE : found->parent,
        .initial = widen_targets(chart, found->initial, views->initial.items),
        .initial_count = (int)found->initial.count,
        .sequence_count = (int)found->sequences.count,
        .parallel = found->flags & STATE_PARALLEL,
        .final = found->flags & STATE_FINAL,
        .scene = found->flags & STATE_SCENE,
        .overlay = found->flags & STATE_OVERLAY,
        .history = found->flags & STATE_HISTORY,
        .deep = found->flags & STATE_DEEP,
        .tags = views->tags.items,
        .tag_count = (int)found->tags.count,
        .pick = (stance_pick)found->pick,
        .committed = found->flags & STATE_COMMITTED,
        .has_weight = found->flags & STATE_WEIGHTED,
        .weight_is_function = found->weight.ask != NO_SLOT,
        .weight = found->weight.fixed,
        .extends = found->extends ? core_text(&host->core, found->extends) : NULL};
    return &views->state;
}

static double seconds_of(const Rule *rule) {
    if (!rule_kind(rule->trigger)->has_seconds || rule->seconds.ask ||
        rule->seconds.fixed == TICKS_NEVER)
        return -1;
    return ticks_to_seconds(rule->seconds.fixed);
}

const stance_rule_info *stance_rule_at(stance_host *host, const char *machine, int rule) {
    const Chart *chart = stance_host_machine(host, __func__, machine);
    if (!chart || rule < 0 || (size_t)rule >= chart->rules.count) return NULL;
    const Rule *found = &chart->rules.items[rule];
    ChartViews *views = &host->views;
    if (!LIST_RESERVE(&host->memory, views->targets, found->targets.count) ||
        !LIST_RESERVE(&host->memory, views->events, found->events.count)) {
        stance_host_fail_memory(host, __func__);
        return NULL;
    }
    EACH_IN(i, found->events) {
        views->events.items[i - found->events.first] =
            core_text(&host->core, chart->patterns.items[i]);
    }
    views->rule =
        (stance_rule_info){.state = found->state,
                           .file = file_of(host, found->place),
                           .line = (int)found->place.line,
                           .trigger = (stance_trigger)found->trigger,
                           .events = views->events.items,
                           .event_count = (int)found->events.count,
                           .seconds = seconds_of(found),
                           .move = (stance_move)found->move,
                           .targets = widen_targets(chart, found->targets, views->targets.items),
                           .target_count = (int)found->targets.count,
                           .has_guard = found->guard != NO_SLOT,
                           .has_action = found->action != NO_SLOT,
                           .reenter = found->reenter,
                           .urgent = found->urgent};
    return &views->rule;
}
