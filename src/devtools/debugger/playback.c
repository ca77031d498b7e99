#include "debugger/playback.h"

/* Seconds of work per call, so that the window stays responsive and shows a seek's progress. */
#define LONGEST_WORK 0.05

enum { MAX_HALVINGS = 3 };

void playback_init(Playback *playback, Timeline *timeline) {
    *playback = (Playback){.timeline = timeline, .rewritten_from = INT64_MAX};
}

static void mark_rewritten(Playback *playback, int64_t frame) {
    if (frame < playback->rewritten_from) playback->rewritten_from = frame;
}

static void stop_work(Playback *playback) {
    playback->seeking = playback->press.is_picked = false;
}

bool playback_is_busy(const Playback *playback) {
    return playback->seeking || (playback->press.is_picked && !playback->press.is_measured);
}

void playback_work(Playback *playback) {
    PickedPress *press = &playback->press;
    if (playback->seeking) {
        playback->seeking = !timeline_seek(playback->timeline, playback->goal, LONGEST_WORK);
    } else if (playback_is_busy(playback)) {
        press->is_measured = timeline_press_band(playback->timeline, press->frame, LONGEST_WORK,
                                                 &press->first, &press->last);
    }
}

/* ---- Playing -------------------------------------------------------------------------------- */

int64_t playback_loop_end(const Playback *playback) {
    return playback->loop_end > timeline_origin(playback->timeline)
               ? playback->loop_end
               : timeline_end(playback->timeline);
}

void playback_frame(Playback *playback) {
    Timeline *timeline = playback->timeline;
    playback->press.is_picked = false;
    if (playback->looping && timeline->moment >= playback_loop_end(playback))
        timeline_again(timeline);
    if (!timeline_frame(timeline)) playback->paused = true;
}

void playback_after_edit(Playback *playback) {
    stop_work(playback);
    timeline_after_edit(playback->timeline);
    playback->looping &= playback->timeline->away;
    if (playback->timeline->away) playback->paused = false;
}

void playback_settle(Playback *playback) {
    stop_work(playback);
    if (!playback->timeline->away) return;
    playback->looping = false;
    mark_rewritten(playback, playback->timeline->moment);
    timeline_take_over(playback->timeline);
}

void playback_take_over(Playback *playback) {
    playback_settle(playback);
    playback->paused = false;
}

void playback_toggle_pause(Playback *playback) {
    bool is_at_end = playback->timeline->moment == timeline_end(playback->timeline);
    if (playback->paused && is_at_end && !playback->looping) {
        playback_take_over(playback);
    } else {
        playback->paused = !playback->paused;
    }
}

void playback_slow_down(Playback *playback) {
    playback->halvings = (playback->halvings + 1) % (MAX_HALVINGS + 1);
}

void playback_toggle_loop(Playback *playback) {
    if (!playback->timeline->away) return;
    playback->looping = !playback->looping;
    if (!playback->looping) return;
    playback->loop_end = playback->timeline->moment;
    timeline_again(playback->timeline);
    playback->paused = false;
}

void playback_return(Playback *playback) {
    int64_t first, end;
    stop_work(playback);
    playback->paused = true;
    playback->looping = false;
    if (timeline_branch(playback->timeline, &first, &end)) mark_rewritten(playback, first);
    timeline_return(playback->timeline);
}

void playback_release(Playback *playback) {
    playback_return(playback);
    playback->paused = playback->step_due = false;
    playback->halvings = 0;
}

/* ---- Scrubbing ------------------------------------------------------------------------------ */

void playback_seek(Playback *playback, int64_t moment) {
    int64_t first = timeline_first(playback->timeline), end = timeline_end(playback->timeline);
    playback->goal = moment < first ? first : moment > end ? end : moment;
    playback->paused = playback->seeking = true;
    playback->press.is_picked = false;
}

static int64_t next_moment(const Playback *playback) {
    return playback->seeking ? playback->goal : playback->timeline->moment;
}

void playback_step(Playback *playback, int64_t frames) {
    if (frames > 0 && !playback->timeline->away && !playback->seeking) {
        playback->paused = playback->step_due = true;
    } else {
        playback_seek(playback, next_moment(playback) + frames);
    }
}

void playback_pick_press(Playback *playback, int64_t frame) {
    playback_seek(playback, frame);
    playback->press =
        (PickedPress){.is_picked = true, .frame = frame, .first = frame, .last = frame};
}

void playback_pick_next_press(Playback *playback, int direction) {
    const Timeline *timeline = playback->timeline;
    int64_t first = timeline_first(timeline), end = timeline_end(timeline);
    int64_t frame = next_moment(playback);
    if (direction < 0 || playback->press.is_picked) frame += direction;
    while (frame >= first && frame < end && !timeline_has_press(timeline, frame))
        frame += direction;
    if (frame >= first && frame < end) playback_pick_press(playback, frame);
}
