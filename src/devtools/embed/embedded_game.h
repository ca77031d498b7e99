/* A C game as the timeline sees it: the host, and the callbacks of its stance_debug_config. */
#ifndef STANCE_EMBEDDED_GAME_H
#define STANCE_EMBEDDED_GAME_H

#include "inspector/debug_command.h"
#include "stance_debug.h"
#include "timeline/timeline.h"

/* Set `host` and `config`, and leave the rest zero. It must not be moved once its timeline is
 * open. */
typedef struct EmbeddedGame {
    stance_host *host;
    stance_debug_config config;
    Timeline timeline;

    bool is_in_live_frame;    /* the game has been told to play one */
    Buffer input, last_input; /* of the live frame, and of the one before */
    bool input_was_steady;    /* the previous two frames had equal input */
    double frame_began;       /* by the host's clock */
    Buffer aligned;           /* an aligned copy, which the game can cast to its struct */
    /* An error occurred while no tool was showing, and the game went on. It no longer stops
     * play. */
    bool played_past_error;
} EmbeddedGame;

/* Call once the game is set up. The current state becomes the timeline's first moment. */
void embedded_game_open_timeline(EmbeddedGame *game);
void embedded_game_free(EmbeddedGame *game);

/* Call these around each frame that the game plays itself. */
void embedded_game_begin_frame(EmbeddedGame *game);
void embedded_game_end_frame(EmbeddedGame *game);

/* For DebuggerSetup. `context` is the EmbeddedGame. */
void embedded_game_apply(void *context, const DebugCommand *command);
const stance_problem_info *embedded_game_failure(void *context);

#endif
