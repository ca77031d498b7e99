/* What the parts of the chart reader share. A function that takes a Reading may raise when memory
 * runs out; the Reading holds all that must then be freed. Stack indexes are absolute. */
#ifndef STANCE_READER_CONTEXT_H
#define STANCE_READER_CONTEXT_H

#include "chart/draft.h"
#include "vocabulary/schema.h"
#include "vocabulary/vocabulary.h"

enum { MAX_LOOSE_SLOTS = 8 };

typedef struct ReaderContext {
    lua_State *lua;
    Core *core;
    Problems *problems;
    Draft *draft;
    Place place;     /* of the machine */
    size_t work;     /* done so far; shared lists count each time they are used */
    size_t searched; /* bytes of source, for a nil at a list's end */
    bool has_root;
    bool gave_up;    /* the draft lacks parts, so its own checks would mislead */
    int open_tables; /* the index of the set of tables being read */
    int depth;       /* how many those are */
    /* For the state, rule or beat in hand, until the draft takes them. */
    Slot loose[MAX_LOOSE_SLOTS];
    int loose_count;
    LIST(Symbol) events;
    LIST(Target) targets;
    Payload data;
} ReaderContext;

/* Whether to read on. */
bool stance_reading_spend(ReaderContext *reading, size_t work);

/* As stance_schema_read, returning the length of the list part. */
lua_Integer stance_reading_shape(ReaderContext *reading, int table, const Schema *shape,
                                 Place place);

/* These go round the reading of what a table holds. The first reports a table inside itself. */
bool stance_reading_open(ReaderContext *reading, int table, Place place);
void stance_reading_close(ReaderContext *reading, int table);

/* Pushes an item's two arguments, and returns the index of the first. */
int stance_reading_arguments(ReaderContext *reading, int index, const Item *item);

/* Reports an argument that is not what the item's word wants. */
void stance_reading_refuse(ReaderContext *reading, const Item *item, const char *wanted, int index);

/* Reports a nil after the `length` items of an item's body, where that can be seen. */
void stance_reading_check_end(ReaderContext *reading, const Item *item, int body,
                              lua_Integer length);

/* The rest report what is wrong with a value, and then return a harmless one or none. */
Slot stance_reading_slot(ReaderContext *reading, int index); /* NO_SLOT for no function */
Slot stance_reading_function(ReaderContext *reading, const Item *item, const char *wanted,
                             int index);
Symbol stance_reading_name(ReaderContext *reading, int index, const char *noun, Place place);
Amount stance_reading_seconds(ReaderContext *reading, const Item *item, int index);

/* A name or a list of names, into `events` or `targets`. */
void stance_reading_events(ReaderContext *reading, const Item *item, int index);
void stance_reading_targets(ReaderContext *reading, int index, const char *field, Place place);

/* Call once the draft has taken the loose slots, or else to give them back. */
void stance_reading_hand_over(ReaderContext *reading);
void stance_reading_drop_slots(ReaderContext *reading);

void stance_reading_rule(ReaderContext *reading, StateId state, int index, const Item *item);
void stance_reading_sequence(ReaderContext *reading, StateId state, int index, const Item *item);

#endif
