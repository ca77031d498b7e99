#include "step/when.h"

#include "calls.h"
#include "chart/route.h"

static bool is_there_already(const Entity *entity, const Rule *rule) {
    const Chart *chart = entity->chart;
    EACH_IN(i, rule->targets) {
        StateId target = chart->targets.items[i];
        const State *state = &chart->states.items[target];
        if (state->flags & STATE_HISTORY) {
            /* For a rule outside the history's parent, the target counts as that parent. For a rule
             * inside, it is never already reached. */
            target = state->parent;
            if (rule->state != target && chart_holds(chart, target, rule->state)) return false;
        }
        if (!entity_has(entity, target)) return false;
    }
    return rule->targets.count > 0;
}

/* A move exits or suspends every active state in its leg. */
static StateId committed_in(const Entity *entity, Leg leg, StateId source) {
    const Chart *chart = entity->chart;
    for (StateId id = leg.first; id < leg.end;) {
        const State *state = &chart->states.items[id];
        if (!entity_is_in(entity, id)) {
            id = state->end;
        } else if ((state->flags & STATE_COMMITTED) && !chart_holds(chart, id, source)) {
            return id;
        } else {
            id++;
        }
    }
    return NO_STATE;
}

/* A committed state that the rule lies outside of and would leave, or NO_STATE. */
static StateId waits_on(const Entity *entity, const Rule *rule) {
    const Chart *chart = entity->chart;
    if (!(chart->flags & CHART_COMMITS) || rule->urgent) return NO_STATE;
    if (rule->move == MOVE_POP) {
        StateId popped = stance_route_popped(entity, rule->state);
        if (popped == NO_STATE) return NO_STATE;
        return committed_in(entity, leg_inside(chart, chart->states.items[popped].parent),
                            rule->state);
    }
    EACH_IN(i, rule->legs) {
        StateId committed = committed_in(entity, chart->legs.items[i], rule->state);
        if (committed != NO_STATE) return committed;
    }
    return NO_STATE;
}

WhenRuling stance_when_rule(Core *core, Entity *entity, const Rule *rule) {
    uint8_t *record = &entity_verdicts(entity)[rule->when];
    uint8_t latch = *record & WHEN_HAS_PUSHED;
    if (!call_allows(core, entity, rule->state, CALL_GUARD, rule->guard, 0)) {
        *record = latch | VERDICT_FALSE;
        return WHEN_IS_PASSED;
    }
    *record = latch | VERDICT_TRUE;
    if (!rule->reenter && is_there_already(entity, rule)) return WHEN_IS_THERE;
    if (!rule->reenter && latch) {
        *record = latch | VERDICT_LATCHED;
        return WHEN_IS_PASSED;
    }
    if (waits_on(entity, rule) == NO_STATE) return WHEN_IS_TAKEN;
    *record = latch | VERDICT_WAITING;
    return WHEN_WAITS;
}

Verdict stance_core_verdict(const Entity *entity, uint32_t rule, Blocker *blocker) {
    const Chart *chart = entity->chart;
    const Rule *asked = &chart->rules.items[rule];
    const uint8_t *records = entity_verdicts(entity);
    *blocker = (Blocker){NO_RULE, NO_STATE};
    if (asked->trigger != TRIGGER_WHEN || !entity_has(entity, asked->state)) return VERDICT_UNASKED;

    bool only_urgent = false;
    for (uint32_t i = chart->states.items[asked->state].whens.first; i < asked->when; i++) {
        uint32_t above = chart->whens.items[i];
        if (only_urgent && !chart->rules.items[above].urgent) continue;
        Verdict verdict = records[i] & VERDICT_BITS;
        only_urgent |= verdict == VERDICT_WAITING;
        if (verdict == VERDICT_TRUE || (only_urgent && !asked->urgent)) {
            blocker->rule = above;
            return VERDICT_HIDDEN;
        }
    }
    Verdict verdict = records[asked->when] & VERDICT_BITS;
    if (verdict == VERDICT_WAITING) blocker->state = waits_on(entity, asked);
    return verdict;
}
