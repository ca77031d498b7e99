/* --profile: what callbacks cost, in the Trace Event format that Perfetto and Chrome open.
 *
 * Each update and each draw is one slice. Within it lie its machines, their states and their
 * callbacks, costliest first, each as long as all its calls together. So the file grows with the
 * frames, and not with the number of entities. */
#ifndef STANCE_PROFILE_FILE_H
#define STANCE_PROFILE_FILE_H

#include <stdio.h>

#include "app/session.h"
#include "profile/profile.h"

/* All zeroes is a closed one, which is safe to close. It must not be moved while open. Each
 * function reports its own errors, and the game plays on without a profile. */
typedef struct ProfileFile {
    Session *session;
    const char *path;
    FILE *file;
    Buffer text;       /* not yet written */
    double origin;     /* the start of the first callback */
    Profile costs;     /* of the batch under way */
    uint64_t batch;    /* as in stance_timing */
    double start, end; /* of that batch */
    double game_time;  /* at its end */
    bool is_drawing;
} ProfileFile;

bool profile_file_open(ProfileFile *profile, Session *session, const char *path);

/* Call it before the host is destroyed. */
void profile_file_close(ProfileFile *profile);

#endif
