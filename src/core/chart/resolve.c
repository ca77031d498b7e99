/* Resolves a draft's targets, and reports the errors that involve several items. */
#include "chart/compile.h"
#include "chart/route.h"

static const char *name_of(const Draft *draft, StateId state) {
    return core_text(draft->core, draft->chart->states.items[state].name);
}

static StateId look_up(Draft *draft, StateId from, Target target, Place place) {
    if (!target.name && target.state < draft->chart->states.count) return target.state;
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    StateId found = stance_chart_find(draft->core, draft->chart, from, target.name, &why);
    if (found == NO_STATE) stance_draft_problem(draft, place, "%s", buffer);
    return found;
}

/* The state whose contents a target determines: the target itself, or for a history its parent. */
static StateId settled_by(const Chart *chart, StateId target) {
    const State *state = &chart->states.items[target];
    return state->flags & STATE_HISTORY && target != ROOT ? state->parent : target;
}

static bool are_apart(Draft *draft, Targets targets, Place place) {
    const Chart *chart = draft->chart;
    bool is_in_order = true; /* while so, checking a target against the previous one is enough */
    for (size_t i = 1; i < targets.count; i++) {
        is_in_order &=
            settled_by(chart, targets.items[i - 1]) < settled_by(chart, targets.items[i]);
        for (size_t j = is_in_order ? i - 1 : 0; j < i; j++) {
            StateId a = settled_by(chart, targets.items[j]);
            StateId b = settled_by(chart, targets.items[i]);
            if (chart_are_apart(chart, a, b)) continue;
            stance_draft_problem(draft, place,
                                 "the targets '%s' and '%s' are not in different regions; a list "
                                 "takes one target a region",
                                 name_of(draft, targets.items[j]),
                                 name_of(draft, targets.items[i]));
            return false;
        }
    }
    return true;
}

static bool resolve(Draft *draft, StateId from, Range range, Place place) {
    Chart *chart = draft->chart;
    bool all_found = true;
    EACH_IN(i, range) {
        if (draft->problems >= MAX_PROBLEMS) return false;
        chart->targets.items[i] = look_up(draft, from, draft->targets.items[i], place);
        all_found &= chart->targets.items[i] != NO_STATE;
    }
    return all_found && are_apart(draft, chart_targets(chart, range), place);
}

static void check_initial(Draft *draft, StateId id) {
    const Chart *chart = draft->chart;
    const State *state = &chart->states.items[id];
    StateId around = settled_by(chart, id);
    const char *field = around == id ? "initial state" : "default";
    if (!resolve(draft, around, state->initial, state->place)) return;
    EACH_IN(i, state->initial) {
        StateId target = chart->targets.items[i];
        if (target == around || !chart_holds(chart, around, target)) {
            stance_draft_problem(draft, state->place, "the %s '%s' does not lie inside '%s'", field,
                                 name_of(draft, target), name_of(draft, around));
        } else if (around != id && settled_by(chart, target) == around) {
            stance_draft_problem(draft, state->place,
                                 "the default '%s' is a history of the same state, so it leads "
                                 "nowhere",
                                 name_of(draft, target));
        }
    }
}

static bool has_children(const Chart *chart, StateId state) {
    EACH_CHILD(child, chart, state) {
        if (!(chart->states.items[child].flags & STATE_HISTORY)) return true;
    }
    return false;
}

static const char *flaw_of_pick(const Chart *chart, StateId id) {
    const State *state = &chart->states.items[id];
    if (state->pick && (state->flags & STATE_PARALLEL)) {
        return "is parallel, so it cannot have a `pick`: all its regions are entered";
    }
    if (!(state->flags & STATE_WEIGHTED)) return NULL;
    if (id == ROOT) return "is a machine, so it cannot have a `weight`";
    if (!chart->states.items[state->parent].pick) {
        return "has a `weight`, but its parent has no `pick`; give the parent pick = \"best\", "
               "\"random\" or \"varied\"";
    }
    return state->weight.fixed == state->weight.fixed ? NULL : "has a `weight` that is NaN";
}

static const char *flaw_of(const Chart *chart, StateId id) {
    const State *state = &chart->states.items[id];
    bool is_leaf = state->end == id + 1;
    if (state->flags & STATE_HISTORY) {
        bool is_plain = is_leaf && !state->tags.count &&
                        !(state->flags & ~(uint32_t)(STATE_HISTORY | STATE_DEEP));
        if (id == ROOT || !is_plain) return "is a history, so it cannot be a state as well";
        if (!has_children(chart, state->parent)) return "is a history of a state with no children";
    }
    if (!(state->flags & STATE_FINAL)) return NULL;
    if (id == ROOT) return "is a machine, so it cannot be final; give it a final child";
    if (!is_leaf) return "is final, so it cannot have children";
    if (chart->states.items[state->parent].flags & STATE_PARALLEL) {
        return "is a region, so it cannot be final; give it a final child";
    }
    return NULL;
}

static const char *flaw_of_rule(const Chart *chart, const Rule *rule) {
    bool takes_target = rule->move != MOVE_NONE && rule->move != MOVE_POP;
    if (chart->states.items[rule->state].flags & STATE_HISTORY) return "a history takes no rules";
    if (rule->trigger == TRIGGER_EVERY && !rule->seconds.ask && rule->seconds.fixed <= 0) {
        return "every(0) would never let time pass; use `execute` for each frame";
    }
    if (rule->trigger == TRIGGER_WHEN && rule->move == MOVE_NONE) {
        return "a `when` needs a destination (a target, `to`, `push`, `replace` or `pop`), or it "
               "would fire for ever";
    }
    if (rule->urgent && rule->trigger != TRIGGER_WHEN) {
        return "only a `when` can be urgent: a committed state holds off no other rule";
    }
    if (takes_target && !rule->targets.count) return "the list of targets is empty";
    if (rule->move != MOVE_TO && rule->targets.count > takes_target) {
        return "only `to` takes a list of targets";
    }
    return NULL;
}

static void check_rule(Draft *draft, const Rule *rule) {
    const Chart *chart = draft->chart;
    const char *flaw = flaw_of_rule(chart, rule);
    if (flaw) stance_draft_problem(draft, rule->place, "%s", flaw);
    if (flaw || !resolve(draft, rule->state, rule->targets, rule->place)) return;
    if (rule->move != MOVE_PUSH && rule->move != MOVE_REPLACE) return;

    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    if (!stance_chart_can_push(draft->core, chart, chart->targets.items[rule->targets.first],
                               &why)) {
        stance_draft_problem(draft, rule->place, "%s", buffer);
    }
}

void stance_draft_check(Draft *draft) {
    Chart *chart = draft->chart;
    bool has_room = LIST_RESERVE(draft->core->memory, chart->targets, draft->targets.count);
    if (!draft_allocated(draft, has_room)) return;
    chart->targets.count = draft->targets.count;

    for (size_t id = 0; id < chart->states.count; id++) {
        const char *flaw = flaw_of(chart, (StateId)id);
        if (!flaw) flaw = flaw_of_pick(chart, (StateId)id);
        if (flaw) {
            stance_draft_problem(draft, chart->states.items[id].place, "'%s' %s",
                                 name_of(draft, (StateId)id), flaw);
        }
        check_initial(draft, (StateId)id);
    }
    for (size_t i = 0; i < chart->rules.count; i++) check_rule(draft, &chart->rules.items[i]);
    for (size_t i = 0; i < chart->sequences.count; i++) {
        const Sequence *sequence = &chart->sequences.items[i];
        if (sequence->state >= chart->states.count ||
            chart->states.items[sequence->state].flags & STATE_HISTORY) {
            stance_draft_problem(draft, sequence->place, "only a state takes a sequence");
        }
    }
}
