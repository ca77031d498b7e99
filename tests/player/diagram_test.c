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
    const Outline *outline = &inspector->outline;
    Diagram *diagram = &inspector->diagram;
    for (int width = 40; width < 1000; width += 67) {
        diagram->rules = width % 2;
        diagram_lay_out(diagram, outline, &inspector->sheet, width);
        for (int i = 1; i < outline_count(outline); i++) {
            int parent = outline_state(outline, i)->parent;
            Box box = diagram_place(diagram, i)->box;
            assert_true(box.width > 0 && is_within(box, diagram_place(diagram, parent)->box));
            for (int j = parent + 1; j < i; j = outline_state(outline, j)->end)
                assert_true(are_apart(box, diagram_place(diagram, j)->box));
        }
    }
}

static void boxes_lie_in_their_parents_and_apart_at_any_width(void **state) {
    Visit *visit = *state;
    visit_begin(visit, hundred_states);
    assert_int_equal(outline_count(&visit->inspector.outline), 101);
    assert_nested(&visit->inspector);
    visit_edit(visit, "local inner = state(('long'):rep(200)) {}\n"
                      "for i = 1, 60 do inner = state('s' .. i) { inner, state('t' .. i) {} } end\n"
                      "return machine 'main' { inner }");
    assert_nested(&visit->inspector);
}

static bool is_in_sight(const Visit *visit, const char *path) {
    Box box = visit_state_box(visit, path), track = visit->inspector.scrolls[PANE_CHART].track;
    return box.y >= track.y && box.y + box.height <= track.y + track.height;
}

static void a_large_chart_follows_the_active_state_until_it_is_scrolled(void **state) {
    Visit *visit = *state;
    visit_begin(visit, hundred_states);
    assert_false(is_in_sight(visit, "act10.a long scene 10_9"));
    visit_play(visit, 1);
    assert_true(is_in_sight(visit, "act10.a long scene 10_9"));
    Box box = visit_state_box(visit, "act10.a long scene 10_9");
    inspector_point(&visit->inspector, (Point){box.x, box.y});
    inspector_wheel(&visit->inspector, 1);
    visit_play(visit, 1);
    assert_false(is_in_sight(visit, "act1.a long scene 1_1"));
    visit_click(visit, "Follow");
    assert_true(is_in_sight(visit, "act1.a long scene 1_1"));
}

static void folding_leaves_the_active_states_and_names_one_that_it_hides(void **state) {
    Visit *visit = *state;
    visit_begin(visit, hundred_states);
    visit_click(visit, "Fold");
    assert_true(visit->inspector.scrolls[PANE_CHART].most == 0);
    assert_shows(visit, "a long scene 1_9");
    assert_lacks(visit, "a long scene 2_1");
    assert_shows(visit, "9 states");
    visit_play(visit, 1);
    assert_true(
        is_within(visit_find(visit, "a long scene 10_9")->box, visit_state_box(visit, "act10")));
    Box act = visit_state_box(visit, "act2");
    visit_click_at(visit, (Point){act.x + 8, act.y + 8});
    assert_shows(visit, "a long scene 2_1");
}

static const Mark *find_mark(const Visit *visit, MarkKind kind, Box box) {
    const Sheet *sheet = &visit->inspector.sheet;
    for (size_t i = 0; i < COUNT(Mark, sheet->marks); i++) {
        const Mark *mark = &ITEMS(Mark, sheet->marks)[i];
        if (mark->kind == kind && is_within(mark->box, box) && is_within(box, mark->box))
            return mark;
    }
    return NULL;
}

static void assert_edge(const Visit *visit, Box box, Color color) {
    const Mark *mark = find_mark(visit, MARK_BOX, box);
    assert_true(mark && mark->edge.r == color.r && mark->edge.g == color.g);
}

static void active_and_suspended_states_and_the_last_change_are_marked(void **state) {
    Visit *visit = *state;
    visit_begin(visit, "return machine 'main' {\n"
                       "  state 'a' { after(1, { push = 'b' }) }, state 'b' {}, state 'c' {} }");
    visit_play(visit, 1);
    Box a = visit_state_box(visit, "a"), b = visit_state_box(visit, "b");
    assert_edge(visit, a, PANEL_BLUE);
    assert_edge(visit, b, PANEL_GREEN);
    assert_edge(visit, visit_state_box(visit, "c"), PANEL_EDGE);
    assert_edge(visit, box_inset(b, -2, -2), PANEL_AMBER);
    Arrow arrow = find_mark(visit, MARK_ARROW, (Box){0})->arrow;
    assert_true(arrow.points[0].x == a.x + a.width && arrow.points[arrow.count - 1].x == b.x);
    assert_shows(visit, "after 1 s → push b");
}

static void a_small_inspector_has_every_pane_as_a_tab_and_nothing_spills(void **state) {
    static const char *const tabs[][2] = {{"Chart", "act1"},
                                          {"Steps", "spawned"},
                                          {"Fields", "world"},
                                          {"Timers", "0.0 / 1 s"},
                                          {"Rules", "main.lua:7"},
                                          {"Send", "Send it"},
                                          {"Entities", "Find an entity"}};
    Visit *visit = *state;
    visit->area = (Box){0, 0, 380, 320};
    visit_begin(visit, hundred_states);
    for (size_t i = 0; i < sizeof tabs / sizeof *tabs; i++) {
        assert_lacks(visit, tabs[i][1]);
        visit_click(visit, tabs[i][0]);
        assert_shows(visit, tabs[i][1]);
    }
    const Sheet *sheet = &visit->inspector.sheet;
    for (int size = 0; size < 1000; size += 37) {
        visit->area = (Box){0, 0, size, size * 7 % 900};
        visit->inspector.tab = (Pane)(size % PANE_COUNT);
        visit_look(visit);
        for (size_t i = 0; i < COUNT(Mark, sheet->marks); i++)
            assert_true(is_within(ITEMS(Mark, sheet->marks)[i].clip, visit->area));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VISIT_TEST(boxes_lie_in_their_parents_and_apart_at_any_width),
        VISIT_TEST(a_large_chart_follows_the_active_state_until_it_is_scrolled),
        VISIT_TEST(folding_leaves_the_active_states_and_names_one_that_it_hides),
        VISIT_TEST(active_and_suspended_states_and_the_last_change_are_marked),
        VISIT_TEST(a_small_inspector_has_every_pane_as_a_tab_and_nothing_spills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
