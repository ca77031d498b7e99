/* The records by which a person reaches into a game: sending an event, forcing a state and changing
 * a field. They name an entity by its number, which a replay gives out again.
 *
 * One that no longer fits, because the scripts were edited, does nothing: the checks of a replay
 * then tell what differs. docs/recordings.md has the words and bytes. */
#ifndef STANCE_DEBUG_COMMANDS_H
#define STANCE_DEBUG_COMMANDS_H

#include "replay/record.h"
#include "stance.h"

enum { WORLD_NUMBER = 0, LONGEST_VALUE = 255, MAX_PAYLOAD_FIELDS = 16 };

void debug_command_take(stance_host *host, const Record *record);

/* The living entity with this number, or 0. */
stance_entity debug_command_find(stance_host *host, uint64_t number);

/* A payload as a person types it: nothing, `5`, `true`, `orc#7`, `any words`, `"5"`, or fields such
 * as `damage = 5, from = hero#2`. It may not move once read. */
typedef struct Typed {
    char words[LONGEST_VALUE + 1];
    stance_field fields[MAX_PAYLOAD_FIELDS];
    size_t count;
} Typed;

/* Returns what is wrong with the text, or NULL. */
const char *debug_command_read(stance_host *host, const char *text, Typed *typed);

/* Adds a key to the way from `self` to a field. False for a key that no record can name. */
bool debug_command_add_key(stance_host *host, Buffer *path, const stance_value *key);

#endif
