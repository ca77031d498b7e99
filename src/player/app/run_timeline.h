/* Adapts a run to the timeline. A frame's input is its records, and a snapshot is the session's.
 *
 * Rewinds do not affect files. Frames of the past write none, and taking over brings back the
 * present's `storage`, settings and slots. A run that is headless, a replay or without tools keeps
 * no history, and timeline_frame is then just run_frame. */
#ifndef STANCE_RUN_TIMELINE_H
#define STANCE_RUN_TIMELINE_H

#include "app/run.h"
#include "timeline/timeline.h"

/* Must not be moved in memory while open. */
typedef struct RunTimeline {
    Run *run;
    Timeline *timeline;
    Buffer present_slots, present_slot_names, present_settings; /* kept while away */
} RunTimeline;

/* Opens `timeline`. The run need not have started: timeline_after_edit checks again. */
void run_timeline_open(RunTimeline *adapter, Timeline *timeline, Run *run, size_t max_memory);
void run_timeline_close(RunTimeline *adapter);

/* Dispatches a record between frames, as for the inspector. In the past, it takes over first. */
void run_timeline_dispatch(RunTimeline *adapter, const Record *record);

#endif
