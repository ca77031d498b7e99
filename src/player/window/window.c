#include "window/window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/last_failure.h"
#include "api/presses.h"
#include "app/run_timeline.h"
#include "disk.h"
#include "input/devices.h"
#include "loader/load_hooks.h"
#include "stop_signals.h"
#include "system.h"
#include "window/display.h"
#include "window/dock.h"
#include "window/error_recording.h"
#include "window/live_edit.h"
#include "window/pacer.h"
#include "window/shortcuts.h"

/* So that edits and events are seen promptly, even with long frames or a stopped game. */
#define LONGEST_SLEEP 0.016
/* So that the window still answers when updates cannot keep up. */
#define LONGEST_CATCH_UP 0.1

/* Input, sound and pace all follow from the mode, and only update_mode changes it. */
typedef enum WindowMode {
    MODE_WAITING, /* for scripts that load and can start */
    MODE_LIVE,    /* frames play, with input from the devices */
    MODE_PAST,    /* frames play, with the input that the timeline has kept */
    MODE_PAUSED,  /* by the user, in the present or the past */
    MODE_FAILED   /* stopped by a script error */
} WindowMode;

struct Window {
    Run run;
    LiveEdit live_edit;
    ErrorRecording error_recording;
    Timeline timeline;
    RunTimeline run_timeline;
    Dock dock;
    Display display;
    Devices devices;
    Pacer pacer;
    WindowMode mode;
    bool shows_help, needs_drawing;
};

/* ---- The mode ------------------------------------------------------------------------------- */

static bool plays_frames(const Window *window) {
    return window->mode == MODE_LIVE || window->mode == MODE_PAST;
}

/* The real time that a frame takes. */
static double frame_seconds(const Window *window) {
    return ldexp(run_frame_seconds(&window->run), window->dock.debugger.playback.halvings);
}

static WindowMode find_mode(const Window *window) {
    if (!window->run.started) return MODE_WAITING;
    if (stance_host_play_fault(window_host(window))) return MODE_FAILED;
    if (window->dock.debugger.playback.paused) return MODE_PAUSED;
    return window->timeline.away ? MODE_PAST : MODE_LIVE;
}

/* Call it after scripts have run, and after the tools have acted. */
static void update_mode(Window *window) {
    WindowMode mode = find_mode(window);
    if (mode == MODE_FAILED && !window->timeline.away) {
        error_recording_write(&window->error_recording, &window->run);
    } else {
        error_recording_reset(&window->error_recording);
    }
    if (mode == window->mode) return;
    window->mode = mode;
    window->needs_drawing = true;
    devices_set_muted(&window->devices, mode != MODE_LIVE);
    media_pause(window->run.session.media, !plays_frames(window));
    pacer_restart(&window->pacer, stance_system_clock(), frame_seconds(window));
}

/* The window stays open during an error or in the past, even if no entity is left. */
static bool is_over(const Window *window) {
    return window->mode == MODE_LIVE ? run_is_over(&window->run) : run_was_ended(&window->run);
}

/* ---- The tools ------------------------------------------------------------------------------ */

static void on_notice(void *context, stance_level level, const char *text) {
    Window *window = context;
    /* Warnings are for the author, who finds them on standard error. */
    if (level == STANCE_WARNING && window->run.options->is_shipped) return;
    debugger_add_message(&window->dock.debugger, level, text);
}

static void apply_command(void *context, const DebugCommand *command) {
    Window *window = context;
    Record record = record_of_command(command);
    run_timeline_dispatch(&window->run_timeline, &record);
}

static const char *text_or_null(Buffer *text) {
    return text->size ? buffer_text(text) : NULL;
}

static GameStatus game_status(Window *window) {
    return (GameStatus){
        .not_started = !window->run.started,
        .not_watched = !run_watches(&window->run),
        .is_shipped = window->run.options->is_shipped,
        .cannot_start = text_or_null(&window->live_edit.cannot_start),
        .error_note = text_or_null(&window->error_recording.note),
    };
}

static void update_dock(Window *window) {
    dock_update(&window->dock, (DockStatus){
                                   .window = window->display.window,
                                   .tools = run_has_tools(&window->run),
                                   .can_play = !run_is_over(&window->run),
                                   .game_width = stance_host_conf(window_host(window))->width,
                                   .game = game_status(window),
                               });
    update_mode(window);
}

/* ---- Shortcuts ------------------------------------------------------------------------------ */

static void reenter(Window *window) {
    if (window->mode == MODE_WAITING || window->mode == MODE_FAILED) return;
    playback_settle(&window->dock.debugger.playback);
    stance_reenter(window_host(window));
    run_after_edit(&window->run);
    debugger_after_edit(&window->dock.debugger);
}

/* The game hears of it in its next live frame, and so the choice is recorded and kept. */
static void toggle_fullscreen(Window *window) {
    bool on = display_toggle_fullscreen(&window->display);
    record_write(&window->run.live, &(Record){.kind = RECORD_FULLSCREEN, .amount = on});
}

static bool copy_error(Window *window) {
    ErrorCard error;
    window->dock.debugger.status = game_status(window);
    if (!debugger_error(&window->dock.debugger, &error)) return false;
    Buffer text = {0};
    error_card_copy(&error, &text);
    if (SDL_SetClipboardText(buffer_text(&text)) == 0) {
        session_say(&window->run.session, STANCE_INFO, "copied the error to the clipboard");
    } else {
        session_say(&window->run.session, STANCE_WARNING, "cannot copy: %s", SDL_GetError());
    }
    stance_buffer_free(&text);
    return true;
}

/* True if the key was a shortcut, which must then go no further. */
static bool take_shortcut(Window *window, const SDL_KeyboardEvent *event) {
    /* Escape closes the help and goes no further, since many games pause or quit on it. */
    if (window->shows_help && event->keysym.sym == SDLK_ESCAPE) {
        window->shows_help = false;
        return true;
    }
    Shortcut shortcut = shortcut_of(&event->keysym, run_has_tools(&window->run));
    if (shortcut == SHORTCUT_NONE || shortcut == SHORTCUT_OF_DOCK) return false;
    if (shortcut == SHORTCUT_COPY_ERROR) return !event->repeat && copy_error(window);
    if (event->repeat) return true;
    if (shortcut == SHORTCUT_HELP) window->shows_help = !window->shows_help;
    if (shortcut == SHORTCUT_REENTER) reenter(window);
    if (shortcut == SHORTCUT_FULLSCREEN) toggle_fullscreen(window);
    return true;
}

/* ---- One turn of the loop ------------------------------------------------------------------- */

static void take_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET)
        canvas_forget_textures(media_canvas(window->run.session.media));
    bool is_taken = (event->type == SDL_KEYDOWN && take_shortcut(window, &event->key)) ||
                    dock_handle_event(&window->dock, event);
    if (!is_taken) devices_take(&window->devices, event);
    window->needs_drawing |=
        is_taken || event->type == SDL_WINDOWEVENT || event->type == SDL_RENDER_DEVICE_RESET;
    update_mode(window);
}

/* False if the window is asked to close. */
static bool take_events(Window *window) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        take_event(window, &event);
    }
    return !stop_signals_heed();
}

/* False if the game can never start. */
static bool take_edits(Window *window) {
    EditOutcome outcome = live_edit_poll(&window->live_edit);
    if (outcome == EDIT_OF_SCRIPTS) {
        display_follow_conf(&window->display, &window->run);
        error_recording_reset(&window->error_recording);
        debugger_after_edit(&window->dock.debugger);
        window->shows_help &= run_has_tools(&window->run);
    }
    window->needs_drawing |= outcome != EDIT_NONE;
    return outcome != EDIT_CANNOT_START;
}

static void play_due_frames(Window *window) {
    double start = stance_system_clock();
    pacer_count(&window->pacer, start, frame_seconds(window));
    while (plays_frames(window) && !is_over(window) &&
           stance_system_clock() < start + LONGEST_CATCH_UP &&
           pacer_take(&window->pacer, frame_seconds(window))) {
        devices_flush(&window->devices);
        debugger_play_frame(&window->dock.debugger);
        window->needs_drawing = true;
        update_mode(window);
    }
}

/* A rewind or a replay never switches full screen: that is the viewer's choice. */
static void update_display(Window *window) {
    stance_host *host = window_host(window);
    bool takes_input = !window->timeline.away && !window->run.options->replay;
    if (takes_input)
        display_follow_fullscreen(&window->display,
                                  controls_is_fullscreen(&window->run.session.router.controls));
    bool game_wants_text = takes_input && window->mode == MODE_LIVE &&
                           stance_host_is_heard(host, stance_event_id(host, "key.text"));
    display_set_text_input(game_wants_text || debug_view_wants_text(&window->dock.view));
}

static void draw(Window *window) {
    Session *session = &window->run.session;
    if (display_is_hidden(&window->display) || !session_draw(session)) return;
    update_mode(window); /* a draw can fail too */
    window->dock.debugger.status = game_status(window);
    HelpText help = {0};
    if (window->shows_help) help_text_build(&help, controls_actions(&session->router.controls));
    dock_paint(&window->dock, window->shows_help ? &help.help : NULL);
    help_text_free(&help);
    canvas_end(media_canvas(session->media));
    SDL_RenderPresent(window->display.renderer);
    window->needs_drawing = false;
}

static void close_game(Window *window) {
    timeline_return(&window->timeline);
    devices_flush(&window->devices);
    run_close_game(&window->run);
    update_mode(window);
}

bool window_frame(Window *window) {
    if (is_over(window)) return false;
    if (!take_events(window)) {
        close_game(window);
        return false;
    }
    if (!take_edits(window)) return false;
    update_dock(window);
    play_due_frames(window);
    update_display(window);
    fflush(stdout);
    if (window->needs_drawing || dock_needs_painting(&window->dock)) draw(window);
    return true;
}

static void sleep_until_due(const Window *window) {
    double seconds = LONGEST_SLEEP;
    if (plays_frames(window))
        seconds =
            fmin(seconds, pacer_wait(&window->pacer, stance_system_clock(), frame_seconds(window)));
    if (seconds > 0 && !playback_is_busy(&window->dock.debugger.playback))
        SDL_Delay((Uint32)ceil(seconds * 1000));
}

/* ---- Opening and closing -------------------------------------------------------------------- */

static bool check_output(Session *session, const char *path) {
    const char *problem = path ? disk_check_writable(path) : NULL;
    return !problem || session_say(session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

/* Checks the paths at startup: no edit can fix them, and failing after an hour's play loses
 * work. */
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
    Run *run = &window->run;
    Session *session = &run->session;
    if (!check_paths(session, run->options) || !display_connect(session)) return false;
    dock_init(&window->dock, (DockSetup){.host = session->host,
                                         .timeline = &window->timeline,
                                         .media = session->media,
                                         .name = buffer_text(&run->name),
                                         .read_only = run->options->replay != NULL,
                                         .context = window,
                                         .apply = apply_command});
    session->stops_on_error = true;
    session->notice = on_notice;
    session->notice_context = window;
    devices_init(&window->devices, &run->live, media_canvas(session->media));
    window->live_edit.run = run;
    return live_edit_load(&window->live_edit) != EDIT_CANNOT_START &&
           display_open(&window->display, run);
}

static void close_tools(Window *window) {
    window->run.session.notice = NULL;
    dock_free(&window->dock);
    run_timeline_close(&window->run_timeline);
}

static void free_window(Window *window) {
    devices_close(&window->devices);
    run_close(&window->run);
    display_close(&window->display);
    live_edit_free(&window->live_edit);
    error_recording_reset(&window->error_recording);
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
        close_tools(window);
        free_window(window);
        return NULL;
    }
    run_timeline_open(&window->run_timeline, &window->timeline, &window->run, TIMELINE_MEMORY);
    update_dock(window);
    update_display(window);
    draw(window); /* this also sets the mapping for mouse positions */
    pacer_restart(&window->pacer, stance_system_clock(), frame_seconds(window));
    return window;
}

stance_host *window_host(const Window *window) {
    return window->run.session.host;
}

void window_flush(Window *window) {
    user_data_write(&window->run.user_data, true);
}

/* An error that was fixed while the game ran is no longer a fault. */
static bool has_fault(const Run *run) {
    stance_host *host = run->session.host;
    return run->session.failed || !run->started || stance_host_load_fault(host) ||
           stance_host_play_fault(host);
}

int window_close(Window *window) {
    close_tools(window);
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
