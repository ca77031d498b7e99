/* What the parts of the chart reader share. A function that takes a ReaderContext may raise when
 * memory runs out; the context holds all that must then be freed. Stack indexes are absolute. */
#ifndef STANCE_READER_CONTEXT_H
#define STANCE_READER_CONTEXT_H

#include "chart/draft.h"
#include "vocabulary/schema.h"
#include "vocabulary/shared_parts.h"
#include "vocabulary/vocabulary.h"

enum { MAX_LOOSE_SLOTS = 16, BYTES_PER_WORK = 16 };

/* A child, a rule or a sequence in a state's list. Links are indexes among the members, plus 1. */
typedef struct Member {
    const Item *item;
    UseSite use;
    uint32_t base;       /* of a child: the base's child that it merges with */
    uint16_t base_depth; /* how many `extends` lie between the machine and it */
    /* While a variant's list is merged with its base's. */
    uint32_t next_alike, partner;
} Member;

typedef struct ReaderContext {
    lua_State *lua;
    Core *core;
    Problems *problems;
    Draft *draft;
    Place place;     /* of the machine */
    size_t work;     /* done so far; shared lists count each time they are used */
    size_t searched; /* bytes of source, for a nil at a list's end */
    bool has_root;
    bool gave_up;         /* the draft lacks parts, so its own checks would mislead */
    int open_tables;      /* the index of the set of tables being read */
    int depth;            /* how many those are */
    int items;            /* the index of the table from an Item's address to its userdata */
    LIST(Member) members; /* of the states being read, outermost first */
    UseSite use;          /* of the member being read */
    PartUses uses;
    /* For the state, rule or beat being read, until the draft takes them. */
    Slot loose[MAX_LOOSE_SLOTS];
    int loose_count;
    LIST(Symbol) events, tags, bases;
    LIST(Target) targets;
    Payload data;
} ReaderContext;

/* Adds to the count of work done, and returns whether to keep reading. */
bool stance_reading_spend(ReaderContext *reading, size_t work);

/* As stance_schema_read, returning the length of the list part. */
lua_Integer stance_reading_fields(ReaderContext *reading, int table, const Schema *schema,
                                  Place place);

/* Call these two around reading a table's contents. `open` reports a table that contains itself. */
bool stance_reading_open(ReaderContext *reading, int table, Place place);
void stance_reading_close(ReaderContext *reading, int table);

/* The item at `index`, or NULL. The functions below can push the arguments only of an item returned
 * by this one. */
const Item *stance_reading_item(ReaderContext *reading, int index);

/* Both push an item's two arguments, and return the index of the first. stance_reading_arguments
 * also reports any extra arguments. */
int stance_reading_peek(const ReaderContext *reading, const Item *item);
int stance_reading_arguments(ReaderContext *reading, const Item *item);

/* Reports an argument that is not what the item's word wants. */
void stance_reading_refuse(ReaderContext *reading, const Item *item, const char *wanted, int index);

/* Reports a nil after the `length` items of an item's body, where that can be seen. */
void stance_reading_check_end(ReaderContext *reading, const Item *item, int body,
                              lua_Integer length);

/* The functions below report an invalid value, and then return a harmless default or nothing. */
Slot stance_reading_slot(ReaderContext *reading, int index); /* NO_SLOT for no function */
Slot stance_reading_function(ReaderContext *reading, const Item *item, const char *wanted,
                             int index);
Symbol stance_reading_name(ReaderContext *reading, int index, const char *noun, Place place);
Amount stance_reading_seconds(ReaderContext *reading, const Item *item, int index, bool may_ask);

/* A name or a list of names, into `events`, `tags` or `targets`. */
void stance_reading_events(ReaderContext *reading, const Item *item, int index);
void stance_reading_tags(ReaderContext *reading, int index, Place place);
void stance_reading_targets(ReaderContext *reading, int index, const char *field, Place place);

/* Call `hand_over` once the draft has taken the loose slots, or else `drop_slots` to release
 * them. */
void stance_reading_hand_over(ReaderContext *reading);
void stance_reading_drop_slots(ReaderContext *reading);

void stance_reading_rule(ReaderContext *reading, StateId state, Member member);
void stance_reading_sequence(ReaderContext *reading, StateId state, const Item *item);

/* The same number for rules of the same kind, events and destination, or 0 for one with no
 * destination. It reports nothing. */
uint64_t stance_reading_rule_identity(ReaderContext *reading, const Item *item);

#endif
