#include "attach/viewer_window.h"

#include <SDL.h>
#include <math.h>

#include "stop_signals.h"
#include "system.h"
#include "ui/card.h"
#include "utf8.h"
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
    bool has_picture; /* from the game that the link now has */
    SDL_Point pointer;
    bool pointer_moved, button_down;
    bool stale, closing;
    double next_search;
} ViewerWindow;

/* ---- To the game ---------------------------------------------------------------------------- */

static void send_numbers(ViewerWindow *viewer, MessageKind kind, const int *signed_numbers,
                         size_t signed_count, const unsigned *numbers, size_t count) {
    if (!game_link_is_up(viewer->link)) return;
    Buffer *out = &viewer->link->connection.out;
    size_t start = message_begin(out, kind);
    for (size_t i = 0; i < signed_count; i++) write_int(out, signed_numbers[i]);
    for (size_t i = 0; i < count; i++) write_uint(out, numbers[i]);
    message_end(out, start);
}

static void send_size(ViewerWindow *viewer) {
    int size[2];
    SDL_GetWindowSize(viewer->window, &size[0], &size[1]);
    send_numbers(viewer, MESSAGE_RESIZE, size, 2, NULL, 0);
}

static void send_mouse(ViewerWindow *viewer) {
    send_numbers(viewer, MESSAGE_MOUSE, (int[]){viewer->pointer.x, viewer->pointer.y}, 2,
                 (unsigned[]){viewer->button_down}, 1);
    viewer->pointer_moved = false;
}

static void send_text(ViewerWindow *viewer, const char *text) {
    if (game_link_is_up(viewer->link) && strlen(text) <= MAX_TYPED_SIZE)
        message_write_text(&viewer->link->connection.out, MESSAGE_TEXT, text);
}

static void write_opening(Buffer *out, TextMeasure measure) {
    enum { SIZE = 16 };
    size_t start = message_begin(out, MESSAGE_OPEN);
    for (int font = 0; font < FONT_COUNT; font++) {
        for (uint32_t code = 0; code < MEASURED_CHARACTERS; code++) {
            char text[MAX_UTF8_SIZE + 1] = {0};
            stance_utf8_encode(code, text);
            double width = measure.width(measure.context, (stance_debug_font)font, SIZE, text);
            write_uint(out, (uint64_t)fmax(0, fmin(UINT16_MAX, ceil(width / SIZE * UNITS_PER_EM))));
        }
    }
    message_end(out, start);
}

static void open_tools(ViewerWindow *viewer) {
    Buffer title = {0};
    buffer_print(&title, "%s – Stance", viewer->link->address.name);
    SDL_SetWindowTitle(viewer->window, buffer_text(&title));
    stance_buffer_free(&title);
    buffer_add(&viewer->link->connection.out, viewer->opening.bytes, viewer->opening.size);
    send_size(viewer);
}

/* ---- Events --------------------------------------------------------------------------------- */

static void handle_key(ViewerWindow *viewer, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    if (!(key->mod & (KMOD_CTRL | KMOD_GUI))) {
        send_numbers(
            viewer, MESSAGE_KEY, NULL, 0,
            (unsigned[]){dock_key_of(key), (key->mod & KMOD_SHIFT) != 0, event->repeat != 0}, 3);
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
        send_numbers(viewer, MESSAGE_WHEEL, (int[]){(int)(event->wheel.preciseY * 100)}, 1, NULL,
                     0);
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

/* Over the last picture, which may be all that is left of a game that crashed. */
static void paint_news(ViewerWindow *viewer, Box screen) {
    GameLink *link = viewer->link;
    DrawList list = {.measure = painter_measure(viewer->canvas)};
    const char *news = game_link_is_up(link)
                           ? "Its next call of stance_debug_frame will show it here."
                           : buffer_text(&link->news);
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
    write_opening(&viewer->opening, painter_measure(viewer->canvas));
    SDL_SetWindowMinimumSize(viewer->window, SMALLEST, SMALLEST);
    SDL_ShowWindow(viewer->window);
    /* It is on all the time here: no game reads these keys, and the first letters typed after a
     * click would come before the game could say that it wants them. */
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
    const char *problem = SDL_InitSubSystem(SDL_INIT_VIDEO) ? SDL_GetError() : NULL;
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
