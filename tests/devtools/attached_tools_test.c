/* What the user of `stance attach` sees of a C game, and can do to it. */
#include "embed_fixture.h"
#include "panes/panes.h"

static EmbedFixture *attach_paused(void **state, bool can_rewind) {
    EmbedFixture *fixture = embed_start(state, can_rewind);
    viewer_attach(fixture);
    viewer_press(fixture, STANCE_DEBUG_KEY_F6);
    return fixture;
}

/* The orc walks for 20 frames and jumps. It is then watched, and paused in the air. */
static EmbedFixture *attach_after_a_jump(void **state) {
    EmbedFixture *fixture = embed_start(state, true);
    embed_run(fixture, 20);
    fixture->jump = true;
    embed_run(fixture, 1);
    fixture->jump = false;
    embed_run(fixture, 10);
    viewer_attach(fixture);
    viewer_press(fixture, STANCE_DEBUG_KEY_F6);
    return fixture;
}

static void click_gutter(EmbedFixture *fixture, const char *text) {
    Point place = shown_text_place(fixture->shown, text);
    viewer_click_at(fixture, (Point){place.x - GUTTER / 2.0, place.y});
}

/* ---- The present ---------------------------------------------------------------------------- */

static void it_pauses_steps_and_slows_the_game(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    assert_shows(fixture, "Paused");
    assert_int_equal(embed_run(fixture, 5), 0);
    int before = fixture->live_frames;
    viewer_press(fixture, STANCE_DEBUG_KEY_RIGHT);
    embed_run(fixture, 5);
    assert_int_equal(fixture->live_frames, before + 1);
    viewer_click(fixture, "Play");
    assert_int_equal(embed_run(fixture, 8), 8);
    viewer_press(fixture, STANCE_DEBUG_KEY_F9);
    assert_int_equal(embed_run(fixture, 8), 4);
}

static void bound_members_show_beside_self_and_can_be_changed(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    assert_shows(fixture, "body");
    assert_shows(fixture, "speed");
    viewer_click(fixture, "77");
    viewer_enter(fixture, "1.5");
    assert_shows(fixture, "Not done: that member cannot hold this number.");
    viewer_press(fixture, STANCE_DEBUG_KEY_ESCAPE);
    viewer_click(fixture, "77");
    viewer_enter(fixture, "12");
    assert_int_equal(fixture->bodies[1].hp, 12);
}

static void it_sends_events_and_forces_states(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    viewer_click(fixture, "Send");
    viewer_click(fixture, "Payload*");
    viewer_enter(fixture, "7");
    viewer_click(fixture, "hit");
    assert_int_equal(fixture->bodies[1].hp, 70);
    assert_shows(fixture, "from outside: 7");
    viewer_click(fixture, "asleep");
    viewer_click(fixture, "Go here");
    assert_states(fixture, "asleep");
}

static void a_breakpoint_stops_the_game_before_its_next_frame(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    viewer_click(fixture, "jumping");
    viewer_click(fixture, "Pause on entry");
    viewer_click(fixture, "Play");
    assert_int_equal(embed_run(fixture, 3), 3);
    fixture->jump = true;
    assert_int_equal(embed_run(fixture, 9), 1);
    viewer_look(fixture);
    assert_shows(fixture, "Paused: orc#1 entered jumping.");
}

static void it_pauses_when_the_game_changes_a_bound_member(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    click_gutter(fixture, "hp");
    viewer_click(fixture, "Play");
    assert_int_equal(embed_run(fixture, 3), 3);
    fixture->bodies[1].hp = 5;
    assert_int_equal(embed_run(fixture, 3), 0);
    viewer_look(fixture);
    assert_shows(fixture, "Paused: orc#1 changed hp from 77 to 5.");
}

static void the_game_can_pick_an_entity(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    fixture->bodies[2].hp = 41;
    stance_debug_pick(fixture->debug,
                      stance_spawn(fixture->host, "orc", &fixture->bodies[2], NULL, 0));
    viewer_look(fixture);
    assert_shows(fixture, "41");
}

static void it_profiles_the_game(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    viewer_click(fixture, "Profile");
    for (int i = 0; i < 3; i++) viewer_press(fixture, STANCE_DEBUG_KEY_RIGHT);
    viewer_look(fixture);
    assert_shows(fixture, "a frame in scripts, over 3 frames");
    assert_shows(fixture, "execute");
    assert_shows(fixture, "1.00");
}

/* ---- Errors --------------------------------------------------------------------------------- */

static void an_error_stops_a_watched_game_until_it_is_fixed(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    viewer_attach(fixture);
    assert_int_equal(embed_edit(fixture, "self.speed", "self.sped"), STANCE_OK);
    assert_int_equal(embed_run(fixture, 5), 1);
    viewer_look(fixture);
    assert_shows(fixture, "Paused on an error");
    assert_shows(fixture, "orc.lua:1");
    assert_shows(fixture, "local function walk(self) body.x = body.x + self.sped end");
    assert_non_null(strstr(buffer_text(&fixture->picture.error), "'sped'"));
    embed_edit(fixture, "self.speed", "2");
    assert_int_equal(embed_run(fixture, 5), 5);
    viewer_look(fixture);
    assert_lacks(fixture, "Paused on an error");
    assert_shows(fixture, "reloaded*");
}

static void an_error_stops_no_game_that_nobody_watches(void **state) {
    EmbedFixture *fixture = embed_start(state, true);
    embed_edit(fixture, "self.speed", "self.sped");
    assert_int_equal(embed_run(fixture, 5), 5);
    viewer_attach(fixture);
    assert_shows(fixture, "An error holds an entity");
    assert_int_equal(embed_run(fixture, 5), 5);
}

static void an_edit_that_does_not_load_shows_and_the_game_plays_on(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    viewer_attach(fixture);
    assert_int_equal(embed_edit(fixture, "'walking') }", "'waking') }"), STANCE_SCRIPT_ERROR);
    assert_int_equal(embed_run(fixture, 5), 5);
    viewer_look(fixture);
    assert_shows(fixture, "That edit does not load");
}

/* ---- The past ------------------------------------------------------------------------------- */

static void a_game_without_the_callbacks_says_why_it_cannot_rewind(void **state) {
    EmbedFixture *fixture = attach_paused(state, false);
    double time = stance_time(fixture->host);
    viewer_press(fixture, STANCE_DEBUG_KEY_HOME);
    assert_true(stance_time(fixture->host) == time);
    assert_shows(fixture, "This game keeps no past.*");
}

static void a_rewind_restores_the_games_structs_with_the_host(void **state) {
    EmbedFixture *fixture = attach_after_a_jump(state);
    viewer_press(fixture, STANCE_DEBUG_KEY_HOME);
    for (int i = 0; i < 3; i++) viewer_press(fixture, STANCE_DEBUG_KEY_RIGHT);
    assert_states(fixture, "walking");
    assert_float_equal(fixture->bodies[1].x, 3, 0);
    viewer_press(fixture, STANCE_DEBUG_KEY_ESCAPE);
    assert_states(fixture, "jumping");
    assert_float_equal(fixture->bodies[1].x, 20, 0);
    assert_string_equal(buffer_text(&fixture->printed), "up\n");
}

static void steps_from_before_it_attached_show_and_a_click_rewinds_to_one(void **state) {
    EmbedFixture *fixture = attach_after_a_jump(state);
    viewer_click(fixture, "walking → jumping");
    assert_shows(fixture, "Rewound");
    assert_true(stance_time(fixture->host) == 21.0 / 64);
    assert_states(fixture, "jumping");
}

static void an_edit_in_the_past_plays_the_same_input_again(void **state) {
    EmbedFixture *fixture = attach_after_a_jump(state);
    viewer_press(fixture, STANCE_DEBUG_KEY_HOME);
    embed_edit(fixture, "'input.jump', 'jumping'", "'input.jump', 'asleep'");
    assert_int_equal(embed_run(fixture, 60), 0);
    viewer_look(fixture);
    assert_states(fixture, "asleep");
    assert_float_equal(fixture->bodies[1].x, 20, 0);
    assert_shows(fixture, "Then");
    assert_shows(fixture, "walking → asleep");
    assert_lacks(fixture, "walking → jumping");
    viewer_press(fixture, STANCE_DEBUG_KEY_ENTER);
    assert_int_equal(embed_run(fixture, 5), 5);
    assert_states(fixture, "asleep");
}

static void what_was_changed_by_hand_is_part_of_the_past(void **state) {
    EmbedFixture *fixture = attach_after_a_jump(state);
    viewer_click(fixture, "asleep");
    viewer_click(fixture, "Go here");
    for (int i = 0; i < 3; i++) viewer_press(fixture, STANCE_DEBUG_KEY_RIGHT);
    viewer_look(fixture);
    viewer_press(fixture, STANCE_DEBUG_KEY_LEFT);
    assert_shows(fixture, "Rewound");
    assert_states(fixture, "asleep");
    for (int i = 0; i < 4; i++) viewer_press(fixture, STANCE_DEBUG_KEY_LEFT);
    assert_states(fixture, "jumping");
}

static void a_save_that_the_game_loads_between_frames_is_part_of_the_past(void **state) {
    EmbedFixture *fixture = embed_start(state, true);
    Buffer later = {0};
    const void *bytes;
    size_t size;
    stance_force(fixture->host, fixture->orc, "asleep");
    stance_update(fixture->host, 100);
    stance_save(fixture->host, &bytes, &size);
    buffer_add(&later, bytes, size);
    stance_clear(fixture->host);
    stance_spawn(fixture->host, "orc", &fixture->bodies[1], NULL, 0);
    embed_run(fixture, 3);
    assert_int_equal(stance_restore(fixture->host, later.bytes, later.size), STANCE_OK);
    embed_run(fixture, 3);
    viewer_attach(fixture);
    viewer_press(fixture, STANCE_DEBUG_KEY_LEFT);
    assert_shows(fixture, "Rewound");
    assert_states(fixture, "asleep");
    stance_buffer_free(&later);
}

static void a_restore_that_the_game_refuses_changes_nothing(void **state) {
    EmbedFixture *fixture = attach_after_a_jump(state);
    fixture->refuses_restore = true;
    viewer_press(fixture, STANCE_DEBUG_KEY_HOME);
    assert_shows(fixture, "the game's restore callback failed");
    assert_states(fixture, "jumping");
    assert_float_equal(fixture->bodies[1].x, 20, 0);
    viewer_click(fixture, "Play");
    assert_int_equal(embed_run(fixture, 5), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EMBED_TEST(it_pauses_steps_and_slows_the_game),
        EMBED_TEST(bound_members_show_beside_self_and_can_be_changed),
        EMBED_TEST(it_sends_events_and_forces_states),
        EMBED_TEST(a_breakpoint_stops_the_game_before_its_next_frame),
        EMBED_TEST(it_pauses_when_the_game_changes_a_bound_member),
        EMBED_TEST(the_game_can_pick_an_entity),
        EMBED_TEST(it_profiles_the_game),
        EMBED_TEST(an_error_stops_a_watched_game_until_it_is_fixed),
        EMBED_TEST(an_error_stops_no_game_that_nobody_watches),
        EMBED_TEST(an_edit_that_does_not_load_shows_and_the_game_plays_on),
        EMBED_TEST(a_game_without_the_callbacks_says_why_it_cannot_rewind),
        EMBED_TEST(a_rewind_restores_the_games_structs_with_the_host),
        EMBED_TEST(steps_from_before_it_attached_show_and_a_click_rewinds_to_one),
        EMBED_TEST(an_edit_in_the_past_plays_the_same_input_again),
        EMBED_TEST(what_was_changed_by_hand_is_part_of_the_past),
        EMBED_TEST(a_save_that_the_game_loads_between_frames_is_part_of_the_past),
        EMBED_TEST(a_restore_that_the_game_refuses_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
