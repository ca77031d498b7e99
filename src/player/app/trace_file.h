/* --trace: a line of JSON for each step, and for each event that caused none. docs/tools.md has the
 * fields. Lines are written whole, so the file can be read while it grows. */
#ifndef STANCE_TRACE_FILE_H
#define STANCE_TRACE_FILE_H

#include <stdio.h>

#include "app/session.h"

/* All zeroes is a closed one, which is safe to flush and close. It must not be moved while open.
 * Each function reports its own errors, and the game plays on without a trace. */
typedef struct TraceFile {
    Session *session;
    const char *path;
    FILE *file;
    Buffer lines; /* not yet written */
} TraceFile;

bool trace_file_open(TraceFile *trace, Session *session, const char *path);
void trace_file_flush(TraceFile *trace);
void trace_file_close(TraceFile *trace);

#endif
