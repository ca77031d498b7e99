/* The entities that pass a filter, in spawn order.
 *
 * An entity passes if each word of the filter is part of its machine's name, or of an active
 * state's name or tags, or is its number, "frozen" or "held". Capitals make no difference. */
#ifndef STANCE_ENTITY_LIST_H
#define STANCE_ENTITY_LIST_H

#include "inspector/labels.h"

/* All zeroes is an empty one. */
typedef struct EntityList {
    LIST(stance_entity) entities; /* some may have ended since */
    size_t living;                /* all live entities, matching or not */
} EntityList;

void entity_list_free(EntityList *entity_list);
void entity_list_refresh(EntityList *entity_list, stance_host *host, const char *filter);

#endif
