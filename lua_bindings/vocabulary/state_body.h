/* A state's body, merged from its parts: the bases that it extends, its own
 * table, and the plain lists in those. docs/characters.md has the rules. */
#ifndef STANCE_STATE_BODY_H
#define STANCE_STATE_BODY_H

#include "vocabulary/reader_context.h"

/* Fills in the fields of `state`, with the context's targets, tags, bases and loose slots. Returns
 * its children, rules and sequences, which it has added to the context's members. `member` is a
 * machine or a state, with a table as its body. */
Range stance_state_body_read(ReaderContext *reading, Member member, StateDraft *state);

/* The same for a history, which has no members, and may have no body. */
void stance_state_body_read_history(ReaderContext *reading, Member member, StateDraft *state);

/* Whether an item's body is a table. Reports it if not, unless a history has none. */
bool stance_state_body_check(ReaderContext *reading, const Item *item, int name);

#endif
