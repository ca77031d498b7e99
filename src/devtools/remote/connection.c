#include "remote/connection.h"

enum { SIZE_BYTES = 4, CHUNK = 16 << 10 };

void connection_close(Connection *connection) {
    stance_channel_close(connection->channel);
    stance_buffer_free(&connection->in);
    stance_buffer_free(&connection->out);
    *connection = (Connection){0};
}

void connection_receive(Connection *connection) {
    Buffer *in = &connection->in;
    if (connection->read) {
        in->size -= connection->read;
        memmove(in->bytes, in->bytes + connection->read, in->size);
        connection->read = 0;
    }
    while (!connection->has_ended && in->size < connection->max_message + SIZE_BYTES) {
        size_t received = 0;
        char *room = buffer_extend(in, CHUNK);
        connection->has_ended =
            !stance_channel_receive(connection->channel, room, CHUNK, &received);
        in->size -= CHUNK - received;
        if (received == 0) return;
    }
}

bool connection_next(Connection *connection, Reader *message) {
    Reader rest = reader_of(&connection->in, connection->read);
    if (reader_left(&rest) < SIZE_BYTES) return false;
    uint64_t size = stance_read_fixed(&rest, SIZE_BYTES);
    connection->is_garbled |= size == 0 || size > connection->max_message;
    if (connection->is_garbled || size > reader_left(&rest)) return false;
    *message = reader_over(rest.at, (size_t)size);
    connection->read += SIZE_BYTES + (size_t)size;
    return true;
}

bool connection_flush(Connection *connection) {
    Buffer *out = &connection->out;
    while (connection->sent < out->size) {
        size_t sent = 0;
        /* connection_receive detects a disconnect, after reading the peer's last messages. */
        if (!stance_channel_send(connection->channel, out->bytes + connection->sent,
                                 out->size - connection->sent, &sent))
            break;
        if (sent == 0) return false;
        connection->sent += sent;
    }
    connection->sent = out->size = 0;
    return true;
}
