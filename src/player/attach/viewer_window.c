#include "attach/viewer_window.h"

#include <SDL.h>
#include <math.h>

#include "stop_signals.h"
#include "system.h"
#include "ui/card.h"
#include "window/display.h"
#include "window/dock.h"
#include "window/draw_list_painter.h"

#define SEARCH_SECONDS 0.25

enum { USUAL_WIDTH = 1040, USUAL_HEIGHT = 780, SMALLEST = 400, WAIT_MILLISECONDS = 8 };

typedef struct ViewerWindow {
    GameLink *link;
    SDL_Window *window;
    SDL_Renderer *renderer;
    Canvas *canvas;
    Buffer opening; /* the OPEN message, which takes a while to make */
    Picture picture;
    bool has_picture; /* from the currently linked game */
    SDL_Point pointer;
    bool pointer_moved, button_down;
    bool stale, closing;
    double next_search;
} ViewerWindow;

/* ---- To the game ---------------------------------------------------------------------------- */

/* Anything written while the link is down is discarded on reconnecting. */
static Buffer *outbox(const ViewerWindow *viewer) {
    return &viewer->link->connection.out;
}

static void send_size(const ViewerWindow *viewer) {
    int width, height;
    SDL_GetWindowSize(viewer->window, &width, &height);
    message_write_resize(outbox(viewer), width, height);
}

static void send_mouse(ViewerWindow *viewer) {
    message_write_mouse(outbox(viewer), viewer->pointer.x, viewer->pointer.y, viewer->button_down);
    viewer->pointer_moved = false;
}

static void send_text(const ViewerWindow *viewer, const char *text) {
    if (strlen(text) <= MAX_TYPED_SIZE) message_write_text(outbox(viewer), MESSAGE_TEXT, text);
}

static void open_tools(ViewerWindow *viewer) {
    Buffer title = {0};
    buffer_print(&title, "%s – Stance", viewer->link->address.name);
    SDL_SetWindowTitle(viewer->window, buffer_text(&title));
    stance_buffer_free(&title);
    buffer_add(outbox(viewer), viewer->opening.bytes, viewer->opening.size);
    send_size(viewer);
}

/* ---- Events --------------------------------------------------------------------------------- */

static void handle_key(ViewerWindow *viewer, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    if (!(key->mod & (KMOD_CTRL | KMOD_GUI))) {
        message_write_key(outbox(viewer), dock_key_of(key), key->mod & KMOD_SHIFT, event->repeat);
    } else if (key->sym == SDLK_c && viewer->picture.error.size) {
        SDL_SetClipboardText(buffer_text(&viewer->picture.error));
    } else if (key->sym == SDLK_v) {
        char *text = SDL_GetClipboardText();
        text[strcspn(text, "\r\n")] = '\0';
        send_text(viewer, text);
        SDL_free(text);
    }
}

static void handle_event(ViewerWindow *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: viewer->closing = true; break;
    case SDL_RENDER_DEVICE_RESET: canvas_forget_textures(viewer->canvas); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) send_size(viewer);
        viewer->stale = true;
        break;
    case SDL_KEYDOWN: handle_key(viewer, &event->key); break;
    case SDL_TEXTINPUT: send_text(viewer, event->text.text); break;
    case SDL_MOUSEMOTION:
        viewer->pointer = (SDL_Point){event->motion.x, event->motion.y};
        viewer->pointer_moved = true;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button != SDL_BUTTON_LEFT) break;
        if (viewer->pointer_moved) send_mouse(viewer);
        viewer->pointer = (SDL_Point){event->button.x, event->button.y};
        viewer->button_down = event->type == SDL_MOUSEBUTTONDOWN;
        send_mouse(viewer);
        break;
    case SDL_MOUSEWHEEL:
        if (viewer->pointer_moved) send_mouse(viewer);
        message_write_wheel(outbox(viewer), event->wheel.preciseY);
        break;
    default: break;
    }
}

/* ---- From the game -------------------------------------------------------------------------- */

static void follow_link(ViewerWindow *viewer) {
    GameLink *link = viewer->link;
    if (!game_link_is_up(link) && stance_system_clock() >= viewer->next_search) {
        viewer->next_search = stance_system_clock() + SEARCH_SECONDS;
        if (game_link_connect(link)) open_tools(viewer);
        viewer->stale = true;
    }
    Reader message;
    if (game_link_next(link, MESSAGE_PICTURE, &message)) {
        viewer->has_picture = picture_read(&viewer->picture, &message);
        viewer->stale = true;
    }
    viewer->has_picture &= game_link_is_up(link);
}

/* Paints the link's status over the last picture, which stays visible in case the game crashed. */
static void paint_news(ViewerWindow *viewer, Box screen) {
    DrawList list = {.measure = painter_measure(viewer->canvas)};
    const char *news = game_link_is_up(viewer->link) ? "It shows here from its next frame on."
                                                     : buffer_text(&viewer->link->news);
    Box card = {0, 0, fmin(560, screen.width - 2 * CARD_MARGIN), screen.height};
    draw_list_begin(&list, screen);
    card.height =
        2 * CARD_PADDING + 30 +
        draw_list_paragraph(&list, box_inset(card, CARD_PADDING, 60), STYLE_CARD, NO_COLOR, news).y;
    card.x = round((screen.width - card.width) / 2);
    card.y = round((screen.height - card.height) / 2);
    card_backdrop(&list, screen);
    card_frame(&list, card, THEME_BLUE, 1);
    Box area = box_inset(card, CARD_PADDING, CARD_PADDING), title = cut_top(&area, 20);
    draw_list_text(&list, &title, STYLE_TITLE, THEME_TEXT, "Waiting for the game");
    cut_top(&area, 10);
    draw_list_paragraph(&list, area, STYLE_CARD, THEME_MUTED, news);
    draw_list_paint(&list, viewer->canvas);
    draw_list_free(&list);
}

static void paint(ViewerWindow *viewer) {
    Canvas *canvas = viewer->canvas;
    viewer->stale = false;
    if (!canvas_begin(canvas, USUAL_WIDTH, USUAL_HEIGHT)) return;
    Point size = canvas_overlay(canvas);
    canvas_clear(canvas, THEME_BACK);
    draw_list_paint(&viewer->picture.shapes, canvas);
    if (!viewer->has_picture) paint_news(viewer, (Box){0, 0, size.x, size.y});
    canvas_end(canvas);
    SDL_RenderPresent(viewer->renderer);
}

/* ---- The window ----------------------------------------------------------------------------- */

static bool open_window(ViewerWindow *viewer) {
    SDL_Rect room = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    viewer->window =
        SDL_CreateWindow("Stance", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                         SDL_min(USUAL_WIDTH, room.w), SDL_min(USUAL_HEIGHT, room.h),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (viewer->window) viewer->renderer = SDL_CreateRenderer(viewer->window, -1, 0);
    if (!viewer->renderer) return false;
    viewer->canvas = canvas_create(NULL);
    require_memory(viewer->canvas != NULL);
    canvas_attach_window(viewer->canvas, viewer->window);
    message_write_open(&viewer->opening, painter_measure(viewer->canvas));
    SDL_SetWindowMinimumSize(viewer->window, SMALLEST, SMALLEST);
    SDL_ShowWindow(viewer->window);
    /* Text input stays on: no game reads these keys, and the first letters typed after a click
     * would arrive before the game could ask for text. */
    SDL_StartTextInput();
    return true;
}

static void run_loop(ViewerWindow *viewer) {
    if (game_link_is_up(viewer->link)) open_tools(viewer);
    while (!viewer->closing && !viewer->link->is_hopeless && !stop_signals_heed()) {
        for (SDL_Event event; SDL_PollEvent(&event);) handle_event(viewer, &event);
        if (viewer->pointer_moved) send_mouse(viewer);
        follow_link(viewer);
        if (viewer->stale) paint(viewer);
        SDL_Delay(WAIT_MILLISECONDS);
    }
}

const char *viewer_window_run(GameLink *link) {
    ViewerWindow viewer = {.link = link, .stale = true};
    stop_signals_catch();
    const char *problem = display_start_video();
    if (!problem && !open_window(&viewer)) problem = SDL_GetError();
    if (problem) {
        link->news.size = 0;
        buffer_print(&link->news, "cannot open a window: %s\n  To do without one, add --print.",
                     problem);
    } else {
        run_loop(&viewer);
    }
    picture_free(&viewer.picture);
    stance_buffer_free(&viewer.opening);
    if (viewer.canvas) canvas_destroy(viewer.canvas);
    if (viewer.renderer) SDL_DestroyRenderer(viewer.renderer);
    if (viewer.window) SDL_DestroyWindow(viewer.window);
    SDL_Quit();
    return problem || link->is_hopeless ? buffer_text(&link->news) : NULL;
}
