/* The numbers that a snapshot's writer and readers agree on, and what the readers share. */
#ifndef STANCE_SNAPSHOT_FORMAT_H
#define STANCE_SNAPSHOT_FORMAT_H

#include "snapshot/snapshot.h"
#include "step/sequence.h"

/* Flags for an entity's status, and for which optional parts follow. */
typedef enum EntityPart {
    IS_HELD = 1 << 0,
    FAILED_TO_DRAW = 1 << 1,
    HAS_SCENE = 1 << 2,
    HAS_SCALES = 1 << 3,
    HAS_HEARD = 1 << 4,
    OWNS_SCENES = 1 << 5,
    HAS_PENDING = 1 << 6,
    HAS_EVENTS = 1 << 7,
    /* From version 2 on. */
    HAS_PLAYER = 1 << 8,
    HAS_HEARD_MORE = 1 << 9,
    HAS_VERDICTS = 1 << 10,
    HAS_MORE_PENDING = 1 << 11, /* a list of moves, in place of HAS_PENDING's one */
    HAS_OWN_FIELDS = 1 << 12,
    ALL_PARTS = (1 << 13) - 1
} EntityPart;

typedef enum PayloadTag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_OBJECT
} PayloadTag;

/* HAS_HEARD is a mask of this many buttons, and HAS_HEARD_MORE a list of the rest. */
enum { MASKED_BUTTONS = 32 };

/* Flags that version 2 adds to fields whose version 1 values were always smaller: HAS_SENDER to a
 * message's chain, BUTTONS_HAVE_PLAYERS to the count of buttons. */
enum { HAS_SENDER = 1 << 16, BUTTONS_HAVE_PLAYERS = 1 << 30 };

/* The saved length of a wait that never ends. */
#define SAVED_NEVER (TICKS_MAX + 1)

/* A living spawner is saved as SPAWNER_GONE plus its index. */
enum { SPAWNER_NONE, SPAWNER_GONE };

enum { SAVED_ENTER_FAILED = 1, SAVED_DONE_OWED = 2, ALL_SAVED_MARKS = 3 };

_Static_assert(WAIT_OVER == 0 && WAIT_RUNNING == 1 && WAIT_READY == 2 && WAIT_FAILED == 3 &&
                   VERDICT_LATCHED == 4 && LAPS_UNKNOWN + 1 == 0,
               "saves hold these numbers");

/* ---- Reading -------------------------------------------------------------------------------- */

typedef struct SnapshotReader {
    Core *core;
    Snapshot *snapshot;
    Reader *in;
    LIST(Symbol) names;
    Entity *entity; /* being read */
    Ticks clock;    /* its time */
} SnapshotReader;

static inline Ticks snapshot_read_ticks(SnapshotReader *reader) {
    return (Ticks)read_up_to(reader->in, TICKS_MAX, "a time is out of range");
}

static inline uint64_t snapshot_read_order(SnapshotReader *reader) {
    return read_up_to(reader->in, reader->core->play.last_order, "a rank is out of range");
}

static inline uint16_t snapshot_read_chain(SnapshotReader *reader) {
    return (uint16_t)read_up_to(reader->in, UINT16_MAX, "a chain is too long");
}

static inline StateId snapshot_read_state(SnapshotReader *reader) {
    return (StateId)read_up_to(reader->in, reader->entity->chart->states.count - 1,
                               "a state is not in its chart");
}

/* Each may return 0. The caller owns the returned payload. */
Symbol stance_snapshot_read_name(SnapshotReader *reader);
Symbol stance_snapshot_read_transient_name(SnapshotReader *reader);
Payload stance_snapshot_read_payload(SnapshotReader *reader);

/* An entity that has been read already. NULL if the reader fails. */
Entity *stance_snapshot_read_known(SnapshotReader *reader, uint64_t index);

/* The parts of the entity being read. */
void stance_snapshot_read_states(SnapshotReader *reader);
void stance_snapshot_read_verdicts(SnapshotReader *reader);
void stance_snapshot_read_moves(SnapshotReader *reader, uint32_t count);
void stance_snapshot_read_events(SnapshotReader *reader);

void stance_snapshot_read_queue(SnapshotReader *reader, MessageList *queue);

#endif
