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
    int halvings;     /* times the speed was halved */
    int64_t loop_end; /* used if after the origin; otherwise a loop runs to the end */
    bool seeking;     /* towards `goal`, which may take several calls of playback_work */
    int64_t goal;
    PickedPress press;

    /* The owner acts on these and resets them. */
    bool step_due;          /* play one live frame, although paused */
    int64_t rewritten_from; /* the first frame whose history has changed, or INT64_MAX */
} Playback;

void playback_init(Playback *playback, Timeline *timeline);

/* Goes on with a seek or with measuring a press, for a short while. */
void playback_work(Playback *playback);
bool playback_is_busy(const Playback *playback);

/* Plays a live or recorded frame, and pauses after the last recorded one. */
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
/* Picks the press before (-1) or after (1) the current moment. */
void playback_pick_next_press(Playback *playback, int direction);

/* Back to the present, playing at full speed. */
void playback_release(Playback *playback);

#endif
