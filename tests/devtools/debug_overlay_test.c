/* stance_debug.h as a game uses it: its config, and the tools in the game's own renderer. */
#include <math.h>

#include "embed_fixture.h"

static const stance_debug_box area = {300, 50, 900, 800};

/* Draws the tools as a game would, into the fixture's picture. */
static void draw(EmbedFixture *fixture) {
    DrawList *list = &fixture->picture.shapes;
    draw_list_begin(list, (Box){0});
    const stance_debug_shape *shape;
    for (size_t i = 0; (shape = stance_debug_shape_at(fixture->debug, i)); i++)
        draw_list_add(list, *shape);
}

static EmbedFixture *show(void **state) {
    EmbedFixture *fixture = embed_start(state, true);
    embed_run(fixture, 10);
    stance_debug_show(fixture->debug, area, NULL);
    draw(fixture);
    return fixture;
}

static void click(EmbedFixture *fixture, const char *text) {
    Point place = shown_text_place(fixture->shown, text);
    assert_true(stance_debug_mouse(fixture->debug, (float)place.x, (float)place.y, true));
    stance_debug_mouse(fixture->debug, (float)place.x, (float)place.y, false);
    draw(fixture);
}

static void without_the_library_the_game_just_plays(void **state) {
    (void)state;
    assert_null(stance_debug_open(NULL, NULL));
    stance_debug_pick(NULL, 1);
    stance_debug_show(NULL, area, NULL);
    assert_true(stance_debug_frame(NULL));
    assert_null(stance_debug_shape_at(NULL, 0));
    assert_false(stance_debug_mouse(NULL, 0, 0, true) || stance_debug_wheel(NULL, 1) ||
                 stance_debug_press(NULL, STANCE_DEBUG_KEY_F6, false, false) ||
                 stance_debug_type(NULL, "a") || stance_debug_wants_text(NULL));
    stance_debug_hide(NULL);
    stance_debug_close(NULL);
}

static void an_unsound_config_is_refused(void **state) {
    EmbedFixture *fixture = *state;
    stance_debug_config sound = embed_config(fixture), unsound[] = {sound, sound, sound};
    unsound[0].size = 0;
    unsound[1].restore = NULL;
    unsound[2].input = NULL;
    for (size_t i = 0; i < 3; i++) assert_null(stance_debug_open(fixture->host, &unsound[i]));
}

static void every_shape_is_clipped_to_the_area(void **state) {
    EmbedFixture *fixture = show(state);
    assert_shows(fixture, "orc#1");
    for (size_t i = 0; i < fixture->shown->commands.count; i++) {
        stance_debug_box clip = draw_list_shape(fixture->shown, i).clip;
        assert_true(clip.x >= area.x && clip.x + clip.width <= area.x + area.width);
        assert_true(clip.y >= area.y && clip.y + clip.height <= area.y + area.height);
    }
}

static void any_area_gives_shapes_that_can_be_drawn(void **state) {
    static const float sides[] = {NAN, -5, 0, 1, 40, 300, 1e30F};
    EmbedFixture *fixture = show(state);
    for (size_t i = 0; i < 49; i++) {
        stance_debug_show(fixture->debug, (stance_debug_box){0, 0, sides[i / 7], sides[i % 7]},
                          NULL);
        draw(fixture);
        for (size_t j = 0; j < fixture->shown->commands.count; j++) {
            stance_debug_box box = draw_list_shape(fixture->shown, j).box;
            assert_true(isfinite(box.x + box.y + box.width + box.height));
        }
    }
}

static void the_game_keeps_the_input_that_is_not_the_tools(void **state) {
    EmbedFixture *fixture = show(state);
    stance_debug *debug = fixture->debug;
    assert_false(stance_debug_mouse(debug, 10, 10, true));
    assert_false(stance_debug_mouse(debug, 400, 400, true)); /* its drag */
    assert_false(stance_debug_mouse(debug, 400, 400, false));
    assert_false(stance_debug_press(debug, STANCE_DEBUG_KEY_SPACE, false, false));
    assert_false(stance_debug_type(debug, " "));
    click(fixture, "77");
    assert_true(stance_debug_wants_text(debug) && stance_debug_type(debug, "3"));
    assert_true(stance_debug_press(debug, STANCE_DEBUG_KEY_ENTER, false, false));
    assert_int_equal(fixture->bodies[1].hp, 3);
    assert_false(stance_debug_wants_text(debug));
}

static void closing_them_returns_to_the_present_and_plays_on(void **state) {
    EmbedFixture *fixture = show(state);
    assert_true(stance_debug_press(fixture->debug, STANCE_DEBUG_KEY_F7, false, false));
    assert_int_equal(embed_run(fixture, 3), 0);
    assert_float_equal(fixture->bodies[1].x, 9, 0);
    draw(fixture);
    click(fixture, "×");
    assert_false(stance_debug_is_shown(fixture->debug));
    assert_int_equal(fixture->shown->commands.count, 0);
    assert_int_equal(embed_run(fixture, 3), 3);
    assert_float_equal(fixture->bodies[1].x, 13, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EMBED_TEST(without_the_library_the_game_just_plays),
        EMBED_TEST(an_unsound_config_is_refused),
        EMBED_TEST(every_shape_is_clipped_to_the_area),
        EMBED_TEST(any_area_gives_shapes_that_can_be_drawn),
        EMBED_TEST(the_game_keeps_the_input_that_is_not_the_tools),
        EMBED_TEST(closing_them_returns_to_the_present_and_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
