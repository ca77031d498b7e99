/* What a stance_debug holds. */
#ifndef STANCE_DEBUG_STATE_H
#define STANCE_DEBUG_STATE_H

#include "embed/embedded_game.h"
#include "remote/debug_server.h"

struct stance_debug {
    EmbeddedGame game;
    Debugger debugger;
    DebugServer server;

    bool has_started;
    double left_at;       /* the host's clock when the game was last told not to play */
    uint64_t revision;    /* of the scripts, as last seen */
    unsigned frames_seen; /* for slow motion, which plays one frame in N */

    /* The tools in the game's own window. */
    bool is_shown;
    DebugView view;
    Box area;
    stance_debug_shape shape; /* the last shape returned to the game */
};

/* Records the frame that the game has just played. The user may only act between frames. */
void debug_end_live_frame(stance_debug *debug);

#endif
