/* Leaving the present, moving about the past, playing it again under new code, and coming back.
 *
 * A seek follows the played history up to the start of a branch, and then the branch. Past the
 * branch's end, it replays the recorded input, which extends the branch. */
#include "timeline/seek.h"

#include <math.h>

#include "system.h"
#include "timeline/capture.h"

enum { SEEK_CACHE_SPACING = 20 };

static bool is_in_branch(const Timeline *timeline, int64_t moment) {
    return !history_is_empty(&timeline->branch) && moment >= history_first(&timeline->branch);
}

int64_t timeline_origin(const Timeline *timeline) {
    int64_t moment = timeline->seek_end.moment;
    return is_in_branch(timeline, moment) ? history_first(&timeline->branch) : moment;
}

/* ---- Frames of the past --------------------------------------------------------------------- */

void seek_play_entries(Timeline *timeline, Reader entries, const Buffer *input) {
    const TimelineGame *game = &timeline->game;
    for (FrameEntry entry; frame_entry_read(&entries, &entry);) {
        if (entry.kind == FRAME_CHANGE) {
            game->apply(game->context, entry.bytes, entry.size);
        } else if (input) {
            game->step(game->context, input->bytes, input->size);
        } else {
            game->step(game->context, entry.bytes, entry.size);
        }
    }
}

/* A keyframe that only speeds up seeks. It is dropped if memory is short, to leave room for
 * frames. */
static Keyframe optional_keyframe(Timeline *timeline) {
    Keyframe keyframe = capture_keyframe(timeline);
    if (timeline_memory(timeline) + keyframe.snapshot.capacity > timeline->max_memory / 4 * 3)
        stance_buffer_free(&keyframe.snapshot);
    return keyframe;
}

static bool has_room(Timeline *timeline) {
    if (timeline_memory(timeline) < timeline->max_memory / 8 * 7) return true;
    timeline->trouble.size = 0;
    buffer_print(&timeline->trouble, "there is no memory to play further under the new code");
    return false;
}

static void extend_branch(Timeline *timeline, int64_t frame) {
    FrameLog *log = &timeline->pending;
    Reader entries = history_entries(&timeline->played, frame);
    buffer_add(&log->entries, entries.at, reader_left(&entries));
    log->has_press = history_has_press(&timeline->played, frame);
    history_add_frame(&timeline->branch, log);
    difference_compare_frame(&timeline->difference, &timeline->descriptions, &timeline->played,
                             &timeline->branch, frame);
    if (capture_is_due(timeline, &timeline->branch))
        history_start_segment(&timeline->branch, optional_keyframe(timeline));
}

static bool play_past_frame(Timeline *timeline) {
    int64_t frame = timeline->moment;
    if (frame == timeline_end(timeline) || capture_has_failed(timeline)) return false;
    bool is_new = is_in_branch(timeline, frame) && frame == history_end(&timeline->branch);
    if (is_new && !has_room(timeline)) return false;
    frame_log_clear(&timeline->pending);
    seek_play_entries(timeline, history_entries(&timeline->played, frame), NULL);
    timeline->moment++;
    capture_end_frame(timeline);
    if (is_new) extend_branch(timeline, frame);
    frame_log_clear(&timeline->pending);
    return true;
}

/* ---- Seeking -------------------------------------------------------------------------------- */

bool seek_leave_present(Timeline *timeline) {
    if (timeline_first(timeline) == timeline->moment) return false;
    timeline_add_keyframe(timeline); /* this may evict the oldest segment */
    if (timeline_first(timeline) == timeline->moment) return false;
    if (timeline->game.leave_present) timeline->game.leave_present(timeline->game.context);
    timeline->away = true;
    return true;
}

bool seek_restore(Timeline *timeline, const Keyframe *keyframe) {
    const TimelineGame *game = &timeline->game;
    bool was_catching_up = timeline->catching_up;
    Buffer why = {0};
    timeline->catching_up = true;
    bool restored =
        game->restore(game->context, keyframe->snapshot.bytes, keyframe->snapshot.size, &why);
    timeline->catching_up = was_catching_up;
    frame_log_clear(&timeline->pending);
    description_cache_clear(&timeline->description_cache);
    timeline->budget = (ObservationBudget){0};
    if (restored) {
        timeline->moment = keyframe->moment;
        stance_buffer_free(&why);
    } else {
        stance_buffer_free(&timeline->trouble);
        timeline->trouble = why;
    }
    return restored;
}

static const Keyframe *keyframe_for(const Timeline *timeline, int64_t moment) {
    const Keyframe *best = history_keyframe_for(&timeline->branch, moment);
    if (!best) {
        int64_t last = is_in_branch(timeline, moment) ? history_first(&timeline->branch) : moment;
        best = history_keyframe_for(&timeline->played, last);
    }
    for (size_t i = 0; i < SEEK_CACHE_SIZE; i++) {
        const Keyframe *cached = &timeline->seek_cache[i];
        if (cached->snapshot.size && cached->moment <= moment && cached->moment > best->moment)
            best = cached;
    }
    return best;
}

static void cache_keyframe(Timeline *timeline, int64_t goal) {
    int64_t left = goal - timeline->moment;
    if (left == 0 || left > (int64_t)SEEK_CACHE_SIZE * SEEK_CACHE_SPACING) return;
    if (timeline->moment % SEEK_CACHE_SPACING != 0) return;
    Keyframe *cached =
        &timeline->seek_cache[timeline->moment / SEEK_CACHE_SPACING % SEEK_CACHE_SIZE];
    stance_buffer_free(&cached->snapshot);
    *cached = optional_keyframe(timeline);
}

/* Unless `afresh`, plays on from the current moment when that is nearer than any keyframe. */
static bool go_to(Timeline *timeline, int64_t goal, bool afresh, double seconds) {
    double deadline = stance_system_clock() + seconds;
    const Keyframe *start = keyframe_for(timeline, goal);
    afresh |= goal < timeline->moment || start->moment > timeline->moment;
    timeline->catching_up = true;
    bool going = !afresh || seek_restore(timeline, start);
    while (going && timeline->moment < goal) {
        going = play_past_frame(timeline);
        if (going) cache_keyframe(timeline, goal);
        if (stance_system_clock() > deadline) break;
    }
    timeline->catching_up = false;
    return !going || timeline->moment == goal;
}

void seek_afresh(Timeline *timeline, int64_t moment) {
    go_to(timeline, moment, true, INFINITY);
}

static void set_seek_end(Timeline *timeline, int64_t moment) {
    stance_buffer_free(&timeline->seek_end.snapshot);
    timeline->seek_end.moment = moment;
}

bool timeline_seek(Timeline *timeline, int64_t moment, double seconds) {
    bool leaving = !timeline->away;
    if (leaving && (moment >= timeline->moment || !seek_leave_present(timeline))) return true;
    if (moment < timeline_first(timeline)) moment = timeline_first(timeline);
    if (moment > timeline_end(timeline)) moment = timeline_end(timeline);
    bool arrived = go_to(timeline, moment, leaving, seconds);
    set_seek_end(timeline, timeline->moment);
    if (!arrived || is_in_branch(timeline, timeline->moment)) return arrived;
    /* Keep an earlier error message, even if this snapshot succeeds. */
    Buffer earlier = timeline->trouble;
    timeline->trouble = (Buffer){0};
    timeline->seek_end = capture_keyframe(timeline);
    stance_buffer_free(earlier.size ? &timeline->trouble : &earlier);
    if (earlier.size) timeline->trouble = earlier;
    return true;
}

/* ---- Branches ------------------------------------------------------------------------------- */

static const Keyframe *origin_of(const Timeline *timeline) {
    return is_in_branch(timeline, timeline->seek_end.moment)
               ? &timeline->branch.segments.items[0].start
               : &timeline->seek_end;
}

void timeline_again(Timeline *timeline) {
    if (!timeline->away) return;
    const Keyframe *origin = origin_of(timeline);
    if (origin->snapshot.size) {
        seek_restore(timeline, origin);
    } else {
        seek_afresh(timeline, origin->moment);
    }
}

/* Reuses the origin's first snapshot, so that each edit replays from the same state. */
static void start_branch(Timeline *timeline) {
    Keyframe origin = keyframe_copy(origin_of(timeline));
    capture_drop_branch(timeline);
    history_start_segment(&timeline->branch, origin);
    set_seek_end(timeline, origin.moment);
}

bool timeline_frame(Timeline *timeline) {
    if (!timeline->away) {
        if (timeline->game.play_live) timeline->game.play_live(timeline->game.context);
        return true;
    }
    bool is_old = timeline->moment < timeline->fresh_from;
    if (is_old && !is_in_branch(timeline, timeline->moment) && !capture_has_failed(timeline))
        start_branch(timeline);
    return play_past_frame(timeline);
}

void timeline_after_edit(Timeline *timeline) {
    const TimelineGame *game = &timeline->game;
    description_cache_clear(&timeline->description_cache);
    press_band_free(&timeline->band);
    if (timeline->away) {
        timeline->fresh_from = timeline_end(timeline);
        if (!game->wants_history || game->wants_history(game->context)) {
            start_branch(timeline);
            timeline_again(timeline);
            return;
        }
        timeline_return(timeline);
    }
    capture_restart(timeline);
}

/* ---- Coming back ---------------------------------------------------------------------------- */

static void drop_future(Timeline *timeline) {
    if (is_in_branch(timeline, timeline->moment)) {
        timeline->fresh_from = history_first(&timeline->branch);
        history_cut(&timeline->branch, timeline->moment);
        history_splice(&timeline->played, &timeline->branch);
    }
    history_cut(&timeline->played, timeline->moment);
    if (timeline->fresh_from > timeline->moment) timeline->fresh_from = timeline->moment;
}

void timeline_take_over(Timeline *timeline) {
    if (!timeline->away) return;
    bool is_present =
        timeline->moment == timeline_end(timeline) && !is_in_branch(timeline, timeline->moment);
    if (!is_present) press_band_free(&timeline->band);
    drop_future(timeline);
    capture_drop_branch(timeline);
    set_seek_end(timeline, timeline->moment);
    frame_log_clear(&timeline->pending);
    timeline->away = false;
    if (timeline->game.take_over) timeline->game.take_over(timeline->game.context, is_present);
    timeline_add_keyframe(timeline);
}

void timeline_return(Timeline *timeline) {
    if (!timeline->away) return;
    capture_drop_branch(timeline);
    seek_afresh(timeline, timeline_end(timeline));
    timeline_take_over(timeline);
}

void timeline_apply(Timeline *timeline, const void *change, size_t size) {
    timeline_take_over(timeline);
    if (timeline_is_kept(timeline)) frame_log_add(&timeline->pending, FRAME_CHANGE, change, size);
    timeline->game.apply(timeline->game.context, change, size);
}
