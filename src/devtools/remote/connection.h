/* Whole messages over a channel. It never blocks: unsent bytes are buffered. */
#ifndef STANCE_CONNECTION_H
#define STANCE_CONNECTION_H

#include "append.h"
#include "channel.h"

/* Set `channel` and `max_message`, and leave the rest zero. */
typedef struct Connection {
    Channel *channel;
    size_t max_message; /* the largest size accepted */
    Buffer in, out;     /* messages are written straight into `out` */
    size_t read, sent;  /* bytes consumed of `in` and of `out` */
    bool has_ended;     /* the other end has gone; what it sent can still be read */
    bool is_garbled;    /* nothing more can be read */
} Connection;

void connection_close(Connection *connection);

/* Reads what has arrived, buffering little more than `max_message` unread bytes. */
void connection_receive(Connection *connection);

/* The next whole message, which lasts until connection_receive. False if there is none yet. */
bool connection_next(Connection *connection, Reader *message);

/* Sends what it can. True if nothing is left. */
bool connection_flush(Connection *connection);

#endif
