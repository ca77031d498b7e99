#include "inspector_fixture.h"

#include "panes/panes.h"
#include "stance_tools.h"

static void on_step(void *context, const stance_step *step) {
    InspectorFixture *fixture = context;
    const InputRouter *router = &fixture->session.router;
    inspector_on_step(&fixture->inspector, step, router->passing ? router->began : step->time);
    inspector_check_stops(&fixture->inspector, step);
}

int ui_set_up(void **state) {
    InspectorFixture *fixture = test_calloc(1, sizeof *fixture);
    assert_int_equal(media_fixture_set_up(state), 0);
    fixture->fixture = *state;
    fixture->area = (Box){0, 0, 900, 900};
    *state = fixture;
    Session *session = &fixture->session;
    assert_true(session_open(session, fixture->fixture->folder, 1, false));
    session_set_silent(session, true);
    session_observe(session, router_on_step, &session->router);
    session_observe(session, on_step, fixture);
    router_record_into(&session->router, &fixture->recording);
    inspector_init(&fixture->inspector, session->host, media_canvas(session->media));
    fixture->inspector.still = true;
    return 0;
}

int ui_tear_down(void **state) {
    InspectorFixture *fixture = *state;
    inspector_free(&fixture->inspector);
    session_close(&fixture->session);
    recording_free(&fixture->recording);
    *state = fixture->fixture;
    test_free(fixture);
    return media_fixture_tear_down(state);
}

void ui_look(InspectorFixture *fixture) {
    Reader commands = reader_of(&fixture->inspector.commands, 0);
    for (Record record; record_read(&commands, &record);)
        assert_true(router_dispatch(&fixture->session.router, &record));
    fixture->inspector.commands.size = 0;
    inspector_lay_out(&fixture->inspector, fixture->area);
}

void ui_edit(InspectorFixture *fixture, const char *main) {
    media_fixture_write_text(fixture->fixture, "main.lua", main);
    if (!session_load(&fixture->session, fixture->fixture->folder))
        fail_msg("%s", stance_error(fixture->session.host));
    router_record_into(&fixture->session.router, &fixture->recording);
    ui_look(fixture);
}

void ui_pass(InspectorFixture *fixture, Record record) {
    assert_true(router_dispatch(&fixture->session.router, &record));
    ui_look(fixture);
}

void ui_begin(InspectorFixture *fixture, const char *main) {
    ui_edit(fixture, main);
    ui_pass(fixture, (Record){.kind = RECORD_STORAGE});
    ui_pass(fixture, (Record){.kind = RECORD_BEGIN});
}

void ui_play(InspectorFixture *fixture, double seconds) {
    ui_pass(fixture,
            (Record){RECORD_UPDATE, .ticks = (int64_t)(seconds * STANCE_TICKS_PER_SECOND)});
}

const DrawCommand *ui_find(const InspectorFixture *fixture, const char *text) {
    const DrawList *draw_list = &fixture->inspector.draw_list;
    for (size_t i = COUNT(DrawCommand, draw_list->marks); i-- > 0;) {
        const DrawCommand *mark = &ITEMS(DrawCommand, draw_list->marks)[i];
        if (mark->kind == DRAW_TEXT && strcmp(text_at(&draw_list->texts, mark->text), text) == 0)
            return mark;
    }
    return NULL;
}

void ui_check(const InspectorFixture *fixture, const char *text, bool shown, const char *file,
              int line) {
    const DrawList *draw_list = &fixture->inspector.draw_list;
    if ((ui_find(fixture, text) != NULL) == shown) return;
    print_error("\"%s\" is %samong:", text, shown ? "not " : "");
    for (size_t i = 0; i < COUNT(DrawCommand, draw_list->marks); i++)
        if (ITEMS(DrawCommand, draw_list->marks)[i].kind == DRAW_TEXT)
            print_error(" \"%s\"",
                        text_at(&draw_list->texts, ITEMS(DrawCommand, draw_list->marks)[i].text));
    print_error("\n");
    _fail(file, line);
}

void ui_click_at(InspectorFixture *fixture, Point point) {
    inspector_point(&fixture->inspector, point);
    inspector_press(&fixture->inspector);
    inspector_release(&fixture->inspector);
    ui_look(fixture);
}

void ui_click(InspectorFixture *fixture, const char *text) {
    assert_shows(fixture, text);
    Box box = ui_find(fixture, text)->box;
    ui_click_at(fixture, (Point){box.x + box.width / 2, box.y + box.height / 2});
}

Box ui_state_box(const InspectorFixture *fixture, const char *path) {
    const Inspector *inspector = &fixture->inspector;
    const Scroll *scroll = &inspector->scrolls[PANE_CHART];
    int state = outline_find(&inspector->outline, path);
    assert_int_not_equal(state, STANCE_NONE);
    Box box = diagram_place(&inspector->diagram, state)->box;
    box.x += scroll->track.x + scroll->track.width - 2 * GAP -
             diagram_place(&inspector->diagram, 0)->box.width;
    box.y += scroll->track.y - 2 + GAP - scroll->offset;
    return box;
}

void ui_click_state(InspectorFixture *fixture, const char *path) {
    Box box = ui_state_box(fixture, path);
    ui_click_at(fixture, (Point){box.x + box.width - 4, box.y + DIAGRAM_HEAD / 2.0});
}

void ui_enter(InspectorFixture *fixture, const char *text) {
    inspector_type(&fixture->inspector, text);
    inspector_edit(&fixture->inspector, EDIT_ACCEPT);
    ui_look(fixture);
}
