/* Tables on loan to the game. Loans end in the reverse order of their making. */
#include "marshalling.h"

enum { SERIAL_SHIFT = 32 };

static void hold_from_desk(lua_State *lua, void *context) {
    lua_State *desk = host_of(lua)->desk;
    lua_pushvalue(desk, -1);
    lua_xmove(desk, lua, 1);
    *(Payload *)context = stance_values_to_payload(lua, lua_gettop(lua));
}

stance_status stance_table_handles_add(stance_host *host, const char *function,
                                       stance_table *table) {
    TableHandle loan = {.serial = ++host->last_handle};
    stance_status status = stance_host_protect(host, function, hold_from_desk, &loan.table);
    lua_pop(host->desk, 1);
    if (status != STANCE_OK) return status;
    if (!LIST_APPEND(&host->memory, host->handles, loan)) {
        payload_release(&host->core.payloads, loan.table);
        return stance_host_fail_memory(host, function);
    }
    *table = (stance_table)loan.serial << SERIAL_SHIFT | host->handles.count;
    return STANCE_OK;
}

Payload stance_table_handles_find(const stance_host *host, stance_table table) {
    uint32_t place = (uint32_t)table;
    if (place == 0 || place > host->handles.count) return 0;
    const TableHandle *loan = &host->handles.items[place - 1];
    return loan->serial == table >> SERIAL_SHIFT ? loan->table : 0;
}

void stance_table_handles_end(stance_host *host, size_t kept) {
    while (host->handles.count > kept) {
        payload_release(&host->core.payloads, host->handles.items[--host->handles.count].table);
    }
}
