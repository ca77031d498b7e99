/* A run as the timeline's game. A frame's input is its records, and a snapshot is the session's.
 *
 * Files are outside rewinds. The past writes none, and on taking over `storage`, the settings and
 * the slots are again the present's. A run that is headless, a replay or without tools keeps no
 * history, and timeline_frame is then just run_frame. */
#ifndef STANCE_RUN_TIMELINE_H
#define STANCE_RUN_TIMELINE_H

#include "app/run.h"
#include "timeline/timeline.h"

/* It may not move while it is open. */
typedef struct RunTimeline {
    Run *run;
    Timeline *timeline;
    Buffer present_slots, present_slot_names, present_settings; /* kept while away */
} RunTimeline;

/* Opens `timeline`. The run need not have started: timeline_after_edit looks again. */
void run_timeline_open(RunTimeline *adapter, Timeline *timeline, Run *run, size_t max_memory);
void run_timeline_close(RunTimeline *adapter);

/* Passes a record between frames, as the inspector does. In the past, it takes over first. */
void run_timeline_dispatch(RunTimeline *adapter, const Record *record);

#endif
