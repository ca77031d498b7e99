/* Frames as they were once played: the input of each, the observations of what it made happen, and
 * now and then a keyframe. It looks inside neither inputs nor snapshots.
 *
 * Frames are numbered from the start of the game. Moment n is just before frame n. */
#ifndef STANCE_HISTORY_H
#define STANCE_HISTORY_H

#include "append.h"

typedef struct Keyframe {
    int64_t moment;
    Buffer snapshot; /* empty if none could be taken */
} Keyframe;

Keyframe keyframe_copy(const Keyframe *keyframe);

/* A frame's entries are its input, and any changes made by hand just before and after it. */
typedef enum FrameEntryKind { FRAME_INPUT, FRAME_CHANGE } FrameEntryKind;

typedef struct FrameEntry {
    FrameEntryKind kind;
    const char *bytes;
    size_t size;
} FrameEntry;

bool frame_entry_read(Reader *entries, FrameEntry *entry);

/* A frame that is being put together. */
typedef struct FrameLog {
    Buffer entries, observations;
    bool has_press;
    bool is_cut_short; /* the budget ran out, so observations may be missing */
} FrameLog;

void frame_log_add(FrameLog *log, FrameEntryKind kind, const void *bytes, size_t size);
void frame_log_clear(FrameLog *log);
void frame_log_free(FrameLog *log);

typedef struct FrameEnd {
    size_t entries, observations;
    bool has_press, is_cut_short;
} FrameEnd;

/* The frames from one keyframe to the next, which are dropped together. */
typedef struct HistorySegment {
    Keyframe start;
    Buffer entries, observations;
    LIST(FrameEnd) frames;
} HistorySegment;

/* All zeroes is an empty one, which has no moment at all. */
typedef struct History {
    LIST(HistorySegment) segments;
} History;

static inline bool history_is_empty(const History *history) {
    return history->segments.count == 0;
}

void history_free(History *history);
size_t history_memory(const History *history);

/* Starts a segment at the history's end, and takes ownership of the keyframe. */
void history_start_segment(History *history, Keyframe keyframe);

/* The last keyframe with a snapshot at or before a moment, or NULL. */
const Keyframe *history_keyframe_for(const History *history, int64_t moment);

/* ---- These need a history that is not empty ------------------------------------------------- */

static inline HistorySegment *history_last_segment(const History *history) {
    return &history->segments.items[history->segments.count - 1];
}

int64_t history_first(const History *history);
int64_t history_end(const History *history);

void history_add_frame(History *history, const FrameLog *log);

/* Adds to the last frame, if there is one. */
void history_extend_frame(History *history, const FrameLog *log);

Reader history_entries(const History *history, int64_t frame);
Reader history_observations(const History *history, int64_t frame);
bool history_has_press(const History *history, int64_t frame);
bool history_is_cut_short(const History *history, int64_t frame);

void history_drop_first_segment(History *history);

/* Drops all that comes after a moment. */
void history_cut(History *history, int64_t moment);

/* Cuts `history` where `other` begins, and moves all of `other` there. */
void history_splice(History *history, History *other);

#endif
