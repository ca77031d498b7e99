#include "window/dock.h"

#include <math.h>

#include "api/last_failure.h"
#include "lint/lint.h"
#include "system.h"
#include "window/draw_list_painter.h"

enum { USUAL_WIDTH = 800, USUAL_HEIGHT = 540, NARROWEST = 380, LOWEST = 320 };

static SDL_Point size_of(const Dock *dock) {
    SDL_Point size = {0};
    SDL_GetWindowSize(dock->status.window, &size.x, &size.y);
    return size;
}

/* ---- Room ----------------------------------------------------------------------------------- */

/* Widens the window, so that the game keeps its size as far as the screen allows. */
static void grow_window(Dock *dock) {
    SDL_Window *window = dock->status.window;
    SDL_Rect room;
    dock->size_before = dock->size_set = size_of(dock);
    if (SDL_GetWindowFlags(window) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN) ||
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) != 0)
        return;
    SDL_Point size = dock->size_before, at;
    size.x = SDL_max(size.x, SDL_min(size.x + USUAL_WIDTH, room.w));
    size.y = SDL_max(size.y, SDL_min(USUAL_HEIGHT, room.h));
    SDL_GetWindowPosition(window, &at.x, &at.y);
    SDL_Point within = {SDL_max(room.x, SDL_min(at.x, room.x + room.w - size.x)),
                        SDL_max(room.y, SDL_min(at.y, room.y + room.h - size.y))};
    if (within.x != at.x || within.y != at.y) SDL_SetWindowPosition(window, within.x, within.y);
    SDL_SetWindowSize(window, size.x, size.y);
    dock->size_set = size_of(dock);
}

/* Restores the old size, unless the user has resized the window since. */
static void shrink_window(Dock *dock) {
    SDL_Point size = size_of(dock);
    if (size.x == dock->size_set.x && size.y == dock->size_set.y)
        SDL_SetWindowSize(dock->status.window, dock->size_before.x, dock->size_before.y);
}

static void take_room(Dock *dock) {
    SDL_Point size = size_of(dock);
    double spare = fmax(size.x * 0.55, size.x - dock->status.game_width);
    double width = round(fmin(spare, fmax(USUAL_WIDTH, size.x * 0.4)));
    dock->area = (Box){size.x - width, 0, width, size.y};
    dock->scale = fmax(0.6, fmin(1, fmin(width / NARROWEST, (double)size.y / LOWEST)));
    canvas_reserve(media_canvas(dock->setup.media), width);
}

static void show_inspector(Dock *dock, bool shown) {
    if (shown == dock->view.shows_inspector) return;
    debug_view_show_inspector(&dock->view, shown);
    media_track_bounds(dock->setup.media, shown);
    if (shown) {
        grow_window(dock);
        take_room(dock);
    } else {
        canvas_reserve(media_canvas(dock->setup.media), 0);
        shrink_window(dock);
    }
}

/* ---- Following the game --------------------------------------------------------------------- */

static const stance_problem_info *play_failure(void *context) {
    const Dock *dock = context;
    return stance_host_play_fault(dock->setup.host);
}

static void apply(void *context, const DebugCommand *command) {
    const Dock *dock = context;
    dock->setup.apply(dock->setup.context, command);
}

void dock_init(Dock *dock, DockSetup setup) {
    *dock = (Dock){.setup = setup, .scale = 1, .card_scale = 1};
    buffer_print(&dock->name, "%s", setup.name);
    debugger_open(&dock->debugger, (DebuggerSetup){.host = setup.host,
                                                   .timeline = setup.timeline,
                                                   .read_only = setup.read_only,
                                                   .context = dock,
                                                   .apply = apply,
                                                   .failure = play_failure});
    debug_view_open(&dock->view, &dock->debugger, painter_measure(media_canvas(setup.media)));
    dock->view.inspector.can_close = true;
}

void dock_free(Dock *dock) {
    if (!dock->setup.media) return;
    show_inspector(dock, false);
    /* Stops closing the view from resuming play: the window decides where a closing game is
     * left. */
    dock->debugger.controller = NULL;
    debug_server_close(&dock->server);
    debug_view_close(&dock->view);
    debugger_close(&dock->debugger);
    stance_buffer_free(&dock->name);
}

static void turn_tools(Dock *dock, bool on) {
    Debugger *debugger = &dock->debugger;
    debugger_record_steps(debugger, on);
    if (on) {
        /* Where nothing can attach, as on the web, the tools in the window are enough. */
        (void)debug_server_open(&dock->server, debugger, buffer_text(&dock->name));
        return;
    }
    debug_server_close(&dock->server);
    show_inspector(dock, false);
    playback_release(&debugger->playback);
}

static void serve_requests(Dock *dock) {
    Debugger *debugger = &dock->debugger;
    if (debugger->playback.step_due && dock->status.can_play && !debugger_has_failed(debugger))
        debugger_play_frame(debugger);
    debugger->playback.step_due = false;
    if (dock->view.inspector.requests.close) show_inspector(dock, false);
    if (dock->view.shows_inspector) take_room(dock);
}

void dock_update(Dock *dock, DockStatus status) {
    stance_host *host = dock->setup.host;
    bool turns = !dock->status.window || status.tools != dock->status.tools;
    dock->status = status;
    dock->debugger.status = status.game;
    if (turns) turn_tools(dock, status.tools);
    if (status.tools && dock->linted != stance_revision(host)) {
        dock->linted = stance_revision(host);
        lint_game(host);
    }
    debug_server_receive(&dock->server);
    debugger_update(&dock->debugger);
    serve_requests(dock);
    debug_server_send(&dock->server);
}

/* ---- Painting ------------------------------------------------------------------------------- */

/* Rejects very large bounds: a backdrop or a whole level should not be picked or framed. */
static bool actor_bounds(const Dock *dock, uint64_t number, Box *box) {
    return media_entity_bounds(dock->setup.media, number, box) &&
           box->width * box->height < dock->area.x * dock->area.height / 3;
}

static void frame_picked_actor(Dock *dock, Canvas *canvas) {
    Box box;
    if (!dock->view.shows_inspector || !actor_bounds(dock, dock->view.inspector.number, &box))
        return;
    canvas_set_color(canvas, THEME_BLUE);
    canvas_set_line_width(canvas, 2);
    canvas_rectangle(canvas, DRAW_LINE, box_inset(box, -3, -3), 4);
}

static void lay_out_inspector(Dock *dock) {
    debug_view_lay_out_inspector(
        &dock->view, (Box){0, 0, dock->area.width / dock->scale, dock->area.height / dock->scale});
}

void dock_paint(Dock *dock, const KeyHelp *help) {
    Canvas *canvas = media_canvas(dock->setup.media);
    Point size = canvas_overlay(canvas);
    frame_picked_actor(dock, canvas);
    double scale = dock->card_scale = fmax(0.6, fmin(1, fmin(size.x / 640, size.y / 400)));
    Box screen = {0, 0, size.x / scale, size.y / scale};
    debug_view_lay_out_cards(&dock->view, screen,
                             dock->status.tools && !dock->status.game.not_started);
    if (help) key_help_draw(help, &dock->view.cards, screen);
    canvas_overlay(canvas);
    canvas_scale(canvas, scale, scale);
    draw_list_paint(&dock->view.cards, canvas);
    if (dock->view.shows_inspector) {
        DrawList *list = &dock->view.inspector.draw_list;
        lay_out_inspector(dock);
        draw_list_box(list, (Box){0, 0, 1, list->clip.height}, 0, THEME_EDGE, NO_COLOR);
        canvas_overlay(canvas);
        canvas_translate(canvas, dock->area.x, 0);
        canvas_scale(canvas, dock->scale, dock->scale);
        draw_list_paint(list, canvas);
    }
    dock->debugger.changed = toast_is_showing(&dock->debugger.game.messages, stance_system_clock());
}

bool dock_needs_painting(const Dock *dock) {
    return dock->debugger.changed;
}

/* ---- Events --------------------------------------------------------------------------------- */

stance_debug_key dock_key_of(const SDL_Keysym *key) {
    if (key->sym >= SDLK_F6 && key->sym <= SDLK_F10)
        return (stance_debug_key)(STANCE_DEBUG_KEY_F6 + (key->sym - SDLK_F6));
    if (key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) return STANCE_DEBUG_KEY_OTHER;
    /* On a layout with no Latin letters, they are found by their place. */
    if (key->sym > SDLK_DELETE && key->scancode == SDL_SCANCODE_D) return STANCE_DEBUG_KEY_D;
    if (key->sym > SDLK_DELETE && key->scancode == SDL_SCANCODE_L) return STANCE_DEBUG_KEY_L;
    switch (key->sym) {
    case SDLK_LEFT: return STANCE_DEBUG_KEY_LEFT;
    case SDLK_RIGHT: return STANCE_DEBUG_KEY_RIGHT;
    case SDLK_UP: return STANCE_DEBUG_KEY_UP;
    case SDLK_DOWN: return STANCE_DEBUG_KEY_DOWN;
    case SDLK_HOME: return STANCE_DEBUG_KEY_HOME;
    case SDLK_END: return STANCE_DEBUG_KEY_END;
    case SDLK_SPACE: return STANCE_DEBUG_KEY_SPACE;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return STANCE_DEBUG_KEY_ENTER;
    case SDLK_ESCAPE: return STANCE_DEBUG_KEY_ESCAPE;
    case SDLK_TAB: return STANCE_DEBUG_KEY_TAB;
    case SDLK_BACKSPACE:
    case SDLK_DELETE: return STANCE_DEBUG_KEY_BACKSPACE;
    case SDLK_d: return STANCE_DEBUG_KEY_D;
    case SDLK_l: return STANCE_DEBUG_KEY_L;
    default: return STANCE_DEBUG_KEY_OTHER;
    }
}

static void paste(DebugView *view) {
    char *text = SDL_GetClipboardText();
    text[strcspn(text, "\r\n")] = '\0';
    debug_view_text(view, text);
    SDL_free(text);
}

/* Key releases are never consumed, so the game sees the release of every press that it saw. */
static bool handle_key(Dock *dock, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    stance_debug_key known = dock_key_of(key);
    if (key->sym == SDLK_F2) {
        if (!event->repeat) show_inspector(dock, !dock->view.shows_inspector);
        if (dock->view.shows_inspector) lay_out_inspector(dock);
        return true;
    }
    if (known == STANCE_DEBUG_KEY_OTHER && key->sym >= SDLK_F1 && key->sym <= SDLK_F12)
        return false;
    bool is_typing = debug_view_wants_text(&dock->view);
    if (key->sym == SDLK_v && key->mod & (KMOD_CTRL | KMOD_GUI)) paste(&dock->view);
    if (!debug_view_key(&dock->view, known, key->mod & KMOD_SHIFT, event->repeat)) return false;
    /* Drop the key's text event too, or the game would get the space that resumes play as text. */
    if (!is_typing) SDL_FlushEvent(SDL_TEXTINPUT);
    return true;
}

static bool handle_mouse(Dock *dock, Point at, bool down) {
    return debug_view_mouse(&dock->view, (Point){at.x / dock->card_scale, at.y / dock->card_scale},
                            (Point){(at.x - dock->area.x) / dock->scale, at.y / dock->scale}, down);
}

/* The game still hears a click that picks an actor. */
static bool handle_button(Dock *dock, const SDL_MouseButtonEvent *event) {
    Point at = {event->x, event->y};
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (event->button != SDL_BUTTON_LEFT)
        return down && dock->view.shows_inspector && box_holds(dock->area, at);
    bool was_dragging = dock->view.drag != DRAG_NONE;
    if (handle_mouse(dock, at, down)) return down || was_dragging;
    Box bounds;
    uint64_t actor =
        down && dock->view.shows_inspector ? media_entity_at(dock->setup.media, at) : 0;
    if (actor && actor_bounds(dock, actor, &bounds)) inspector_pick(&dock->view.inspector, actor);
    return false;
}

static bool handle(Dock *dock, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN: return handle_key(dock, &event->key);
    case SDL_TEXTINPUT: return debug_view_text(&dock->view, event->text.text);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return handle_button(dock, &event->button);
    case SDL_MOUSEMOTION:
        return handle_mouse(dock, (Point){event->motion.x, event->motion.y},
                            dock->view.button_down);
    case SDL_MOUSEWHEEL: return debug_view_wheel(&dock->view, event->wheel.preciseY);
    default: return false;
    }
}

bool dock_handle_event(Dock *dock, const SDL_Event *event) {
    if (!dock->status.tools) return false;
    bool taken = handle(dock, event);
    serve_requests(dock);
    return taken;
}
