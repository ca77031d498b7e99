/* Where the inspector puts things, for charts and windows of any size. */
#include "inspector_fixture.h"

static const char hundred_states[] =
    "local acts = {}\n"
    "for act = 1, 10 do\n"
    "  local scenes = {}\n"
    "  for scene = 1, 9 do scenes[scene] = state('a long scene ' .. act .. '_' .. scene) {} end\n"
    "  acts[act] = state('act' .. act) { scenes }\n"
    "end\n"
    "return machine 'main' { acts, after(1, 'a long scene 10_9'), after(2, 'act1') }";

static bool is_within(Box inner, Box outer) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

static bool are_apart(Box a, Box b) {
    return a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y ||
           b.y + b.height <= a.y;
}

static void assert_nested(Inspector *inspector) {
    const ChartSummary *summary = &inspector->summary;
    Diagram *diagram = &inspector->diagram;
    for (int width = 40; width < 1000; width += 67) {
        diagram->rules = (DiagramRules)(width % 3);
        diagram_lay_out(diagram, summary, &inspector->draw_list, width);
        for (int i = 1; i < summary_count(summary); i++) {
            int parent = summary_state(summary, i)->parent;
            Box box = diagram_node(diagram, i)->box;
            assert_true(box.width > 0 && is_within(box, diagram_node(diagram, parent)->box));
            for (int j = parent + 1; j < i; j = summary_state(summary, j)->end)
                assert_true(are_apart(box, diagram_node(diagram, j)->box));
        }
    }
}

static void boxes_lie_in_their_parents_and_apart_at_any_width(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, hundred_states);
    assert_int_equal(summary_count(&fixture->inspector->summary), 101);
    assert_nested(fixture->inspector);
    ui_edit(fixture, "local inner = state(('long'):rep(200)) {}\n"
                     "for i = 1, 60 do inner = state('s' .. i) { inner, state('t' .. i) {} } end\n"
                     "return machine 'main' { inner }");
    assert_nested(fixture->inspector);
}

static bool is_in_sight(const InspectorFixture *fixture, const char *path) {
    Box box = ui_state_box(fixture, path), track = fixture->inspector->scrolls[PANE_CHART].track;
    return box.y >= track.y && box.y + box.height <= track.y + track.height;
}

static void a_large_chart_follows_the_active_state_until_it_is_scrolled(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, hundred_states);
    assert_false(is_in_sight(fixture, "act10.a long scene 10_9"));
    ui_play(fixture, 1);
    assert_true(is_in_sight(fixture, "act10.a long scene 10_9"));
    Box box = ui_state_box(fixture, "act10.a long scene 10_9");
    inspector_point(fixture->inspector, (Point){box.x, box.y});
    inspector_wheel(fixture->inspector, 1);
    ui_play(fixture, 1);
    assert_false(is_in_sight(fixture, "act1.a long scene 1_1"));
    ui_click(fixture, "Follow");
    assert_true(is_in_sight(fixture, "act1.a long scene 1_1"));
}

static void folding_leaves_the_active_states_and_names_one_that_it_hides(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, hundred_states);
    ui_click(fixture, "Fold");
    assert_true(fixture->inspector->scrolls[PANE_CHART].max == 0);
    assert_shows(fixture, "a long scene 1_9");
    assert_lacks(fixture, "a long scene 2_1");
    assert_shows(fixture, "9 states");
    ui_play(fixture, 1);
    assert_true(
        is_within(box_from_shape(shown_text_find(fixture->shown, "a long scene 10_9")->shape.box),
                  ui_state_box(fixture, "act10")));
    Box act = ui_state_box(fixture, "act2");
    ui_click_at(fixture, (Point){act.x + 8, act.y + 8});
    assert_shows(fixture, "a long scene 2_1");
}

static stance_debug_shape find_shape(const InspectorFixture *fixture, stance_debug_shape_kind kind,
                                     Box box) {
    const DrawList *draw_list = &fixture->inspector->draw_list;
    for (size_t i = 0; i < draw_list->commands.count; i++) {
        stance_debug_shape shape = draw_list_shape(draw_list, i);
        Box found = box_from_shape(shape.box);
        if (shape.kind == kind && is_within(found, box) && is_within(box, found)) return shape;
    }
    fail_msg("there is no such shape");
    return (stance_debug_shape){0};
}

static void assert_edge(const InspectorFixture *fixture, Box box, Color color) {
    stance_debug_shape edge = find_shape(fixture, STANCE_DEBUG_OUTLINE, box);
    assert_float_equal(edge.color[0], color.r * 255, 0.6);
    assert_float_equal(edge.color[1], color.g * 255, 0.6);
}

static void active_and_suspended_states_and_the_last_change_are_marked(void **state) {
    InspectorFixture *fixture = *state;
    ui_begin(fixture, "return machine 'main' {\n"
                      "  state 'a' { after(1, { push = 'b' }) }, state 'b' {}, state 'c' {} }");
    ui_play(fixture, 1);
    Box a = ui_state_box(fixture, "a"), b = ui_state_box(fixture, "b");
    assert_edge(fixture, a, THEME_BLUE);
    assert_edge(fixture, b, THEME_GREEN);
    assert_edge(fixture, ui_state_box(fixture, "c"), THEME_EDGE);
    assert_edge(fixture, box_inset(b, -2, -2), THEME_AMBER);
    assert_true(find_shape(fixture, STANCE_DEBUG_LINE, (Box){0}).points[0][0] == a.x + a.width);
    assert_true(find_shape(fixture, STANCE_DEBUG_TRIANGLE, (Box){0}).points[0][0] == b.x);
    assert_shows(fixture, "after 1 s → push b");
}

static void a_small_inspector_has_every_pane_as_a_tab_and_nothing_spills(void **state) {
    static const char *const tabs[][2] = {{"Chart", "act1"},
                                          {"Steps", "spawned"},
                                          {"Fields", "world"},
                                          {"Timers", "0.0 / 1 s"},
                                          {"Rules", "main.lua:7"},
                                          {"Send", "Send it"},
                                          {"Entities", "Find an entity"}};
    InspectorFixture *fixture = *state;
    fixture->area = (Box){0, 0, 380, 320};
    ui_begin(fixture, hundred_states);
    for (size_t i = 0; i < sizeof tabs / sizeof *tabs; i++) {
        assert_lacks(fixture, tabs[i][1]);
        ui_click(fixture, tabs[i][0]);
        assert_shows(fixture, tabs[i][1]);
    }
    const DrawList *draw_list = &fixture->inspector->draw_list;
    for (int size = 0; size < 1000; size += 37) {
        fixture->area = (Box){0, 0, size, size * 7 % 900};
        fixture->inspector->tab = (Pane)(size % PANE_TAB_COUNT);
        ui_look(fixture);
        for (size_t i = 0; i < draw_list->commands.count; i++)
            assert_true(
                is_within(box_from_shape(draw_list_shape(draw_list, i).clip), fixture->area));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        INSPECTOR_TEST(boxes_lie_in_their_parents_and_apart_at_any_width),
        INSPECTOR_TEST(a_large_chart_follows_the_active_state_until_it_is_scrolled),
        INSPECTOR_TEST(folding_leaves_the_active_states_and_names_one_that_it_hides),
        INSPECTOR_TEST(active_and_suspended_states_and_the_last_change_are_marked),
        INSPECTOR_TEST(a_small_inspector_has_every_pane_as_a_tab_and_nothing_spills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
