/* What callbacks call. */
#include <stdio.h>

#include "snippet.h"

static void add_orc(Game *game) {
    game_write(game, "orc.lua",
               "return machine 'orc' {\n"
               "  data = { hp = 3, bag = { 'rope' } },\n"
               "  listen('*', function(self, payload, event) print(self, event, payload) end),\n"
               "  state 'calm' { state 'idle' {} }, state 'flee' {},\n"
               "}");
}

static void go_looks_its_target_up_from_the_running_state_and_the_last_call_wins(void **state) {
    Game *game = *state;
    stance_entity main = game_play(
        game, "local function leave() go('a.x'); go('y', 7) end\n"
              "local function show(_, payload) print(payload) end\n"
              "return machine 'main' { parallel = true,\n"
              "  state 'a' { state 'x' { on('a', leave) }, state 'y' { enter = show } },\n"
              "  state 'b' { state 'x' { on('b', leave) }, state 'y' { enter = show } },\n"
              "}");
    assert_ok(game, game_dispatch(game, main, "b"));
    assert_in(game, main, "a.x");
    assert_in(game, main, "b.y");
    assert_ok(game, game_dispatch(game, main, "a"));
    assert_in(game, main, "a.y");
    assert_printed(game, "7\n7\n");
}

static void a_target_is_looked_up_again_after_each_reload(void **state) {
    Game *game = *state;
    stance_entity main =
        game_play(game, "return machine 'main' {\n"
                        "  on('ask', function(self) print(is_in(self, 'b')) end),\n"
                        "  initial = 'b', state 'b' {},\n"
                        "}");
    for (int round = 0; round < 4; round++) {
        char fresh[64];
        (void)snprintf(fresh, sizeof fresh, "state 'new%d' {}, state 'b'", round);
        assert_ok(game, game_dispatch(game, main, "ask"));
        assert_printed(game, "true\n");
        game_edit(game, "main.lua", "state 'b'", fresh);
        assert_ok(game, stance_reload(game->host));
    }
}

static void push_replace_and_pop_carry_their_payloads(void **state) {
    Game *game = *state;
    game_play(game,
              "return machine 'main' {\n"
              "  state 'play' { enter = function() push('menu', 1) end,\n"
              "                 resume = function(_, payload) print('play', payload) end },\n"
              "  state 'menu' { enter = function(_, n) print('menu', n); replace('map', 2) end },\n"
              "  state 'map' { enter = function(_, n) print('map', n); pop(3) end },\n"
              "}");
    assert_printed(game, "menu\t1\nmap\t2\nplay\t3\n");
}

static void a_payload_arrives_as_the_value_that_was_sent(void **state) {
    Game *game = *state;
    game_play(game,
              "local sent = { true, false, 1, 1.0, math.mininteger, 'text', {}, print }\n"
              "return machine 'main' {\n"
              "  enter = function(self)\n"
              "    for index = 1, 9 do send(self, 'value.' .. index, sent[index]) end\n"
              "  end,\n"
              "  on('value.*', function(_, payload, event)\n"
              "    local wanted = sent[tonumber(event:sub(7))]\n"
              "    assert(rawequal(payload, wanted) and tostring(payload) == tostring(wanted))\n"
              "    world.count = (world.count or 0) + 1\n"
              "  end),\n"
              "}");
    assert_int_equal(game_number(game, STANCE_WORLD, "count"), 9);
}

static void a_callback_with_dots_gets_all_the_arguments_of_its_kind(void **state) {
    Game *game = *state;
    stance_entity main = game_play(game, "return machine 'main' { enter = print, execute = print, "
                                         "exit = print, on('poke', print) }");
    assert_ok(game, game_dispatch(game, main, "poke"));
    assert_ok(game, stance_update(game->host, 0.5));
    assert_ok(game, stance_despawn(game->host, main));
    assert_printed(game, "main#1\tnil\nmain#1\tnil\tpoke\nmain#1\t0.5\nmain#1\n");
}

static void many_event_names_never_get_mixed_up(void **state) {
    Game *game = *state;
    game_play(game,
              "return machine 'main' {\n"
              "  data = { heard = 0 },\n"
              "  execute = function(self)\n"
              "    for _ = 1, 300 do\n"
              "      world.n = (world.n or 0) + 1\n"
              "      send(self, 'e' .. world.n, world.n)\n"
              "      local _ = ('garbage'):rep(500)\n"
              "    end\n"
              "  end,\n"
              "  on('*', function(self, n, event) assert(event == 'e' .. n); self.heard = n end),\n"
              "}");
    for (int frame = 0; frame < 20; frame++) assert_ok(game, stance_update(game->host, 1));
    assert_int_equal(game_number(game, game->main, "heard"), 6000);
}

static void a_ticket_cancels_a_delayed_event_once(void **state) {
    Game *game = *state;
    add_orc(game);
    assert_snippet_prints(game,
                          "local orc = spawn 'orc'\n"
                          "local ticket = send(orc, 'never', nil, 1)\n"
                          "send(orc, 'later', 2, 1)\n"
                          "print(cancel(ticket), cancel(ticket), cancel(nil), cancel(-1))",
                          "true\tfalse\tfalse\tfalse\n");
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "orc#2\tlater\t2\n");
}

static void broadcast_reaches_the_others_in_spawn_order(void **state) {
    Game *game = *state;
    add_orc(game);
    assert_snippet_prints(game, "spawn 'orc'; spawn 'orc'; broadcast('boo', 1)",
                          "orc#2\tboo\t1\norc#3\tboo\t1\n");
}

static void spawn_copies_data_deeply_and_shares_the_fields_given(void **state) {
    Game *game = *state;
    add_orc(game);
    assert_snippet_prints(
        game,
        "local shared = {}\n"
        "local a, b = spawn('orc', { hp = 9, loot = shared }), spawn 'orc'\n"
        "a.bag[2] = 'axe'\n"
        "print(a.hp, b.hp, #a.bag, #b.bag, a.loot == shared, getmetatable(a), alive(a))",
        "9\t3\t2\t1\ttrue\tnil\ttrue\n");
}

static void copied_data_keeps_its_cycles_and_its_registered_values(void **state) {
    Game *game = *state;
    game_play(
        game,
        "local SWORD, Class = register('sword', {}), register('class', {})\n"
        "local ring, deep = setmetatable({}, Class), {}\n"
        "ring.next = ring\n"
        "for _ = 1, 50 do deep = { deep } end\n"
        "return machine 'main' {\n"
        "  data = { a = ring, b = ring, weapon = SWORD, deep = deep },\n"
        "  enter = function(self)\n"
        "    print(self.a ~= ring, self.a == self.b, self.a.next == self.a)\n"
        "    print(self.weapon == SWORD, getmetatable(self.a) == Class, self.deep[1] ~= deep[1])\n"
        "  end,\n"
        "}");
    assert_printed(game, "true\ttrue\ttrue\ntrue\ttrue\ttrue\n");
}

static void entities_lists_the_living_in_spawn_order(void **state) {
    Game *game = *state;
    add_orc(game);
    assert_snippet_prints(game,
                          "spawn 'orc'; despawn(spawn 'orc'); spawn 'orc'\n"
                          "print(table.unpack(entities()))\n"
                          "print(table.unpack(entities 'orc'))",
                          "main#1\torc#2\torc#4\norc#2\torc#4\n");
}

static void an_entity_long_gone_is_still_an_entity(void **state) {
    Game *game = *state;
    add_orc(game);
    stance_entity main = game_play(
        game,
        "return machine 'main' {\n"
        "  enter = function(self) self.orc = spawn 'orc'; despawn(self.orc) end,\n"
        "  on('look', function(self)\n"
        "    local orc, heir = self.orc, spawn 'orc'\n"
        "    send(orc, 'lost'); send(orc, 'lost', nil, 0); despawn(orc); set_time_scale(orc, 0)\n"
        "    print(orc, alive(orc), is_in(orc, 'calm'), #states(orc), spawner(orc), alive(heir))\n"
        "  end),\n"
        "}");
    assert_ok(game, game_dispatch(game, main, "look"));
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "orc#2\tfalse\tfalse\t0\tnil\ttrue\n");
}

static void the_spawner_is_known_after_its_death(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua",
               "return machine 'orc' {\n"
               "  after(1, function(self) print(spawner(self).name, alive(spawner(self))) end),\n"
               "}");
    assert_snippet_prints(
        game, "self.name = 'mother'; spawn 'orc'; despawn(self); print(spawner(self))", "nil\n");
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "mother\tfalse\n");
}

static void the_dead_are_in_no_state_except_to_themselves(void **state) {
    Game *game = *state;
    add_orc(game);
    stance_entity main =
        game_play(game, "return machine 'main' {\n"
                        "  enter = function(self) self.orc = spawn 'orc' end,\n"
                        "  state 'here' { on('die', function(self)\n"
                        "    print(is_in(self.orc, 'idle'), is_in(self.orc, 'flee'))\n"
                        "    despawn(self.orc); despawn(self)\n"
                        "    print(is_in(self.orc, 'idle'), #states(self.orc), is_in(self, "
                        "'here'), states(self)[1])\n"
                        "  end) },\n"
                        "}");
    assert_ok(game, game_dispatch(game, main, "die"));
    assert_printed(game, "true\tfalse\nfalse\t0\ttrue\there\n");
}

static void states_names_the_active_leaves_in_order(void **state) {
    Game *game = *state;
    stance_entity main = game_play(
        game, "return machine 'main' { parallel = true,\n"
              "  on('ask', function(self) print(table.concat(states(self), ' ')) end),\n"
              "  state 'legs' { state 'stand' { after(0, { push = 'jump' }) }, state 'jump' {} },\n"
              "  state 'arms' {},\n"
              "}");
    assert_ok(game, stance_update(game->host, 1));
    assert_ok(game, game_dispatch(game, main, "ask"));
    assert_printed(game, "jump arms\n");
}

static void elapsed_and_now_follow_the_time_scale(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' {\n"
                    "  state 'a' { after(1, 'b') },\n"
                    "  state 'b' { enter = function(self) set_time_scale(self, 0.5) end,\n"
                    "              execute = function() print(elapsed(), now()) end },\n"
                    "}");
    assert_ok(game, stance_update(game->host, 2));
    assert_printed(game, "0.5\t1.5\n");
}

static void a_wrong_argument_names_the_function_and_what_it_wanted(void **state) {
    Game *game = *state;
    static const Snippet snippets[] = {
        {"send(nil, 'hit')", "main.lua:1: send: argument 1 must be an entity, but is nil"},
        {"send({}, 'hit')", "send: argument 1 must be an entity, but is a table"},
        {"send(self)", "send: argument 2 must be an event's name, but is missing"},
        {"send(self, '')", "send: argument 2 must be an event's name, but is the string \"\""},
        {"send(self, 'a', 1, -1)", "send: argument 4 must be a finite number of seconds"},
        {"send(self, 'a', 1, 0/0)", "but is NaN"},
        {"send(self, 'a', 1, '1')", "but is the string \"1\""},
        {"raise(self, 'a')", "raise: argument 1 must be an event's name, but is an entity"},
        {"broadcast(5)", "broadcast: argument 1 must be an event's name, but is 5"},
        {"emit()", "emit: argument 1 must be an event's name"},
        {"cancel('a')", "cancel: argument 1 must be a ticket"},
        {"go(print)", "go: argument 1 must be a state's name, but is a function"},
        {"spawn(true)", "spawn: argument 1 must be a machine's name, but is true"},
        {"spawn('orc', 1)", "spawn: argument 2 must be a table of fields"},
        {"spawn('orc', {}, {})", "spawn: argument 3 must be an entity"},
        {"despawn()", "despawn: argument 1 must be an entity, but is missing"},
        {"alive('orc')", "alive: argument 1 must be an entity"},
        {"spawner(1)", "spawner: argument 1 must be an entity"},
        {"states()", "states: argument 1 must be an entity"},
        {"is_in('idle')", "is_in: argument 1 must be an entity"},
        {"set_time_scale(self, -1)", "set_time_scale: argument 2 must be a finite scale"},
        {"set_time_scale(self, 1, 1/0)", "set_time_scale: argument 3 must be a finite number"},
        {"spawn 'ork'", "did you mean 'orc'?"},
        {"entities 'orcs'", "did you mean 'orc'?"},
        {"is_in(spawn 'orc', 'fle')", "did you mean 'flee'?"},
    };
    add_orc(game);
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

static const char *const changes[] = {"go 'a'",       "push 'a'",      "replace 'a'",
                                      "pop()",        "raise 'a'",     "send(self, 'a')",
                                      "cancel(1)",    "broadcast 'a'", "emit 'a'",
                                      "spawn 'main'", "despawn(self)", "set_time_scale(self, 1)"};

static void a_guard_a_condition_and_draw_may_not_change_the_game(void **state) {
    Game *game = *state;
    static const Snippet uses[] = {{"on('a', { guard = f, to = 'a' })", "not allowed in a guard"},
                                   {"when(f, 'a')", "not allowed in a condition"},
                                   {"draw = f", "not allowed in draw"}};
    for (size_t index = 0; index < COUNT_OF(uses) * COUNT_OF(changes); index++) {
        const Snippet *use = &uses[index % COUNT_OF(uses)];
        char script[256];
        (void)snprintf(script, sizeof script,
                       "local function f(self) math.random(); now(); %s end\n"
                       "return machine 'main' { state 'a' { %s } }",
                       changes[index / COUNT_OF(uses)], use->code);
        game_restart(game);
        game_write(game, "main.lua", script);
        assert_ok(game, game_load(game));
        (void)game_dispatch(game, stance_spawn(game->host, "main", NULL, NULL, 0), "a");
        (void)stance_draw(game->host);
        assert_logged(game, STANCE_ERROR, use->expected);
    }
}

static void assert_refused_at_load(Game *game, const char *code) {
    char script[128];
    (void)snprintf(script, sizeof script, "local self %s", code);
    game_write(game, "module.lua", script);
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR,
                 "not allowed while a file loads");
}

static void a_loading_file_may_not_touch_the_game(void **state) {
    Game *game = *state;
    static const char *const looks[] = {"world.x = 1", "math.random()", "math.randomseed(1)",
                                        "entities()",  "now()",         "elapsed()"};
    snippet_run(game, "world.x = 0");
    for (size_t index = 0; index < COUNT_OF(changes); index++)
        assert_refused_at_load(game, changes[index]);
    for (size_t index = 0; index < COUNT_OF(looks); index++)
        assert_refused_at_load(game, looks[index]);
}

static void a_self_from_before_a_clear_is_dead_and_world_is_the_same_table(void **state) {
    Game *game = *state;
    game_play(game, "local first, old_world\n"
                    "return machine 'main' { enter = function(self)\n"
                    "  first, old_world = first or self, old_world or world\n"
                    "  print(alive(first), world == old_world, world.mark)\n"
                    "  world.mark = 1\n"
                    "end }");
    assert_ok(game, stance_clear(game->host));
    game_spawn(game, "main");
    assert_printed(game, "true\ttrue\tnil\nfalse\ttrue\tnil\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(go_looks_its_target_up_from_the_running_state_and_the_last_call_wins),
        GAME_TEST(a_target_is_looked_up_again_after_each_reload),
        GAME_TEST(push_replace_and_pop_carry_their_payloads),
        GAME_TEST(a_payload_arrives_as_the_value_that_was_sent),
        GAME_TEST(a_callback_with_dots_gets_all_the_arguments_of_its_kind),
        GAME_TEST(many_event_names_never_get_mixed_up),
        GAME_TEST(a_ticket_cancels_a_delayed_event_once),
        GAME_TEST(broadcast_reaches_the_others_in_spawn_order),
        GAME_TEST(spawn_copies_data_deeply_and_shares_the_fields_given),
        GAME_TEST(copied_data_keeps_its_cycles_and_its_registered_values),
        GAME_TEST(entities_lists_the_living_in_spawn_order),
        GAME_TEST(an_entity_long_gone_is_still_an_entity),
        GAME_TEST(the_spawner_is_known_after_its_death),
        GAME_TEST(the_dead_are_in_no_state_except_to_themselves),
        GAME_TEST(states_names_the_active_leaves_in_order),
        GAME_TEST(elapsed_and_now_follow_the_time_scale),
        GAME_TEST(a_wrong_argument_names_the_function_and_what_it_wanted),
        GAME_TEST(a_guard_a_condition_and_draw_may_not_change_the_game),
        GAME_TEST(a_loading_file_may_not_touch_the_game),
        GAME_TEST(a_self_from_before_a_clear_is_dead_and_world_is_the_same_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
