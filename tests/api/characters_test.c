/* Tags, commitment, picks, entered_with and players, as scripts see them. Most rules are checked
 * three times: played straight, reloaded at every frame, and saved and restored at every frame. */
#include <stdio.h>
#include <string.h>

#include "saved.h"
#include "snippet.h"

#define FRAME 0.5
enum { FRAMES = 16 };

/* `say` prints the time too. `set` sets a field at a time, and `is` is a condition on one. */
static const char HELPERS[] =
    "local function say(text) return function() print(text .. '@' .. now()) end end "
    "local function set(time, key, to) return after(time, function(self) self[key] = to end) end "
    "local function is(key) return function(self) return self[key] end end ";

typedef enum Interruption { NONE, RELOAD, RESTORE, INTERRUPTION_COUNT } Interruption;

static void interrupt(Game *game, Interruption how, int frame) {
    char comment[32];
    snprintf(comment, sizeof comment, "-- %d", frame);
    if (how == RESTORE) saved_reopen(game);
    if (how != RELOAD) return;
    game_write(game, "comment.lua", comment);
    assert_ok(game, stance_reload(game->host));
}

/* Adds what was printed, with a space after each line. */
static void take_printed(Game *game, char *text, size_t size) {
    assert_log_count(game, STANCE_ERROR, 0);
    assert_log_count(game, STANCE_WARNING, 0);
    size_t length = strlen(text);
    snprintf(text + length, size - length, "%s", game_log(game, STANCE_PRINT));
    for (char *end = text; (end = strpbrk(end, "\n\t")) != NULL;) *end = ' ';
    game_forget_logs(game);
}

/* With no `expected`, the three need only agree. */
static void assert_always_prints(Game *game, const char *script, const char *expected) {
    char printed[INTERRUPTION_COUNT][1024] = {""}, source[2048];
    snprintf(source, sizeof source, "%s%s", HELPERS, script);
    for (Interruption how = NONE; how < INTERRUPTION_COUNT; how++) {
        game_restart(game);
        game_play(game, source);
        for (int frame = 0; frame < FRAMES; frame++) {
            assert_ok(game, stance_update(game->host, FRAME));
            take_printed(game, printed[how], sizeof printed[how]);
            interrupt(game, how, frame);
        }
        assert_string_equal(printed[how], expected ? expected : printed[NONE]);
        assert_true(*printed[how]);
    }
}

static void edit_and_reload(Game *game, const char *path, const char *old, const char *fresh) {
    game_edit(game, path, old, fresh);
    assert_ok(game, stance_reload(game->host));
}

/* ---- Tags ----------------------------------------------------------------------------------- */

static void an_entity_has_the_tags_of_its_active_states(void **state) {
    assert_always_prints(
        *state,
        LUA(
        local function show(self) print(has_tag(self, "a"), has_tag(self, "b")) end
        return machine "main" { parallel = true, every(1.75, show),
            state "one" { state "x" { tags = "a", after(2, "y") }, state "y" {} },
            state "two" {
                state "p" { { tags = { "a", "b" } }, after(4, { push = "q" }) },
                state "q" { after(2, { pop = true }) } } }),
                                                      "true true true true false false true true ");
}

static void tagged_lists_the_living_in_spawn_order(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua",
               LUA(return machine "orc" {
        state "calm" { after(function(self) return self.n end, "angry") },
        state "angry" { tags = "foe" } }));
    assert_always_prints(game, LUA(
        local function show() for _, orc in ipairs(tagged "foe") do print(orc.n) end end
        return machine "main" {
            enter = function(self) for n = 3, 1, -1 do self[n] = spawn("orc", { n = n }) end end,
            after(2.25, show), after(4, show),
            after(5, function(self) despawn(self[2]) print(has_tag(self[2], "foe")) show() end) }),
        "2 1 3 2 1 false 3 1 ");
}

static void an_edit_of_tags_holds_at_once(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { state "a" { tags = "old" }, state "b" { tags = "old" },
        on("ask", function() print(#tagged "old") end) }));
    assert_ok(game, game_dispatch(game, game->main, "ask"));
    edit_and_reload(game, "main.lua", "\"old\"", "\"new\"");
    assert_true(stance_has_tag(game->host, game->main, "new"));
    assert_ok(game, game_dispatch(game, game->main, "ask"));
    assert_printed(game, "1\n0\n");
}

static void a_tag_that_no_state_has_is_warned_of_once_and_play_goes_on(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { tags = "enemy",
        on("ask", function(self) print(has_tag(self, "enemy"), #tagged "enemy") end),
        on("slip", function(self) print(has_tag(self, "enmy")) end) }));
    for (int i = 0; i < 2; i++) assert_ok(game, game_dispatch(game, game->main, "slip"));
    assert_printed(game, "false\nfalse\n");
    assert_logged(game, STANCE_WARNING,
                  "main.lua:1: has_tag: no state has the tag 'enmy'; did you mean 'enemy'?");
    assert_log_count(game, STANCE_WARNING, 1);

    assert_ok(game, game_dispatch(game, game->main, "ask"));
    edit_and_reload(game, "main.lua", "tags = \"enemy\",", "");
    assert_ok(game, game_dispatch(game, game->main, "ask"));
    assert_printed(game, "true\t1\nfalse\t0\n");
    assert_logged(game, STANCE_WARNING, "no state has the tag 'enemy'");
}

static void a_wrong_use_of_a_verb_is_named(void **state) {
    Game *game = *state;
    const Snippet snippets[] = {
        {"tagged()", "a tag's name"},
        {"has_tag('enemy')", "has_tag"},
        {"set_player(self, 0)", "from 1 to 255"},
        {"set_player(self, 1.5)", "from 1 to 255"},
    };
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

/* ---- Commitment ----------------------------------------------------------------------------- */

static void a_when_outside_waits_and_hides_those_below_it(void **state) {
    assert_always_prints(
        *state,
        LUA(return machine "main" { parallel = true,
        set(1, "scared", true),
        state "mind" {
            when(is "scared", "flee"),
            when(is "scared", { to = "swing.late" }),
            state "swing" { committed = true, after(3, "rest"),
                state "early" {}, state "late" { enter = say "not hidden" } },
            state "rest" {}, state "flee" { enter = say "flee" } },
        state "face" { when(is "scared", "pale"), state "calm" {}, state "pale" { enter = say "pale" } } }),
                                                                         "pale@1.0 flee@3.0 ");
}

static void a_push_waits_too_and_is_not_lost(void **state) {
    assert_always_prints(*state,
                         LUA(return machine "main" { set(1, "dizzy", true),
        when(is "dizzy", { push = "stunned" }),
        state "fight" { state "swing" { committed = true, after(3, "rest") }, state "rest" {} },
        state "stunned" { enter = say "stunned" } }),
                                                            "stunned@3.0 ");
}

static void an_urgent_when_passes_one_that_waits(void **state) {
    assert_always_prints(
        *state,
        LUA(return machine "main" {
        set(1, "scared", true), set(2, "dead", true),
        state "alive" {
            when(is "scared", "flee"), when(is "dead", { to = "dead", urgent = true }),
            state "swing" { committed = true }, state "flee" { enter = say "flee" } },
        state "dead" { enter = say "dead" } }),
                                          "dead@2.0 ");
}

static void events_timers_go_and_its_own_whens_leave_a_committed_state(void **state) {
    assert_always_prints(
        *state,
        LUA(
        local function step(name, rule)
            return state(name) { committed = true, enter = say(name), rule }
        end
        return machine "main" {
            after(1, function() raise "x" end), on("x", "b"), after(2, "c"),
            after(3, function() go "d" end), set(4, "ready", true),
            step("a", {}), step("b", {}), step("c", {}), step("d", when(is "ready", "e")),
            step("e", state "inner" { when(true, "f") }), step("f", {}) }),
                                                            "a@0.0 b@1.0 c@2.0 d@3.0 e@4.0 f@4.0 ");
}

static void a_suspended_state_is_not_committed(void **state) {
    assert_always_prints(
        *state, LUA(return machine "main" {
        after(1, { push = "stunned" }), set(2, "scared", true), when(is "scared", "flee"),
        state "swing" { committed = true }, state "stunned" {}, state "flee" { enter = say "flee" } }),
                                             "flee@2.0 ");
}

static void an_edit_that_lifts_commitment_lets_the_when_through(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { when(true, "b"),
        state "a" { committed = true }, state "b" {} }));
    assert_in(game, game->main, "a");
    edit_and_reload(game, "main.lua", "committed = true", "");
    assert_ok(game, stance_update(game->host, 0));
    assert_in(game, game->main, "b");
}

/* ---- Picks ---------------------------------------------------------------------------------- */

static void best_takes_the_first_of_the_highest_after_its_own_enter(void **state) {
    assert_always_prints(
        *state,
        LUA(return machine "main" { data = { n = 0 },
        state "choose" { pick = "best", after(3, "choose"),
            enter = function(self) self.n = self.n + 1 end,
            state "none" { enter = say "none" },
            state "one" { weight = true, enter = say "one" },
            state "rising" { weight = function(self) return self.n end, enter = say "rising" },
            state "three" { weight = function(self) return self.n == 3 and 3.5 end,
                enter = say "three" } } }),
                                                           "one@0.0 rising@3.0 three@6.0 ");
}

static void with_no_possible_child_or_a_deeper_target_there_is_no_pick(void **state) {
    assert_always_prints(
        *state,
        LUA(return machine "main" {
        after(1, "other"), after(2, "b"), after(3, "other"), after(4, "back"),
        state "choose" { pick = "random", initial = "start", history "back" {},
            state "a" { weight = false }, state "b" { weight = -1, enter = say "b" },
            state "c" { weight = function() end }, state "start" { weight = 0, enter = say "start" } },
        state "other" {} }),
                                                                       "start@0.0 b@2.0 b@4.0 ");
}

static void a_random_pick_goes_the_same_way_however_it_is_interrupted(void **state) {
    assert_always_prints(*state,
                         LUA(return machine "main" {
        state "roll" { pick = "random", after(0.25, "roll"),
            state "a" { weight = 2, enter = say "a" }, state "b" { weight = 1, enter = say "b" } } }),
                             NULL);
}

static void varied_repeats_only_when_it_must(void **state) {
    assert_always_prints(
        *state,
        LUA(
        local function early() return now() < 5 and 0.000001 end
        return machine "main" { state "roll" { pick = "varied", after(1.25, "roll"),
            state "a" { weight = 1000000, enter = say "a" },
            state "b" { weight = early, enter = say "b" } } }),
                                                   "a@0.0 b@1.25 a@2.5 b@3.75 a@5.0 a@6.25 a@7.5 ");
}

static void varied_remembers_its_last_pick_when_children_are_added(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { state "roll" { pick = "varied", on("x", "roll"),
        state "a" { weight = 1000000 }, state "b" { weight = 0.000001 } } }));
    edit_and_reload(game, "main.lua", "state \"a\"", "state \"new\" {}, state \"a\"");
    assert_in(game, game->main, "a");
    assert_ok(game, game_dispatch(game, game->main, "x"));
    assert_in(game, game->main, "b");
}

static void a_weight_is_asked_as_a_guard_is(void **state) {
    const Snippet weights[] = {{"spawn('main')", "not allowed in a weight"},
                               {"return 'heavy'", "weight"},
                               {"return 0 / 0", "NaN"}};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        Game *game = *state;
        game_write(game, "orc.lua",
                   "return machine 'orc' { pick = 'best', state 'a' {\n"
                   "weight = function() BODY end } }");
        game_edit(game, "orc.lua", "BODY", weights[i].code);
        assert_snippet_fails(game, "spawn('orc')", weights[i].expected);
    }
}

static void a_pick_that_makes_no_sense_does_not_load(void **state) {
    const Snippet bodies[] = {
        {"state 'a' { weight = 1 }", "pick"},
        {"weight = 1", "is a machine"},
        {"pick = 'best', parallel = true, state 'a' { weight = 1 }", "parallel"},
        {"pick = 'bets', state 'a' { weight = 1 }", "'pick' must be"},
        {"pick = 'best', state 'a' { weight = '1' }", "'weight' must be"},
        {"state 'a' {}, on('x', { to = 'a', urgent = true })", "only a `when`"},
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Game *game = *state;
        game_write(game, "main.lua", "return machine 'main' { BODY }");
        game_edit(game, "main.lua", "BODY", bodies[i].code);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, bodies[i].expected);
    }
}

/* ---- entered_with, players and variants ----------------------------------------------------- */

static void each_state_keeps_the_payload_that_it_was_entered_with(void **state) {
    assert_always_prints(
        *state,
        LUA(
        local function show() print(entered_with() and entered_with().n) end
        return machine "main" {
            after(1, function() go("inner", { n = 1 }) end),
            after(4, function() push("over", { n = 3 }) end), after(7, show),
            state "start" {},
            state "outer" { after(2.5, show), resume = show,
                after(1, function() go("other", { n = 2 }) end),
                state "inner" { exit = show }, state "other" { after(1, show) } },
            state "over" { sequence { wait(1), show, function() pop { n = 4 } end } } }),
                                                                         "1 2 1 3 1 nil ");
}

static void an_entity_keeps_its_player_until_it_is_taken_back(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { enter = function(self) set_player(self, 2) end,
        on("free", function(self) set_player(self, nil) end),
        on("input.*", function(_, player, event) print(event, player, input.down "run") end) }));
    for (Interruption how = NONE; how < INTERRUPTION_COUNT; how++) interrupt(game, how, 0);
    assert_ok(game, stance_input(game->host, "run", 1, true));
    assert_ok(game, stance_input(game->host, "jump", 2, true));
    assert_ok(game, stance_input(game->host, "pause", 0, true));
    assert_ok(game, game_dispatch(game, game->main, "free"));
    assert_ok(game, stance_input(game->host, "jump", 1, true));
    assert_printed(game, "input.jump\t2\tfalse\ninput.pause\tnil\tfalse\ninput.jump\t1\ttrue\n");
}

static void a_variant_follows_edits_of_its_base_and_of_its_row(void **state) {
    Game *game = *state;
    game_write(game, "kinds.csv", "kind,hp,speed\nbase,1,2\nmain,3,\n");
    game_write(game, "loot.json", "{ \"tags\": [\"rich\"], \"drops\": { \"gold\": 5 } }");
    game_write(game, "base.lua",
               LUA(return machine "base" { tags = "foe",
        data = read_data("kinds.csv", { key = "kind" }).base, state "a" { after(9, "b") }, state "b" {} }));
    game_write(game, "rich.lua",
               LUA(return machine "rich" { extends = require "base",
        tags = read_data("loot.json").tags, data = { drops = read_data("loot.json").drops } }));
    game_play(game, LUA(return machine "main" { extends = require "rich",
        data = read_data("kinds.csv", { key = "kind" }).main,
        enter = function(self) self.drops.gold = self.drops.gold + 1 end,
        on("ask", function(self)
            print(self.hp, self.speed, self.drops.gold, #tagged "foe", #tagged "rich", #entities "base")
        end) }));
    assert_ok(game, stance_update(game->host, 1));
    game_edit(game, "kinds.csv", "1,2", "1,4");
    edit_and_reload(game, "base.lua", "9", "2");
    saved_reopen(game);
    assert_ok(game, stance_update(game->host, 1));
    assert_in(game, game->main, "b");
    assert_ok(game, game_dispatch(game, game->main, "ask"));
    assert_printed(game, "3\t4\t6\t1\t1\t0\n");
}

static void a_base_that_targets_itself_by_name_leads_to_the_variant(void **state) {
    assert_always_prints(*state, LUA(
        local actor = machine "actor" { after(3, "actor.rest"), state "work" {},
            state "rest" { enter = say "rest", after(2, function() go "actor" end) } }
        local grunt = machine "grunt" { extends = actor }
        local beat = state "beat" { enter = say "beat", state "wait" { after(2, "beat") } }
        return machine "main" { extends = grunt,
            state "work" { state "drum" { extends = beat, state "wait" { enter = say "wait" } } } }),
        "beat@0.0 wait@0.0 beat@2.0 wait@2.0 rest@3.0 beat@5.0 wait@5.0 beat@7.0 wait@7.0 ");
}

static void a_variant_does_not_inherit_a_former_name(void **state) {
    Game *game = *state;
    game_play(game, LUA(local base = state "base" { was = "old" }
        return machine "main" { initial = "old", state "first" {}, state "old" {} }));
    game_edit(game, "main.lua", "initial = \"old\",", "");
    edit_and_reload(game, "main.lua", "state \"old\" {}", "state \"new\" { extends = base }");
    assert_in(game, game->main, "first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_entity_has_the_tags_of_its_active_states),
        GAME_TEST(tagged_lists_the_living_in_spawn_order),
        GAME_TEST(an_edit_of_tags_holds_at_once),
        GAME_TEST(a_tag_that_no_state_has_is_warned_of_once_and_play_goes_on),
        GAME_TEST(a_wrong_use_of_a_verb_is_named),
        GAME_TEST(a_when_outside_waits_and_hides_those_below_it),
        GAME_TEST(a_push_waits_too_and_is_not_lost),
        GAME_TEST(an_urgent_when_passes_one_that_waits),
        GAME_TEST(events_timers_go_and_its_own_whens_leave_a_committed_state),
        GAME_TEST(a_suspended_state_is_not_committed),
        GAME_TEST(an_edit_that_lifts_commitment_lets_the_when_through),
        GAME_TEST(best_takes_the_first_of_the_highest_after_its_own_enter),
        GAME_TEST(with_no_possible_child_or_a_deeper_target_there_is_no_pick),
        GAME_TEST(a_random_pick_goes_the_same_way_however_it_is_interrupted),
        GAME_TEST(varied_repeats_only_when_it_must),
        GAME_TEST(varied_remembers_its_last_pick_when_children_are_added),
        GAME_TEST(a_weight_is_asked_as_a_guard_is),
        GAME_TEST(a_pick_that_makes_no_sense_does_not_load),
        GAME_TEST(each_state_keeps_the_payload_that_it_was_entered_with),
        GAME_TEST(an_entity_keeps_its_player_until_it_is_taken_back),
        GAME_TEST(a_variant_follows_edits_of_its_base_and_of_its_row),
        GAME_TEST(a_base_that_targets_itself_by_name_leads_to_the_variant),
        GAME_TEST(a_variant_does_not_inherit_a_former_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
