/* Converts values between the game and Lua, and manages the game's handles to tables.
 *
 * The game's values are fully validated before Lua sees any of them, so pushing one can fail only
 * when memory runs out. `function` is the public function that was called, for error messages. */
#ifndef STANCE_MARSHALLING_H
#define STANCE_MARSHALLING_H

#include "host.h"

/* ---- To Lua --------------------------------------------------------------------------------- */

stance_status stance_marshal_check(stance_host *host, const char *function,
                                   const stance_value *value);

/* Pushes a value that has passed the check. Only a string or fields can raise. */
void stance_marshal_push(lua_State *lua, const stance_value *value);

/* Checks a value, and makes it a payload, which the caller releases. */
stance_status stance_marshal_hold(stance_host *host, const char *function,
                                  const stance_value *value, Payload *payload);

/* The same for the fields of an event. */
static inline stance_status marshal_payload(stance_host *host, const char *function,
                                            const stance_field *fields, size_t count,
                                            Payload *payload) {
    *payload = 0;
    if (count == 0) return STANCE_OK;
    if (count == 1 && fields && !fields->name) {
        return stance_marshal_hold(host, function, &fields->value, payload);
    }
    stance_value table = stance_fields(fields, count);
    return stance_marshal_hold(host, function, &table, payload);
}

/* Whether pushing a value needs no memory. */
static inline bool value_needs_no_memory(const stance_value *value) {
    return value->type != STANCE_STRING && value->type != STANCE_FIELDS;
}

/* ---- From Lua: none of these raises --------------------------------------------------------- */

/* The value at `index`, but a table gets no handle: its `as.table` is 0. */
stance_value stance_marshal_peek(lua_State *lua, int index);

/* A payload's value, valid as long as the payload. A table comes back as nil if there is no memory
 * for its handle. Does not change stance_error. */
stance_value stance_marshal_view(stance_host *host, Payload payload);

/* Pops the top of the scratch stack. A table gets a handle; a string stays valid only while
 * something else refers to it. */
stance_status stance_marshal_take(stance_host *host, const char *function, stance_value *value);

/* The same for a copy of the value at `index`, on any stack with room for one more. */
stance_status stance_marshal_read(stance_host *host, const char *function, lua_State *lua,
                                  int index, stance_value *value);

/* Pops the table on top of the scratch stack, and makes a handle to it. */
stance_status stance_table_handles_add(stance_host *host, const char *function,
                                       stance_table *table);

/* A handle to a payload that is a table, which it retains. 0 when memory runs out. */
stance_table stance_table_handles_share(stance_host *host, Payload table);

/* 0 for a stale table. */
Payload stance_table_handles_find(const stance_host *host, stance_table table);

#endif
