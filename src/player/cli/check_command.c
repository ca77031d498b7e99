/* stance check. It prints nothing for a game with no problems. */
#include "app/session.h"
#include "cli/tool_commands.h"
#include "game_conf.h"
#include "lint/lint.h"
#include "window/shortcuts.h"

static void warn_of_kept_keys(Session *session) {
    const stance_conf *conf = stance_host_conf(session->host);
    for (size_t i = 0; conf->tools && i < conf->binding_count; i++) {
        const stance_binding *binding = &conf->bindings[i];
        for (size_t k = 0; k < binding->key_count; k++)
            if (shortcuts_keep(binding->keys[k]))
                session_say(session, STANCE_WARNING,
                            "conf.lua:%d: the action '%s' never hears '%s', which is the player's "
                            "own key unless tools = false",
                            binding->line, binding->action, binding->keys[k]);
    }
}

int check_command(const Options *options) {
    Session session;
    if (!session_open(&session, options->folder, 0, false)) return EXIT_FAULT;
    bool sound = session_load(&session, options->folder);
    if (sound) warn_of_kept_keys(&session);
    if (sound && lint_game(session.host) != STANCE_OK)
        sound = session_say(&session, STANCE_ERROR, "stance: %s", stance_error(session.host));
    session_close(&session);
    return sound ? 0 : EXIT_FAULT;
}
