/* One copy of the game, played with no window just as `stance run --input` would play it. Its slots
 * and `storage` start empty and stay in memory, so the user's own are never read or written. */
#ifndef STANCE_PLAYTEST_H
#define STANCE_PLAYTEST_H

#include "app/session.h"
#include "explore/features.h"
#include "explore/input_track.h"
#include "test_runner/coverage.h"

/* What all copies share. It does not change while they play. */
typedef struct PlaytestSetup {
    const char *folder;
    uint64_t seed;
    Buffer start; /* a save; if it is empty, the game starts with `main` */
    ActionNames actions;
    Buffer goal_machine; /* empty if there is no goal */
    int goal_state;
} PlaytestSetup;

typedef struct ScriptError {
    uint64_t key; /* equal for errors on the same line; 0 if no error */
    bool in_draw, is_runaway;
    char text[MESSAGE_SIZE];
} ScriptError;

/* Set `setup`, and leave the rest zero. It must not be moved while it is open. */
typedef struct Playtest {
    const PlaytestSetup *setup;
    Session session;
    bool is_open;
    HeldActions held;
    uint64_t frames_played; /* a total, across restarts */
    Coverage coverage;      /* also across restarts */

    /* Since it was last started or restored: */
    ScriptError error;
    bool has_reached_goal, has_ended;
    bool was_interrupted; /* by a pause, which suspends a state, or by a load */
    uint64_t history;     /* a hash of its steps and prints */
    Features rules;       /* rules taken, as facts; the caller clears this */

    Buffer records; /* scratch */
} Playtest;

/* Each of these two loads the scripts afresh, which resets their locals. On false, see `error`. */
bool playtest_start(Playtest *playtest);
bool playtest_start_from(Playtest *playtest, const Buffer *snapshot, HeldActions held);

/* Loads the scripts only if they are not loaded. */
bool playtest_restore(Playtest *playtest, const Buffer *snapshot, HeldActions held);

/* Replaces what `snapshot` held. On false, see stance_error. */
bool playtest_snapshot(Playtest *playtest, Buffer *snapshot);

/* These two return whether the game can go on: it has neither failed nor ended. */
bool playtest_frame(Playtest *playtest, HeldActions held);
bool playtest_draw(Playtest *playtest);

/* Call it before another thread takes the game over. */
void playtest_leave_thread(Playtest *playtest);

void playtest_close(Playtest *playtest);
void playtest_free(Playtest *playtest);

static inline stance_host *playtest_host(const Playtest *playtest) {
    return playtest->session.host;
}

#endif
