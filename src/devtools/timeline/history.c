#include "timeline/history.h"

#include <string.h>

typedef struct FrameEnd {
    size_t at, recorded;
} FrameEnd;

void snapshot_free(Keyframe *snapshot) {
    stance_buffer_free(&snapshot->records);
    stance_buffer_free(&snapshot->loops);
}

Keyframe snapshot_copy(const Keyframe *snapshot) {
    Keyframe copy = {.moment = snapshot->moment};
    buffer_add(&copy.records, snapshot->records.bytes, snapshot->records.size);
    buffer_add(&copy.loops, snapshot->loops.bytes, snapshot->loops.size);
    buffer_fit(&copy.records);
    return copy;
}

size_t snapshot_memory(const Keyframe *snapshot) {
    return snapshot->records.capacity + snapshot->loops.capacity;
}

/* ---- Stretches ------------------------------------------------------------------------------ */

static size_t frame_count(const Stretch *stretch) {
    return stretch->frames.size / sizeof(FrameEnd);
}

static FrameEnd *end_of(const Stretch *stretch, int64_t frame) {
    return (FrameEnd *)stretch->frames.bytes + (frame - stretch->start.moment);
}

static size_t start_of(const Stretch *stretch, int64_t frame) {
    return frame == stretch->start.moment ? 0 : end_of(stretch, frame - 1)->at;
}

static void free_stretch(Stretch *stretch) {
    snapshot_free(&stretch->start);
    stance_buffer_free(&stretch->records);
    stance_buffer_free(&stretch->frames);
}

static Stretch *last_stretch(const History *history) {
    return history_stretch(history, take_count(history) - 1);
}

static void drop_last_stretch(History *history) {
    free_stretch(last_stretch(history));
    history->stretches.size -= sizeof(Stretch);
}

static Stretch *stretch_with(const History *history, int64_t frame) {
    size_t low = 0, high = take_count(history);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(history_stretch(history, middle)->start.moment <= frame ? &low : &high) = middle;
    }
    return history_stretch(history, low);
}

/* ---- Takes ---------------------------------------------------------------------------------- */

void history_free(History *history) {
    while (take_count(history)) drop_last_stretch(history);
    stance_buffer_free(&history->stretches);
}

size_t history_memory(const History *history) {
    size_t bytes = history->stretches.capacity;
    for (size_t i = 0; i < take_count(history); i++) {
        const Stretch *stretch = history_stretch(history, i);
        bytes +=
            snapshot_memory(&stretch->start) + stretch->records.capacity + stretch->frames.capacity;
    }
    return bytes;
}

void history_start_stretch(History *history, Keyframe snapshot) {
    if (take_count(history) && frame_count(last_stretch(history)) == 0) drop_last_stretch(history);
    if (take_count(history)) buffer_fit(&last_stretch(history)->records);
    buffer_add(&history->stretches, &(Stretch){.start = snapshot}, sizeof(Stretch));
}

int64_t history_first(const History *history) {
    return history_stretch(history, 0)->start.moment;
}

int64_t history_end(const History *history) {
    return last_stretch(history)->start.moment + (int64_t)frame_count(last_stretch(history));
}

void history_add_frame(History *history, const Buffer *records, size_t recorded) {
    Stretch *stretch = last_stretch(history);
    buffer_add(&stretch->records, records->bytes, records->size);
    buffer_add(&stretch->frames, &(FrameEnd){stretch->records.size, recorded}, sizeof(FrameEnd));
}

void history_extend_frame(History *history, const Buffer *records, size_t recorded) {
    int64_t frame = history_end(history) - 1;
    if (frame < history_first(history)) return;
    Stretch *stretch = stretch_with(history, frame);
    buffer_add(&stretch->records, records->bytes, records->size);
    *end_of(stretch, frame) = (FrameEnd){stretch->records.size, recorded};
}

Reader history_frame(const History *history, int64_t frame) {
    const Stretch *stretch = stretch_with(history, frame);
    Reader cursor = reader_of(&stretch->records, start_of(stretch, frame));
    cursor.end = cursor.at + (end_of(stretch, frame)->at - start_of(stretch, frame));
    return cursor;
}

size_t take_recorded(const History *history, int64_t frame) {
    return end_of(stretch_with(history, frame), frame)->recorded;
}

const Keyframe *history_snapshot_for(const History *history, int64_t moment) {
    for (size_t i = take_count(history); i-- > 0;) {
        const Keyframe *snapshot = &history_stretch(history, i)->start;
        if (snapshot->moment <= moment && snapshot->records.size) return snapshot;
    }
    return NULL;
}

void history_drop_first_stretch(History *history) {
    free_stretch(history_stretch(history, 0));
    history->stretches.size -= sizeof(Stretch);
    memmove(history_stretch(history, 0), history_stretch(history, 1), history->stretches.size);
}

void history_cut(History *history, int64_t moment) {
    while (last_stretch(history)->start.moment > moment) drop_last_stretch(history);
    Stretch *stretch = last_stretch(history);
    stretch->records.size = start_of(stretch, moment);
    stretch->frames.size = (size_t)(moment - stretch->start.moment) * sizeof(FrameEnd);
}

void history_splice(History *history, History *other) {
    history_cut(history, history_first(other));
    if (frame_count(last_stretch(history)) == 0) drop_last_stretch(history);
    buffer_add(&history->stretches, other->stretches.bytes, other->stretches.size);
    stance_buffer_free(&other->stretches);
}
