/* Offers a debugger to `stance attach`. It has no thread, and is served from the game's frames.
 *
 * A viewer cannot hold the game up: nothing waits for it, it gets a few milliseconds of a frame at
 * most, and a picture is made only once it has received the previous one. A viewer that
 * disconnects, falls silent or sends a malformed message is dropped, along with its breakpoints and
 * its pause. */
#ifndef STANCE_DEBUG_SERVER_H
#define STANCE_DEBUG_SERVER_H

#include "remote/connection.h"
#include "remote/viewer_session.h"

enum { MAX_VIEWERS = 8 };

typedef struct AttachedViewer {
    Connection connection;
    ViewerSession session;
    double last_heard, next_picture; /* in real seconds */
} AttachedViewer;

/* All zeroes is a closed server, which every function here accepts. */
typedef struct DebugServer {
    Debugger *debugger;
    ChannelListener *listener;
    AttachedViewer *viewers[MAX_VIEWERS];
    size_t viewer_count;
    double next_accept; /* in real seconds */
} DebugServer;

/* Returns NULL, or why it cannot listen. A NULL `name` means the program's. */
const char *debug_server_open(DebugServer *server, Debugger *debugger, const char *name);
void debug_server_close(DebugServer *server);

/* Call both once a frame, with debugger_update between them. */
void debug_server_receive(DebugServer *server);
void debug_server_send(DebugServer *server);

#endif
