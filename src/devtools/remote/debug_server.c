#include "remote/debug_server.h"

#include <stdlib.h>

#include "system.h"

#define LONGEST_READ 0.002
/* Looking for a new viewer is a system call, so not every frame does it. */
#define ACCEPT_SECONDS 0.05
/* Pictures come about 30 times a second, and take at most a tenth of the time. */
#define PICTURE_SECONDS 0.03
#define PICTURE_SHARE 10

const char *debug_server_open(DebugServer *server, Debugger *debugger, const char *name) {
    *server = (DebugServer){.debugger = debugger};
    return stance_channel_listen(name, &server->listener);
}

static void drop_viewer(DebugServer *server, size_t index) {
    AttachedViewer *viewer = server->viewers[index];
    server->viewers[index] = server->viewers[--server->viewer_count];
    connection_flush(&viewer->connection);
    connection_close(&viewer->connection);
    viewer_session_close(&viewer->session);
    free(viewer);
}

void debug_server_close(DebugServer *server) {
    while (server->viewer_count) drop_viewer(server, 0);
    stance_channel_stop_listening(server->listener);
    server->listener = NULL;
}

static void accept_viewer(DebugServer *server, double now) {
    Connection connection = {.channel = stance_channel_accept(server->listener),
                             .max_message = MAX_VIEWER_MESSAGE};
    if (!connection.channel) {
        server->next_accept = now + ACCEPT_SECONDS;
        return;
    }
    AttachedViewer *viewer = server->viewer_count < MAX_VIEWERS ? calloc(1, sizeof *viewer) : NULL;
    if (!viewer) {
        message_write_text(&connection.out, MESSAGE_REFUSAL, "it has too many viewers already");
        connection_flush(&connection);
        connection_close(&connection);
        return;
    }
    viewer->connection = connection;
    viewer->session.debugger = server->debugger;
    viewer->last_heard = now;
    server->viewers[server->viewer_count++] = viewer;
}

/* False if it must be dropped. */
static bool read_viewer(AttachedViewer *viewer) {
    Connection *connection = &viewer->connection;
    const Playback *playback = &viewer->session.debugger->playback;
    double now = stance_system_clock();
    connection_receive(connection);
    for (Reader message; connection_next(connection, &message);) {
        viewer->last_heard = now;
        if (!viewer_session_read(&viewer->session, message, &connection->out)) return false;
        /* Messages after a frame step must wait until that frame has played. */
        if (playback->step_due || stance_system_clock() > now + LONGEST_READ) return true;
    }
    return !connection->has_ended && !connection->is_garbled &&
           now - viewer->last_heard < VIEWER_TIMEOUT_SECONDS;
}

void debug_server_receive(DebugServer *server) {
    if (!server->listener) return;
    double now = stance_system_clock();
    if (now >= server->next_accept) accept_viewer(server, now);
    for (size_t i = server->viewer_count; i-- > 0;)
        if (!read_viewer(server->viewers[i])) drop_viewer(server, i);
}

void debug_server_send(DebugServer *server) {
    for (size_t i = 0; i < server->viewer_count; i++) {
        AttachedViewer *viewer = server->viewers[i];
        double start = stance_system_clock();
        if (!connection_flush(&viewer->connection) || start < viewer->next_picture) continue;
        viewer_session_picture(&viewer->session, &viewer->connection.out);
        connection_flush(&viewer->connection);
        double share = (stance_system_clock() - start) * PICTURE_SHARE;
        viewer->next_picture = start + (share > PICTURE_SECONDS ? share : PICTURE_SECONDS);
    }
}
