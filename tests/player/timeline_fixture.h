/* A run with a timeline and no window, of a small game that jumps. rig.c has its script. */
#ifndef STANCE_TESTS_TIMELINE_FIXTURE_H
#define STANCE_TESTS_TIMELINE_FIXTURE_H

#include "player/media_fixture.h"
#include "timeline/timeline.h"

typedef struct Rig {
    char folder[32];
    Buffer path, script;
    Options options;
    Run run;
    Timeline timeline;
} Rig;

extern const char rig_conf[];

const char *rig_path_of(Rig *rig, const char *name);
void rig_write_file(Rig *rig, const char *name, const char *text);
int rig_set_up(void **state);
Rig *rig_start_with(void **state, size_t memory);
Rig *rig_start(void **state);
int rig_tear_down(void **state);

void rig_play_to(Rig *rig, int64_t moment);
void rig_send_at(Rig *rig, int64_t moment, RecordKind kind, const char *key);
void rig_tap_at(Rig *rig, int64_t moment, const char *key);
void rig_seek(Rig *rig, int64_t moment);

void rig_reload(Rig *rig);
void rig_edit(Rig *rig, const char *old, const char *new);

/* These two look at `main`. */
int64_t rig_field(Rig *rig, const char *name);
bool rig_is_in(Rig *rig, const char *state);
bool rig_has_failed(Rig *rig);

/* Of the whole game, `storage`, the slots and the keys. */
uint64_t rig_fingerprint(Rig *rig);
uint64_t rig_hash_of_file(Rig *rig, const char *name);

#endif
