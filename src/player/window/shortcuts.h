/* The player's own keys, in one table, and the help that lists them beside the game's. */
#ifndef STANCE_SHORTCUTS_H
#define STANCE_SHORTCUTS_H

#include <SDL.h>

#include "input/action_map.h"
#include "ui/key_help.h"

typedef enum Shortcut {
    SHORTCUT_NONE,
    SHORTCUT_OF_DOCK, /* the dock handles this one itself */
    SHORTCUT_HELP,
    SHORTCUT_REENTER,
    SHORTCUT_FULLSCREEN,
    SHORTCUT_COPY_ERROR
} Shortcut;

Shortcut shortcut_of(const SDL_Keysym *symbol, bool has_tools);

/* Whether the tools reserve the key of this name, so that the game never gets it. */
bool shortcuts_keep(const char *name);

/* What a KeyHelp points to. */
typedef struct HelpText {
    KeyHelp help;
    LIST(HelpShortcut) shortcuts;
    LIST(HelpAction) actions;
    LIST(const char *) keys;
    Buffer key_names;
} HelpText;

/* It borrows the map's labels. */
void help_text_build(HelpText *text, const ActionMap *map);
void help_text_free(HelpText *text);

#endif
