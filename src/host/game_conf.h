/* What a game's conf.lua says. The loader reads it, and the player acts on it. */
#ifndef STANCE_GAME_CONF_H
#define STANCE_GAME_CONF_H

#include "stance.h"

enum { MAX_CONF_PLAYERS = 8 };

typedef struct stance_binding {
    const char *action;
    const char *const *keys;
    size_t key_count;
    int line;
    int player; /* from 1; 0 for a shared action */
} stance_binding;

typedef struct stance_conf {
    const char *title;    /* NULL if not given */
    const char *identity; /* names the game's data folder; NULL if not given */
    int width, height;
    bool tools, watch;
    const stance_binding *bindings; /* the shared ones, then each player's; each by action */
    size_t binding_count;
    int player_count;
    const char *icon; /* NULL if not given */
    bool fullscreen;
    const char *const *unexplored_actions, *const *unexplored_fields; /* hints for `explore` */
    size_t unexplored_action_count, unexplored_field_count;
} stance_conf;

/* The conf of the last successful load, else the defaults; valid until the next successful load.
 * During a load it is the conf just read, valid only until that load ends. */
const stance_conf *stance_host_conf(const stance_host *host);

#endif
