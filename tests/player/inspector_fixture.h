/* A recorded game with an inspector on it, which a test reads and clicks by the words that it
 * shows. No display is used. */
#ifndef STANCE_TESTS_INSPECTOR_FIXTURE_H
#define STANCE_TESTS_INSPECTOR_FIXTURE_H

#include "app/session.h"
#include "inspector/inspector.h"
#include "media_fixture.h"

typedef struct Visit {
    Studio *studio; /* for its folder */
    Session session;
    Recording recording;
    Inspector inspector;
    Box area;
} Visit;

#define VISIT_TEST(test) cmocka_unit_test_setup_teardown(test, visit_set_up, visit_tear_down)
int visit_set_up(void **state);
int visit_tear_down(void **state);

/* These four end as visit_look does. The first spawns `main`; the second reloads it. */
void visit_begin(Visit *visit, const char *main);
void visit_edit(Visit *visit, const char *main);
void visit_pass(Visit *visit, Record record);
void visit_play(Visit *visit, double seconds);

/* Passes the inspector's orders, and makes its sheet afresh. */
void visit_look(Visit *visit);

/* The last text on the sheet that is exactly this, or NULL. */
const Mark *visit_find(const Visit *visit, const char *text);

/* Clicks the last such text; or, of a state's name, the one in the chart. */
void visit_click(Visit *visit, const char *text);
void visit_click_state(Visit *visit, const char *path);
void visit_click_at(Visit *visit, Point point);

/* Types into the line that has the focus, and presses Enter. */
void visit_enter(Visit *visit, const char *text);

/* Where a state's box is on the sheet. */
Box visit_state_box(const Visit *visit, const char *path);

#define assert_shows(visit, text) visit_check(visit, text, true, __FILE__, __LINE__)
#define assert_lacks(visit, text) visit_check(visit, text, false, __FILE__, __LINE__)
void visit_check(const Visit *visit, const char *text, bool shown, const char *file, int line);

#endif
