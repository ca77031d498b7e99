#include "random_game.h"

enum { PATIENCE = 1000000, MAX_LIVING = 10 };

#define TENTH (TICKS_PER_SECOND / 10)

/* ---- Whims ---------------------------------------------------------------------------------- */

/* Perhaps NULL. It does not depend on the gaps in the roster. */
static Entity *some_entity(const RandomGame *game, Dice *dice) {
    const Simulation *play = &game->fixture->core.play;
    unsigned left = roll(dice, play->in_use + 1);
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i] && left-- == 0) return play->roster.items[i];
    }
    return NULL;
}

static Symbol some_event(const RandomGame *game, Dice *dice) {
    return fixture_symbol(game->fixture, PICK(dice, sketch_events));
}

static void spawn_some(const RandomGame *game, Dice *dice) {
    Core *core = &game->fixture->core;
    Entity *beside = one_in(dice, 4) ? some_entity(game, dice) : NULL;
    Chart *chart = core->machines.items[roll(dice, core->machines.count)];
    Entity *spawned = NULL;
    if (core->play.in_use >= MAX_LIVING) return;
    stance_core_spawn(core, chart, beside, &spawned);
}

/* What both callbacks and the outside can ask for. */
static void ask_something(RandomGame *game, Dice *dice, Payload payload) {
    static const double scales[] = {0, 0.5, 0.7, 1, 1, 2, 3.3};
    Core *core = &game->fixture->core;
    Entity *entity = some_entity(game, dice);
    Symbol event = some_event(game, dice);
    Ticks delay = (Ticks)roll(dice, 12) * TENTH;
    switch (roll(dice, 14)) {
    case 0: stance_core_broadcast(core, event, payload); break;
    case 1: stance_core_despawn(core, entity); break;
    case 2: stance_core_cancel(core, game->fixture->ticket - roll(dice, 3)); break;
    case 3: stance_core_scale_time(core, entity, PICK(dice, scales), delay); break;
    case 4: stance_core_scale_time(core, entity, PICK(dice, scales), TICKS_NEVER); break;
    case 5:
    case 6:
        stance_core_send_later(core, entity, event, payload, delay, &game->fixture->ticket);
        break;
    case 7:
    case 8:
    case 9: stance_core_send(core, entity, event, payload); break;
    default: spawn_some(game, dice); break;
    }
}

/* Mostly one that can be taken, since a fault holds the entity. */
static void move_somewhere(RandomGame *game, const Call *call, Payload payload) {
    Core *core = &game->fixture->core;
    const Entity *entity = call->entity;
    Move move = (Move)(MOVE_TO + roll(&game->whims, 4));
    StateId target = (StateId)roll(&game->whims, entity->chart->states.count);
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    bool is_careless = one_in(&game->whims, 10);
    if (move == MOVE_POP) {
        if (!is_careless && entity->states[call->state].beneath == NO_STATE) return;
        target = NO_STATE;
    } else if (!stance_chart_can_push(core, entity->chart, target, &why) ||
               !(is_careless || entity_is_in(entity, entity->chart->states.items[target].parent))) {
        move = MOVE_TO;
    }
    stance_core_move(core, move, target, payload, (Place){0});
}

static void act(RandomGame *game, const Call *call) {
    CoreFixture *fixture = game->fixture;
    Dice *dice = &game->whims;
    Payload payload = fixture_payload(fixture, roll(dice, 4));
    switch (roll(dice, 10)) {
    case 0: move_somewhere(game, call, payload); break;
    case 1: stance_core_raise(&fixture->core, some_event(game, dice), payload); break;
    case 2: game->moods[call->entity->index] = dice_next(dice); break;
    case 3:
    case 4:
    case 5: ask_something(game, dice, payload); break;
    default: break;
    }
    payload_release(&fixture->core.payloads, payload);
}

static Answer improvise(CoreFixture *fixture, Call *call, unsigned salt) {
    RandomGame *game = fixture->user;
    bool is_by_frame = call->kind == CALL_EXECUTE || call->kind == CALL_DURING;
    if (is_by_frame && game->temper.is_steady) return ANSWER_TRUE;
    if (one_in(&game->whims, game->temper.failure_odds)) return ANSWER_FAILED;
    if (call->kind == CALL_GUARD || call->kind == CALL_CONDITION) {
        Dice mood = {game->moods[call->entity->index] + salt};
        return one_in(&mood, 3) == (call->kind == CALL_CONDITION) ? ANSWER_TRUE : ANSWER_FALSE;
    }
    char word[] = {'w', (char)('a' + salt % 26), (char)('a' + salt / 26 % 26), 0};
    fixture_note(fixture, call->entity, 0, word, call->payload);
    if (call->kind != CALL_DRAW) act(game, call);
    if (call->kind == CALL_SECONDS) call->number = 0.2 * (1 + roll(&game->whims, 5));
    if (call->kind == CALL_TIMES) call->number = roll(&game->whims, 3);
    bool fails_late = call->kind != CALL_DRAW && one_in(&game->whims, game->temper.failure_odds);
    return fails_late ? ANSWER_FAILED : ANSWER_TRUE;
}

/* ---- Watching ------------------------------------------------------------------------------- */

static void observe(CoreFixture *fixture, const Call *call, Answer answer) {
    RandomGame *game = fixture->user;
    if (game->calls_left-- == 0) fail_msg("%s", "the core does not come to rest");
    audit_call(&game->audit, &fixture->core, call, answer);
}

static void forget(CoreFixture *fixture, const Entity *entity) {
    RandomGame *game = fixture->user;
    audit_departure(&game->audit, entity);
    game->moods[entity->index] = 0;
}

static void check_trace(void *context, const Trace *trace) {
    (void)context;
    size_t count = trace->entity->chart->states.count;
    assert_true(trace->change_count <= 3 * count);
    for (size_t i = 0; i < trace->change_count; i++) assert_true(trace->changes[i].state < count);
}

static void review(RandomGame *game, bool is_after_update) {
    audit_game(&game->audit, &game->fixture->core, is_after_update);
    game->calls_left = PATIENCE;
}

bool random_game_has_held(const RandomGame *game) {
    const Simulation *play = &game->fixture->core.play;
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i] && (play->roster.items[i]->flags & ENTITY_HELD)) return true;
    }
    return false;
}

/* ---- From outside --------------------------------------------------------------------------- */

static void write_machines(RandomGame *game, unsigned left_out) {
    page_clear(&game->text);
    for (unsigned i = 0; i < RANDOM_GAME_MACHINES; i++) {
        if (i != left_out) sketch_write(&game->sketches[i], &game->text);
    }
}

void random_game_begin(RandomGame *game, uint64_t seed, Temper temper) {
    Dice dice = {seed};
    CoreFixture *fixture = fixture_open();
    *game = (RandomGame){.fixture = fixture, .temper = temper, .calls_left = PATIENCE};
    game->whims.state = dice_next(&dice);
    game->outside.state = dice_next(&dice);
    for (unsigned i = 0; i < RANDOM_GAME_MACHINES; i++) game->sketches[i] = sketch_make(&dice, i);
    fixture->user = game;
    fixture->improvise = improvise;
    fixture->observe = observe;
    fixture->forget = forget;
    fixture->core.limits.chain = 24;
    fixture->core.limits.events = 100;
    if (one_in(&dice, 2)) fixture->core.watchers.trace = check_trace;

    write_machines(game, RANDOM_GAME_MACHINES);
    fixture_load(fixture, page_text(&game->text));
    fixture_spawn(fixture, "m0");
    fixture->hunger.state = dice_next(&dice);
    fixture->refusal_odds = temper.refusal_odds;
    review(game, false);
}

void random_game_end(RandomGame *game) {
    CoreFixture *fixture = game->fixture;
    fixture->core.limits.entities = 0;
    for (size_t i = 0; i < fixture->core.play.roster.count; i++) {
        stance_core_despawn(&fixture->core, fixture->core.play.roster.items[i]);
    }
    stance_core_finish(&fixture->core, true);
    assert_int_equal(fixture->core.play.in_use, 0);
    assert_int_equal(fixture->core.play.messages.used, 0);
    game->fixture = NULL;
    fixture_close(fixture);
    page_free(&game->text);
}

void random_game_meddle(RandomGame *game) {
    Core *core = &game->fixture->core;
    Dice *dice = &game->outside;
    Entity *entity = some_entity(game, dice);
    Input inputs[2] = {{.payload = fixture_payload(game->fixture, roll(dice, 4))}};
    inputs[0].event = inputs[0].button = some_event(game, dice);
    inputs[1].event = some_event(game, dice);
    switch (roll(dice, entity ? 12 : 6)) {
    case 0:
    case 1: spawn_some(game, dice); break;
    case 2: ask_something(game, dice, inputs[0].payload); break;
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
    review(game, false);
}

void random_game_update(RandomGame *game, Ticks dt) {
    stance_core_update(&game->fixture->core, dt);
    review(game, true);
}

/* Reading a chart takes many allocations, so fewer of them are refused. */
void random_game_reload(RandomGame *game) {
    CoreFixture *fixture = game->fixture;
    fixture->refusal_odds = game->temper.refusal_odds * 50;
    if (fixture->refusal_odds) {
        fixture_try_load(fixture, page_text(&game->text));
    } else {
        fixture_load(fixture, page_text(&game->text));
    }
    fixture->refusal_odds = game->temper.refusal_odds;
    review(game, false);
}

void random_game_edit(RandomGame *game) {
    Dice *dice = &game->outside;
    for (unsigned left = 1 + roll(dice, 8); left; left--) {
        sketch_edit(&PICK(dice, game->sketches), dice);
    }
    write_machines(game, roll(dice, 8 * RANDOM_GAME_MACHINES));
    random_game_reload(game);
}
