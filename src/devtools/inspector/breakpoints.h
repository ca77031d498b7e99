/* What pauses the game: a state being entered, an event arriving, or a field changing.
 *
 * They name entities by number, and states and fields by path, so they outlast reloads. */
#ifndef STANCE_BREAKPOINTS_H
#define STANCE_BREAKPOINTS_H

#include "append.h"
#include "stance.h"

typedef enum BreakpointKind { BREAK_ON_ENTRY, BREAK_ON_EVENT, BREAK_ON_CHANGE } BreakpointKind;

/* What identifies a breakpoint. */
typedef struct BreakpointKey {
    BreakpointKind kind;
    const char *machine; /* "" for a field of `world` */
    uint64_t number;     /* of the entity; 0 for any of the machine, and for `world` */
    const char *subject; /* a state's path, an event's pattern or a field's path */
    size_t size;
} BreakpointKey;

typedef struct Breakpoint {
    BreakpointKind kind;
    uint64_t number;
    Buffer machine, subject;
    Buffer name;  /* the subject's display name */
    Buffer value; /* of a field, as last seen */
} Breakpoint;

/* All zeroes is an empty list. */
typedef struct Breakpoints {
    LIST(Breakpoint) list;
    /* The first to be hit since `is_hit` was cleared. */
    bool is_hit;
    uint64_t hit_number;
    Buffer hit_machine, hit_reason;
} Breakpoints;

void breakpoints_free(Breakpoints *breakpoints);
bool breakpoints_have(const Breakpoints *breakpoints, BreakpointKey key);
void breakpoints_toggle(Breakpoints *breakpoints, stance_host *host, BreakpointKey key,
                        const char *name);
void breakpoints_remove(Breakpoints *breakpoints, size_t index);

void breakpoints_check_step(Breakpoints *breakpoints, const stance_step *step);

/* Reads the watched fields. A change is a hit only if `after_play`, so not after a seek or a manual
 * edit. */
void breakpoints_check_fields(Breakpoints *breakpoints, stance_host *host, bool after_play);

/* Such as "any orc enters attack". */
void breakpoint_describe(Breakpoint *breakpoint, Buffer *text);

#endif
