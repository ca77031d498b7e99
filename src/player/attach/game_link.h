/* A viewer's end of the connection: it finds the game, and finds it again after a restart. */
#ifndef STANCE_GAME_LINK_H
#define STANCE_GAME_LINK_H

#include "remote/connection.h"
#include "remote/protocol.h"

typedef LIST(ChannelAddress) AddressList;

typedef struct GameLink {
    Buffer wanted; /* "vault", "vault:1234" or "1234"; empty for the only running game */
    Connection connection;
    ChannelAddress address; /* of the current or last game */
    AddressList others;     /* games that ran alongside it, so are not its restart */
    double next_ping;

    /* While the link is down: a message saying why, and whether retrying is pointless. */
    Buffer news;
    bool is_hopeless;
} GameLink;

/* `name` may be NULL. */
void game_link_init(GameLink *link, const char *name);
void game_link_free(GameLink *link);

static inline bool game_link_is_up(const GameLink *link) {
    return link->connection.channel != NULL;
}

/* Looks for the game once, and greets it. */
bool game_link_connect(GameLink *link);

/* Sends pending output, and returns the newest received message of `kind`. It may detect that the
 * link is down. The message is valid until the next call. */
bool game_link_next(GameLink *link, MessageKind kind, Reader *message);

#endif
