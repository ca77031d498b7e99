#include "timeline/history.h"

Keyframe keyframe_copy(const Keyframe *keyframe) {
    Keyframe copy = {.moment = keyframe->moment};
    buffer_add(&copy.snapshot, keyframe->snapshot.bytes, keyframe->snapshot.size);
    buffer_fit(&copy.snapshot);
    return copy;
}

/* ---- A frame -------------------------------------------------------------------------------- */

bool frame_entry_read(Reader *entries, FrameEntry *entry) {
    if (!reader_left(entries)) return false;
    entry->kind = (FrameEntryKind)read_uint(entries);
    entry->bytes = stance_read_text(entries, &entry->size);
    return true;
}

void frame_log_add(FrameLog *log, FrameEntryKind kind, const void *bytes, size_t size) {
    buffer_add_varint(&log->entries, kind);
    buffer_add_varint(&log->entries, size);
    buffer_add(&log->entries, bytes, size);
}

void frame_log_clear(FrameLog *log) {
    log->entries.size = log->observations.size = 0;
    log->has_press = log->is_cut_short = false;
}

void frame_log_free(FrameLog *log) {
    frame_log_clear(log);
    stance_buffer_free(&log->entries);
    stance_buffer_free(&log->observations);
}

/* ---- Segments ------------------------------------------------------------------------------- */

static FrameEnd *end_of(const HistorySegment *segment, int64_t frame) {
    return &segment->frames.items[frame - segment->start.moment];
}

static FrameEnd start_of(const HistorySegment *segment, int64_t frame) {
    return frame == segment->start.moment ? (FrameEnd){0} : *end_of(segment, frame - 1);
}

static void free_segment(HistorySegment *segment) {
    stance_buffer_free(&segment->start.snapshot);
    stance_buffer_free(&segment->entries);
    stance_buffer_free(&segment->observations);
    LIST_FREE(NULL, segment->frames);
}

static void drop_last_segment(History *history) {
    free_segment(history_last_segment(history));
    history->segments.count--;
}

static HistorySegment *segment_with(const History *history, int64_t frame) {
    size_t low = 0, high = history->segments.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(history->segments.items[middle].start.moment <= frame ? &low : &high) = middle;
    }
    return &history->segments.items[low];
}

static FrameEnd append_log(HistorySegment *segment, const FrameLog *log, FrameEnd so_far) {
    buffer_add(&segment->entries, log->entries.bytes, log->entries.size);
    buffer_add(&segment->observations, log->observations.bytes, log->observations.size);
    return (FrameEnd){segment->entries.size, segment->observations.size,
                      so_far.has_press || log->has_press, so_far.is_cut_short || log->is_cut_short};
}

static Reader reader_between(const Buffer *buffer, size_t start, size_t end) {
    Reader reader = reader_of(buffer, start);
    reader.end = reader.at + (end - start);
    return reader;
}

/* ---- Histories ------------------------------------------------------------------------------ */

void history_free(History *history) {
    while (!history_is_empty(history)) drop_last_segment(history);
    LIST_FREE(NULL, history->segments);
}

size_t history_memory(const History *history) {
    size_t bytes = history->segments.capacity * sizeof(HistorySegment);
    for (size_t i = 0; i < history->segments.count; i++) {
        const HistorySegment *segment = &history->segments.items[i];
        bytes += segment->start.snapshot.capacity + segment->entries.capacity +
                 segment->observations.capacity + segment->frames.capacity * sizeof(FrameEnd);
    }
    return bytes;
}

void history_start_segment(History *history, Keyframe keyframe) {
    if (!history_is_empty(history) && history_last_segment(history)->frames.count == 0)
        drop_last_segment(history);
    if (!history_is_empty(history)) {
        buffer_fit(&history_last_segment(history)->entries);
        buffer_fit(&history_last_segment(history)->observations);
    }
    HistorySegment segment = {.start = keyframe};
    LIST_PUSH(history->segments, segment);
}

const Keyframe *history_keyframe_for(const History *history, int64_t moment) {
    for (size_t i = history->segments.count; i-- > 0;) {
        const Keyframe *keyframe = &history->segments.items[i].start;
        if (keyframe->moment <= moment && keyframe->snapshot.size) return keyframe;
    }
    return NULL;
}

int64_t history_first(const History *history) {
    return history->segments.items[0].start.moment;
}

int64_t history_end(const History *history) {
    const HistorySegment *last = history_last_segment(history);
    return last->start.moment + (int64_t)last->frames.count;
}

void history_add_frame(History *history, const FrameLog *log) {
    HistorySegment *segment = history_last_segment(history);
    FrameEnd end = append_log(segment, log, (FrameEnd){0});
    LIST_PUSH(segment->frames, end);
}

void history_extend_frame(History *history, const FrameLog *log) {
    int64_t frame = history_end(history) - 1;
    if (frame < history_first(history)) return;
    HistorySegment *segment = segment_with(history, frame);
    FrameEnd *end = end_of(segment, frame);
    *end = append_log(segment, log, *end);
}

Reader history_entries(const History *history, int64_t frame) {
    const HistorySegment *segment = segment_with(history, frame);
    return reader_between(&segment->entries, start_of(segment, frame).entries,
                          end_of(segment, frame)->entries);
}

Reader history_observations(const History *history, int64_t frame) {
    const HistorySegment *segment = segment_with(history, frame);
    return reader_between(&segment->observations, start_of(segment, frame).observations,
                          end_of(segment, frame)->observations);
}

bool history_has_press(const History *history, int64_t frame) {
    return end_of(segment_with(history, frame), frame)->has_press;
}

bool history_is_cut_short(const History *history, int64_t frame) {
    return end_of(segment_with(history, frame), frame)->is_cut_short;
}

void history_drop_first_segment(History *history) {
    HistorySegment *first = history->segments.items;
    free_segment(first);
    memmove(first, first + 1, --history->segments.count * sizeof *first);
}

void history_cut(History *history, int64_t moment) {
    while (history_last_segment(history)->start.moment > moment) drop_last_segment(history);
    HistorySegment *segment = history_last_segment(history);
    FrameEnd end = start_of(segment, moment);
    segment->entries.size = end.entries;
    segment->observations.size = end.observations;
    segment->frames.count = (size_t)(moment - segment->start.moment);
}

void history_splice(History *history, History *other) {
    history_cut(history, history_first(other));
    if (history_last_segment(history)->frames.count == 0) drop_last_segment(history);
    for (size_t i = 0; i < other->segments.count; i++)
        LIST_PUSH(history->segments, other->segments.items[i]);
    LIST_FREE(NULL, other->segments);
}
