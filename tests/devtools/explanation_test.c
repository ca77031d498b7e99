/* How the inspector answers "why did it not?", and shows the words for characters. */
#include "inspector_fixture.h"
#include "panes/panes.h"

static const char grunt_script[] =
    "local function is_dead(self) world.asked = (world.asked or 0) + 1 return self.hp <= 0 end\n"
    "local function is_tired(self) return self.tired end\n"
    "return machine 'grunt' { data = { hp = 9, tired = false }, tags = 'enemy',\n"
    "  when(is_dead, { to = 'dead', urgent = true }),\n"
    "  when(is_tired, 'idle'),\n"
    "  when(function(self) return self.hp < 5 end, 'dead'),\n"
    "  listen('hit', function(self, hit) self.hp = self.hp - hit.damage end),\n"
    "  on('shout', function(self) send(self, 'hit', { damage = 2 }) end),\n"
    "  state 'idle' { on('seen', 'attack') }, state 'attack' {}, state 'dead' {} }\n";

static const char brute_script[] =
    "return machine 'main' { extends = require 'grunt',\n"
    "  on('call', function() broadcast('hit', { damage = 1 }) end),\n"
    "  state 'attack' { pick = 'best', state 'jab' { weight = 3 },\n"
    "    state 'slam' { weight = function() return 4.5 end, committed = true,\n"
    "      tags = 'armoured', enter = function(self) self.tired = true end } } }\n";

static InspectorFixture *begin_brute(void **state) {
    InspectorFixture *fixture = *state;
    game_folder_write(&fixture->folder, "grunt.lua", grunt_script);
    ui_begin(fixture, brute_script);
    return fixture;
}

static void show_inspector(InspectorFixture *fixture, bool shown) {
    debug_view_show_inspector(&fixture->view, shown);
    if (shown) ui_look(fixture);
}

static void spawn_grunts(InspectorFixture *fixture, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(stance_spawn(fixture->host, "grunt", NULL, NULL, 0));
        debugger_after_frame(&fixture->debugger);
    }
}

/* ---- Rules and steps ------------------------------------------------------------------------ */

static void each_when_shows_its_name_and_how_it_last_stood(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    ui_click(fixture, "Rules");
    ui_play(fixture, 0.1);
    assert_shows(fixture, "when is_dead → dead, urgent");
    assert_shows(fixture, "when self.hp < 5 → dead");
    assert_lacks(fixture, "hidden by*");
    ui_send(fixture, 1, "seen");
    ui_play(fixture, 0.1);
    assert_shows(fixture, "false");
    assert_shows(fixture, "true, but slam is committed");
    assert_shows(fixture, "hidden by when is_tired");
}

static void pointing_at_a_when_in_the_chart_says_the_same(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    ui_play(fixture, 0.1);
    inspector_point(fixture->inspector, shown_text_place(fixture->shown, "when is_tired → idle"));
    ui_look(fixture);
    assert_shows(fixture, "when is_tired: false.");
}

static void a_chart_with_no_room_for_all_its_rules_still_lists_its_whens(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    while (shown_text_find(fixture->shown, "on shout")) {
        fixture->area.height -= ROW / 2.0;
        ui_look(fixture);
    }
    assert_shows(fixture, "when is_tired → idle");
    ui_click(fixture, "With rules");
    assert_shows(fixture, "on shout");
}

static void looking_changes_nothing_in_the_game(void **state) {
    static const char *const buttons[] = {"Rules", "Send", "world", "self", "Fold", "Profile"};
    InspectorFixture *fixture = begin_brute(state);
    Buffer before = {0};
    const void *bytes;
    size_t size;
    ui_send(fixture, 1, "seen");
    ui_play(fixture, 0.1);
    assert_int_equal(stance_save(fixture->host, &bytes, &size), STANCE_OK);
    buffer_add(&before, bytes, size);
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++) ui_click(fixture, buttons[i]);
    assert_int_equal(stance_save(fixture->host, &bytes, &size), STANCE_OK);
    assert_true(buffer_equals(&before, bytes, size));
    stance_buffer_free(&before);
}

static void a_step_shows_its_sender_its_payload_and_its_weights(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    spawn_grunts(fixture, 1);
    ui_send(fixture, 1, "seen");
    assert_shows(fixture, "from outside");
    assert_shows(fixture, "weights: jab 3, ✓ slam 4.5");
    ui_send(fixture, 1, "call");
    ui_send(fixture, 2, "shout");
    ui_click(fixture, "grunt#2");
    assert_shows(fixture, "from main#1: damage = 1");
    assert_shows(fixture, "from itself: damage = 2");
}

static void an_animation_neither_shows_nor_parts_steps_that_are_alike(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, "return machine 'main' { sequence { wait(1), wait(1), wait(1) } }");
    for (int i = 0; i < 2; i++) {
        ui_play(fixture, 1);
        ui_send(fixture, 1, "what");
    }
    assert_lacks(fixture, "moved on");
    assert_shows(fixture, "2 times, last 2.00 s");
    ui_click(fixture, "All");
    assert_shows(fixture, "moved on");
}

static void variants_picks_tags_commitment_and_players_show(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    fixture->area.width = 1400;
    stance_set_player(fixture->host, fixture->inspector->entity, 2);
    ui_look(fixture);
    assert_shows(fixture, "extends grunt  #enemy");
    assert_shows(fixture, "picks best");
    assert_shows(fixture, "weight 3");
    assert_shows(fixture, "player 2");
    assert_shows(fixture, "#enemy");
    assert_lacks(fixture, "#armoured");
    assert_lacks(fixture, "committed");
    ui_send(fixture, 1, "seen");
    assert_shows(fixture, "#armoured");
    assert_shows(fixture, "committed");
}

/* ---- After the fact ------------------------------------------------------------------------- */

static void a_broadcast_to_a_crowd_is_kept_while_it_is_closed(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    show_inspector(fixture, false);
    spawn_grunts(fixture, 1000);
    debug_command_apply(fixture->host, &(DebugCommand){COMMAND_SEND, 1, "call", 4, ""});
    inspector_pick(fixture->inspector, 1001);
    show_inspector(fixture, true);
    assert_shows(fixture, "from main#1: damage = 1");
    assert_lacks(fixture, "Steps before this may be missing:");
}

static void a_past_step_names_its_rule_as_it_was_before_an_edit(void **state) {
    InspectorFixture *fixture = *state;
    ui_edit(fixture, "return machine 'main' { state 'a' { after(1, 'b') }, state 'b' {} }");
    show_inspector(fixture, false);
    for (int i = 0; i < 2; i++) {
        stance_spawn(fixture->host, "main", NULL, NULL, 0);
        stance_update(fixture->host, 3);
        ui_edit(fixture, "return machine 'main' { state 'a' { after(2, 'b') }, state 'b' {} }");
    }
    show_inspector(fixture, true);
    ui_click(fixture, "main#2");
    assert_shows(fixture, "after 2 s");
    ui_click(fixture, "main#1");
    assert_shows(fixture, "after 1 s");
}

static void it_says_so_when_there_were_too_many_steps_to_keep(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    show_inspector(fixture, false);
    for (int i = 0; i < 5100; i++) stance_spawn(fixture->host, "grunt", NULL, NULL, 0);
    assert_false(fixture->debugger.is_traced);
    debugger_after_frame(&fixture->debugger);
    stance_update(fixture->host, 0.1);
    debug_command_apply(fixture->host, &(DebugCommand){COMMAND_SEND, 1, "seen", 4, ""});
    show_inspector(fixture, true);
    assert_true(shown_text_place(fixture->shown, "idle → slam").y <
                shown_text_place(fixture->shown, "Steps before this may be missing:").y);
}

static void input_that_no_rule_took_is_kept_for_the_picked_one_of_a_crowd(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    spawn_grunts(fixture, 200);
    inspector_pick(fixture->inspector, 201);
    ui_click(fixture, "All");
    stance_input(fixture->host, "jump", 0, true);
    ui_look(fixture);
    assert_shows(fixture, "input.jump");
}

/* ---- Breakpoints ---------------------------------------------------------------------------- */

static void it_pauses_on_an_event_to_the_picked_entity(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    spawn_grunts(fixture, 1);
    ui_click(fixture, "Rules");
    ui_click_gutter(fixture, "listen hit", GUTTER / 2.0);
    ui_send(fixture, 2, "shout");
    assert_false(fixture->debugger.playback.paused);
    ui_send(fixture, 1, "shout");
    assert_true(fixture->debugger.playback.paused);
    assert_shows(fixture, "Paused: main#1 got hit.");
}

static void it_pauses_when_play_changes_a_field_until_that_is_removed(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    ui_play(fixture, 0.1);
    ui_click(fixture, "world");
    ui_click_gutter(fixture, "asked", GUTTER / 2.0);
    assert_shows(fixture, "world: asked changes");
    assert_false(fixture->debugger.playback.paused);
    ui_play(fixture, 0.1);
    assert_true(fixture->debugger.playback.paused);
    assert_shows(fixture, "Paused: world changed asked from *");
    ui_click(fixture, "Play");
    ui_click(fixture, "Remove");
    ui_play(fixture, 0.1);
    assert_false(fixture->debugger.playback.paused);
}

/* ---- The profile ---------------------------------------------------------------------------- */

static void the_profile_counts_by_machine_state_and_callback(void **state) {
    InspectorFixture *fixture = *state;
    game_folder_write(&fixture->folder, "orc.lua",
                      "return machine 'orc' { state 'hunt' { state 'sniff' {\n"
                      "  execute = function() end } } }");
    ui_begin(fixture, "return machine 'main' { enter = function() for _ = 1, 7 do\n"
                      "  spawn('orc') end end }");
    ui_click(fixture, "Profile");
    for (int i = 0; i < 4; i++) ui_play(fixture, 0.1);
    assert_shows(fixture, "a frame in scripts, over 4 frames");
    const char *const rows[] = {"orc", "hunt.sniff", "execute", "orc.lua:2", "7.00"};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) assert_shows(fixture, rows[i]);
    ui_click(fixture, "Reset");
    assert_lacks(fixture, "execute");
    ui_play(fixture, 0.1);
    assert_shows(fixture, "a frame in scripts, over 1 frame");
    ui_edit(fixture, "return machine 'main' {}");
    assert_lacks(fixture, "execute");
}

static void drawing_a_paused_game_is_left_out_of_the_profile(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, "return machine 'main' { draw = function() end }");
    ui_click(fixture, "Profile");
    stance_draw(fixture->host);
    ui_click(fixture, "Pause");
    stance_draw(fixture->host);
    assert_int_equal(fixture->inspector->profile.rows.items[0].calls, 1);
}

static void nothing_is_timed_unless_a_profile_shows(void **state) {
    InspectorFixture *fixture = begin_brute(state);
    assert_false(fixture->debugger.is_timed);
    ui_click(fixture, "Profile");
    assert_true(fixture->debugger.is_timed);
    show_inspector(fixture, false);
    assert_false(fixture->debugger.is_timed);
    show_inspector(fixture, true);
    ui_click(fixture, "Profile");
    assert_false(fixture->debugger.is_timed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        INSPECTOR_TEST(each_when_shows_its_name_and_how_it_last_stood),
        INSPECTOR_TEST(pointing_at_a_when_in_the_chart_says_the_same),
        INSPECTOR_TEST(a_chart_with_no_room_for_all_its_rules_still_lists_its_whens),
        INSPECTOR_TEST(looking_changes_nothing_in_the_game),
        INSPECTOR_TEST(a_step_shows_its_sender_its_payload_and_its_weights),
        INSPECTOR_TEST(an_animation_neither_shows_nor_parts_steps_that_are_alike),
        INSPECTOR_TEST(variants_picks_tags_commitment_and_players_show),
        INSPECTOR_TEST(a_broadcast_to_a_crowd_is_kept_while_it_is_closed),
        INSPECTOR_TEST(a_past_step_names_its_rule_as_it_was_before_an_edit),
        INSPECTOR_TEST(it_says_so_when_there_were_too_many_steps_to_keep),
        INSPECTOR_TEST(input_that_no_rule_took_is_kept_for_the_picked_one_of_a_crowd),
        INSPECTOR_TEST(it_pauses_on_an_event_to_the_picked_entity),
        INSPECTOR_TEST(it_pauses_when_play_changes_a_field_until_that_is_removed),
        INSPECTOR_TEST(the_profile_counts_by_machine_state_and_callback),
        INSPECTOR_TEST(drawing_a_paused_game_is_left_out_of_the_profile),
        INSPECTOR_TEST(nothing_is_timed_unless_a_profile_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
