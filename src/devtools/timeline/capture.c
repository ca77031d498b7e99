/* Following the present: frames go onto the take as they are played, and old ones come off it.
 *
 * What was played gets half of the memory, since a retake may grow as large. */
#include "timeline/capture.h"

/* A snapshot costs about its size, and a frame of a large game about as much as a few thousand
 * bytes of one. So spacing by size keeps both the cost and the catching up of a seek small. */
enum { BYTES_A_FRAME = 64, LEAST_SPACING = 30, USUAL_MAX_SPACING = 900 };

enum { PROMISED_SECONDS = 60, LARGEST_SNAPSHOT_SHARE = 8 };

static int64_t frames_in(const Timeline *timeline, int seconds) {
    int64_t dt = timeline->run->options->dt;
    return (int64_t)seconds * STANCE_TICKS_PER_SECOND / (dt > 0 ? dt : 1) + 1;
}

int64_t timeline_end(const Timeline *timeline) {
    return timeline_is_kept(timeline) ? history_end(&timeline->played) : timeline->moment;
}

int64_t timeline_first(const Timeline *timeline) {
    const History *played = &timeline->played;
    for (size_t i = 0; i < take_count(played); i++)
        if (history_stretch(played, i)->start.records.size)
            return history_stretch(played, i)->start.moment;
    return timeline_end(timeline);
}

double timeline_frame_seconds(const Timeline *timeline) {
    return (double)timeline->run->options->dt / STANCE_TICKS_PER_SECOND;
}

bool timeline_has_press(const Timeline *timeline, int64_t frame) {
    Reader cursor = history_frame(&timeline->played, frame);
    for (Record record; record_read(&cursor, &record) && record.kind != RECORD_UPDATE;)
        if (record.kind == RECORD_PRESS || record.kind == RECORD_PRESS_ACTION) return true;
    return false;
}

bool timeline_branch(const Timeline *timeline, int64_t *first, int64_t *end) {
    if (take_count(&timeline->branch) == 0) return false;
    *first = history_first(&timeline->branch);
    *end = history_end(&timeline->branch);
    return true;
}

bool timeline_is_catching_up(const Timeline *timeline) {
    return timeline->run->session.silent;
}

static size_t played_memory(const Timeline *timeline) {
    return history_memory(&timeline->played) + slot_history_memory(&timeline->slot_history);
}

size_t timeline_memory(const Timeline *timeline) {
    size_t bytes = played_memory(timeline) + history_memory(&timeline->branch) +
                   slot_history_memory(&timeline->branch_shelf) + snapshot_memory(&timeline->mark);
    for (size_t i = 0; i < MAX_STONES; i++) bytes += snapshot_memory(&timeline->stones[i]);
    return bytes;
}

/* ---- Snapshots ------------------------------------------------------------------------------ */

static int64_t spacing_for(const Timeline *timeline, size_t size) {
    int64_t spacing = (int64_t)(size / BYTES_A_FRAME);
    if (spacing < LEAST_SPACING) spacing = LEAST_SPACING;
    if (spacing > USUAL_MAX_SPACING) spacing = USUAL_MAX_SPACING;
    double share = (double)size / ((double)timeline->most_memory / 4);
    int64_t to_fit = (int64_t)(share * (double)frames_in(timeline, PROMISED_SECONDS));
    return spacing > to_fit ? spacing : to_fit;
}

Keyframe capture_snapshot(Timeline *timeline) {
    Session *session = &timeline->run->session;
    Keyframe snapshot = {.moment = timeline->moment};
    /* Restoring forgets an error, so such a moment is reached by playing into it. */
    if (stance_tools_play_fault(session->host)) return snapshot;
    size_t largest = timeline->most_memory / LARGEST_SNAPSHOT_SHARE;
    timeline->trouble.size = 0;
    if (!router_snapshot(&session->router, &snapshot.records)) {
        buffer_print(&timeline->trouble, "%s", stance_error(session->host));
    } else if (snapshot.records.size > largest) {
        buffer_print(&timeline->trouble, "a save of the game takes %zu KiB, and the limit is %zu",
                     snapshot.records.size >> 10, largest >> 10);
    } else {
        timeline->spacing = spacing_for(timeline, snapshot.records.size);
        buffer_fit(&snapshot.records);
        media_note_loops(session->media, &snapshot.loops);
        return snapshot;
    }
    /* A failure can cost as much as a snapshot, and tells nothing of its size. */
    if (timeline->spacing < USUAL_MAX_SPACING / 2) timeline->spacing *= 2;
    snapshot_free(&snapshot);
    return snapshot;
}

bool capture_is_due(const Timeline *timeline, const History *history) {
    const Stretch *last = history_stretch(history, take_count(history) - 1);
    return timeline->moment - last->start.moment >= timeline->spacing ||
           last->records.size > timeline->most_memory / LARGEST_SNAPSHOT_SHARE;
}

/* ---- The present ---------------------------------------------------------------------------- */

static bool must_drop_first(const Timeline *timeline) {
    const History *played = &timeline->played;
    if (take_count(played) < 2) return false;
    if (history_stretch(played, 0)->start.records.size == 0) return true; /* nothing leads there */
    if (played_memory(timeline) > timeline->most_memory / 2) return true;
    int64_t rest = timeline->moment - history_stretch(played, 1)->start.moment;
    return rest >= frames_in(timeline, TIMELINE_SECONDS);
}

void capture_start_stretch(Timeline *timeline) {
    History *played = &timeline->played;
    if (timeline->passed.size)
        history_extend_frame(played, &timeline->passed, timeline->run->recording.records.size);
    timeline->passed.size = 0;
    history_start_stretch(played, capture_snapshot(timeline));
    while (must_drop_first(timeline)) {
        history_drop_first_stretch(played);
        slot_history_trim(&timeline->slot_history, history_first(played));
    }
}

void capture_frame(Timeline *timeline) {
    Run *run = timeline->run;
    size_t shelved = timeline->slot_history.saves.size;
    run_frame(run);
    timeline->moment++;
    if (!timeline_is_kept(timeline)) return;
    if (run->recordings != timeline->recordings) timeline->recorded_from = timeline->moment;
    timeline->recordings = run->recordings;
    history_add_frame(&timeline->played, &timeline->passed, run->recording.records.size);
    timeline->passed.size = 0;
    bool is_full = timeline->slot_history.saves.size != shelved &&
                   played_memory(timeline) > timeline->most_memory / 2;
    if (is_full || capture_is_due(timeline, &timeline->played)) capture_start_stretch(timeline);
}

static void shelve(void *context, const char *slot) {
    Timeline *timeline = context;
    const void *bytes;
    size_t size;
    if (stance_save(timeline->run->session.host, &bytes, &size) != STANCE_OK) return;
    if (!slot_history_find(&timeline->slot_history, slot, INT64_MAX)) {
        Buffer old = {0};
        save_store_read_slot(&timeline->run->store, slot, &old);
        slot_history_put(&timeline->slot_history, slot, -1, old.bytes, old.size);
        stance_buffer_free(&old);
    }
    slot_history_put(&timeline->slot_history, slot, timeline->moment, bytes, size);
}

/* ---- Opening and closing -------------------------------------------------------------------- */

void capture_forget_branch(Timeline *timeline) {
    history_free(&timeline->branch);
    slot_history_free(&timeline->branch_shelf);
    difference_free(&timeline->difference);
    for (size_t i = 0; i < MAX_STONES; i++) snapshot_free(&timeline->stones[i]);
}

void capture_forget_absence(Timeline *timeline) {
    capture_forget_branch(timeline);
    snapshot_free(&timeline->mark);
    stance_buffer_free(&timeline->present.recording);
    stance_buffer_free(&timeline->present.unrecorded);
    stance_buffer_free(&timeline->present.slots);
    timeline->away = timeline->present.edited = false;
}

void timeline_close(Timeline *timeline) {
    if (!timeline->run) return;
    timeline->run->session.router.copy = NULL;
    timeline->run->store.before_save = NULL;
    capture_forget_absence(timeline);
    history_free(&timeline->played);
    slot_history_free(&timeline->slot_history);
    stance_buffer_free(&timeline->passed);
    stance_buffer_free(&timeline->trouble);
}

void capture_follow_conf(Timeline *timeline) {
    Run *run = timeline->run;
    if (!run->started || run->options->replay || run->options->given & FLAG_HEADLESS ||
        !stance_tools_conf(run->session.host)->tools) {
        timeline_close(timeline);
        return;
    }
    run->session.router.copy = &timeline->passed;
    run->store.before_save = shelve;
    run->store.context = timeline;
    timeline->fresh_from = timeline->recorded_from = timeline->moment;
    timeline->recordings = run->recordings;
    capture_start_stretch(timeline);
}

void timeline_open(Timeline *timeline, Run *run, size_t most_memory) {
    *timeline = (Timeline){.run = run, .most_memory = most_memory, .spacing = LEAST_SPACING};
    capture_follow_conf(timeline);
}
