/* The ways in from outside that make entities step: an update, a dispatch, a forced move. */
#include "entity/roster.h"
#include "step/agenda.h"
#include "step/deliver.h"
#include "step/events.h"
#include "step/stack.h"
#include "step/step.h"
#include "time/timers.h"

/* Visits the entities of a set in spawn order. Visits may spawn and despawn. */
static inline void visit_each(Core *core, const BitSet *set, void (*visit)(Core *, Entity *)) {
    const Simulation *play = &core->play;
    for (size_t word = 0; set->count && word * 64 < play->roster.count; word++) {
        for (uint64_t left = set->words.items[word]; left; left &= left - 1) {
            Entity *entity = play->roster.items[word * 64 + lowest_bit(left)];
            if (entity) visit(core, entity);
        }
    }
}

static inline void execute(Core *core, Entity *entity) {
    roster_prefetch(&core->play, entity, false);
    step_catch_up(core, entity);
    if (core->agenda.first_asked) stance_agenda_run(core);
}

static inline void decide(Core *core, Entity *entity) {
    roster_prefetch(&core->play, entity, true);
    if (!entity->deciders) bit_set_put(&core->play.deciding, entity->position, false);
    entity->executed_to = clock_now(core, entity);
    entity->chain = 0;
    stance_agenda_settle(core, entity);
}

void stance_core_update(Core *core, Ticks dt) {
    Simulation *play = &core->play;
    core_begin(core);
    stance_roster_compact(core);
    stance_deliver_queue(core);
    stance_timers_fire(core, play->now + dt);
    visit_each(core, &play->moving, execute);
    visit_each(core, &play->deciding, decide);
    stance_deliver_queue(core);
    stance_timers_fire(core, play->now); /* zero waits that have just begun */
    core_end(core);
}

void stance_core_finish(Core *core, bool deliver) {
    core_begin(core);
    stance_agenda_run(core);
    if (deliver) stance_deliver_queue(core);
    stance_roster_compact(core);
    core_end(core);
}

Result stance_core_dispatch(Core *core, Entity *to, Symbol event, Payload payload) {
    Result result = stance_core_send(core, to, event, payload);
    if (result != RESULT_OK) return result;
    core_begin(core);
    stance_deliver_queue(core);
    core_end(core);
    return RESULT_OK;
}

bool stance_core_force(Core *core, Entity *entity, StateId target) {
    if (!entity_is_running(entity)) return false;
    core_begin(core);
    step_catch_up(core, entity);
    chain_allows(core, entity, 0, 0);
    stance_step_move(core, entity, ROOT, MOVE_TO, target, 0, (Place){0}, CAUSE_FORCED);
    stance_agenda_settle(core, entity);
    core_end(core);
    return true;
}

static void reenter_leaves(Core *core, Entity *entity) {
    const Chart *chart = entity->chart;
    StateId *leaves = chart->workspace->entries;
    Payload *payloads = chart->workspace->payloads;
    size_t count = 0;
    EACH_ACTIVE(state, entity) {
        if (chart->states.items[state].end != state + 1) continue;
        payloads[count] = payload_retain(&core->payloads, entity->states[state].payload);
        leaves[count++] = state;
    }
    for (size_t i = count; i-- > 0;) {
        entity_marks(entity)[leaves[i]] |= MARK_LEAVING;
        stance_stack_exit(core, entity, leaves[i]);
    }
    for (size_t i = 0; i < count; i++) {
        stance_stack_enter(core, entity, leaves[i], payloads[i]);
        payload_release(&core->payloads, payloads[i]);
    }
    stance_step_note_change(core, entity);
    step_trace(core, entity, CAUSE_RELOAD, OUTCOME_TAKEN, NULL);
}

void stance_core_reenter(Core *core, const Chart *chart) {
    core_begin(core);
    for (size_t i = 0, count = core->play.roster.count; i < count; i++) {
        Entity *entity = core->play.roster.items[i];
        if (!entity || entity->chart != chart || !entity_is_running(entity)) continue;
        step_catch_up(core, entity);
        chain_allows(core, entity, 0, 0);
        reenter_leaves(core, entity);
        stance_agenda_settle(core, entity);
    }
    core_end(core);
}
