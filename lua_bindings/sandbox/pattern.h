/* Matches Lua's string patterns, with the results and the errors of Lua's own matcher. Unlike that
 * one it counts its work, so the watchdog can stop a search that would take years. */
#ifndef STANCE_PATTERN_H
#define STANCE_PATTERN_H

#include <lua.h>
#include <stddef.h>

enum { MAX_CAPTURES = 32 };

typedef enum CaptureKind { CAPTURE_OPEN, CAPTURE_TEXT, CAPTURE_POSITION } CaptureKind;

typedef struct PatternCapture {
    CaptureKind kind;
    const char *start, *end;
} PatternCapture;

/* Both strings are followed by a NUL, as Lua's are. */
typedef struct PatternSearch {
    lua_State *lua;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end; /* without a leading '^' that anchors it */
    int depth;
    int capture_count;
    PatternCapture captures[MAX_CAPTURES];
} PatternSearch;

/* Matches the pattern starting exactly at `at`. Returns where the match ends, or NULL. */
const char *stance_pattern_match(PatternSearch *search, const char *at);

#endif
