/* A take is a run of frames as they were once played: what passed the gate in each, with its
 * checks, and now and then a snapshot.
 *
 * Frames are numbered from the start of the game. Moment n is just before frame n. */
#ifndef STANCE_HISTORY_H
#define STANCE_HISTORY_H

#include "replay/record.h"

typedef struct Keyframe {
    int64_t moment;
    Buffer records; /* of router_snapshot; empty if none could be taken */
    Buffer loops;   /* of media_note_loops */
} Keyframe;

void snapshot_free(Keyframe *snapshot);
Keyframe snapshot_copy(const Keyframe *snapshot);
size_t snapshot_memory(const Keyframe *snapshot);

/* The frames from one snapshot to the next, which are dropped together. */
typedef struct Stretch {
    Keyframe start;
    Buffer records;
    Buffer frames; /* where each ends */
} Stretch;

/* All zeroes is an empty one, which has no moment at all. */
typedef struct History {
    Buffer stretches;
} History;

static inline size_t take_count(const History *history) {
    return history->stretches.size / sizeof(Stretch);
}

static inline Stretch *history_stretch(const History *history, size_t index) {
    return (Stretch *)history->stretches.bytes + index;
}

void history_free(History *history);
size_t history_memory(const History *history);

/* Starts a stretch at the take's end, and owns the snapshot. */
void history_start_stretch(History *history, Keyframe snapshot);

/* ---- These need a take that is not empty ---------------------------------------------------- */

int64_t history_first(const History *history);
int64_t history_end(const History *history);

/* `recorded` is the caller's own. */
void history_add_frame(History *history, const Buffer *records, size_t recorded);

/* Adds records to the last frame, if there is one. */
void history_extend_frame(History *history, const Buffer *records, size_t recorded);

Reader history_frame(const History *history, int64_t frame);
size_t take_recorded(const History *history, int64_t frame);

/* The last snapshot at or before a moment, or NULL. */
const Keyframe *history_snapshot_for(const History *history, int64_t moment);

void history_drop_first_stretch(History *history);

/* Drops all that comes after a moment. */
void history_cut(History *history, int64_t moment);

/* Cuts `history` where `other` begins, and moves all of `other` there. */
void history_splice(History *history, History *other);

#endif
