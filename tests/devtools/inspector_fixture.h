/* A game with a debugger on it, whose inspector a test reads and clicks by the words that it shows.
 * No display is used. */
#ifndef STANCE_TESTS_INSPECTOR_FIXTURE_H
#define STANCE_TESTS_INSPECTOR_FIXTURE_H

#include "debugger/debug_view.h"
#include "game_folder.h"
#include "panes/inspector_view.h"
#include "shown_text.h"

typedef struct InspectorFixture {
    GameFolder folder;
    stance_host *host;
    Timeline timeline; /* keeps no history, and only counts frames */
    Debugger debugger;
    DebugView view;
    Inspector *inspector;
    const DrawList *shown;
    Box area;
    size_t commands; /* that have been applied */
} InspectorFixture;

#define INSPECTOR_TEST(test) cmocka_unit_test_setup_teardown(test, ui_set_up, ui_tear_down)
int ui_set_up(void **state);
int ui_tear_down(void **state);

/* These five end as ui_look does. The first spawns `main`; the second reloads it. */
void ui_begin(InspectorFixture *fixture, const char *main);
void ui_edit(InspectorFixture *fixture, const char *main);
void ui_apply(InspectorFixture *fixture, DebugCommand command);
void ui_send(InspectorFixture *fixture, uint64_t number, const char *event);
void ui_play(InspectorFixture *fixture, double seconds);

/* Makes the inspector's draw list afresh. */
void ui_look(InspectorFixture *fixture);

/* Clicks a text, as shown_text_find finds it; or, of a state's name, the one in the chart. */
void ui_click(InspectorFixture *fixture, const char *text);
void ui_click_state(InspectorFixture *fixture, const char *path);
void ui_click_at(InspectorFixture *fixture, Point point);

/* Clicks the breakpoint's gutter, which is `left` of such a text. */
void ui_click_gutter(InspectorFixture *fixture, const char *text, double left);

/* Types into the box that has the focus, and presses Enter. */
void ui_enter(InspectorFixture *fixture, const char *text);

/* Where a state's box is in the draw list. */
Box ui_state_box(const InspectorFixture *fixture, const char *path);

#endif
