/* A viewer's end of the connection: it finds the game, and finds it again after a restart. */
#ifndef STANCE_GAME_LINK_H
#define STANCE_GAME_LINK_H

#include "remote/connection.h"
#include "remote/protocol.h"

typedef LIST(ChannelAddress) AddressList;

typedef struct GameLink {
    Buffer wanted; /* "vault", "vault:1234" or "1234"; empty for the only game there is */
    Connection connection;
    ChannelAddress address; /* of the game that it has, or last had */
    AddressList others;     /* that ran beside that one, and so are not it restarted */
    double next_ping;

    /* While it is down: why, in words; and whether only the user can change that. */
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

/* Sends what is waiting, and gives the newest message of a kind that has come. It may find that the
 * link is down. The message lasts until the next call. */
bool game_link_next(GameLink *link, MessageKind kind, Reader *message);

#endif
