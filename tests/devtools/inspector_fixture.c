#include "inspector_fixture.h"

#include "panes/panes.h"

static void apply(void *context, const DebugCommand *command) {
    InspectorFixture *fixture = context;
    fixture->commands++;
    debug_command_apply(fixture->host, command);
}

static const stance_problem_info *failure(void *context) {
    const InspectorFixture *fixture = context;
    return stance_entity_problem(fixture->host, 0);
}

int ui_set_up(void **state) {
    InspectorFixture *fixture = test_calloc(1, sizeof *fixture);
    game_folder_make(&fixture->folder);
    fixture->area = (Box){0, 0, 900, 900};
    fixture->host = stance_create(NULL);
    *state = fixture;
    debugger_open(&fixture->debugger, (DebuggerSetup){.host = fixture->host,
                                                      .timeline = &fixture->timeline,
                                                      .context = fixture,
                                                      .apply = apply,
                                                      .failure = failure});
    debug_view_open(&fixture->view, &fixture->debugger, (TextMeasure){0});
    debug_view_show_inspector(&fixture->view, true);
    fixture->inspector = &fixture->view.inspector;
    fixture->shown = &fixture->inspector->draw_list;
    return 0;
}

int ui_tear_down(void **state) {
    InspectorFixture *fixture = *state;
    debug_view_close(&fixture->view);
    debugger_close(&fixture->debugger);
    stance_destroy(fixture->host);
    game_folder_remove(&fixture->folder);
    test_free(fixture);
    return 0;
}

void ui_look(InspectorFixture *fixture) {
    fixture->inspector->next_refresh = 0;
    debug_view_lay_out_inspector(&fixture->view, fixture->area);
}

void ui_edit(InspectorFixture *fixture, const char *main) {
    game_folder_write(&fixture->folder, "main.lua", main);
    if (stance_load(fixture->host, fixture->folder.path) != STANCE_OK)
        fail_msg("%s", stance_error(fixture->host));
    ui_look(fixture);
}

void ui_apply(InspectorFixture *fixture, DebugCommand command) {
    debug_command_apply(fixture->host, &command);
    ui_look(fixture);
}

void ui_send(InspectorFixture *fixture, uint64_t number, const char *event) {
    ui_apply(fixture, (DebugCommand){COMMAND_SEND, number, event, strlen(event), ""});
}

void ui_begin(InspectorFixture *fixture, const char *main) {
    ui_edit(fixture, main);
    assert_true(stance_spawn(fixture->host, "main", NULL, NULL, 0));
    ui_look(fixture);
}

void ui_play(InspectorFixture *fixture, double seconds) {
    stance_update(fixture->host, seconds);
    fixture->timeline.moment++;
    debugger_after_frame(&fixture->debugger);
    ui_look(fixture);
}

void ui_click_at(InspectorFixture *fixture, Point point) {
    inspector_point(fixture->inspector, point);
    inspector_press(fixture->inspector);
    inspector_release(fixture->inspector);
    ui_look(fixture);
}

void ui_click(InspectorFixture *fixture, const char *text) {
    ui_click_at(fixture, shown_text_place(fixture->shown, text));
}

void ui_click_gutter(InspectorFixture *fixture, const char *text, double left) {
    Point place = shown_text_place(fixture->shown, text);
    ui_click_at(fixture, (Point){place.x - left, place.y});
}

Box ui_state_box(const InspectorFixture *fixture, const char *path) {
    const Inspector *inspector = fixture->inspector;
    const Scroll *scroll = &inspector->scrolls[PANE_CHART];
    int state = summary_find(&inspector->summary, path);
    assert_int_not_equal(state, STANCE_NONE);
    Box box = diagram_node(&inspector->diagram, state)->box;
    box.x += scroll->track.x + scroll->track.width - 2 * GAP -
             diagram_node(&inspector->diagram, 0)->box.width;
    box.y += scroll->track.y - 2 + GAP - scroll->offset;
    return box;
}

void ui_click_state(InspectorFixture *fixture, const char *path) {
    Box box = ui_state_box(fixture, path);
    ui_click_at(fixture, (Point){box.x + box.width - 4, box.y + DIAGRAM_HEAD / 2.0});
}

void ui_enter(InspectorFixture *fixture, const char *text) {
    inspector_type(fixture->inspector, text);
    inspector_key(fixture->inspector, STANCE_DEBUG_KEY_ENTER);
    ui_look(fixture);
}
