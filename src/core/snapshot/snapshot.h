/* The core's part of a save: all of a Simulation, between two updates. docs/formats.md has the
 * layout.
 *
 * It holds no stale or derived data, so equal games give equal bytes. Reading validates everything
 * that the core relies on, since a save may be hostile. */
#ifndef STANCE_SNAPSHOT_H
#define STANCE_SNAPSHOT_H

#include "bytes.h"
#include "core.h"

typedef enum Use { USE_ENTRY, USE_SEQUENCE, USE_EVENT, USE_MOVE, USE_SPAWNER } Use;

/* A payload whose value is stored by the script runtime, which must therefore save or restore
 * it. */
typedef struct Object {
    Payload payload;
    /* Where the payload is used, for error messages. Not filled in when reading. */
    Use use;
    Symbol name; /* of the state or the event */
    const Entity *entity;
} Object;

/* All zeroes is an empty one. It owns its lists, but not what they point to. */
typedef struct Snapshot {
    LIST(Chart *) charts;    /* that have entities, in order of name */
    LIST(Entity *) entities; /* in spawn order */
    LIST(Object) objects;    /* one for each use, in the order of the bytes */
    IndexMap chart_numbers;  /* for writing: by a chart's revision, its place in `charts` from 1 */
    bool has_held;
} Snapshot;

/* Fills in every field of the snapshot except `objects`. False when memory runs out. */
bool stance_snapshot_survey(const Core *core, Snapshot *snapshot);

/* Call stance_snapshot_survey first. Fills in `objects`. */
void stance_snapshot_write(const Core *core, Snapshot *snapshot, Buffer *out);

/* Builds a game from the snapshot's `charts` in the core's own Simulation, which must be empty.
 * Calls no script. The caller must then give a value to each of `objects`, and to each entity's
 * `as_payload`. If the reader fails, the Simulation may only be passed to stance_play_free. */
void stance_snapshot_read(Core *core, Snapshot *snapshot, Reader *in);

void stance_snapshot_free(Memory *memory, Snapshot *snapshot);

#endif
