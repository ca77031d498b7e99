/* Handles to the tables that the game may read. They are released in reverse order of creation. */
#include "marshalling.h"

enum { SERIAL_SHIFT = 32 };

static void hold_from_scratch(lua_State *lua, void *context) {
    lua_State *scratch = host_of(lua)->scratch;
    lua_pushvalue(scratch, -1);
    lua_xmove(scratch, lua, 1);
    *(Payload *)context = stance_values_to_payload(lua, lua_gettop(lua));
}

stance_table stance_table_handles_share(stance_host *host, Payload table) {
    TableHandle handle = {.table = table, .serial = ++host->last_handle};
    if (!LIST_APPEND(&host->memory, host->handles, handle)) return 0;
    payload_retain(&host->core.payloads, table);
    return (stance_table)handle.serial << SERIAL_SHIFT | host->handles.count;
}

stance_status stance_table_handles_add(stance_host *host, const char *function,
                                       stance_table *table) {
    Payload held = 0;
    stance_status status = stance_host_protect(host, function, hold_from_scratch, &held);
    lua_pop(host->scratch, 1);
    if (status != STANCE_OK) return status;
    *table = stance_table_handles_share(host, held);
    payload_release(&host->core.payloads, held);
    return *table ? STANCE_OK : stance_host_fail_memory(host, function);
}

Payload stance_table_handles_find(const stance_host *host, stance_table table) {
    uint32_t place = (uint32_t)table;
    if (place == 0 || place > host->handles.count) return 0;
    const TableHandle *handle = &host->handles.items[place - 1];
    return handle->serial == table >> SERIAL_SHIFT ? handle->table : 0;
}

void stance_table_handles_end(stance_host *host, size_t kept) {
    while (host->handles.count > kept) {
        payload_release(&host->core.payloads, host->handles.items[--host->handles.count].table);
    }
}
