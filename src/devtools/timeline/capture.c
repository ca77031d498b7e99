/* Adds frames to the history as they are played, and drops old ones. The played history gets half
 * of the memory, since a branch may grow as large. */
#include "timeline/capture.h"

#include "system.h"
#include "ticks.h"

/* A snapshot's cost is proportional to its size, and a large game's frame costs about as much as a
 * few thousand snapshot bytes. So spacing keyframes by size keeps both saving and seeking cheap. */
enum { BYTES_A_FRAME = 64, MIN_SPACING = 30, USUAL_MAX_SPACING = 900 };

/* A C game's save may be small and yet slow. */
enum { PLAY_TO_SAVING_TIME = 200 };

enum { PROMISED_SECONDS = 60, MAX_SNAPSHOT_SHARE = 8 };

bool capture_has_failed(const Timeline *timeline) {
    return timeline->game.has_failed && timeline->game.has_failed(timeline->game.context);
}

int64_t capture_frames_in(const Timeline *timeline, double seconds) {
    int64_t ticks = timeline->game.frame_ticks;
    return (int64_t)(seconds * TICKS_PER_SECOND) / (ticks > 0 ? ticks : 1) + 1;
}

/* ---- Queries -------------------------------------------------------------------------------- */

int64_t timeline_end(const Timeline *timeline) {
    return timeline_is_kept(timeline) ? history_end(&timeline->played) : timeline->moment;
}

int64_t timeline_first(const Timeline *timeline) {
    for (size_t i = 0; i < timeline->played.segments.count; i++) {
        const Keyframe *keyframe = &timeline->played.segments.items[i].start;
        if (keyframe->snapshot.size) return keyframe->moment;
    }
    return timeline_end(timeline);
}

bool timeline_branch(const Timeline *timeline, int64_t *first, int64_t *end) {
    if (history_is_empty(&timeline->branch)) return false;
    *first = history_first(&timeline->branch);
    *end = history_end(&timeline->branch);
    return true;
}

bool timeline_has_press(const Timeline *timeline, int64_t frame) {
    return frame >= timeline_first(timeline) && frame < timeline_end(timeline) &&
           history_has_press(&timeline->played, frame);
}

double timeline_frame_seconds(const Timeline *timeline) {
    return ticks_to_seconds(timeline->game.frame_ticks);
}

size_t timeline_memory(const Timeline *timeline) {
    size_t bytes = history_memory(&timeline->played) + history_memory(&timeline->branch) +
                   timeline->seek_end.snapshot.capacity + timeline->band.start.snapshot.capacity;
    for (size_t i = 0; i < SEEK_CACHE_SIZE; i++) bytes += timeline->seek_cache[i].snapshot.capacity;
    return bytes;
}

/* ---- Keyframes ------------------------------------------------------------------------------ */

static int64_t spacing_for(const Timeline *timeline, size_t size, double seconds) {
    int64_t spacing = (int64_t)(size / BYTES_A_FRAME);
    int64_t by_time = capture_frames_in(timeline, seconds * PLAY_TO_SAVING_TIME);
    if (spacing < by_time) spacing = by_time;
    if (spacing < MIN_SPACING) spacing = MIN_SPACING;
    if (spacing > USUAL_MAX_SPACING) spacing = USUAL_MAX_SPACING;
    double share = (double)size / ((double)timeline->max_memory / 4);
    int64_t to_fit = (int64_t)(share * (double)capture_frames_in(timeline, PROMISED_SECONDS));
    return spacing > to_fit ? spacing : to_fit;
}

Keyframe capture_keyframe(Timeline *timeline) {
    Keyframe keyframe = {.moment = timeline->moment};
    Buffer *snapshot = &keyframe.snapshot;
    /* A restore clears errors, so a failed moment gets no snapshot and is reached by replaying. */
    if (capture_has_failed(timeline)) return keyframe;
    size_t largest = timeline->max_memory / MAX_SNAPSHOT_SHARE;
    timeline->trouble.size = 0;
    double start = stance_system_work_clock();
    bool saved = timeline->game.save(timeline->game.context, snapshot, &timeline->trouble);
    if (saved && snapshot->size <= largest) {
        timeline->spacing =
            spacing_for(timeline, snapshot->size, stance_system_work_clock() - start);
        buffer_fit(snapshot);
        return keyframe;
    }
    if (saved)
        buffer_print(&timeline->trouble, "a save of the game takes %zu KiB, and the limit is %zu",
                     snapshot->size >> 10, largest >> 10);
    /* Back off: a failed save can cost as much as a good one, and gives no size to space by. */
    if (timeline->spacing < USUAL_MAX_SPACING / 2) timeline->spacing *= 2;
    stance_buffer_free(snapshot);
    return keyframe;
}

bool capture_is_due(const Timeline *timeline, const History *history) {
    const HistorySegment *last = history_last_segment(history);
    return timeline->moment - last->start.moment >= timeline->spacing ||
           last->entries.size + last->observations.size > timeline->max_memory / MAX_SNAPSHOT_SHARE;
}

static bool must_drop_first(const Timeline *timeline) {
    const History *played = &timeline->played;
    if (played->segments.count < 2) return false;
    if (played->segments.items[0].start.snapshot.size == 0) return true; /* no seek can reach it */
    if (history_memory(played) > timeline->max_memory / 2) return true;
    int64_t rest = timeline->moment - played->segments.items[1].start.moment;
    return rest >= capture_frames_in(timeline, TIMELINE_SECONDS);
}

static void start_segment(Timeline *timeline) {
    History *played = &timeline->played;
    if (timeline->pending.entries.size && timeline_is_kept(timeline)) {
        capture_end_frame(timeline);
        history_extend_frame(played, &timeline->pending);
    }
    frame_log_clear(&timeline->pending);
    history_start_segment(played, capture_keyframe(timeline));
    while (must_drop_first(timeline)) history_drop_first_segment(played);
}

void timeline_add_keyframe(Timeline *timeline) {
    if (timeline_is_kept(timeline) && !timeline->away) start_segment(timeline);
}

/* ---- Frames --------------------------------------------------------------------------------- */

void capture_end_frame(Timeline *timeline) {
    timeline->pending.is_cut_short = observation_budget_is_spent(timeline->budget);
    observation_budget_add_frame(&timeline->budget);
}

void timeline_add_frame(Timeline *timeline, const void *input, size_t size, bool has_press) {
    timeline->moment++;
    if (!timeline_is_kept(timeline)) return;
    frame_log_add(&timeline->pending, FRAME_INPUT, input, size);
    timeline->pending.has_press = has_press;
    capture_end_frame(timeline);
    history_add_frame(&timeline->played, &timeline->pending);
    frame_log_clear(&timeline->pending);
    if (capture_is_due(timeline, &timeline->played)) start_segment(timeline);
}

static bool has_room_for_observation(const Timeline *timeline) {
    return timeline_is_kept(timeline) && !observation_budget_is_spent(timeline->budget);
}

bool timeline_wants_steps(const Timeline *timeline) {
    return timeline->band.listening || has_room_for_observation(timeline);
}

static void add_observation(Timeline *timeline, Observation observation) {
    observation_write(&timeline->pending.observations, &observation);
    timeline->budget.spent++;
}

void timeline_on_step(void *context, const stance_step *step) {
    Timeline *timeline = context;
    if (timeline->band.listening) {
        press_band_on_step(&timeline->band, step);
    } else if (has_room_for_observation(timeline) && observation_is_wanted_for(step)) {
        add_observation(timeline, observation_of_step(&timeline->description_cache,
                                                      &timeline->descriptions, step));
    }
}

void timeline_on_print(Timeline *timeline, int64_t ticks, uint64_t entity, const char *machine,
                       const char *text) {
    if (has_room_for_observation(timeline))
        add_observation(
            timeline, observation_of_print(&timeline->descriptions, ticks, entity, machine, text));
}

/* ---- Opening and closing -------------------------------------------------------------------- */

void capture_drop_branch(Timeline *timeline) {
    history_free(&timeline->branch);
    difference_free(&timeline->difference);
    for (size_t i = 0; i < SEEK_CACHE_SIZE; i++)
        stance_buffer_free(&timeline->seek_cache[i].snapshot);
}

void timeline_close(Timeline *timeline) {
    capture_drop_branch(timeline);
    press_band_free(&timeline->band);
    history_free(&timeline->played);
    frame_log_free(&timeline->pending);
    string_table_free(&timeline->descriptions);
    description_cache_clear(&timeline->description_cache);
    stance_buffer_free(&timeline->seek_end.snapshot);
    stance_buffer_free(&timeline->trouble);
    timeline->away = false;
}

void capture_restart(Timeline *timeline) {
    const TimelineGame *game = &timeline->game;
    if (!game->save || (game->wants_history && !game->wants_history(game->context))) {
        timeline_close(timeline);
        return;
    }
    timeline->fresh_from = timeline->moment;
    start_segment(timeline);
}

void timeline_open(Timeline *timeline, const TimelineGame *game, size_t max_memory) {
    *timeline = (Timeline){.game = *game, .max_memory = max_memory, .spacing = MIN_SPACING};
    capture_restart(timeline);
}
