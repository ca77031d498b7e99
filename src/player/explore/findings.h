/* Reports what was found: a paragraph on the standard output, and an input file that shows it. */
#ifndef STANCE_FINDINGS_H
#define STANCE_FINDINGS_H

#include "explore/playtest.h"

typedef enum FindingKind {
    FINDING_ERROR,
    FINDING_DESYNC,
    FINDING_STUCK,
    FINDING_GOAL,
    FINDING_KINDS
} FindingKind;

typedef struct Findings {
    const PlaytestSetup *setup;
    const char *folder;
    Buffer start_path; /* of the save that the input starts from, or empty */
    size_t counts[FINDING_KINDS];
    IndexMap sightings;  /* by key */
    bool has_failed;     /* a file could not be written */
    bool shows_progress; /* a progress line is on the terminal */
} Findings;

/* Makes the folder, and removes the input files that an earlier exploration wrote there. It says
 * why if it fails. */
bool findings_open(Findings *findings);
void findings_free(Findings *findings);

/* Counts a sighting of the fault with this key. False if it is already reported, or has failed to
 * reproduce so often that another replay is not worthwhile. */
bool findings_should_confirm(Findings *findings, uint64_t key);

bool findings_has_reported(const Findings *findings, uint64_t key);

/* Marks a key as reported, for another symptom of a known fault. */
void findings_mark_reported(Findings *findings, uint64_t key);

/* `text` has no trailing newline. */
void findings_report(Findings *findings, FindingKind kind, uint64_t key, const InputTrack *track,
                     const char *text);

/* To the standard error. On a terminal each line takes the last one's place; NULL removes it. */
void findings_show_progress(Findings *findings, const char *line);

/* Adds "1.25 s (frame 75)". */
void add_moment(Buffer *text, size_t frames);

#endif
