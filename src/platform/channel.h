/* A stream of bytes between a running game and a viewer, of the same user on the same machine: a
 * socket in a private folder, or a named pipe. It is never a network port.
 *
 * Nothing here waits, starts a thread, raises a signal or ends the process. A function that returns
 * a text returns NULL when it succeeds, and otherwise the reason. */
#ifndef STANCE_CHANNEL_H
#define STANCE_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CHANNEL_NAME_SIZE = 41 };

typedef struct ChannelAddress {
    char name[CHANNEL_NAME_SIZE];
    uint32_t process;
    uint32_t serial; /* tells apart the listeners of one process */
} ChannelAddress;

typedef struct ChannelListener ChannelListener;
typedef struct Channel Channel;

/* ---- The game's end ------------------------------------------------------------------------- */

/* A NULL name is the program's. A long one is cut, and what a file's name cannot hold becomes '_'.
 */
const char *stance_channel_listen(const char *name, ChannelListener **listener);

/* A viewer that has connected, or NULL. It costs one system call. */
Channel *stance_channel_accept(ChannelListener *listener);

/* Channels that it has accepted stay open. NULL is allowed. */
void stance_channel_stop_listening(ChannelListener *listener);

/* ---- The viewer's end ----------------------------------------------------------------------- */

/* Visits this user's listeners, in no set order and without disturbing them. */
const char *stance_channel_list(void (*visit)(void *context, const ChannelAddress *address),
                                void *context);

/* It may succeed before the game has accepted. */
const char *stance_channel_connect(const ChannelAddress *address, Channel **channel);

/* ---- Both ends ------------------------------------------------------------------------------ */

/* These move as many bytes as they can at once, maybe none. False means that the other end has
 * gone; what it sent before that is still received first. */
bool stance_channel_send(Channel *channel, const void *bytes, size_t size, size_t *sent);
bool stance_channel_receive(Channel *channel, void *bytes, size_t capacity, size_t *received);

/* NULL is allowed. */
void stance_channel_close(Channel *channel);

#endif
