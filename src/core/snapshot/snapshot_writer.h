/* What the files that write a snapshot share. Running out of memory sets `no_memory` in `out`. */
#ifndef STANCE_SNAPSHOT_WRITER_H
#define STANCE_SNAPSHOT_WRITER_H

#include "snapshot/snapshot_format.h"

typedef struct SnapshotWriter {
    const Core *core;
    const Messages *messages;
    Snapshot *snapshot;
    Buffer *out;
    IndexMap names; /* from a symbol to its number in the bytes */
    MessageIds listed;
    MessageIds backlog;   /* of the entity being written */
    const Entity *entity; /* being written */
    Ticks clock;          /* its time */
} SnapshotWriter;

static inline void snapshot_note_memory(SnapshotWriter *writer, bool allocated) {
    if (!allocated) writer->out->no_memory = true;
}

/* Clamps to the valid range. Only a clock that was sped up past its limit of 100 years falls
 * outside. */
static inline void snapshot_write_ticks(SnapshotWriter *writer, Ticks ticks) {
    write_uint(writer->out, ticks < 0 ? 0 : (uint64_t)(ticks < TICKS_MAX ? ticks : TICKS_MAX));
}

void stance_snapshot_write_name(SnapshotWriter *writer, Symbol name);
void stance_snapshot_write_payload(SnapshotWriter *writer, Payload payload, Use use, Symbol name);

/* The parts of the entity being written. */
void stance_snapshot_write_states(SnapshotWriter *writer);
void stance_snapshot_write_moves(SnapshotWriter *writer);
void stance_snapshot_write_events(SnapshotWriter *writer);

void stance_snapshot_write_queue(SnapshotWriter *writer, MessageList queue);

#endif
