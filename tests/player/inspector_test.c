/* What the inspector shows of a game, and what its user can do to one. */
#include "inspector_fixture.h"
#include "replay/debug_commands.h"
#include "replay/replay.h"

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

static Visit *begin_guard(void **state) {
    visit_begin(*state, guard_script);
    return *state;
}

static Visit *begin_crowd(void **state) {
    Visit *visit = *state;
    studio_write_text(visit->studio, "orc.lua", orc_script);
    visit_begin(visit, crowd_script);
    return visit;
}

static void send_to(Visit *visit, uint64_t number, const char *event) {
    visit_pass(visit, (Record){RECORD_SEND, .entity = number, .text = event, .size = strlen(event),
                               .value = ""});
}

static void filter(Visit *visit, const char *text) {
    visit->inspector.lines[LINE_FILTER].size = 0;
    visit_look(visit);
    visit_click(visit, "Find an entity");
    visit_enter(visit, text);
}

static bool is_in(Visit *visit, const char *path) {
    return stance_is_in(visit->session.host, visit->inspector.entity, path);
}

/* ---- Looking -------------------------------------------------------------------------------- */

static void an_event_that_changed_nothing_says_why(void **state) {
    Visit *visit = begin_guard(state);
    send_to(visit, 1, "what");
    assert_shows(visit, "no rule for it in the active states");
    send_to(visit, 1, "noise");
    assert_shows(visit, "ignored");
    send_to(visit, 1, "order");
    assert_shows(visit, "deferred, for a later state");
    assert_shows(visit, "Deferred events");
    assert_lacks(visit, "main.lua:4");
    visit_click(visit, "true");
    send_to(visit, 1, "seen");
    assert_shows(visit, "the rule's guard was false");
    assert_shows(visit, "main.lua:4");
    visit_click(visit, "Changes only");
    assert_lacks(visit, "ignored");
    assert_shows(visit, "→ calm");
}

static void frozen_and_held_entities_keep_events_and_cannot_be_forced(void **state) {
    Visit *visit = begin_crowd(state);
    filter(visit, "2");
    send_to(visit, 2, "break");
    assert_shows(visit, "stopped by an error");
    filter(visit, "5");
    inspector_pick_held(&visit->inspector);
    send_to(visit, 2, "seen");
    assert_shows(visit, "held by an error");
    assert_shows(visit, "waits: an error holds the entity");
    send_to(visit, 1, "pause");
    filter(visit, "frozen 3");
    send_to(visit, 3, "seen");
    assert_shows(visit, "waits: the entity is frozen");
    assert_shows(visit, "Kept until it runs again");
    visit_click_state(visit, "attack");
    visit_click(visit, "Go here");
    assert_shows(visit, "Not done: the entity is frozen, as its scene is suspended.");
}

static void input_shows_only_if_the_chart_names_it(void **state) {
    Visit *visit = begin_guard(state);
    send_to(visit, 1, "input.jump");
    send_to(visit, 1, "input.calm");
    send_to(visit, 1, "input.calm");
    assert_lacks(visit, "input.jump");
    assert_shows(visit, "2 times, last 0.00 s");
    visit_click(visit, "With all input");
    assert_shows(visit, "input.jump");
}

static void stacks_timers_and_sequences_show_how_far_they_are(void **state) {
    Visit *visit = begin_guard(state);
    visit_play(visit, 2);
    send_to(visit, 1, "stun");
    visit_play(visit, 0.5);
    assert_shows(visit, "Stack of main");
    assert_shows(visit, "calm (suspended) → stunned");
    assert_shows(visit, "2.0 / 8 s");
    assert_shows(visit, "0.5 / 2 s");
    const Mark *track = visit_find(visit, "stunned → pop") + 1, *meter = track + 1;
    assert_float_equal(meter->box.width, track->box.width / 4, 0.01);
    visit_play(visit, 10);
    assert_lacks(visit, "Stack of main");
    assert_shows(visit, "stunned → calm (resumed)");
    assert_shows(visit, "angry 2/3: wait_for go");
    assert_shows(visit, "in 2.5 s");
}

static void the_rules_are_those_of_the_active_states_or_of_the_selected_one(void **state) {
    Visit *visit = begin_guard(state);
    visit_click(visit, "With rules");
    assert_lacks(visit, "on seen if … → angry");
    visit_click(visit, "Rules");
    assert_shows(visit, "on seen if … → angry");
    assert_lacks(visit, "after 2 s → pop");
    visit_click_state(visit, "stunned");
    assert_shows(visit, "after 2 s → pop");
    assert_lacks(visit, "on seen if … → angry");
}

static void a_filter_takes_machines_states_and_numbers(void **state) {
    Visit *visit = begin_crowd(state);
    assert_shows(visit, "10001");
    assert_in_range(COUNT(Mark, visit->inspector.sheet.marks), 1, 200);
    send_to(visit, 9000, "seen");
    filter(visit, "ORC");
    assert_shows(visit, "10000 of 10001");
    filter(visit, "orc att");
    assert_shows(visit, "1 of 10001");
    assert_int_equal(visit->inspector.number, 9000);
    assert_shows(visit, "idle → attack"); /* from before it was picked */
    filter(visit, "orc#77");
    assert_int_equal(visit->inspector.number, 77);
    filter(visit, "main#77");
    assert_shows(visit, "None matches.");
}

static void the_end_of_a_long_list_is_one_click_away(void **state) {
    Visit *visit = begin_crowd(state);
    Box track = visit->inspector.scrolls[PANE_ENTITIES].track;
    visit_click_at(visit, (Point){track.x + 2, track.y + track.height - 1});
    visit_click(visit, "orc#10001");
    assert_int_equal(visit->inspector.number, 10001);
}

static void a_cycle_opens_one_level_at_a_time(void **state) {
    Visit *visit = *state;
    visit_begin(visit,
                "return machine 'main' { enter = function(self)\n"
                "  self.ring = { name = 'a\\nb' } self.ring.ring = self.ring world.boss = self\n"
                "end }");
    assert_lacks(visit, "name");
    for (int i = 0; i < 3; i++) visit_click(visit, "ring");
    assert_int_equal(COUNT(FieldRow, visit->inspector.fields.rows), 7);
    assert_shows(visit, "\"a b\"");
    visit_click(visit, "world");
    assert_shows(visit, "boss");
}

/* ---- Meddling ------------------------------------------------------------------------------- */

static void assert_replays(Visit *visit) {
    Session again;
    Recording *recording = &visit->recording;
    Buffer tape = recording->tape;
    recording->tape = (Buffer){0};
    assert_true(session_open(&again, visit->studio->folder, 1, false));
    assert_true(session_load(&again, visit->studio->folder));
    session_set_silent(&again, true);
    session_observe(&again, gate_hear_step, &again.gate);
    gate_record_into(&again.gate, recording);
    Replay replay = {.then = reader_of(&tape, 0)};
    assert_true(replay_through(&replay, &again.gate, RECORD_KINDS));
    assert_string_equal(buffer_text(&replay.difference), "");
    assert_true(buffer_equals(&recording->tape, tape.bytes, tape.size));
    session_close(&again);
    replay_free(&replay);
    stance_buffer_free(&tape);
}

static void what_is_sent_forced_and_changed_replays(void **state) {
    Visit *visit = begin_guard(state);
    visit_click(visit, "Send");
    visit_click(visit, "Payload, as in: damage = 5");
    visit_enter(visit, "damage = 2");
    visit_click(visit, "hit");
    assert_shows(visit, "no rule, but a listener heard it");
    assert_shows(visit, "1");
    visit_click(visit, "1.5");
    visit_enter(visit, "-4.25");
    assert_shows(visit, "-4.25");
    visit_click_state(visit, "angry");
    visit_click(visit, "Go here");
    assert_true(is_in(visit, "angry"));
    assert_shows(visit, "forced by you");
    visit_play(visit, 3);
    assert_shows(visit, "go");
    assert_replays(visit);
}

static void a_number_changes_under_any_key_and_keeps_its_kind(void **state) {
    Visit *visit = *state;
    visit_begin(visit,
                "return machine 'main' { enter = function(self)\n"
                "    world.bag = { 11.0, [2.5] = 22, [true] = 33, [self] = 44 } end,\n"
                "  on('check', function(self) local bag = world.bag\n"
                "    self.seen = table.concat({ bag[1], bag[2.5], bag[true], bag[self] }, ' ')\n"
                "  end) }");
    visit_click(visit, "world");
    visit_click(visit, "bag");
    const char *const changes[][2] = {{"11", "5"}, {"22", "6"}, {"33", "7.5"}, {"44", "-8"}};
    for (size_t i = 0; i < 4; i++) {
        visit_click(visit, changes[i][0]);
        visit_enter(visit, changes[i][1]);
    }
    send_to(visit, 1, "check");
    visit_click(visit, "self");
    assert_shows(visit, "\"5.0 6 7.5 -8\"");
}

static void a_typed_number_is_taken_on_a_click_elsewhere_but_not_on_escape(void **state) {
    Visit *visit = begin_guard(state);
    visit_click(visit, "1.5");
    inspector_type(&visit->inspector, "8");
    inspector_edit(&visit->inspector, EDIT_CANCEL);
    visit_look(visit);
    visit_click(visit, "1.5");
    inspector_type(&visit->inspector, "9é");
    inspector_edit(&visit->inspector, EDIT_ERASE);
    visit_click(visit, "Rules");
    assert_shows(visit, "Set speed to 9.");
    assert_lacks(visit, "1.5");
}

static void what_cannot_be_done_says_why_and_is_not_recorded(void **state) {
    Visit *visit = begin_guard(state);
    size_t recorded = visit->recording.tape.size;
    visit_click(visit, "1.5");
    visit_enter(visit, "fast");
    assert_shows(visit, "Not done: type a number, such as 12 or -0.5.");
    assert_int_equal(visit->inspector.focus, LINE_NUMBER);
    visit_click(visit, "Send");
    visit_click(visit, "Send it");
    assert_shows(visit, "Not done: type an event's name, or click one.");
    visit_click(visit, "Payload, as in: damage = 5");
    visit_enter(visit, "orc#9");
    visit_click(visit, "stun");
    assert_shows(visit, "Not done: no living entity has that number.");
    visit->inspector.read_only = true;
    visit_click(visit, "true");
    assert_shows(visit, "Not done: a replay cannot be changed.");
    assert_int_equal(visit->recording.tape.size, recorded);
}

static void a_payload_is_a_value_or_fields(void **state) {
    stance_host *host = begin_guard(state)->session.host;
    Typed typed;
    assert_null(meddling_read(host, "  ", &typed));
    assert_int_equal(typed.count, 0);
    assert_null(meddling_read(host, "1e2, who=main#1, say = \"a, b=5\",two words,false,7", &typed));
    const stance_type types[] = {STANCE_NUMBER, STANCE_ENTITY,  STANCE_STRING,
                                 STANCE_STRING, STANCE_BOOLEAN, STANCE_INTEGER};
    assert_int_equal(typed.count, 6);
    for (size_t i = 0; i < typed.count; i++) assert_int_equal(typed.fields[i].value.type, types[i]);
    assert_string_equal(typed.fields[2].name, "say");
    assert_string_equal(typed.fields[2].value.as.string.text, "a, b=5");
    assert_non_null(meddling_read(host, "a =", &typed));
    assert_non_null(meddling_read(host, "= 1", &typed));
    assert_non_null(meddling_read(host, "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", &typed));
}

static void a_record_that_no_longer_fits_does_nothing(void **state) {
    Visit *visit = begin_guard(state);
    send_to(visit, 5, "seen");
    visit_pass(visit, (Record){RECORD_FORCE, .entity = 1, .text = "gone", .size = 4});
    visit_pass(visit,
               (Record){RECORD_CHANGE, .entity = 1, .text = "\4\2mp", .size = 4, .value = "9"});
    visit_pass(visit,
               (Record){RECORD_CHANGE, .entity = 1, .text = "\4\2hp", .size = 4, .value = "x"});
    visit_pass(visit,
               (Record){RECORD_CHANGE, .entity = 1, .text = "\4\7hp", .size = 4, .value = "9"});
    assert_true(is_in(visit, "calm"));
    assert_int_equal(COUNT(FieldRow, visit->inspector.fields.rows), 3);
    assert_shows(visit, "3");
    visit_pass(visit,
               (Record){RECORD_CHANGE, .entity = 1, .text = "\4\2hp", .size = 4, .value = "9"});
    assert_shows(visit, "9");
}

static void a_stop_is_for_one_entity_or_for_any_of_its_machine(void **state) {
    Visit *visit = begin_crowd(state);
    filter(visit, "2");
    visit_click_state(visit, "attack");
    visit_click(visit, "Pause on entry");
    send_to(visit, 3, "seen");
    assert_false(visit->inspector.wants_pause);
    send_to(visit, 2, "seen");
    assert_true(visit->inspector.wants_pause);
    visit->inspector.wants_pause = false;
    visit_click(visit, "for any orc");
    send_to(visit, 4, "seen");
    assert_shows(visit, "Paused: orc#4 entered attack.");
    assert_int_equal(visit->inspector.number, 4);
    visit->inspector.wants_pause = false;
    visit_click(visit, "Remove");
    send_to(visit, 5, "seen");
    assert_false(visit->inspector.wants_pause);
}

/* ---- When the game changes under it --------------------------------------------------------- */

static void a_reload_that_renumbers_states_keeps_the_selection_stops_and_steps(void **state) {
    Visit *visit = *state;
    visit_begin(visit, "return machine 'main' { state 'a' { on('go', 'b') }, state 'b' {} }");
    visit_click_state(visit, "b");
    visit_click(visit, "Pause on entry");
    visit_edit(visit, "return machine 'main' { initial = 'a', state 'new' { state 'inner' {} },\n"
                      "  state 'b' { on('go', 'a') }, state 'a' { on('go', 'b') } }");
    assert_shows(visit, "inner");
    visit_click(visit, "Go here");
    assert_true(is_in(visit, "b"));
    assert_true(visit->inspector.wants_pause);
    visit_edit(visit, "return machine 'main' { state 'c' {} }");
    assert_lacks(visit, "Go here");
    assert_shows(visit, "a → b");
    assert_shows(visit, "an edit");
}

static void an_ended_entity_stays_on_show_and_a_restore_brings_it_back(void **state) {
    Visit *visit = begin_crowd(state);
    filter(visit, "2");
    send_to(visit, 2, "seen");
    visit_play(visit, 1);
    Buffer snapshot = {0};
    assert_true(gate_snapshot(&visit->session.gate, &snapshot));
    send_to(visit, 2, "die");
    visit_play(visit, 1);
    assert_shows(visit, "attack → dead");
    assert_shows(visit, "as last seen");
    visit_click_state(visit, "idle");
    visit_click(visit, "Go here");
    assert_shows(visit, "Not done: the entity has ended.");

    Reader cursor = reader_of(&snapshot, 0);
    for (Record record; record_read(&cursor, &record);) visit_pass(visit, record);
    stance_buffer_free(&snapshot);
    assert_true(is_in(visit, "attack"));
    assert_lacks(visit, "ended");
    assert_lacks(visit, "attack → dead");
    assert_shows(visit, "idle → attack");
}

static void a_long_log_keeps_its_changes_of_state_longest(void **state) {
    Visit *visit = begin_guard(state);
    for (int i = 0; i < 2 * MOST_ENTRIES; i++) send_to(visit, 1, i % 2 ? "noise" : "what");
    assert_int_equal(COUNT(Entry, visit->inspector.journal.entries), MOST_ENTRIES);
    visit_click(visit, "Changes only");
    assert_shows(visit, "→ calm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VISIT_TEST(an_event_that_changed_nothing_says_why),
        VISIT_TEST(frozen_and_held_entities_keep_events_and_cannot_be_forced),
        VISIT_TEST(input_shows_only_if_the_chart_names_it),
        VISIT_TEST(stacks_timers_and_sequences_show_how_far_they_are),
        VISIT_TEST(the_rules_are_those_of_the_active_states_or_of_the_selected_one),
        VISIT_TEST(a_filter_takes_machines_states_and_numbers),
        VISIT_TEST(the_end_of_a_long_list_is_one_click_away),
        VISIT_TEST(a_cycle_opens_one_level_at_a_time),
        VISIT_TEST(what_is_sent_forced_and_changed_replays),
        VISIT_TEST(a_number_changes_under_any_key_and_keeps_its_kind),
        VISIT_TEST(a_typed_number_is_taken_on_a_click_elsewhere_but_not_on_escape),
        VISIT_TEST(what_cannot_be_done_says_why_and_is_not_recorded),
        VISIT_TEST(a_payload_is_a_value_or_fields),
        VISIT_TEST(a_record_that_no_longer_fits_does_nothing),
        VISIT_TEST(a_stop_is_for_one_entity_or_for_any_of_its_machine),
        VISIT_TEST(a_reload_that_renumbers_states_keeps_the_selection_stops_and_steps),
        VISIT_TEST(an_ended_entity_stays_on_show_and_a_restore_brings_it_back),
        VISIT_TEST(a_long_log_keeps_its_changes_of_state_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
