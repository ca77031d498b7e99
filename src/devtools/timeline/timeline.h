/* The last minutes of a run, to go back to and play again. It needs no window.
 *
 *     run_start(&run);
 *     timeline_open(&timeline, &run, TIMELINE_MEMORY);
 *     timeline_frame(&timeline);        in place of run_frame
 *     timeline_close(&timeline);
 *
 * A run whose options have FLAG_HEADLESS, or whose conf.lua has `tools = false`, keeps none, and
 * timeline_frame is then just run_frame. So two such runs show what keeping one costs.
 *
 * The game is in the present until a seek takes it away. While it is away, frames take their input
 * from what was played, and no file is written. What was played stays as it was until the user
 * takes over: frames that other code plays again go into a retake, which is compared with it. */
#ifndef STANCE_TIMELINE_H
#define STANCE_TIMELINE_H

#include "app/run.h"
#include "storage/slot_history.h"
#include "timeline/difference.h"

#define TIMELINE_MEMORY ((size_t)128 << 20)

enum { TIMELINE_SECONDS = 120, MAX_STONES = 4 };

/* What is outside rewinds, put by while the game is away. */
typedef struct Present {
    Buffer recording, unrecorded; /* the run's */
    Buffer slots;
    bool edited;
} Present;

/* It may not move while it is open. */
typedef struct Timeline {
    Run *run;
    size_t most_memory;
    int64_t moment; /* where the game is */
    Buffer passed;  /* the gate's copy of what has passed since the last frame */
    Buffer trouble; /* why the last snapshot could not be taken or opened; else empty */

    History played; /* empty if no timeline is kept */
    SlotHistory slot_history;
    int64_t spacing;       /* in frames, between snapshots */
    int64_t fresh_from;    /* the code now loaded played all from this moment on */
    int64_t recorded_from; /* the run's recording holds all from this moment on */
    uint64_t recordings;   /* the run's count, when that was true */

    bool away;
    Present present;
    Keyframe mark; /* where the last seek ended */
    History branch;
    SlotHistory branch_shelf;
    Difference difference;
    Keyframe stones[MAX_STONES]; /* left by a seek, so that the next step back is short */
} Timeline;

/* The run need not have started: timeline_after_edit looks again. */
void timeline_open(Timeline *timeline, Run *run, size_t most_memory);
void timeline_close(Timeline *timeline);

static inline bool timeline_is_kept(const Timeline *timeline) {
    return take_count(&timeline->played) > 0;
}

/* The moments that a seek can reach. They are the same if there is nothing to go back to. */
int64_t timeline_first(const Timeline *timeline);
int64_t timeline_end(const Timeline *timeline);

/* While away: the moment from which an edit plays again. */
int64_t timeline_origin(const Timeline *timeline);

double timeline_frame_seconds(const Timeline *timeline);

/* Whether something was pressed in a frame that was played. */
bool timeline_has_press(const Timeline *timeline, int64_t frame);

/* The moments that new code has played. False if it has played none. */
bool timeline_branch(const Timeline *timeline, int64_t *first, int64_t *end);

/* Whether the frame that is running is one that a seek passes through. */
bool timeline_is_catching_up(const Timeline *timeline);

size_t timeline_memory(const Timeline *timeline);

/* Plays a frame, heard and printed. False if the game is away and can go no further. */
bool timeline_frame(Timeline *timeline);

/* Goes to a moment in silence, or as far as the first error. False if it has spent `seconds` of
 * real time, and must be called again to get there. */
bool timeline_seek(Timeline *timeline, int64_t moment, double seconds);

/* While away: goes back to the origin. */
void timeline_again(Timeline *timeline);

/* Makes this moment the present, with no key down, and drops what came after it. */
void timeline_take_over(Timeline *timeline);

/* Goes back to the present as it was played, and drops any retake. */
void timeline_return(Timeline *timeline);

/* Call it after run_after_edit and run_start. While away, it starts a retake at the origin. */
void timeline_after_edit(Timeline *timeline);

#endif
