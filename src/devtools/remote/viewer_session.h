/* One attached viewer, as the game sees it. This is the only reader of what a viewer sends. */
#ifndef STANCE_VIEWER_SESSION_H
#define STANCE_VIEWER_SESSION_H

#include "debugger/debug_view.h"
#include "remote/protocol.h"

/* Set `debugger`, and leave the rest zero. It must not be moved once it has read a message. */
typedef struct ViewerSession {
    Debugger *debugger;
    bool is_greeted, has_listed, is_open;
    DebugView view; /* once it is open */
    Box area;
    uint16_t widths[FONT_COUNT][MEASURED_CHARACTERS];
    Buffer text, last_picture;
} ViewerSession;

void viewer_session_close(ViewerSession *session);

/* Acts on a message, and adds any answer to `out`. False if the viewer must be dropped. */
bool viewer_session_read(ViewerSession *session, Reader message, Buffer *out);

/* Lays the tools out, and adds their picture to `out` unless it is the same as the last. */
void viewer_session_picture(ViewerSession *session, Buffer *out);

#endif
