#include "inspector_fixture.h"

#include "inspector/view.h"
#include "stance_tools.h"

static void hear_step(void *context, const stance_step *step) {
    Visit *visit = context;
    const Gate *gate = &visit->session.gate;
    inspector_hear(&visit->inspector, step, gate->passing ? gate->began : step->time);
    inspector_check_stops(&visit->inspector, step);
}

int visit_set_up(void **state) {
    Visit *visit = test_calloc(1, sizeof *visit);
    assert_int_equal(studio_set_up(state), 0);
    visit->studio = *state;
    visit->area = (Box){0, 0, 900, 900};
    *state = visit;
    Session *session = &visit->session;
    assert_true(session_open(session, visit->studio->folder, 1, false));
    session_set_silent(session, true);
    session_observe(session, gate_hear_step, &session->gate);
    session_observe(session, hear_step, visit);
    gate_record_into(&session->gate, &visit->recording);
    inspector_init(&visit->inspector, session->host, media_canvas(session->media));
    visit->inspector.still = true;
    return 0;
}

int visit_tear_down(void **state) {
    Visit *visit = *state;
    inspector_free(&visit->inspector);
    session_close(&visit->session);
    recording_free(&visit->recording);
    *state = visit->studio;
    test_free(visit);
    return studio_tear_down(state);
}

void visit_look(Visit *visit) {
    Reader orders = reader_of(&visit->inspector.orders, 0);
    for (Record record; record_read(&orders, &record);)
        assert_true(gate_pass(&visit->session.gate, &record));
    visit->inspector.orders.size = 0;
    inspector_lay_out(&visit->inspector, visit->area);
}

void visit_edit(Visit *visit, const char *main) {
    studio_write_text(visit->studio, "main.lua", main);
    if (!session_load(&visit->session, visit->studio->folder))
        fail_msg("%s", stance_error(visit->session.host));
    gate_record_into(&visit->session.gate, &visit->recording);
    visit_look(visit);
}

void visit_pass(Visit *visit, Record record) {
    assert_true(gate_pass(&visit->session.gate, &record));
    visit_look(visit);
}

void visit_begin(Visit *visit, const char *main) {
    visit_edit(visit, main);
    visit_pass(visit, (Record){.kind = RECORD_STORAGE});
    visit_pass(visit, (Record){.kind = RECORD_BEGIN});
}

void visit_play(Visit *visit, double seconds) {
    visit_pass(visit,
               (Record){RECORD_UPDATE, .ticks = (int64_t)(seconds * STANCE_TICKS_PER_SECOND)});
}

const Mark *visit_find(const Visit *visit, const char *text) {
    const Sheet *sheet = &visit->inspector.sheet;
    for (size_t i = COUNT(Mark, sheet->marks); i-- > 0;) {
        const Mark *mark = &ITEMS(Mark, sheet->marks)[i];
        if (mark->kind == MARK_TEXT && strcmp(text_at(&sheet->texts, mark->text), text) == 0)
            return mark;
    }
    return NULL;
}

void visit_check(const Visit *visit, const char *text, bool shown, const char *file, int line) {
    const Sheet *sheet = &visit->inspector.sheet;
    if ((visit_find(visit, text) != NULL) == shown) return;
    print_error("\"%s\" is %samong:", text, shown ? "not " : "");
    for (size_t i = 0; i < COUNT(Mark, sheet->marks); i++)
        if (ITEMS(Mark, sheet->marks)[i].kind == MARK_TEXT)
            print_error(" \"%s\"", text_at(&sheet->texts, ITEMS(Mark, sheet->marks)[i].text));
    print_error("\n");
    _fail(file, line);
}

void visit_click_at(Visit *visit, Point point) {
    inspector_point(&visit->inspector, point);
    inspector_press(&visit->inspector);
    inspector_release(&visit->inspector);
    visit_look(visit);
}

void visit_click(Visit *visit, const char *text) {
    assert_shows(visit, text);
    Box box = visit_find(visit, text)->box;
    visit_click_at(visit, (Point){box.x + box.width / 2, box.y + box.height / 2});
}

Box visit_state_box(const Visit *visit, const char *path) {
    const Inspector *inspector = &visit->inspector;
    const Scroll *scroll = &inspector->scrolls[PANE_CHART];
    int state = outline_find(&inspector->outline, path);
    assert_int_not_equal(state, STANCE_NONE);
    Box box = diagram_place(&inspector->diagram, state)->box;
    box.x += scroll->track.x + scroll->track.width - 2 * GAP -
             diagram_place(&inspector->diagram, 0)->box.width;
    box.y += scroll->track.y - 2 + GAP - scroll->offset;
    return box;
}

void visit_click_state(Visit *visit, const char *path) {
    Box box = visit_state_box(visit, path);
    visit_click_at(visit, (Point){box.x + box.width - 4, box.y + DIAGRAM_HEAD / 2.0});
}

void visit_enter(Visit *visit, const char *text) {
    inspector_type(&visit->inspector, text);
    inspector_edit(&visit->inspector, EDIT_ACCEPT);
    visit_look(visit);
}
