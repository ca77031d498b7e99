/* The tools in the player's window: the inspector at its right, and the cards over the game. It
 * gives a Debugger its share of the screen and of SDL's events, and offers it to `stance attach`.
 */
#ifndef STANCE_DOCK_H
#define STANCE_DOCK_H

#include <SDL.h>

#include "bindings/media.h"
#include "debugger/debug_view.h"
#include "remote/debug_server.h"
#include "ui/key_help.h"

typedef struct DockSetup {
    stance_host *host;
    Timeline *timeline; /* it need not be open yet */
    Media *media;
    const char *name; /* of the game, for `stance attach` */
    bool read_only;
    void *context;
    void (*apply)(void *context, const DebugCommand *command);
} DockSetup;

typedef struct DockStatus {
    SDL_Window *window;
    bool tools;    /* if not, only errors and messages show */
    bool can_play; /* it has a frame left to play */
    int game_width;
    GameStatus game;
} DockStatus;

/* Must not be moved in memory while open. */
typedef struct Dock {
    Debugger debugger;
    DebugView view;
    DebugServer server;
    DockSetup setup;
    DockStatus status;
    Buffer name;
    uint64_t linted;                 /* the revision of the scripts that was last checked */
    Box area;                        /* the inspector's, in the window's points */
    double scale, card_scale;        /* points to one unit of the inspector, and of the cards */
    SDL_Point size_before, size_set; /* of the window, which grows to make room */
} Dock;

/* Call it before the game starts, so that the inspector has its first steps. */
void dock_init(Dock *dock, DockSetup setup);
/* Before the last screenshot is drawn, and before the timeline and the host close. */
void dock_free(Dock *dock);

/* Call before any event, and then on each pass of the loop. It seeks, steps and serves viewers. */
void dock_update(Dock *dock, DockStatus status);

/* True if the tools consumed the event, which must then go no further. They take F2 and F6 to
 * F10. */
bool dock_handle_event(Dock *dock, const SDL_Event *event);

/* After the game is drawn. `help` may be NULL. */
void dock_paint(Dock *dock, const KeyHelp *help);

/* Whether it has changed since it was painted. */
bool dock_needs_painting(const Dock *dock);

/* Converts an SDL key to the tools' key code. */
stance_debug_key dock_key_of(const SDL_Keysym *key);

#endif
