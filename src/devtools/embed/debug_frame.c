/* Opening and closing stance-debug, and deciding each frame whether the game plays. */
#include <stdio.h>
#include <stdlib.h>

#include "embed/debug_state.h"

/* An error stays on its card until it is fixed, so it needs no message. */
static void on_log(void *context, stance_level level, const char *text) {
    stance_debug *debug = context;
    if ((level == STANCE_INFO || level == STANCE_WARNING) &&
        !timeline_is_catching_up(&debug->game.timeline))
        debugger_add_message(&debug->debugger, level, text);
}

/* Returns an error message, or NULL. */
static const char *copy_config(stance_debug_config *copy, const stance_debug_config *config) {
    *copy = (stance_debug_config)STANCE_DEBUG_CONFIG_INIT;
    if (!config) return NULL;
    if (config->size < offsetof(stance_debug_config, no_attach) + sizeof config->no_attach)
        return "set the config's `size`, as STANCE_DEBUG_CONFIG_INIT does";
    memcpy(copy, config, config->size < sizeof *copy ? config->size : sizeof *copy);
    if (!copy->save != !copy->restore || !copy->save != !copy->step)
        return "rewind needs all of `save`, `restore` and `step`";
    return copy->input_size && !copy->input ? "`input_size` is given, but no `input`" : NULL;
}

stance_debug *stance_debug_open(stance_host *host, const stance_debug_config *config) {
    stance_debug_config copy;
    const char *problem = host ? copy_config(&copy, config) : "the host is NULL";
    stance_debug *debug = problem ? NULL : calloc(1, sizeof *debug);
    if (!debug) {
        fprintf(stderr, "stance_debug_open: %s\n", problem ? problem : "out of memory");
        return NULL;
    }
    debug->game.host = host;
    debug->game.config = copy;
    debugger_open(&debug->debugger, (DebuggerSetup){.host = host,
                                                    .timeline = &debug->game.timeline,
                                                    .context = &debug->game,
                                                    .apply = embedded_game_apply,
                                                    .failure = embedded_game_failure});
    stance_add_log(host, on_log, debug);
    if (!copy.no_attach) problem = debug_server_open(&debug->server, &debug->debugger, copy.name);
    if (problem) fprintf(stderr, "stance_debug_open: `stance attach` will not work: %s\n", problem);
    return debug;
}

void stance_debug_close(stance_debug *debug) {
    if (!debug) return;
    /* The game may have freed its structs already, so none of its callbacks is called. */
    debug->debugger.controller = NULL;
    stance_remove_log(debug->game.host, on_log, debug);
    debug_server_close(&debug->server);
    if (debug->is_shown) debug_view_close(&debug->view);
    debugger_close(&debug->debugger);
    embedded_game_free(&debug->game);
    free(debug);
}

void stance_debug_pick(stance_debug *debug, stance_entity entity) {
    if (!debug || !stance_alive(debug->game.host, entity)) return;
    uint64_t number = stance_inspect(debug->game.host, entity)->number;
    for (size_t i = 0; i < debug->debugger.inspectors.count; i++)
        inspector_pick(debug->debugger.inspectors.items[i], number);
}

/* ---- A frame -------------------------------------------------------------------------------- */

void debug_end_live_frame(stance_debug *debug) {
    stance_host *host = debug->game.host;
    if (!debug->has_started) {
        debug->has_started = true;
        debug->revision = stance_revision(host);
        embedded_game_open_timeline(&debug->game);
    } else if (debug->game.is_in_live_frame) {
        embedded_game_end_frame(&debug->game);
        debugger_after_frame(&debug->debugger);
    } else if (stance_time(host) != debug->left_at) {
        /* The game changed its own clock, for example by restarting. Make that the present. */
        playback_settle(&debug->debugger.playback);
        timeline_add_keyframe(&debug->game.timeline);
    }
    debug->left_at = stance_time(host);
}

static bool is_stopped(const stance_debug *debug) {
    const Debugger *debugger = &debug->debugger;
    return debugger->playback.paused ||
           (debugger->inspectors.count && debugger_has_failed(debugger));
}

static void follow_edits(stance_debug *debug) {
    stance_host *host = debug->game.host;
    /* Poll for edits here, since the game's own stance_watch call may be in the code that it now
     * skips. */
    if (is_stopped(debug) || debug->game.timeline.away) stance_watch(host);
    if (stance_revision(host) == debug->revision) return;
    debug->revision = stance_revision(host);
    debugger_after_edit(&debug->debugger);
}

static bool is_frame_due(stance_debug *debug) {
    Playback *playback = &debug->debugger.playback;
    bool is_step = playback->step_due && !debugger_has_failed(&debug->debugger);
    playback->step_due = false;
    return is_step ||
           (!is_stopped(debug) && ++debug->frames_seen % (1U << playback->halvings) == 0);
}

bool stance_debug_frame(stance_debug *debug) {
    if (!debug) return true;
    Debugger *debugger = &debug->debugger;
    debug_end_live_frame(debug);
    follow_edits(debug);
    debug_server_receive(&debug->server);
    if (debugger->inspectors.count) {
        debugger_update(debugger);
    } else {
        playback_release(&debugger->playback);
    }
    bool is_due = is_frame_due(debug);
    bool is_live = is_due && !debug->game.timeline.away;
    if (is_due && !is_live) debugger_play_frame(debugger);
    debug_server_send(&debug->server);
    if (is_live) embedded_game_begin_frame(&debug->game);
    debug->left_at = stance_time(debug->game.host);
    return is_live;
}
