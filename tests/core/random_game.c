#include "random_game.h"

enum { PATIENCE = 1000000, MOST_LIVING = 10 };

#define TENTH (TICKS_PER_SECOND / 10)

/* ---- Whims ---------------------------------------------------------------------------------- */

/* Perhaps NULL. It does not depend on the gaps in the roster. */
static Entity *some_entity(const Trial *trial, Dice *dice) {
    const Play *play = &trial->rig->core.play;
    unsigned left = roll(dice, play->in_use + 1);
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i] && left-- == 0) return play->roster.items[i];
    }
    return NULL;
}

static Symbol some_event(const Trial *trial, Dice *dice) {
    return rig_symbol(trial->rig, PICK(dice, sketch_events));
}

static void spawn_some(const Trial *trial, Dice *dice) {
    Core *core = &trial->rig->core;
    Entity *beside = one_in(dice, 4) ? some_entity(trial, dice) : NULL;
    Chart *chart = core->machines.items[roll(dice, core->machines.count)];
    Entity *spawned = NULL;
    if (core->play.in_use >= MOST_LIVING) return;
    stance_core_spawn(core, chart, beside, &spawned);
}

/* What both callbacks and the outside can ask for. */
static void ask_something(Trial *trial, Dice *dice, Payload payload) {
    static const double scales[] = {0, 0.5, 0.7, 1, 1, 2, 3.3};
    Core *core = &trial->rig->core;
    Entity *entity = some_entity(trial, dice);
    Symbol event = some_event(trial, dice);
    Ticks delay = (Ticks)roll(dice, 12) * TENTH;
    switch (roll(dice, 14)) {
    case 0: stance_core_broadcast(core, event, payload); break;
    case 1: stance_core_despawn(core, entity); break;
    case 2: stance_core_cancel(core, trial->rig->ticket - roll(dice, 3)); break;
    case 3: stance_core_scale_time(core, entity, PICK(dice, scales), delay); break;
    case 4: stance_core_scale_time(core, entity, PICK(dice, scales), TICKS_NEVER); break;
    case 5:
    case 6: stance_core_send_later(core, entity, event, payload, delay, &trial->rig->ticket); break;
    case 7:
    case 8:
    case 9: stance_core_send(core, entity, event, payload); break;
    default: spawn_some(trial, dice); break;
    }
}

/* Mostly one that can be taken, since a fault holds the entity. */
static void move_somewhere(Trial *trial, const Call *call, Payload payload) {
    Core *core = &trial->rig->core;
    const Entity *entity = call->entity;
    Move move = (Move)(MOVE_TO + roll(&trial->whims, 4));
    StateId target = (StateId)roll(&trial->whims, entity->chart->states.count);
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    bool is_careless = one_in(&trial->whims, 10);
    if (move == MOVE_POP) {
        if (!is_careless && entity->states[call->state].beneath == NO_STATE) return;
        target = NO_STATE;
    } else if (!stance_chart_can_push(core, entity->chart, target, &why) ||
               !(is_careless || entity_is_in(entity, entity->chart->states.items[target].parent))) {
        move = MOVE_TO;
    }
    stance_core_move(core, move, target, payload, (Place){0});
}

static void act(Trial *trial, const Call *call) {
    Rig *rig = trial->rig;
    Dice *dice = &trial->whims;
    Payload payload = rig_payload(rig, roll(dice, 4));
    switch (roll(dice, 10)) {
    case 0: move_somewhere(trial, call, payload); break;
    case 1: stance_core_raise(&rig->core, some_event(trial, dice), payload); break;
    case 2: trial->moods[call->entity->index] = dice_next(dice); break;
    case 3:
    case 4:
    case 5: ask_something(trial, dice, payload); break;
    default: break;
    }
    payload_release(&rig->core.payloads, payload);
}

static Answer improvise(Rig *rig, Call *call, unsigned salt) {
    Trial *trial = rig->user;
    bool is_by_frame = call->kind == CALL_EXECUTE || call->kind == CALL_DURING;
    if (is_by_frame && trial->temper.is_steady) return ANSWER_TRUE;
    if (one_in(&trial->whims, trial->temper.failure_odds)) return ANSWER_FAILED;
    if (call->kind == CALL_GUARD || call->kind == CALL_CONDITION) {
        Dice mood = {trial->moods[call->entity->index] + salt};
        return one_in(&mood, 3) == (call->kind == CALL_CONDITION) ? ANSWER_TRUE : ANSWER_FALSE;
    }
    char word[] = {'w', (char)('a' + salt % 26), (char)('a' + salt / 26 % 26), 0};
    rig_note(rig, call->entity, 0, word, call->payload);
    if (call->kind != CALL_DRAW) act(trial, call);
    if (call->kind == CALL_SECONDS) call->number = 0.2 * (1 + roll(&trial->whims, 5));
    if (call->kind == CALL_TIMES) call->number = roll(&trial->whims, 3);
    bool fails_late = call->kind != CALL_DRAW && one_in(&trial->whims, trial->temper.failure_odds);
    return fails_late ? ANSWER_FAILED : ANSWER_TRUE;
}

/* ---- Watching ------------------------------------------------------------------------------- */

static void observe(Rig *rig, const Call *call, Answer answer) {
    Trial *trial = rig->user;
    if (trial->calls_left-- == 0) fail_msg("%s", "the core does not come to rest");
    audit_call(&trial->audit, &rig->core, call, answer);
}

static void forget(Rig *rig, const Entity *entity) {
    Trial *trial = rig->user;
    audit_departure(&trial->audit, entity);
    trial->moods[entity->index] = 0;
}

static void check_trace(void *context, const Trace *trace) {
    (void)context;
    size_t count = trace->entity->chart->states.count;
    assert_true(trace->change_count <= 3 * count);
    for (size_t i = 0; i < trace->change_count; i++) assert_true(trace->changes[i].state < count);
}

static void review(Trial *trial, bool is_after_update) {
    audit_game(&trial->audit, &trial->rig->core, is_after_update);
    trial->calls_left = PATIENCE;
}

bool trial_has_held(const Trial *trial) {
    const Play *play = &trial->rig->core.play;
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i] && (play->roster.items[i]->flags & ENTITY_HELD)) return true;
    }
    return false;
}

/* ---- From outside --------------------------------------------------------------------------- */

static void write_machines(Trial *trial, unsigned left_out) {
    page_clear(&trial->text);
    for (unsigned i = 0; i < TRIAL_MACHINES; i++) {
        if (i != left_out) sketch_write(&trial->sketches[i], &trial->text);
    }
}

void trial_begin(Trial *trial, uint64_t seed, Temper temper) {
    Dice dice = {seed};
    Rig *rig = rig_open();
    *trial = (Trial){.rig = rig, .temper = temper, .calls_left = PATIENCE};
    trial->whims.state = dice_next(&dice);
    trial->outside.state = dice_next(&dice);
    for (unsigned i = 0; i < TRIAL_MACHINES; i++) trial->sketches[i] = sketch_make(&dice, i);
    rig->user = trial;
    rig->improvise = improvise;
    rig->observe = observe;
    rig->forget = forget;
    rig->core.limits.chain = 24;
    rig->core.limits.events = 100;
    if (one_in(&dice, 2)) rig->core.watchers.trace = check_trace;

    write_machines(trial, TRIAL_MACHINES);
    rig_load(rig, page_text(&trial->text));
    rig_spawn(rig, "m0");
    rig->hunger.state = dice_next(&dice);
    rig->refusal_odds = temper.refusal_odds;
    review(trial, false);
}

void trial_end(Trial *trial) {
    Rig *rig = trial->rig;
    rig->core.limits.entities = 0;
    for (size_t i = 0; i < rig->core.play.roster.count; i++) {
        stance_core_despawn(&rig->core, rig->core.play.roster.items[i]);
    }
    stance_core_finish(&rig->core, true);
    assert_int_equal(rig->core.play.in_use, 0);
    assert_int_equal(rig->core.play.messages.used, 0);
    trial->rig = NULL;
    rig_close(rig);
    page_free(&trial->text);
}

void trial_meddle(Trial *trial) {
    Core *core = &trial->rig->core;
    Dice *dice = &trial->outside;
    Entity *entity = some_entity(trial, dice);
    Input inputs[2] = {{.payload = rig_payload(trial->rig, roll(dice, 4))}};
    inputs[0].event = inputs[0].button = some_event(trial, dice);
    inputs[1].event = some_event(trial, dice);
    switch (roll(dice, entity ? 12 : 6)) {
    case 0:
    case 1: spawn_some(trial, dice); break;
    case 2: ask_something(trial, dice, inputs[0].payload); break;
    case 3: stance_core_press(core, inputs, 2); break;
    case 4: stance_core_release(core, inputs, 2); break;
    case 5: stance_core_draw(core); break;
    case 6:
        stance_core_force(core, entity, (StateId)roll(dice, entity->chart->states.count));
        break;
    case 7: stance_core_reenter(core, entity->chart); break;
    default: stance_core_dispatch(core, entity, inputs[0].event, inputs[0].payload); break;
    }
    payload_release(&core->payloads, inputs[0].payload);
    stance_core_finish(core, one_in(dice, 2));
    review(trial, false);
}

void trial_update(Trial *trial, Ticks dt) {
    stance_core_update(&trial->rig->core, dt);
    review(trial, true);
}

/* Reading a chart takes many allocations, so fewer of them are refused. */
void trial_reload(Trial *trial) {
    Rig *rig = trial->rig;
    rig->refusal_odds = trial->temper.refusal_odds * 50;
    if (rig->refusal_odds) {
        rig_try_load(rig, page_text(&trial->text));
    } else {
        rig_load(rig, page_text(&trial->text));
    }
    rig->refusal_odds = trial->temper.refusal_odds;
    review(trial, false);
}

void trial_edit(Trial *trial) {
    Dice *dice = &trial->outside;
    for (unsigned left = 1 + roll(dice, 8); left; left--) {
        sketch_edit(&PICK(dice, trial->sketches), dice);
    }
    write_machines(trial, roll(dice, 8 * TRIAL_MACHINES));
    trial_reload(trial);
}
