/* A run with a timeline and no window, of a small game that jumps. The .c file has its script. */
#ifndef STANCE_TESTS_TIMELINE_FIXTURE_H
#define STANCE_TESTS_TIMELINE_FIXTURE_H

#include "app/run_timeline.h"
#include "player/media_fixture.h"

typedef struct TimelineFixture {
    char folder[32];
    Buffer path, script;
    Options options;
    Run run;
    RunTimeline adapter;
    Timeline timeline;
} TimelineFixture;

extern const char fixture_conf[];

const char *fixture_path_of(TimelineFixture *fixture, const char *name);
void fixture_write_file(TimelineFixture *fixture, const char *name, const char *text);
/* In place of main.lua. */
void fixture_write_script(TimelineFixture *fixture, const char *text);
bool fixture_has_file(TimelineFixture *fixture, const char *name);
int fixture_set_up(void **state);
TimelineFixture *fixture_start_with(void **state, size_t memory);
TimelineFixture *fixture_start(void **state);
int fixture_tear_down(void **state);

void fixture_play_to(TimelineFixture *fixture, int64_t moment);
void fixture_send_at(TimelineFixture *fixture, int64_t moment, RecordKind kind, const char *key);
void fixture_tap_at(TimelineFixture *fixture, int64_t moment, const char *key);
void fixture_seek(TimelineFixture *fixture, int64_t moment);

void fixture_reload(TimelineFixture *fixture);
void fixture_edit(TimelineFixture *fixture, const char *old, const char *new);

/* These two look at `main`. */
int64_t fixture_field(TimelineFixture *fixture, const char *name);
bool fixture_is_in(TimelineFixture *fixture, const char *state);
bool fixture_has_failed(TimelineFixture *fixture);

/* Of the whole game, `storage`, the slots and the keys. */
uint64_t fixture_fingerprint(TimelineFixture *fixture);
uint64_t fixture_hash_of_file(TimelineFixture *fixture, const char *name);

/* Replays the run's recording, which must not differ, and returns how many frames it has. */
int fixture_replay_recording(TimelineFixture *fixture);

#endif
