#include "window/shortcuts.h"

#include "input/keyboard_layout.h"

#ifdef __APPLE__
#define COPY_KEYS "Cmd+C"
#else
#define COPY_KEYS "Ctrl+C"
#endif

typedef struct ShortcutKey {
    Shortcut shortcut;
    SDL_Keycode key;
    int modifiers;     /* one must be down; such a key works without the tools too */
    HelpShortcut help; /* empty if it is not listed */
} ShortcutKey;

static const ShortcutKey table[] = {
    {SHORTCUT_HELP, SDLK_F1, 0, {"F1", "Show or hide this help"}},
    {SHORTCUT_OF_DOCK, SDLK_F2, 0, {"F2", "Show or hide the inspector"}},
    {SHORTCUT_REENTER,
     SDLK_F5,
     0,
     {"F5", "Enter again the active states of the files last edited"}},
    {SHORTCUT_OF_DOCK, SDLK_F6, 0, {"F6", "Pause or play"}},
    {SHORTCUT_OF_DOCK,
     SDLK_F7,
     0,
     {"F7, F8", "Step a frame back or forward, or with Shift a second; hold to scrub"}},
    {SHORTCUT_OF_DOCK, SDLK_F8, 0, {NULL, NULL}},
    {SHORTCUT_OF_DOCK, SDLK_F9, 0, {"F9", "Slow down: 1/2, 1/4, 1/8, full speed"}},
    {SHORTCUT_OF_DOCK,
     SDLK_F10,
     0,
     {"F10", "Take over: play on live from the moment you rewound to"}},
    {SHORTCUT_FULLSCREEN, SDLK_RETURN, KMOD_ALT, {"Alt+Enter", "Full screen, or a window"}},
    {SHORTCUT_FULLSCREEN, SDLK_KP_ENTER, KMOD_ALT, {NULL, NULL}},
    {SHORTCUT_COPY_ERROR,
     SDLK_c,
     KMOD_CTRL | KMOD_GUI,
     {COPY_KEYS, "Copy the error that is showing"}},
};

enum { TABLE_SIZE = sizeof table / sizeof *table };

Shortcut shortcut_of(const SDL_Keysym *symbol, bool has_tools) {
    Key key = keyboard_layout_key(symbol);
    for (const ShortcutKey *row = table; row < table + TABLE_SIZE; row++) {
        bool is_on = row->modifiers ? (symbol->mod & row->modifiers) != 0 : has_tools;
        if (is_on && key == key_of_keycode(row->key)) return row->shortcut;
    }
    return SHORTCUT_NONE;
}

bool shortcuts_keep(const char *name) {
    Key key = key_named(name);
    if (key_is_place(key)) key = key_at_us_place(key);
    for (const ShortcutKey *row = table; row < table + TABLE_SIZE; row++)
        if (!row->modifiers && key == key_of_keycode(row->key)) return true;
    return false;
}

/* ---- Help ----------------------------------------------------------------------------------- */

static void list_keys(HelpText *text, const ActionMap *map) {
    for (size_t i = 0; i < map->actions.count; i++) {
        const InputAction *action = &map->actions.items[i];
        for (size_t k = 0; k < action->keys.count; k++) {
            char name[KEY_NAME_SIZE];
            buffer_print(&text->key_names, "%s%c", key_name(action->keys.items[k], name), '\0');
        }
    }
    for (const char *name = NULL; (name = names_next(&text->key_names, name));)
        LIST_PUSH(text->keys, name);
}

void help_text_build(HelpText *text, const ActionMap *map) {
    *text = (HelpText){0};
    for (const ShortcutKey *row = table; row < table + TABLE_SIZE; row++)
        if (row->help.key) LIST_PUSH(text->shortcuts, row->help);
    list_keys(text, map);
    for (size_t i = 0, first = 0; i < map->actions.count; i++) {
        const InputAction *action = &map->actions.items[i];
        size_t count = action->keys.count;
        HelpAction row = {action->label.bytes, count ? &text->keys.items[first] : NULL, count};
        LIST_PUSH(text->actions, row);
        first += count;
    }
    text->help = (KeyHelp){text->shortcuts.items, text->shortcuts.count, text->actions.items,
                           text->actions.count};
}

void help_text_free(HelpText *text) {
    LIST_FREE(NULL, text->shortcuts);
    LIST_FREE(NULL, text->actions);
    LIST_FREE(NULL, text->keys);
    stance_buffer_free(&text->key_names);
}
