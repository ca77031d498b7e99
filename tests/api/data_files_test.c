/* The tables that read_data shares, and how they reload and are saved. */
#include <stdio.h>
#include <string.h>

#include "saved.h"
#include "snippet.h"

static const char MAP[] =
    "{\"layers\": [{\"id\": 1, \"tiles\": [3, 1, 2]}, {\"id\": 2, \"door\": {\"x\": 5}}]}";

static void assert_shows(Game *game, const char *text) {
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, text);
}

static void the_shared_result_reads_as_any_table(void **state) {
    Game *game = *state;
    game_write(game, "map.json", MAP);
    assert_snippet_prints(
        game,
        LUA(
        local map = read_data "map.json"
        local tiles, count = map.layers[1].tiles, 0
        for _ in pairs(map.layers[2]) do count = count + 1 end
        for _, tile in ipairs(tiles) do count = count + tile end
        print(map == read_data "./map.json", type(map), count, #tiles, rawlen(tiles), (next(map)))
        print(table.concat(tiles), select(3, table.unpack(tiles)), rawget(tiles, 1))),
                                                                            "true\ttable\t8\t3\t3\t"
                                                                            "layers\n312\t2\t3\n");
}

static void every_change_to_it_is_an_error_that_points_to_copy(void **state) {
    static const char *const changes[] = {"t[1] = 0",
                                          "t.new = 0",
                                          "rawset(t, 1, 0)",
                                          "table.insert(t, 0)",
                                          "table.remove(t)",
                                          "table.sort(t)",
                                          "table.move(t, 1, 2, 2)",
                                          "select(2, pairs(t))[1] = 0",
                                          "setmetatable(t, {})"};
    Game *game = *state;
    game_write(game, "map.json", MAP);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        char code[256];
        (void)snprintf(code, sizeof code, "local t = read_data('map.json').layers[1].tiles; %s",
                       changes[i]);
        assert_snippet_fails(game, code, "copy = true");
    }
}

static void copy_and_data_give_ordinary_tables(void **state) {
    Game *game = *state;
    game_write(game, "map.json", MAP);
    game_write(game, "whole.lua", "return machine 'whole' { data = read_data 'map.json' }");
    game_play(
        game,
        LUA(local map = read_data "map.json" return machine "main" {
        data = { door = map.layers[2].door },
        enter = function(self)
            self.door.y, self.map, self.whole = 1, read_data("map.json", { copy = true }), spawn "whole"
            self.map.layers[2].door.y, self.whole.layers[2].door.y = 2, 3
        end,
        on("show", function(self)
            print(self.door.x, self.map.layers[2].door.x, self.whole.layers[2].door.y, map.layers[2].door.y)
        end),
    }));
    game_edit(game, "map.json", "5", "6");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "6\t5\t3\tnil\n");
}

static void only_files_of_the_game_can_be_read(void **state) {
    static const Snippet snippets[] = {
        {"read_data '../map.json'", "read_data cannot read '../map.json'"},
        {"read_data '/map.json'", "read_data cannot read '/map.json'"},
        {"read_data '.secret'", "hidden files and backups are no part of the game"},
        {"read_data 'mpa.json'", "did you mean 'map.json'?"},
        {"read_data 'Map.json'", "letter case counts"},
        {"read_data()", "a file's path"},
    };
    Game *game = *state;
    game_write(game, "map.json", MAP);
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
    game_use_disk(game);
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

/* Only a callback reads the files, so nothing but the save can ask for them after a load. */
static void hold_parts(Game *game) {
    game_write(game, "map.json", MAP);
    game_write(game, "foes.csv", "kind,hp\norc,30\nbat,5\n");
    game_play(game, LUA(return machine "main" {
        enter = function(self)
            self.orc = read_data("foes.csv", { key = "kind" }).orc
            self.seen = { [read_data("map.json").layers[2].door] = true }
        end,
        on("show", function(self) print(self.orc.hp, next(self.seen).x) end),
    }));
}

static void a_part_in_lasting_data_follows_edits_through_reload_rewind_and_load(void **state) {
    Game *game = *state;
    hold_parts(game);
    Saved before = saved_game(game);
    game_edit(game, "foes.csv", "orc,30", "imp,1\norc,40");
    game_edit(game, "map.json", "[{", "[{\"id\": 3}, {");
    game_edit(game, "map.json", "5", "6");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_INFO, "reloaded foes.csv, map.json");
    assert_shows(game, "40\t6\n");
    assert_ok(game, stance_restore(game->host, before.bytes, before.size));
    assert_shows(game, "40\t6\n");
    game_edit(game, "foes.csv", "40", "50");
    saved_reopen(game);
    assert_shows(game, "50\t6\n");
    game_edit(game, "foes.csv", "50", "60");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "60\t6\n");
    assert_log_count(game, STANCE_WARNING, 0);
    saved_free(before);
}

static void a_level_of_ldtk_and_a_frame_of_aseprite_follow_edits(void **state) {
    Game *game = *state;
    game_write(game, "world.ldtk", LUA({"levels": [{"iid": "a1", "pxWid": 256}]}));
    game_write(game, "hero.json", LUA({"frames": [{"filename": "hero 0", "duration": 100}]}));
    game_play(
        game,
        LUA(return machine "main" {
        enter = function(self)
            self.level, self.frame = read_data("world.ldtk").levels[1], read_data("hero.json").frames[1]
        end,
        on("show", function(self) print(self.level.pxWid, self.frame.duration) end) }));
    game_edit(game, "world.ldtk", "256", "512");
    game_edit(game, "hero.json", "100", "80");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "512\t80\n");
    assert_log_count(game, STANCE_WARNING, 0);
}

static void a_part_that_is_gone_keeps_its_content(void **state) {
    Game *game = *state;
    hold_parts(game);
    game_edit(game, "foes.csv", "orc,30\n", "");
    game_remove(game, "map.json");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_WARNING, "self.orc of main#1 is a table that the scripts no longer");
    assert_shows(game, "30\t5\n");
    saved_reopen(game);
    assert_logged(game, STANCE_WARNING, "'foes.csv.orc'");
    assert_shows(game, "30\t5\n");
}

static void a_broken_edit_changes_nothing_until_it_is_mended(void **state) {
    Game *game = *state;
    hold_parts(game);
    game_edit(game, "foes.csv", "30", "40");
    game_edit(game, "map.json", "5", "6,");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "map.json:1:");
    assert_shows(game, "30\t5\n");
    game_edit(game, "map.json", "6,", "6");
    assert_ok(game, stance_reload(game->host));
    assert_shows(game, "40\t6\n");
}

static void a_save_leaves_out_the_content_of_a_large_part(void **state) {
    char tiles[20002] = "[0";
    for (size_t at = 2; at < sizeof tiles - 2; at += 2) memcpy(tiles + at, ",7", 3);
    tiles[sizeof tiles - 2] = ']';
    Game *game = *state;
    game_write(game, "tiles.json", tiles);
    game_play(game, LUA(return machine "main" {
        enter = function(self) self.tiles = read_data "tiles.json" end,
        on("show", function(self) print(#self.tiles) end),
    }));
    Saved saved = saved_game(game);
    assert_in_range(saved.size, 0, 500);
    saved_free(saved);
    saved_reopen(game);
    assert_shows(game, "10000\n");
    game_remove(game, "tiles.json");
    saved_reopen(game);
    assert_logged(game, STANCE_WARNING, "'tiles.json'");
    assert_shows(game, "0\n");
}

static void any_allocation_may_fail_in_a_reload_or_a_restore(void **state) {
    Game *game = *state;
    hold_parts(game);
    Saved saved = saved_game(game);
    game_edit(game, "foes.csv", "30", "40");
    for (int restores = 0; restores <= 1; restores++) {
        stance_status status = STANCE_NO_MEMORY;
        for (size_t granted = 0; status != STANCE_OK; granted += 1 + granted / 64) {
            assert_shows(game, restores ? "40\t5\n" : "30\t5\n");
            game_refuse_memory(game, granted, SIZE_MAX);
            status = restores ? stance_restore(game->host, saved.bytes, saved.size)
                              : stance_reload(game->host);
            game_grant_memory(game);
        }
    }
    assert_shows(game, "40\t5\n");
    saved_free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_shared_result_reads_as_any_table),
        GAME_TEST(every_change_to_it_is_an_error_that_points_to_copy),
        GAME_TEST(copy_and_data_give_ordinary_tables),
        GAME_TEST(only_files_of_the_game_can_be_read),
        GAME_TEST(a_part_in_lasting_data_follows_edits_through_reload_rewind_and_load),
        GAME_TEST(a_level_of_ldtk_and_a_frame_of_aseprite_follow_edits),
        GAME_TEST(a_part_that_is_gone_keeps_its_content),
        GAME_TEST(a_broken_edit_changes_nothing_until_it_is_mended),
        GAME_TEST(a_save_leaves_out_the_content_of_a_large_part),
        GAME_TEST(any_allocation_may_fail_in_a_reload_or_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
