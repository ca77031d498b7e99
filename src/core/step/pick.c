#include "step/pick.h"

#include "calls.h"
#include "chart/route.h"

/* A weight function that fails counts as 0, just as a guard that fails counts as false. */
static double weigh(Core *core, Entity *entity, StateId id, Payload payload) {
    const State *child = &entity->chart->states.items[id];
    double weight = child->weight.fixed;
    if (child->weight.ask) {
        Answer answer =
            call_slot(core, entity, child->parent, CALL_WEIGHT, child->weight.ask, payload);
        weight = answer == ANSWER_FAILED ? 0 : core->call.number;
    }
    if (weight != weight) {
        stance_calls_fault(core, entity, child->parent, child->place,
                           "the `weight` of '%s' must be a number (not NaN), true, false or nil",
                           core_text(core, child->name));
    }
    return weight > 0 ? weight : 0;
}

/* The first child with the largest weight, ignoring `barred`. NULL if no weight is positive. */
static Weighing *heaviest(Weighing *first, const Weighing *end, StateId barred) {
    Weighing *best = NULL;
    for (Weighing *at = first; at < end; at++) {
        if (at->state != barred && at->weight > (best ? best->weight : 0)) best = at;
    }
    return best;
}

/* The weight divided by the largest, so that sums cannot overflow. Infinite weights split the
 * chance equally. */
static double share_of(const Weighing *weighing, double most, StateId barred) {
    if (weighing->state == barred) return 0;
    return weighing->weight == most ? 1 : weighing->weight / most;
}

static Weighing *draw(Core *core, Weighing *first, const Weighing *end, StateId barred) {
    Weighing *best = heaviest(first, end, barred);
    if (!best) return heaviest(first, end, ROOT);
    double total = 0;
    for (const Weighing *at = first; at < end; at++) total += share_of(at, best->weight, barred);
    if (total == 1 || !core->scripts.random) return best;

    double left = core->scripts.random(core->scripts.context) * total;
    for (Weighing *at = first; at < end; at++) {
        left -= share_of(at, best->weight, barred);
        if (left < 0) return at;
    }
    return best; /* reached only through rounding error */
}

StateId stance_pick_child(Core *core, Entity *entity, StateId state, Payload payload) {
    const Chart *chart = entity->chart;
    Weighing *first = chart->workspace->weights + core->trace.weight_count;
    Weighing *end = first;
    /* After a failed `enter` the weight functions would fail too. The pick is retried once a reload
     * fixes the script. */
    bool can_ask = !(entity_marks(entity)[state] & MARK_ENTER_FAILED);
    EACH_CHILD(child, chart, state) {
        if (!can_ask || !(chart->states.items[child].flags & STATE_WEIGHTED)) continue;
        *end++ = (Weighing){.weight = weigh(core, entity, child, payload), .state = child};
    }
    if (core->watchers.trace) core->trace.weight_count = (size_t)(end - chart->workspace->weights);

    Pick pick = chart->states.items[state].pick;
    StateId *last = pick == PICK_VARIED ? entity_last_pick(entity, state) : NULL;
    Weighing *picked = pick == PICK_BEST ? heaviest(first, end, ROOT)
                                         : draw(core, first, end, last ? *last : ROOT);
    if (!picked) return NO_STATE;
    picked->is_picked = true;
    if (last) *last = picked->state;
    return picked->state;
}
