#include "random_game.h"

#include <math.h>

enum { MAX_CALLS = 1000000, MAX_LIVING = 10 };

#define TENTH (TICKS_PER_SECOND / 10)

/* ---- Callbacks ------------------------------------------------------------------------------- */

/* Perhaps NULL. It does not depend on the gaps in the roster. */
static Entity *some_entity(const RandomGame *game, TestRandom *random) {
    const Simulation *play = &game->fixture->core.play;
    unsigned left = random_below(random, play->in_use + 1);
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i] && left-- == 0) return play->roster.items[i];
    }
    return NULL;
}

static Symbol some_event(const RandomGame *game, TestRandom *random) {
    return fixture_symbol(game->fixture, PICK(random, random_chart_events));
}

static void spawn_some(const RandomGame *game, TestRandom *random) {
    Core *core = &game->fixture->core;
    Entity *beside = one_in(random, 4) ? some_entity(game, random) : NULL;
    Chart *chart = core->machines.items[random_below(random, core->machines.count)];
    Entity *spawned = NULL;
    if (core->play.in_use >= MAX_LIVING) return;
    stance_core_spawn(core, chart, beside, &spawned);
}

/* What both callbacks and the outside can ask for. */
static void ask_something(RandomGame *game, TestRandom *random, Payload payload) {
    static const double scales[] = {0, 0.5, 0.7, 1, 1, 2, 3.3};
    Core *core = &game->fixture->core;
    Entity *entity = some_entity(game, random);
    Symbol event = some_event(game, random);
    Ticks delay = (Ticks)random_below(random, 12) * TENTH;
    switch (random_below(random, 14)) {
    case 0: stance_core_broadcast(core, event, payload); break;
    case 1: stance_core_despawn(core, entity); break;
    case 2: stance_core_cancel(core, game->fixture->ticket - random_below(random, 3)); break;
    case 3: stance_core_scale_time(core, entity, PICK(random, scales), delay); break;
    case 4: stance_core_scale_time(core, entity, PICK(random, scales), TICKS_NEVER); break;
    case 5:
    case 6:
        stance_core_send_later(core, entity, event, payload, delay, &game->fixture->ticket);
        break;
    case 7:
    case 8:
    case 9: stance_core_send(core, entity, event, payload); break;
    default: spawn_some(game, random); break;
    }
}

/* Mostly one that can be taken, since a fault holds the entity. */
static void move_somewhere(RandomGame *game, const Call *call, Payload payload) {
    Core *core = &game->fixture->core;
    const Entity *entity = call->entity;
    Move move = (Move)(MOVE_TO + random_below(&game->inside, 4));
    StateId target = (StateId)random_below(&game->inside, entity->chart->states.count);
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    bool is_careless = one_in(&game->inside, 10);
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
    TestRandom *random = &game->inside;
    Payload payload = fixture_payload(fixture, random_below(random, 4));
    switch (random_below(random, 10)) {
    case 0: move_somewhere(game, call, payload); break;
    case 1: stance_core_raise(&fixture->core, some_event(game, random), payload); break;
    case 6:
        fixture_note(fixture, call->entity, 0, "entry", core_entered_with(&fixture->core));
        break;
    case 2: game->entity_data[call->entity->index] = random_next(random); break;
    case 3:
    case 4:
    case 5: ask_something(game, random, payload); break;
    default: break;
    }
    payload_release(&fixture->core.payloads, payload);
}

static Answer act_randomly(CoreFixture *fixture, Call *call, unsigned salt) {
    RandomGame *game = fixture->user;
    bool is_by_frame = call->kind == CALL_EXECUTE || call->kind == CALL_DURING;
    if (is_by_frame && game->options.is_steady) return ANSWER_TRUE;
    if (one_in(&game->inside, game->options.failure_odds)) return ANSWER_FAILED;
    if (call->kind == CALL_WEIGHT) {
        call->number =
            random_below(&(TestRandom){game->entity_data[call->entity->index] + salt}, 4) - 1.0;
        return ANSWER_TRUE;
    }
    if (call->kind == CALL_GUARD || call->kind == CALL_CONDITION) {
        TestRandom data = {game->entity_data[call->entity->index] + salt};
        return one_in(&data, 3) == (call->kind == CALL_CONDITION) ? ANSWER_TRUE : ANSWER_FALSE;
    }
    char word[] = {'w', (char)('a' + salt % 26), (char)('a' + salt / 26 % 26), 0};
    fixture_note(fixture, call->entity, 0, word, call->payload);
    if (call->kind != CALL_DRAW) act(game, call);
    if (call->kind == CALL_SECONDS)
        call->number =
            one_in(&game->inside, 20) ? HUGE_VAL : 0.2 * (1 + random_below(&game->inside, 5));
    if (call->kind == CALL_TIMES) call->number = random_below(&game->inside, 3);
    bool fails_late = call->kind != CALL_DRAW && one_in(&game->inside, game->options.failure_odds);
    return fails_late ? ANSWER_FAILED : ANSWER_TRUE;
}

/* ---- Watching -------------------------------------------------------------------------------- */

static void observe(CoreFixture *fixture, const Call *call, Answer answer) {
    RandomGame *game = fixture->user;
    if (game->calls_left-- == 0) fail_msg("%s", "the core does not come to rest");
    audit_call(&game->audit, &fixture->core, call, answer);
}

static void forget(CoreFixture *fixture, const Entity *entity) {
    RandomGame *game = fixture->user;
    audit_departure(&game->audit, entity);
    game->entity_data[entity->index] = 0;
}

static void check_trace(void *context, const Trace *trace) {
    const RandomGame *game = ((const CoreFixture *)context)->user;
    size_t count = trace->entity->chart->states.count;
    assert_true(trace->change_count <= 3 * count);
    assert_true(trace->rule_count <= trace->entity->chart->rules.count);
    for (size_t i = 0; i < trace->weight_count; i++) {
        assert_true(trace->weights[i].state < count);
        assert_true(!trace->weights[i].is_picked || trace->weights[i].weight > 0);
    }
    audit_commitment(&game->audit, trace);
    for (size_t i = 0; i < trace->change_count; i++) assert_true(trace->changes[i].state < count);
}

static void audit_now(RandomGame *game, bool is_after_update) {
    audit_game(&game->audit, &game->fixture->core, is_after_update);
    game->calls_left = MAX_CALLS;
}

bool random_game_has_held(const RandomGame *game) {
    const Simulation *play = &game->fixture->core.play;
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i] && (play->roster.items[i]->flags & ENTITY_HELD)) return true;
    }
    return false;
}

/* ---- From outside ---------------------------------------------------------------------------- */

static void write_machines(RandomGame *game, unsigned left_out) {
    test_text_clear(&game->text);
    for (unsigned i = 0; i < RANDOM_GAME_MACHINES; i++) {
        if (i != left_out) random_chart_write(&game->models[i], &game->text);
    }
}

void random_game_begin(RandomGame *game, uint64_t seed, GameOptions options) {
    TestRandom random = {seed};
    CoreFixture *fixture = fixture_open();
    *game = (RandomGame){.fixture = fixture, .options = options, .calls_left = MAX_CALLS};
    game->inside.state = random_next(&random);
    game->outside.state = random_next(&random);
    for (unsigned i = 0; i < RANDOM_GAME_MACHINES; i++)
        game->models[i] = random_chart_make(&random, i);
    fixture->user = game;
    fixture->act_randomly = act_randomly;
    fixture->observe = observe;
    fixture->forget = forget;
    if (options.tuning.few) fixture->core.tuning = options.tuning;
    fixture->core.limits.chain = 24;
    fixture->core.limits.events = 100;
    if (one_in(&random, 2)) fixture->core.watchers.trace = check_trace;

    write_machines(game, RANDOM_GAME_MACHINES);
    fixture_load(fixture, test_text_get(&game->text));
    fixture_spawn(fixture, "m0");
    fixture->allocation_random.state = random_next(&random);
    fixture->refusal_odds = options.refusal_odds;
    audit_now(game, false);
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
    test_text_free(&game->text);
}

void random_game_act(RandomGame *game) {
    Core *core = &game->fixture->core;
    TestRandom *random = &game->outside;
    Entity *entity = some_entity(game, random);
    Input inputs[2] = {{.payload = fixture_payload(game->fixture, random_below(random, 4))}};
    inputs[0].event = inputs[0].button = some_event(game, random);
    inputs[1].event = some_event(game, random);
    inputs[0].player = (uint8_t)random_below(random, 3);
    if (entity && one_in(random, 8)) entity->player = (uint8_t)random_below(random, 3);
    switch (random_below(random, entity ? 13 : 6)) {
    case 0:
    case 1: spawn_some(game, random); break;
    case 2: ask_something(game, random, inputs[0].payload); break;
    case 3: stance_core_press(core, inputs, 2); break;
    case 4: stance_core_release(core, inputs, 2); break;
    case 5: stance_core_draw(core); break;
    case 6:
        stance_core_force(core, entity, (StateId)random_below(random, entity->chart->states.count));
        break;
    case 8: stance_core_unhold(core, one_in(random, 2) ? entity : NULL); break;
    case 7: stance_core_reenter(core, entity->chart); break;
    default: stance_core_dispatch(core, entity, inputs[0].event, inputs[0].payload); break;
    }
    payload_release(&core->payloads, inputs[0].payload);
    stance_core_finish(core, one_in(random, 2));
    audit_now(game, false);
}

void random_game_update(RandomGame *game, Ticks dt) {
    stance_core_update(&game->fixture->core, dt);
    audit_now(game, true);
}

/* Reading a chart takes many allocations, so fewer of them are refused. */
void random_game_reload(RandomGame *game) {
    CoreFixture *fixture = game->fixture;
    fixture->refusal_odds = game->options.refusal_odds * 50;
    if (fixture->refusal_odds) {
        fixture_try_load(fixture, test_text_get(&game->text));
    } else {
        fixture_load(fixture, test_text_get(&game->text));
    }
    fixture->refusal_odds = game->options.refusal_odds;
    audit_now(game, false);
}

void random_game_edit(RandomGame *game) {
    TestRandom *random = &game->outside;
    for (unsigned left = 1 + random_below(random, 8); left; left--) {
        random_chart_edit(&PICK(random, game->models), random);
    }
    write_machines(game, random_below(random, 8 * RANDOM_GAME_MACHINES));
    random_game_reload(game);
}
