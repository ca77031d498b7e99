#include "window/display.h"

#include <math.h>

#include "window/icon.h"

static bool cannot_open(Session *session, const char *why) {
    return session_say(session, STANCE_ERROR,
                       "stance: cannot open a window: %s\n  To run without one, add --headless.",
                       why);
}

/* With no screen, SDL falls back on these drivers, and the game would run invisibly. */
static bool shows_nothing(const char *driver) {
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

const char *display_start_video(void) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* The window sits beside an editor, whose desktop should keep its compositor. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return SDL_GetError();
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    bool is_unseen = !(asked && *asked) && shows_nothing(SDL_GetCurrentVideoDriver());
    return is_unseen ? "no display was found" : NULL;
}

bool display_connect(Session *session) {
    const char *problem = display_start_video();
    if (problem) return cannot_open(session, problem);
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        session_say(session, STANCE_WARNING, "stance: gamepads will not work: %s", SDL_GetError());
    return true;
}

static const char *title_of(Run *run) {
    const char *title = stance_host_conf(run->session.host)->title;
    return title ? title : buffer_text(&run->name);
}

/* The size that conf.lua asks for, shrunk if the screen is smaller. */
static SDL_Point size_for(const stance_conf *conf, int screen) {
    SDL_Rect room;
    double scale = 1;
    if (SDL_GetDisplayUsableBounds(screen, &room) == 0 && room.w > 0 && room.h > 0)
        scale = fmin(1, fmin((double)room.w / conf->width, (double)room.h / conf->height));
    return (SDL_Point){(int)fmax(1, conf->width * scale), (int)fmax(1, conf->height * scale)};
}

bool display_open(Display *display, Run *run) {
    const stance_conf *conf = stance_host_conf(run->session.host);
    SDL_Point size = size_for(conf, 0);
    *display = (Display){.width = conf->width, .height = conf->height};
    /* Hidden at first, because making a renderer may replace it. */
    display->window = SDL_CreateWindow(
        title_of(run), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (display->window)
        display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (display->window && !display->renderer)
        display->renderer = SDL_CreateRenderer(display->window, -1, 0);
    if (!display->renderer) return cannot_open(&run->session, SDL_GetError());
    canvas_attach_window(media_canvas(run->session.media), display->window);
    icon_follow_conf(display->window, &run->session);
    SDL_ShowWindow(display->window);
    return true;
}

void display_follow_conf(Display *display, Run *run) {
    const stance_conf *conf = stance_host_conf(run->session.host);
    SDL_SetWindowTitle(display->window, title_of(run));
    icon_follow_conf(display->window, &run->session);
    if (conf->width == display->width && conf->height == display->height) return;
    display->width = conf->width;
    display->height = conf->height;
    SDL_Point size = size_for(conf, SDL_GetWindowDisplayIndex(display->window));
    SDL_SetWindowSize(display->window, size.x, size.y);
}

/* At the desktop's resolution: the game is scaled to any size, so no video mode need change. */
static void set_fullscreen(Display *display, bool on) {
    SDL_SetWindowFullscreen(display->window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void display_follow_fullscreen(Display *display, bool wanted) {
    if (wanted != display->wants_fullscreen) set_fullscreen(display, wanted);
    display->wants_fullscreen = wanted;
}

bool display_toggle_fullscreen(Display *display) {
    bool on = !(SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN);
    set_fullscreen(display, on);
    return on;
}

void display_set_text_input(bool on) {
    if (on == (bool)SDL_IsTextInputActive()) return;
    (on ? SDL_StartTextInput : SDL_StopTextInput)();
}

bool display_is_hidden(const Display *display) {
    return SDL_GetWindowFlags(display->window) & SDL_WINDOW_MINIMIZED;
}

void display_close(Display *display) {
    if (display->renderer) SDL_DestroyRenderer(display->renderer);
    if (display->window) SDL_DestroyWindow(display->window);
    SDL_Quit();
}
