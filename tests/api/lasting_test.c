/* What a reload does to lasting data: new defaults, and registered values. */
#include <stdio.h>

#include "saved.h"

/* The machine runs `change` on entry, and `show` when asked. */
static void write_main(Game *game, const char *data, const char *change, const char *show) {
    char script[2048];
    (void)snprintf(script, sizeof script,
                   "return machine 'main' { data = %s,\n"
                   "  enter = function(self) %s end,\n"
                   "  on('show', function(self, payload) print(%s) end) }",
                   data, change, show);
    game_write(game, "main.lua", script);
}

static void start(Game *game) {
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
}

static void assert_shows(Game *game, const char *text) {
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, text);
}

static void a_field_follows_its_default_until_play_changes_it(void **state) {
    static const struct {
        const char *old, *change, *fresh, *show, *wanted;
    } rows[] = {
        {"{ a = 1, b = 1 }", "self.b = 7", "{ a = 2, b = 2 }", "self.a, self.b", "2\t7\n"},
        {"{ a = 1 }", "self.a = nil", "{ a = 2 }", "self.a", "nil\n"},
        {"{ a = 1 }", "", "{}", "self.a", "1\n"},
        {"nil", "self.b = 7", "{ a = false, b = 2 }", "self.a, self.b", "false\t7\n"},
        {"{ a = 0 / 0 }", "", "{ a = 2 }", "self.a", "2\n"},
        {"{ t = { a = 1, b = 1, c = 1 } }", "self.t.b = 7", "{ t = { a = 2, b = 2 } }",
         "self.t.a, self.t.b, self.t.c", "2\t7\t1\n"},
        {"{ t = { a = 1 } }", "self.t = nil", "{ t = { a = 2 } }", "self.t", "nil\n"},
        {"{}", "self.t = { a = 7 }", "{ t = { a = 1, b = 2 } }", "self.t.a, self.t.b", "7\t2\n"},
        {"{}", "", "{ t = {} }", "type(self.t)", "table\n"},
        {"{ t = 1 }", "", "{ t = { a = 2 } }", "self.t.a", "2\n"},
        {"{ t = { a = 1 } }", "", "{ t = 2 }", "self.t", "2\n"},
        {"{ l = { 1, 2 } }", "", "{ l = { 3 } }", "#self.l, self.l[1]", "1\t3\n"},
        {"{ l = { 1, 2 } }", "self.l[2] = 7", "{ l = { 3, 4 } }", "self.l[1], self.l[2]", "1\t7\n"},
        {"{ l = { 1 } }", "", "{ l = {} }", "#self.l", "0\n"},
        {"{ l = {} }", "", "{ l = { 1 } }", "#self.l", "1\n"},
        {"{ l = { { x = 1 } } }", "", "{ l = { { x = 2 } } }", "self.l[1].x", "2\n"},
        {"{ l = { { x = 1 } } }", "self.l[1].y = 1", "{ l = { { x = 2 } } }", "self.l[1].x", "1\n"},
        {"{ l = { 1 }, n = 1 }", "world.l = self.l", "{ l = { 1 }, n = 2 }", "self.l == world.l",
         "true\n"},
        {"{ a = 30.0 }", "", "{ a = 30 }", "self.a", "30\n"},
        {"{ l = { 30 } }", "", "{ l = { 30.0 } }", "self.l[1]", "30.0\n"},
        {"{ a = 30 }", "self.a = 30.0", "{ a = 40 }", "self.a", "40\n"},
        {"{ t = { a = 1 } }", "self.now = self.t", "{ t = { a = 2 } }", "self.now.a", "2\n"},
        {"{ t = { a = 1 } }", "self.t = world world.a = 1", "{ t = { a = 2 } }", "world.a", "1\n"},
    };
    Game *game = *state;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        game_restart(game);
        write_main(game, rows[i].old, rows[i].change, rows[i].show);
        start(game);
        write_main(game, rows[i].fresh, "", rows[i].show);
        assert_ok(game, stance_reload(game->host));
        assert_shows(game, rows[i].wanted);
    }
}

static void tune(Game *game, const char *old, const char *fresh) {
    game_edit(game, "orc.lua", old, fresh);
    assert_ok(game, stance_reload(game->host));
}

static void a_field_once_seen_to_differ_follows_no_more_even_after_a_save(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' { data = { v = 60, t = { v = 60 } } }");
    write_main(game, "{}",
               "self.plain, self.alike = spawn 'orc', spawn('orc', { v = 60 }) "
               "self.given, self.played = spawn('orc', { v = 70 }), spawn 'orc' "
               "self.given.v, self.played.v, self.played.t.v = 60, 80, 80",
               "self.plain.v, self.alike.v, self.given.v, self.played.v, self.played.t.v, "
               "self.given.t.v");
    start(game);
    saved_reopen(game);
    tune(game, "v = 60, t = { v = 60", "v = 80, t = { v = 80");
    assert_shows(game, "80\t80\t60\t80\t80\t80\n");
    game_edit(game, "orc.lua", "v = 80, t = { v = 80", "v = 50, t = { v = 50");
    saved_reopen(game);
    assert_shows(game, "50\t50\t60\t80\t80\t50\n");
}

static void a_field_is_not_looked_at_when_another_default_is_edited(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' { data = { hp = 30, speed = 1 } }");
    game_play(game, LUA(return machine "main" {
        enter = function(self) self.orc = spawn "orc" self.orc.hp = 5 end,
        on("heal", function(self) self.orc.hp = 30 end),
        on("show", function(self) print(self.orc.hp) end),
    }));
    tune(game, "speed = 1", "speed = 2");
    assert_ok(game, game_dispatch(game, game->main, "heal"));
    tune(game, "hp = 30", "hp = 50");
    assert_shows(game, "50\n");
}

static void an_edit_never_writes_into_a_table_that_was_handed_over(void **state) {
    static const char *const handings[] = {
        "self.orc = spawn('orc', { goal = { x = 0 } })",
        "world.camp = { x = 0 } self.orc.goal = world.camp",
        "world.a = { { { x = 0 } } } self.orc.goal = world.a[1][1]",
        "self.camp = { x = 0 } self.orc.goal = self.camp",
        "self.orc.goal = { x = 0 } send(self, 'late', self.orc.goal, 9)",
        "self.orc.goal = require('places').loose",
        "self.orc.goal = require('places').listed.camp",
        "self.orc.goal = read_data('camp.json')",
    };
    Game *game = *state;
    game_write(game, "camp.json", "{\"x\": 0}");
    game_write(game, "places.lua",
               "return { loose = { x = 0 }, listed = register('listed', { camp = { x = 0 } }) }");
    for (size_t i = 0; i < sizeof handings / sizeof *handings; i++) {
        char change[256];
        (void)snprintf(change, sizeof change, "self.orc = spawn 'orc' %s", handings[i]);
        game_restart(game);
        game_write(game, "orc.lua", "return machine 'orc' { data = { goal = { x = 0 } } }");
        write_main(game, "{}", change, "self.orc.goal.x, self.orc.goal.near");
        start(game);
        tune(game, "x = 0", "x = 99, near = 5");
        assert_shows(game, "0\tnil\n");
    }
}

static void entities_do_not_share_a_new_default(void **state) {
    Game *game = *state;
    write_main(game, "{}", "", "self.bag == entities()[2].bag");
    start(game);
    game_spawn(game, "main");
    game_edit(game, "main.lua", "data = {}", "data = { bag = { 'axe' } }");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "false\n");
}

static void defaults_may_be_cyclic_deep_or_shared(void **state) {
    Game *game = *state;
    game_write(game, "shapes.lua",
               "local N = 1 local ring, deep, wide = { n = N }, { n = N }, { n = N }\n"
               "ring.next = ring\n"
               "for i = 1, 2e4 do deep = { next = deep } end\n"
               "for i = 1, 50 do wide = { a = wide, b = wide } end\n"
               "return { ring = ring, deep = deep, wide = wide, last = function(t, key)\n"
               "  while t[key] do t = t[key] end return t.n end }");
    write_main(
        game,
        "{ ring = require('shapes').ring, deep = require('shapes').deep, wide = "
        "require('shapes').wide }",
        "",
        "self.ring.n, self.ring.next == self.ring, require('shapes').last(self.deep, 'next'), "
        "require('shapes').last(self.wide, 'b')");
    start(game);
    game_edit(game, "shapes.lua", "N = 1", "N = 2");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "2\ttrue\t2\t2\n");
}

#define THINGS                                                                                     \
    "local V = 'old'\n"                                                                            \
    "return { sword = register('sword', { v = V }), use = register('use', function() return V "    \
    "end),\n"                                                                                      \
    "  Bag = register('Bag', { __index = { v = V } }) }"

static void registered_values_are_repointed_wherever_they_are_held(void **state) {
    Game *game = *state;
    game_write(game, "things.lua", THINGS);
    write_main(
        game, "{ held = require('things').sword }",
        "local T = require 'things' world.use = T.use setmetatable(self, T.Bag) "
        "self.ring = { [T.use] = T.sword } self.ring.again = self.ring "
        "local t = { T.use } for i = 1, 1e5 do t = { t } end self.deep = t "
        "send(self, 'show', T.use, 1) send(self, 'show', setmetatable({}, { __call = T.use }), 9)",
        "self.held.v, world.use(), self.v, self.ring[world.use].v, payload and payload()");
    start(game);
    game_edit(game, "things.lua", "old", "new");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "new\tnew\tnew\tnew\tnew\n");
    assert_logged(game, STANCE_WARNING, "payload has a metatable with no name");
    assert_log_count(game, STANCE_WARNING, 1);
}

static void a_failed_reload_repoints_nothing(void **state) {
    Game *game = *state;
    game_write(game, "things.lua", THINGS);
    write_main(game, "{ held = require('things').sword }", "",
               "self.held.v, spawn('main').held == self.held");
    start(game);
    game_edit(game, "things.lua", "old", "new");
    game_write(game, "z.lua", "error()");
    assert_int_equal(stance_reload(game->host), STANCE_SCRIPT_ERROR);
    assert_shows(game, "old\ttrue\n");
}

static void a_name_that_goes_and_comes_back_is_still_repointed(void **state) {
    Game *game = *state;
    game_write(game, "things.lua", THINGS);
    write_main(game, "{}", "self.held = require('things').sword", "self.held.v");
    start(game);
    game_remove(game, "things.lua");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_WARNING,
                  "self.held of main#1 is a table that the scripts no longer have as 'sword'");
    game_write(game, "things.lua", THINGS);
    game_edit(game, "things.lua", "old", "new");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "new\n");
}

static void a_value_with_no_name_is_warned_of_once_with_its_path(void **state) {
    Game *game = *state;
    write_main(game, "{}",
               "self.bag = { { use = function() end } } world.box = setmetatable({}, {})", "");
    start(game);
    for (int i = 0; i < 20; i++) game_spawn(game, "main");
    game_write(game, "a.lua", "");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_WARNING,
                  "main.lua:2: self.bag[1].use of main#1 is a function with no name");
    assert_logged(game, STANCE_WARNING, "world.box has a metatable with no name");
    assert_log_count(game, STANCE_WARNING, 2);
}

static void register_says_what_it_wants(void **state) {
    static const char *const calls[][2] = {
        {"register({})", "wants a name first"},
        {"register('x', 5)", "wants a table or a function, not 5"},
        {"register('x', {}) register('x', {})", "another value is already registered as 'x'"},
    };
    Game *game = *state;
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        game_write(game, "main.lua", calls[i][0]);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, calls[i][1]);
    }
    write_main(game, "{}", "", "register('x', {})");
    start(game);
    assert_fails(game, game_dispatch(game, game->main, "show"), STANCE_SCRIPT_ERROR,
                 "register works only while the game loads");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_field_follows_its_default_until_play_changes_it),
        GAME_TEST(a_field_once_seen_to_differ_follows_no_more_even_after_a_save),
        GAME_TEST(a_field_is_not_looked_at_when_another_default_is_edited),
        GAME_TEST(an_edit_never_writes_into_a_table_that_was_handed_over),
        GAME_TEST(entities_do_not_share_a_new_default),
        GAME_TEST(defaults_may_be_cyclic_deep_or_shared),
        GAME_TEST(registered_values_are_repointed_wherever_they_are_held),
        GAME_TEST(a_failed_reload_repoints_nothing),
        GAME_TEST(a_name_that_goes_and_comes_back_is_still_repointed),
        GAME_TEST(a_value_with_no_name_is_warned_of_once_with_its_path),
        GAME_TEST(register_says_what_it_wants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
