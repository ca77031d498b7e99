/* Reading and writing tables through their handles. */
#include "marshalling.h"
#include "runtime/read_only.h"

static stance_status check_table(stance_host *host, const char *function, stance_table table) {
    if (!host) return STANCE_BAD_ARGUMENT;
    stance_value value = {.type = STANCE_TABLE, .as.table = table};
    return stance_marshal_check(host, function, &value);
}

static void get_field(lua_State *lua, void *table_and_key) {
    const stance_value *values = table_and_key;
    stance_marshal_push(lua, &values[0]);
    stance_read_only_unwrap(lua, lua_gettop(lua));
    stance_marshal_push(lua, &values[1]);
    lua_rawget(lua, -2);
    lua_xmove(lua, host_of(lua)->scratch, 1);
}

stance_status stance_table_get(stance_host *host, stance_table table, stance_value key,
                               stance_value *value) {
    if (value) *value = stance_nil();
    stance_status status = check_table(host, __func__, table);
    if (status != STANCE_OK) return status;
    if (!value) return stance_host_fail_null(host, __func__, "value");
    status = stance_marshal_check(host, __func__, &key);
    stance_value values[] = {{.type = STANCE_TABLE, .as.table = table}, key};
    if (status == STANCE_OK) status = stance_host_protect(host, __func__, get_field, values);
    return status == STANCE_OK ? stance_marshal_take(host, __func__, value) : status;
}

static void set_field(lua_State *lua, void *table_key_and_value) {
    const stance_value *values = table_key_and_value;
    for (int i = 0; i < 3; i++) stance_marshal_push(lua, &values[i]);
    if (stance_read_only_is(lua, -3)) stance_read_only_refuse(lua, lua_gettop(lua) - 2);
    lua_rawset(lua, -3);
}

stance_status stance_table_set(stance_host *host, stance_table table, stance_value key,
                               stance_value value) {
    stance_value values[] = {{.type = STANCE_TABLE, .as.table = table}, key, value};
    stance_status status = host_check_change(host, __func__);
    for (int i = 0; i < 3 && status == STANCE_OK; i++) {
        status = stance_marshal_check(host, __func__, &values[i]);
    }
    return status == STANCE_OK ? stance_host_protect(host, __func__, set_field, values) : status;
}

typedef struct TableWalk {
    Payload given;
    Payload table, keys; /* owned; `table` differs from `given` if that is read-only */
    lua_Integer count;
    bool (*visit)(void *context, const stance_value *key, const stance_value *value);
    void *context;
    bool stopped;
} TableWalk;

static void list_keys(lua_State *lua, void *context) {
    TableWalk *walk = context;
    stance_values_push_payload(lua, walk->given);
    stance_read_only_unwrap(lua, lua_gettop(lua));
    walk->table = stance_values_to_payload(lua, lua_gettop(lua));
    stance_order_push_keys(lua, lua_gettop(lua));
    walk->count = (lua_Integer)lua_rawlen(lua, -1);
    walk->keys = stance_values_to_payload(lua, lua_gettop(lua));
}

/* Pushes the key and its value on the scratch stack. */
static void push_pair(lua_State *scratch, const TableWalk *walk, lua_Integer position) {
    stance_values_push_payload(scratch, walk->table);
    stance_values_push_payload(scratch, walk->keys);
    lua_rawgeti(scratch, -1, position);
    lua_rawget(scratch, -3);
    lua_replace(scratch, -3);
    lua_rawgeti(scratch, -1, position);
    lua_remove(scratch, -2);
}

static stance_status visit_pair(stance_host *host, const char *function, TableWalk *walk,
                                lua_Integer position) {
    Callout callout = stance_callout_begin(host, NULL);
    stance_value key, value;
    push_pair(host->scratch, walk, position);
    stance_status key_status = stance_marshal_take(host, function, &key);
    stance_status status = stance_marshal_take(host, function, &value);
    if (key_status != STANCE_OK) status = key_status;
    /* An earlier visit may have removed the field. */
    if (status == STANCE_OK && value.type != STANCE_NIL) {
        walk->stopped = !walk->visit(walk->context, &key, &value);
    }
    stance_callout_end(host, callout);
    return status;
}

stance_status stance_table_each(stance_host *host, stance_table table,
                                bool (*visit)(void *context, const stance_value *key,
                                              const stance_value *value),
                                void *context) {
    stance_status status = check_table(host, __func__, table);
    if (status != STANCE_OK) return status;
    if (!visit) return stance_host_fail_null(host, __func__, "visit");
    TableWalk walk = {
        .given = stance_table_handles_find(host, table), .visit = visit, .context = context};
    status = stance_host_protect(host, __func__, list_keys, &walk);
    for (lua_Integer i = 1; status == STANCE_OK && !walk.stopped && i <= walk.count; i++) {
        status = visit_pair(host, __func__, &walk, i);
    }
    payload_release(&host->core.payloads, walk.table);
    payload_release(&host->core.payloads, walk.keys);
    stance_callout_settle(host);
    return status;
}
