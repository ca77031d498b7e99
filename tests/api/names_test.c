/* What loading made, once lasting data holds it: entries of catalogues, functions and classes. */
#include <stdio.h>

#include "saved.h"
#include "snippet.h"

/* main.lua has the result of things.lua as `T`, runs `setup` on entry, and answers two events. */
static void play(Game *game, const char *things, const char *setup, const char *change,
                 const char *show) {
    char script[2048];
    (void)snprintf(script, sizeof script,
                   "local T = require 'things'\n"
                   "return machine 'main' { enter = function(self) %s end,\n"
                   "  on('change', function(self) %s end),\n"
                   "  on('show', function(self) print(%s) end) }",
                   setup, change, show);
    game_restart(game);
    game_write(game, "things.lua", things);
    game_play(game, script);
}

static void assert_shows(Game *game, const char *text) {
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, text);
}

/* The ways in which a game meets edited scripts. A rewind reloads, and then restores. */
typedef enum Route { BY_RELOAD, BY_LOAD, BY_REWIND, ROUTE_COUNT } Route;

static void take_edit(Game *game, Route route, const char *old, const char *fresh) {
    Saved saved = saved_game(game);
    game_edit(game, "things.lua", old, fresh);
    if (route == BY_LOAD) {
        saved_reopen(game);
    } else {
        assert_ok(game, stance_reload(game->host));
    }
    if (route == BY_REWIND) assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
}

typedef struct EditCase {
    const char *things, *setup, *old, *fresh, *show, *wanted;
    const char *lost; /* the name that is warned of, if any */
} EditCase;

static void check_edits(Game *game, const EditCase *cases, size_t count) {
    for (const EditCase *edit = cases; edit < cases + count; edit++) {
        for (Route route = 0; route < ROUTE_COUNT; route++) {
            play(game, edit->things, edit->setup, "", edit->show);
            take_edit(game, route, edit->old, edit->fresh);
            assert_shows(game, edit->wanted);
            if (edit->lost) {
                assert_logged(game, STANCE_WARNING, edit->lost);
            } else {
                assert_log_count(game, STANCE_WARNING, 0);
            }
            saved_reopen(game);
            assert_shows(game, edit->wanted);
        }
    }
}

/* ---- Entries -------------------------------------------------------------------------------- */

static void an_entry_follows_its_catalogue(void **state) {
    static const EditCase cases[] = {
        {"return register('T', { arms = { axe = { hit = 5 } } })",
         "self.a, self.bag = T.arms.axe, { [T.arms.axe] = 3, T.arms }", "5", "9",
         "self.a == T.arms.axe, self.a.hit, self.bag[T.arms.axe], self.bag[1] == T.arms",
         "true\t9\t3\ttrue\n", NULL},
        {"return register('T', { { hp = 1 }, { hp = 2 } })", "self.a = T[2]", "{ hp = 1 }",
         "{ hp = 0 }, { hp = 1 }", "self.a == T[3]", "true\n", NULL},
        {"return register('T', { { id = 1 }, { id = 2, hp = 5 } })", "self.a = T[2]",
         "{ id = 1 }, { id = 2, hp = 5 }", "{ id = 2, hp = 6 }, { id = 1 }", "self.a.hp", "6\n",
         NULL},
        {"return register('T', { { name = 'orc', loot = { gold = 5 } } })", "self.a = T[1].loot",
         "5", "6", "self.a.gold", "6\n", NULL},
        {"return register('T', { { hp = 1 }, { hp = 1 } })", "self.a, self.b = T[1], T[2]",
         "return", "local _ return", "self.a == T[1], self.b == T[2]", "true\ttrue\n", NULL},
        {"local a = { n = 1 } a.me = a return register('T', { a = a })", "self.a = T.a", "1", "2",
         "self.a.me.n", "2\n", NULL},
        {"return register('T', { a = { n = 1, b = {}, f = function() end } })", "self.a = T.a",
         "n = 1, b = {}, f = function() end", "n = 2", "self.a.n", "2\n", NULL},
        {"return register('T', { a = { n = 1, brain = state 'idle' {} } })", "self.a = T.a", "1",
         "2", "self.a.n", "2\n", NULL},
    };
    check_edits(*state, cases, COUNT_OF(cases));
}

static void an_entry_that_is_gone_keeps_its_content_and_is_never_guessed(void **state) {
    static const EditCase cases[] = {
        {"return register('T', { axe = { hit = { 5 } } })", "self.a, self.b = T.axe, T.axe", "axe",
         "saw", "self.a.hit[1], self.a == self.b, self.a == T.saw", "5\ttrue\tfalse\n", "'T.axe'"},
        {"return register('T', { { hp = 1 } })", "self.a = T[1]", "1", "2", "self.a.hp", "1\n",
         "'T[1]'"},
        {"return register('T', { { id = 7, hp = 1 } })", "self.a = T[1]", "hp = 1 }",
         "hp = 2 }, { id = 7, hp = 3 }", "self.a.hp", "1\n", "'T[1]'"},
    };
    check_edits(*state, cases, COUNT_OF(cases));
}

static void a_changed_entry_is_data_but_what_it_holds_is_still_named(void **state) {
    static const EditCase edit = {
        "return register('T', { box = { n = 1, lid = { open = false }, key = { n = 1 } } })",
        "self.a = T.box self.a.lid.open = true",
        "n = 1, lid = { open = false }, key = { n = 1",
        "n = 2, lid = { open = false }, key = { n = 2",
        "self.a.n, self.a.lid.open, self.a.key.n, T.box.lid.open",
        "1\ttrue\t2\tfalse\n",
        NULL};
    Game *game = *state;
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        play(game, edit.things, edit.setup, "", edit.show);
        take_edit(game, route, edit.old, edit.fresh);
        assert_shows(game, edit.wanted);
    }
}

static void restoring_undoes_what_play_has_since_done_to_a_named_value(void **state) {
    Game *game = *state;
    play(game,
         "local function counter() local n = 0 return function() n = n + 1 return n end end\n"
         "return register('T', { box = { lid = { open = false } }, tick = counter() })",
         "self.a, self.tick = T.box, T.tick", "self.a.lid.open, self.a.x = true, self.tick()",
         "self.a == T.box, self.a.lid.open, self.a.x, self.tick()");
    Saved saved = saved_game(game);
    assert_ok(game, game_dispatch(game, game->main, "change"));
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    assert_true(saved_matches(game, saved));
    assert_shows(game, "true\tfalse\tnil\t1\n");
    saved_free(saved);
}

/* ---- Functions and classes ------------------------------------------------------------------ */

/* Each class has a private metatable for its objects, and subclasses copy their parent's methods.
 */
#define CLASSES                                                                                    \
    "local function class(name, super)\n"                                                          \
    "  local methods = {}\n"                                                                       \
    "  methods.__index = methods\n"                                                                \
    "  for key, method in pairs(super and super.__methods or {}) do\n"                             \
    "    if key ~= '__index' then methods[key] = method end\n"                                     \
    "  end\n"                                                                                      \
    "  local made = { name = name, super = super, __methods = methods,\n"                          \
    "    children = setmetatable({}, { __mode = 'k' }) }\n"                                        \
    "  if super then super.children[made] = true end\n"                                            \
    "  return setmetatable(made, { __newindex = methods,\n"                                        \
    "    __call = function(self) return setmetatable({ class = self }, methods) end })\n"          \
    "end\n"

static void functions_and_classes_get_the_new_code_with_no_register(void **state) {
    static const EditCase cases[] = {
        {"return { heal = function() return 1 end }", "self.f, self.by = T.heal, { [T.heal] = 7 }",
         "return { heal = function() return 1",
         "\n\nreturn { a = print, heal = function() return 2", "self.f(), self.by[T.heal]",
         "2\t7\n", NULL},
        {"local function hidden() return 1 end\nreturn function() return hidden end",
         "self.f = T()", "return 1", "return 2", "self.f()", "2\n", NULL},
        {"local function heal() return 1 end\nreturn { cure = heal }", "self.f = T.cure",
         "heal() return 1 end\nreturn { cure = heal", "mend() return 2 end\nreturn { cure = mend",
         "self.f()", "2\n", NULL},
        {"local function times(n) return function(x) return n * x end end\n"
         "return { small = times(2), large = times(3) }",
         "self.f, self.g = T.small, T.large", "times(3)", "times(4)", "self.f(1), self.g(1)",
         "2\t4\n", NULL},
        {"local function part(name, n)\n"
         "  local function hidden() return n end\n"
         "  return state(name) { enter = function(self) self.f = hidden end }\n"
         "end\n"
         "return machine 'orc' { initial = 'b', part('a', 1), part('b', 2) }",
         "self.orc = spawn 'orc'", "part('a', 1), part('b', 2)", "part('b', 3), part('a', 1)",
         "self.orc.f()", "3\n", NULL},
        {"return 1", "self.f, self.g = math.floor, tostring", "1", "2",
         "self.f == math.floor, self.g == tostring", "true\ttrue\n", NULL},
        {CLASSES "local Foe = class 'Foe'\nfunction Foe:cry() return 'ugh' end\n"
                 "return { Foe = Foe, Orc = class('Orc', Foe) }",
         "self.orc, self.kind = T.Orc(), T.Foe", "ugh", "grr",
         "self.orc:cry(), self.orc.class == T.Orc, self.kind == T.Orc.super", "grr\ttrue\ttrue\n",
         NULL},
        {"local Bag = {}\nfunction Bag:size() return 1 end\n"
         "function Bag:new() self.__index = self return setmetatable({}, self) end\nreturn Bag",
         "self.bag = T:new()", "return 1", "return 2", "self.bag:size()", "2\n", NULL},
    };
    check_edits(*state, cases, COUNT_OF(cases));
}

static void a_metatable_that_has_gained_a_finalizer_still_loads(void **state) {
    Game *game = *state;
    play(game, "return { __index = { n = 1 } }", "self.o = setmetatable({}, T) T.__gc = error", "",
         "self.o.n");
    Saved saved = saved_game(game);
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    assert_shows(game, "1\n");
    saved_free(saved);
}

static void data_copies_an_object_but_shares_its_class(void **state) {
    Game *game = *state;
    game_write(game, "things.lua",
               CLASSES "local Orc = class 'Orc'\nfunction Orc:cry() return 'ugh' end\nreturn Orc");
    game_play(game,
              LUA(local Orc = require "things" return machine "main" {
        data = { pet = Orc() },
        on("show", function(self)
            print(self.pet:cry(), self.pet.class == Orc, self.pet == spawn("main").pet)
        end),
    }));
    take_edit(game, BY_LOAD, "ugh", "grr");
    assert_shows(game, "grr\ttrue\tfalse\n");
}

static void a_library_that_only_callbacks_require_is_run_for_its_class(void **state) {
    Game *game = *state;
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        game_write(game, "lib/late.lua",
                   "local Late = { __index = { n = require 'things' } }\n"
                   "return function() return setmetatable({}, Late) end");
        play(game, "return 1", "self.o = require('lib.late')()", "", "self.o.n");
        take_edit(game, route, "1", "2");
        assert_shows(game, "2\n");
        assert_log_count(game, STANCE_WARNING, 0);
    }
}

static void a_function_whose_name_is_gone_stays_in_a_reload_and_fails_after_a_load(void **state) {
    Game *game = *state;
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        play(game, "return { heal = function() return 'old' end }", "self.f = T.heal", "",
             "select(2, pcall(self.f))");
        take_edit(game, route, "heal = function() return 'old'", "hurt = function() return 'new'");
        assert_logged(game, STANCE_WARNING, "'things.lua.heal'");
        assert_shows(game, route == BY_LOAD ? "the save names the function 'things.lua.heal', "
                                              "which no script has\n"
                                            : "old\n");
        take_edit(game, BY_RELOAD, "hurt", "heal");
        assert_shows(game, "new\n");
    }
}

static void a_closure_that_play_has_changed_is_refused(void **state) {
    static const char *const makers[] = {
        "local function make() local n = 0 return function() n = n + 1 end end",
        "local function make() local n = {} return function() n[1] = true end end"};
    Game *game = *state;
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        char things[256];
        (void)snprintf(things, sizeof things, "%s\nreturn make()", makers[i]);
        play(game, things, "self.f = T", "self.f()", "");
        saved_reopen(game);
        assert_ok(game, game_dispatch(game, game->main, "change"));
        const void *bytes;
        size_t size;
        assert_fails(game, stance_save(game->host, &bytes, &size), STANCE_BAD_DATA,
                     "main#1.f is a function whose variable 'n' has changed in play");
        game_write(game, "other.lua", makers[i]);
        assert_ok(game, stance_reload(game->host));
        assert_logged(game, STANCE_WARNING, "self.f of main#1 is a function whose variable 'n'");
    }
}

/* ---- Keys ----------------------------------------------------------------------------------- */

/* As collision libraries are: objects as keys, and weak tables that are made as they are needed. */
static const char GRID[] =
    "local Grid = {}\n"
    "local meta = { __index = Grid }\n"
    "function Grid:add(item, x)\n"
    "  self.cells[x] = self.cells[x] or { x = x, items = setmetatable({}, { __mode = 'k' }) }\n"
    "  self.cells[x].items[item], self.boxes[item], self.used[self.cells[x]] = true, { x }, true\n"
    "end\n"
    "function Grid:has(item) return self.cells[self.boxes[item][1]].items[item] and 'yes' end\n"
    "return function() return setmetatable({ cells = {}, boxes = {}, used = {} }, meta) end";

#define FILL_GRID                                                                                  \
    "world.grid, self.wall = T(), { solid = true } world.grid:add(self, 1) "                       \
    "world.grid:add(self.wall, 1) for x = 2, 40 do world.grid:add({}, x) end"

static void any_table_may_be_a_key(void **state) {
    static const EditCase cases[] = {
        {GRID, FILL_GRID, "yes", "aye",
         "world.grid:has(self), world.grid:has(self.wall), "
         "getmetatable(world.grid.cells[9].items).__mode",
         "aye\taye\tk\n", NULL},
        {"return 1", "self.t = { [world] = 1 } self.t[self.t] = 2", "1", "2",
         "self.t[world], self.t[self.t]", "1\t2\n", NULL},
    };
    check_edits(*state, cases, COUNT_OF(cases));
}

static void tables_as_keys_leave_the_bytes_equal(void **state) {
    Game *game = *state;
    play(game, GRID, FILL_GRID, "", "");
    Saved saved = saved_game(game);
    for (int lap = 0; lap < 3; lap++) {
        saved_reopen(game);
        assert_true(saved_matches(game, saved));
    }
    saved_free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_entry_follows_its_catalogue),
        GAME_TEST(an_entry_that_is_gone_keeps_its_content_and_is_never_guessed),
        GAME_TEST(a_changed_entry_is_data_but_what_it_holds_is_still_named),
        GAME_TEST(restoring_undoes_what_play_has_since_done_to_a_named_value),
        GAME_TEST(functions_and_classes_get_the_new_code_with_no_register),
        GAME_TEST(a_metatable_that_has_gained_a_finalizer_still_loads),
        GAME_TEST(data_copies_an_object_but_shares_its_class),
        GAME_TEST(a_library_that_only_callbacks_require_is_run_for_its_class),
        GAME_TEST(a_function_whose_name_is_gone_stays_in_a_reload_and_fails_after_a_load),
        GAME_TEST(a_closure_that_play_has_changed_is_refused),
        GAME_TEST(any_table_may_be_a_key),
        GAME_TEST(tables_as_keys_leave_the_bytes_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
