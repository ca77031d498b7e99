/* The last steps of all entities, kept as they came and in a bounded space, so that an entity has a
 * past as soon as it is picked. They name rules by number, so empty it after a reload. */
#ifndef STANCE_BACKLOG_H
#define STANCE_BACKLOG_H

#include "inspector/step_log.h"

/* All zeroes is an empty one. */
typedef struct Backlog {
    Buffer older, newer;
} Backlog;

void backlog_free(Backlog *backlog);
void backlog_add(Backlog *backlog, const stance_step *step, double frame);
void backlog_drop_from(Backlog *backlog, double time);

/* Adds the steps of one entity to a journal. */
void backlog_tell(const Backlog *backlog, stance_host *host, uint64_t number, const char *machine,
                  StepLog *step_log);

#endif
