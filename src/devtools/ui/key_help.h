/* The card that lists the tools' keys, and the game's. */
#ifndef STANCE_KEY_HELP_H
#define STANCE_KEY_HELP_H

#include "ui/draw_list.h"

typedef struct HelpShortcut {
    const char *key, *description;
} HelpShortcut;

typedef struct HelpAction {
    const char *name;
    const char *const *keys;
    size_t key_count;
} HelpAction;

typedef struct KeyHelp {
    const HelpShortcut *shortcuts;
    size_t shortcut_count;
    const HelpAction *actions;
    size_t action_count;
} KeyHelp;

void key_help_draw(const KeyHelp *help, DrawList *list, Box screen);

#endif
