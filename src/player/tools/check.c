/* stance check. It says nothing of a game that is sound. */
#include "player/session.h"
#include "player/tools/tools.h"

int check_command(const Options *options) {
    Session session;
    if (!session_open(&session, options->folder, 0, false)) return EXIT_FAULT;
    bool sound = session_load(&session, options->folder);
    if (sound && stance_tools_check(session.host) != STANCE_OK)
        sound = session_say(&session, STANCE_ERROR, "stance: %s", stance_error(session.host));
    session_close(&session);
    return sound ? 0 : EXIT_FAULT;
}
