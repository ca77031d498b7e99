#include "window/window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/last_failure.h"
#include "disk.h"
#include "loader/load_hooks.h"
#include "seconds.h"
#include "stop_signals.h"
#include "system.h"
#include "ui/panel.h"
#include "window/shortcuts.h"
#include "window/window_state.h"

/* So that edits and events are seen promptly, even with long frames or a stopped game. */
#define LONGEST_SLEEP 0.016
/* So that the window still answers when updates cannot keep up. */
#define LONGEST_CATCH_UP 0.1

static void on_notice(void *context, stance_level level, const char *text) {
    Window *window = context;
    notices_add(&window->notices, level, text, stance_system_clock());
}

/* ---- One turn of the loop ------------------------------------------------------------------- */

static void take_event(Window *window, const SDL_Event *event) {
    if (dock_take(window, event)) return;
    if (event->type == SDL_QUIT) {
        window->closing = true;
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        canvas_forget_textures(media_canvas(window->run.session.media));
        window->stale = true;
    } else if (shortcuts_close_help(window, event) || rewind_take(window, event) ||
               (event->type == SDL_KEYDOWN && shortcuts_take(window, &event->key))) {
        window->stale = true;
    } else {
        window->stale |= event->type == SDL_WINDOWEVENT;
        devices_take(&window->devices, event);
    }
}

static void play_frame(Window *window) {
    devices_flush(&window->devices);
    rewind_frame(window);
    window_heed_errors(window);
    window->stale = true;
    dock_follow(window);
}

/* An error stays on the screen even if it has ended the last entity, and so does the past. */
static bool is_over(const Window *window) {
    bool waits = window_is_still(window) || window->rewind.timeline.away;
    return waits ? run_was_ended(&window->run) : run_is_over(&window->run);
}

static void play_due_frames(Window *window) {
    double start = stance_system_clock();
    pacer_count(&window->pacer, start, rewind_frame_seconds(window));
    while (!window_is_still(window) && !is_over(window) &&
           stance_system_clock() < start + LONGEST_CATCH_UP &&
           pacer_take(&window->pacer, rewind_frame_seconds(window)))
        play_frame(window);
}

static void draw(Window *window) {
    const stance_conf *conf = stance_tools_conf(window->run.session.host);
    Canvas *canvas = media_canvas(window->run.session.media);
    dock_follow(window);
    if (display_is_hidden(&window->display) || !session_draw(&window->run.session)) return;
    window_heed_errors(window);
    double now = stance_system_clock();
    Point screen = panel_begin(canvas);
    Point room = rewind_room(window, screen);
    ErrorScreen error;
    if (window_error(window, &error)) error_screen_draw(&error, canvas, screen, room.y);
    rewind_draw(window, canvas, screen);
    /* Many games show their keys along the bottom. */
    notices_draw(&window->notices, canvas, (Point){room.x, fmin(room.y, screen.y * 7 / 8)}, now);
    if (window->help && conf->tools) shortcuts_draw_help(conf, canvas, screen);
    dock_draw(window);
    canvas_end(canvas);
    SDL_RenderPresent(window->display.renderer);
    window->stale = notices_are_showing(&window->notices, now) && window_is_still(window);
}

static void sleep_until_due(const Window *window) {
    double seconds = LONGEST_SLEEP;
    if (!window_is_still(window))
        seconds = fmin(seconds, pacer_wait(&window->pacer, stance_system_clock(),
                                           rewind_frame_seconds(window)));
    if (seconds > 0 && !window->rewind.seeking) SDL_Delay((Uint32)ceil(seconds * 1000));
}

static void close_game(Window *window) {
    timeline_return(&window->rewind.timeline);
    devices_flush(&window->devices);
    run_close_game(&window->run);
    window_heed_errors(window);
}

bool window_frame(Window *window) {
    if (is_over(window)) return false;
    for (SDL_Event event; SDL_PollEvent(&event);) take_event(window, &event);
    if (stop_signals_heed() || window->closing) {
        close_game(window);
        return false;
    }
    if (!window_watch(window)) return false;
    window_heed_errors(window);
    rewind_seek(window);
    play_due_frames(window);
    fflush(stdout);
    if (window->stale) draw(window);
    return true;
}

/* ---- Opening and closing -------------------------------------------------------------------- */

static bool check_output(Session *session, const char *path) {
    const char *problem = path ? disk_check_writable(path) : NULL;
    return !problem || session_say(session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

/* No edit mends these, and it would be a pity to learn of them after an hour's play. */
static bool check_paths(Session *session, const Options *options) {
    Buffer names = {0};
    const char *problem = disk_list(options->folder, &names);
    stance_buffer_free(&names);
    if (problem)
        return session_say(session, STANCE_ERROR, "%s: cannot open the game's folder: %s",
                           options->folder, problem);
    return check_output(session, options->save) && check_output(session, options->record) &&
           check_output(session, options->screenshot);
}

static bool open_game(Window *window) {
    const Options *options = window->run.options;
    Session *session = &window->run.session;
    if (!check_paths(session, options) || !display_connect(session)) return false;
    session->stops_on_error = true;
    session->notice = on_notice;
    session->notice_context = window;
    devices_init(&window->devices, &window->run.live, media_canvas(session->media));
    session_load(session, options->folder);
    return window_try_to_start(window) && display_open(&window->display, session, options->folder);
}

/* An error that was fixed while the game ran is no longer a fault. */
static bool has_fault(const Run *run) {
    stance_host *host = run->session.host;
    return run->session.failed || !run->started || stance_tools_load_fault(host) ||
           stance_tools_play_fault(host);
}

static void free_window(Window *window) {
    devices_close(&window->devices);
    run_close(&window->run);
    display_close(&window->display);
    notices_free(&window->notices);
    stance_buffer_free(&window->no_main);
    stance_buffer_free(&window->fault_note);
    free(window);
}

Window *window_open(const Options *options) {
    Window *window = calloc(1, sizeof *window);
    require_memory(window);
    if (!run_open(&window->run, options)) {
        free(window);
        return NULL;
    }
    stop_signals_catch();
    if (!open_game(window)) {
        free_window(window);
        return NULL;
    }
    run_timeline_open(&window->run_timeline, &window->rewind.timeline, &window->run,
                      TIMELINE_MEMORY);
    window_heed_errors(window);
    draw(window); /* which also settles where the mouse is in the game's space */
    pacer_restart(&window->pacer, stance_system_clock(), run_frame_seconds(&window->run));
    return window;
}

stance_host *window_host(const Window *window) {
    return window->run.session.host;
}

void window_flush(Window *window) {
    user_data_write(&window->run.user_data, true);
}

int window_close(Window *window) {
    dock_close(window);
    run_timeline_close(&window->run_timeline);
    run_finish(&window->run);
    int status = has_fault(&window->run) ? EXIT_FAULT : 0;
    free_window(window);
    return status;
}

int window_play(const Options *options) {
    Window *window = window_open(options);
    if (!window) return EXIT_FAULT;
    while (window_frame(window)) sleep_until_due(window);
    return window_close(window);
}
