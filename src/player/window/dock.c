#include "window/dock.h"

#include <math.h>

#include "window/window_state.h"

enum { USUAL_WIDTH = 800, USUAL_HEIGHT = 540, NARROWEST = 380, LOWEST = 320 };

static const stance_conf *conf_of(const Window *window) {
    return stance_tools_conf(window->run.session.host);
}

static SDL_Point size_of(const Window *window) {
    SDL_Point size = {0};
    SDL_GetWindowSize(window->display.window, &size.x, &size.y);
    return size;
}

/* ---- Room ----------------------------------------------------------------------------------- */

/* So that the game keeps its size, as far as the screen allows. */
static void grow_window(Window *window) {
    Dock *dock = &window->dock;
    SDL_Window *frame = window->display.window;
    SDL_Rect room;
    dock->size_before = dock->size_set = size_of(window);
    if (SDL_GetWindowFlags(frame) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN) ||
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(frame), &room) != 0)
        return;
    SDL_Point size = dock->size_before, at;
    size.x = SDL_max(size.x, SDL_min(size.x + USUAL_WIDTH, room.w));
    size.y = SDL_max(size.y, SDL_min(USUAL_HEIGHT, room.h));
    SDL_GetWindowPosition(frame, &at.x, &at.y);
    SDL_Point within = {SDL_max(room.x, SDL_min(at.x, room.x + room.w - size.x)),
                        SDL_max(room.y, SDL_min(at.y, room.y + room.h - size.y))};
    if (within.x != at.x || within.y != at.y) SDL_SetWindowPosition(frame, within.x, within.y);
    SDL_SetWindowSize(frame, size.x, size.y);
    dock->size_set = size_of(window);
}

/* A size that the user has chosen since is theirs. */
static void shrink_window(Window *window) {
    const Dock *dock = &window->dock;
    SDL_Point size = size_of(window);
    if (size.x == dock->size_set.x && size.y == dock->size_set.y)
        SDL_SetWindowSize(window->display.window, dock->size_before.x, dock->size_before.y);
}

static void take_room(Window *window) {
    Dock *dock = &window->dock;
    SDL_Point size = size_of(window);
    double spare = fmax(size.x * 0.55, size.x - conf_of(window)->width);
    double width = round(fmin(spare, fmax(USUAL_WIDTH, size.x * 0.4)));
    dock->area = (Box){size.x - width, 0, width, size.y};
    dock->scale = fmax(0.6, fmin(1, fmin(width / NARROWEST, (double)size.y / LOWEST)));
    canvas_reserve(media_canvas(window->run.session.media), width);
}

static void lay_out(Window *window) {
    Dock *dock = &window->dock;
    dock->inspector.paused = window->paused;
    dock->inspector.still = window_is_still(window);
    inspector_lay_out(&dock->inspector,
                      (Box){0, 0, dock->area.width / dock->scale, dock->area.height / dock->scale});
}

/* ---- Opening and closing -------------------------------------------------------------------- */

static void on_step(void *context, const stance_step *step) {
    Window *window = context;
    const Session *session = &window->run.session;
    inspector_on_step(&window->dock.inspector, step,
                      session->router.passing ? session->router.began : step->time);
    /* A rewind is catching up, and must not be stopped on its way. */
    if (!session->silent) inspector_check_stops(&window->dock.inspector, step);
}

bool dock_toggle(Window *window) {
    Dock *dock = &window->dock;
    Session *session = &window->run.session;
    Canvas *canvas = media_canvas(session->media);
    dock->open = !dock->open;
    window->stale = true;
    if (dock->open) {
        if (!dock->inspector.host) inspector_init(&dock->inspector, session->host, canvas);
        dock->inspector.read_only = window->run.options->replay != NULL;
        session_observe(session, on_step, window);
        grow_window(window);
        take_room(window);
        lay_out(window);
    } else {
        session_stop_observing(session, on_step, window);
        inspector_rest(&dock->inspector);
        dock->has_mouse = dock->saw_error = false;
        canvas_reserve(canvas, 0);
        shrink_window(window);
    }
    return true;
}

void dock_close(Window *window) {
    if (window->dock.open) dock_toggle(window);
    inspector_free(&window->dock.inspector);
}

/* ---- What it asks for ----------------------------------------------------------------------- */

static void dispatch_commands(Window *window) {
    Buffer *commands = &window->dock.inspector.commands;
    if (commands->size == 0 || !window->run.started) return;
    rewind_settle(window);
    Reader cursor = reader_of(commands, 0);
    for (Record record; record_read(&cursor, &record);)
        router_dispatch(&window->run.session.router, &record);
    commands->size = 0;
    window_heed_errors(window);
}

void dock_follow(Window *window) {
    Inspector *inspector = &window->dock.inspector;
    if (!window->dock.open) return;
    dispatch_commands(window);
    inspector_follow(inspector);
    if (window->stopped && !window->dock.saw_error) inspector_pick_held(inspector);
    window->dock.saw_error = window->stopped;
    if (inspector->wants_play && window->paused) rewind_toggle_pause(window);
    if (inspector->wants_pause) window_set_paused(window, true);
    bool closes = inspector->wants_close || !conf_of(window)->tools;
    inspector->wants_pause = inspector->wants_play = inspector->wants_close = false;
    take_room(window);
    if (closes) dock_toggle(window);
}

void dock_draw(Window *window) {
    Dock *dock = &window->dock;
    if (!dock->open) return;
    Canvas *canvas = media_canvas(window->run.session.media);
    lay_out(window);
    canvas_overlay(canvas);
    canvas_translate(canvas, dock->area.x, 0);
    canvas_scale(canvas, dock->scale, dock->scale);
    draw_list_paint(&dock->inspector.draw_list);
}

/* ---- Events --------------------------------------------------------------------------------- */

static void paste(Inspector *inspector) {
    char *text = SDL_GetClipboardText();
    text[strcspn(text, "\r\n")] = '\0';
    inspector_type(inspector, text);
    SDL_free(text);
}

/* Releases are never taken, so a key that the game saw go down, it sees come up. */
static bool take_key(Inspector *inspector, const SDL_Keysym *key) {
    if (inspector->focus == LINE_NONE || (key->sym >= SDLK_F1 && key->sym <= SDLK_F12))
        return false;
    switch (key->sym) {
    case SDLK_BACKSPACE:
    case SDLK_DELETE: inspector_edit(inspector, EDIT_ERASE); break;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: inspector_edit(inspector, EDIT_ACCEPT); break;
    case SDLK_ESCAPE: inspector_edit(inspector, EDIT_CANCEL); break;
    case SDLK_TAB: inspector_edit(inspector, EDIT_NEXT); break;
    case SDLK_UP: inspector_edit(inspector, EDIT_UP); break;
    case SDLK_DOWN: inspector_edit(inspector, EDIT_DOWN); break;
    case SDLK_v:
        if (key->mod & (KMOD_CTRL | KMOD_GUI)) paste(inspector);
        break;
    default: break;
    }
    return true;
}

/* Returns whether the point is on the inspector. */
static bool point_at(Dock *dock, int x, int y) {
    inspector_point(&dock->inspector, (Point){(x - dock->area.x) / dock->scale, y / dock->scale});
    return x >= dock->area.x;
}

static bool take_button(Dock *dock, const SDL_MouseButtonEvent *event) {
    bool inside = point_at(dock, event->x, event->y), left = event->button == SDL_BUTTON_LEFT;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        if (!inside) inspector_leave(&dock->inspector);
        if (inside && left) inspector_press(&dock->inspector);
        if (left) dock->has_mouse = inside;
        return inside;
    }
    if (!left || !dock->has_mouse) return false;
    dock->has_mouse = false;
    inspector_release(&dock->inspector);
    return true;
}

/* A drag belongs to where it began. */
static bool take_motion(Window *window, const SDL_MouseMotionEvent *event) {
    Dock *dock = &window->dock;
    window->stale |= dock->inspector.draw_list.pointer.x >= 0;
    bool inside = point_at(dock, event->x, event->y);
    window->stale |= inside;
    return dock->has_mouse || (inside && !event->state);
}

static bool take(Dock *dock, const SDL_Event *event) {
    Inspector *inspector = &dock->inspector;
    switch (event->type) {
    case SDL_KEYDOWN: return take_key(inspector, &event->key.keysym);
    case SDL_TEXTINPUT:
        inspector_type(inspector, event->text.text);
        return inspector->focus != LINE_NONE;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return take_button(dock, &event->button);
    case SDL_MOUSEWHEEL:
        inspector_wheel(inspector, event->wheel.preciseY);
        return inspector->draw_list.pointer.x >= 0;
    default: return false;
    }
}

bool dock_take(Window *window, const SDL_Event *event) {
    Dock *dock = &window->dock;
    if (!dock->open) return false;
    if (event->type == SDL_MOUSEMOTION) return take_motion(window, &event->motion);
    window->stale |= event->type == SDL_MOUSEBUTTONDOWN;
    if (!take(dock, event)) return false;
    dock_follow(window);
    /* The next event may come before the next picture. */
    if (dock->open) lay_out(window);
    window->stale = true;
    return true;
}
