/* Ties the dock to the window, until the window calls it itself. */
#include "window/window_state.h"

static void apply(void *context, const DebugCommand *command) {
    Window *window = context;
    router_dispatch(&window->run.session.router,
                    &(Record){(RecordKind)(RECORD_SEND + command->kind), .entity = command->entity,
                              .text = command->text, .size = command->size,
                              .value = command->value});
}

static void follow_playback(Window *window) {
    window->rewind.halvings = window->dock.debugger.playback.halvings;
    window->rewind.looping = window->dock.debugger.playback.looping;
    window_set_paused(window, window->dock.debugger.playback.paused);
    window_heed_errors(window);
    window->stale |= dock_needs_painting(&window->dock);
}

void dock_follow(Window *window) {
    Session *session = &window->run.session;
    const stance_conf *conf = stance_tools_conf(session->host);
    if (!window->dock.setup.media)
        dock_init(&window->dock,
                  (DockSetup){session->host, &window->rewind.timeline, session->media, "game",
                              window->run.options->replay, window, apply});
    window->dock.debugger.playback.paused = window->paused;
    debugger_after_frame(&window->dock.debugger);
    dock_update(&window->dock, (DockStatus){window->display.window,
                                            conf->tools,
                                            true,
                                            conf->width,
                                            {.not_started = !window->run.started}});
    follow_playback(window);
}

bool dock_toggle(Window *window) {
    return window != NULL;
}

void dock_close(Window *window) {
    dock_free(&window->dock);
}

bool dock_take(Window *window, const SDL_Event *event) {
    window->dock.debugger.playback.paused = window->paused;
    bool taken = dock_handle_event(&window->dock, event);
    follow_playback(window);
    return taken;
}

void dock_draw(Window *window) {
    dock_paint(&window->dock, NULL);
}
