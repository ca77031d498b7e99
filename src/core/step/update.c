/* The entry points that make entities step: an update, a dispatch, a forced move. */
#include "batch.h"
#include "entity/roster.h"
#include "step/agenda.h"
#include "step/deliver.h"
#include "step/events.h"
#include "step/stack.h"
#include "step/step.h"
#include "time/timers.h"

/* A walk over a set of entities, in spawn order. Visits may spawn and despawn. */
typedef struct SetCursor {
    const BitSet *set;
    size_t next_word;
    uint64_t left; /* the unvisited bits of the word before `next_word` */
} SetCursor;

static ALWAYS_INLINE void visit_each(Core *core, SetCursor *cursor, ScriptCall through,
                                     void (*visit)(Core *, Entity *, ScriptCall)) {
    const Simulation *play = &core->play;
    for (;;) {
        size_t base = (cursor->next_word - 1) * 64;
        for (uint64_t left = cursor->left; left;) {
            Entity *entity = play->roster.items[base + lowest_bit(left)];
            cursor->left = left &= left - 1;
            if (entity) visit(core, entity, through);
        }
        if (!cursor->set->count) return;
        const uint64_t *words = cursor->set->words.items;
        size_t word = cursor->next_word, end = (play->roster.count + 63) / 64;
        while (word < end && !words[word]) word++;
        if (word >= end) return;
        cursor->left = words[word];
        cursor->next_word = word + 1;
    }
}

static ALWAYS_INLINE void execute(Core *core, Entity *entity, ScriptCall through) {
    roster_prefetch(core, entity, PREFETCH_EXECUTE);
    step_catch_up_through(core, entity, through);
    if (RARELY(core->agenda.first_asked)) stance_agenda_run(core);
}

static void execute_all(Core *core, void *cursor, bool is_batched) {
    const Scripts *scripts = &core->scripts;
    visit_each(core, cursor, is_batched ? scripts->batched_execute : scripts->call, execute);
}

static void recover_execute(Core *core, const Call *failed) {
    (void)failed;
    if (core->agenda.first_asked) stance_agenda_run(core);
}

/* Whether settling the entity would only evaluate its `when` rules. */
static inline bool has_only_whens(const Entity *entity) {
    enum {
        WORK = ENTITY_NOT_RUNNING | ENTITY_UNSETTLED | ENTITY_CAN_MOVE | ENTITY_HAS_TO_OFFER |
               ENTITY_RETIME | ENTITY_RESCHEDULE
    };
    return entity->deciders && !((entity->flags & WORK) | entity->pending.last |
                                 entity->raised.last | (entity->chart->flags & CHART_POLLS));
}

static ALWAYS_INLINE void decide(Core *core, Entity *entity, ScriptCall test) {
    roster_prefetch(core, entity, PREFETCH_WHENS);
    entity->executed_to = clock_now(core, entity);
    entity->chain = 0;
    if (RARELY(!has_only_whens(entity))) {
        if (!entity->deciders) bit_set_put(&core->play.deciding, entity->position, false);
    } else if (!RARELY(deliver_whens(core, entity, test, 0))) {
        return;
    }
    stance_agenda_settle(core, entity);
}

static void decide_all(Core *core, void *cursor, bool is_batched) {
    const Scripts *scripts = &core->scripts;
    visit_each(core, cursor, is_batched ? scripts->batched_test : scripts->call, decide);
}

static void recover_decision(Core *core, const Call *failed) {
    deliver_whens(core, failed->entity, core->scripts.call, core->tests_made);
    stance_agenda_settle(core, failed->entity);
}

static inline void run_over(Core *core, const BitSet *set, Batch batch) {
    if (set->count > 1) {
        stance_batch_run(core, batch, &(SetCursor){.set = set});
    } else if (set->count) {
        batch.loop(core, &(SetCursor){.set = set}, false);
    }
}

void stance_core_update(Core *core, Ticks dt) {
    Simulation *play = &core->play;
    core_begin(core);
    stance_roster_compact(core);
    stance_deliver_queue(core);
    stance_timers_fire(core, play->now + dt);
    run_over(core, &play->moving, (Batch){execute_all, recover_execute});
    run_over(core, &play->deciding, (Batch){decide_all, recover_decision});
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
