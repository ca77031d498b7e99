/* What the inspector shows of a game, and what its user can do to one. */
#include "inspector_fixture.h"

static const char guard_script[] =
    "return machine 'main' { data = { hp = 3, speed = 1.5, awake = true },\n"
    "  listen('hit', function(self, hit) self.hp = self.hp - hit.damage end),\n"
    "  state 'calm' {\n"
    "    on('seen', { to = 'angry', guard = function(self) return self.awake end }),\n"
    "    ignore('noise'), defer('order'), on('stun', { push = 'stunned' }), after(8, 'angry') },\n"
    "  state 'angry' { on('input.calm', 'calm'), sequence { wait(2), wait_for('go'), wait(1) },\n"
    "    enter = function(self) print(self.hp, self.speed) send(self, 'later', nil, 5) end },\n"
    "  state 'stunned' { after(2, { pop = true }) } }\n";

static const char crowd_script[] =
    "return machine 'main' { data = { count = 0 },\n"
    "  state 'level' { scene = true, on('pause', { push = 'menu' }),\n"
    "    enter = function() for _ = 1, 10000 do spawn('orc') end end },\n"
    "  state 'menu' {} }\n";

static const char orc_script[] = "return machine 'orc' { data = { hp = 7 },\n"
                                 "  on('break', function() error('oops') end),\n"
                                 "  state 'idle' { on('seen', 'attack') },\n"
                                 "  state 'attack' { on('die', 'dead') },\n"
                                 "  state 'dead' { final = true } }\n";

static InspectorFixture *begin_guard(void **state) {
    ui_begin(*state, guard_script);
    return *state;
}

static InspectorFixture *begin_crowd(void **state) {
    InspectorFixture *fixture = *state;
    game_folder_write(&fixture->folder, "orc.lua", orc_script);
    ui_begin(fixture, crowd_script);
    return fixture;
}

static void filter(InspectorFixture *fixture, const char *text) {
    fixture->inspector->typed[TEXT_BOX_FILTER].size = 0;
    ui_look(fixture);
    ui_click(fixture, "Find an entity");
    ui_enter(fixture, text);
}

static bool is_in(InspectorFixture *fixture, const char *path) {
    return stance_is_in(fixture->host, fixture->inspector->entity, path);
}

/* ---- Looking -------------------------------------------------------------------------------- */

static void an_event_that_changed_nothing_says_why(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_send(fixture, 1, "what");
    assert_shows(fixture, "no rule for it in the active states");
    ui_send(fixture, 1, "noise");
    assert_shows(fixture, "ignored");
    ui_send(fixture, 1, "order");
    assert_shows(fixture, "deferred, for a later state");
    assert_shows(fixture, "Deferred events");
    assert_lacks(fixture, "main.lua:4");
    ui_click(fixture, "true");
    ui_send(fixture, 1, "seen");
    assert_shows(fixture, "self.awake was false");
    assert_shows(fixture, "main.lua:4");
    ui_click(fixture, "Changes only");
    assert_lacks(fixture, "ignored");
    assert_shows(fixture, "→ calm");
}

static void frozen_and_held_entities_keep_events_and_cannot_be_forced(void **state) {
    InspectorFixture *fixture = begin_crowd(state);
    filter(fixture, "5");
    ui_send(fixture, 2, "break");
    assert_shows(fixture, "stopped by an error");
    ui_send(fixture, 2, "seen");
    assert_shows(fixture, "held by an error");
    assert_shows(fixture, "waits: an error holds the entity");
    ui_send(fixture, 1, "pause");
    filter(fixture, "frozen 3");
    ui_send(fixture, 3, "seen");
    assert_shows(fixture, "waits: the entity is frozen");
    assert_shows(fixture, "Kept until it runs again");
    ui_click_state(fixture, "attack");
    ui_click(fixture, "Go here");
    assert_shows(fixture, "Not done: the entity is frozen, as its scene is suspended.");
}

static void input_shows_only_if_the_chart_names_it(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_send(fixture, 1, "input.jump");
    ui_send(fixture, 1, "input.calm");
    ui_send(fixture, 1, "input.calm");
    assert_lacks(fixture, "input.jump");
    assert_shows(fixture, "2 times, last 0.00 s");
    ui_click(fixture, "All");
    assert_shows(fixture, "input.jump");
}

static void stacks_timers_and_sequences_show_how_far_they_are(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_play(fixture, 2);
    ui_send(fixture, 1, "stun");
    ui_play(fixture, 0.5);
    assert_shows(fixture, "Stack of main");
    assert_shows(fixture, "calm (suspended) → stunned");
    assert_shows(fixture, "2.0 / 8 s");
    assert_shows(fixture, "0.5 / 2 s");
    const DrawCommand *track = shown_text_find(fixture->shown, "stunned → pop") + 1,
                      *meter = track + 1;
    assert_float_equal(meter->shape.box.width, track->shape.box.width / 4, 0.01);
    ui_play(fixture, 10);
    assert_lacks(fixture, "Stack of main");
    assert_shows(fixture, "stunned → calm (resumed)");
    assert_shows(fixture, "angry 2/3: wait_for go");
    assert_shows(fixture, "in 2.5 s");
}

static void the_rules_are_those_of_the_active_states_or_of_the_selected_one(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_click(fixture, "With rules");
    assert_lacks(fixture, "on seen if self.awake → angry");
    ui_click(fixture, "Rules");
    assert_shows(fixture, "on seen if self.awake → angry");
    assert_lacks(fixture, "after 2 s → pop");
    ui_click_state(fixture, "stunned");
    assert_shows(fixture, "after 2 s → pop");
    assert_lacks(fixture, "on seen if self.awake → angry");
}

static void a_filter_takes_machines_states_and_numbers(void **state) {
    InspectorFixture *fixture = begin_crowd(state);
    assert_shows(fixture, "10001");
    assert_in_range(fixture->inspector->draw_list.commands.count, 1, 200);
    ui_send(fixture, 9000, "seen");
    filter(fixture, "ORC");
    assert_shows(fixture, "10000 of 10001");
    filter(fixture, "orc att");
    assert_shows(fixture, "1 of 10001");
    assert_int_equal(fixture->inspector->number, 9000);
    assert_shows(fixture, "idle → attack"); /* from before it was picked */
    filter(fixture, "orc#77");
    assert_int_equal(fixture->inspector->number, 77);
    filter(fixture, "main#77");
    assert_shows(fixture, "None matches.");
}

static void the_end_of_a_long_list_is_one_click_away(void **state) {
    InspectorFixture *fixture = begin_crowd(state);
    Box track = fixture->inspector->scrolls[PANE_ENTITIES].track;
    ui_click_at(fixture, (Point){track.x + 2, track.y + track.height - 1});
    ui_click(fixture, "orc#10001");
    assert_int_equal(fixture->inspector->number, 10001);
}

static void a_cycle_opens_one_level_at_a_time(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture,
             "return machine 'main' { enter = function(self)\n"
             "  self.ring = { name = 'a\\nb' } self.ring.ring = self.ring world.boss = self\n"
             "end }");
    assert_lacks(fixture, "name");
    for (int i = 0; i < 3; i++) ui_click(fixture, "ring");
    assert_int_equal(fixture->inspector->fields.rows.count, 7);
    assert_shows(fixture, "\"a b\"");
    ui_click(fixture, "world");
    assert_shows(fixture, "boss");
}

/* ---- Changing the game---------------------------------------------------------------------- */

static void events_are_sent_states_forced_and_fields_changed(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_click(fixture, "Send");
    ui_click(fixture, "Payload, as in: damage = 5");
    ui_enter(fixture, "damage = 2");
    ui_click(fixture, "hit");
    assert_shows(fixture, "no rule, but a listener heard it");
    assert_shows(fixture, "1");
    ui_click(fixture, "1.5");
    ui_enter(fixture, "-4.25");
    assert_shows(fixture, "-4.25");
    ui_click_state(fixture, "angry");
    ui_click(fixture, "Go here");
    assert_true(is_in(fixture, "angry"));
    assert_shows(fixture, "forced by you");
    ui_play(fixture, 3);
    assert_shows(fixture, "go");
    assert_int_equal(fixture->commands, 3);
}

static void a_number_changes_under_any_key_and_keeps_its_kind(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture,
             "return machine 'main' { enter = function(self)\n"
             "    world.bag = { 11.0, [2.5] = 22, [true] = 33, [self] = 44 } end,\n"
             "  on('check', function(self) local bag = world.bag\n"
             "    self.seen = table.concat({ bag[1], bag[2.5], bag[true], bag[self] }, ' ')\n"
             "  end) }");
    ui_click(fixture, "world");
    ui_click(fixture, "bag");
    const char *const changes[][2] = {{"11", "5"}, {"22", "6"}, {"33", "7.5"}, {"44", "-8"}};
    for (size_t i = 0; i < 4; i++) {
        ui_click(fixture, changes[i][0]);
        ui_enter(fixture, changes[i][1]);
    }
    ui_send(fixture, 1, "check");
    ui_click(fixture, "self");
    assert_shows(fixture, "\"5.0 6 7.5 -8\"");
}

static void a_typed_number_is_taken_on_a_click_elsewhere_but_not_on_escape(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_click(fixture, "1.5");
    inspector_type(fixture->inspector, "8");
    inspector_key(fixture->inspector, STANCE_DEBUG_KEY_ESCAPE);
    ui_look(fixture);
    ui_click(fixture, "1.5");
    inspector_type(fixture->inspector, "9é");
    inspector_key(fixture->inspector, STANCE_DEBUG_KEY_BACKSPACE);
    ui_click(fixture, "Rules");
    assert_shows(fixture, "Set speed to 9.");
    assert_lacks(fixture, "1.5");
}

static void what_cannot_be_done_says_why_and_is_not_applied(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_click(fixture, "1.5");
    ui_enter(fixture, "fast");
    assert_shows(fixture, "Not done: type a number, such as 12 or -0.5.");
    assert_int_equal(fixture->inspector->focus, TEXT_BOX_NUMBER);
    ui_click(fixture, "Send");
    ui_click(fixture, "Send it");
    assert_shows(fixture, "Not done: type an event's name, or click one.");
    ui_click(fixture, "Payload, as in: damage = 5");
    ui_enter(fixture, "orc#9");
    ui_click(fixture, "stun");
    assert_shows(fixture, "Not done: no living entity has that number.");
    fixture->debugger.game.read_only = true;
    ui_click(fixture, "true");
    assert_shows(fixture, "Not done: a replay cannot be changed.");
    assert_int_equal(fixture->commands, 0);
}

static void a_payload_is_a_value_or_fields(void **state) {
    stance_host *host = begin_guard(state)->host;
    TypedValue typed;
    assert_null(typed_value_parse(host, "  ", &typed));
    assert_int_equal(typed.count, 0);
    assert_null(
        typed_value_parse(host, "1e2, who=main#1, say = \"a, b=5\",two words,false,7", &typed));
    const stance_type types[] = {STANCE_NUMBER, STANCE_ENTITY,  STANCE_STRING,
                                 STANCE_STRING, STANCE_BOOLEAN, STANCE_INTEGER};
    assert_int_equal(typed.count, 6);
    for (size_t i = 0; i < typed.count; i++) assert_int_equal(typed.fields[i].value.type, types[i]);
    assert_string_equal(typed.fields[2].name, "say");
    assert_string_equal(typed.fields[2].value.as.string.text, "a, b=5");
    assert_non_null(typed_value_parse(host, "a =", &typed));
    assert_non_null(typed_value_parse(host, "= 1", &typed));
    assert_non_null(typed_value_parse(host, "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", &typed));
}

static void a_command_that_no_longer_fits_does_nothing(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    ui_send(fixture, 5, "seen");
    ui_apply(fixture, (DebugCommand){COMMAND_FORCE, 1, "gone", 4, ""});
    ui_apply(fixture, (DebugCommand){COMMAND_CHANGE, 1, "\4\2mp", 4, "9"});
    ui_apply(fixture, (DebugCommand){COMMAND_CHANGE, 1, "\4\2hp", 4, "x"});
    ui_apply(fixture, (DebugCommand){COMMAND_CHANGE, 1, "\4\7hp", 4, "9"});
    assert_true(is_in(fixture, "calm"));
    assert_int_equal(fixture->inspector->fields.rows.count, 3);
    assert_shows(fixture, "3");
    ui_apply(fixture, (DebugCommand){COMMAND_CHANGE, 1, "\4\2hp", 4, "9"});
    assert_shows(fixture, "9");
}

static void a_breakpoint_is_for_one_entity_or_for_any_of_its_machine(void **state) {
    InspectorFixture *fixture = begin_crowd(state);
    filter(fixture, "2");
    ui_click_state(fixture, "attack");
    ui_click(fixture, "Pause on entry");
    ui_send(fixture, 3, "seen");
    assert_false(fixture->debugger.playback.paused);
    ui_send(fixture, 2, "seen");
    assert_true(fixture->debugger.playback.paused);
    fixture->debugger.playback.paused = false;
    ui_click(fixture, "for any orc");
    ui_send(fixture, 4, "seen");
    assert_shows(fixture, "Paused: orc#4 entered attack.");
    assert_int_equal(fixture->inspector->number, 4);
    fixture->debugger.playback.paused = false;
    ui_click(fixture, "Remove");
    ui_send(fixture, 5, "seen");
    assert_false(fixture->debugger.playback.paused);
}

/* ---- When the game changes under it --------------------------------------------------------- */

static void a_reload_that_renumbers_states_keeps_the_selection_breakpoints_and_steps(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, "return machine 'main' { state 'a' { on('go', 'b') }, state 'b' {} }");
    ui_click_state(fixture, "b");
    ui_click(fixture, "Pause on entry");
    ui_edit(fixture, "return machine 'main' { initial = 'a', state 'new' { state 'inner' {} },\n"
                     "  state 'b' { on('go', 'a') }, state 'a' { on('go', 'b') } }");
    assert_shows(fixture, "inner");
    ui_click(fixture, "Go here");
    assert_true(is_in(fixture, "b"));
    assert_true(fixture->debugger.playback.paused);
    ui_edit(fixture, "return machine 'main' { state 'c' {} }");
    assert_lacks(fixture, "Go here");
    assert_shows(fixture, "a → b");
    assert_shows(fixture, "an edit");
}

static void an_ended_entity_stays_on_show_and_a_restore_brings_it_back(void **state) {
    InspectorFixture *fixture = begin_crowd(state);
    filter(fixture, "2");
    ui_send(fixture, 2, "seen");
    ui_play(fixture, 1);
    const void *bytes;
    size_t size;
    assert_int_equal(stance_save(fixture->host, &bytes, &size), STANCE_OK);
    ui_send(fixture, 2, "die");
    ui_play(fixture, 1);
    assert_shows(fixture, "attack → dead");
    assert_shows(fixture, "as last seen");
    ui_click_state(fixture, "idle");
    ui_click(fixture, "Go here");
    assert_shows(fixture, "Not done: the entity has ended.");

    assert_int_equal(stance_restore(fixture->host, bytes, size), STANCE_OK);
    ui_look(fixture);
    assert_true(is_in(fixture, "attack"));
    assert_lacks(fixture, "as last seen");
    assert_shows(fixture, "idle → attack");
}

static void a_long_log_keeps_its_changes_of_state_longest(void **state) {
    InspectorFixture *fixture = begin_guard(state);
    for (int i = 0; i < 2 * MAX_ENTRIES; i++) ui_send(fixture, 1, i % 2 ? "noise" : "what");
    assert_int_equal(fixture->inspector->step_log.entries.count, MAX_ENTRIES);
    ui_click(fixture, "Changes only");
    assert_shows(fixture, "→ calm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        INSPECTOR_TEST(an_event_that_changed_nothing_says_why),
        INSPECTOR_TEST(frozen_and_held_entities_keep_events_and_cannot_be_forced),
        INSPECTOR_TEST(input_shows_only_if_the_chart_names_it),
        INSPECTOR_TEST(stacks_timers_and_sequences_show_how_far_they_are),
        INSPECTOR_TEST(the_rules_are_those_of_the_active_states_or_of_the_selected_one),
        INSPECTOR_TEST(a_filter_takes_machines_states_and_numbers),
        INSPECTOR_TEST(the_end_of_a_long_list_is_one_click_away),
        INSPECTOR_TEST(a_cycle_opens_one_level_at_a_time),
        INSPECTOR_TEST(events_are_sent_states_forced_and_fields_changed),
        INSPECTOR_TEST(a_number_changes_under_any_key_and_keeps_its_kind),
        INSPECTOR_TEST(a_typed_number_is_taken_on_a_click_elsewhere_but_not_on_escape),
        INSPECTOR_TEST(what_cannot_be_done_says_why_and_is_not_applied),
        INSPECTOR_TEST(a_payload_is_a_value_or_fields),
        INSPECTOR_TEST(a_command_that_no_longer_fits_does_nothing),
        INSPECTOR_TEST(a_breakpoint_is_for_one_entity_or_for_any_of_its_machine),
        INSPECTOR_TEST(a_reload_that_renumbers_states_keeps_the_selection_breakpoints_and_steps),
        INSPECTOR_TEST(an_ended_entity_stays_on_show_and_a_restore_brings_it_back),
        INSPECTOR_TEST(a_long_log_keeps_its_changes_of_state_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
