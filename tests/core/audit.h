/* Records kept from callbacks alone, against which the core's own records are checked. Each
 * function fails the test if a rule is broken. The charts must come from random_chart_write. */
#ifndef STANCE_TESTS_AUDIT_H
#define STANCE_TESTS_AUDIT_H

#include "random_chart.h"

enum { MAX_AUDITED = 64 };

/* A state whose `enter` failed is owed no `exit`. */
typedef enum StateStatus { ABSENT, ACTIVE, SUSPENDED, FAILED } StateStatus;

typedef struct StateRecord {
    StateStatus status;
    Ticks since;    /* the entity's time at its last `enter` or `resume` */
    Ticks active;   /* before that */
    Ticks executed; /* the sum of its dts */
} StateRecord;

typedef struct Audit {
    StateRecord records[MAX_AUDITED][MAX_NODES]; /* by entity index and state number */
    size_t calls[CALL_KIND_COUNT];
    bool was_active[MAX_NODES]; /* by StateId, when a condition was last asked */
} Audit;

/* Callbacks come in a legal order, and a state's dts add up to its active time. */
void audit_call(Audit *audit, const Core *core, const Call *call, Answer answer);

/* No `when` outside a committed state has left it, unless it is urgent. */
void audit_commitment(const Audit *audit, const Trace *trace);

/* An entity that goes has exited all that it entered. */
void audit_departure(Audit *audit, const Entity *entity);

/* Between calls of the core: every entity's states are a legal set, and agree with those records.
 * After an update, nothing that was due is left undone. */
void audit_game(const Audit *audit, const Core *core, bool is_after_update);

#endif
