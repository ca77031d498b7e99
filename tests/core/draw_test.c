/* The order of drawing. */
#include <stdio.h>

#include "fixture.h"

/* Entity 2's depth is the variable z2. */
static double depth_of(void *context, const Entity *entity) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "z%u", (unsigned)entity->number);
    return *fixture_variable(context, name);
}

static void draw(CoreFixture *fixture) {
    test_text_clear(&fixture->log);
    fixture->core.scripts.depth = depth_of;
    assert_int_equal(stance_core_draw(&fixture->core), RESULT_OK);
}

TEST(draw_and_draw_after_go_round_all_that_lies_inside) {
    fixture_start(fixture,
                  "m parallel draw(say m) draw_after(say /m) {"
                  "  l draw(say l) { a draw(say a) b draw(say b) } r draw_after(say /r) }");
    draw(fixture);
    assert_log(fixture, "m l a /r /m");
}

TEST(entities_draw_by_depth_and_then_spawn_order) {
    fixture_start(fixture, "m draw(say m)");
    fixture_do(fixture, "spawn m, spawn m, spawn m, set z1 5, set z4 -1");
    draw(fixture);
    assert_log(fixture, "4:m 2:m 3:m m");
}

TEST(a_scene_draws_then_what_it_owns_then_its_child_states) {
    fixture_start(
        fixture, "m { a scene enter(spawn n) draw(say a) draw_after(say /a) { hud draw(say hud) } }"
                 "n draw(say n)");
    draw(fixture);
    assert_log(fixture, "a 2:n hud /a");
}

TEST(a_scene_sorts_all_that_it_owns_at_any_depth_as_one_list) {
    fixture_start(fixture,
                  "m scene enter(spawn hero, spawn boss) hero draw(say hero)"
                  "boss scene enter(spawn imp, spawn imp) draw(say boss) imp draw(say imp)");
    fixture_do(fixture, "set z4 -1, set z5 1");
    draw(fixture);
    assert_log(fixture, "4:imp 2:hero 3:boss 5:imp");
}

TEST(only_an_overlay_lets_the_states_beneath_it_draw) {
    fixture_start(fixture,
                  "m { on b push b on c push c on d push d"
                  "  a scene enter(spawn n) draw(say a) draw_after(say /a)"
                  "  b overlay draw(say b) c draw(say c) d overlay draw(say d) } n draw(say n)");
    fixture_send(fixture, "b");
    draw(fixture);
    assert_log(fixture, "a 2:n /a b");
    fixture_send(fixture, "c d");
    draw(fixture);
    assert_log(fixture, "c d");
}

TEST(a_draw_that_fails_is_reported_once_and_the_others_draw_on) {
    fixture_start(fixture, "m enter(spawn n) draw(fail) n draw(say n)");
    draw(fixture);
    assert_log(fixture, "! 2:n");
    draw(fixture);
    assert_log(fixture, "2:n");
}

static void note_scope(void *context, bool begins) {
    fixture_note(context, NULL, begins ? '(' : ')', "", 0);
}

TEST(a_draw_that_fails_in_a_scene_ends_only_its_own_entity) {
    fixture_start(fixture,
                  "m scene enter(spawn n, spawn bad, spawn n) draw_after(say /m) n draw(say n)"
                  "bad draw_after(say /bad) { a draw(fail) }");
    fixture_do(fixture, "spawn n");
    fixture->core.watchers.drawing = note_scope;
    fixture->core.watchers.drawing_context = fixture;
    draw(fixture);
    assert_log(fixture, "( ( 2:n ) ( 3:! ) ( 4:n ) /m ) ( 5:n )");
    assert_int_equal(fixture->unwound[CALL_DRAW], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(draw_and_draw_after_go_round_all_that_lies_inside),
        LISTED(entities_draw_by_depth_and_then_spawn_order),
        LISTED(a_scene_draws_then_what_it_owns_then_its_child_states),
        LISTED(a_scene_sorts_all_that_it_owns_at_any_depth_as_one_list),
        LISTED(only_an_overlay_lets_the_states_beneath_it_draw),
        LISTED(a_draw_that_fails_is_reported_once_and_the_others_draw_on),
        LISTED(a_draw_that_fails_in_a_scene_ends_only_its_own_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
