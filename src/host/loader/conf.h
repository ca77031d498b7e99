/* Reads what conf.lua returns. Its strings are interned, so they outlast the file. */
#ifndef STANCE_CONF_H
#define STANCE_CONF_H

#include "diagnostics/problems.h"
#include "game_conf.h"

typedef struct Conf {
    stance_conf view;
    LIST(stance_binding) bindings;
    LIST(const char *) keys;
    LIST(const char *) unexplored; /* the actions, and then the fields */
} Conf;

/* What stance_host_use_player_keys was given. All zeroes in a C game. */
typedef struct Player {
    bool is_present;
    bool (*is_key)(const char *name);
    const char *(*nearest)(const char *name);
} Player;

Conf stance_conf_defaults(void);

/* Reads the value on top of the stack, which `file` returned. With a player, the stand-ins become
 * globals of the load under way. May raise when memory runs out. */
void stance_conf_read(lua_State *lua, Conf *conf, Symbol file, const Player *player,
                      Problems *problems);

void stance_conf_free(Conf *conf, Memory *memory);

#endif
