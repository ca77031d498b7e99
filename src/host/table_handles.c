/* Tables on loan to the game. Loans end in the reverse order of their making. */
#include "marshalling.h"

enum { SERIAL_SHIFT = 32 };

static void hold_from_desk(lua_State *lua, void *context) {
    lua_State *desk = host_of(lua)->desk;
    lua_pushvalue(desk, -1);
    lua_xmove(desk, lua, 1);
    *(Payload *)context = stance_values_to_payload(lua, lua_gettop(lua));
}

stance_status stance_loans_add(stance_host *host, const char *function, stance_table *table) {
    Loan loan = {.serial = ++host->last_loan};
    stance_status status = stance_host_protect(host, function, hold_from_desk, &loan.table);
    lua_pop(host->desk, 1);
    if (status != STANCE_OK) return status;
    if (!LIST_APPEND(&host->memory, host->loans, loan)) {
        payload_release(&host->core.payloads, loan.table);
        return stance_host_fail_memory(host, function);
    }
    *table = (stance_table)loan.serial << SERIAL_SHIFT | host->loans.count;
    return STANCE_OK;
}

Payload stance_loans_find(const stance_host *host, stance_table table) {
    uint32_t place = (uint32_t)table;
    if (place == 0 || place > host->loans.count) return 0;
    const Loan *loan = &host->loans.items[place - 1];
    return loan->serial == table >> SERIAL_SHIFT ? loan->table : 0;
}

void stance_loans_end(stance_host *host, size_t kept) {
    while (host->loans.count > kept) {
        payload_release(&host->core.payloads, host->loans.items[--host->loans.count].table);
    }
}
