#include "replay/replay.h"

#include "seconds.h"

void replay_free(Replay *replay) {
    stance_buffer_free(&replay->difference);
}

RecordKind replay_starts_with(const Replay *replay) {
    Reader cursor = replay->then;
    for (Record record; record_read(&cursor, &record) && record.kind != RECORD_BEGIN;)
        if (record.kind == RECORD_RESTORE) return RECORD_RESTORE;
    return RECORD_BEGIN;
}

int64_t replay_next_ticks(const Replay *replay) {
    Reader cursor = replay->then;
    for (Record record; record_read(&cursor, &record);)
        if (record.kind == RECORD_UPDATE) return record.ticks;
    return 0;
}

/* Reads the next record only if it is of this kind, and leaves the cursor at its fields. */
static bool take_kind(Reader *cursor, RecordKind kind) {
    if (!reader_left(cursor) || *cursor->at != kind) return false;
    cursor->at++;
    return true;
}

static bool read_observation(Reader *cursor, Observation *observation) {
    return take_kind(cursor, RECORD_OBSERVATION) && observation_read(cursor, observation);
}

static void describe_side(Replay *replay, const StringTable *descriptions, const char *side,
                          const Observation *observation) {
    buffer_print(&replay->difference, "\n  %-5s ", side);
    if (observation) {
        observation_describe(descriptions, observation, &replay->difference);
    } else {
        buffer_print(&replay->difference, "nothing happened");
    }
}

/* One of the observations may be NULL. */
static void note_difference(Replay *replay, const StringTable *descriptions,
                            const Observation *then, const Observation *now) {
    replay->differs = true;
    replay->differs_at = !now || (then && then->ticks < now->ticks) ? then->ticks : now->ticks;
    buffer_print(&replay->difference, "the replay first differs at ");
    seconds_print(&replay->difference, replay->differs_at);
    buffer_print(&replay->difference, " s");
    describe_side(replay, descriptions, "then:", then);
    describe_side(replay, descriptions, "now:", now);
}

/* Reads and compares the observations of the record just dispatched, which `fresh` starts with. */
static void compare(Replay *replay, const StringTable *descriptions, Reader fresh) {
    Observation then, now;
    record_read(&fresh, &(Record){0});
    for (;;) {
        bool has_then = read_observation(&replay->then, &then),
             has_now = read_observation(&fresh, &now);
        if (!has_then && (take_kind(&replay->then, RECORD_MORE_OBSERVATIONS) || !has_now)) return;
        if (!replay->differs && !(has_then && has_now && observations_are_same(&then, &now)))
            note_difference(replay, descriptions, has_then ? &then : NULL, has_now ? &now : NULL);
    }
}

bool replay_through(Replay *replay, InputRouter *router, RecordKind last) {
    const Recording *fresh = router->recording;
    for (Record record; record_read(&replay->then, &record);) {
        if (record_is_observation(record.kind)) continue; /* only in a file made by hand */
        size_t before = fresh->records.size;
        if (!router_dispatch(router, &record)) return false;
        compare(replay, &fresh->descriptions, reader_of(&fresh->records, before));
        if (record.kind == last) break;
    }
    return true;
}
