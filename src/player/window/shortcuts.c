#include "window/shortcuts.h"

#include <math.h>

#include "ui/panel.h"
#include "window/window_state.h"

/* Each returns false if the key means nothing now, and so is the game's. */

static bool toggle_help(Window *window) {
    window->help = !window->help;
    return true;
}

static bool reenter(Window *window) {
    Run *run = &window->run;
    if (window->stopped) return true;
    rewind_settle(window);
    stance_reenter(run->session.host);
    run_after_edit(run);
    rewind_after_edit(window);
    session_say(&run->session, STANCE_INFO, "entered the states of the last edit again");
    return true;
}

static bool copy_error(Window *window) {
    ErrorScreen error;
    if (!window_error(window, &error)) return false;
    Buffer text = {0};
    error_screen_copy(&error, &text);
    if (SDL_SetClipboardText(buffer_text(&text)) == 0) {
        session_say(&window->run.session, STANCE_INFO, "copied the error to the clipboard");
    } else {
        session_say(&window->run.session, STANCE_WARNING, "cannot copy: %s", SDL_GetError());
    }
    stance_buffer_free(&text);
    return true;
}

typedef struct Shortcut {
    SDL_Keycode key;
    int modifiers;      /* any one of these must be down */
    bool without_tools; /* works even where conf.lua has turned the tools off */
    const char *name, *description;
    bool (*act)(Window *window); /* NULL for a key that its tool takes by itself */
} Shortcut;

static const Shortcut shortcuts[] = {
    {SDLK_F1, 0, false, "F1", "Show or hide this help", toggle_help},
    {SDLK_F2, 0, false, "F2", "Show or hide the inspector", dock_toggle},
    {SDLK_F5, 0, false, "F5", "Enter again the active states of the files last edited", reenter},
    {SDLK_F6, 0, false, "F6", "Pause or play", rewind_toggle_pause},
    {SDLK_F7, 0, false, "F7", "Step back a frame, or with Shift a second; hold it to rewind", NULL},
    {SDLK_F8, 0, false, "F8", "Step forward, likewise", NULL},
    {SDLK_F9, 0, false, "F9", "Slow down: 1/2, 1/4, 1/8, full speed", rewind_slow_down},
    {SDLK_F10, 0, false, "F10", "Take over: play on live from the moment you rewound to",
     rewind_take_over},
    {SDLK_c, KMOD_CTRL | KMOD_GUI, true, COPY_KEYS, "Copy the error that is showing", copy_error},
};

enum { SHORTCUT_COUNT = sizeof shortcuts / sizeof *shortcuts };

bool shortcuts_take(Window *window, const SDL_KeyboardEvent *event) {
    bool tools = stance_tools_conf(window->run.session.host)->tools;
    Key key = keyboard_layout_key(&event->keysym);
    for (const Shortcut *shortcut = shortcuts; shortcut < shortcuts + SHORTCUT_COUNT; shortcut++) {
        if (key != key_of_keycode(shortcut->key) || !(tools || shortcut->without_tools)) continue;
        if (shortcut->modifiers && !(event->keysym.mod & shortcut->modifiers)) continue;
        if (event->repeat) return !shortcut->modifiers;
        return !shortcut->act || shortcut->act(window);
    }
    return false;
}

bool shortcuts_close_help(Window *window, const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || event->key.keysym.sym != SDLK_ESCAPE) return false;
    bool was_showing = window->help && stance_tools_conf(window->run.session.host)->tools;
    window->help = false;
    return was_showing;
}

bool shortcuts_keep(const char *name) {
    for (const Shortcut *shortcut = shortcuts; shortcut < shortcuts + SHORTCUT_COUNT; shortcut++)
        if (!shortcut->modifiers && key_named(name) == key_of_keycode(shortcut->key)) return true;
    return false;
}

/* ---- Help ----------------------------------------------------------------------------------- */

enum { WIDEST = 780, ROW = 28, HEADING = 28, GAP = 14, KEY_COLUMN = 80, NARROWEST_COLUMN = 330 };

static void draw_heading(Canvas *canvas, const char *text, Point *at) {
    panel_pen(canvas, TYPEFACE_BOLD, 13, PANEL_BLUE);
    canvas_print(canvas, text, *at);
    at->y += HEADING;
}

static void draw_label(Canvas *canvas, const char *text, Color color, Point at, double width) {
    panel_pen(canvas, TYPEFACE_SANS, 14, color);
    at.y += (PANEL_KEY_HEIGHT - canvas_line_height(canvas)) / 2;
    canvas_print_fitted(canvas, text, at, width);
}

static void draw_binding(Canvas *canvas, const stance_binding *binding, Point at, double width) {
    enum { NAME_COLUMN = 96, ELLIPSIS = 16 };
    double end = at.x + width - GAP;
    draw_label(canvas, binding->action, PANEL_TEXT, at, NAME_COLUMN - 6);
    at.x += NAME_COLUMN;
    for (size_t i = 0; i < binding->key_count; i++) {
        if (at.x + panel_key_width(canvas, binding->keys[i]) > end) {
            draw_label(canvas, "…", PANEL_MUTED, at, ELLIPSIS);
            return;
        }
        at.x += panel_key(canvas, binding->keys[i], at) + 4;
    }
}

static void draw_bindings(const stance_conf *conf, Canvas *canvas, Box area, size_t columns,
                          size_t rows) {
    double width = floor(area.width / (double)columns);
    for (size_t i = 0; i < conf->binding_count && i < columns * rows; i++) {
        size_t column = i / rows, row = i % rows;
        Point at = {area.x + (double)column * width, area.y + (double)row * ROW};
        if (i + 1 == columns * rows && i + 1 < conf->binding_count) {
            draw_label(canvas, "and more, in conf.lua", PANEL_MUTED, at, width);
        } else {
            draw_binding(canvas, &conf->bindings[i], at, width);
        }
    }
}

void shortcuts_draw_help(const stance_conf *conf, Canvas *canvas, Point screen) {
    Box card = {.width = fmin(WIDEST, screen.x - 2 * PANEL_MARGIN),
                .height = 2 * PANEL_PADDING + HEADING};
    double width = card.width - 2 * PANEL_PADDING;
    for (size_t i = 0; i < SHORTCUT_COUNT; i++) card.height += shortcuts[i].name ? ROW : 0;
    size_t columns = width >= 2 * NARROWEST_COLUMN ? 2 : 1;
    size_t rows = (conf->binding_count + columns - 1) / columns;
    double room = screen.y - 2 * PANEL_MARGIN - card.height - GAP - HEADING;
    rows = (size_t)fmax(0, fmin((double)rows, room / ROW));
    if (rows) card.height += GAP + HEADING + (double)rows * ROW;
    card.x = round((screen.x - card.width) / 2);
    card.y = round(fmax(0, screen.y - card.height) / 2);
    panel_dim(canvas, screen);
    panel_card(canvas, card, PANEL_BLUE, 1);

    Point at = {card.x + PANEL_PADDING, card.y + PANEL_PADDING};
    draw_heading(canvas, "Stance's keys", &at);
    for (const Shortcut *shortcut = shortcuts; shortcut < shortcuts + SHORTCUT_COUNT; shortcut++) {
        if (!shortcut->name) continue;
        panel_key(canvas, shortcut->name, at);
        draw_label(canvas, shortcut->description, PANEL_TEXT, (Point){at.x + KEY_COLUMN, at.y},
                   width - KEY_COLUMN);
        at.y += ROW;
    }
    if (!rows) return;
    at.y += GAP;
    draw_heading(canvas, "This game's actions", &at);
    draw_bindings(conf, canvas, (Box){at.x, at.y, width, 0}, columns, rows);
}
