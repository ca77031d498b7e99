/* The numbers that a snapshot's writer and readers agree on, and what the readers share. */
#ifndef STANCE_SNAPSHOT_FORMAT_H
#define STANCE_SNAPSHOT_FORMAT_H

#include "snapshot/snapshot.h"
#include "step/sequence.h"

/* What an entity is, and which of the optional parts follow. */
typedef enum Trait {
    IS_HELD = 1 << 0,
    FAILED_TO_DRAW = 1 << 1,
    HAS_SCENE = 1 << 2,
    HAS_PACE = 1 << 3,
    HAS_HEARD = 1 << 4,
    OWNS_SCENES = 1 << 5,
    HAS_PENDING = 1 << 6,
    HAS_EVENTS = 1 << 7,
    ALL_TRAITS = (1 << 8) - 1
} Trait;

typedef enum Carried {
    CARRIES_NIL,
    CARRIES_FALSE,
    CARRIES_TRUE,
    CARRIES_INTEGER,
    CARRIES_FLOAT,
    CARRIES_OBJECT
} Carried;

/* A living spawner is SPAWNER_GONE plus its index. */
enum { SPAWNER_NONE, SPAWNER_GONE };

enum { NOTE_ENTER_FAILED = 1, NOTE_DONE_OWED = 2, ALL_NOTES = 3 };

_Static_assert(WAIT_OVER == 0 && WAIT_RUNNING == 1 && WAIT_READY == 2 && WAIT_FAILED == 3 &&
                   BUTTON_COUNT == 32 && LAPS_UNKNOWN + 1 == 0,
               "saves hold these numbers");

/* Whether the beat at `at` starts a list that a sequence at `place` is inside. */
static inline bool list_is_open(const Beat *beats, uint32_t at, uint32_t place) {
    return beats[at].kind == BEAT_LIST && beats[at].partner >= place;
}

/* ---- Reading -------------------------------------------------------------------------------- */

typedef struct Rebuild {
    Core *core;
    Snapshot *snapshot;
    Reader *in;
    LIST(Symbol) names;
    Entity *entity; /* being read */
    Ticks clock;    /* its time */
} Rebuild;

static inline Ticks rebuild_ticks(Rebuild *rebuild) {
    return (Ticks)read_up_to(rebuild->in, TICKS_MAX, "a time is out of range");
}

static inline uint64_t rebuild_order(Rebuild *rebuild) {
    return read_up_to(rebuild->in, rebuild->core->play.last_order, "a rank is out of range");
}

static inline uint16_t rebuild_chain(Rebuild *rebuild) {
    return (uint16_t)read_up_to(rebuild->in, UINT16_MAX, "a chain is too long");
}

static inline StateId rebuild_state(Rebuild *rebuild) {
    return (StateId)read_up_to(rebuild->in, rebuild->entity->chart->states.count - 1,
                               "a state is not in its chart");
}

/* Each may be 0. The caller owns a payload. */
Symbol stance_rebuild_name(Rebuild *rebuild);
Payload stance_rebuild_payload(Rebuild *rebuild);

/* An entity that has been read already. NULL if the reader fails. */
Entity *stance_rebuild_known(Rebuild *rebuild, uint64_t index);

/* The parts of the entity being read. */
void stance_rebuild_states(Rebuild *rebuild);
void stance_rebuild_pending(Rebuild *rebuild);
void stance_rebuild_events(Rebuild *rebuild);

void stance_rebuild_queue(Rebuild *rebuild, MessageList *queue);

#endif
