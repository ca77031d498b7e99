#include "timeline/history.h"

#include <string.h>

typedef struct FrameEnd {
    size_t at, recorded;
} FrameEnd;

void snapshot_free(Snapshot *snapshot) {
    stance_buffer_free(&snapshot->tape);
    stance_buffer_free(&snapshot->loops);
}

Snapshot snapshot_copy(const Snapshot *snapshot) {
    Snapshot copy = {.moment = snapshot->moment};
    buffer_add(&copy.tape, snapshot->tape.bytes, snapshot->tape.size);
    buffer_add(&copy.loops, snapshot->loops.bytes, snapshot->loops.size);
    buffer_fit(&copy.tape);
    return copy;
}

size_t snapshot_memory(const Snapshot *snapshot) {
    return snapshot->tape.capacity + snapshot->loops.capacity;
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
    stance_buffer_free(&stretch->tape);
    stance_buffer_free(&stretch->frames);
}

static Stretch *last_stretch(const Take *take) {
    return take_stretch(take, take_count(take) - 1);
}

static void drop_last_stretch(Take *take) {
    free_stretch(last_stretch(take));
    take->stretches.size -= sizeof(Stretch);
}

static Stretch *stretch_with(const Take *take, int64_t frame) {
    size_t low = 0, high = take_count(take);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(take_stretch(take, middle)->start.moment <= frame ? &low : &high) = middle;
    }
    return take_stretch(take, low);
}

/* ---- Takes ---------------------------------------------------------------------------------- */

void take_free(Take *take) {
    while (take_count(take)) drop_last_stretch(take);
    stance_buffer_free(&take->stretches);
}

size_t take_memory(const Take *take) {
    size_t bytes = take->stretches.capacity;
    for (size_t i = 0; i < take_count(take); i++) {
        const Stretch *stretch = take_stretch(take, i);
        bytes +=
            snapshot_memory(&stretch->start) + stretch->tape.capacity + stretch->frames.capacity;
    }
    return bytes;
}

void take_start_stretch(Take *take, Snapshot snapshot) {
    if (take_count(take) && frame_count(last_stretch(take)) == 0) drop_last_stretch(take);
    if (take_count(take)) buffer_fit(&last_stretch(take)->tape);
    buffer_add(&take->stretches, &(Stretch){.start = snapshot}, sizeof(Stretch));
}

int64_t take_first(const Take *take) {
    return take_stretch(take, 0)->start.moment;
}

int64_t take_end(const Take *take) {
    return last_stretch(take)->start.moment + (int64_t)frame_count(last_stretch(take));
}

void take_add_frame(Take *take, const Buffer *tape, size_t recorded) {
    Stretch *stretch = last_stretch(take);
    buffer_add(&stretch->tape, tape->bytes, tape->size);
    buffer_add(&stretch->frames, &(FrameEnd){stretch->tape.size, recorded}, sizeof(FrameEnd));
}

void take_extend_frame(Take *take, const Buffer *tape, size_t recorded) {
    int64_t frame = take_end(take) - 1;
    if (frame < take_first(take)) return;
    Stretch *stretch = stretch_with(take, frame);
    buffer_add(&stretch->tape, tape->bytes, tape->size);
    *end_of(stretch, frame) = (FrameEnd){stretch->tape.size, recorded};
}

Reader take_frame(const Take *take, int64_t frame) {
    const Stretch *stretch = stretch_with(take, frame);
    Reader cursor = reader_of(&stretch->tape, start_of(stretch, frame));
    cursor.end = cursor.at + (end_of(stretch, frame)->at - start_of(stretch, frame));
    return cursor;
}

size_t take_recorded(const Take *take, int64_t frame) {
    return end_of(stretch_with(take, frame), frame)->recorded;
}

const Snapshot *take_snapshot_for(const Take *take, int64_t moment) {
    for (size_t i = take_count(take); i-- > 0;) {
        const Snapshot *snapshot = &take_stretch(take, i)->start;
        if (snapshot->moment <= moment && snapshot->tape.size) return snapshot;
    }
    return NULL;
}

void take_drop_first_stretch(Take *take) {
    free_stretch(take_stretch(take, 0));
    take->stretches.size -= sizeof(Stretch);
    memmove(take_stretch(take, 0), take_stretch(take, 1), take->stretches.size);
}

void take_cut(Take *take, int64_t moment) {
    while (last_stretch(take)->start.moment > moment) drop_last_stretch(take);
    Stretch *stretch = last_stretch(take);
    stretch->tape.size = start_of(stretch, moment);
    stretch->frames.size = (size_t)(moment - stretch->start.moment) * sizeof(FrameEnd);
}

void take_splice(Take *take, Take *other) {
    take_cut(take, take_first(other));
    if (frame_count(last_stretch(take)) == 0) drop_last_stretch(take);
    buffer_add(&take->stretches, other->stretches.bytes, other->stretches.size);
    stance_buffer_free(&other->stretches);
}
