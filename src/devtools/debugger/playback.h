/* The user's controls over a timeline: pause, speed, loop, and the seek that is under way. */
#ifndef STANCE_PLAYBACK_H
#define STANCE_PLAYBACK_H

#include "timeline/timeline.h"

/* A press on the bar, and the frames in which it would have led to the same states. */
typedef struct PickedPress {
    bool is_picked, is_measured;
    int64_t frame, first, last;
} PickedPress;

typedef struct Playback {
    Timeline *timeline;
    bool paused, looping;
    int halvings;     /* of the speed */
    int64_t loop_end; /* if it lies after the origin; else a loop runs to the end */
    bool seeking;     /* towards `goal`, which may take several calls of playback_work */
    int64_t goal;
    PickedPress press;

    /* For its owner to act on, and reset. */
    bool step_due;          /* one live frame, though it is paused */
    int64_t rewritten_from; /* frames from here on are no longer as they were; or INT64_MAX */
} Playback;

void playback_init(Playback *playback, Timeline *timeline);

/* Goes on with a seek or with measuring a press, for a short while. */
void playback_work(Playback *playback);
bool playback_is_busy(const Playback *playback);

/* Plays a frame, live or of the past, and pauses at the end of the past. */
void playback_frame(Playback *playback);

/* Call it in place of timeline_after_edit. */
void playback_after_edit(Playback *playback);

/* Makes this moment the present. Call it before changing the game by hand. */
void playback_settle(Playback *playback);

int64_t playback_loop_end(const Playback *playback);

/* ---- What the user can ask for -------------------------------------------------------------- */

void playback_toggle_pause(Playback *playback);
void playback_toggle_loop(Playback *playback);
void playback_slow_down(Playback *playback);
void playback_take_over(Playback *playback);

/* These pause. */
void playback_seek(Playback *playback, int64_t moment);
void playback_step(Playback *playback, int64_t frames);
void playback_return(Playback *playback);
void playback_pick_press(Playback *playback, int64_t frame);
/* The one before or after where the game is, for -1 or 1. */
void playback_pick_next_press(Playback *playback, int direction);

/* Back to the present, playing at full speed. */
void playback_release(Playback *playback);

#endif
