/* Decides which states survive a migration, and runs the exits and entries of the others.
 *
 * The old states claim their places in the new chart one by one: innermost, top of stack and first
 * region first. A claim includes the state's new ancestors, and fails if one of them would share a
 * stack with a state that was not pushed over it. */
#include "migrate/refit.h"

#include "step/done.h"
#include "step/stack.h"
#include "step/step.h"

enum { MARK_PLANNED = MARK_PRESENT | MARK_WANTED };

typedef struct Fitting {
    Core *core;
    Refit *refit;
    Entity *old;
    Entity fresh;
    StateId *claimant; /* of each new state: the old one whose claim brought it in */
} Fitting;

static StateId bottom_of(const Entity *entity, StateId parent) {
    StateId state = entity->states[parent].top;
    while (state != NO_STATE && entity->states[state].beneath != NO_STATE) {
        state = entity->states[state].beneath;
    }
    return state;
}

static bool is_planned(const Entity *entity, StateId state) {
    return entity_marks(entity)[state] & MARK_PLANNED;
}

static bool were_stacked(const Chart *old, StateId a, StateId b) {
    StateId meeting = chart_meeting(old, a, b);
    return meeting != a && meeting != b && (old->states.items[meeting].flags & STATE_COMPOUND);
}

static bool has_room_for(const Fitting *fitting, StateId old, StateId state) {
    const Entity *fresh = &fitting->fresh;
    const State *states = fresh->chart->states.items;
    if (is_planned(fresh, state)) return true;
    while (!is_planned(fresh, states[state].parent)) state = states[state].parent;
    StateId above = bottom_of(fresh, states[state].parent);
    return above == NO_STATE || were_stacked(fitting->old->chart, fitting->claimant[above], old);
}

/* Puts a state, and each ancestor that is not there yet, at the bottom of its stack. */
static void make_room(Fitting *fitting, StateId old, StateId state) {
    Entity *fresh = &fitting->fresh;
    if (is_planned(fresh, state)) return;
    StateId parent = fresh->chart->states.items[state].parent;
    fresh->states[state].top = fresh->states[state].beneath = NO_STATE;
    entity_marks(fresh)[state] = MARK_WANTED;
    fitting->claimant[state] = old;
    if (state == ROOT) return;
    make_room(fitting, old, parent);
    if (!(fresh->chart->states.items[parent].flags & STATE_COMPOUND)) return;
    StateId above = bottom_of(fresh, parent);
    *(above == NO_STATE ? &fresh->states[parent].top : &fresh->states[above].beneath) = state;
}

/* A state whose `enter` failed keeps its place and its payload but is entered again, and so is all
 * that lies inside it. */
static void claim(Fitting *fitting, StateId old, bool restarts) {
    const Entity *entity = fitting->old;
    const StateId *new_state = fitting->refit->match->new_state;
    uint8_t mark = entity_marks(entity)[old];
    restarts |= (mark & MARK_ENTER_FAILED) && !fitting->refit->stays_held;

    StateId top = entity->states[old].top;
    if (top == NO_STATE) {
        EACH_CHILD(region, entity->chart, old) {
            if (entity_has(entity, region)) claim(fitting, region, restarts);
        }
    } else if (top == bottom_of(entity, old) || new_state[bottom_of(entity, old)] != NO_STATE) {
        for (; top != NO_STATE; top = entity->states[top].beneath) claim(fitting, top, restarts);
    }

    StateId state = new_state[old];
    if (state == NO_STATE || !has_room_for(fitting, old, state)) return;
    make_room(fitting, old, state);
    fitting->fresh.states[state].payload =
        payload_retain(&fitting->core->payloads, entity->states[old].payload);
    if (!restarts) entity_marks(&fitting->fresh)[state] = mark;
}

static bool carries_on(const Fitting *fitting, StateId old) {
    StateId state = fitting->refit->match->new_state[old];
    return state != NO_STATE && entity_has(&fitting->fresh, state);
}

static void exit_unmatched(Fitting *fitting, StateId state) {
    Entity *entity = fitting->old;
    const Chart *chart = entity->chart;
    bool exits = !carries_on(fitting, state);
    if (exits && (chart->states.items[state].flags & STATE_REMEMBERS)) {
        stance_route_remember(entity, state);
    }
    StateId child = entity->states[state].top;
    if (child == NO_STATE) {
        child = chart->states.items[state].end;
        while ((child = chart_child_before(chart, state, child)) != state) {
            if (entity_has(entity, child)) exit_unmatched(fitting, child);
        }
    } else {
        for (; child != NO_STATE; child = entity->states[child].beneath)
            exit_unmatched(fitting, child);
    }
    if (exits) stance_stack_exit_alone(fitting->core, entity, state);
}

void stance_refit_leave(Core *core, Refit *refit) {
    Entity *entity = refit->entity;
    Chart *fresh = refit->match->fresh;
    Fitting fitting = {core, refit, entity, refit_other(refit, fresh), fresh->workspace->entries};
    make_room(&fitting, ROOT, ROOT);
    claim(&fitting, ROOT, false);

    EACH_STATE(state, entity->chart) {
        if (!entity_has(entity, state)) continue;
        bool exits = !carries_on(&fitting, state);
        if (entity_is_in(entity, state) && (exits || !refit->has_moved)) refit->from = state;
        if (exits) entity_marks(entity)[state] |= MARK_LEAVING;
        refit->has_moved |= exits;
    }
    if (!refit->has_moved) return;
    exit_unmatched(&fitting, ROOT);
    step_trace(core, entity, CAUSE_RELOAD, OUTCOME_TAKEN, NULL);
}

/* ---- Arriving ------------------------------------------------------------------------------- */

static void enter_by_default(Core *core, Refit *refit, Leg leg, bool is_covered) {
    Entity *entity = refit->entity;
    stance_stack_enter_leg(core, entity, leg, (Targets){0}, 0);
    StateId top = entity->states[leg.parent].top;
    if (is_covered) stance_stack_suspend(core, entity, top == NO_STATE ? leg.first : top);
    refit->has_moved = true;
}

static void arrive_in(Core *core, Refit *refit, StateId state, bool is_covered);

/* Builds the planned stack again from its bottom, since entering a state puts it on top. */
static void arrive_in_stack(Core *core, Refit *refit, StateId parent, StateId top,
                            bool is_covered) {
    StateRun *runs = refit->entity->states;
    for (StateId beneath = NO_STATE; beneath != top;) {
        StateId state = top;
        while (runs[state].beneath != beneath) state = runs[state].beneath;
        runs[parent].top = entity_has(refit->entity, state) ? state : beneath;
        arrive_in(core, refit, state, is_covered || state != top);
        beneath = state;
    }
}

static void arrive_inside(Core *core, Refit *refit, StateId state, StateId top, bool is_covered) {
    const Chart *chart = refit->entity->chart;
    if (top != NO_STATE) {
        arrive_in_stack(core, refit, state, top, is_covered);
        return;
    }
    if (chart->states.items[state].flags & STATE_COMPOUND) {
        enter_by_default(core, refit, leg_inside(chart, state), is_covered);
        return;
    }
    EACH_CHILD(region, chart, state) {
        const State *child = &chart->states.items[region];
        if (is_planned(refit->entity, region)) {
            arrive_in(core, refit, region, is_covered);
        } else if (!(child->flags & STATE_HISTORY)) {
            enter_by_default(core, refit, (Leg){state, region, child->end, {0}}, is_covered);
        }
    }
}

static bool has_become_final(const Refit *refit, StateId state) {
    const Match *match = refit->match;
    const State *fresh = &match->fresh->states.items[state];
    if (!(fresh->flags & STATE_FINAL)) return false;
    const State *old = &match->old->states.items[match->old_state[state]];
    return !(old->flags & STATE_FINAL) || match->new_state[old->parent] != fresh->parent;
}

static void arrive_in(Core *core, Refit *refit, StateId state, bool is_covered) {
    Entity *entity = refit->entity;
    StateRun planned = entity->states[state];
    bool is_new = !entity_has(entity, state);
    if (is_new) {
        stance_stack_enter(core, entity, state, planned.payload);
        payload_release(&core->payloads, planned.payload);
        refit->has_moved = true;
    } else if (!is_covered && !entity_is_in(entity, state)) {
        stance_stack_resume_alone(core, entity, state, 0);
        refit->has_moved = true;
    }
    if (!is_new && !is_covered && has_become_final(refit, state)) {
        stance_done_reach_final(core, entity, state);
    }
    arrive_inside(core, refit, state, planned.top, is_covered);
    if (is_covered && entity_is_in(entity, state)) {
        stance_stack_suspend_alone(core, entity, state);
        refit->has_moved = true;
    }
}

void stance_refit_arrive(Core *core, Refit *refit) {
    arrive_in(core, refit, ROOT, false);
    if (!refit->has_moved) return;
    stance_step_note_change(core, refit->entity);
    if (core->trace.change_count)
        step_trace(core, refit->entity, CAUSE_RELOAD, OUTCOME_TAKEN, NULL);
}
