#include "audit.h"

#include "step/backlog.h"

static void require(bool holds, const Entity *entity, unsigned node, const char *rule) {
    if (!holds) fail_msg("entity %u, state %u: %s", (unsigned)entity->number, node, rule);
}

static Ticks active_time(const StateRecord *record, Ticks now) {
    return record->active + (record->status == ACTIVE ? now - record->since : 0);
}

static void check_time(const StateRecord *record, const Core *core, const Entity *entity,
                       StateId state) {
    unsigned node = random_chart_node_of(core, entity->chart, state);
    Ticks active = active_time(record, stance_core_now(core, entity));
    require(active == stance_core_elapsed(core, entity, state), entity, node,
            "elapsed() is not its active time");
    if (!entity->chart->states.items[state].calls.execute) return;
    require(record->executed == active, entity, node, "its dts do not add up to its active time");
}

void audit_call(Audit *audit, const Core *core, const Call *call, Answer answer) {
    const Entity *entity = call->entity;
    assert_true(entity->index < MAX_AUDITED);
    unsigned node = random_chart_node_of(core, entity->chart, call->state);
    StateRecord *record = &audit->records[entity->index][node];
    StateStatus status = record->status;
    Ticks now = stance_core_now(core, entity);
    Ticks dt = 0;
    audit->calls[call->kind]++;
    for (StateId id = ROOT; call->kind == CALL_CONDITION && id < entity->chart->states.count;
         id++) {
        audit->was_active[id] = entity_is_in(entity, id);
    }
    if (status == FAILED && call->kind != CALL_ENTER && call->kind != CALL_EXIT) return;
    switch (call->kind) {
    case CALL_ENTER:
        require(status == ABSENT || status == FAILED, entity, node, "entered twice");
        *record = (StateRecord){.status = answer == ANSWER_FAILED ? FAILED : ACTIVE, .since = now};
        break;
    case CALL_EXIT:
        require(status == ACTIVE || status == SUSPENDED, entity, node, "exit with no entry");
        check_time(record, core, entity, call->state);
        record->status = ABSENT;
        break;
    case CALL_SUSPEND:
        require(status == ACTIVE, entity, node, "suspended while not active");
        record->active = active_time(record, now);
        record->status = SUSPENDED;
        break;
    case CALL_RESUME:
        require(status == SUSPENDED, entity, node, "resumed while not suspended");
        record->since = now;
        record->status = ACTIVE;
        break;
    case CALL_EXECUTE:
        require(status == ACTIVE, entity, node, "executed while not active");
        require(ticks_from_seconds(call->number, &dt) && dt > 0, entity, node, "a dt of 0");
        record->executed += dt;
        break;
    case CALL_DURING:
        require(call->number >= 0 && call->number <= 1, entity, node, "a t out of range");
        break;
    case CALL_BEAT:
    case CALL_LISTENER:
    case CALL_GUARD:
    case CALL_CONDITION:

        require(entity_is_in(entity, call->state), entity, node, "called while not active");
        break;
    default: break;
    }
}

void audit_commitment(const Audit *audit, const Trace *trace) {
    const Chart *chart = trace->entity->chart;
    for (size_t i = 0; trace->cause == CAUSE_WHEN && i < trace->change_count; i++) {
        Change change = trace->changes[i];
        bool is_left = change.kind == CHANGE_SUSPEND ||
                       (change.kind == CHANGE_EXIT && audit->was_active[change.state]);
        if (!is_left || !(chart->states.items[change.state].flags & STATE_COMMITTED)) continue;
        bool is_allowed = false;
        for (size_t j = 0; j < trace->rule_count; j++) {
            const Rule *rule = &chart->rules.items[trace->rules[j]];
            is_allowed |= rule->urgent || chart_holds(chart, change.state, rule->state);
        }
        require(is_allowed, trace->entity, change.state, "a `when` left a committed state");
    }
}

void audit_departure(Audit *audit, const Entity *entity) {
    for (unsigned node = 0; node < MAX_NODES; node++) {
        StateRecord *record = &audit->records[entity->index][node];
        require(record->status == ABSENT || record->status == FAILED, entity, node,
                "an entry with no exit");
        *record = (StateRecord){0};
    }
}

static StateStatus status_of(const Entity *entity, StateId state) {
    return entity_is_in(entity, state) ? ACTIVE : entity_has(entity, state) ? SUSPENDED : ABSENT;
}

/* What a state must be, given its parent and its parent's stack. */
static StateStatus legal_status(const Entity *entity, StateId id) {
    const State *states = entity->chart->states.items;
    if (id == ROOT) return ACTIVE;
    StateId parent = states[id].parent;
    StateStatus outer = status_of(entity, parent);
    if (outer == ABSENT || (states[id].flags & STATE_HISTORY)) return ABSENT;
    StateId above = entity->states[parent].top;
    if ((states[parent].flags & STATE_PARALLEL) || above == id) return outer;
    for (size_t height = 0; above != id; above = entity->states[above].beneath) {
        if (above == NO_STATE && height) return ABSENT;
        assert_true(above < entity->chart->states.count && states[above].parent == parent);
        assert_true(++height < entity->chart->states.count);
    }
    return SUSPENDED;
}

static void check_states(const Audit *audit, const Core *core, const Entity *entity) {
    const Chart *chart = entity->chart;
    const StateRecord *records = audit->records[entity->index];
    int unmatched = 0;
    for (StateId id = ROOT; id < chart->states.count; id++) {
        unsigned node = random_chart_node_of(core, chart, id);
        StateStatus status = status_of(entity, id);
        require(status == legal_status(entity, id), entity, node, "not a legal set");
        if (!chart->states.items[id].calls.enter || records[node].status == FAILED) continue;
        require(status == records[node].status, entity, node, "its callbacks disagree");
        if (status == ABSENT) continue;
        check_time(&records[node], core, entity, id);
        unmatched--;
    }
    for (unsigned node = 0; node < MAX_NODES; node++) {
        unmatched += records[node].status == ACTIVE || records[node].status == SUSPENDED;
    }
    require(unmatched == 0, entity, ROOT, "a state left the chart with no exit");
}

static void check_counts(const Entity *entity) {
    const Chart *chart = entity->chart;
    unsigned movers = 0, deciders = 0;
    EACH_ACTIVE(id, entity) {
        movers += (chart->states.items[id].flags & STATE_MOVES) != 0;
        deciders += (chart->states.items[id].flags & STATE_DECIDES) != 0;
    }
    require(movers == entity->movers && deciders == entity->deciders, entity, ROOT, "miscounted");
    for (uint32_t tag = 0; tag < chart->tags.count; tag++) {
        bool has_it = false;
        EACH_ACTIVE(id, entity) {
            EACH_IN(i, chart->states.items[id].tags) has_it |= chart->state_tags.items[i] == tag;
        }
        require(has_it == stance_core_has_tag(entity, chart->tags.items[tag]), entity, ROOT,
                "its tags are not those of its active states");
    }
}

static void check_scene(const Entity *entity) {
    const Scene *scene = entity->scene;
    bool is_frozen = false;
    if (scene) {
        require(entity_is_alive(scene->owner) && scene->state != NO_STATE &&
                    entity_has(scene->owner, scene->state),
                entity, ROOT, "it has outlived its scene");
        is_frozen =
            (scene->owner->flags & ENTITY_FROZEN) || !entity_is_in(scene->owner, scene->state);
        require(scene->scale == stance_core_scale(scene->owner), entity, ROOT, "a stale scale");
    }
    require(is_frozen == !!(entity->flags & ENTITY_FROZEN), entity, ROOT, "wrongly frozen or not");
}

static bool is_still_waiting(const Wait *wait, Ticks elapsed) {
    return wait->status == WAIT_OVER ||
           (wait->status == WAIT_RUNNING && wait->length > elapsed - wait->start);
}

static void check_nothing_is_due(const Core *core, const Entity *entity) {
    require(!entity->pending.last && !entity->raised.last &&
                !stance_backlog_next_lane(&core->play.messages, entity) && !entity->kept.last,
            entity, ROOT, "it has a move or an event left to take");
    EACH_ACTIVE(id, entity) {
        const State *state = &entity->chart->states.items[id];
        unsigned node = random_chart_node_of(core, entity->chart, id);
        Ticks elapsed = stance_core_elapsed(core, entity, id);
        EACH_IN(i, state->timers) {
            require(is_still_waiting(&entity_timers(entity)[i], elapsed), entity, node,
                    "a timer is overdue");
        }
        EACH_IN(i, state->sequences) {
            require(is_still_waiting(&entity_sequences(entity)[i].wait, elapsed), entity, node,
                    "a sequence is stuck");
        }
    }
    if (!entity->delayed) return;
    Ticks due = message_at(&core->play.messages, entity->delayed)->as.delayed.due;
    require(due > stance_core_now(core, entity), entity, ROOT, "a delayed event is overdue");
}

/* The timer that would fire with no search is the one that the wheel's deadline is for. */
static void check_due_timer(const Core *core, const Entity *entity) {
    if (!(entity->flags & ENTITY_ON_WHEEL) || !entity->due_timer) return;
    const Chart *chart = entity->chart;
    uint32_t timer = entity->due_timer - 1U;
    require(timer < chart->timers.count && entity_is_running(entity) &&
                entity_is_in(entity, chart->rules.items[chart->timers.items[timer]].state) &&
                entity_timers(entity)[timer].status == WAIT_RUNNING &&
                entity_timers(entity)[timer].order ==
                    core->play.wheel.deadlines.items[entity->index].order,
            entity, ROOT, "the wrong timer is due");
}

void audit_game(const Audit *audit, const Core *core, bool is_after_update) {
    size_t living = 0;
    for (size_t i = 0; i < core->play.roster.count; i++) {
        const Entity *entity = core->play.roster.items[i];
        if (!entity) continue;
        living++;
        require(entity_is_alive(entity), entity, ROOT, "dead, but still there");
        check_states(audit, core, entity);
        check_counts(entity);
        check_scene(entity);
        check_due_timer(core, entity);
        if (is_after_update && entity_is_running(entity)) check_nothing_is_due(core, entity);
    }
    assert_int_equal(living, core->play.living);
}
