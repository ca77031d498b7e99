/* What a save holds, what it refuses, and how it opens under edited scripts. */
#include "saved.h"

static stance_status try_saving(Game *game) {
    const void *bytes;
    size_t size;
    return stance_save(game->host, &bytes, &size);
}

static void restore(Game *game, Saved saved) {
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
}

static void handles_stay_valid_and_later_ones_come_out_the_same(void **state) {
    Game *game = *state;
    stance_entity first = game_play(game, LUA(return machine "main" {}));
    stance_entity second = game_spawn(game, "main");
    stance_entity third = game_spawn(game, "main");
    assert_ok(game, stance_set_user(game->host, second, game));
    assert_ok(game, stance_despawn(game->host, third));
    assert_ok(game, stance_despawn(game->host, first));
    Saved saved = saved_game(game);
    stance_entity later[] = {game_spawn(game, "main"), 0, 0};
    later[1] = game_spawn(game, "main");
    later[2] = game_spawn(game, "main");

    restore(game, saved);
    assert_true(stance_alive(game->host, second));
    assert_null(stance_user(game->host, second));
    assert_false(stance_alive(game->host, first));
    assert_false(stance_alive(game->host, later[0]));
    for (size_t i = 0; i < 3; i++) assert_int_equal(game_spawn(game, "main"), later[i]);
}

static void world_keeps_its_identity_and_loses_later_fields(void **state) {
    Game *game = *state;
    game_play(game, LUA(
        local seen
        return machine "main" {
            enter = function(self) world.gold, world.kept, self.home = 1, true, world end,
            on("spend", function() seen, world.gold, world.kept, world.debt = world, 0, nil, 5 end),
            on("show", function(self) print(seen == world, self.home == world, world.gold, world.kept, world.debt) end),
        }));
    Saved saved = saved_game(game);
    assert_ok(game, game_dispatch(game, game->main, "spend"));
    restore(game, saved);
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, "true\ttrue\t1\ttrue\tnil\n");
}

static void a_self_from_before_a_restore_is_dead(void **state) {
    Game *game = *state;
    game_play(game, LUA(
        local first
        return machine "main" {
            enter = function(self) first = self end,
            on("show", function(self) print(alive(first), alive(self)) end),
        }));
    restore(game, saved_game(game));
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, "false\ttrue\n");
}

static void a_payload_stays_shared_with_data(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        enter = function(self) self.gift = {} send(self, "gift", self.gift, 1) send(self, "gift", self, 1) end,
        on("gift", function(self, gift) print(gift == self.gift, gift == self) end),
    }));
    saved_reopen(game);
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "true\tfalse\nfalse\ttrue\n");
}

static void the_hosts_own_bytes_can_be_restored(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { state "a" { after(1, "b") }, state "b" {} }));
    const void *bytes;
    size_t size;
    assert_ok(game, stance_save(game->host, &bytes, &size));
    for (int lap = 0; lap < 2; lap++) {
        assert_ok(game, stance_update(game->host, 1));
        assert_in(game, game->main, "b");
        assert_ok(game, stance_restore(game->host, bytes, size));
        assert_in(game, game->main, "a");
    }
}

static void an_empty_host_saves_and_restores(void **state) {
    Game *game = *state;
    Saved saved = saved_game(game);
    game_play(game, LUA(return machine "main" {}));
    restore(game, saved);
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 0);
}

static stance_status save_inside(stance_call *call, void *context) {
    Game *game = context;
    (void)call;
    assert_fails(game, try_saving(game), STANCE_BUSY, "stance_save");
    assert_fails(game, stance_restore(game->host, "", 0), STANCE_BUSY, "stance_restore");
    return stance_call_return(call, stance_string("refused"));
}

static void saving_and_restoring_refuse_callbacks_and_null(void **state) {
    Game *game = *state;
    assert_ok(game, stance_define(game->host, "save", save_inside, game));
    game_play(game, LUA(return machine "main" { enter = function() print(save()) end }));
    assert_printed(game, "refused\n");
    assert_fails(game, stance_save(game->host, NULL, NULL), STANCE_BAD_ARGUMENT, "NULL");
    assert_fails(game, stance_restore(game->host, NULL, 9), STANCE_BAD_ARGUMENT, "NULL");
    assert_int_equal(stance_restore(NULL, "", 0), STANCE_BAD_ARGUMENT);
}

static void a_list_with_gaps_keeps_its_length(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        enter = function(self)
            self.lists = { { nil, nil, 3 }, { [1] = 1, [2] = 2, [4] = 4 }, { [5] = 5 } }
            local flags = { [1] = 1, [2] = 1, [4] = 1, [8] = 1, [16] = 1, [32] = 1, [64] = 1, [128] = 1 }
            table.insert(self.lists, flags)
            for _ = 1, 300 do
                local list = { name = math.random(2) == 1 or nil }
                for i = 1, math.random(200) do list[i] = i end
                for _ = 1, math.random(400) do list[math.random(200)] = nil end
                table.insert(self.lists, list)
            end
        end,
        on("measure", function(self)
            local lengths = {}
            for i, list in ipairs(self.lists) do lengths[i] = #list end
            lengths = table.concat(lengths, " ")
            world.lengths = world.lengths or lengths
            print(lengths == world.lengths)
        end),
    }));
    for (int lap = 0; lap < 3; lap++) {
        assert_ok(game, game_dispatch(game, game->main, "measure"));
        assert_printed(game, "true\n");
        saved_reopen(game);
    }
}

static void a_game_that_fills_most_of_its_memory_loads_over_itself(void **state) {
    Game *game = *state;
    game->config.max_memory = 8 << 20;
    game_restart(game);
    game_play(game, LUA(return machine "main" {
        enter = function() for i = 1, 250 do
            local row = {}
            for k = 1, 1024 do row[k] = true end
            world[i] = row
        end end,
        on("show", function() print(#world, #world[250]) end),
    }));
    assert_in_range(game->memory.bytes, 4 << 20, 8 << 20);
    Saved saved = saved_game(game);
    for (int lap = 0; lap < 3; lap++) {
        assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
        assert_in_range(game->memory.bytes, 0, 8 << 20);
        assert_ok(game, game_dispatch(game, game->main, "show"));
        assert_printed(game, "250\t1024\n");
    }
    game->config.max_memory = 2 << 20;
    game_restart(game);
    assert_fails(game, stance_restore(game->host, saved.bytes, saved.size), STANCE_NO_MEMORY,
                 "out of memory");
    saved_free(saved);
}

/* ---- Refusals ------------------------------------------------------------------------------- */

static void what_cannot_be_saved_is_refused_with_its_path(void **state) {
    static const char *const cases[][2] = {
        {"bag", "main#1.bag.use is a function with no name"},
        {"meta", "world.list[2] has a metatable with no name"},
        {"key", "main#1.seen.(a key).use is a function"},
        {"owner", "world[entity#1][\"odd key\"] is a function"},
        {"letter", "main#1.(event 'spell').cast is a function"},
        {"entry", "main#1.(entry of 'away') is a function"},
    };
    Game *game = *state;
    game_play(
        game,
        LUA(return machine "main" {
        on("bag", function(self) self.bag = { use = function() end } end),
        on("meta", function() world.list = { 1, setmetatable({}, {}) } end),
        on("key", function(self) self.seen = { [{ use = function() end }] = true } end),
        on("owner", function(self) world[self] = { ["odd key"] = function() end } end),
        on("letter", function(self) send(self, "spell", { cast = function() end }, 1) end),
        on("entry", function() go("away", function() end) end),
        state "home" {}, state "away" {},
    }));
    Saved clean = saved_game(game);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(game, game_dispatch(game, game->main, cases[i][0]));
        assert_fails(game, try_saving(game), STANCE_BAD_DATA, cases[i][1]);
        assert_ok(game, stance_restore(game->host, clean.bytes, clean.size));
    }
    saved_free(clean);
}

static void data_may_nest_a_million_deep(void **state) {
    Game *game = *state;
    game->config.no_watchdog = true;
    game_restart(game);
    game_play(game, LUA(return machine "main" {
        on("build", function(self) for _ = 1, 1000000 do self.next = { next = self.next } end end),
        on("spoil", function(self)
            local link, depth = self, 0
            while link.next do link, depth = link.next, depth + 1 end
            link.use = function() end
            print(depth)
        end),
    }));
    assert_ok(game, game_dispatch(game, game->main, "build"));
    saved_reopen(game);
    assert_ok(game, game_dispatch(game, game->main, "spoil"));
    assert_printed(game, "1000000\n");
    assert_fails(game, try_saving(game), STANCE_BAD_DATA,
                 "main#1.next.next.next.next.next.(999991 more).next.next.next.next.use is");
}

static size_t least_memory_while_restoring(Game *game, Saved saved) {
    size_t least = SIZE_MAX;
    for (int i = 0; i < 500; i++) {
        assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
        assert_ok(game, stance_update(game->host, 1));
        if (game->memory.bytes < least) least = game->memory.bytes;
    }
    return least;
}

static void memory_stays_flat_over_many_restores(void **state) {
    Game *game = *state;
    game_play(game, "local zap = register('zap', function() end)\n"
                    "return machine 'main' {\n"
                    "  data = { bag = { 1, 2 }, use = zap },\n"
                    "  state 'a' { on('grow', function(self)\n"
                    "    despawn(spawn 'main'); send(self, 'late', { spawn 'main' }, 5) end) },\n"
                    "}");
    for (int i = 0; i < 5; i++) assert_ok(game, game_dispatch(game, game->main, "grow"));
    Saved saved = saved_game(game);
    for (int migrates = 0; migrates <= 1; migrates++) {
        if (migrates) game_edit(game, "main.lua", "'zap'", "'zip'");
        assert_ok(game, stance_reload(game->host));
        size_t before = least_memory_while_restoring(game, saved);
        assert_in_range(least_memory_while_restoring(game, saved), 0, before + before / 8);
    }
    saved_free(saved);
}

static void a_save_beyond_the_hosts_limits_is_refused(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        state "a" { state "b" { state "c" {} } },
    }));
    game_spawn(game, "main");
    Saved saved = saved_game(game);
    const stance_config config = game->config;
    uint32_t *limits[] = {&game->config.max_entities, &game->config.max_nesting};
    const char *names[] = {"max_entities", "max_nesting"};
    for (size_t i = 0; i < 2; i++) {
        game->config = config;
        *limits[i] = 1;
        game_restart(game);
        assert_fails(game, stance_restore(game->host, saved.bytes, saved.size), STANCE_LIMIT,
                     names[i]);
    }
    saved_free(saved);
}

/* ---- Under edited scripts ------------------------------------------------------------------- */

static void a_save_migrates_without_old_exits_and_reports_what_moved(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        state "camp" { exit = function() print "old exit" end },
        state "road" { enter = function() print "road" end },
    }));
    game_edit(game, "main.lua", "state \"camp\" { exit = function() print \"old exit\" end },", "");
    saved_reopen(game);
    assert_printed(game, "road\n");
    assert_logged(game, STANCE_INFO, "camp");
}

static void waits_and_defaults_migrate_as_in_a_reload(void **state) {
    Game *game = *state;
    game_play(game,
              LUA(return machine "main" {
        data = { speed = 1, gold = 0 },
        enter = function(self) self.gold = 9 end,
        state "camp" {
            after(10, function(self) print(now(), self.speed, self.gold, self.mana) end),
            sequence { { wait(1), function() print("lap", now()) end, times = 9 } },
        },
    }));
    assert_ok(game, stance_update(game->host, 2.5));
    game_edit(game, "main.lua", "speed = 1, gold = 0", "speed = 2, gold = 5, mana = 3");
    game_edit(game, "main.lua", "\"camp\" {", "\"tent\" { was = \"camp\",");
    game_edit(game, "main.lua", "after(10", "after(4");
    game_edit(game, "main.lua", "times = 9", "times = 3");
    saved_reopen(game);
    assert_ok(game, stance_update(game->host, 20));
    assert_printed(game, "lap\t3.0\n4.0\t2\t9\t3\n");
}

static void a_state_that_is_no_longer_a_scene_keeps_what_it_owned(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua",
               LUA(return machine "orc" { exit = function() print "orc ends" end }));
    game_play(game, LUA(return machine "main" {
        state "level" { scene = true, enter = function() spawn "orc" end, after(1, "over") },
        state "over" {},
    }));
    game_edit(game, "main.lua", "scene = true,", "");
    saved_reopen(game);
    saved_reopen(game);
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "orc ends\n");
}

static void an_entity_of_a_missing_machine_waits_for_it(void **state) {
    static const char orc[] = LUA(return machine "orc" {
        state "idle" { after(2, function() print("grunt", now()) end) },
    });
    Game *game = *state;
    game_write(game, "orc.lua", orc);
    game_play(game, LUA(return machine "main" { enter = function() spawn "orc" end }));
    assert_ok(game, stance_update(game->host, 1));
    game_remove(game, "orc.lua");
    saved_reopen(game);
    assert_logged(game, STANCE_WARNING, "orc");
    assert_ok(game, stance_update(game->host, 5));
    game_write(game, "orc.lua", orc);
    saved_reopen(game);
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "grunt\t2.0\n");
}

static void a_name_no_longer_registered_is_kept_until_it_is_back(void **state) {
    static const char names[] = LUA(register("zap", ZAP) register("Wand", WAND));
    Game *game = *state;
    game_play(game,
              LUA(
        local ZAP, WAND = function() return "zap" end, { __index = {
                                         charges = 3
                                     } }
        register("zap", ZAP) register("Wand", WAND)
        return machine "main" {
            enter = function(self) self.wand = setmetatable({ use = ZAP }, WAND) end,
            on("show", function(self) print(self.wand.charges, select(2, pcall(self.wand.use))) end),
        }));
    game_edit(game, "main.lua", names, "--[[ here ]]");
    saved_reopen(game);
    assert_logged(game, STANCE_WARNING, "'zap'");
    assert_logged(game, STANCE_WARNING, "'Wand'");
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, "nil\tthe save names the function 'zap', which no script has\n");

    game_edit(game, "main.lua", "--[[ here ]]", "--[[ there ]]");
    assert_ok(game, stance_reload(game->host));
    saved_reopen(game);
    game_edit(game, "main.lua", "--[[ there ]]", names);
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, "3\tzap\n");
}

static void a_save_may_be_restored_before_the_first_load(void **state) {
    Game *game = *state;
    game_play(game, "local zap = register('zap', function() print 'zap' end)\n"
                    "return machine 'main' {\n"
                    "  enter = function(self) self.use = zap end,\n"
                    "  on('use', function(self) self.use() end),\n"
                    "}");
    stance_entity entity = game->main;
    Saved saved = saved_game(game);
    game_restart(game);
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
    assert_ok(game, game_load(game));
    assert_ok(game, game_dispatch(game, entity, "use"));
    assert_printed(game, "zap\n");
}

static void a_callback_that_fails_meanwhile_leaves_the_restore_standing(void **state) {
    Game *game = *state;
    stance_entity entity = game_play(game, "return machine 'main' { state 'a' {} }");
    game_edit(game, "main.lua", "{}", "{ state 'b' { enter = function() error 'oh' end } }");
    saved_reopen(game);
    assert_logged(game, STANCE_ERROR, "main.lua:1: oh");
    assert_true(stance_inspect(game->host, entity)->held);
}

static void a_held_entity_is_released_only_under_other_scripts(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        state "calm" { after(1, function() go("risky", 7) end) },
        state "risky" { enter = function(self, n) error("oops") print("entered", n) end },
    }));
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "oops");
    saved_reopen(game);
    assert_true(stance_inspect(game->host, game->main)->held);
    game_edit(game, "main.lua", "error(\"oops\")", "");
    saved_reopen(game);
    assert_false(stance_inspect(game->host, game->main)->held);
    assert_printed(game, "entered\t7\n");
}

static void comments_and_unused_machines_leave_the_bytes_alone(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { state "a" { after(1, "b") }, state "b" {} }));
    Saved saved = saved_game(game);
    game_edit(game, "main.lua", "return", "-- a comment\nreturn");
    game_write(game, "aardvark.lua", LUA(return machine "aardvark" { state "b" {} }));
    game_restart(game);
    assert_ok(game, game_load(game));
    game_spawn(game, "main");
    assert_true(saved_matches(game, saved));
    saved_free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(handles_stay_valid_and_later_ones_come_out_the_same),
        GAME_TEST(world_keeps_its_identity_and_loses_later_fields),
        GAME_TEST(a_self_from_before_a_restore_is_dead),
        GAME_TEST(a_payload_stays_shared_with_data),
        GAME_TEST(the_hosts_own_bytes_can_be_restored),
        GAME_TEST(an_empty_host_saves_and_restores),
        GAME_TEST(saving_and_restoring_refuse_callbacks_and_null),
        GAME_TEST(a_list_with_gaps_keeps_its_length),
        GAME_TEST(a_game_that_fills_most_of_its_memory_loads_over_itself),
        GAME_TEST(what_cannot_be_saved_is_refused_with_its_path),
        GAME_TEST(data_may_nest_a_million_deep),
        GAME_TEST(memory_stays_flat_over_many_restores),
        GAME_TEST(a_save_beyond_the_hosts_limits_is_refused),
        GAME_TEST(a_save_migrates_without_old_exits_and_reports_what_moved),
        GAME_TEST(waits_and_defaults_migrate_as_in_a_reload),
        GAME_TEST(a_state_that_is_no_longer_a_scene_keeps_what_it_owned),
        GAME_TEST(an_entity_of_a_missing_machine_waits_for_it),
        GAME_TEST(a_name_no_longer_registered_is_kept_until_it_is_back),
        GAME_TEST(a_save_may_be_restored_before_the_first_load),
        GAME_TEST(a_callback_that_fails_meanwhile_leaves_the_restore_standing),
        GAME_TEST(a_held_entity_is_released_only_under_other_scripts),
        GAME_TEST(comments_and_unused_machines_leave_the_bytes_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
