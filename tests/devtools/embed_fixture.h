/* A small C game with stance-debug open on it, and a viewer that is attached through a real
 * channel. Both run in turns in this thread, and no display is used. */
#ifndef STANCE_TESTS_EMBED_FIXTURE_H
#define STANCE_TESTS_EMBED_FIXTURE_H

#include "attach/game_link.h"
#include "embed/debug_state.h"
#include "game_folder.h"
#include "shown_text.h"

enum { VIEW_WIDTH = 1200, VIEW_HEIGHT = 1000, MAX_BODIES = 8 };

typedef struct TestBody {
    float x;
    int hp;
} TestBody;

typedef struct EmbedFixture {
    GameFolder folder;
    stance_host *host;
    stance_debug *debug;
    stance_entity orc;
    TestBody bodies[MAX_BODIES]; /* by number; all that the game saves */
    bool jump;                   /* its input */
    bool refuses_restore;
    int live_frames;
    Buffer printed;

    GameLink link;
    Picture picture;
    const DrawList *shown;
} EmbedFixture;

#define EMBED_TEST(test) cmocka_unit_test_setup_teardown(test, embed_set_up, embed_tear_down)
int embed_set_up(void **state);
int embed_tear_down(void **state);

/* ---- The game ------------------------------------------------------------------------------- */

/* With the name "test", and the callbacks for rewind. */
stance_debug_config embed_config(EmbedFixture *fixture);

/* Spawns an orc, and opens the library. The orc walks one unit a frame, and jumps for a second. */
EmbedFixture *embed_start(void **state, bool can_rewind);

/* Goes round the game's loop, and returns how many of these frames it was told to play. */
int embed_run(EmbedFixture *fixture, int frames);

/* Replaces the first `old` of the orc's script as it began, and reloads. */
stance_status embed_edit(EmbedFixture *fixture, const char *old, const char *new_text);

#define assert_states(fixture, states)                                                             \
    assert_string_equal(                                                                           \
        stance_states((fixture)->host, stance_entity_numbered((fixture)->host, 1)), states)

/* ---- The viewer ----------------------------------------------------------------------------- */

/* Each of these ends as viewer_look does. */
void viewer_attach(EmbedFixture *fixture);
void viewer_click_at(EmbedFixture *fixture, Point point);
void viewer_click(EmbedFixture *fixture, const char *text);
void viewer_press(EmbedFixture *fixture, stance_debug_key key);
/* Types, and presses Enter. */
void viewer_enter(EmbedFixture *fixture, const char *text);

/* Runs the game's loop until it has read all that was sent and ended any seek, which is at least
 * once, and takes the newest picture. */
void viewer_look(EmbedFixture *fixture);

#endif
